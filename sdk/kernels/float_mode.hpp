// The processor's floating-point mode, which a program may have changed.
#pragma once

#include <cstdint>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace yoke::detail {

// Rounds to nearest, keeps subnormals and traps nothing while it lives. Linking anything built with
// -ffast-math is enough to change that for a whole process, and would change our bits.
class StandardFloatMode {
 public:
  StandardFloatMode() : saved_(read()) {
    if (differs()) write(kStandard);
  }
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;
  ~StandardFloatMode() {
    if (differs()) write(saved_);
  }

 private:
#if defined(__x86_64__)
  using Mode = std::uint32_t;
  static constexpr Mode kStandard = 0x1f80;
  static constexpr Mode kStatusBits = 0x3f;
  static Mode read() { return _mm_getcsr(); }
  static void write(Mode mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__)
  using Mode = std::uint64_t;
  static constexpr Mode kStandard = 0;
  static constexpr Mode kStatusBits = 0;
  static Mode read() {
    Mode mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void write(Mode mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
#error "Yoke runs on x86-64 and AArch64"
#endif

  bool differs() const { return (saved_ & ~kStatusBits) != kStandard; }
  Mode saved_;
};

}  // namespace yoke::detail
