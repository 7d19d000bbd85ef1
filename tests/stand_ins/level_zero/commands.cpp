// Immediate command lists. Lists with the same group and index share an engine, which launches
// their commands in turn, so a wait holds them all up. Commands of one list that no barrier or wait
// divides may overlap: those that have piled up run from last to first.
#include <cstring>
#include <span>

#include "events.hpp"
#include "memory.hpp"
#include "modules.hpp"

namespace stand_in::level_zero {
namespace {

using std::uint32_t;
using std::uint64_t;
using Events = std::span<const ze_event_handle_t>;

struct UnorderedBatch {
  std::mutex mutex;
  std::vector<Streams::Work> commands;

  Streams::Work take_last() {
    const std::lock_guard lock(mutex);
    Streams::Work last = std::move(commands.back());
    commands.pop_back();
    return last;
  }
};

struct List {
  using Handle = ze_command_list_handle_t;
  ze_context_handle_t context = nullptr;
  int device = 0;
  bool computes = false;
  bool synchronous = false;
  std::shared_ptr<Stream> engine;
  std::mutex busy;
  std::shared_ptr<UnorderedBatch> batch = std::make_shared<UnorderedBatch>();
  std::atomic<int> unfinished{0};
  std::atomic<bool> capturing{false};
};

void create(ze_context_handle_t context, ze_device_handle_t owner,
            const ze_command_queue_desc_t* description, ze_command_list_handle_t* handle) {
  Handles<Context>::get(context);
  require_type(description, ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
  const auto device = Handles<Device>::get(owner);
  require(description->ordinal < device->engines.size(), "the device has no such group");
  auto& group = device->engines[description->ordinal];
  require(description->index < group.size(), "the group has no such engine");
  require(
      description->index == 0 || (description->flags & ZE_COMMAND_QUEUE_FLAG_EXPLICIT_ONLY) != 0,
      "an index needs ZE_COMMAND_QUEUE_FLAG_EXPLICIT_ONLY");
  const auto list = std::make_shared<List>();
  list->context = context;
  list->device = device->index;
  list->computes = device->computes(description->ordinal);
  // The default is the driver's choice, and this one is the worse for a careless caller.
  list->synchronous = description->mode != ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  // As in Intel's driver, lists of low priority don't get the engine that they ask for.
  const bool low = description->priority == ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_LOW;
  auto& shared = group[low ? 0 : description->index];
  if (!shared) shared = engine().streams.create(device->index);
  list->engine = shared;
  *handle = Handles<List>::add(list);
}

void destroy(ze_command_list_handle_t handle) {
  require(Handles<List>::get(handle)->unfinished == 0, ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE,
          "the device still refers to the list");
  Handles<List>::remove(handle);
}

std::shared_ptr<Event> event_for(const List& list, ze_event_handle_t handle) {
  auto event = Handles<Event>::get(handle);
  const EventPool& pool = *event->pool;
  require(
      pool.context == list.context && (pool.devices.empty() || pool.devices.contains(list.device)),
      ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT, "the list's device can't see the event");
  return event;
}

// With no work, it is a barrier.
void append(const std::shared_ptr<List>& list, const Streams::Work& work, ze_event_handle_t signal,
            Events waits) {
  const Exclusive exclusive(list->busy);
  require_alive(list->device);
  if (list->capturing) return;
  const auto signalled = signal != nullptr ? event_for(*list, signal) : nullptr;
  std::vector<std::shared_ptr<Event>> events;
  for (ze_event_handle_t handle : waits) events.push_back(event_for(*list, handle));
  for (const auto& event : events) {
    engine().streams.wait_until(*list->engine, [event] { return event->signalled.load(); });
  }
  if (signalled) {
    signalled->signaller = list->device;
    events.push_back(signalled);
  }
  for (const auto& event : events) ++event->references;
  ++list->unfinished;

  if (!work || !waits.empty()) list->batch = std::make_shared<UnorderedBatch>();
  const auto batch = list->batch;
  if (!work) list->batch = std::make_shared<UnorderedBatch>();
  {
    const std::lock_guard lock(batch->mutex);
    batch->commands.emplace_back([=] {
      if (work) work();
      for (const auto& event : events) --event->references;
      --list->unfinished;
      if (signalled) signalled->signal();
    });
  }
  engine().streams.enqueue(*list->engine, [batch] { batch->take_last()(); });
  if (list->synchronous) engine().streams.synchronize(*list->engine);
}

void barrier(ze_command_list_handle_t list, ze_event_handle_t signal, uint32_t count,
             ze_event_handle_t* waits) {
  append(Handles<List>::get(list), nullptr, signal, {waits, count});
}

void wait_on_events(ze_command_list_handle_t list, uint32_t count, ze_event_handle_t* waits) {
  append(Handles<List>::get(list), [] {}, nullptr, {waits, count});
}

void signal_event(ze_command_list_handle_t list, ze_event_handle_t event) {
  append(Handles<List>::get(list), [] {}, event, {});
}

void copy(ze_command_list_handle_t handle, void* destination, const void* source, std::size_t bytes,
          ze_event_handle_t signal, uint32_t count, ze_event_handle_t* waits) {
  const auto list = Handles<List>::get(handle);
  require(bytes != 0, ZE_RESULT_ERROR_INVALID_SIZE, "a copy of no bytes");
  const auto operand = [&](const void* address) {
    require_context(address, list->context);
    return [span = engine().memory.resolve(address, bytes), device = list->device, address, bytes] {
      std::byte* data = span.data();
      if (span.region) engine().memory.reach(device, address, bytes);
      return data;
    };
  };
  append(list,
         [to = operand(destination), from = operand(source), bytes] {
           std::memmove(to(), from(), bytes);
         },
         signal, {waits, count});
}

uint64_t cycles_now() {
  using Clock = std::chrono::steady_clock;
  static const auto start = Clock::now();
  const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
  const auto cycles = static_cast<uint64_t>(seconds * kCyclesPerSecond) - kCyclesPerSecond / 100;
  return cycles % (uint64_t{1} << kTimestampBits);
}

void write_timestamp(ze_command_list_handle_t handle, uint64_t* destination,
                     ze_event_handle_t signal, uint32_t count, ze_event_handle_t* waits) {
  const auto list = Handles<List>::get(handle);
  require(reinterpret_cast<std::uintptr_t>(destination) % 8 == 0, "a timestamp is not aligned");
  require_context(destination, list->context);
  const auto write = [destination, device = list->device] {
    const uint64_t now = cycles_now();
    std::memcpy(engine().memory.reach(device, destination, sizeof now).data(), &now, sizeof now);
  };
  append(list, write, signal, {waits, count});
}

void launch(ze_command_list_handle_t handle, ze_kernel_handle_t kernel,
            const ze_group_count_t* groups, ze_event_handle_t signal, uint32_t count,
            ze_event_handle_t* waits) {
  const auto list = Handles<List>::get(handle);
  require(list->computes, ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE,
          "the list's engine only copies");
  append(list, prepare_launch(kernel, list->context, list->device, *groups), signal,
         {waits, count});
}

// These results are newer than the oldest supported headers.
constexpr auto kQueryTrue = static_cast<ze_result_t>(0x78000022);
constexpr auto kQueryFalse = static_cast<ze_result_t>(0x78000023);
constexpr auto kRefusedInCapture = static_cast<ze_result_t>(0x78000025);

}  // namespace

// The calls that newer_loader.cpp passes on. A list that is being captured drops its commands.
#pragma GCC visibility push(default)
extern "C" {

ze_result_t stand_in_set_capturing(ze_command_list_handle_t list, bool on) {
  Handles<List>::get(list)->capturing = on;
  return ZE_RESULT_SUCCESS;
}

ze_result_t stand_in_is_capturing(ze_command_list_handle_t list) {
  return Handles<List>::get(list)->capturing ? kQueryTrue : kQueryFalse;
}

ze_result_t stand_in_synchronize_list(ze_command_list_handle_t handle, uint64_t timeout) {
  return guarded("zeCommandListHostSynchronize", [&] {
    const auto list = Handles<List>::get(handle);
    require(!list->capturing, kRefusedInCapture, "the list is being captured");
    if (engine().streams.failure(list->device)) return ZE_RESULT_ERROR_DEVICE_LOST;
    if (timeout != 0) engine().streams.synchronize(*list->engine);
    return list->unfinished == 0 ? ZE_RESULT_SUCCESS : ZE_RESULT_NOT_READY;
  });
}
}
#pragma GCC visibility pop

STAND_IN_TABLE(CommandList, ze_command_list_dditable_t) {
  STAND_IN_ENTRY(CommandList, CreateImmediate, create);
  STAND_IN_ENTRY(CommandList, Destroy, destroy);
  STAND_IN_ENTRY(CommandList, AppendBarrier, barrier);
  STAND_IN_ENTRY(CommandList, AppendWaitOnEvents, wait_on_events);
  STAND_IN_ENTRY(CommandList, AppendSignalEvent, signal_event);
  STAND_IN_ENTRY(CommandList, AppendMemoryCopy, copy);
  STAND_IN_ENTRY(CommandList, AppendWriteGlobalTimestamp, write_timestamp);
  STAND_IN_ENTRY(CommandList, AppendLaunchKernel, launch);
}

}  // namespace stand_in::level_zero
