// The tables of operators, each from its file in the folder `families`, and what those share.
#pragma once

#include "kernels/call.hpp"

namespace torch_yoke {

DeviceOperators attention_operators();
DeviceOperators complex_operators();
DeviceOperators convolution_operators();
DeviceOperators embedding_operators();
DeviceOperators factory_operators();
DeviceOperators grid_sampling_operators();
DeviceOperators indexing_operators();
DeviceOperators loss_operators();
DeviceOperators normalization_operators();
DeviceOperators optimizer_operators();
DeviceOperators pointwise_operators();
DeviceOperators pooling_operators();
DeviceOperators product_operators();
DeviceOperators rearranging_operators();
DeviceOperators reduction_operators();
DeviceOperators resampling_operators();
DeviceOperators scan_operators();
DeviceOperators sorting_operators();
DeviceOperators transformer_operators();

// Enqueues result = alpha * left * right + beta * addend, for matrices or batches of them. The
// addend is broadcast, and may be undefined.
void multiply(const Call& call, const Tensor& result, const Tensor& left, const Tensor& right,
              double alpha = 1, const Tensor& addend = {}, double beta = 0);

// Returns false unless the call is a `mul` with a complex result.
bool try_complex_product(Call& call);
// Copies between two tensors of one complex type, of which just one is a conjugate view.
void copy_conjugate(const yoke::tensor::Target& target, const Tensor& to, const Tensor& from);

// Adds to a kernel that has `x` the reductions `top` and `scale`, and `probability`, the softmax of
// x. With `is_safe`, that is 0 where all of a row is minus infinity.
Kernel& add_softmax(Kernel& kernel, bool is_safe);

// Returns the window's argument of that name as depth, height and width, of which the operator has
// the last `axes`. The others are `otherwise`.
std::array<std::int64_t, 3> window_argument(const Call& call, const char* name, std::int64_t axes,
                                            std::int64_t otherwise);

// Returns the N of an operator whose name has "Nd".
std::int64_t spatial_axes_of(const Call& call);

}  // namespace torch_yoke
