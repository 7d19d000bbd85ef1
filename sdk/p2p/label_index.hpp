// Finds the waiting ends of keyed transfers.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "base/numbers.hpp"

namespace yoke::detail {

// What one end of a keyed transfer is known by.
struct Label {
  std::int64_t step;
  bool sends;
  int peer;
  std::string_view key;

  bool operator==(const Label&) const = default;
  std::uint64_t hash() const {
    const auto end = 2 * static_cast<std::uint64_t>(peer) + (sends ? 1 : 0);
    return mix(mix(std::hash<std::string_view>()(key), static_cast<std::uint64_t>(step)), end);
  }
};

// A set of pointers to things whose `label()`s differ. It probes one array and copies no key, so a
// look costs one cache miss where a std::unordered_map's costs four or more.
template <class Pointer>
class LabelIndex {
 public:
  // Null if there is none.
  auto* find(const Label& label) const { return std::to_address(cells_[place_of(label)].pointer); }

  // Takes the place of one with the same label. A failure changes nothing.
  void put(Pointer pointer) {
    if (2 * size_ >= cells_.size()) grow();
    const Label label = pointer->label();
    Cell& cell = cells_[place_of(label)];
    if (!cell.pointer) ++size_;
    cell = {label.hash(), std::move(pointer)};
  }

  // Null if there is none.
  Pointer take(const Label& label) {
    std::size_t gap = place_of(label);
    Pointer taken = std::exchange(cells_[gap].pointer, nullptr);
    if (!taken) return taken;
    --size_;
    // A search ends at an empty cell, so those whose search passes this one move up.
    for (std::size_t at = wrap(gap + 1); cells_[at].pointer; at = wrap(at + 1)) {
      if (wrap(at - cells_[at].hash) >= wrap(at - gap))
        std::swap(cells_[std::exchange(gap, at)], cells_[at]);
    }
    return taken;
  }

 private:
  struct Cell {
    std::uint64_t hash = 0;
    Pointer pointer = nullptr;
  };

  std::size_t wrap(std::uint64_t place) const { return place & (cells_.size() - 1); }

  // The cell that has the label, or the empty one that it would go in.
  std::size_t place_of(const Label& label) const {
    const std::uint64_t hash = label.hash();
    for (std::size_t at = wrap(hash);; at = wrap(at + 1)) {
      const Cell& cell = cells_[at];
      if (!cell.pointer || (cell.hash == hash && cell.pointer->label() == label)) return at;
    }
  }

  void grow() {
    for (Cell& cell : std::exchange(cells_, std::vector<Cell>(2 * cells_.size()))) {
      if (!cell.pointer) continue;
      std::size_t at = wrap(cell.hash);
      while (cells_[at].pointer) at = wrap(at + 1);
      cells_[at] = std::move(cell);
    }
  }

  std::vector<Cell> cells_ = std::vector<Cell>(4);  // A power of two, and at most half full.
  std::size_t size_ = 0;
};

}  // namespace yoke::detail
