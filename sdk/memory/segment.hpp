// The caching allocator's units: a segment is one allocation of the plugin's, cut into blocks.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "base/settings.hpp"
#include "device/stream_impl.hpp"

namespace yoke::detail {

class CachingAllocator;
struct Pool;
struct Segment;

struct Block {
  Segment* segment = nullptr;
  std::size_t offset = 0;
  std::size_t size = 0;
  std::size_t requested = 0;  // What its buffer asked for. 0 while no buffer owns it.
  std::uint64_t serial = 0;   // Tells its buffer from earlier ones at the same address.
  bool free = false;
  bool used_elsewhere = false;  // By a stream that it wasn't allocated for.
  bool disowned = false;        // Its Buffer has released it.
  bool free_is_due = false;     // Its buffer has been freed, but is still held.
  std::uint32_t holds = 0;      // Each BufferHold puts off the free.
  Block* before = nullptr;      // Its neighbours in the segment.
  Block* after = nullptr;
  Block* previous_free = nullptr;  // Its neighbours in a free list.
  Block* next_free = nullptr;

  std::byte* address() const;
  bool whole() const { return before == nullptr && after == nullptr; }
};

// What keeps a segment open to other processes.
class ExportHandle {
 public:
  virtual ~ExportHandle() = default;
  // False while a borrower is known not to answer. Doesn't wait.
  virtual bool is_revocable() const = 0;
  // While that is false, how long to wait for them rather than run out of memory. It is 0 if one
  // has been dropped.
  virtual Seconds longest_wait() const = 0;
  // Asks all borrowers to close the segment. False if one has neither done so nor died.
  virtual bool revoke() noexcept = 0;
};

struct Segment {
  Segment(CachingAllocator& allocator, Allocation memory);

  std::size_t size() const { return allocation.memory.bytes; }
  std::byte* base() const { return allocation.base(); }

  // The index of blocks by address. Each of the three takes a time that doesn't depend on how many
  // blocks the allocator has. `remove` comes before the block is unlinked.
  void insert(Block& block) {
    Block*& first = first_in_zone_[block.offset >> zone_shift_];
    if (first == nullptr || block.offset < first->offset) first = &block;
  }
  void remove(const Block& block) {
    const std::size_t zone = block.offset >> zone_shift_;
    if (first_in_zone_[zone] != &block) return;
    const bool more = block.after != nullptr && block.after->offset >> zone_shift_ == zone;
    first_in_zone_[zone] = more ? block.after : nullptr;
  }
  Block& block_at(std::size_t offset) const;

  CachingAllocator& owner;
  const Allocation allocation;
  const std::uint64_t id;  // Never used twice in a process.
  Pool* pool = nullptr;
  bool for_small = false;
  std::unique_ptr<ExportHandle> export_handle;

 private:
  static constexpr std::size_t kZones = 128;
  unsigned zone_shift_;
  std::array<Block*, kZones> first_in_zone_{};
};

inline std::byte* Block::address() const { return segment->base() + offset; }

}  // namespace yoke::detail
