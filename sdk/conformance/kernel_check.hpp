// Running a plugin's kernel on guarded memory, and comparing what it wrote with the element math.
#pragma once

#include <yoke/view.hpp>

#include "conformance/objects.hpp"

namespace yoke::conformance {

// Elements for kernels. `special` ones are subnormal, infinite, NaN, signed zeros and extremes.
Bytes elements(DType type, std::size_t count, std::uint64_t seed, bool special = false);

// Gives `place`, which has kPlaceBytes bytes, to the stream copy and each kernel that the plugin
// has.
inline constexpr std::size_t kPlaceBytes = 4096;
void check_hooks_reach(Probe& probe, const YokePointer& place);

class KernelCheck {
 public:
  // Launches the kernel with a destination and a stream, which may be null.
  using Launch = std::function<Outcome(const YokePointer&, YokeStream)>;

  explicit KernelCheck(Probe& probe) : probe_(probe) {}

  // The destination starts as `before`, `offset` bytes into an allocation. The kernel must make it
  // `expected`, or decline and write nothing.
  void run(DType type, const Bytes& before, const Bytes& expected, std::size_t offset,
           const Launch& launch);
  // As `run`, on a stream whose earlier work writes the destination and then is overwritten.
  void run_in_order(DType type, const Bytes& before, const Bytes& expected, const Launch& launch);
  // Ends with "default used" if the plugin declined everything.
  void finish() const;

 private:
  void compare(DType type, const Outcome& outcome, const Bytes& before, const Bytes& expected,
               std::span<const std::byte> found);

  Probe& probe_;
  bool accepted_ = false;
};

}  // namespace yoke::conformance
