// The vendor's runtime, as the shared code sees it. Most calls differ only in their prefix, which
// GPU() supplies. The others are declared here, and each vendor's folder defines them.
#pragma once

#include <yoke/plugin.hpp>

#include <vector>

#include "vendor.hpp"

namespace yoke::gpu {

using Code = GPU(Error_t);
using NativeStream = GPU(Stream_t);

YokeStatus status_of(Code code);
// Returns `code`, and clears it from the thread's last error, where other users of the runtime
// would find it.
Code clear_last_error(Code code);
// Throws unless `code` is success. The message has the call, and the vendor's name and text.
void check(Code code, const char* call);
#define GPU_CHECK(function, ...) \
  ::yoke::gpu::check(GPU(function)(__VA_ARGS__), GPU_PREFIX #function)

// A 64-bit value that the host and the device's streams both reach.
struct SignalMemory {
  std::uint64_t* host;
  void* device;
};

enum class Capture {
  none,
  own,      // The stream is being captured. It stays so after the capture has been invalidated.
  implicit  // It is the default stream, and would wait for a blocking one that is being captured.
};

// A capture in global mode forbids calls such as Malloc and EventQuery in every thread, and they
// invalidate it. This lifts that rule for the thread while it lives, and then puts its mode back.
class RelaxedCapture {
 public:
  RelaxedCapture();
  RelaxedCapture(const RelaxedCapture&) = delete;
  RelaxedCapture& operator=(const RelaxedCapture&) = delete;
  ~RelaxedCapture();

 private:
  GPU(StreamCaptureMode) mode_ = GPU(StreamCaptureModeRelaxed);
  bool exchanged_;
};

namespace vendor {

// Whether the device can do no more work after `code`.
bool is_fatal(Code code);
// Whether it means that no kernel was compiled for the device.
bool lacks_code(Code code);
// Whether it means that the machine has no usable driver, or no device.
bool lacks_driver(Code code);

// Throws if the runtime must not even be started.
void check_machine();
// These create no context.
void init();
void describe(int device, YokeDeviceInfo& info);
bool has_signals(int device);
bool has_context(int device);
// Returns false if no allocation holds `address`.
bool locate(const void* address, YokePointerInfo& info);

// Swaps `mode` with the thread's. Returns false, with nothing done, if the runtime refuses.
bool exchange_capture_mode(GPU(StreamCaptureMode) & mode);

// Retains the device's primary context, for good.
void* retain_context(int device);

// Makes a device current on this thread while it lives, and then puts back what was.
class Scope {
 public:
  Scope(int device, void* context);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope();

 private:
  Restore restore_{};
};

// The remaining functions work on the current device.
bool owns(int device, NativeStream stream);
unsigned multiprocessors(int device);
// Whether it is the legacy default stream, under any of its names.
bool is_default(NativeStream stream);
// Leaves a capture as it is. Gives `none` for a stream that the runtime refuses, and leaves the
// report of that to the next call.
Capture capture_of(NativeStream stream);
// The stream must not be being captured. The result doesn't stay as the thread's last error.
Code query(NativeStream stream);
// Returns device memory that other devices' running kernels may poll. It is exported and freed as
// any other.
void* allocate_coherent(std::size_t bytes);
void* allocate_pinned(std::size_t bytes);
void release_pinned(void* address);
// The memory is never freed, since freeing waits for the device.
std::vector<SignalMemory> allocate_signals();
void wait_signal(NativeStream stream, const SignalMemory& signal, std::uint64_t value);

}  // namespace vendor
}  // namespace yoke::gpu
