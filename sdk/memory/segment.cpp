#include "memory/segment.hpp"

#include <bit>

namespace yoke::detail {
namespace {

std::atomic<std::uint64_t> next_id{1};

}  // namespace

Segment::Segment(CachingAllocator& allocator, Allocation memory)
    : owner(allocator),
      allocation(std::move(memory)),
      id(next_id++),
      zone_shift_(static_cast<unsigned>(std::bit_width((size() - 1) / kZones))) {}

Block& Segment::block_at(std::size_t offset) const {
  std::size_t zone = offset >> zone_shift_;
  while (first_in_zone_[zone] == nullptr || first_in_zone_[zone]->offset > offset) --zone;
  Block* block = first_in_zone_[zone];
  while (offset >= block->offset + block->size) block = block->after;
  return *block;
}

}  // namespace yoke::detail
