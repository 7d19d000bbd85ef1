// The hooks of the CUDA and HIP plugins.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "gpu/collectives.hpp"
#include "gpu/host_mappings.hpp"
#include "gpu/launch.hpp"
#include "gpu/memory.hpp"

namespace yoke::gpu {
namespace {

using plugin::Failure;
using std::int32_t;
using std::uint32_t;
using std::uint64_t;

// Both vendors promise this of every allocation.
constexpr uint32_t kAlignment = 256;

// These are a reduction's thread blocks for each multiprocessor. On a caller's stream, a sum of two
// sources then has 32 KiB of loads in flight on each, which is what it takes to fill an H100's
// memory bus. The blocking hook serves collectives, which overlap the program's own kernels, and so
// takes less.
constexpr unsigned kBlocksOnAStream = 4;
constexpr unsigned kBlocksBesideCompute = 2;

Signal& own(YokeSignal signal) { return *reinterpret_cast<Signal*>(signal); }

Code enqueue_copy(NativeStream stream, void* destination, const void* source, uint64_t bytes) {
  if (bytes == 0) return GPU(Success);
  return clear_last_error(GPU(MemcpyAsync)(destination, source, bytes, GPU(MemcpyDefault), stream));
}

void finish_copy(NativeStream stream, Code enqueued) {
  check(enqueued, GPU_PREFIX "MemcpyAsync");
  finish(stream);
}

// The runtimes refuse a host range that begins in registered memory and runs on beyond it.
void copy_through_pageable(NativeStream stream, const YokePointer& destination,
                           const YokePointer& source, uint64_t bytes) {
  std::vector<std::byte> stage(std::min<uint64_t>(bytes, 4 << 20));
  for (uint64_t done = 0; done < bytes; done += stage.size()) {
    const uint64_t length = std::min<uint64_t>(stage.size(), bytes - done);
    std::byte* to = static_cast<std::byte*>(destination.address) + done;
    const std::byte* from = static_cast<const std::byte*>(source.address) + done;
    if (source.on_device != 0) {
      finish_copy(stream, enqueue_copy(stream, stage.data(), from, length));
      std::memcpy(to, stage.data(), length);
    } else {
      std::memcpy(stage.data(), from, length);
      finish_copy(stream, enqueue_copy(stream, to, stage.data(), length));
    }
  }
}

class Plugin {
 public:
  static constexpr const char* name = GPU_PREFIX;
  static constexpr const char* version = YOKE_VERSION;
  static constexpr uint32_t flags = YOKE_PLUGIN_THREAD_SAFE;

  explicit Plugin(const plugin::Host& host) : host_(host) {}

  void adjust(YokePlugin&, YokeTables& tables) {
    const char* setting = host_.setting("signals");
    // Streams share hardware queues and copy engines, where a parked one can hold up the very work
    // that it waits for.
    const std::string signals = setting != nullptr ? setting : "0";
    if (signals != "0" && signals != "1") {
      throw Failure(YOKE_INVALID_ARGUMENT,
                    "its setting SIGNALS is \"" + signals + "\", not 0 or 1");
    }
    wants_signals_ = signals == "1";
    if (!wants_signals_) tables.signals = nullptr;
    check_disabled_libraries(host_);
    library_ = *tables.library;
    if (vendor::kConvolve == nullptr) library_.convolution = nullptr;
    tables.library = &library_;
    // Loading a module waits for the device, and a library loads one whenever it meets a new shape.
    // A parked stream may be waiting for that very kernel's result, through another rank, so
    // neither deferring the load nor the launch would help.
    if (wants_signals_) {
      tables.programs = nullptr;
      tables.library = nullptr;
      tables.collectives = nullptr;
    }
    without_signals_ = tables;
    without_signals_.signals = nullptr;
  }

  // ---- Lookup ----

  void init() {
    vendor::check_machine();
    int count = 0;
    GPU_CHECK(GetDeviceCount, &count);
    vendor::init();
    devices_ = std::vector<Device>(static_cast<std::size_t>(count));
    // The handler is registered after the runtime's own clean-up, so it runs before that.
    std::atexit(Memory::note_exit);
  }

  void count(int32_t* count) const { *count = static_cast<int32_t>(devices_.size()); }

  void describe(int32_t device, YokeDeviceInfo* info) const {
    vendor::describe(device, *info);
    info->alignment = kAlignment;
    if (!vendor::has_signals(device)) info->tables = &without_signals_;
    if (wants_signals_ || !YOKE_HAS(YokeDeviceInfo, info, exact_division)) return;
    vendor::describe_programs(device, *info);
    info->compute_units = vendor::multiprocessors(device);
    info->has_f64 = 1;
  }

  void init_device(int32_t index) {
    Device& device = at(index);
    device.index = index;
    {
      const RelaxedCapture relaxed;
      device.context = vendor::retain_context(index);
    }
    const auto scope = device.enter();
    const bool parks = wants_signals_ && vendor::has_signals(index);
    int greatest = 0;
    GPU_CHECK(DeviceGetStreamPriorityRange, &device.least_priority, &greatest);
    device.greatest_priority = std::min(greatest + 1, device.least_priority);
    // Streams of one priority may share a hardware queue, where a parked one holds up the others,
    // so the highest priority is kept for the service stream. It takes that only if streams can be
    // parked, since its kernels then go ahead of the program's.
    device.service = make_stream(parks ? greatest : 0);
    device.multiprocessors = vendor::multiprocessors(index);
    device.has_kernels = load_kernels();
    if (!device.has_kernels) {
      host_.log(YOKE_LOG_WARNING,
                "no kernel was compiled for device " + std::to_string(index) +
                    ", so the host computes for it; add it to " GPU_TARGETS_OPTION);
    }
    // This allocates the signals' memory now, so that it needn't be allocated while a stream is
    // parked.
    if (parks) parking_.destroy(parking_.create(device));
    device.ready = true;
  }

  void has_context(int32_t device, uint32_t* has_context) {
    *has_context = at(device).ready || vendor::has_context(device) ? 1 : 0;
  }

  void native_context(int32_t device, void** context) { *context = at(device).context; }

  void synchronize(int32_t device) {
    const auto scope = enter(device);
    // The runtime's call would invalidate the capture, in any mode.
    if (at(device).streams.has_capture()) {
      throw Failure(YOKE_FAILED, "the host can't wait for a device with a stream being captured");
    }
    GPU_CHECK(DeviceSynchronize, );
    parking_.run_deferred();
  }

  // Yoke asks about every host pointer, so a miss throws nothing.
  static YokeStatus locate(const void* address, YokePointerInfo* info) {
    return address != nullptr && vendor::locate(address, *info) ? YOKE_OK : YOKE_INVALID_ARGUMENT;
  }

  void extension(int32_t device, const char* wanted, const void** table) {
    const bool can_fail = at(device).has_kernels && can_trap();
    *table = std::string_view(wanted) == "yoke.faults" && can_fail ? &kFaults : nullptr;
  }

  // ---- Allocator ----

  void allocate(int32_t device, uint32_t options, YokeMemory* memory) {
    memory_.allocate(at(device), options, *memory);
  }
  void release(int32_t device, const YokeMemory* memory) { memory_.release(at(device), *memory); }

  // The runtime's own blocking copy uses the default stream, and may return before it is done.
  void copy(int32_t device, const YokePointer* destination, const YokePointer* source,
            uint64_t bytes) {
    const auto scope = enter(device);
    NativeStream service = at(device).service;
    const Code code = enqueue_copy(service, destination->address, source->address, bytes);
    if (code == GPU(ErrorInvalidValue) && destination->on_device != source->on_device) {
      return copy_through_pageable(service, *destination, *source, bytes);
    }
    finish_copy(service, code);
  }

  void allocate_pinned(int32_t device, uint64_t bytes, void** address) {
    *address = memory_.allocate_pinned(at(device), bytes);
  }
  void release_pinned(int32_t device, void* address, uint64_t) {
    memory_.release_pinned(at(device), address);
  }

  void register_host(int32_t device, void* address, uint64_t bytes) {
    const auto scope = enter(device);
    GPU_CHECK(HostRegister, address, bytes, GPU(HostRegisterPortable));
  }
  void unregister_host(int32_t device, void* address, uint64_t) {
    const auto scope = enter(device);
    GPU_CHECK(HostUnregister, address);
  }

  void memory_use(int32_t device, uint64_t* used, uint64_t* total) {
    const auto scope = enter(device);
    std::size_t free = 0;
    std::size_t capacity = 0;
    GPU_CHECK(MemGetInfo, &free, &capacity);
    *used = capacity - free;
    *total = capacity;
  }

  // ---- Streams ----

  void create_stream(int32_t index, int32_t priority, YokeStream* stream) {
    Device& device = at(index);
    const auto scope = device.enter();
    const int native_priority =
        std::clamp(-priority, device.greatest_priority, device.least_priority);
    *stream = device.streams.add(make_stream(native_priority), true);
  }

  void wrap_stream(int32_t device, void* handle, YokeStream* stream) {
    const auto scope = enter(device);
    const auto wrapped = static_cast<NativeStream>(handle);
    if (wrapped == GPU(StreamPerThread)) {
      throw Failure(YOKE_INVALID_ARGUMENT,
                    GPU_PREFIX "StreamPerThread would be another stream on each of Yoke's threads");
    }
    if (!vendor::owns(device, wrapped)) {
      throw Failure(YOKE_INVALID_ARGUMENT, "that stream belongs to another device or context");
    }
    *stream = at(device).streams.add(wrapped, false);
  }

  void destroy_stream(int32_t device, YokeStream stream) {
    const auto scope = enter(device);
    at(device).library_handles.give_back(stream);
    at(device).streams.destroy(stream);
  }

  void query_stream(int32_t device, YokeStream stream, YokeStreamState* result) {
    const auto scope = enter(device);
    *result = stream->state();
  }

  static void native_stream(int32_t, YokeStream stream, void** handle) { *handle = stream->native; }

  // On Linux, both runtimes submit work as it is given.
  static void flush(int32_t, YokeStream) {}

  YokeStatus copy_async(int32_t device, YokeStream stream, const YokePointer* destination,
                        const YokePointer* source, uint64_t bytes) {
    if (!stream->has_room()) return YOKE_UNSUPPORTED;
    const auto scope = enter(device);
    check(enqueue_copy(stream->for_work(), destination->address, source->address, bytes),
          GPU_PREFIX "MemcpyAsync");
    return YOKE_OK;
  }

  void create_event(int32_t device, uint32_t options, YokeEvent* event) {
    const auto scope = enter(device);
    *event = new YokeEventObject((options & YOKE_EVENT_TIMED) != 0);
  }

  void destroy_event(int32_t device, YokeEvent event) {
    const auto scope = enter(device);
    delete event;
  }

  void record_event(int32_t device, YokeEvent event, YokeStream stream) {
    const auto scope = enter(device);
    event->record(stream->for_work());
  }

  YokeStatus wait_event(int32_t device, YokeStream stream, YokeEvent event) {
    if (!stream->has_room()) return YOKE_UNSUPPORTED;
    const auto scope = enter(device);
    event->make_wait(stream->for_work());
    return YOKE_OK;
  }

  YokeStatus query_event(int32_t device, YokeEvent event) {
    const auto scope = enter(device);
    return event->is_complete() ? YOKE_OK : YOKE_NOT_READY;
  }

  void synchronize_event(int32_t device, YokeEvent event) {
    const auto scope = enter(device);
    event->synchronize();
  }

  void elapsed(int32_t device, YokeEvent start, YokeEvent end, double* seconds) {
    const auto scope = enter(device);
    *seconds = end->seconds_since(*start);
  }

  // ---- Kernels ----

  YokeStatus reduce(int32_t device, YokeStream stream, const YokeReduction* task) {
    const unsigned blocks =
        at(device).multiprocessors * (stream != nullptr ? kBlocksOnAStream : kBlocksBesideCompute);
    return run(device, stream, [&](NativeStream on) { return launch_reduce(on, *task, blocks); });
  }

  YokeStatus convert(int32_t device, YokeStream stream, const YokeReduction* task) {
    YokeReduction sum = *task;
    // With one source the operation does nothing, and sums have the fastest kernels.
    sum.op = YOKE_SUM;
    return reduce(device, stream, &sum);
  }

  YokeStatus fill(int32_t device, YokeStream stream, const YokePointer* destination,
                  const void* pattern, uint32_t pattern_bytes, uint64_t count) {
    return run(device, stream, [&](NativeStream on) {
      return launch_fill(on, destination->address, pattern, pattern_bytes, count);
    });
  }

  YokeStatus copy_strided(int32_t device, YokeStream stream, const YokeStridedCopy* task) {
    return run(device, stream, [&](NativeStream on) {
      launch_strided(on, *task);
      return true;
    });
  }

  YokeStatus fill_random(int32_t device, YokeStream stream, const YokeRandomFill* task) {
    return run(device, stream, [&](NativeStream on) { return launch_random(on, *task); });
  }

  // ---- Programs ----

  void compile(int32_t device, const YokeSource* source, YokeProgram* program) {
    const auto scope = enter(device);
    *program = make_program(compiler_for(device), *source);
  }

  void launch(int32_t device, YokeStream stream, const YokeLaunch* task) {
    submit(at(device), stream, [&](NativeStream on) {
      launch_program(on, *task);
      return true;
    });
  }

  void release_program(int32_t device, YokeProgram program) {
    if (Memory::is_exiting()) return;
    const auto scope = enter(device);
    destroy_program(program);
  }

  void identify_compiler(int32_t device, char* text, std::size_t size) {
    const Compiler& compiler = compiler_for(device);
    YokeDeviceInfo info{};
    info.struct_size = sizeof info;
    vendor::describe(device, info);
    std::string identity = compiler.prefix + ' ' + compiler.version() + ", driver " +
                           std::to_string(vendor::driver_version()) + ", " + info.name + ',';
    for (const std::string& option : compiler.options) identity += ' ' + option;
    std::snprintf(text, size, "%s", identity.c_str());
  }

  // ---- Math libraries ----

  YokeStatus matmul(int32_t device, YokeStream stream, const YokeMatmul* task) {
    const std::optional<Gemm> gemm = as_gemm(*task);
    return gemm ? use_library(device, stream, vendor::multiply, *gemm) : YOKE_UNSUPPORTED;
  }

  YokeStatus convolution(int32_t device, YokeStream stream, const YokeConvolution* task) {
    return use_library(device, stream, vendor::kConvolve, *task);
  }

  // ---- The collective library ----

  void create_communicator(int32_t device, const YokeRanks* ranks, YokeCommunicator* communicator) {
    const auto scope = enter(device);
    *communicator = new YokeCommunicatorObject(host_, *ranks);
  }

  YokeStatus enqueue_collective(int32_t device, YokeCommunicator communicator, YokeStream stream,
                                const YokeCollective* task) {
    return submit(at(device), stream,
                  [&](NativeStream on) { return communicator->begin(on, *task); });
  }

  YokeStatus progress(int32_t device, YokeCommunicator communicator) {
    const auto scope = enter(device);
    return communicator->is_ready() ? YOKE_OK : YOKE_NOT_READY;
  }

  void abort_communicator(int32_t device, YokeCommunicator communicator) {
    const auto scope = enter(device);
    communicator->abort();
  }

  // ncclCommDestroy may wait for the host's other ranks, and an abort frees as much.
  void destroy_communicator(int32_t device, YokeCommunicator communicator) {
    const std::unique_ptr<YokeCommunicatorObject> owned(communicator);
    if (!Memory::is_exiting()) abort_communicator(device, communicator);
  }

  // ---- Sharing ----

  void export_memory(int32_t device, const YokeMemory* memory, YokeShare* share) {
    memory_.export_memory(at(device), *memory, *share);
  }
  // A handle lasts as long as its allocation.
  static void unexport_memory(int32_t, const YokeMemory*, const YokeShare*) {}
  void import_memory(int32_t device, const YokeShare* share, YokeMemory* memory) {
    memory_.import_memory(at(device), *share, *memory);
  }
  void import_writable(int32_t device, const YokeShare* share, YokeMemory* memory) {
    import_memory(device, share, memory);
  }
  void unimport_memory(int32_t device, const YokeMemory* memory) {
    memory_.unimport_memory(at(device), *memory);
  }

  YokeStatus enable_peer(int32_t device, int32_t peer) {
    const auto scope = enter(device);
    int possible = 0;
    GPU_CHECK(DeviceCanAccessPeer, &possible, device, peer);
    if (possible == 0) return YOKE_UNSUPPORTED;
    const Code code = clear_last_error(GPU(DeviceEnablePeerAccess)(peer, 0));
    if (code != GPU(ErrorPeerAccessAlreadyEnabled))
      check(code, GPU_PREFIX "DeviceEnablePeerAccess");
    return YOKE_OK;
  }

  YokeStatus map_host(int32_t device, void* address, YokeMemory* memory) {
    return host_mappings_.map(at(device), address, *memory) ? YOKE_OK : YOKE_UNSUPPORTED;
  }
  void unmap_host(int32_t device, const YokeMemory* memory) {
    host_mappings_.unmap(at(device), *memory);
  }

  // ---- Signals ----

  void create_signal(int32_t device, YokeSignal* signal) {
    const auto scope = enter(device);
    *signal = reinterpret_cast<YokeSignal>(&parking_.create(at(device)));
  }
  void destroy_signal(int32_t, YokeSignal signal) { parking_.destroy(own(signal)); }

  // Others who launch on a parked stream block once about 1,000 launches are pending. They also
  // free memory and load kernels, which waits for the device and may hold a lock of the driver's.
  // Either can keep the host from the work that the stream waits for, so a wrapped stream is never
  // parked.
  YokeStatus wait_signal(int32_t device, YokeStream stream, YokeSignal signal, uint64_t value) {
    const auto scope = enter(device);
    if (at(device).streams.is_wrapped(stream) || !stream->has_room() ||
        vendor::capture_of(stream->native) != Capture::none) {
      return YOKE_UNSUPPORTED;
    }
    return parking_.park(stream, own(signal), value) ? YOKE_OK : YOKE_UNSUPPORTED;
  }

  // This is a plain store, which needs neither the runtime nor a stream.
  static void release_signal(int32_t, YokeSignal signal, uint64_t value) {
    own(signal).value() = value;
  }

 private:
  Device& at(int32_t device) { return devices_.at(static_cast<std::size_t>(device)); }
  DeviceGuard enter(int32_t device) { return at(device).enter(); }

  template <class Enqueue>
  YokeStatus run(int32_t index, YokeStream stream, Enqueue enqueue) {
    const Device& device = at(index);
    if (!device.has_kernels || (stream != nullptr && !stream->has_room())) return YOKE_UNSUPPORTED;
    return submit(device, stream, enqueue);
  }

  template <class Enqueue>
  static YokeStatus submit(const Device& device, YokeStream stream, Enqueue enqueue) {
    const auto scope = device.enter();
    if (!enqueue(stream != nullptr ? stream->for_work() : device.service)) return YOKE_UNSUPPORTED;
    if (stream == nullptr) finish(device.service);
    return YOKE_OK;
  }

  template <class Task>
  YokeStatus use_library(int32_t device, YokeStream stream, LibraryCall<Task>* call,
                         const Task& task) {
    return submit(at(device), stream, [&](NativeStream on) {
      // A graph would go on using the stream's workspace wherever it is launched.
      if (vendor::capture_of(on) != Capture::none) return false;
      LibraryHandles& handles = at(device).library_handles.of(stream);
      const std::lock_guard lock(handles.mutex);
      return call(host_, handles, on, task);
    });
  }

  const Compiler& compiler_for(int32_t index) {
    Device& device = at(index);
    const std::lock_guard lock(device.compiler_mutex);
    if (!device.compiler) device.compiler = vendor::open_compiler(host_, index);
    return *device.compiler;
  }

  YokeStatus enqueue_failure(int32_t device, YokeStream stream) {
    return run(device, stream, [](NativeStream on) {
      launch_trap(on);
      return true;
    });
  }

  static const YokeFaultHooks kFaults;

  plugin::Host host_;
  bool wants_signals_ = false;
  YokeTables without_signals_{};
  YokeLibraryHooks library_{};
  std::vector<Device> devices_;
  Parking parking_{host_};
  Memory memory_{parking_};
  HostMappings host_mappings_;
};

const YokeFaultHooks Plugin::kFaults = {
    sizeof kFaults,
    plugin::detail::Binding<Plugin>::call<&Plugin::enqueue_failure, int32_t, YokeStream>};

}  // namespace
}  // namespace yoke::gpu

YOKE_EXPORT_PLUGIN(yoke::gpu::Plugin)
