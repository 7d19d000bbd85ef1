"""SyncBatchNorm's autograd function, where PyTorch's own doesn't suit the device.

PyTorch's waits for the device unless CUDA is capturing a graph. On a rank whose batch is empty, it
gives its collectives the input's type instead of the statistics', and the input no gradient.
"""

from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor
from torch.nn.modules._functions import SyncBatchNorm

from .._patching import Function, wrap


def _forward(original: Function, context: Any, input: Tensor, *arguments: Any) -> Any:
    if input.device.type != "yoke" or arguments[-1] < 2:
        return original(context, input, *arguments)
    weight, bias, running_mean, running_var, eps, momentum, group, ranks = arguments
    channels = input.shape[1]
    if input.numel():
        mean, invstd = torch.batch_norm_stats(input, eps)
        own = torch.cat([mean, invstd, mean.new_full([1], input.numel() // channels)])
    else:
        dtype = torch.promote_types(input.dtype, torch.float32)
        own = input.new_zeros(2 * channels + 1, dtype=dtype)
    gathered = [torch.empty_like(own) for _ in range(ranks)]
    dist.all_gather(gathered, own, group)
    means, invstds, counts = torch.stack(gathered).split([channels, channels, 1], 1)
    mean, invstd = torch.batch_norm_gather_stats_with_counts(
        input, means, invstds, running_mean, running_var, momentum, eps, counts.flatten()
    )
    context.save_for_backward(input, weight, mean, invstd, counts.to(torch.int32))
    context.process_group = group
    return torch.batch_norm_elemt(input, weight, bias, mean, invstd, eps)


def _backward(original: Function, context: Any, grad_output: Tensor) -> Any:
    if grad_output.device.type != "yoke" or grad_output.numel():
        return original(context, grad_output)
    gradients: list[Tensor | None] = [None] * len(context.needs_input_grad)
    if context.needs_input_grad[0]:
        mean = context.saved_tensors[2]
        dist.all_reduce(mean.new_zeros(2 * len(mean)), group=context.process_group)
        gradients[0] = torch.zeros_like(grad_output)
    return tuple(gradients)


def register() -> None:
    wrap(SyncBatchNorm, "forward", _forward)
    wrap(SyncBatchNorm, "backward", _backward)
