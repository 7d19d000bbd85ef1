// The rules that CUDA's and HIP's runtimes document alike, on top of the engine. Where the
// documents allow a call to wait for the device, it does.
//
//   STAND_IN_NO_KERNEL_IMAGE=1   the devices are of a kind that nothing was compiled for
//   STAND_IN_NO_KERNEL_IMAGE=N   the same, and the runtime says so with the code N
//   STAND_IN_FAULT_CODE=N        a kernel's illegal access fails its device with the code N
//   STAND_IN_CAPABILITY=N        the compute capability of CUDA's devices (80, for 8.0)
//   STAND_IN_NO_WAIT_VALUE=1     their streams can't wait for a value
//   STAND_IN_QUEUES=N            streams share N hardware queues in turn, except at top priority
//   STAND_IN_COPY_ENGINE=1       all of a device's copies run in turn on one engine
//   STAND_IN_DRIVER_LOCK=1       a call that waits for the device, or for room in a launch queue,
//                                keeps all other threads from giving work to any stream
//   STAND_IN_LAUNCH_LOG=FILE     each launch adds a line: its kernel, blocks and stream's priority
#pragma once

#include "engine/engine.hpp"
#include "gpu/capture.hpp"
#include "gpu/host_kernels.hpp"

namespace stand_in::gpu {

// These are the errors that the engine has no Reason for. They are thrown by value.
enum class Error {
  no_device,
  invalid_device,
  invalid_context,
  invalid_function,
  invalid_configuration,
  invalid_image,
  no_kernel_image,
  not_found,
  not_ready,
  not_supported,
  in_callback,
  forked,
  unloading,
  peer_enabled,
  illegal_state,
  capture_unsupported,
  capture_invalidated,
  capture_merge,
  capture_unmatched,
  capture_unjoined,
  capture_implicit,
  capture_isolation,
  capture_wrong_thread,
  captured_event,
};

inline constexpr int kMultiprocessors = 6;
// A launch blocks while this much of its stream's work is pending. CUDA's queue holds about as
// much, and HIP's at most 16,384 packets.
inline constexpr unsigned kLaunchQueue = 1024;

// Begins every call that starts the runtime. Throws if no call may be made here and now.
void enter();
void check_device(int device);
bool can_wait_for_values();
int compute_capability();

// ---- Contexts. Each device has only its primary one. ----

// The devices whose contexts are on this thread's stack.
std::vector<int>& context_stack();
int current_device();
void set_device(int device);
void activate(int device);
bool is_active(int device);
// Returns the current device. Creates its context, and throws if that has failed.
int context();
void throw_failure_of(int device);

// ---- Streams. Null is the current device's default stream. ----

void* create_stream(bool blocking, int priority, bool has_greatest_priority);
void destroy_stream(void* stream);
int device_of(void* stream);
bool is_blocking(void* stream);
// Adds work to a stream, in order with the default stream unless the stream is non-blocking.
// While the stream is being captured, that work becomes a node of the graph.
void submit(void* stream, const std::function<void(Stream&)>& add);
void synchronize(void* stream);
void query(void* stream);
void synchronize_device();
// The same, for a call that may hold the driver's lock meanwhile.
void wait_inside_the_driver();

// ---- Events ----

void* create_event(bool timed);
void destroy_event(void* event);
void record(void* event, void* stream);
void wait(void* stream, void* event);
void finish(void* event, bool block);
// The stream of the event's last record, if that was outside a capture.
void* stream_of(void* event);
bool is_recorded_outside_a_capture(void* event);
std::shared_ptr<std::mutex> lock_of(void* event);
float milliseconds_between(void* start, void* end);

// ---- Memory ----

// Waits for all of the device's streams first, as freeing and closing an import do.
void release(Region::Kind kind, void* address);
void copy(void* destination, const void* source, std::size_t bytes, void* stream);
void* import_memory(const void* handle, bool may_enable_peer);
// The 8 aligned bytes at `address`, which the stream's device reaches.
Span value_at(void* stream, const void* address);

// ---- Kernels. Each is loaded at its first use on a device, which waits for the device. ----

void register_kernel(const void* host_function, const char* name);
Kernel load(const void* host_function);
void launch(const void* host_function, unsigned blocks, unsigned threads, void** arguments,
            void* stream);
// The name is for the log of launches.
void enqueue_kernel(const std::string& name, unsigned blocks, unsigned threads, void* stream,
                    const Launch& run);

}  // namespace stand_in::gpu
