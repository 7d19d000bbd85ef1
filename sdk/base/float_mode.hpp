// The processor's floating-point mode, which a program may have changed.
#pragma once

#include <cstdint>

namespace yoke::detail {

// While this lives, the thread rounds to nearest, keeps subnormals and traps nothing. Linking
// anything built with -ffast-math changes the mode of a whole process, which would change Yoke's
// results.
//
// A compiler may move arithmetic past the destructor, unless its result is stored or passed on
// before that.
class StandardFloatMode {
 public:
  StandardFloatMode() : saved_(read()) {
    if (!same_control(saved_, kStandard)) write(kStandard);
  }
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;
  ~StandardFloatMode() {
    if (foreign_code_ran_ || !same_control(saved_, kStandard)) write(saved_);
  }

  // Says that code which is not Yoke's runs in this scope, and may leave another mode behind.
  void expect_foreign_code() { foreign_code_ran_ = true; }

 private:
#if defined(__x86_64__)
  // The C library takes the rounding of strtod and printf from the x87 unit.
  struct Mode {
    std::uint32_t sse;
    std::uint16_t x87;
  };
  static constexpr Mode kStandard = {0x1f80, 0x37f};
  static bool same_control(Mode one, Mode other) {
    constexpr std::uint32_t kStatusBits = 0x3f;
    return ((one.sse ^ other.sse) & ~kStatusBits) == 0 && one.x87 == other.x87;
  }
  static Mode read() {
    Mode mode{};
    asm volatile("stmxcsr %0; fnstcw %1" : "=m"(mode.sse), "=m"(mode.x87));
    return mode;
  }
  static void write(Mode mode) {
    // An x87 exception that was raised while it was masked would trap once it is unmasked.
    constexpr std::uint16_t kMasks = 0x3f;
    if ((mode.x87 & kMasks) != kMasks) asm volatile("fnclex");
    asm volatile("ldmxcsr %0; fldcw %1" : : "m"(mode.sse), "m"(mode.x87) : "memory");
  }
#elif defined(__aarch64__)
  using Mode = std::uint64_t;
  static constexpr Mode kStandard = 0;
  static bool same_control(Mode one, Mode other) { return one == other; }
  static Mode read() {
    Mode mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void write(Mode mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
#error "Yoke runs on x86-64 and AArch64"
#endif

  Mode saved_;
  bool foreign_code_ran_ = false;
};

}  // namespace yoke::detail
