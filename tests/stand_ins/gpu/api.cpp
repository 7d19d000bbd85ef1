// The calls that both runtimes have, under each one's prefix.
#include "gpu/api.hpp"

#include <cstring>
#include <utility>

using namespace stand_in;
using namespace stand_in::gpu;

namespace {

using NativeStream = API(Stream_t);
using NativeEvent = API(Event_t);

constexpr int kGreatestPriority = EITHER(-5, -1);

// From 6.2, HIP takes an event for a captured one if its stream has since begun a capture.
std::shared_ptr<Capture> later_capture_of(NativeEvent event) {
  return EITHER(false, rocm_version() >= 602) ? capture_of(stream_of(event)) : nullptr;
}

// Before 6.1, HIP refuses this for every stream during a global capture, whatever the thread's
// mode.
void check_stream_may_be_asked(NativeStream stream) {
  if (EITHER(false, rocm_version() < 601) && stream != nullptr && is_capturing_globally()) {
    throw Error::capture_unsupported;
  }
}

Code code_from(const char* variable, Code otherwise) {
  const std::uint64_t code = setting(variable, 0);
  return code > 1 ? static_cast<Code>(code) : otherwise;
}

// HIP holds an event's lock for as long as it waits.
void ask_event(NativeEvent event, bool block) {
  if (const auto capture = later_capture_of(event)) {
    capture->status = CaptureStatus::invalidated;
    throw Error::captured_event;
  }
  const auto mutex = lock_of(event);
  std::unique_lock lock(*mutex, std::defer_lock);
  if constexpr (EITHER(false, true)) lock.lock();
  finish(event, block);
}

struct ErrorInfo {
  Code code;
  const char* name;
  const char* text;
};

#define QUOTED(name) #name
#define MEANING_OF(name, text) \
  ErrorInfo { name, QUOTED(name), text }
#define MEANING(name, text) MEANING_OF(API(name), text)

ErrorInfo info_of(Code code) {
  for (const ErrorInfo& info : {
           MEANING(Success, "no error"),
           MEANING(ErrorInvalidValue, "invalid argument"),
           MEANING(ErrorMemoryAllocation, "out of memory"),
           MEANING(ErrorInitializationError, "initialization error"),
           MEANING(ErrorInvalidConfiguration, "invalid configuration argument"),
           MEANING(ErrorInvalidDeviceFunction, "invalid device function"),
           MEANING(ErrorNoDevice, "no capable device is detected"),
           MEANING(ErrorInvalidDevice, "invalid device ordinal"),
           MEANING(ErrorInvalidResourceHandle, "invalid resource handle"),
           MEANING(ErrorNotReady, "device not ready"),
           MEANING(ErrorIllegalAddress, "an illegal memory access was encountered"),
           MEANING(ErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
           MEANING(ErrorHostMemoryAlreadyRegistered, "the memory range is already mapped"),
           MEANING(ErrorHostMemoryNotRegistered, "not a registered memory region"),
           MEANING(ErrorLaunchFailure, "unspecified launch failure"),
           MEANING(ErrorNotSupported, "operation not supported"),
           MEANING(ErrorStreamCaptureUnsupported,
                   "operation not permitted when stream is capturing"),
           MEANING(ErrorStreamCaptureInvalidated, "a previous error has invalidated the capture"),
           MEANING(ErrorStreamCaptureImplicit, "the legacy stream would depend on a captured one"),
           MEANING(ErrorStreamCaptureIsolation, "a dependency would cross a capture's boundary"),
           MEANING(ErrorCapturedEvent, "the event was last recorded in a capturing stream"),
           EITHER(MEANING(ErrorCudartUnloading, "driver shutting down"),
                  MEANING(ErrorDeinitialized, "driver shutting down")),
           EITHER(MEANING(ErrorDeviceUninitialized, "invalid device context"),
                  MEANING(ErrorInvalidContext, "invalid device context")),
           EITHER(MEANING(ErrorNoKernelImageForDevice, "no kernel image is available"),
                  MEANING(ErrorNoBinaryForGpu, "no kernel image is available")),
           EITHER(MEANING(ErrorInvalidKernelImage, "device kernel image is invalid"),
                  MEANING(ErrorInvalidImage, "device kernel image is invalid")),
           EITHER(MEANING(ErrorNotPermitted, "operation not permitted"),
                  MEANING(ErrorUnknown, "unknown error")),
       }) {
    if (info.code == code) return info;
  }
  return {code, "unrecognized error code", "unrecognized error code"};
}

}  // namespace

Code stand_in::gpu::code_of(Error error) {
  switch (error) {
    case Error::no_device: return API(ErrorNoDevice);
    case Error::invalid_device: return API(ErrorInvalidDevice);
    case Error::invalid_context:
      return EITHER(cudaErrorDeviceUninitialized, hipErrorInvalidContext);
    case Error::invalid_function: return API(ErrorInvalidDeviceFunction);
    case Error::invalid_configuration: return API(ErrorInvalidConfiguration);
    case Error::no_kernel_image:
      return code_from("STAND_IN_NO_KERNEL_IMAGE",
                       EITHER(cudaErrorNoKernelImageForDevice, hipErrorInvalidKernelFile));
    case Error::invalid_image: return EITHER(cudaErrorInvalidKernelImage, hipErrorInvalidImage);
    case Error::not_found: return EITHER(cudaErrorSymbolNotFound, hipErrorNotFound);
    case Error::not_ready: return API(ErrorNotReady);
    case Error::not_supported: return API(ErrorNotSupported);
    // HIP forbids it too, but names no code.
    case Error::in_callback: return EITHER(cudaErrorNotPermitted, hipErrorUnknown);
    case Error::forked: return API(ErrorInitializationError);
    case Error::unloading: return EITHER(cudaErrorCudartUnloading, hipErrorDeinitialized);
    case Error::peer_enabled: return API(ErrorPeerAccessAlreadyEnabled);
    case Error::illegal_state: return API(ErrorIllegalState);
    case Error::capture_unsupported: return API(ErrorStreamCaptureUnsupported);
    case Error::capture_invalidated: return API(ErrorStreamCaptureInvalidated);
    case Error::capture_merge: return API(ErrorStreamCaptureMerge);
    case Error::capture_unmatched: return API(ErrorStreamCaptureUnmatched);
    case Error::capture_unjoined: return API(ErrorStreamCaptureUnjoined);
    case Error::capture_implicit: return API(ErrorStreamCaptureImplicit);
    case Error::capture_isolation: return API(ErrorStreamCaptureIsolation);
    case Error::capture_wrong_thread: return API(ErrorStreamCaptureWrongThread);
    case Error::captured_event: return API(ErrorCapturedEvent);
  }
  return API(ErrorUnknown);
}

Code stand_in::gpu::code_of(Reason reason) {
  switch (reason) {
    case Reason::invalid_value: return API(ErrorInvalidValue);
    case Reason::invalid_handle: return API(ErrorInvalidResourceHandle);
    case Reason::out_of_memory: return API(ErrorMemoryAllocation);
    case Reason::already_registered: return API(ErrorHostMemoryAlreadyRegistered);
    case Reason::not_registered: return API(ErrorHostMemoryNotRegistered);
    case Reason::illegal_address: return code_from("STAND_IN_FAULT_CODE", API(ErrorIllegalAddress));
    case Reason::trapped: return API(ErrorLaunchFailure);
  }
  return API(ErrorUnknown);
}

Code& stand_in::gpu::last_error() {
  thread_local Code code = API(Success);
  return code;
}

const char* API(GetErrorName)(Code code) { return info_of(code).name; }
const char* API(GetErrorString)(Code code) { return info_of(code).text; }
Code API(PeekAtLastError)() { return last_error(); }
Code API(GetLastError)() { return std::exchange(last_error(), API(Success)); }

// ---- Devices ----

Code API(GetDeviceCount)(int* count) {
  return call([&] { out(count) = engine().devices; });
}

Code API(GetDevice)(int* device) {
  return call([&] { out(device) = current_device(); });
}

Code API(SetDevice)(int device) {
  return call([&] { set_device(device); });
}

Code API(DeviceSynchronize)() {
  return call([] {
    check_none_captured(context());
    synchronize_device();
  });
}

Code API(DeviceGetStreamPriorityRange)(int* least, int* greatest) {
  return call([&] {
    (void)EITHER(context(), 0);
    if (least != nullptr) *least = EITHER(0, 1);
    if (greatest != nullptr) *greatest = kGreatestPriority;
  });
}

Code API(DeviceCanAccessPeer)(int* possible, int device, int peer) {
  return call([&] {
    check_device(device);
    check_device(peer);
    out(possible) = device != peer ? 1 : 0;
  });
}

Code API(DeviceEnablePeerAccess)(int peer, unsigned flags) {
  return call([&] {
    require(flags == 0);
    if (peer == context()) throw Error::invalid_device;
    activate(peer);
    if (!engine().memory.enable_peer(context(), peer)) throw Error::peer_enabled;
  });
}

// ---- Memory ----

Code API(Malloc)(void** address, size_t bytes) {
  return call([&] {
    check_unsafe_call();
    out(address) = bytes == 0 ? nullptr : engine().memory.allocate(context(), bytes);
  });
}

Code API(Free)(void* address) {
  return call([&] { release(Region::Kind::device, address); });
}

Code EITHER(cudaHostAlloc, hipHostMalloc)(void** address, size_t bytes, unsigned flags) {
  return call([&] {
    require(flags < 8);
    check_unsafe_call();
    out(address) = bytes == 0 ? nullptr : engine().memory.allocate_pinned(context(), bytes);
  });
}

Code EITHER(cudaFreeHost, hipHostFree)(void* address) {
  return call([&] { release(Region::Kind::pinned, address); });
}

Code API(HostRegister)(void* address, size_t bytes, unsigned flags) {
  return call([&] {
    require(flags < 16);
    check_unsafe_call();
    engine().memory.register_host(context(), address, bytes);
  });
}

Code API(HostUnregister)(void* address) {
  return call([&] { release(Region::Kind::registered, address); });
}

Code API(HostGetDevicePointer)(void** device, void* host, unsigned flags) {
  return call([&] {
    context();
    const auto region = engine().memory.find(host);
    require(flags == 0 && region && !region->on_device());
    out(device) = host;
  });
}

Code API(MemGetInfo)(size_t* free, size_t* total) {
  return call([&] {
    out(total) = engine().memory.capacity();
    out(free) = *total - engine().memory.used(context());
  });
}

Code API(MemcpyAsync)(void* destination, const void* source, size_t bytes, API(MemcpyKind) kind,
                      NativeStream stream) {
  return call([&] {
    if (kind != API(MemcpyDefault)) throw Error::not_supported;
    copy(destination, source, bytes, stream);
  });
}

Code API(IpcGetMemHandle)(API(IpcMemHandle_t) * handle, void* address) {
  return call([&] {
    context();
    const IpcHandle exported = engine().memory.export_memory(address);
    std::memcpy(&out(handle), &exported, sizeof exported);
  });
}

Code API(IpcOpenMemHandle)(void** address, API(IpcMemHandle_t) handle, unsigned flags) {
  return call([&] {
    check_unsafe_call();
    out(address) = import_memory(&handle, flags == API(IpcMemLazyEnablePeerAccess));
  });
}

Code API(IpcCloseMemHandle)(void* address) {
  return call([&] {
    require(address != nullptr);
    release(Region::Kind::imported, address);
  });
}

// ---- Streams and events ----

Code API(StreamCreateWithPriority)(NativeStream* stream, unsigned flags, int priority) {
  return call([&] {
    require(flags <= API(StreamNonBlocking));
    out(stream) = static_cast<NativeStream>(
        create_stream(flags != API(StreamNonBlocking), priority, priority <= kGreatestPriority));
  });
}

Code API(StreamDestroy)(NativeStream stream) {
  return call([&] { destroy_stream(stream); });
}

Code API(StreamSynchronize)(NativeStream stream) {
  return call([&] {
    check_stream_may_be_asked(stream);
    synchronize(stream);
  });
}

Code API(StreamQuery)(NativeStream stream) {
  return call([&] {
    check_stream_may_be_asked(stream);
    query(stream);
  });
}

Code API(StreamWaitEvent)(NativeStream stream, NativeEvent event, unsigned flags) {
  return call([&] {
    require(flags == 0);
    if (later_capture_of(event)) throw Error::capture_isolation;
    // CUDA refuses a dependency on work outside the capture. HIP leaves it out of the graph.
    if (const auto capture = capture_of(stream);
        EITHER(true, false) && capture && is_recorded_outside_a_capture(event)) {
      capture->status = CaptureStatus::invalidated;
      throw Error::capture_isolation;
    }
    wait(stream, event);
  });
}

Code API(StreamAddCallback)(NativeStream stream, API(StreamCallback_t) callback, void* data,
                            unsigned flags) {
  const auto work = [=] { callback(stream, API(Success), data); };
  return call([&] {
    require(flags == 0 && callback != nullptr);
    check_not_captured(stream);
    submit(stream, [&](Stream& on) { engine().streams.call(on, work); });
  });
}

Code API(EventCreateWithFlags)(NativeEvent* event, unsigned flags) {
  return call([&] {
    require(flags <= (API(EventBlockingSync) | API(EventDisableTiming)));
    out(event) = static_cast<NativeEvent>(create_event((flags & API(EventDisableTiming)) == 0));
  });
}

Code API(EventDestroy)(NativeEvent event) {
  return call([&] { destroy_event(event); });
}

Code API(EventRecord)(NativeEvent event, NativeStream stream) {
  return call([&] { record(event, stream); });
}

Code API(EventQuery)(NativeEvent event) {
  return call([&] { ask_event(event, false); });
}

Code API(EventSynchronize)(NativeEvent event) {
  return call([&] { ask_event(event, true); });
}

Code API(EventElapsedTime)(float* milliseconds, NativeEvent start, NativeEvent end) {
  return call([&] { out(milliseconds) = milliseconds_between(start, end); });
}

// ---- Kernels ----

Code API(FuncGetAttributes)(API(FuncAttributes) * attributes, const void* function) {
  return call([&] {
    load(function);
    out(attributes) = {};
    attributes->maxThreadsPerBlock = 1024;
  });
}

Code API(LaunchKernel)(const void* function, dim3 grid, dim3 block, void** arguments,
                       size_t shared_bytes, NativeStream stream) {
  return call([&] {
    if (grid.y * grid.z * block.y * block.z != 1 || shared_bytes != 0) throw Error::not_supported;
    launch(function, grid.x, block.x, arguments, stream);
  });
}

// What the vendor's compiler calls. The device code in the fat binary is never looked at.
#pragma GCC visibility push(default)
extern "C" {

void** EITHER(__cudaRegisterFatBinary, __hipRegisterFatBinary)(void*) {
  static void* module = nullptr;
  return &module;
}

void EITHER(__cudaUnregisterFatBinary, __hipUnregisterFatBinary)(void**) {}

void EITHER(__cudaRegisterFunction, __hipRegisterFunction)(void**, const void* host_function, char*,
                                                           const char* name, int, void*, void*,
                                                           void*, void*, int*) {
  register_kernel(host_function, name);
}

// Only a launch with <<< >>> comes here.
Code EITHER(__cudaPopCallConfiguration, __hipPopCallConfiguration)(dim3*, dim3*, size_t*,
                                                                   NativeStream*) {
  return API(ErrorMissingConfiguration);
}
}
#pragma GCC visibility pop
