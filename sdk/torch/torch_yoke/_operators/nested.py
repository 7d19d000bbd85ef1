"""Nested tensors.

Most of the CPU's kernels for them touch no memory, and only call dense operators on the buffer. So
they serve the device too.
"""

import functools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch._C import DispatchKey

aten = torch.ops.aten
_NESTED = "NestedTensorPrivateUse1"

# These have dense arguments.
_CONSTRUCTORS = (
    "_nested_from_padded",
    "_nested_tensor_from_mask",
    "_nested_tensor_from_mask_left_aligned",
    "_nested_view_from_buffer",
)
# These have a nested argument. The CPU's kernels for some others, such as `sum`, do read memory.
_AS_ON_THE_CPU = """
    _fused_sdp_choice _nested_from_padded_and_nested_example _nested_select_backward
    _nested_tensor_size _nested_tensor_storage_offsets _nested_tensor_strides _safe_softmax _softmax
    _softmax_backward_data _to_copy abs abs_ add add_ alias all bmm cat chunk clone copy_ cos detach
    div embedding empty_like eq fill_ ge gelu gelu_ gelu_backward gt is_same_size isinf isnan
    isneginf isposinf linear linear_backward logical_not logical_not_ masked_fill matmul
    matmul_backward mul mul_ narrow native_dropout native_dropout_backward neg neg_ normal_
    ones_like relu relu_ select sgn sgn_ silu silu_ silu_backward sin split_with_sizes sqrt squeeze
    sub tanh tanh_ threshold_backward to_padded_tensor transpose unbind unsqueeze
    value_selecting_reduction_backward values view where zero_
"""


def _with_buffer(like: Tensor, buffer: Tensor) -> Tensor:
    layout = (
        like._nested_tensor_size(),
        like._nested_tensor_strides(),
        like._nested_tensor_storage_offsets(),
    )
    return torch._nested_view_from_buffer(buffer.reshape(-1), *layout)


class PaddedBatch:
    """A nested tensor of sequences as a dense one, with no wait for the device."""

    def __init__(self, nested: Tensor) -> None:
        self._nested = nested.contiguous()
        lengths, width = nested._nested_tensor_size()[:, :1], nested.size(-1)
        is_padding = torch.arange(int(lengths.max()), device="cpu") >= lengths
        self._rows = is_padding.logical_not().flatten().nonzero().flatten().to(nested.device)
        self.is_padding = is_padding.to(nested.device)
        values = self._nested.values().view(-1, width)
        padded = values.new_zeros(is_padding.numel(), width).index_copy_(0, self._rows, values)
        self.tensor = padded.view(*is_padding.shape, width)

    def nest(self, padded: Tensor) -> Tensor:
        """Drops the padding of a tensor that has this batch's shape."""
        return _with_buffer(self._nested, padded.flatten(0, 1).index_select(0, self._rows))


def _as_rows(nested: Tensor, shape: Sequence[int]) -> Tensor:
    if tuple(nested.size(dim) for dim in range(-len(shape), 0)) != tuple(shape):
        raise ValueError(f"the nested tensor's last sizes are not {list(shape)}")
    return nested.contiguous().values().view(-1, *shape)


def _layer_norm(input: Tensor, shape: Sequence[int], *rest: Any) -> tuple[Tensor, Tensor, Tensor]:
    output, mean, rstd = aten.native_layer_norm(_as_rows(input, shape), shape, *rest)
    return _with_buffer(input.contiguous(), output), mean, rstd


def _layer_norm_backward(
    grad_output: Tensor, input: Tensor, shape: Sequence[int], *rest: Any
) -> tuple[Tensor | None, ...]:
    rows = _as_rows(grad_output, shape), _as_rows(input, shape)
    for_input, *others = aten.native_layer_norm_backward(*rows, shape, *rest)
    return None if for_input is None else _with_buffer(input.contiguous(), for_input), *others


def _as_on_the_cpu(name: str, key: DispatchKey, *args: Any, **kwargs: Any) -> Any:
    packet, _, overload = name.partition(".")
    operator = getattr(getattr(aten, packet), overload or "default")
    return operator._op_dk(key, *args, **kwargs)


def register(library: torch.library.Library) -> None:
    for name in _CONSTRUCTORS:
        library.impl(name, functools.partial(_as_on_the_cpu, name, DispatchKey.CPU), "PrivateUse1")
    library.impl("native_layer_norm", _layer_norm, _NESTED)
    library.impl("native_layer_norm_backward", _layer_norm_backward, _NESTED)
    allowed = {f"aten::{name}" for name in _AS_ON_THE_CPU.split()}
    for qualified in torch._C._dispatch_get_registrations_for_dispatch_key("NestedTensorCPU"):
        if qualified.partition(".")[0] in allowed:
            name = qualified.removeprefix("aten::")
            kernel = functools.partial(_as_on_the_cpu, name, DispatchKey.NestedTensorCPU)
            library.impl(name, kernel, _NESTED)
