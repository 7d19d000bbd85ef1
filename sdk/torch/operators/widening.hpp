// Computes in 32-bit floats where CUDA takes a narrower type and the CPU doesn't.
#pragma once

#include "operators/operator_info.hpp"

namespace torch_yoke {

// Runs the CPU's kernel on the stack, whose tensors are the host's. If the kernel lacks a narrow
// type among them, it runs on wider copies, and each result is rounded once. It then starts from
// the same values and the same state of the generator as the call that was refused.
void call_cpu_kernel(const c10::OperatorHandle& op, OperatorInfo& info, torch::jit::Stack& stack);

// PyTorch's transforms refuse 16-bit floats, before they reach any kernel, on all devices but its
// own GPUs. This widens them first.
void register_fourier_transforms();

}  // namespace torch_yoke
