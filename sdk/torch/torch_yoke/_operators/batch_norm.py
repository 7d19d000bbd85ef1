"""The steps of batch normalisation, between which SyncBatchNorm puts its collectives.

PyTorch has them only for accelerators. As on CUDA, statistics are at least float32.
"""

import torch
from torch import Tensor

from .._patching import Function


def _widened(tensor: Tensor) -> Tensor:
    return tensor.to(torch.promote_types(tensor.dtype, torch.float32))


def _all_but_channels(input: Tensor) -> list[int]:
    if input.dim() < 2:
        raise ValueError(f"batch normalisation needs 2 or more dimensions, not {input.dim()}")
    return [0, *range(2, input.dim())]


def _along_channels(values: Tensor, input: Tensor) -> Tensor:
    return values.reshape(input.shape[1], *[1] * (input.dim() - 2))


def _centered(input: Tensor, mean: Tensor) -> Tensor:
    return _widened(input) - _along_channels(mean, input)


def _scale(invstd: Tensor, weight: Tensor | None) -> Tensor:
    return invstd if weight is None else invstd * weight


def _stats(input: Tensor, eps: float) -> tuple[Tensor, Tensor]:
    variance, mean = torch.var_mean(_widened(input), _all_but_channels(input), correction=0)
    invstd = (variance + eps).rsqrt()
    return mean, invstd if eps else invstd.masked_fill(variance == 0, 0)


def _gather_stats_with_counts(
    input: Tensor,
    means: Tensor,
    invstds: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    momentum: float,
    eps: float,
    counts: Tensor,
) -> tuple[Tensor, Tensor]:
    means, counts = _widened(means), _widened(counts).reshape(-1, 1)
    total = counts.sum()
    mean = (means * counts).sum(0) / total
    variances = _widened(invstds).square().reciprocal() - eps
    # A rank with no samples has an invstd of 0.
    squares = ((variances + (means - mean).square()) * counts).where(counts > 0, 0).sum(0)
    for running, value in ((running_mean, mean), (running_var, squares / (total - 1))):
        if running is not None:
            running.copy_((1 - momentum) * _widened(running) + momentum * value)
    return mean, (squares / total + eps).rsqrt()


def _gather_stats(
    input: Tensor,
    means: Tensor,
    invstds: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    momentum: float,
    eps: float,
    count: int,
) -> tuple[Tensor, Tensor]:
    counts = _widened(means).new_full([len(means)], count)
    return _gather_stats_with_counts(
        input, means, invstds, running_mean, running_var, momentum, eps, counts
    )


def _elemt(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    mean: Tensor,
    invstd: Tensor,
    eps: float,
    *,
    out: Tensor | None = None,
) -> Tensor:
    result = _centered(input, mean) * _along_channels(_scale(invstd, weight), input)
    if bias is not None:
        result += _along_channels(bias, input)
    return result.to(input.dtype) if out is None else out.resize_(input.shape).copy_(result)


def _backward_reduce(
    grad_output: Tensor,
    input: Tensor,
    mean: Tensor,
    invstd: Tensor,
    weight: Tensor | None,
    for_input: bool,
    for_weight: bool,
    for_bias: bool,
) -> tuple[Tensor | None, ...]:
    gradient, dims = _widened(grad_output), _all_but_channels(input)
    sum_dy = gradient.sum(dims)
    sum_dy_xmu = (gradient * _centered(input, mean)).sum(dims)
    dtype = (mean if weight is None else weight).dtype
    return (
        sum_dy if for_input else None,
        sum_dy_xmu if for_input else None,
        (sum_dy_xmu * invstd).to(dtype) if for_weight else None,
        sum_dy.to(dtype, copy=True) if for_bias else None,
    )


def _backward_elemt(
    grad_output: Tensor,
    input: Tensor,
    mean: Tensor,
    invstd: Tensor,
    weight: Tensor | None,
    sum_dy: Tensor,
    sum_dy_xmu: Tensor,
    counts: Tensor,
) -> Tensor:
    total = counts.sum()
    slope = _along_channels(invstd.square() * sum_dy_xmu / total, input)
    result = _widened(grad_output) - _along_channels(sum_dy / total, input)
    result -= _centered(input, mean) * slope
    return (result * _along_channels(_scale(invstd, weight), input)).to(input.dtype)


KERNELS: dict[str, Function] = {
    "batch_norm_stats": _stats,
    "batch_norm_gather_stats": _gather_stats,
    "batch_norm_gather_stats_with_counts": _gather_stats_with_counts,
    "batch_norm_elemt": _elemt,
    "batch_norm_elemt.out": _elemt,
    "batch_norm_backward_reduce": _backward_reduce,
    "batch_norm_backward_elemt": _backward_elemt,
}
