"""The device's kernels that are composed of other operators, and so run wherever those run."""

import functools
from typing import Any

import torch
from torch.nn.modules._functions import SyncBatchNorm

from .._patching import Function, wrap
from . import accelerator_only, batch_norm, fused_layers, nested

# A library's kernels last as long as it does.
_library = torch.library.Library("aten", "IMPL")


def _without_autocast(kernel: Function, *args: Any, **kwargs: Any) -> Any:
    with torch._C._DisableAutocast():
        return kernel(*args, **kwargs)


def register() -> None:
    for name, kernel in (accelerator_only.KERNELS | batch_norm.KERNELS).items():
        _library.impl(name, functools.partial(_without_autocast, kernel), "PrivateUse1")
    wrap(SyncBatchNorm, "backward", batch_norm.sync_batch_norm_backward)
    fused_layers.register(_library)
    nested.register(_library)
