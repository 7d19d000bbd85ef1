// The shape of a strided copy, and that copy on the host.
#pragma once

#include <yoke/view.hpp>

#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace yoke::detail {

// The copy moves one run of contiguous bytes for each index along the axes. No axis has a count of
// 0.
class Strided {
 public:
  using Side = std::size_t Axis::*;
  static constexpr Side kDestination = &Axis::destination_stride;
  static constexpr Side kSource = &Axis::source_stride;

  // Sorts the axes by the destination's strides, and merges those that are contiguous on both
  // sides.
  Strided(std::size_t run_bytes, std::vector<Axis> axes);

  std::size_t run_bytes() const { return run_bytes_; }
  const std::vector<Axis>& axes() const { return axes_; }
  std::size_t runs() const;
  std::size_t bytes() const { return runs() * run_bytes_; }
  // Returns the distance from the first byte of that side to the end of its last.
  std::size_t extent(Side side) const;

  // Returns whether each stride of the destination steps over all that the smaller ones cover.
  bool is_nested() const;
  // Returns whether the sides may share a byte if they begin at those addresses. The answer is
  // exact if their strides are the same, and otherwise compares their extents. `is_nested` must
  // hold.
  bool may_overlap(std::uint64_t destination, std::uint64_t source) const;

  // Splits the copy into two: one that packs the runs into contiguous memory, in the order of that
  // side's strides, and one that unpacks them.
  std::pair<Strided, Strided> through_packed(Side order) const;

  // Halves the axis with that side's greatest stride, until each piece `fits` or is a single run.
  // Each is visited with its offsets in the destination and the source.
  using Fits = std::function<bool(const Strided&)>;
  using Visit = std::function<void(std::size_t to, std::size_t from, const Strided& piece)>;
  void for_each_piece(Side side, const Fits& fits, const Visit& visit) const;

 private:
  std::size_t run_bytes_;
  std::vector<Axis> axes_;
};

// Calls `visit` with the offsets in the destination and the source of each index along `axes`, the
// first of which counts fastest.
template <class Visit>
void for_each_index(std::span<const Axis> axes, const Visit& visit, std::size_t to = 0,
                    std::size_t from = 0) {
  if (axes.empty()) return visit(to, from);
  const Axis outer = axes.back();
  for (std::size_t i = 0; i < outer.count; ++i) {
    if (axes.size() == 1) {
      visit(to, from);
    } else {
      for_each_index(axes.first(axes.size() - 1), visit, to, from);
    }
    to += outer.destination_stride;
    from += outer.source_stride;
  }
}

void copy_on_host(std::byte* destination, const std::byte* source, const Strided& shape);

}  // namespace yoke::detail
