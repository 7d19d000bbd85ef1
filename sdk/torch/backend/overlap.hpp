// Whether elements of tensors share memory. The answers are exact, so views that only interleave,
// such as a matrix's columns, don't overlap. A tensor that isn't dense overlaps nothing.
#pragma once

#include <ATen/core/Tensor.h>

namespace torch_yoke {

bool overlaps_itself(const at::Tensor& tensor);
bool overlap(const at::Tensor& one, const at::Tensor& other);
// Returns the indices of two tensors that overlap each other, the lower first.
std::optional<std::pair<std::size_t, std::size_t>> overlapping_pair(at::TensorList tensors);

}  // namespace torch_yoke
