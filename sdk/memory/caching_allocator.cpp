#include "memory/caching_allocator.hpp"

#include "base/fail.hpp"
#include "base/numbers.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kLargeGranule = 4 * kKiB;
constexpr std::size_t kLargestRequest = std::size_t{1} << 60;
// Under YOKE_VALIDATE, this much stays out of use after it is freed, so that a stale pointer leads
// to an error rather than into the next buffer.
constexpr std::size_t kQuarantineBytes = 256 * kMiB;
constexpr std::size_t kQuarantineBlocks = 4096;

// Inlined, the counting would slow down the allocations of a cache that doesn't count.
template <void (Counters::*kCount)(const Block&)>
[[gnu::noinline]] void count_out_of_line(Counters& counters, const Block& block) {
  (counters.*kCount)(block);
}

}  // namespace

CachingAllocator::CachingAllocator(Driver& driver, MemoryKind kind)
    : driver_(driver),
      kind_(kind),
      granule_(
          std::max<std::size_t>(kind == MemoryKind::device ? driver.info().alignment : 0, 256)),
      padding_(kind == MemoryKind::device ? driver.tail_padding() : 0),
      quarantines_(driver.plugin().validator() != nullptr) {}

Block& CachingAllocator::allocate(std::size_t bytes, const std::shared_ptr<StreamImpl>& stream,
                                  std::uint64_t pool_id) {
  driver_.init();
  Lock lock(mutex_);
  if (bytes > kLargestRequest) fail_out_of_memory(bytes, "no machine has that much");
  std::size_t size = round_up(bytes + padding_, granule_);
  if (size > kLargestSmall) size = round_up(size, kLargeGranule);
  if (!freed_in_capture_.empty()) free_after_capture(lock);
  if (!pending_.empty()) collect_pending(1);

  Pool& pool = pool_id == 0 ? pool_for(stream) : private_pool_for(stream, pool_id);
  Block* block = blocks_.take_latest(pool, size);
  if (block == nullptr) {
    block = find_free(pool, size);
    if (block != nullptr) {
      blocks_.take(*block, size);
    } else {
      block = &grow_and_take(pool, size, lock);
    }
  }
  block->requested = bytes;
  block->serial = ++stats_.allocations;
  if (counters_.counts_blocks) [[unlikely]]
    count_out_of_line<&Counters::count_allocation>(counters_, *block);
  stats_.in_use += block->size;
  stats_.peak_in_use = std::max(stats_.peak_in_use, stats_.in_use);
  most_in_use_ = std::max(most_in_use_, stats_.in_use);
  return *block;
}

Pool& CachingAllocator::pool_for(const std::shared_ptr<StreamImpl>& stream) {
  if (!stream) return shared_pool_;
  Pool& pool = stream_pools_[stream.get()];
  if (!pool.stream) pool.stream = stream;
  return pool;
}

Pool& CachingAllocator::private_pool_for(const std::shared_ptr<StreamImpl>& stream,
                                         std::uint64_t id) {
  Pool& pool = private_pools_[{id, stream.get()}];
  pool.stream = stream;
  pool.id = id;
  return pool;
}

Block* CachingAllocator::find_free(Pool& pool, std::size_t size) const {
  if (size > kLargestSmall) return find_large(pool, size);
  return pool.small.find(size, [](const Block&) { return true; });
}

// A live block keeps its whole segment from being released. So a large block is cut only from a
// segment whose remainder could be spared if memory ran short, and only while all such remainders
// together are a small part of the peak.
Block* CachingAllocator::find_large(Pool& pool, std::size_t size) const {
  const std::size_t ceiling = stats_.limit != 0 ? stats_.limit : capacity_;
  std::size_t spare = std::max(3 * size, stats_.reserved / 16);
  if (ceiling != 0) spare = std::min(spare, ceiling / 16);
  const std::size_t idle = blocks_.used_segment_bytes() - stats_.in_use;
  const std::size_t budget = peak_with(size) / 6;
  return pool.large.find(size, [&](const Block& block) {
    const std::size_t rest = block.segment->size() - size;
    return rest <= spare && (!block.whole() || rest <= size / 32 || idle + rest <= budget);
  });
}

std::size_t CachingAllocator::peak_with(std::size_t size) const {
  return std::max(most_in_use_, stats_.in_use + size);
}

void CachingAllocator::free(Block& block) noexcept {
  if (!driver_.plugin().usable()) return;
  Lock lock(mutex_);
  if (block.holds != 0) [[unlikely]] {
    block.free_is_due = true;
    ++frees_;
    return;
  }
  free_now(block, lock);
}

Block* CachingAllocator::hold(const void* address) {
  const Lock lock(mutex_);
  Block* block = block_holding(address);
  if (block == nullptr || block->requested == 0) return nullptr;
  ++block->holds;
  return block;
}

void CachingAllocator::end_hold(Block& block) noexcept {
  if (!driver_.plugin().usable()) return;
  Lock lock(mutex_);
  if (--block.holds == 0 && std::exchange(block.free_is_due, false)) free_now(block, lock);
}

bool CachingAllocator::is_held(const Block& block) {
  driver_.plugin().check_usable();
  const Lock lock(mutex_);
  return block.holds != 0;
}

inline void CachingAllocator::free_now(Block& block, Lock& lock) {
  ++stats_.frees;
  // Only the lock's holder writes this counter, so it needs no atomic addition.
  frees_.store(frees_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  stats_.in_use -= block.size;
  if (counters_.counts_blocks) [[unlikely]]
    count_out_of_line<&Counters::count_free>(counters_, block);
  block.requested = 0;
  if (block.used_elsewhere || quarantines_) return free_slowly(block, lock);
  if (counters_.counts_blocks) [[unlikely]]
    count_out_of_line<&Counters::count_reusable>(counters_, block);
  blocks_.give_back_lazily(block);
}

void CachingAllocator::free_slowly(Block& block, Lock& lock) {
  Freed freed{&block, {}};
  if (std::exchange(block.used_elsewhere, false)) {
    auto uses = uses_.extract(&block);
    lock.unlock();
    const StreamList users = uses.mapped().live();
    std::shared_ptr<StreamImpl> captured;
    try {
      if (const auto found = std::ranges::find_if(users, &StreamImpl::is_capturing);
          found != users.end()) {
        captured = *found;
      } else {
        for (const auto& stream : users)
          freed.events.emplace_back(stream.get(), stream->record_event());
      }
    } catch (const Error& error) {
      log(Level::warning, "a buffer can't be reused, since {}", error.what());
      lock.lock();
      return;
    }
    lock.lock();
    if (captured) {
      uses_.insert(std::move(uses));
      block.used_elsewhere = true;
      freed_in_capture_[captured].push_back(&block);
      return;
    }
  }
  if (!quarantines_) return await_events(std::move(freed));
  quarantined_bytes_ += block.size;
  quarantine_.push_back(std::move(freed));
  end_quarantine(kQuarantineBlocks);
}

void CachingAllocator::free_after_capture(Lock& lock) {
  StreamList streams;
  for (const auto& [stream, blocks] : freed_in_capture_) streams.push_back(stream);
  lock.unlock();
  std::erase_if(streams, [](const auto& stream) {
    try {
      return stream->is_capturing();
    } catch (const Error&) {
      return false;  // `free_slowly` reports it.
    }
  });
  lock.lock();
  for (const auto& stream : streams) {
    const auto ended = freed_in_capture_.extract(stream);
    if (!ended) continue;
    for (Block* block : ended.mapped()) free_slowly(*block, lock);
  }
}

void CachingAllocator::end_quarantine(std::size_t keep) {
  while (quarantine_.size() > keep ||
         (quarantine_.size() > 1 && quarantined_bytes_ > kQuarantineBytes)) {
    quarantined_bytes_ -= quarantine_.front().block->size;
    await_events(std::move(quarantine_.front()));
    quarantine_.pop_front();
  }
}

void CachingAllocator::await_events(Freed freed) {
  freed.block->awaited_events = static_cast<std::uint32_t>(freed.events.size());
  if (freed.events.empty()) make_reusable(*freed.block);
  for (auto& [stream, event] : freed.events) pending_.push(stream, {freed.block, std::move(event)});
}

void CachingAllocator::make_reusable(Block& block) {
  counters_.count_reusable(block);
  blocks_.give_back(block);
}

// Reuses the freed blocks whose events have passed. It stops after `most_busy` streams with an
// event that hasn't.
void CachingAllocator::collect_pending(std::size_t most_busy) {
  pending_.poll(most_busy, [this](const Pending& pending) {
    if (!pending.event->passed()) return false;
    if (--pending.block->awaited_events == 0) make_reusable(*pending.block);
    return true;
  });
}

Block* CachingAllocator::block_holding(const void* address) const {
  const auto above = segments_.upper_bound(static_cast<const std::byte*>(address));
  if (above == segments_.begin()) return nullptr;
  const Segment& segment = *std::prev(above)->second;
  const std::size_t offset = address_of(address) - address_of(segment.base());
  return offset < segment.size() ? &segment.block_at(offset) : nullptr;
}

CachingAllocator::Extent CachingAllocator::find(const void* address) {
  driver_.plugin().check_usable();
  const Lock lock(mutex_);
  const Block* block = block_holding(address);
  if (block == nullptr) return {};
  return {block->segment, block->address(), block->requested,
          block->free_is_due ? 0 : block->serial};
}

void CachingAllocator::disown(Block& block) noexcept {
  if (!driver_.plugin().usable()) return;
  const Lock lock(mutex_);
  block.disowned = true;
}

Block& CachingAllocator::reclaim(const void* address) {
  const Lock lock(mutex_);
  Block* block = block_holding(address);
  const char* fault = nullptr;
  if (block == nullptr || block->requested == 0) {
    fault = "was freed already";
  } else if (block->address() != address) {
    fault = "is not the start of its buffer";
  } else if (!std::exchange(block->disowned, false)) {
    fault = "still belongs to a Buffer, or was freed already";
  } else {
    return *block;
  }
  fail(ErrorCode::invalid_argument, "deallocate: {} on {} {}", address, driver_.name(), fault);
}

const Segment* CachingAllocator::record_use(const void* address,
                                            const std::shared_ptr<StreamImpl>& stream) {
  const Lock lock(mutex_);
  Block* block = block_holding(address);
  if (block == nullptr || block->requested == 0) return nullptr;
  if (block->segment->pool->stream != stream) {
    uses_[block].note(stream);
    block->used_elsewhere = true;
  }
  const bool is_inside = address_of(address) - address_of(block->address()) < block->requested;
  return is_inside ? block->segment : nullptr;
}

StreamList CachingAllocator::users_of(const Block& block) {
  driver_.plugin().check_usable();
  const Lock lock(mutex_);
  StreamList users = block.used_elsewhere ? uses_[&block].live() : StreamList();
  users.insert(users.begin(), block.segment->pool->stream);
  return users;
}

void CachingAllocator::forget(const StreamImpl& stream) {
  const Lock lock(mutex_);
  for (auto entry = private_pools_.begin(); entry != private_pools_.end();) {
    if (entry->second.stream.get() == &stream) {
      blocks_.move_segments(entry->second, shared_pool_);
      entry = private_pools_.erase(entry);
    } else {
      ++entry;
    }
  }
  if (const auto pool = stream_pools_.extract(&stream))
    blocks_.move_segments(pool.mapped(), shared_pool_);
}

void CachingAllocator::dissolve(std::uint64_t pool_id) noexcept {
  if (!driver_.plugin().usable()) return;
  const Lock lock(mutex_);
  auto entry = private_pools_.lower_bound({pool_id, nullptr});
  for (; entry != private_pools_.end() && entry->second.id == pool_id;
       entry = private_pools_.erase(entry))
    blocks_.move_segments(entry->second, pool_for(entry->second.stream));
}

}  // namespace yoke::detail
