#include "base/types.hpp"

namespace yoke {

std::size_t size_of(DType type) noexcept { return detail::element_size(type); }

const char* name_of(DType type) noexcept {
  static constexpr std::array<const char*, detail::kTypeCount> kNames = {
      "boolean", "i8",     "u8",  "i16",  "u16", "i32", "u32", "i64", "u64",
      "f8e4m3",  "f8e5m2", "f16", "bf16", "f32", "f64", "c64", "c128"};
  return detail::is_known(type) ? kNames[static_cast<std::size_t>(type)] : "unknown";
}

const char* name_of(Op op) noexcept {
  static constexpr std::array<const char*, detail::kOpCount> kNames = {
      "sum", "product", "min", "max", "avg", "bit_and", "bit_or", "bit_xor"};
  return detail::is_known(op) ? kNames[static_cast<std::size_t>(op)] : "unknown";
}

}  // namespace yoke
