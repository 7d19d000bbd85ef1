// Hands out blocks of a few large allocations, and keeps freed ones for the next request, as
// PyTorch's CUDA allocator does.
#pragma once

#include <list>
#include <map>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "base/spin_lock.hpp"
#include "device/stream_map.hpp"
#include "memory/pool.hpp"
#include "memory/stream_queues.hpp"

namespace yoke::detail {

using StreamList = std::vector<std::shared_ptr<StreamImpl>>;
using EventList = std::vector<std::shared_ptr<EventImpl>>;

// Any thread may call any method. An allocator lasts as long as the process. It never waits for a
// stream, allocates or releases under its lock, since a stream's callback may need that lock.
class CachingAllocator {
 public:
  CachingAllocator(Driver& driver, MemoryKind kind);

  Driver& driver() const { return driver_; }
  MemoryKind kind() const { return kind_; }

  // Returns a block for use on `stream`, or anywhere if that is null. `bytes` must not be 0. Before
  // it throws `out_of_memory`, it releases the whole cache and tries again, and then takes a free
  // block from any pool that isn't private. `pool_id` is 0, or a MemoryPool's with a stream.
  Block& allocate(std::size_t bytes, const std::shared_ptr<StreamImpl>& stream,
                  std::uint64_t pool_id = 0);
  void free(Block& block) noexcept;

  // BufferHold uses these. `hold` returns null unless a live buffer contains `address`.
  Block* hold(const void* address);
  void end_hold(Block& block) noexcept;
  bool is_held(const Block& block);

  // These implement Buffer::release and yoke::deallocate. `reclaim` throws `invalid_argument`
  // unless `address` starts a block that was passed to `disown`.
  void disown(Block& block) noexcept;
  Block& reclaim(const void* address);

  // Once the buffer that contains `address` is freed, it isn't reused until `stream` has finished
  // the work that it had by then. This is PyTorch's `record_stream`. Returns the buffer's segment,
  // or null if the address is in no live buffer of this allocator.
  const Segment* record_use(const void* address, const std::shared_ptr<StreamImpl>& stream);
  // Returns the stream that a block was allocated for, or null, and then all others that have used
  // it.
  StreamList users_of(const Block& block);
  // Moves the blocks of a stream that is closed and idle into the shared pool.
  void forget(const StreamImpl& stream);
  // Moves the blocks of a MemoryPool into the ordinary pools of their streams.
  void dissolve(std::uint64_t pool_id) noexcept;

  void empty_cache();
  void set_limit(std::size_t bytes);

  // These are in allocator_reports.cpp. The last is for a plugin that doesn't report its memory.
  MemoryStats stats();
  CacheStats cache_stats();
  void reset_peaks();
  void reset_accumulated();
  std::vector<SegmentInfo> snapshot();
  MemoryUse estimate_use();

  struct Extent {
    Segment* segment = nullptr;  // Null if the address is not this allocator's.
    std::byte* begin = nullptr;  // The start of the buffer around the address.
    std::size_t size = 0;
    std::uint64_t serial = 0;  // 0 if only a hold keeps the buffer alive.
  };
  Extent find(const void* address);
  // This count rises whenever a result of `find` may have become wrong.
  std::uint64_t frees() const { return frees_.load(std::memory_order_acquire); }

 private:
  using Lock = std::unique_lock<SpinLock>;
  // A block that is freed, but can't be reused until the streams that used it have passed `events`.
  struct Freed {
    Block* block;
    std::vector<std::pair<const StreamImpl*, std::shared_ptr<EventImpl>>> events;
  };
  // One of those events.
  struct Pending {
    Block* block;
    std::shared_ptr<EventImpl> event;
  };
  // A segment that has left the cache, and is about to be released to the plugin.
  struct Retired {
    std::unique_ptr<Segment> segment;
    std::shared_ptr<StreamImpl> stream;  // This stream's work may still use the segment.
    std::shared_ptr<EventImpl> event;
  };
  enum class Urgency { trim, empty, out_of_memory };

  // These are in caching_allocator.cpp, and allocate and free blocks.
  Pool& pool_for(const std::shared_ptr<StreamImpl>& stream);
  Pool& private_pool_for(const std::shared_ptr<StreamImpl>& stream, std::uint64_t id);
  Block* find_free(Pool& pool, std::size_t size) const;
  Block* find_large(Pool& pool, std::size_t size) const;
  std::size_t peak_with(std::size_t size) const;
  Block* block_holding(const void* address) const;
  [[gnu::always_inline]] inline void free_now(Block& block, Lock& lock);
  void free_slowly(Block& block, Lock& lock);
  void free_after_capture(Lock& lock);
  void end_quarantine(std::size_t keep);
  void await_events(Freed freed);
  void make_reusable(Block& block);
  void collect_pending(std::size_t most_busy);

  // These are in allocator_growth.cpp, and add and release segments. The first two return a block
  // that is already taken from its free list.
  [[gnu::noinline]] Block& grow_and_take(Pool& pool, std::size_t size, Lock& lock);
  Block* take_from_any_pool(Pool& pool, std::size_t size, Lock& lock);
  Block* find_or_grow(Pool& pool, std::size_t size, std::string& cause, Lock& lock);
  std::vector<const Segment*> held_by_stopped_ranks() const;
  bool wait_for_stopped_ranks(Lock& lock);
  bool empty_other_caches(std::size_t size, Lock& lock);
  Block* try_to_grow(Pool& pool, std::size_t bytes, bool for_small, std::string& cause, Lock& lock);
  std::size_t segment_size_for(std::size_t size) const;
  Block& add_segment(Pool& pool, std::size_t bytes, bool for_small, Lock& lock);
  void shrink(std::size_t target, Urgency urgency, Lock& lock);
  void retire_unused(std::size_t target, Urgency urgency, bool may_wait);
  void release_retired(Urgency urgency, bool may_wait, Lock& lock);
  ExportHandle::Revocation try_to_release(Retired& entry, bool may_wait);
  [[noreturn]] void fail_out_of_memory(std::size_t bytes, std::string_view cause);

  static constexpr std::size_t kLargestSmall = 256 * 1024;
  // Before the cache grows, it looks for memory to reuse or release. It gives up after this many
  // busy streams, or segments that must stay, so that the cost doesn't depend on how many there
  // are.
  static constexpr std::size_t kMostFruitlessChecks = 8;

  Driver& driver_;
  const MemoryKind kind_;
  const std::size_t granule_;
  const std::size_t padding_;
  const bool quarantines_;

  SpinLock mutex_;
  std::atomic<std::uint64_t> frees_{0};
  MemoryStats stats_;
  std::size_t most_in_use_ = 0;  // The peak since the cache was last emptied.
  std::size_t capacity_ = 0;     // The device's memory, or 0 if the plugin hasn't said.
  std::once_flag measured_;
  std::size_t estimated_total_ = 0;
  Counters counters_;
  BlockStore blocks_{counters_};
  Pool shared_pool_;
  std::unordered_map<const StreamImpl*, Pool> stream_pools_;
  // A MemoryPool has one of these for each stream that it has allocated for.
  std::map<std::pair<std::uint64_t, const StreamImpl*>, Pool> private_pools_;
  std::map<const std::byte*, std::unique_ptr<Segment>> segments_;
  std::unordered_map<const Block*, StreamMap<>> uses_;
  StreamQueues<Pending> pending_;
  // These blocks were used by that stream while it is being captured, so that no event can be
  // recorded on it yet.
  std::map<std::shared_ptr<StreamImpl>, std::vector<Block*>> freed_in_capture_;
  std::deque<Freed> quarantine_;
  std::size_t quarantined_bytes_ = 0;
  // Each segment with `is_candidate` is in one of these two, or still with the BlockStore. The
  // first is ordered by size and id. In the second, a segment waits for its stream's host work.
  std::map<std::pair<std::size_t, std::uint64_t>, Segment*> candidates_;
  StreamQueues<Segment*> busy_candidates_;
  std::list<Retired> retired_;  // The first is the next to be tried.
  std::size_t retired_bytes_ = 0;
  int releasing_ = 0;  // The number of threads that are releasing retired segments.
  std::condition_variable_any released_;
};

}  // namespace yoke::detail
