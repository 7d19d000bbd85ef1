#include "memory/caching_allocator.hpp"

#include "base/fail.hpp"
#include "base/log.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "memory/address_map.hpp"

namespace yoke::detail {
namespace {

// Small blocks have segments of their own, so that they never pin down a large one.
constexpr std::size_t kLargestSmall = 256 * kKiB;
constexpr std::size_t kSmallSegment = 2 * kMiB;
constexpr std::size_t kLargeGranule = 4 * kKiB;
constexpr std::size_t kLargestRequest = std::size_t{1} << 60;

}  // namespace

CachingAllocator::CachingAllocator(Driver& driver)
    : driver_(driver), granule_(std::max<std::size_t>(driver.info().alignment, 256)) {}

Block& CachingAllocator::allocate(std::size_t bytes) {
  driver_.init();
  const std::lock_guard lock(mutex_);
  if (bytes > kLargestRequest) fail_out_of_memory(bytes, "no machine has that much");
  std::size_t size = round_up(bytes + driver_.tail_padding(), granule_);
  if (size > kLargestSmall) size = round_up(size, kLargeGranule);

  Block* block = find_free(size);
  if (block == nullptr) block = &grow(size);
  split(*block, size);
  block->requested = bytes;
  in_use_ += block->size;
  return *block;
}

Block* CachingAllocator::find_free(std::size_t size) {
  if (size <= kLargestSmall) return small_.find(size, [](const Block&) { return true; });
  const std::size_t largest_segment = std::max(2 * size, reserved_ / 16);
  return large_.find(size,
                     [&](const Block& block) { return block.segment->size() <= largest_segment; });
}

Block& CachingAllocator::grow(std::size_t size) {
  const std::size_t largest = driver_.info().largest_allocation;
  if (largest != 0 && size > largest) {
    fail_out_of_memory(size, "its largest allocation is " + format_bytes(largest));
  }
  FreeLists& lists = size <= kLargestSmall ? small_ : large_;
  const std::size_t roomy = size <= kLargestSmall ? std::max(size, kSmallSegment) : size;
  for (const bool last : {false, true}) {
    try {
      return add_segment(last || (largest != 0 && roomy > largest) ? size : roomy, lists);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::out_of_memory) throw;
      if (last) fail_out_of_memory(size, error.what());
      release_unused();
    }
  }
  __builtin_unreachable();
}

Block& CachingAllocator::add_segment(std::size_t bytes, FreeLists& lists) {
  auto owned = std::make_unique<Segment>(*this, driver_.allocate(bytes));
  Segment& segment = *owned;
  segment.free_lists = &lists;
  Block& block = new_block();
  block = {.segment = &segment, .size = bytes};
  AddressMap::instance().insert(segment);
  segments_.emplace(segment.base(), std::move(owned));
  segment.insert(block);
  lists.insert(block);
  reserved_ += bytes;
  log(Level::debug, "{}: reserved {} more, {} in all", driver_.name(), bytes, reserved_);
  return block;
}

// Takes `block` off its free list, and leaves there what lies beyond `size`.
void CachingAllocator::split(Block& block, std::size_t size) {
  Segment& segment = *block.segment;
  Block* rest = block.size > size ? &new_block() : nullptr;
  segment.free_lists->remove(block);
  if (rest == nullptr) return;
  *rest = {.segment = &segment,
           .offset = block.offset + size,
           .size = block.size - size,
           .before = &block,
           .after = block.after};
  if (block.after != nullptr) block.after->before = rest;
  block.after = rest;
  block.size = size;
  segment.insert(*rest);
  segment.free_lists->insert(*rest);
}

void CachingAllocator::free(Block& block) noexcept {
  if (driver_.plugin().lost_to_fork()) return;
  const std::lock_guard lock(mutex_);
  frees_.store(frees_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  in_use_ -= block.size;
  block.requested = 0;

  FreeLists& lists = *block.segment->free_lists;
  Block* merged = &block;
  if (block.after != nullptr && block.after->free) {
    lists.remove(*block.after);
    absorb_next(block);
  }
  if (block.before != nullptr && block.before->free) {
    merged = block.before;
    lists.remove(*merged);
    absorb_next(*merged);
  }
  lists.insert(*merged);
}

void CachingAllocator::absorb_next(Block& block) {
  Block& next = *block.after;
  block.segment->remove(next);
  block.size += next.size;
  block.after = next.after;
  if (next.after != nullptr) next.after->before = &block;
  next.next_free = std::exchange(spare_blocks_, &next);
}

Block& CachingAllocator::new_block() {
  if (spare_blocks_ == nullptr) return blocks_.emplace_back();
  return *std::exchange(spare_blocks_, spare_blocks_->next_free);
}

void CachingAllocator::empty_cache() {
  driver_.plugin().check_fork();
  const std::lock_guard lock(mutex_);
  release_unused();
}

void CachingAllocator::release_unused() {
  for (auto entry = segments_.begin(); entry != segments_.end();) {
    Segment& segment = *entry->second;
    Block& first = segment.block_at(0);
    if (!first.free || first.after != nullptr) {
      ++entry;
      continue;
    }
    on_loan_.push_back(std::move(entry->second));
    entry = segments_.erase(entry);
    segment.free_lists->remove(first);
    first.next_free = std::exchange(spare_blocks_, &first);
    AddressMap::instance().erase(segment);
  }
  std::erase_if(on_loan_, [&](const std::unique_ptr<Segment>& segment) {
    if (segment->loan && !segment->loan->recall()) return false;
    segment->loan.reset();
    driver_.release(segment->allocation);
    reserved_ -= segment->size();
    return true;
  });
}

CachingAllocator::Extent CachingAllocator::find(const void* address) {
  driver_.plugin().check_fork();
  const std::lock_guard lock(mutex_);
  const auto above = segments_.upper_bound(static_cast<const std::byte*>(address));
  if (above == segments_.begin()) return {};
  Segment& segment = *std::prev(above)->second;
  const std::size_t offset = address_of(address) - address_of(segment.base());
  if (offset >= segment.size()) return {};
  const Block& block = segment.block_at(offset);
  return {&segment, segment.base() + block.offset, block.requested};
}

void CachingAllocator::fail_out_of_memory(std::size_t bytes, std::string_view cause) const {
  std::size_t largest = 0;
  for (const auto& [base, segment] : segments_) {
    for (const Block* block = &segment->block_at(0); block != nullptr; block = block->after) {
      if (block->free) largest = std::max(largest, block->size);
    }
  }
  fail(ErrorCode::out_of_memory,
       "{} is out of memory: asked for {}; {} in use, {} cached, largest free block {}; {}",
       driver_.name(), format_bytes(bytes), format_bytes(in_use_),
       format_bytes(reserved_ - in_use_), format_bytes(largest), cause);
}

}  // namespace yoke::detail
