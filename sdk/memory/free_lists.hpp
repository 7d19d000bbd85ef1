// Finds free blocks by size in constant time, with the index of the TLSF allocator. There is a list
// for each sixteenth of each power of two, and bitmaps say which lists aren't empty.
#pragma once

#include <array>
#include <bit>

#include "memory/segment.hpp"

namespace yoke::detail {

class FreeLists {
 public:
  void insert(Block& block) {
    const unsigned list = list_of(block.size);
    block.free = true;
    block.previous_free = nullptr;
    block.next_free = heads_[list];
    if (block.next_free != nullptr) block.next_free->previous_free = &block;
    heads_[list] = &block;
    lists_[list / kListsPerPower] |= 1U << (list % kListsPerPower);
    powers_ |= std::uint64_t{1} << (list / kListsPerPower);
  }

  void remove(Block& block) {
    block.free = false;
    if (block.next_free != nullptr) block.next_free->previous_free = block.previous_free;
    if (block.previous_free != nullptr) {
      block.previous_free->next_free = block.next_free;
      return;
    }
    const unsigned list = list_of(block.size);
    heads_[list] = block.next_free;
    if (block.next_free != nullptr) return;
    lists_[list / kListsPerPower] &= ~(1U << (list % kListsPerPower));
    if (lists_[list / kListsPerPower] == 0)
      powers_ &= ~(std::uint64_t{1} << (list / kListsPerPower));
  }

  // Returns one of the smallest blocks of at least `size` bytes that are `acceptable`, or null. It
  // looks at a bounded number of blocks, so it may miss one.
  template <class Predicate>
  Block* find(std::size_t size, Predicate acceptable) const {
    constexpr int kLists = 8;
    constexpr int kBlocksInList = 8;
    unsigned list = first_list_from(list_of(size));
    for (int lists = 0; lists < kLists && list != kNone; ++lists) {
      Block* block = heads_[list];
      for (int blocks = 0; blocks < kBlocksInList && block != nullptr; ++blocks) {
        if (block->size >= size && acceptable(*block)) return block;
        block = block->next_free;
      }
      list = first_list_from(list + 1);
    }
    return nullptr;
  }

  // Returns any block of at least `size` bytes, or null. It misses none, and so may take longer.
  Block* find_any(std::size_t size) const {
    const unsigned own = list_of(size);
    if (const unsigned larger = first_list_from(own + 1); larger != kNone) return heads_[larger];
    Block* block = heads_[own];
    while (block != nullptr && block->size < size) block = block->next_free;
    return block;
  }

 private:
  static constexpr unsigned kListsPerPower = 16;
  static constexpr unsigned kPowers = 64;
  static constexpr unsigned kNone = kListsPerPower * kPowers;

  // Sizes are at least 16 and below 2^62.
  static unsigned list_of(std::size_t size) {
    const auto power = static_cast<unsigned>(63 - std::countl_zero(size));
    return power * kListsPerPower + static_cast<unsigned>((size >> (power - 4)) % kListsPerPower);
  }

  unsigned first_list_from(unsigned list) const {
    unsigned power = list / kListsPerPower;
    std::uint32_t lists = lists_[power] & (~0U << (list % kListsPerPower));
    if (lists == 0) {
      const std::uint64_t powers = powers_ & (~std::uint64_t{1} << power);
      if (powers == 0) return kNone;
      power = static_cast<unsigned>(std::countr_zero(powers));
      lists = lists_[power];
    }
    return power * kListsPerPower + static_cast<unsigned>(std::countr_zero(lists));
  }

  std::uint64_t powers_ = 0;
  std::array<std::uint32_t, kPowers> lists_{};
  std::array<Block*, kNone> heads_{};
};

}  // namespace yoke::detail
