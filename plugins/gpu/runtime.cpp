#include "gpu/runtime.hpp"

namespace yoke::gpu {

YokeStatus status_of(Code code) {
  if (vendor::lacks_driver(code)) return YOKE_UNAVAILABLE;
  switch (code) {
    case GPU(ErrorMemoryAllocation): return YOKE_OUT_OF_MEMORY;
    case GPU(ErrorInvalidValue):
    case GPU(ErrorInvalidResourceHandle): return YOKE_INVALID_ARGUMENT;
    default: return vendor::is_fatal(code) ? YOKE_DEVICE_LOST : YOKE_FAILED;
  }
}

Code clear_last_error(Code code) {
  if (code != GPU(Success) && GPU(PeekAtLastError)() == code) (void)GPU(GetLastError)();
  return code;
}

void check(Code code, const char* call) {
  if (clear_last_error(code) == GPU(Success)) return;
  const std::string name = GPU(GetErrorName)(code);
  const std::string text = GPU(GetErrorString)(code);
  // HIP 5 has no text but the name.
  throw plugin::Failure(status_of(code), call + (": " + name) + (text == name ? "" : ": " + text));
}

RelaxedCapture::RelaxedCapture() : exchanged_(vendor::exchange_capture_mode(mode_)) {}

RelaxedCapture::~RelaxedCapture() {
  if (exchanged_) vendor::exchange_capture_mode(mode_);
}

}  // namespace yoke::gpu
