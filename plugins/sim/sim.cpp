// A simulated discrete accelerator, for machines without one. It offers every hook, uses each
// freedom that the interface gives a plugin, and aborts if the SDK breaks the interface.
#include <sys/mman.h>

#include <cstring>

#include "sim/collectives.hpp"
#include "sim/contract_checker.hpp"
#include "sim/kernels.hpp"
#include "sim/library.hpp"
#include "sim/runtime.h"
#include "sim/streams.hpp"

struct YokeStreamObject {
  yoke::sim::Stream& stream;
  bool owned;
  std::atomic<int> callers{0};
};

struct YokeEventObject {
  std::int32_t device;
  bool timed;
  std::shared_ptr<yoke::sim::Record> record;
};

struct YokeSignalObject {
  std::shared_ptr<yoke::sim::Signal> state = std::make_shared<yoke::sim::Signal>();
};

struct YokeProgramObject {
  std::int32_t device;
  std::shared_ptr<yoke::sim::Program> loaded;
};

namespace yoke::sim {
namespace {

using plugin::Failure;
using std::int32_t;
using std::uint32_t;
using std::uint64_t;
using Kind = Region::Kind;

class Sim {
 public:
  static constexpr const char* name = "sim";
  static constexpr const char* version = YOKE_VERSION;

  explicit Sim(const plugin::Host& host) : settings_(host) { instance = this; }

  void adjust(YokePlugin& plugin, YokeTables& tables) {
    plugin.flags = settings_.threading | YOKE_PLUGIN_FORK_SAFE_COUNT;
    plugin.lookup = &(lookup_ = *plugin.lookup);
    tables.allocator = &(allocator_ = *tables.allocator);
    tables.streams = &(stream_hooks_ = *tables.streams);
    tables.kernels = &(kernels_ = *tables.kernels);
    tables.sharing = &(sharing_ = *tables.sharing);
    const auto drop = [&](const char* feature, auto&... hooks) {
      if (!settings_.has(feature)) ((hooks = nullptr), ...);
    };
    drop("streams", tables.streams);
    drop("stream_query", stream_hooks_.query_stream);
    drop("signals", tables.signals);
    drop("kernels", tables.kernels);
    drop("copy_strided", kernels_.copy_strided);
    drop("generator", tables.generator);
    drop("programs", tables.programs);
    drop("library", tables.library);
    drop("collectives", tables.collectives);
    drop("sharing", sharing_.export_memory, sharing_.unexport_memory, sharing_.import_memory,
         sharing_.unimport_memory, sharing_.import_writable);
    drop("peers", sharing_.enable_peer);
    drop("map_host", sharing_.map_host, sharing_.unmap_host);
    drop("pinned", allocator_.allocate_pinned, allocator_.release_pinned);
    drop("registration", allocator_.register_host, allocator_.unregister_host);
    drop("memory_use", allocator_.memory_use);
    drop("lookup", lookup_.has_context, lookup_.synchronize, lookup_.native_context,
         lookup_.locate);
    drop("addresses", lookup_.locate);
  }

  // ---- Lookup ----

  void init() {
    const auto call = checker_.enter("init");
    checker_.set_phase(ContractChecker::Phase::running);
  }

  void shutdown() {
    const auto call = checker_.enter("shutdown");
    checker_.set_phase(ContractChecker::Phase::shut_down);
  }

  void count(int32_t* count) {
    const auto call = checker_.enter("count");
    *count = settings_.devices;
  }

  void describe(int32_t device, YokeDeviceInfo* info) {
    const auto call = checker_.enter("describe");
    plugin::set_text(info->name, "Simulated accelerator");
    plugin::set_text(info->identity, "sim-" + std::to_string(device));
    info->runs_on_host = 1;
    info->alignment = 512;
    info->tail_padding = 32;
    info->lowest_priority = -1;
    info->highest_priority = 2;
    if (!settings_.has("programs") || !YOKE_HAS(YokeDeviceInfo, info, exact_division)) return;
    info->dialect = YOKE_DIALECT_C;
    info->largest_group = 1;
    info->compute_units = 1;
    info->has_f64 = settings_.has("f64") ? 1 : 0;
    info->exact_division = 1;
  }

  void init_device(int32_t device) {
    const auto call = checker_.enter("init_device", device);
    checker_.add_context(device);
  }

  void has_context(int32_t device, uint32_t* has_context) {
    const auto call = checker_.enter("has_context");
    *has_context = checker_.has_context(device) ? 1 : 0;
  }

  void synchronize(int32_t device) {
    const auto call = checker_.enter("synchronize", device);
    streams_.synchronize(device);
  }

  void native_context(int32_t device, void** context) {
    const auto call = checker_.enter("native_context", device);
    *context = &contexts_[device];
  }

  YokeStatus locate(const void* address, YokePointerInfo* info) {
    const auto call = checker_.enter("locate");
    const auto region = memory_.find(address);
    if (!region) return YOKE_INVALID_ARGUMENT;
    *info = {info->struct_size, region->device, region->on_device() ? 0U : 1U, region->address,
             region->bytes};
    return YOKE_OK;
  }

  void extension(int32_t device, const char* wanted, const void** table) {
    const auto call = checker_.enter("extension", device);
    *table = nullptr;
    if (std::strcmp(wanted, "sim.runtime") == 0) *table = &kRuntime;
    if (std::strcmp(wanted, "yoke.faults") == 0) *table = &kFaults;
  }

  // ---- Memory ----

  void allocate(int32_t device, uint32_t flags, YokeMemory* memory) {
    const auto call = checker_.enter("allocate", device);
    if (memory->bytes == 0) broken_contract("an allocation of 0 bytes");
    memory_.allocate(device, *memory, (flags & YOKE_ALLOCATE_SHAREABLE) != 0);
  }

  // As on a GPU, this waits for the whole device.
  void release(int32_t device, const YokeMemory* memory) {
    const auto call = checker_.enter("release", device);
    if (memory_.release(Kind::device, memory->handle) != device)
      broken_contract("the wrong device");
    streams_.synchronize(device);
  }

  void copy(int32_t device, const YokePointer* destination, const YokePointer* source,
            uint64_t bytes) {
    const auto call = checker_.enter("copy", device);
    copy_work(device, *destination, *source, bytes, false)();
  }

  void allocate_pinned(int32_t device, uint64_t bytes, void** address) {
    const auto call = checker_.enter("allocate_pinned", device);
    *address = memory_.allocate_pinned(device, bytes);
  }

  void release_pinned(int32_t device, void* address, uint64_t /*bytes*/) {
    const auto call = checker_.enter("release_pinned", device);
    memory_.release(Kind::pinned, address);
  }

  void register_host(int32_t device, void* address, uint64_t bytes) {
    const auto call = checker_.enter("register_host", device);
    memory_.register_host(device, address, bytes);
  }

  void unregister_host(int32_t device, void* address, uint64_t /*bytes*/) {
    const auto call = checker_.enter("unregister_host", device);
    memory_.release(Kind::registered, address);
  }

  void memory_use(int32_t device, uint64_t* used, uint64_t* total) {
    const auto call = checker_.enter("memory_use", device);
    *used = memory_.used(device);
    *total = settings_.memory;
  }

  // ---- Sharing ----

  void export_memory(int32_t device, const YokeMemory* memory, YokeShare* share) {
    const auto call = checker_.enter("export_memory", device);
    memory_.export_memory(*memory, *share);
  }

  void unexport_memory(int32_t device, const YokeMemory* memory, const YokeShare* /*share*/) {
    const auto call = checker_.enter("unexport_memory", device);
    memory_.unexport_memory(*memory);
  }

  void import_memory(int32_t device, const YokeShare* share, YokeMemory* memory) {
    const auto call = checker_.enter("import_memory", device);
    memory_.import_memory(device, *share, PROT_READ, *memory);
  }

  void import_writable(int32_t device, const YokeShare* share, YokeMemory* memory) {
    const auto call = checker_.enter("import_memory", device);
    memory_.import_memory(device, *share, PROT_READ | PROT_WRITE, *memory);
  }

  // As on AMD's GPUs, this waits for the whole device too.
  void unimport_memory(int32_t device, const YokeMemory* memory) {
    const auto call = checker_.enter("unimport_memory", device);
    streams_.synchronize(device);
    memory_.release(Kind::imported, memory->handle);
  }

  void enable_peer(int32_t device, int32_t peer) {
    const auto call = checker_.enter("enable_peer", device);
    memory_.enable_peer(device, peer);
  }

  void map_host(int32_t device, void* address, YokeMemory* memory) {
    const auto call = checker_.enter("map_host", device);
    memory_.map_host(device, address, *memory);
  }

  void unmap_host(int32_t device, const YokeMemory* memory) {
    const auto call = checker_.enter("unmap_host", device);
    memory_.release(Kind::mapped, memory->handle);
  }

  // ---- Streams and events ----

  void create_stream(int32_t device, int32_t priority, YokeStream* stream) {
    const auto call = checker_.enter("create_stream", device);
    if (priority < -1 || priority > 2) broken_contract("a priority outside the range");
    *stream = new YokeStreamObject{streams_.create(device), true};
  }

  void wrap_stream(int32_t device, void* native, YokeStream* stream) {
    const auto call = checker_.enter("wrap_stream", device);
    *stream = new YokeStreamObject{streams_.find(device, native), false};
  }

  void destroy_stream(int32_t device, YokeStream stream) {
    const auto call = checker_.enter("destroy_stream", device);
    if (stream->owned) streams_.destroy(stream->stream);
    delete stream;
  }

  void native_stream(int32_t device, YokeStream stream, void** native) {
    on_stream("native_stream", device, stream, [&](Stream& own) { *native = &own; });
  }

  void flush(int32_t device, YokeStream stream) {
    on_stream("flush", device, stream, [&](Stream& own) { streams_.flush(own); });
  }

  void copy_async(int32_t device, YokeStream stream, const YokePointer* destination,
                  const YokePointer* source, uint64_t bytes) {
    submit("copy_async", device, stream,
           [&] { return copy_work(device, *destination, *source, bytes, true); });
  }

  void create_event(int32_t device, uint32_t flags, YokeEvent* event) {
    const auto call = checker_.enter("create_event", device);
    *event = new YokeEventObject{device, (flags & YOKE_EVENT_TIMED) != 0, nullptr};
  }

  void destroy_event(int32_t device, YokeEvent event) {
    const auto call = checker_.enter("destroy_event", device);
    delete event;
  }

  void record_event(int32_t device, YokeEvent event, YokeStream stream) {
    if (event->device != device) broken_contract("another device's event");
    on_stream("record_event", device, stream,
              [&](Stream& own) { event->record = streams_.record(own); });
  }

  void wait_event(int32_t device, YokeStream stream, YokeEvent event) {
    on_stream("wait_event", device, stream,
              [&](Stream& own) { streams_.wait(own, record_of(device, event)); });
  }

  YokeStatus query_event(int32_t device, YokeEvent event) {
    const auto call = checker_.enter("query_event", device);
    return streams_.reached(*record_of(device, event), false) ? YOKE_OK : YOKE_NOT_READY;
  }

  void synchronize_event(int32_t device, YokeEvent event) {
    const auto call = checker_.enter("synchronize_event", device);
    streams_.reached(*record_of(device, event), true);
  }

  void elapsed(int32_t device, YokeEvent start, YokeEvent end, double* seconds) {
    const auto call = checker_.enter("elapsed", device);
    for (YokeEvent event : {start, end}) {
      if (!event->timed || !streams_.reached(*record_of(device, event), false)) {
        broken_contract("elapsed for an event that is untimed or pending");
      }
    }
    *seconds = std::chrono::duration<double>(end->record->time - start->record->time).count();
  }

  void query_stream(int32_t device, YokeStream stream, YokeStreamState* result) {
    on_stream("query_stream", device, stream,
              [&](Stream& own) { *result = streams_.state_of(own); });
  }

  // ---- Signals ----

  void create_signal(int32_t device, YokeSignal* signal) {
    const auto call = checker_.enter("create_signal", device);
    *signal = new YokeSignalObject;
  }

  void destroy_signal(int32_t device, YokeSignal signal) {
    const auto call = checker_.enter("destroy_signal", device);
    delete signal;
  }

  void wait_signal(int32_t device, YokeStream stream, YokeSignal signal, uint64_t value) {
    on_stream("wait_signal", device, stream,
              [&](Stream& own) { streams_.wait(own, signal->state, value); });
  }

  void release_signal(int32_t device, YokeSignal signal, uint64_t value) {
    const auto call = checker_.enter("release_signal", device);
    streams_.release(*signal->state, value);
  }

  // ---- Kernels ----

  void reduce(int32_t device, YokeStream stream, const YokeReduction* task) {
    decline_f64(task->source_type);
    submit("reduce", device, stream, [&] { return reduce_kernel(memory_, device, *task); });
  }

  void convert(int32_t device, YokeStream stream, const YokeReduction* task) {
    reduce(device, stream, task);
  }

  void fill(int32_t device, YokeStream stream, const YokePointer* destination, const void* pattern,
            uint32_t pattern_bytes, uint64_t count) {
    submit("fill", device, stream, [&] {
      return fill_kernel(memory_, device, *destination, pattern, pattern_bytes, count);
    });
  }

  void copy_strided(int32_t device, YokeStream stream, const YokeStridedCopy* task) {
    submit("copy_strided", device, stream, [&] { return strided_kernel(memory_, device, *task); });
  }

  void fill_random(int32_t device, YokeStream stream, const YokeRandomFill* task) {
    decline_f64(task->type);
    submit("fill_random", device, stream, [&] { return random_kernel(memory_, device, *task); });
  }

  // ---- Programs and the library ----

  void compile(int32_t device, const YokeSource* source, YokeProgram* program) {
    const auto call = checker_.enter("compile", device);
    if (source->group_size != 1) broken_contract("a group that is larger than largest_group");
    *program = new YokeProgramObject{device, std::make_shared<Program>(compiler_.compile(*source))};
  }

  void launch(int32_t device, YokeStream stream, const YokeLaunch* task) {
    check_launch(*task);
    if (task->program->device != device) broken_contract("another device's program");
    submit("launch", device, stream,
           [&] { return program_kernel(memory_, device, task->program->loaded, *task); });
  }

  void release_program(int32_t device, YokeProgram program) {
    const auto call = checker_.enter("release_program", device);
    delete program;
  }

  void identify_compiler(int32_t device, char* text, std::size_t size) {
    const auto call = checker_.enter("identify_compiler", device);
    text[compiler_.identity().copy(text, size - 1)] = '\0';
  }

  void matmul(int32_t device, YokeStream stream, const YokeMatmul* task) {
    decline_f64(task->type);
    submit("matmul", device, stream, [&] { return matmul_kernel(memory_, device, *task); });
  }

  void convolution(int32_t device, YokeStream stream, const YokeConvolution* task) {
    decline_f64(task->type);
    submit("convolution", device, stream,
           [&] { return convolution_kernel(memory_, device, *task); });
  }

  // ---- The collective library ----

  void create_communicator(int32_t device, const YokeRanks* ranks, YokeCommunicator* communicator) {
    const auto call = checker_.enter("create_communicator", device);
    *communicator = new YokeCommunicatorObject(checker_, device, *ranks);
  }

  void enqueue_collective(int32_t device, YokeCommunicator communicator, YokeStream stream,
                          const YokeCollective* task) {
    decline_f64(task->type);
    on_stream("enqueue_collective", device, stream,
              [&](Stream& own) { communicator->begin(memory_, own, *task); });
  }

  YokeStatus progress(int32_t device, YokeCommunicator communicator) {
    const auto call = checker_.enter("progress", device);
    return communicator->progress(streams_) ? YOKE_OK : YOKE_NOT_READY;
  }

  void abort_communicator(int32_t device, YokeCommunicator communicator) {
    const auto call = checker_.enter("abort_communicator", device);
    communicator->abort();
  }

  void destroy_communicator(int32_t device, YokeCommunicator communicator) {
    const auto call = checker_.enter("destroy_communicator", device);
    delete communicator;
  }

 private:
  template <class Action>
  void on_stream(const char* hook, int32_t device, YokeStream stream, Action action) {
    const auto call = checker_.enter(hook, device);
    const ExclusiveAccess alone(&stream->callers, "two calls on one stream overlap");
    if (stream->stream.device != device) broken_contract("another device's stream");
    action(stream->stream);
  }

  template <class Prepare>
  void submit(const char* hook, int32_t device, YokeStream stream, Prepare prepare) {
    if (stream == nullptr) {
      const auto call = checker_.enter(hook, device);
      return prepare()();
    }
    on_stream(hook, device, stream, [&](Stream& own) {
      Work work = prepare();
      streams_.enqueue(own, [this, work = std::move(work)] {
        checker_.count_call("work");
        work();
      });
    });
  }

  Work copy_work(int32_t device, const YokePointer& destination, const YokePointer& source,
                 uint64_t bytes, bool asynchronous) {
    const Span to = memory_.resolve(device, destination, bytes);
    const Span from = memory_.resolve(device, source, bytes);
    if (bytes == 0) return [] {};
    if (destination.on_device != source.on_device) host_traffic_ += bytes;
    if (destination.on_device == 0) downloaded_ += bytes;
    if (asynchronous && !(to.region && from.region) &&
        (settings_.has("pinned") || settings_.has("registration"))) {
      broken_contract("an asynchronous copy of pageable memory");
    }
    return [=] { std::memcpy(to.to_write(bytes), from.data(), bytes); };
  }

  static const std::shared_ptr<Record>& record_of(int32_t device, YokeEvent event) {
    if (event->device != device || !event->record) broken_contract("a foreign or unrecorded event");
    return event->record;
  }

  void decline_f64(YokeType type) const {
    if (!settings_.has("f64") && (type == YOKE_F64 || type == YOKE_C128)) {
      throw Failure(YOKE_UNSUPPORTED, "this device has no f64");
    }
  }

  static inline Sim* instance = nullptr;
  static const SimRuntime kRuntime;
  static const YokeFaultHooks kFaults;

  Settings settings_;
  ContractChecker checker_{settings_};
  Memory memory_{settings_};
  Streams streams_{settings_};
  Compiler compiler_{settings_};
  std::atomic<uint64_t> host_traffic_{0};
  std::atomic<uint64_t> downloaded_{0};
  char contexts_[64] = {};
  YokeLookupHooks lookup_{};
  YokeAllocatorHooks allocator_{};
  YokeStreamHooks stream_hooks_{};
  YokeKernelHooks kernels_{};
  YokeSharingHooks sharing_{};
};

const SimRuntime Sim::kRuntime = {
    .struct_size = sizeof(SimRuntime),
    .create_stream = [](int32_t device) -> void* { return &instance->streams_.create(device); },
    .destroy_stream =
        [](void* stream) { instance->streams_.destroy(*static_cast<Stream*>(stream)); },
    .launch =
        [](void* stream, void (*kernel)(void*), void* argument) {
          instance->streams_.enqueue(*static_cast<Stream*>(stream), [=] { kernel(argument); });
          instance->streams_.flush(*static_cast<Stream*>(stream));
        },
    .resolve = [](const void* address) -> void* {
      const auto region = instance->memory_.find(address);
      if (!region) return nullptr;
      return static_cast<std::byte*>(region->backing.address) +
             (static_cast<const std::byte*>(address) - region->address);
    },
    .allocate = [](int32_t device, std::size_t bytes) -> void* {
      YokeMemory memory{sizeof memory, bytes, nullptr, nullptr};
      try {
        instance->memory_.allocate(device, memory, true);
      } catch (const Failure&) {
        return nullptr;
      }
      return memory.handle;
    },
    .release = [](void* address) { instance->memory_.release(Kind::device, address); },
    .host_traffic = [] { return instance->host_traffic_.load(); },
    .begin_capture =
        [](void* stream) { instance->streams_.begin_capture(*static_cast<Stream*>(stream)); },
    .end_capture =
        [](void* stream) { return instance->streams_.end_capture(*static_cast<Stream*>(stream)); },
    .replay =
        [](void* captured, void* stream) {
          instance->streams_.replay(*static_cast<Stream*>(captured), *static_cast<Stream*>(stream));
        },
    .downloaded = [] { return instance->downloaded_.load(); },
    .calls_on_this_thread = ContractChecker::calls_on_this_thread,
};

const YokeFaultHooks Sim::kFaults = {
    sizeof(YokeFaultHooks),
    [](void* /*state*/, int32_t /*device*/, YokeStream stream) -> YokeStatus {
      instance->streams_.enqueue(stream->stream,
                                 [] { throw Failure(YOKE_FAILED, "a kernel trapped"); });
      return YOKE_OK;
    }};

}  // namespace
}  // namespace yoke::sim

YOKE_EXPORT_PLUGIN(yoke::sim::Sim)
