#include "tensor/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace yoke::tensor {
namespace {

// The first words of the parameters after the pointers' offsets, as source/strided.h has them.
enum Word : std::uint8_t { kWork, kPerGroup, kTiles, kSteps, kPerSplit, kPhase };

}  // namespace

Schedule::Schedule(const Compiler& compiler, const Definition& definition, Sizes shape,
                   std::uint64_t reduced, Sizes strides)
    : compiler_(compiler),
      definition_(definition),
      strides_(strides),
      cursors_(definition.cursors()),
      reductions_(definition.count(Part::Role::reduction)),
      lanes_(definition.lanes(compiler)) {
  // A map follows its first output, and any other kernel its first operand.
  guide_ = std::min<std::size_t>(1, cursors_ - 1);
  if (reductions_ == 0 && definition.count(Part::Role::output) != 0) {
    const auto output = std::ranges::find(definition.parts, Part::Role::output, &Part::role);
    guide_ = 1 + std::ranges::count_if(definition.parts.begin(), output, &Part::has_cursor);
  }
  merge_axes(shape, reduced);
  choose_lanes();
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const std::int64_t count = i == lane_axis_ ? divide_up(axes_[i].size, lanes_) : axes_[i].size;
    (axes_[i].is_reduced ? steps_ : tiles_) *= count;
  }
  if (std::ranges::count(host_axes_, 0, &Axis::size) != 0) tiles_ = 0;
  // Splitting gives a GPU enough groups, and keeps each lane's sum short and so accurate.
  constexpr std::int64_t kLongestWhole = 512;
  constexpr std::int64_t kEnoughGroups = 2048;
  if (reductions_ != 0 && steps_ > kLongestWhole && tiles_ != 0) {
    const auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(steps_)));
    const std::int64_t wanted = std::clamp<std::int64_t>(kEnoughGroups / tiles_, 1, root);
    splits_ = divide_up(steps_, divide_up(steps_, wanted));
  }
}

std::int64_t Schedule::stride(const Axis& axis, std::size_t cursor) const {
  return axis.first < 0 ? 0 : strides_[cursor * (strides_.size() / cursors_) + axis.first];
}

void Schedule::merge_axes(Sizes shape, std::uint64_t reduced) {
  std::vector<Axis> all;
  for (int axis = static_cast<int>(shape.size()); axis-- > 0;) {
    if (shape[axis] != 1) all.push_back({shape[axis], axis, (reduced >> axis & 1) != 0});
  }
  std::ranges::sort(all, {}, [&](const Axis& axis) {
    const bool keeps_its_place = axis.is_reduced && reductions_ == 0;
    // An axis along which the guide is broadcast comes last.
    const auto distance = static_cast<std::uint64_t>(stride(axis, guide_) - 1);
    return std::tuple(axis.is_reduced, keeps_its_place ? 0 : distance, -axis.first);
  });
  for (const Axis& axis : all) {
    bool continues = !axes_.empty() && axes_.back().is_reduced == axis.is_reduced;
    for (std::size_t cursor = 0; continues && cursor < cursors_; ++cursor) {
      continues = stride(axis, cursor) == stride(axes_.back(), cursor) * axes_.back().size;
    }
    if (continues) {
      axes_.back().size *= axis.size;
    } else {
      axes_.push_back(axis);
    }
  }
  if (axes_.empty() || (axes_[0].is_reduced && reductions_ == 0))
    axes_.insert(axes_.begin(), Axis{});
  while (axes_.size() > definition_.rank()) {
    const auto kept = std::ranges::count(axes_, false, &Axis::is_reduced);
    require(kept > (reductions_ == 0 ? 1 : 0), "too many reduced axes");
    const auto shortest =
        std::ranges::min_element(axes_.begin(), axes_.begin() + kept, {}, &Axis::size);
    host_axes_.push_back(*shortest);
    axes_.erase(shortest);
  }
}

// The lanes run along the axis that is closest in memory, unless that is too short to fill them.
void Schedule::choose_lanes() {
  constexpr std::int64_t kShortest = 16;
  const auto cost = [&](const Axis& axis) {
    const bool is_allowed = !axis.is_reduced || reductions_ != 0;
    const std::int64_t shortfall =
        lanes_ == 1 ? 0 : std::max<std::int64_t>(kShortest - axis.size, 0);
    return std::tuple(!is_allowed, shortfall, static_cast<std::uint64_t>(stride(axis, guide_) - 1));
  };
  lane_axis_ = std::ranges::min_element(axes_, {}, cost) - axes_.begin();
}

std::vector<std::uint64_t> Schedule::parameters(std::span<const std::uint64_t> numbers) const {
  const Axis& lane_axis = axes_[lane_axis_];
  std::vector<std::uint64_t> words;
  words.reserve(96);
  const auto add = [&](auto... values) {
    (words.push_back(static_cast<std::uint64_t>(values)), ...);
  };
  add(0, 0, tiles_, steps_, std::max<std::int64_t>(divide_up(steps_, splits_), 1), -1,
      lane_axis.size, lane_axis.is_reduced, std::ranges::count(axes_, false, &Axis::is_reduced),
      axes_.size());
  const std::size_t rank = definition_.rank();
  for (const Axis& axis : axes_)
    add(&axis == &lane_axis ? divide_up(axis.size, lanes_) : axis.size);
  words.resize(words.size() + rank - axes_.size());
  for (const Axis& axis : axes_) {
    const bool has_lanes = &axis == &lane_axis;
    add(has_lanes ? lanes_ : 0);
    for (std::size_t cursor = 1; cursor < cursors_; ++cursor)
      add(stride(axis, cursor) * (has_lanes ? lanes_ : 1));
  }
  words.resize(words.size() + (rank - axes_.size()) * cursors_);
  add(1);
  for (std::size_t cursor = 1; cursor < cursors_; ++cursor) add(stride(lane_axis, cursor));
  words.insert(words.end(), numbers.begin(), numbers.end());
  return words;
}

void Schedule::launch_phases(const Program& program, const Stream& stream,
                             std::span<const void* const> pointers,
                             std::vector<std::uint64_t>& words) const {
  const std::int64_t unit = reductions_ == 0 ? compiler_.group_size() : 1;
  const auto launch = [&](std::int64_t work) {
    const std::int64_t cost =
        tiles_ * steps_ * std::min(lanes_, axes_[lane_axis_].size) * std::ssize(pointers);
    const std::int64_t groups = compiler_.groups_for(divide_up(work, unit), cost);
    const std::int64_t per_group = divide_up(divide_up(work, groups), unit) * unit;
    words[kWork] = work;
    words[kPerGroup] = per_group;
    program.launch(stream, divide_up(work, per_group), pointers, words);
  };
  // A split softmax, for example, takes three launches. Phase 0 saves the partial maxima. Phase 1
  // combines those and saves the partial sums. Phase 2 combines both, and writes the outputs.
  if (splits_ > 1) {
    for (words[kPhase] = 0; words[kPhase] < reductions_; ++words[kPhase]) launch(tiles_ * splits_);
  }
  launch(tiles_ * (definition_.count(Part::Role::output) != 0 ? splits_ : 1));
}

void Schedule::launch(const Program& program, const Stream& stream,
                      std::vector<const void*>& pointers,
                      std::span<const std::uint64_t> numbers) const {
  std::vector<std::uint64_t> words = parameters(numbers);
  Buffer partials;
  if (splits_ > 1) {
    partials = stream.allocate(reductions_ * splits_ * tiles_ * lanes_ * sizeof(std::uint64_t));
    pointers[1] = partials.data();
  }
  if (host_axes_.empty()) return launch_phases(program, stream, pointers, words);

  require(definition_.count(Part::Role::position) == 0 && steps_ != 0, "too many axes");
  std::int64_t launches = 1;
  for (const Axis& axis : host_axes_) launches *= axis.size;
  for (std::int64_t index = 0; index < launches; ++index) {
    std::vector<const void*> moved = pointers;
    auto pointer = moved.begin() + Definition::kOwnPointers;
    std::size_t cursor = 1;
    for (const Part& part : definition_.parts) {
      std::int64_t rest = index;
      for (const Axis& axis : part.has_cursor() ? std::span(host_axes_) : std::span<const Axis>()) {
        *pointer = static_cast<const std::byte*>(*pointer) +
                   rest % axis.size * stride(axis, cursor) * size_of(part.stored);
        rest /= axis.size;
      }
      pointer += part.has_pointer() ? 1 : 0;
      cursor += part.has_cursor() ? 1 : 0;
    }
    launch_phases(program, stream, moved, words);
  }
}

}  // namespace yoke::tensor
