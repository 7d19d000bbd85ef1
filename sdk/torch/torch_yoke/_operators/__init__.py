"""The device's kernels that are composed of other operators, and so run wherever those run."""

import functools
from typing import Any

import torch

from .._patching import Function
from . import accelerator_only, batch_norm, fused_layers, nested, sync_batch_norm

# A library's kernels last as long as it does.
_library = torch.library.Library("aten", "IMPL")


def _without_autocast(kernel: Function, *args: Any, **kwargs: Any) -> Any:
    with torch._C._DisableAutocast():
        return kernel(*args, **kwargs)


def register() -> None:
    for name, kernel in (accelerator_only.KERNELS | batch_norm.KERNELS).items():
        _library.impl(name, functools.partial(_without_autocast, kernel), "PrivateUse1")
    sync_batch_norm.register()
    fused_layers.register(_library)
    nested.register(_library)
