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

// Ranges that are meant to be apart. Making it takes n log n, and each question after that log n.
class RangeIndex {
 public:
  explicit RangeIndex(const std::vector<AddressRange>& ranges);

  // The positions of two that overlap, the lesser first.
  std::optional<std::pair<std::size_t, std::size_t>> find_overlap() const;
  // Only for ranges that are apart.
  bool overlaps(const AddressRange& range) const;

 private:
  struct Entry {
    AddressRange range;
    std::size_t position;
  };
  std::vector<Entry> sorted_;  // By address, without the empty ones.
};

}  // namespace yoke::detail
