// Copies in host memory that are tuned for AMD's processors. With `is_amd` false, each is a memcpy.
#pragma once

#include <array>
#include <cstring>

#include "base/numbers.hpp"

namespace yoke::detail {

// On AMD's processors, glibc gives up its fastest copy at the size of the second-level cache.
inline constexpr std::size_t kLongestPlainCopy = 256 * kKiB;

// Copies a part of an output that has `whole` bytes, which are more than kLongestPlainCopy.
void copy_long(std::byte* to, const std::byte* from, std::size_t bytes, std::size_t whole);

// Writes to shared memory that another rank only ever reads. If the two share no cache, stores that
// bypass it are over twice as fast as taking each line back; if they share one, they are slower. A
// scheduler or hypervisor can change that at any time, so this times both now and then.
class RingWriter {
 public:
  explicit RingWriter(bool is_amd) : is_amd_(is_amd) {}

  void copy(std::byte* to, const std::byte* from, std::size_t bytes);

 private:
  bool is_amd_;
  // The last two measurements in seconds a byte, without and with bypassing.
  std::array<std::array<float, 2>, 2> costs_{};
  unsigned copies_ = 0;
  bool bypass_ = false;
};

}  // namespace yoke::detail
