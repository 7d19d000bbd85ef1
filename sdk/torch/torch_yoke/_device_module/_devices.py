"""Finding, choosing and describing the devices."""

import sys
from typing import Any, NamedTuple

import torch

from .. import _C, _visibility

Device = torch.device | str | int | None

_has_started = False


def index_of(device: Device) -> int:
    if isinstance(device, str):
        device = torch.device(device)
    if isinstance(device, torch.device):
        if device.type != "yoke":
            raise ValueError(f"{device} is no yoke device")
        device = device.index
    if device is None:
        return current_device()
    if not isinstance(device, int):
        raise TypeError(f"a device is a torch.device, a str, an int or None, not {device!r}")
    if not 0 <= device < device_count():
        raise ValueError(f"there is no device yoke:{device}: the last is yoke:{device_count() - 1}")
    return device


def indexed(device: Device) -> torch.device:
    return torch.device("yoke", index_of(device))


def device_count() -> int:
    _visibility.reveal()
    return _C.device_count()


def is_available() -> bool:
    if _visibility.asks_about_any_device(sys._getframe(1)) and _visibility.is_hidden():
        return False
    return device_count() > 0


def init() -> None:
    global _has_started
    _visibility.reveal()
    _C.note_use()
    _has_started = True


def _lazy_init() -> None:
    """PyTorch calls this before it first makes a tensor on the device, or chooses a device."""
    global _has_started
    asker = sys._getframe(1).f_globals.get("__name__", "")
    if asker.startswith("torch.accelerator") and _visibility.is_hidden():
        _has_started = True  # PyTorch calls this only once.
    else:
        init()


def is_initialized() -> bool:
    """As for CUDA, a tensor that PyTorch makes for itself, such as a barrier's, doesn't count."""
    return _has_started and not _visibility.is_hidden()


def _is_in_bad_fork() -> bool:
    return False  # PyTorch asks this before seeding, which calls no plugin.


def current_device() -> int:
    _visibility.reveal()
    return _C.current_device()


def _is_negative(device: Device) -> bool:
    return isinstance(device, int) and device < 0


def set_device(device: Device) -> None:
    """A negative index changes nothing."""
    if not _is_negative(device):
        torch.accelerator.set_device_index(index_of(device))


class device:
    """Makes it current inside a `with`. None, a negative index and other kinds change nothing."""

    def __init__(self, device: Device) -> None:
        foreign = isinstance(device, torch.device) and device.type != "yoke"
        self.idx = -1 if device is None or foreign or _is_negative(device) else index_of(device)
        self._earlier: list[int] = []

    def __enter__(self) -> None:
        if self.idx >= 0:
            self._earlier.append(current_device())
            set_device(self.idx)

    def __exit__(self, *error: object) -> None:
        if self.idx >= 0:
            set_device(self._earlier.pop())


class device_of(device):
    """Makes the device of a tensor or a storage current inside a `with`."""

    def __init__(self, obj: torch.Tensor | torch.UntypedStorage) -> None:
        super().__init__(obj.device)


class DeviceProperties(NamedTuple):
    name: str
    plugin_device: str  # This is the device's name in YOKE_DEVICES.
    host_addressable: bool
    total_memory: int  # This is the total of `mem_get_info`.
    uuid: str  # This is empty if the plugin doesn't say.


def get_device_properties(device: Device = None) -> DeviceProperties:
    plugin_device, name, host_addressable, uuid = _C.describe(index_of(device))
    _, total = _C.memory_info(indexed(device))
    return DeviceProperties(name, plugin_device, host_addressable, total, uuid)


def get_device_name(device: Device = None) -> str:
    return _C.describe(index_of(device))[1]


def get_device_capability(device: Device = None) -> dict[str, Any]:
    """The properties as a dict, as XPU gives them. CUDA's pair of numbers has no meaning here."""
    capability = torch.accelerator.get_device_capability(index_of(device))
    return get_device_properties(device)._asdict() | capability


def can_device_access_peer(device: Device, peer_device: Device) -> bool:
    """Whether it uses the other's memory directly. As on CUDA, no device is its own peer."""
    own, peer = indexed(device), indexed(peer_device)
    return own != peer and _C.can_access_peer(own, peer)


def get_amp_supported_dtype() -> list[torch.dtype]:
    return [torch.float16, torch.bfloat16]


def is_bf16_supported(including_emulation: bool = True) -> bool:
    return True


def is_tf32_supported() -> bool:
    """Products of float32 tensors always keep their full precision."""
    return False
