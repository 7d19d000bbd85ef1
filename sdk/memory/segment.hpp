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
  std::size_t requested = 0;  // The size of the block's buffer, or 0 while it has none.
  std::uint64_t serial = 0;   // Tells this buffer from earlier ones at the same address.
  bool free = false;
  bool used_elsewhere = false;       // A stream that the block wasn't allocated for has used it.
  bool disowned = false;             // Buffer::release has given up the block.
  bool free_is_due = false;          // The buffer has been freed, but is still held.
  std::uint32_t holds = 0;           // The number of BufferHolds, which defer the free.
  std::uint32_t awaited_events = 0;  // It is freed, and is reused when these have passed.
  Block* before = nullptr;           // The adjacent blocks in the segment.
  Block* after = nullptr;
  Block* previous_free = nullptr;  // The adjacent blocks in a free list.
  Block* next_free = nullptr;

  std::byte* address() const;
  bool whole() const { return before == nullptr && after == nullptr; }
};

// A segment's IPC export, which lets other processes import it.
class ExportHandle {
 public:
  virtual ~ExportHandle() = default;
  // Returns false while an importer is known not to answer. It doesn't block.
  virtual bool is_revocable() const = 0;
  // While `is_revocable` is false, returns how long an allocation should wait for the importers
  // rather than run out of memory. That is 0 if one of them has been dropped from its communicator.
  virtual Seconds longest_wait() const = 0;
  // Asks all importers to close the segment, and waits only for their answers. It is `done` once
  // each has closed it or died, and `closing` if the others have all begun to.
  enum class Revocation { done, closing, refused };
  virtual Revocation revoke() noexcept = 0;
};

struct Segment {
  Segment(CachingAllocator& allocator, Allocation memory);

  std::size_t size() const { return allocation.memory.bytes; }
  std::byte* base() const { return allocation.base(); }

  // These three index the blocks by address, in a time that doesn't depend on how many blocks the
  // allocator has. Call `remove` before the block is unlinked.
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
  const std::uint64_t id;  // No two segments of a process ever have the same id.
  Pool* pool = nullptr;
  bool for_small = false;
  // The segment has been noted as unused, though it may be in use again by now.
  bool is_candidate = false;
  Segment* next_candidate = nullptr;
  std::unique_ptr<ExportHandle> export_handle;

 private:
  static constexpr std::size_t kZones = 128;
  unsigned zone_shift_;
  std::array<Block*, kZones> first_in_zone_{};
};

inline std::byte* Block::address() const { return segment->base() + offset; }

}  // namespace yoke::detail
