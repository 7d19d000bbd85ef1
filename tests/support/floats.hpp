// f32 in any memory.
#pragma once

#include <yoke/device.hpp>
#include <yoke/view.hpp>

#include <vector>

namespace yoke::test {

using Floats = std::vector<float>;

inline View view_of(Floats& values) { return {values.data(), values.size(), DType::f32}; }
inline View view_of(const Buffer& buffer) { return {buffer.data(), buffer.size() / 4, DType::f32}; }

inline Floats get(View view) {
  Floats values(view.count);
  yoke::copy(values.data(), view.data, 4 * view.count);
  return values;
}
inline void put(View view, const Floats& values) {
  yoke::copy(view.data, values.data(), 4 * values.size());
}
inline void put(View view, float value) { put(view, Floats(view.count, value)); }
inline bool all_are(View view, float value) { return get(view) == Floats(view.count, value); }

inline Buffer floats_on(const Device& device, std::size_t count, float value) {
  Buffer buffer = device.allocate(4 * count);
  put(view_of(buffer), value);
  return buffer;
}

}  // namespace yoke::test
