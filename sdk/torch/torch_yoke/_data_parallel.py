"""Lets nn.DataParallel copy between the devices. PyTorch's own functions for that call CUDA."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch._utils import _get_device_index, _handle_complex
from torch.nn.parallel import comm

from . import _visibility
from ._patching import Function, wrap


def _device(device: Any) -> torch.device:
    index = _get_device_index(device, optional=True, allow_cpu=True)
    return torch.device("cpu") if index == -1 else torch.device("yoke", index)


def _is_ours(tensor: Tensor) -> bool:
    return tensor.device.type == "yoke" or (tensor.is_cpu and _visibility.is_accelerator())


def _scatter(
    original: Function,
    tensor: Tensor,
    devices: Sequence[Any] | None = None,
    chunk_sizes: Sequence[int] | None = None,
    dim: int = 0,
    streams: Any = None,
    **options: Any,
) -> Any:
    if devices is None or options or not _is_ours(tensor):
        return original(tensor, devices, chunk_sizes, dim, streams, **options)
    real = _handle_complex(tensor)
    chunks = real.split(list(chunk_sizes), dim) if chunk_sizes else real.chunk(len(devices), dim)
    # A small batch has fewer chunks than there are devices.
    return tuple(chunk.to(_device(to)) for chunk, to in zip(chunks, devices, strict=False))


def _gather(
    original: Function,
    tensors: Sequence[Tensor],
    dim: int = 0,
    destination: Any = None,
    **options: Any,
) -> Any:
    if options or not tensors or tensors[0].device.type != "yoke":
        return original(tensors, dim, destination, **options)
    return torch.cat([_handle_complex(part).to(_device(destination)) for part in tensors], dim)


def _broadcast_coalesced(
    original: Function, tensors: Sequence[Tensor], devices: Sequence[Any], *args: Any, **kwargs: Any
) -> Any:
    if not tensors or tensors[0].device.type != "yoke":
        return original(tensors, devices, *args, **kwargs)
    return [[_handle_complex(tensor).to(_device(to)) for tensor in tensors] for to in devices]


def register() -> None:
    wrap(comm, "scatter", _scatter)
    wrap(comm, "gather", _gather)
    wrap(comm, "broadcast_coalesced", _broadcast_coalesced)
