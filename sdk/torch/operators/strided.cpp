#include "operators/strided.hpp"

namespace torch_yoke {
namespace {

using Axes = c10::SmallVector<yoke::Axis, 6>;

// Yoke wants each stride of the destination to step over all that the smaller ones cover. Where
// `unfold` or `as_strided` has made one that doesn't, this loops over the shortest axis at fault.
void copy_along(const yoke::Stream& stream, std::byte* to, const std::byte* from,
                std::size_t element_bytes, Axes axes) {
  std::size_t covered = element_bytes;
  for (auto* axis = axes.begin(); axis != axes.end(); ++axis) {
    if (axis->destination_stride >= covered) {
      covered += (axis->count - 1) * axis->destination_stride;
      continue;
    }
    auto* const shortest = std::ranges::min_element(axes.begin(), axis + 1, {}, &yoke::Axis::count);
    const yoke::Axis loop = *shortest;
    axes.erase(shortest);
    for (std::size_t i = 0; i < loop.count; ++i) {
      copy_along(stream, to + i * loop.destination_stride, from + i * loop.source_stride,
                 element_bytes, axes);
    }
    return;
  }
  stream.copy_strided(to, from, element_bytes, axes);
}

}  // namespace

void copy_elements(const yoke::Stream& stream, const at::Tensor& to, const at::Tensor& from) {
  if (to.numel() == 0) return;
  const std::size_t size = to.itemsize();
  Axes axes;
  for (std::int64_t axis = -to.dim(); axis < 0; ++axis) {
    if (to.size(axis) == 1 || to.stride(axis) == 0) continue;
    const bool is_broadcast = -axis > from.dim() || from.size(axis) == 1;
    axes.push_back({static_cast<std::size_t>(to.size(axis)), to.stride(axis) * size,
                    is_broadcast ? 0 : from.stride(axis) * size});
  }
  std::ranges::sort(axes, {}, &yoke::Axis::destination_stride);
  copy_along(stream, static_cast<std::byte*>(to.mutable_data_ptr()),
             static_cast<const std::byte*>(from.const_data_ptr()), size, std::move(axes));
}

}  // namespace torch_yoke
