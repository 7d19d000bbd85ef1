// Finding the ranges of memory that overlap, among many.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/numbers.hpp"

namespace yoke::detail {

struct AddressRange {
  AddressRange(const void* first, std::size_t bytes)
      : begin(address_of(first)), end(begin + bytes) {}

  bool overlaps(const AddressRange& other) const {
    return std::max(begin, other.begin) < std::min(end, other.end);
  }

  std::uintptr_t begin;
  std::uintptr_t end;
};

// An index of ranges that should be disjoint. Building it takes O(n log n), and `overlaps` O(log
// n).
class RangeIndex {
 public:
  explicit RangeIndex(const std::vector<AddressRange>& ranges);

  // Returns the positions of two ranges that overlap, the lower position first.
  std::optional<std::pair<std::size_t, std::size_t>> find_overlap() const;
  // The answer is valid only if the indexed ranges are disjoint.
  bool overlaps(const AddressRange& range) const;

 private:
  struct Entry {
    AddressRange range;
    std::size_t position;
  };
  std::vector<Entry> sorted_;  // Sorted by address, without empty ranges.
};

}  // namespace yoke::detail
