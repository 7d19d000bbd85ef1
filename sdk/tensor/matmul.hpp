// Batched matrix products, by the vendor's library or by Yoke's own kernel.
#pragma once

#include "tensor/tensor.hpp"

namespace yoke::tensor {

// Enqueues result = alpha * left * right + beta * addend. Each tensor has three axes, the batch
// first, and all have one float type. The addend has the result's shape, is ignored if beta is 0,
// and may be the result. Nothing else overlaps that.
void matmul(const Target& target, const Tensor& result, const Tensor& left, const Tensor& right,
            double alpha, const Tensor& addend, double beta);

}  // namespace yoke::tensor
