#include "transport/tuning.hpp"

#include <array>

#include "base/settings.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace yoke::detail {
namespace {

enum Processor : std::uint8_t { kDetect, kGeneric, kZen3, kZen4, kZen5 };
constexpr std::array kTuningNames = {"auto", "generic", "zen3", "zen4", "zen5"};
constexpr std::array kTunings = {
    kGenericTuning, kGenericTuning, Tuning{true, 4 * kMiB, 8 * kMiB - 1, 2 * kMiB},
    Tuning{true, SIZE_MAX, kMiB - 1, 2 * kMiB}, Tuning{true, 4 * kMiB, 64 * kKiB - 1, 256 * kKiB}};
constexpr std::array kAlgorithmNames = {"auto",      "one_shot",           "two_shot",
                                        "zero_copy", "recursive_doubling", "pipeline"};

Processor detect_processor() {
#if defined(__x86_64__)
  constexpr unsigned kZen5Family = 0x1a;
  unsigned signature = 0;
  unsigned unused = 0;
  if (__builtin_cpu_is("amd") && __builtin_cpu_supports("avx") &&
      __get_cpuid(1, &signature, &unused, &unused, &unused) != 0) {
    if ((signature >> 8 & 0xf) + (signature >> 20 & 0xff) >= kZen5Family) return kZen5;
    // Zen 4 has the family number of Zen 3.
    return __builtin_cpu_supports("avx512f") ? kZen4 : kZen3;
  }
#endif
  return kGeneric;
}

}  // namespace

BackendSetting backend_setting() {
  constexpr std::array kNames = {"auto", "host", "device", "vendor"};
  return static_cast<BackendSetting>(choice_setting("YOKE_BACKEND", kNames));
}

Tuning Tuning::from_environment() {
  std::size_t index = choice_setting("YOKE_TUNING", kTuningNames);
  if (index == kDetect) index = detect_processor();
  Tuning tuning = kTunings[index];
  tuning.id = static_cast<std::uint8_t>(index);
  tuning.forced = static_cast<Algorithm>(choice_setting("YOKE_ALGORITHM", kAlgorithmNames));
  return tuning;
}

}  // namespace yoke::detail
