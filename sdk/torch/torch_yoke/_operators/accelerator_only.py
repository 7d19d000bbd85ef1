"""Operators that have a kernel for CUDA, but none for the CPU to fall back on."""

from collections.abc import Sequence

import torch
from torch import Tensor

from .._patching import Function


def _fused_dropout(
    input: Tensor, keep: float, generator: torch.Generator | None = None
) -> tuple[Tensor, Tensor]:
    mask = torch.empty_like(input, dtype=torch.uint8).bernoulli_(keep, generator=generator)
    return _masked_scale(input, mask, 1 / keep), mask


def _masked_scale(input: Tensor, mask: Tensor, scale: float) -> Tensor:
    return input * mask * scale


def _depthwise_convolution(
    input: Tensor,
    weight: Tensor,
    kernel_size: Sequence[int],
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    *,
    out: Tensor | None = None,
) -> Tensor:
    no_padding = [0] * len(kernel_size)
    result = torch.convolution(
        input, weight, bias, stride, padding, dilation, False, no_padding, input.shape[1]
    )
    return result if out is None else out.resize_(result.shape).copy_(result)


def _rms_norm_backward(
    grad_output: Tensor,
    input: Tensor,
    shape: Sequence[int],
    rstd: Tensor,
    weight: Tensor | None,
    wanted: Sequence[bool],
) -> tuple[Tensor | None, Tensor | None]:
    inner = list(range(-len(shape), 0))
    rstd = rstd.reshape(*input.shape[: -len(shape)], *[1] * len(shape))
    normalized, gradient = input * rstd, grad_output.to(rstd.dtype)
    scaled = gradient if weight is None else gradient * weight
    for_input = for_weight = None
    if wanted[0]:
        along = (scaled * normalized).mean(inner, keepdim=True)
        for_input = ((scaled - normalized * along) * rstd).to(input.dtype)
    if wanted[1] and weight is not None:
        for_weight = (gradient * normalized).sum_to_size(*shape).to(weight.dtype)
    return for_input, for_weight


KERNELS: dict[str, Function] = {
    "_fused_dropout": _fused_dropout,
    "_masked_scale": _masked_scale,
    "_conv_depthwise2d": _depthwise_convolution,
    "_conv_depthwise2d.out": _depthwise_convolution,
    "conv_depthwise3d": _depthwise_convolution,
    "_fused_rms_norm_backward": _rms_norm_backward,
}
