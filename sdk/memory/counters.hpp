// Keeps the statistics of one cache. The allocator's lock guards them.
#pragma once

#include <yoke/memory_info.hpp>

#include <array>

#include "memory/segment.hpp"

namespace yoke::detail {

// One amount, for small and for large blocks. Every allocation changes several of these, so they
// store only what can't be derived.
class Gauge {
 public:
  void add(bool for_small, std::uint64_t amount) {
    Part& part = parts_[for_small ? 1 : 0];
    part.current += amount;
    part.added += amount;
    if (part.current > part.peak) [[unlikely]]
      part.peak = part.current;
    if (total() > peak_) [[unlikely]]
      peak_ = total();
  }
  void remove(bool for_small, std::uint64_t amount) { parts_[for_small ? 1 : 0].current -= amount; }
  void change(bool for_small, std::int64_t amount) {
    if (amount > 0) {
      add(for_small, static_cast<std::uint64_t>(amount));
    } else {
      remove(for_small, static_cast<std::uint64_t>(-amount));
    }
  }

  void reset_peak() {
    for (Part& part : parts_) part.peak = part.current;
    peak_ = total();
  }
  void reset_accumulated() {
    for (Part& part : parts_) {
      part.start = part.current;
      part.added = 0;
    }
  }

  MemoryCounter of(bool for_small) const {
    const Part& part = parts_[for_small ? 1 : 0];
    return {part.current, part.peak, part.added, part.start + part.added - part.current};
  }
  MemoryCounter of_all() const {
    return {total(), peak_, of(true).added + of(false).added, of(true).removed + of(false).removed};
  }

 private:
  struct Part {
    std::uint64_t current = 0;
    std::uint64_t peak = 0;
    std::uint64_t added = 0;
    std::uint64_t start = 0;  // What `current` was when `added` was 0.
  };

  std::uint64_t total() const { return parts_[0].current + parts_[1].current; }

  std::array<Part, 2> parts_;
  std::uint64_t peak_ = 0;
};

struct BlockGauges {
  void add(bool for_small, std::size_t size) {
    count.add(for_small, 1);
    bytes.add(for_small, size);
  }
  void remove(bool for_small, std::size_t size) {
    count.remove(for_small, 1);
    bytes.remove(for_small, size);
  }

  Gauge count;
  Gauge bytes;
};

// The members mean what those of CacheCounters and CacheStats do.
struct Counters {
  void count_allocation(const Block& block) {
    if (!counts_blocks) return;
    const bool for_small = block.segment->for_small;
    const std::size_t size = block.size;
    requested_bytes.add(for_small, block.requested);
    allocated.add(for_small, size);
    active.add(for_small, size);
  }
  // The block stays active until `count_reusable`.
  void count_free(const Block& block) {
    if (!counts_blocks) return;
    const bool for_small = block.segment->for_small;
    requested_bytes.remove(for_small, block.requested);
    allocated.remove(for_small, block.size);
  }
  void count_reusable(const Block& block) {
    if (counts_blocks) active.remove(block.segment->for_small, block.size);
  }
  void count_split(const Block& block, int blocks, std::int64_t bytes) {
    if (!counts_blocks) return;
    inactive_split.count.change(block.segment->for_small, blocks);
    inactive_split.bytes.change(block.segment->for_small, bytes);
  }

  void for_each(void (Gauge::*action)()) {
    (requested_bytes.*action)();
    for (BlockGauges* blocks : {&allocated, &active, &inactive_split, &reserved}) {
      (blocks->count.*action)();
      (blocks->bytes.*action)();
    }
  }

  // Counting blocks makes an allocation a third slower, so it starts only when someone asks.
  bool counts_blocks = false;
  BlockGauges allocated;
  Gauge requested_bytes;
  BlockGauges active;
  BlockGauges inactive_split;
  BlockGauges reserved;
  std::uint64_t retries = 0;
  std::uint64_t failures = 0;
};

}  // namespace yoke::detail
