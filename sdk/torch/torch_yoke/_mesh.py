"""Lets a device mesh choose its rank's device, also where ranks have to share them."""

import os
from typing import Any

from torch.distributed.device_mesh import DeviceMesh

from . import _device_module
from ._patching import Function, wrap


def _set_up(original: Function, mesh: DeviceMesh) -> Any:
    # This comes first, since the mesh may make the default group, for the accelerator that it sees.
    if mesh.device_type == "yoke" and not _device_module.is_initialized():
        count = _device_module.device_count()
        if count == 1 or "LOCAL_RANK" in os.environ:
            _device_module.set_device(int(os.environ.get("LOCAL_RANK", 0)) % count)
    return original(mesh)


def register() -> None:
    wrap(DeviceMesh, "_setup_world_group_and_device", _set_up)
