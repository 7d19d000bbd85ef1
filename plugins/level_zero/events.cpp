#include "level_zero/events.hpp"

namespace yoke::level_zero {

bool PooledEvent::reached() const {
  const ze_result_t result = zeEventQueryStatus(event);
  if (result != ZE_RESULT_NOT_READY) check(result, "zeEventQueryStatus");
  return result == ZE_RESULT_SUCCESS;
}

void PooledEvent::wait() const { YOKE_ZE(zeEventHostSynchronize, event, UINT64_MAX); }

void EventPool::grow() {
  constexpr std::uint32_t kCount = 256;
  auto pool_description = typed<ze_event_pool_desc_t>(ZE_STRUCTURE_TYPE_EVENT_POOL_DESC);
  pool_description.flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE;
  pool_description.count = kCount;
  ze_event_pool_handle_t pool = nullptr;
  YOKE_ZE(zeEventPoolCreate, context_, &pool_description, 1, &device_, &pool);

  const auto host = typed<ze_host_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  void* timestamps = nullptr;
  const ze_result_t result = zeMemAllocHost(context_, &host, kCount * sizeof(std::uint64_t),
                                            alignof(std::uint64_t), &timestamps);
  if (result != ZE_RESULT_SUCCESS) zeEventPoolDestroy(pool);
  check(result, "zeMemAllocHost");

  auto description = typed<ze_event_desc_t>(ZE_STRUCTURE_TYPE_EVENT_DESC);
  description.signal = description.wait = ZE_EVENT_SCOPE_FLAG_HOST;
  for (; description.index < kCount; ++description.index) {
    ze_event_handle_t event = nullptr;
    YOKE_ZE(zeEventCreate, pool, &description, &event);
    spare_.push_back({event, static_cast<std::uint64_t*>(timestamps) + description.index});
  }
}

EventRef EventPool::take() {
  std::unique_lock lock(mutex_);
  if (spare_.empty()) grow();
  const PooledEvent pooled = spare_.back();
  spare_.pop_back();
  lock.unlock();
  return {new PooledEvent(pooled), [this](const PooledEvent* used) {
            const std::unique_ptr<const PooledEvent> owner(used);
            if (zeEventHostReset(used->event) != ZE_RESULT_SUCCESS) return;
            const std::lock_guard guard(mutex_);
            spare_.push_back(*used);
          }};
}

}  // namespace yoke::level_zero
