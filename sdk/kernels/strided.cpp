#include "kernels/strided.hpp"

#include <algorithm>
#include <cstring>

namespace yoke::detail {
namespace {

std::uint64_t distance_between(std::uint64_t one, std::uint64_t other) {
  return std::max(one, other) - std::min(one, other);
}

std::size_t extent_of(std::size_t run_bytes, std::span<const Axis> axes, Strided::Side side) {
  for (const Axis& axis : axes) run_bytes += (axis.count - 1) * axis.*side;
  return run_bytes;
}

// Returns whether nested runs share a byte with the same runs `distance` bytes further on. Only two
// indices along the outermost axis can bring them close enough.
bool runs_overlap(std::size_t run_bytes, std::span<const Axis> axes, std::uint64_t distance) {
  if (distance >= extent_of(run_bytes, axes, Strided::kDestination)) return false;
  if (axes.empty()) return true;
  const std::size_t stride = axes.back().destination_stride;
  const auto inner = axes.first(axes.size() - 1);
  return runs_overlap(run_bytes, inner, distance % stride) ||
         (distance / stride + 1 < axes.back().count &&
          runs_overlap(run_bytes, inner, stride - distance % stride));
}

// A constant size makes each run one load and one store.
template <std::size_t kBytes>
void copy_runs(std::byte* destination, const std::byte* source, const Strided& shape) {
  const std::size_t bytes = shape.run_bytes();
  for_each_index(shape.axes(), [=](std::size_t to, std::size_t from) {
    std::memcpy(destination + to, source + from, kBytes != 0 ? kBytes : bytes);
  });
}

}  // namespace

Strided::Strided(std::size_t run_bytes, std::vector<Axis> axes) : run_bytes_(run_bytes) {
  std::ranges::sort(axes, {}, kDestination);
  for (const Axis& axis : axes) {
    if (axis.count == 1) continue;
    // The bytes of a run are one more axis, with strides of 1.
    const Axis inner = axes_.empty() ? Axis{run_bytes_, 1, 1} : axes_.back();
    if (axis.destination_stride != inner.count * inner.destination_stride ||
        axis.source_stride != inner.count * inner.source_stride) {
      axes_.push_back(axis);
    } else if (axes_.empty()) {
      run_bytes_ *= axis.count;
    } else {
      axes_.back().count *= axis.count;
    }
  }
}

std::size_t Strided::runs() const {
  std::size_t runs = 1;
  for (const Axis& axis : axes_) runs *= axis.count;
  return runs;
}

std::size_t Strided::extent(Side side) const { return extent_of(run_bytes_, axes_, side); }

bool Strided::is_nested() const {
  std::size_t covered = run_bytes_;
  for (const Axis& axis : axes_) {
    if (axis.destination_stride < covered) return false;
    covered += (axis.count - 1) * axis.destination_stride;
  }
  return true;
}

bool Strided::may_overlap(std::uint64_t destination, std::uint64_t source) const {
  if (std::ranges::equal(axes_, axes_, {}, kDestination, kSource)) {
    return runs_overlap(run_bytes_, axes_, distance_between(destination, source));
  }
  return destination < source + extent(kSource) && source < destination + extent(kDestination);
}

std::pair<Strided, Strided> Strided::through_packed(Side order) const {
  std::vector<Axis> pack = axes_;
  std::ranges::sort(pack, {}, order);
  std::vector<Axis> unpack = pack;
  std::size_t stride = run_bytes_;
  for (std::size_t i = 0; i < pack.size(); ++i) {
    pack[i].destination_stride = unpack[i].source_stride = stride;
    stride *= pack[i].count;
  }
  return {{run_bytes_, std::move(pack)}, {run_bytes_, std::move(unpack)}};
}

void Strided::for_each_piece(Side side, const Fits& fits, const Visit& visit) const {
  struct Piece {
    std::size_t to;
    std::size_t from;
    Strided shape;
  };
  std::vector<Piece> pending = {{0, 0, *this}};
  while (!pending.empty()) {
    const Piece piece = std::move(pending.back());
    pending.pop_back();
    if (piece.shape.axes_.empty() || fits(piece.shape)) {
      visit(piece.to, piece.from, piece.shape);
      continue;
    }
    std::vector<Axis> axes = piece.shape.axes_;
    Axis& axis = *std::ranges::max_element(axes, {}, side);
    const std::size_t half = axis.count / 2;
    axis.count -= half;
    pending.push_back({piece.to + half * axis.destination_stride,
                       piece.from + half * axis.source_stride,
                       {piece.shape.run_bytes_, axes}});
    axis.count = half;
    pending.push_back({piece.to, piece.from, {piece.shape.run_bytes_, axes}});
  }
}

void copy_on_host(std::byte* destination, const std::byte* source, const Strided& shape) {
  switch (shape.run_bytes()) {
    case 1: return copy_runs<1>(destination, source, shape);
    case 2: return copy_runs<2>(destination, source, shape);
    case 4: return copy_runs<4>(destination, source, shape);
    case 8: return copy_runs<8>(destination, source, shape);
    default: return copy_runs<0>(destination, source, shape);
  }
}

}  // namespace yoke::detail
