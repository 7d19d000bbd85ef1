// Copies between tensors of any strides, which write the destination's elements and nothing else.
#pragma once

#include <ATen/core/Tensor.h>

#include <yoke/stream.hpp>

namespace torch_yoke {

// The tensors must have the same type and must not overlap, and `from` must broadcast to `to`.
// Elements of `to` may share memory if they get the same value.
void copy_elements(const yoke::Stream& stream, const at::Tensor& to, const at::Tensor& from);

}  // namespace torch_yoke
