#include "backend/overlap.hpp"

#include <algorithm>

namespace torch_yoke {
namespace {

// A tensor's bytes, as runs of one length that are repeated along some axes.
struct Footprint {
  struct Axis {
    std::int64_t stride;  // The stride is in bytes.
    std::int64_t size;
  };

  explicit Footprint(const at::Tensor& tensor) {
    if (tensor.layout() != at::kStrided || tensor.is_nested() || tensor.numel() == 0) return;
    begin = reinterpret_cast<std::intptr_t>(tensor.const_data_ptr());
    run = tensor.element_size();
    for (std::int64_t i = 0; i < tensor.dim(); ++i) {
      if (tensor.size(i) > 1) axes.push_back({tensor.stride(i) * run, tensor.size(i)});
    }
    std::ranges::sort(axes, {}, &Axis::stride);
    while (!axes.empty() && axes.front().stride == run) {
      run *= axes.front().size;
      axes.erase(axes.begin());
    }
    end = begin + run;
    for (const Axis& axis : axes) end += axis.stride * (axis.size - 1);
  }

  // How many bytes it spans if addresses are taken modulo `pitch`.
  std::int64_t width_within(std::int64_t pitch) const {
    std::int64_t width = run;
    for (const Axis& axis : axes) width += axis.stride % pitch * (axis.size - 1);
    return width;
  }

  // Returns the sorted addresses of the runs. That costs as much as a copy, so it is the last
  // resort.
  std::vector<std::int64_t> starts() const {
    std::vector<std::int64_t> all = {begin};
    for (const Axis& axis : axes) {
      const std::size_t inner = all.size();
      for (std::int64_t i = 1; i < axis.size && (axis.stride != 0 || i == 1); ++i) {
        for (std::size_t j = 0; j < inner; ++j) all.push_back(all[j] + i * axis.stride);
      }
    }
    std::ranges::sort(all);
    return all;
  }

  std::int64_t begin = 0;
  std::int64_t end = 0;
  std::int64_t run = 0;
  c10::SmallVector<Axis, 4> axes;  // They are sorted by rising stride.
};

// Whether the two lie in different columns of a matrix whose rows have `pitch` bytes.
bool are_side_by_side(const Footprint& one, const Footprint& other, std::int64_t pitch) {
  const std::int64_t distance = ((other.begin - one.begin) % pitch + pitch) % pitch;
  return one.width_within(pitch) <= distance && distance + other.width_within(pitch) <= pitch;
}

bool storages_are_disjoint(const c10::Storage& one, const c10::Storage& other) {
  const auto first = reinterpret_cast<std::uintptr_t>(one.data());
  const auto second = reinterpret_cast<std::uintptr_t>(other.data());
  return first + one.nbytes() <= second || second + other.nbytes() <= first;
}

bool intersect(const Footprint& one, const Footprint& other) {
  if (one.end <= other.begin || other.end <= one.begin) return false;
  for (const Footprint::Axis& axis : one.axes) {
    if (axis.stride != 0 && are_side_by_side(one, other, axis.stride)) return false;
  }
  const std::vector<std::int64_t> theirs = other.starts();
  return std::ranges::any_of(one.starts(), [&](std::int64_t start) {
    const auto next = std::ranges::upper_bound(theirs, start - other.run);
    return next != theirs.end() && *next < start + one.run;
  });
}

}  // namespace

bool overlaps_itself(const at::Tensor& tensor) {
  if (tensor.layout() != at::kStrided || tensor.is_nested() || tensor.is_contiguous()) return false;
  const Footprint own(tensor);
  bool is_nested = true;
  std::int64_t inner = own.run;
  for (const Footprint::Axis& axis : own.axes) {
    if (axis.stride < own.run) return true;
    is_nested = is_nested && axis.stride >= inner;
    inner += axis.stride * (axis.size - 1);
  }
  if (is_nested) return false;
  const std::vector<std::int64_t> starts = own.starts();
  const auto collide = [&](std::int64_t first, std::int64_t next) {
    return next < first + own.run;
  };
  return std::ranges::adjacent_find(starts, collide) != starts.end();
}

bool overlap(const at::Tensor& one, const at::Tensor& other) {
  // This is the usual case, and on the path of short collectives.
  if (one.has_storage() && other.has_storage() &&
      storages_are_disjoint(one.storage(), other.storage()))
    return false;
  return one.device() == other.device() && intersect(Footprint(one), Footprint(other));
}

std::optional<std::pair<std::size_t, std::size_t>> overlapping_pair(at::TensorList tensors) {
  if (tensors.size() < 2) return std::nullopt;
  std::vector<std::pair<Footprint, std::size_t>> all;
  all.reserve(tensors.size());
  for (std::size_t i = 0; i < tensors.size(); ++i) all.emplace_back(Footprint(tensors[i]), i);
  std::ranges::sort(all, {}, [](const auto& entry) { return entry.first.begin; });
  for (auto one = all.begin(); one != all.end(); ++one) {
    for (auto other = one + 1; other != all.end() && other->first.begin < one->first.end; ++other) {
      if (tensors[one->second].device() == tensors[other->second].device() &&
          intersect(one->first, other->first)) {
        return std::minmax(one->second, other->second);
      }
    }
  }
  return std::nullopt;
}

}  // namespace torch_yoke
