"""Says whether a library should use the device, and which one."""

import os

import torch

from .. import _device_module, _visibility


def is_named_for_accelerate() -> bool:
    return os.environ.get("ACCELERATE_TORCH_DEVICE", "").partition(":")[0] == "yoke"


def is_chosen_by_accelerate() -> bool:
    if "ACCELERATE_TORCH_DEVICE" in os.environ:
        return is_named_for_accelerate()
    return _visibility.is_accelerator()


def device_of_this_rank() -> torch.device:
    """Ranks share the devices if there are fewer of those."""
    index = None
    if is_named_for_accelerate():
        index = torch.device(os.environ["ACCELERATE_TORCH_DEVICE"]).index
    if index is None and (rank := int(os.environ.get("LOCAL_RANK", -1))) >= 0:
        index = rank % _device_module.device_count()
    return torch.device("yoke", _device_module.current_device() if index is None else index)
