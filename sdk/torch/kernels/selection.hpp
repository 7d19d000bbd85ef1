// The elements of a tensor that index tensors pick, for a gather or a scatter.
#pragma once

#include "kernels/call.hpp"

namespace torch_yoke {

// For each index of `shape`, one element is picked. Along some of the tensor's axes it moves with
// that index, by `strides`, and along the others it is where the index tensors say.
class Selection {
 public:
  enum class Negative : std::uint8_t { fails, wraps };

  Selection(const Call& call, Tensor tensor, at::IntArrayRef shape, at::IntArrayRef strides,
            Negative negative);

  // Picks along the axis as `gather` does, with the shape of `index`.
  static Selection by_element(const Call& call, const Tensor& tensor, std::int64_t axis,
                              const Tensor& index);
  // Picks whole slices, as `index_select` does.
  static Selection by_slice(const Call& call, const Tensor& tensor, std::int64_t axis,
                            const Tensor& index, Negative negative = Negative::fails);
  // Picks as tensor[indices] does.
  static Selection by_indices(const Call& call, const Tensor& tensor,
                              const std::vector<Tensor>& indices);

  // `index` is broadcast to the shape.
  void add_index(const Tensor& index, std::int64_t axis);
  at::IntArrayRef shape() const { return shape_; }

  // An index that is out of range gives 0, and a failure at the next wait.
  void gather(const Tensor& out) const;
  // Sets each element to `code`, of its `old` value and `value`, or just to `value` for null. Where
  // one is picked twice, the updates are in row-major order. An index that is out of range writes
  // nothing.
  void scatter(const Tensor& values, const char* code = nullptr) const;

 private:
  // Adds `picked`, the tensor as a table, the `offset` in it, and whether that is `valid`.
  void describe(Kernel& kernel, at::IntArrayRef strides) const;

  const Call& call_;
  Tensor tensor_;
  at::DimVector shape_;
  at::DimVector strides_;
  Negative negative_;
  std::vector<std::pair<Tensor, std::int64_t>> indices_;  // Each with its axis.
};

}  // namespace torch_yoke
