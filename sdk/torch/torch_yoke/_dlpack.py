"""Gives the device's tensors the DLPack type of their memory, so that other libraries can use it.

PyTorch would call them all kDLExtDev, which only PyTorch itself can take back.
"""

import sys
import traceback
from typing import Any

import torch
from torch.utils.dlpack import DLDeviceType

from . import _C
from ._patching import Function, wrap

_CPU = (DLDeviceType.kDLCPU, 0)
_NO_SYNCHRONIZATION = -1


def _is_for_pytorch() -> bool:
    """Whether `torch.from_dlpack` is asking, perhaps through a subclass or a function mode."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        module = frame.f_globals.get("__name__", "")
        if module == "torch.utils.dlpack":
            return True
        is_between = module.startswith(("torch.", "torch_yoke."))
        if not is_between and frame.f_code.co_name != "__torch_function__":
            break
    return False


def _device_for(tensor: torch.Tensor) -> tuple[DLDeviceType, int]:
    kind, index = _C.dlpack_device(tensor.device.index)
    if kind == 0 or _is_for_pytorch():
        return DLDeviceType.kDLExtDev, tensor.device.index
    return _CPU if kind == DLDeviceType.kDLCPU else (DLDeviceType(kind), index)


def _device(original: Function, self: torch.Tensor) -> Any:
    return _device_for(self) if self.device.type == "yoke" else original(self)


def _export(original: Function, self: torch.Tensor, **options: Any) -> Any:
    if self.device.type != "yoke":
        return original(self, **options)
    device = _device_for(self)
    wanted = options.pop("dl_device", None) or device
    if tuple(wanted) != device:
        if tuple(wanted) != _CPU or options.get("copy") is False:
            raise BufferError(
                f"a tensor on {self.device} has the DLPack device {device}, not {wanted}. "
                "It can only be copied to the CPU."
            )
        return original(self.cpu(), **options | {"copy": None})
    # DLPack has no way to say that the elements are to be negated.
    if self.is_neg():
        raise BufferError("Can't export tensors with the negative bit set")
    capsule = original(self, **options)
    if device[0] != DLDeviceType.kDLExtDev:
        _C.set_dlpack_device(capsule, *device)
        # The consumer's stream is none of Yoke's, so the host does the waiting.
        if device == _CPU or options.get("stream") != _NO_SYNCHRONIZATION:
            torch.accelerator.current_stream(self.device).synchronize()
    return capsule


def register() -> None:
    wrap(torch.Tensor, "__dlpack_device__", _device)
    wrap(torch.Tensor, "__dlpack__", _export)
