#include "transport/tuning.hpp"

#include <array>

#include "base/settings.hpp"

namespace yoke::detail {
namespace {

enum Processor : std::uint8_t { kDetect, kGeneric, kAmd };
constexpr std::array kTuningNames = {"auto", "generic", "amd"};
constexpr std::array kAlgorithmNames = {"auto",      "one_shot",           "two_shot",
                                        "zero_copy", "recursive_doubling", "pipeline"};

bool has_amd_processor() {
#if defined(__x86_64__)
  return __builtin_cpu_is("amd");
#else
  return false;
#endif
}

}  // namespace

BackendSetting backend_setting() {
  constexpr std::array kNames = {"auto", "host", "device", "vendor"};
  return static_cast<BackendSetting>(choice_setting("YOKE_BACKEND", kNames));
}

Tuning Tuning::from_environment() {
  const std::size_t processor = choice_setting("YOKE_TUNING", kTuningNames);
  return {processor == kDetect ? has_amd_processor() : processor == kAmd,
          static_cast<Algorithm>(choice_setting("YOKE_ALGORITHM", kAlgorithmNames))};
}

}  // namespace yoke::detail
