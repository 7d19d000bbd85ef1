"""Lets safetensors load onto the device, which PEFT and accelerate ask it to do."""

from types import ModuleType
from typing import Any

import torch

from .. import _device_module
from .._patching import Function, after_import, wrap


def _open(original: Function, *args: Any, **kwargs: Any) -> Any:
    # Upstream: pass a device name that it doesn't know on to PyTorch, as it does with a bare index.
    if str(device := kwargs.get("device", "")).partition(":")[0] == "yoke":
        index = torch.device(device).index
        kwargs["device"] = _device_module.current_device() if index is None else index
    return original(*args, **kwargs)


def _adapt(module: ModuleType) -> None:
    if hasattr(module, "safe_open"):
        wrap(module, "safe_open", _open)


def register() -> None:
    # `safe_open` is a compiled class, so only the names by which these modules call it can change.
    for name in ("safetensors.torch", "accelerate.utils.modeling", "accelerate.utils.offload"):
        after_import(name, _adapt)
