// Events and their pools, as the host sees them.
#include "events.hpp"

#include <algorithm>

namespace stand_in::level_zero {
namespace {

void create_pool(ze_context_handle_t context, const ze_event_pool_desc_t* description,
                 std::uint32_t count, ze_device_handle_t* visible_to,
                 ze_event_pool_handle_t* handle) {
  Handles<Context>::get(context);
  require_type(description, ZE_STRUCTURE_TYPE_EVENT_POOL_DESC);
  require(description->count != 0, ZE_RESULT_ERROR_INVALID_SIZE, "a pool of no events");
  const auto pool = std::make_shared<EventPool>();
  pool->context = context;
  pool->host_visible = (description->flags & ZE_EVENT_POOL_FLAG_HOST_VISIBLE) != 0;
  pool->taken.resize(description->count);
  for (std::uint32_t i = 0; i < count; ++i) {
    pool->devices.insert(Handles<Device>::get(visible_to[i])->index);
  }
  *handle = Handles<EventPool>::add(pool);
}

void destroy_pool(ze_event_pool_handle_t handle) {
  require(std::ranges::count(Handles<EventPool>::get(handle)->taken, true) == 0,
          ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE, "the pool still has events");
  Handles<EventPool>::remove(handle);
}

void create(ze_event_pool_handle_t pool, const ze_event_desc_t* description,
            ze_event_handle_t* handle) {
  require_type(description, ZE_STRUCTURE_TYPE_EVENT_DESC);
  const auto event = std::make_shared<Event>();
  event->pool = Handles<EventPool>::get(pool);
  event->index = description->index;
  event->flushes_for_host = (description->signal & ZE_EVENT_SCOPE_FLAG_HOST) != 0;
  const Exclusive exclusive(event->pool->busy);
  std::vector<bool>& taken = event->pool->taken;
  require(event->index < taken.size() && !taken[event->index], "that place in the pool isn't free");
  taken[event->index] = true;
  *handle = Handles<Event>::add(event);
}

void destroy(ze_event_handle_t handle) {
  const auto event = Handles<Event>::get(handle);
  require(event->references == 0, ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE,
          "a device still refers to the event");
  const std::lock_guard lock(event->pool->busy);
  event->pool->taken[event->index] = false;
  Handles<Event>::remove(handle);
}

std::shared_ptr<Event> seen_by_host(ze_event_handle_t handle) {
  auto event = Handles<Event>::get(handle);
  require(event->pool->host_visible, ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT,
          "the event's pool is not visible to the host");
  return event;
}

void signal(ze_event_handle_t handle) { seen_by_host(handle)->signal(); }

void reset(ze_event_handle_t handle) {
  const auto event = seen_by_host(handle);
  require(event->references == 0, ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT,
          "a reset races with a command that refers to the event");
  event->signalled = false;
  event->signaller = -1;
}

ze_result_t synchronize(ze_event_handle_t handle, std::uint64_t nanoseconds) {
  const auto event = seen_by_host(handle);
  // Otherwise the host would go on to read memory that is still in the device's caches.
  require(event->flushes_for_host || event->signaller < 0,
          ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT, "the event's signal has no host scope");
  constexpr std::uint64_t kLook = 10'000'000;
  std::unique_lock lock(event->mutex);
  while (!event->signalled) {
    require_alive(event->signaller);
    if (nanoseconds == 0) return ZE_RESULT_NOT_READY;
    const std::uint64_t turn = std::min(nanoseconds, kLook);
    event->changed.wait_for(lock, std::chrono::nanoseconds(turn));
    nanoseconds -= turn;
  }
  return ZE_RESULT_SUCCESS;
}

ze_result_t query(ze_event_handle_t handle) { return synchronize(handle, 0); }

}  // namespace

void Event::signal() {
  const std::lock_guard lock(mutex);
  signalled = true;
  changed.notify_all();
}

STAND_IN_TABLE(EventPool, ze_event_pool_dditable_t) {
  STAND_IN_ENTRY(EventPool, Create, create_pool);
  STAND_IN_ENTRY(EventPool, Destroy, destroy_pool);
}

STAND_IN_TABLE(Event, ze_event_dditable_t) {
  STAND_IN_ENTRY(Event, Create, create);
  STAND_IN_ENTRY(Event, Destroy, destroy);
  STAND_IN_ENTRY(Event, HostSignal, signal);
  STAND_IN_ENTRY(Event, HostReset, reset);
  STAND_IN_ENTRY(Event, HostSynchronize, synchronize);
  STAND_IN_ENTRY(Event, QueryStatus, query);
}

}  // namespace stand_in::level_zero
