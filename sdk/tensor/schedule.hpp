// How a strided kernel covers one shape: its lanes, tiles, steps and splits, which source/strided.h
// describes. Whatever decides the order of a sum depends on the shape and the strides alone.
#pragma once

#include "tensor/definition.hpp"

namespace yoke::tensor {

class Schedule {
 public:
  // `strides` has one for each axis of the first cursor, then those of the second, and so on. It
  // must outlive the schedule.
  Schedule(const Compiler& compiler, const Definition& definition, Sizes shape,
           std::uint64_t reduced, Sizes strides);

  bool is_empty() const { return tiles_ == 0; }
  void launch(const Program& program, const Stream& stream, std::vector<const void*>& pointers,
              std::span<const std::uint64_t> numbers) const;

 private:
  // One or more of the shape's axes, along which each cursor has a constant stride.
  struct Axis {
    std::int64_t size = 1;
    int first = -1;  // The fastest of the shape's axes in it, or -1 for none.
    bool is_reduced = false;
  };

  std::int64_t stride(const Axis& axis, std::size_t cursor) const;
  void merge_axes(Sizes shape, std::uint64_t reduced);
  void choose_lanes();
  std::vector<std::uint64_t> parameters(std::span<const std::uint64_t> numbers) const;
  void launch_phases(const Program& program, const Stream& stream,
                     std::span<const void* const> pointers,
                     std::vector<std::uint64_t>& words) const;

  const Compiler& compiler_;
  const Definition& definition_;
  Sizes strides_;
  std::size_t cursors_;
  std::size_t reductions_;
  std::int64_t lanes_;
  std::size_t guide_ = 0;  // The cursor in whose order of memory the axes are taken.

  std::vector<Axis> axes_;       // The kept axes and then the reduced ones, each fastest first.
  std::size_t lane_axis_ = 0;    // In `axes_`.
  std::vector<Axis> host_axes_;  // Kept axes that don't fit in the parameters: the host loops.
  std::int64_t tiles_ = 1;
  std::int64_t steps_ = 1;
  std::int64_t splits_ = 1;
};

}  // namespace yoke::tensor
