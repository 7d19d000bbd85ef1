// Yoke's 16-bit hooks for a communicator that enqueues its calls.
#pragma once

#include <ATen/core/Tensor.h>

#include "backend/task_communicator.hpp"

namespace torch_yoke {

// Works like yoke::fp16_hook if `narrow` is at::kHalf, and otherwise like yoke::bf16_hook, with the
// same collectives and bits. It uses PyTorch's operators, so that the scale stays on the device and
// a graph's memory comes from PyTorch's allocator.
void enqueue_average(TaskCommunicator& communicator, const at::Tensor& bucket,
                     at::ScalarType narrow);

}  // namespace torch_yoke
