// Cutting segments into blocks, and joining them again.
#pragma once

#include <deque>
#include <unordered_set>

#include "memory/counters.hpp"
#include "memory/free_lists.hpp"

namespace yoke::detail {

// The free blocks that one stream may reuse at once. If `stream` is null, anyone may reuse them.
struct Pool {
  std::shared_ptr<StreamImpl> stream;
  std::uint64_t id = 0;  // The MemoryPool that the blocks are kept for, or 0.
  // Small blocks have segments of their own, so that they never keep a large one from being
  // released.
  FreeLists small;
  FreeLists large;
  std::unordered_set<Segment*> segments;

  FreeLists& lists(bool for_small) { return for_small ? small : large; }
  // Searches the segments for both small and large blocks, as a last resort.
  Block* find_any(std::size_t size) const {
    Block* block = small.find_any(size);
    return block != nullptr ? block : large.find_any(size);
  }
};

// Owns the Block records of one allocator. Every method takes constant time.
class BlockStore {
 public:
  explicit BlockStore(Counters& counters) : counters_(counters) {}

  // Returns the bytes of the segments that have a block in use, and so can't be released.
  std::size_t used_segment_bytes() const { return used_segment_bytes_; }

  // Returns a segment that has become unused at some time, or null. That segment is not returned
  // again until its `is_candidate` has been cleared.
  Segment* take_candidate() {
    return candidates_ != nullptr ? std::exchange(candidates_, candidates_->next_candidate)
                                  : nullptr;
  }

  // Makes all of a new segment one free block, which the caller goes on to take.
  Block& add(Segment& segment) {
    segment.pool->segments.insert(&segment);
    Block& block = obtain();
    block = {.segment = &segment, .size = segment.size()};
    segment.insert(block);
    lists_of(block).insert(block);
    return block;
  }

  // Forgets the one block of an unused segment.
  void remove(Segment& segment) {
    Block& block = segment.block_at(0);
    lists_of(block).remove(block);
    recycle(block);
    segment.pool->segments.erase(&segment);
  }

  // Takes the first `size` bytes of a free block, and leaves the rest free.
  void take(Block& block, std::size_t size) {
    Block* rest = block.size > size ? &obtain() : nullptr;
    FreeLists& lists = lists_of(block);
    lists.remove(block);
    const int rests = rest != nullptr ? 1 : 0;
    if (block.whole()) {
      used_segment_bytes_ += block.size;
      counters_.count_split(block, rests, static_cast<std::int64_t>(block.size - size));
    } else {
      counters_.count_split(block, rests - 1, -static_cast<std::int64_t>(size));
    }
    if (rest == nullptr) return;
    *rest = {.segment = block.segment,
             .offset = block.offset + size,
             .size = block.size - size,
             .before = &block,
             .after = block.after};
    if (block.after != nullptr) block.after->before = rest;
    block.after = rest;
    block.size = size;
    block.segment->insert(*rest);
    lists.insert(*rest);
  }

  // Frees a block, and merges it with its free neighbours.
  void give_back(Block& block) {
    FreeLists& lists = lists_of(block);
    Block* merged = &block;
    const auto freed = static_cast<std::int64_t>(block.size);
    int absorbed = 0;
    if (block.after != nullptr && block.after->free) {
      lists.remove(*block.after);
      absorb_next(block);
      ++absorbed;
    }
    if (block.before != nullptr && block.before->free) {
      merged = block.before;
      lists.remove(*merged);
      absorb_next(*merged);
      ++absorbed;
    }
    if (merged->whole()) {
      used_segment_bytes_ -= merged->size;
      note_candidate(*merged->segment);
      counters_.count_split(*merged, -absorbed, freed - static_cast<std::int64_t>(merged->size));
    } else {
      counters_.count_split(*merged, 1 - absorbed, freed);
    }
    lists.insert(*merged);
  }

  // The next request is often for the same size again, so the block that was freed last is merged
  // only when that turns out not to be so. Call `merge_latest` before any search of the free lists.
  void give_back_lazily(Block& block) {
    merge_latest();
    latest_ = &block;
  }
  Block* take_latest(const Pool& pool, std::size_t size) {
    if (latest_ != nullptr && latest_->size == size && latest_->segment->pool == &pool) {
      return std::exchange(latest_, nullptr);
    }
    merge_latest();
    return nullptr;
  }
  void merge_latest() {
    if (latest_ != nullptr) give_back(*std::exchange(latest_, nullptr));
  }

  // Moves all segments to another pool, in a time that is linear in their number of blocks.
  void move_segments(Pool& from, Pool& to) {
    for (Segment* segment : from.segments) {
      for (Block* block = &segment->block_at(0); block != nullptr; block = block->after) {
        if (!block->free) continue;
        lists_of(*block).remove(*block);
        to.lists(segment->for_small).insert(*block);
        if (block->whole()) note_candidate(*segment);
      }
      segment->pool = &to;
    }
    to.segments.merge(from.segments);
  }

 private:
  void note_candidate(Segment& segment) {
    if (!std::exchange(segment.is_candidate, true))
      segment.next_candidate = std::exchange(candidates_, &segment);
  }

  static FreeLists& lists_of(const Block& block) {
    return block.segment->pool->lists(block.segment->for_small);
  }

  void absorb_next(Block& block) {
    Block& next = *block.after;
    block.segment->remove(next);
    block.size += next.size;
    block.after = next.after;
    if (next.after != nullptr) next.after->before = &block;
    recycle(next);
  }

  Block& obtain() {
    return spares_ == nullptr ? blocks_.emplace_back()
                              : *std::exchange(spares_, spares_->next_free);
  }
  void recycle(Block& block) { block.next_free = std::exchange(spares_, &block); }

  Counters& counters_;
  std::deque<Block> blocks_;
  Block* spares_ = nullptr;
  Block* latest_ = nullptr;
  Segment* candidates_ = nullptr;
  std::size_t used_segment_bytes_ = 0;
};

}  // namespace yoke::detail
