#include "base/overlap.hpp"

namespace yoke::detail {

RangeIndex::RangeIndex(const std::vector<AddressRange>& ranges) {
  sorted_.reserve(ranges.size());
  for (std::size_t position = 0; position < ranges.size(); ++position) {
    const AddressRange& range = ranges[position];
    if (range.begin != range.end) sorted_.push_back({range, position});
  }
  std::ranges::sort(sorted_, {}, [](const Entry& entry) { return entry.range.begin; });
}

// If any two ranges overlap, then so do two that are adjacent in the order of addresses.
std::optional<std::pair<std::size_t, std::size_t>> RangeIndex::find_overlap() const {
  const auto first = std::ranges::adjacent_find(
      sorted_, [](const Entry& one, const Entry& next) { return one.range.overlaps(next.range); });
  if (first == sorted_.end()) return std::nullopt;
  return std::minmax(first->position, std::next(first)->position);
}

bool RangeIndex::overlaps(const AddressRange& range) const {
  const auto next = std::ranges::upper_bound(sorted_, range.begin, {},
                                             [](const Entry& entry) { return entry.range.end; });
  return next != sorted_.end() && next->range.overlaps(range);
}

}  // namespace yoke::detail
