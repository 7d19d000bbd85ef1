#include "device/memory.hpp"

#include <ATen/core/CachingHostAllocator.h>
#include <c10/core/CachingDeviceAllocator.h>

#include <yoke/memory.hpp>
#include <yoke/observer.hpp>

#include <torch_yoke.hpp>

#include "device/capture.hpp"
#include "device/first_use.hpp"
#include "device/memory_pools.hpp"
#include "device/register.hpp"
#include "device/streams.hpp"

namespace torch_yoke {
namespace {

// `change` is negative for memory that has been freed.
void report_to_profiler(void* data, std::int64_t change, c10::Device device) {
  const yoke::MemoryStats now = device_of(device).memory_stats();
  c10::reportMemoryUsageToProfiler(data, change, now.in_use, now.reserved, device);
}

template <class Allocate>
c10::DataPtr data_from(c10::Device device, const Allocate& allocate) {
  try {
    void* data = allocate().release();
    return {data, data, free_data, device};
  } catch (const yoke::Error& error) {
    TORCH_CHECK_WITH(OutOfMemoryError, error.code() != yoke::ErrorCode::out_of_memory,
                     error.what());
    throw;
  }
}

// The pool that this thread's allocations on each device come from, or null.
const yoke::MemoryPool*& current_pool(c10::DeviceIndex index) {
  thread_local std::array<const yoke::MemoryPool*, INT8_MAX> pools{};
  return pools[checked_index(index)];
}

c10::CachingAllocator::Stat stat_from(const yoke::MemoryCounter& counter) {
  return {.current = static_cast<std::int64_t>(counter.current),
          .peak = static_cast<std::int64_t>(counter.peak),
          .allocated = static_cast<std::int64_t>(counter.added),
          .freed = static_cast<std::int64_t>(counter.removed)};
}

void set_stats(c10::CachingDeviceAllocator::DeviceStats& stats,
               c10::CachingAllocator::StatType type, const yoke::CacheCounters& own) {
  const auto i = static_cast<std::size_t>(type);
  stats.allocation[i] = stat_from(own.allocated.count);
  stats.allocated_bytes[i] = stat_from(own.allocated.bytes);
  stats.requested_bytes[i] = stat_from(own.requested_bytes);
  stats.active[i] = stat_from(own.active.count);
  stats.active_bytes[i] = stat_from(own.active.bytes);
  stats.inactive_split[i] = stat_from(own.inactive_split.count);
  stats.inactive_split_bytes[i] = stat_from(own.inactive_split.bytes);
  stats.segment[i] = stat_from(own.reserved.count);
  stats.reserved_bytes[i] = stat_from(own.reserved.bytes);
}

void empty_caches() {
  if (!has_listed_devices()) return;
  for (const yoke::Device& device : devices()) {
    if (device.hooks().has_context(device.index())) device.empty_cache();
  }
}

class DeviceMemory final : public c10::DeviceAllocator {
 public:
  c10::DataPtr allocate(std::size_t bytes) override { return allocate_on(current_index(), bytes); }
  c10::DeleterFnPtr raw_deleter() const override { return free_data; }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    current_stream(kYoke).copy(to, from, bytes);
  }
  void recordStream(const c10::DataPtr& data, c10::Stream stream) override {
    stream_of(stream).record_use(data.get());
  }

  bool initialized() override { return is_in_use(); }
  void emptyCache(c10::MempoolId_t /*pool*/) override { empty_caches(); }

  c10::CachingDeviceAllocator::DeviceStats getDeviceStats(c10::DeviceIndex index) override {
    using c10::CachingAllocator::StatType;
    const yoke::CacheStats own = yoke::cache_stats(device_of({kYoke, index}));
    c10::CachingDeviceAllocator::DeviceStats stats;
    set_stats(stats, StatType::AGGREGATE, own.all);
    set_stats(stats, StatType::SMALL_POOL, own.small);
    set_stats(stats, StatType::LARGE_POOL, own.large);
    stats.num_alloc_retries = static_cast<std::int64_t>(own.retries);
    stats.num_ooms = static_cast<std::int64_t>(own.failures);
    stats.num_device_alloc = static_cast<std::int64_t>(own.all.reserved.count.added);
    stats.num_device_free = static_cast<std::int64_t>(own.all.reserved.count.removed);
    stats.max_split_size = -1;  // As for CUDA, this says that a block of any size may be split.
    return stats;
  }
  void resetAccumulatedStats(c10::DeviceIndex index) override {
    yoke::reset_accumulated_stats(device_of({kYoke, index}));
  }
  void resetPeakStats(c10::DeviceIndex index) override {
    device_of({kYoke, index}).reset_peak_stats();
  }
  std::pair<std::size_t, std::size_t> getMemoryInfo(c10::DeviceIndex index) override {
    const yoke::MemoryUse use = yoke::estimate_memory_use(device_of({kYoke, index}));
    return {use.total - std::min(use.used, use.total), use.total};
  }
};

// Allocates the pinned memory of the current device.
class PinnedMemory final : public at::HostAllocator {
 public:
  c10::DataPtr allocate(std::size_t bytes) override {
    return data_from(c10::kCPU, [&] { return device_of(kYoke).allocate_pinned(bytes); });
  }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }
  bool record_event(void* data, void* /*context*/, c10::Stream stream) override {
    stream_of(stream).record_use(data);
    return is_pinned(data);
  }
  void empty_cache() override { empty_caches(); }

  at::HostStats get_stats() override {
    const yoke::CacheCounters own =
        yoke::cache_stats(device_of(kYoke), yoke::MemoryKind::pinned).all;
    at::HostStats stats;
    stats.active_requests = stat_from(own.active.count);
    stats.active_bytes = stat_from(own.active.bytes);
    stats.allocations = stat_from(own.reserved.count);
    stats.allocated_bytes = stat_from(own.reserved.bytes);
    stats.num_host_alloc = stats.allocations.allocated;
    stats.num_host_free = stats.allocations.freed;
    return stats;
  }
  void reset_accumulated_stats() override {
    yoke::reset_accumulated_stats(device_of(kYoke), yoke::MemoryKind::pinned);
  }
  void reset_peak_stats() override { device_of(kYoke).reset_peak_stats(yoke::MemoryKind::pinned); }
};

}  // namespace

void free_data(void* data) {
  const std::size_t bytes = c10::memoryProfilingEnabled() ? yoke::device_buffer_size(data) : 0;
  if (bytes == 0) return yoke::deallocate(data);
  const auto owner = std::ranges::find_if(devices(), [&](const yoke::Device& device) {
    return device.hooks().device_from_pointer(data) == device;
  });
  yoke::deallocate(data);
  if (owner == devices().end()) return;
  report_to_profiler(data, -static_cast<std::int64_t>(bytes),
                     {kYoke, static_cast<c10::DeviceIndex>(owner - devices().begin())});
}

c10::DataPtr allocate_on(c10::DeviceIndex index, std::size_t bytes) {
  const c10::Stream stream = current_stream_on(index);
  note_use();
  const yoke::MemoryPool* const pool = current_pool(stream.device_index());
  c10::DataPtr data = data_from(stream.device(), [&] {
    return pool != nullptr ? pool->allocate(stream_of(stream), bytes)
                           : stream_of(stream).allocate(bytes);
  });
  if (Capture* const running = Capture::of_running_operator()) {
    running->note_allocation(data.get(), stream);
  } else if (const auto capture = Capture::active()) {
    capture->note_allocation(data.get(), stream);
  }
  if (bytes != 0 && c10::memoryProfilingEnabled())
    report_to_profiler(data.get(), static_cast<std::int64_t>(bytes), stream.device());
  return data;
}

const yoke::MemoryPool* exchange_pool(c10::DeviceIndex index, const yoke::MemoryPool* pool) {
  return std::exchange(current_pool(index), pool);
}

c10::Storage storage_with(c10::DataPtr data, std::size_t bytes) {
  return {c10::Storage::use_byte_size_t(), bytes, std::move(data), c10::GetAllocator(kYoke), true};
}

void resize_storage(const c10::Storage& storage, std::size_t bytes) {
  TORCH_CHECK(storage.resizable(), "this storage on ", storage.device(), " can't be resized");
  c10::DataPtr data = allocate_on(storage.device().index(), bytes);
  if (storage.data() != nullptr) {
    // A graph needs no step for this copy, since it replays on the storage at its final size.
    stream_of(current_stream_on(storage.device().index()))
        .copy(data.get(), storage.data(), std::min(bytes, storage.nbytes()));
  }
  storage.set_data_ptr_noswap(std::move(data));
  storage.set_nbytes(bytes);
}

bool is_pinned(const void* data) {
  return has_listed_devices() && std::ranges::any_of(devices(), [&](const yoke::Device& device) {
           return device.hooks().is_pinned(data);
         });
}

void register_allocators() {
  c10::SetAllocator(kYoke, immortal<DeviceMemory>());
  at::setHostAllocator(kYoke, immortal<PinnedMemory>());
}

}  // namespace torch_yoke
