"""Decides whether the import registers the device "yoke".

PyTorch has one accelerator at a time, and an outside device displaces its own. Autograd then fails
on CUDA tensors, and `fork_rng` and default device meshes turn to the outside device.
"""

import os
from pathlib import Path

import torch


def _has_driver_for_this_build() -> bool:
    # /dev/dxg is the GPU under WSL.
    if torch.version.hip:
        nodes = ["kfd", "dxg"]
    elif torch.version.cuda:
        nodes = ["nvidia[0-9]*", "dxg"]
    elif torch.version.xpu:
        nodes = ["dri/renderD*", "dxg"]
    else:
        nodes = []
    return any(any(Path("/dev").glob(node)) for node in nodes)


def _pytorch_has_accelerator() -> bool:
    # Asking PyTorch starts the vendor's runtime. After that no forked child can use a GPU, and
    # CUDA_VISIBLE_DEVICES and its like are no longer read. So it is asked only where none is seen.
    return _has_driver_for_this_build() or torch.cuda.is_available() or torch.xpu.is_available()


def wants_device() -> bool:
    if setting := os.environ.get("YOKE_DEVICES", "").strip():
        return setting != "none"
    has_outside_device = torch._C._get_privateuse1_backend_name() != "privateuseone"
    return not (has_outside_device or _pytorch_has_accelerator())
