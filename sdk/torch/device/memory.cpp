#include "device/memory.hpp"

#include <ATen/core/CachingHostAllocator.h>
#include <c10/core/CachingDeviceAllocator.h>

#include <yoke/observer.hpp>

#include <torch_yoke.hpp>

#include "device/first_use.hpp"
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

// Yoke's counters only go up, so PyTorch's are counted from where they were last reset.
class ResettableStats {
 public:
  explicit ResettableStats(yoke::MemoryKind kind) : kind_(kind) {}

  yoke::MemoryStats of(c10::DeviceIndex index) {
    yoke::MemoryStats now = device_of({kYoke, index}).memory_stats(kind_);
    const std::lock_guard lock(mutex_);
    const yoke::MemoryStats& start = starts_[checked_index(index)];
    now.allocations -= start.allocations;
    now.frees -= start.frees;
    now.plugin_allocations -= start.plugin_allocations;
    now.retries -= start.retries;
    return now;
  }

  std::int64_t live(c10::DeviceIndex index) const {
    const yoke::MemoryStats now = device_of({kYoke, index}).memory_stats(kind_);
    return static_cast<std::int64_t>(now.allocations - now.frees);
  }

  void reset(c10::DeviceIndex index) {
    const yoke::MemoryStats now = device_of({kYoke, index}).memory_stats(kind_);
    const std::lock_guard lock(mutex_);
    starts_[checked_index(index)] = now;
  }

 private:
  const yoke::MemoryKind kind_;
  std::mutex mutex_;
  std::map<c10::DeviceIndex, yoke::MemoryStats> starts_;
};

c10::CachingAllocator::Stat current_and_peak(std::size_t now, std::size_t peak) {
  return {.current = static_cast<std::int64_t>(now), .peak = static_cast<std::int64_t>(peak)};
}

c10::CachingAllocator::Stat allocation_counts(std::int64_t live, const yoke::MemoryStats& stats) {
  return {.current = live,
          .allocated = static_cast<std::int64_t>(stats.allocations),
          .freed = static_cast<std::int64_t>(stats.frees)};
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
    constexpr auto kAll = static_cast<std::size_t>(c10::CachingAllocator::StatType::AGGREGATE);
    const yoke::MemoryStats own = stats_.of(index);
    c10::CachingDeviceAllocator::DeviceStats stats;
    stats.allocation[kAll] = stats.active[kAll] = allocation_counts(stats_.live(index), own);
    stats.allocated_bytes[kAll] = stats.active_bytes[kAll] =
        current_and_peak(own.in_use, own.peak_in_use);
    stats.reserved_bytes[kAll] = current_and_peak(own.reserved, own.peak_reserved);
    stats.num_alloc_retries = static_cast<std::int64_t>(own.retries);
    stats.num_device_alloc = static_cast<std::int64_t>(own.plugin_allocations);
    return stats;
  }
  void resetAccumulatedStats(c10::DeviceIndex index) override { stats_.reset(index); }
  void resetPeakStats(c10::DeviceIndex index) override {
    device_of({kYoke, index}).reset_peak_stats();
  }
  std::pair<std::size_t, std::size_t> getMemoryInfo(c10::DeviceIndex index) override {
    const yoke::Device device = device_of({kYoke, index});
    const yoke::MemoryUse use = device.memory_use();
    TORCH_CHECK_NOT_IMPLEMENTED(use.total != 0, device.name(),
                                " doesn't say how much memory it has");
    return {use.total - std::min(use.used, use.total), use.total};
  }

 private:
  ResettableStats stats_{yoke::MemoryKind::device};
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
    const yoke::MemoryStats own = stats_.of(-1);
    at::HostStats stats;
    stats.active_requests = allocation_counts(stats_.live(-1), own);
    stats.active_bytes = current_and_peak(own.in_use, own.peak_in_use);
    stats.allocated_bytes = current_and_peak(own.reserved, own.peak_reserved);
    stats.num_host_alloc = static_cast<std::int64_t>(own.plugin_allocations);
    return stats;
  }
  void reset_accumulated_stats() override { stats_.reset(-1); }
  void reset_peak_stats() override { device_of(kYoke).reset_peak_stats(yoke::MemoryKind::pinned); }

 private:
  ResettableStats stats_{yoke::MemoryKind::pinned};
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
  c10::DataPtr data = data_from(stream.device(), [&] { return stream_of(stream).allocate(bytes); });
  if (bytes != 0 && c10::memoryProfilingEnabled())
    report_to_profiler(data.get(), static_cast<std::int64_t>(bytes), stream.device());
  return data;
}

c10::Storage storage_with(c10::DataPtr data, std::size_t bytes) {
  return {c10::Storage::use_byte_size_t(), bytes, std::move(data), c10::GetAllocator(kYoke), true};
}

void resize_storage(const c10::Storage& storage, std::size_t bytes) {
  TORCH_CHECK(storage.resizable(), "this storage on ", storage.device(), " can't be resized");
  c10::DataPtr data = allocate_on(storage.device().index(), bytes);
  if (storage.data() != nullptr) {
    current_stream(storage.device())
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
