// When the caching allocator takes memory from its plugin, and when it gives some back.
#include "base/deadline.hpp"
#include "base/fail.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "memory/address_map.hpp"
#include "memory/caching_allocator.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kSmallSegment = 2 * kMiB;
// How long other ranks may take to close a segment, before it is left to a later shrink.
constexpr Seconds kLongestClose{0.5};

using Revocation = ExportHandle::Revocation;

// Before the cache grows past this size, it releases the segments that nothing uses.
std::size_t cache_budget(std::size_t peak_in_use) {
  return peak_in_use + std::max(peak_in_use / 5, 16 * kMiB);
}

std::size_t less(std::size_t amount, std::size_t by) { return amount - std::min(amount, by); }

bool is_unused(const Segment& segment) {
  const Block& first = segment.block_at(0);
  return first.free && first.whole();
}

// Returns whether the two draw on the same physical memory, so that one gains what the other
// releases.
bool share_memory(const CachingAllocator& first, const CachingAllocator& second) {
  const auto is_on_host = [](const CachingAllocator& allocator) {
    const DeviceInfo& info = allocator.driver().info();
    return allocator.kind() == MemoryKind::pinned || info.host_addressable || info.runs_on_host;
  };
  if (is_on_host(first) || is_on_host(second)) return is_on_host(first) && is_on_host(second);
  const DeviceInfo& one = first.driver().info();
  const DeviceInfo& other = second.driver().info();
  return (!one.uuid.empty() && one.uuid == other.uuid) ||
         (!one.pci_address.empty() && one.pci_address == other.pci_address);
}

// Waits for the stream's work so far, and returns false if that can't be done. A stream's host
// thread doesn't wait for other host work, which may be waiting for that thread.
bool wait_for_work(StreamImpl& stream) noexcept {
  try {
    if (stream.is_capturing() || (running_stream != nullptr && !stream.host_done())) return false;
    const std::shared_ptr<EventImpl> event = stream.record_event();
    if (running_stream != nullptr && !event->host_done()) return false;
    event->wait_until_passed();
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace

Block& CachingAllocator::grow_and_take(Pool& pool, std::size_t size, Lock& lock) {
  const std::size_t largest = kind_ == MemoryKind::device ? driver_.info().largest_allocation : 0;
  if (largest != 0 && size > largest) {
    fail_out_of_memory(size, "its largest allocation is " + format_bytes(largest));
  }
  std::string cause;
  Block* block = find_or_grow(pool, size, cause, lock);
  if (block == nullptr) {
    if (Block* taken = take_from_any_pool(pool, size, lock)) return *taken;
    if (empty_other_caches(size, lock))
      block = try_to_grow(pool, size, size <= kLargestSmall, cause, lock);
    if (block == nullptr && wait_for_stopped_ranks(lock))
      block = find_or_grow(pool, size, cause, lock);
    if (block == nullptr) fail_out_of_memory(size, cause);
  }
  blocks_.take(*block, size);
  return *block;
}

Block* CachingAllocator::find_or_grow(Pool& pool, std::size_t size, std::string& cause,
                                      Lock& lock) {
  collect_pending(kMostFruitlessChecks);
  if (Block* block = find_free(pool, size)) return block;

  const bool small = size <= kLargestSmall;
  const std::size_t bytes = segment_size_for(size);
  shrink(less(cache_budget(peak_with(size)), bytes), Urgency::trim, lock);
  if (Block* block = try_to_grow(pool, bytes, small, cause, lock)) return block;

  ++stats_.retries;
  ++counters_.retries;
  shrink(0, Urgency::out_of_memory, lock);
  blocks_.merge_latest();
  if (Block* block = pool.lists(small).find_any(size)) return block;
  if (Block* block = try_to_grow(pool, bytes, small, cause, lock)) return block;
  return bytes != size ? try_to_grow(pool, size, small, cause, lock) : nullptr;
}

// This is the last resort, when only the gaps between live buffers are left. A block from another
// pool returns there when it is freed, so the caller's stream is recorded as one of its users.
Block* CachingAllocator::take_from_any_pool(Pool& pool, std::size_t size, Lock& lock) {
  const auto take_from = [&](const Pool& source) {
    blocks_.merge_latest();
    Block* block = source.find_any(size);
    if (block != nullptr) blocks_.take(*block, size);
    return block;
  };
  const auto used_by_caller = [&](Block* block) {
    if (pool.stream) {
      uses_[block].note(pool.stream);
      block->used_elsewhere = true;
    }
    return block;
  };
  if (Block* block = take_from(pool)) return block;
  if (Block* block = take_from(shared_pool_)) return used_by_caller(block);

  StreamList sources;
  for (const auto& [stream, other] : stream_pools_) sources.push_back(other.stream);
  std::ranges::partition(sources, &StreamImpl::host_done);
  for (const auto& stream : sources) {
    // If the stream has been destroyed meanwhile, its blocks are now in the shared pool.
    const auto source = stream_pools_.find(stream.get());
    Block* block = take_from(source != stream_pools_.end() ? source->second : shared_pool_);
    if (block == nullptr) continue;
    lock.unlock();
    const bool is_idle = wait_for_work(*stream);
    lock.lock();
    if (is_idle) return used_by_caller(block);
    blocks_.give_back(*block);
  }
  return nullptr;
}

// Empties the other caches that draw on the same memory. Returns false if that can't help.
bool CachingAllocator::empty_other_caches(std::size_t size, Lock& lock) {
  if (stats_.limit != 0 && stats_.reserved + size > stats_.limit) return false;
  lock.unlock();
  bool any = false;
  for (CachingAllocator* other : AddressMap::instance().owners()) {
    if (other == this || !other->driver_.plugin().usable() || !share_memory(*this, *other))
      continue;
    other->empty_cache();
    any = true;
  }
  lock.lock();
  return any;
}

// Returns the unused segments that can't be released, because a rank that has imported them doesn't
// answer.
std::vector<const Segment*> CachingAllocator::held_by_stopped_ranks() const {
  std::vector<const Segment*> held;
  for (const auto& [base, segment] : segments_) {
    if (is_unused(*segment)) held.push_back(segment.get());
  }
  for (const Retired& entry : retired_) held.push_back(entry.segment.get());
  std::erase_if(held, [](const Segment* one) {
    return !one->export_handle || one->export_handle->is_revocable();
  });
  return held;
}

// A rank that doesn't answer may only be paused, so this waits for it. Returns whether there was
// such a rank.
bool CachingAllocator::wait_for_stopped_ranks(Lock& lock) {
  const auto limit = [this] {
    Seconds longest{0};
    for (const Segment* one : held_by_stopped_ranks())
      longest = std::max(longest, one->export_handle->longest_wait());
    return longest;
  };
  if (limit() == Seconds(0)) return false;
  for (Deadline deadline(limit()); limit() > Seconds(0) && !deadline.expired();) {
    released_.wait_for(lock, Deadline::kTick);
  }
  return true;
}

// Returns null, and sets `cause`, if there is no room for the segment.
Block* CachingAllocator::try_to_grow(Pool& pool, std::size_t bytes, bool for_small,
                                     std::string& cause, Lock& lock) {
  if (stats_.limit != 0 && stats_.reserved + bytes > stats_.limit) {
    cause = "its limit is " + format_bytes(stats_.limit);
    return nullptr;
  }
  try {
    return &add_segment(pool, bytes, for_small, lock);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::out_of_memory) throw;
    cause = error.what();
    return nullptr;
  }
}

// A segment with room for more blocks of this size keeps the plugin's allocations few, and wastes
// little.
std::size_t CachingAllocator::segment_size_for(std::size_t size) const {
  const std::size_t bytes =
      size <= kLargestSmall
          ? kSmallSegment
          : size * std::max<std::size_t>(std::min(stats_.in_use / 32, 1024 * kMiB) / size, 1);
  const std::size_t largest = kind_ == MemoryKind::device ? driver_.info().largest_allocation : 0;
  return largest != 0 && bytes > largest ? size : bytes;
}

Block& CachingAllocator::add_segment(Pool& pool, std::size_t bytes, bool for_small, Lock& lock) {
  const auto& memory_use = driver_.tables().allocator.memory_use;
  const bool asks_capacity =
      stats_.plugin_allocations == 0 && kind_ == MemoryKind::device && memory_use != nullptr;
  std::uint64_t used = 0;
  std::uint64_t total = 0;
  std::unique_ptr<Segment> owned;
  // The bytes are counted first, so that other threads keep to the limit meanwhile.
  stats_.reserved += bytes;
  lock.unlock();
  try {
    if (asks_capacity && !driver_.call(memory_use, &used, &total).ok()) total = 0;
    owned = std::make_unique<Segment>(*this, driver_.allocate(kind_, bytes));
    AddressMap::instance().insert(*owned);
  } catch (...) {
    lock.lock();
    stats_.reserved -= bytes;
    throw;
  }
  lock.lock();
  if (asks_capacity) capacity_ = total;
  Segment& segment = *owned;
  segment.pool = &pool;
  segment.for_small = for_small;
  segments_.emplace(segment.base(), std::move(owned));
  ++stats_.plugin_allocations;
  counters_.reserved.add(for_small, segment.size());
  stats_.peak_reserved = std::max(stats_.peak_reserved, stats_.reserved);
  log(Level::debug, "{}: reserved {} more, {} in all", driver_.name(), bytes, stats_.reserved);
  return blocks_.add(segment);
}

void CachingAllocator::empty_cache() {
  driver_.plugin().check_usable();
  Lock lock(mutex_);
  shrink(0, Urgency::empty, lock);
  most_in_use_ = 0;
}

void CachingAllocator::set_limit(std::size_t bytes) {
  driver_.plugin().check_usable();
  Lock lock(mutex_);
  stats_.limit = bytes;
  if (bytes != 0) shrink(bytes, Urgency::empty, lock);
}

// Releases unused segments until at most `target` bytes are reserved. It waits for streams' host
// work only if memory has run out, and never on a stream's host thread, which that work may be
// waiting for.
void CachingAllocator::shrink(std::size_t target, Urgency urgency, Lock& lock) {
  if (stats_.reserved <= target && retired_.empty()) return;
  const bool may_wait = urgency == Urgency::out_of_memory && running_stream == nullptr;
  if (urgency != Urgency::trim) {
    free_after_capture(lock);
    end_quarantine(0);
    EventList events;
    pending_.for_each([&](const Pending& pending) { events.push_back(pending.event); });
    lock.unlock();
    for (const auto& event : events) {
      if (may_wait || event->host_done()) event->wait_until_passed();
    }
    lock.lock();
    collect_pending(SIZE_MAX);
  } else {
    // These are on their way out, so no others need to go in their place.
    target += retired_bytes_;
  }
  retire_unused(target, urgency, may_wait);
  release_retired(urgency, may_wait, lock);
}

// The smallest segments go first, since they are the least likely to be used again.
void CachingAllocator::retire_unused(std::size_t target, Urgency urgency, bool may_wait) {
  const auto is_busy = [&](const Segment& segment) {
    const auto& stream = segment.pool->stream;
    return stream && !may_wait && !stream->host_done();
  };
  const auto consider = [this](Segment* segment) {
    candidates_.emplace(std::pair(segment->size(), segment->id), segment);
  };
  blocks_.merge_latest();
  while (Segment* segment = blocks_.take_candidate()) consider(segment);
  busy_candidates_.poll(urgency == Urgency::trim ? kMostFruitlessChecks : SIZE_MAX,
                        [&](Segment* segment) {
                          if (is_busy(*segment)) return false;
                          consider(segment);
                          return true;
                        });

  std::size_t reserved = stats_.reserved;
  const auto older = retired_.begin();
  for (auto next = candidates_.begin(); next != candidates_.end() && reserved > target;) {
    Segment& segment = *next->second;
    if (segment.pool->id != 0 || !is_unused(segment)) {
      segment.is_candidate = false;
    } else if (is_busy(segment)) {
      busy_candidates_.push(segment.pool->stream.get(), &segment);
    } else if (segment.export_handle && !segment.export_handle->is_revocable()) {
      // A segment that can't be released stays in the cache, where it is still of use.
      ++next;
      continue;
    } else {
      reserved -= segment.size();
      retired_bytes_ += segment.size();
      retired_.insert(older,
                      {std::move(segments_.at(segment.base())), segment.pool->stream, nullptr});
      segments_.erase(segment.base());
      blocks_.remove(segment);
      AddressMap::instance().erase(segment);
    }
    next = candidates_.erase(next);
  }
}

// The caller doesn't hold the lock.
Revocation CachingAllocator::try_to_release(Retired& entry, bool may_wait) {
  try {
    if (entry.stream && entry.stream->has_unfinished_work()) return Revocation::refused;
    if (entry.stream && !entry.event) entry.event = entry.stream->record_event();
  } catch (const Error&) {
    return Revocation::refused;
  }
  if (entry.event && !may_wait && !entry.event->host_done()) return Revocation::refused;
  // The event may follow a collective whose launch waits for the gate.
  if (entry.event && may_wait) entry.event->wait_until_passed();
  const bool entered = driver_.park_gate().enter(ParkGate::kReleasing);
  if (!entered && !may_wait) return Revocation::refused;
  if (entry.event) entry.event->wait_until_passed();
  const auto& export_handle = entry.segment->export_handle;
  const Revocation revocation = export_handle ? export_handle->revoke() : Revocation::done;
  if (revocation == Revocation::done) driver_.release(kind_, entry.segment->allocation);
  if (entered) driver_.park_gate().leave(ParkGate::kReleasing);
  return revocation;
}

// An importer's close may wait for a stream that is in a collective with this very rank. So a trim
// only starts the closes, and emptying the cache waits for all of them together. Running out of
// memory allows each segment that time.
void CachingAllocator::release_retired(Urgency urgency, bool may_wait, Lock& lock) {
  std::list<Retired> retired = std::exchange(retired_, {});
  std::size_t bytes_left = std::exchange(retired_bytes_, 0);
  const std::size_t most_refusals = urgency == Urgency::trim ? kMostFruitlessChecks : SIZE_MAX;
  std::vector<std::pair<bool, std::size_t>> released;
  ++releasing_;
  lock.unlock();
  std::optional<Deadline> deadline;
  for (Seconds pause{50e-6};; pause = std::min<Seconds>(2 * pause, Deadline::kTick)) {
    int closing = 0;
    const std::size_t released_before = released.size();
    std::size_t refusals = 0;
    // A segment that stays goes to the back, so that the next trim begins with the others.
    for (std::size_t left = retired.size(); left != 0 && refusals < most_refusals; --left) {
      const Revocation revocation = try_to_release(retired.front(), may_wait);
      if (revocation == Revocation::closing) ++closing;
      if (revocation == Revocation::refused) ++refusals;
      if (revocation == Revocation::done) {
        const Segment& segment = *retired.front().segment;
        released.emplace_back(segment.for_small, segment.size());
        retired.pop_front();
      } else {
        retired.splice(retired.end(), retired, retired.begin());
      }
    }
    if (closing == 0 || urgency == Urgency::trim) break;
    if (released.size() != released_before || !deadline)
      deadline.emplace(kLongestClose * (urgency == Urgency::empty ? 1 : closing));
    if (deadline->expired()) break;
    std::this_thread::sleep_for(pause);
  }
  lock.lock();
  for (const auto& [for_small, bytes] : released) {
    stats_.reserved -= bytes;
    bytes_left -= bytes;
    counters_.reserved.remove(for_small, bytes);
  }
  retired_.splice(retired_.end(), retired);
  retired_bytes_ += bytes_left;
  --releasing_;
  released_.notify_all();
  // Another thread may be giving back the memory that this one needs.
  if (may_wait) released_.wait(lock, [&] { return releasing_ == 0; });
}

void CachingAllocator::fail_out_of_memory(std::size_t bytes, std::string_view cause) {
  ++counters_.failures;
  std::size_t largest = 0;
  for (const auto& [base, segment] : segments_) {
    for (const Block* block = &segment->block_at(0); block != nullptr; block = block->after) {
      if (block->free) largest = std::max(largest, block->size);
    }
  }
  std::size_t held = 0;
  for (const Segment* segment : held_by_stopped_ranks()) held += segment->size();
  const std::string holders =
      held == 0
          ? ""
          : fmt::format(
                "; {} of the cache stays open in stopped ranks until they go on or are killed",
                format_bytes(held));
  fail(ErrorCode::out_of_memory,
       "{} is out of {}memory: asked for {}; {} in use, {} cached, largest free block {}; {}{}",
       driver_.name(), kind_ == MemoryKind::pinned ? "pinned " : "", format_bytes(bytes),
       format_bytes(stats_.in_use), format_bytes(stats_.reserved - stats_.in_use),
       format_bytes(largest), cause, holders);
}

}  // namespace yoke::detail
