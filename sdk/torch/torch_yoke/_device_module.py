"""`torch.yoke`, which has the shape of `torch.cuda`."""

import contextlib
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import torch
from torch.accelerator import (  # noqa: F401
    empty_cache,
    max_memory_allocated,
    max_memory_reserved,
    memory_allocated,
    memory_reserved,
    memory_stats,
    reset_peak_memory_stats,
)
from torch.accelerator import get_memory_info as mem_get_info  # noqa: F401

from . import _C, _visibility

Device = torch.device | str | int | None

_has_started = False


def _index_of(device: Device) -> int:
    if isinstance(device, str):
        device = torch.device(device)
    if isinstance(device, torch.device):
        if device.type != "yoke":
            raise ValueError(f"{device} is no yoke device")
        device = device.index
    if device is None:
        return current_device()
    if not 0 <= device < device_count():
        raise ValueError(f"there is no device yoke:{device}: the last is yoke:{device_count() - 1}")
    return device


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


def set_device(device: Device) -> None:
    torch.accelerator.set_device_index(_index_of(device))


def device(device: Device) -> contextlib.AbstractContextManager[None]:
    """Makes it current inside a `with`. None, a negative index and other kinds change nothing."""
    foreign = isinstance(device, torch.device) and device.type != "yoke"
    if device is None or foreign or (isinstance(device, int) and device < 0):
        return contextlib.nullcontext()
    return torch.accelerator.device_index(_index_of(device))


class DeviceProperties(NamedTuple):
    name: str
    plugin_device: str  # This is the device's name in YOKE_DEVICES.
    host_addressable: bool
    total_memory: int  # This is 0 if the plugin doesn't say.


def get_device_properties(device: Device = None) -> DeviceProperties:
    plugin_device, name, host_addressable, total = _C.describe(_index_of(device))
    return DeviceProperties(name, plugin_device, host_addressable, total)


def get_device_name(device: Device = None) -> str:
    return get_device_properties(device).name


def get_amp_supported_dtype() -> list[torch.dtype]:
    return [torch.float16, torch.bfloat16]


def is_bf16_supported(including_emulation: bool = True) -> bool:
    return True


Stream = torch.Stream
Event = torch.Event


def synchronize(device: Device = None) -> None:
    torch.accelerator.synchronize(_index_of(device))


def current_stream(device: Device = None) -> torch.Stream:
    return torch.accelerator.current_stream(_index_of(device))


def default_stream(device: Device = None) -> torch.Stream:
    now = current_stream(device)
    return torch.Stream(stream_id=0, device_index=now.device_index, device_type=now.device_type)


def set_stream(stream: torch.Stream) -> None:
    torch.accelerator.set_stream(stream)


@contextlib.contextmanager
def stream(stream: torch.Stream | None) -> Iterator[None]:
    """Makes it and its device current inside a `with`."""
    if stream is None:
        yield
        return
    with device(stream.device):
        before = current_stream()
        set_stream(stream)
        try:
            yield
        finally:
            set_stream(before)


def _generator(device: Device) -> torch.Generator:
    return _C.default_generator(_index_of(device))


def manual_seed(seed: int) -> None:
    _generator(None).manual_seed(seed)


def manual_seed_all(seed: int) -> None:
    _C.seed_all(int(seed) % 2**64)


def seed() -> None:
    _generator(None).seed()


def seed_all() -> None:
    manual_seed_all(_generator(0).seed())


def initial_seed() -> int:
    return _generator(None).initial_seed()


def get_rng_state(device: Device = None) -> torch.Tensor:
    return _generator(device).get_state()


def set_rng_state(new_state: torch.Tensor, device: Device = None) -> None:
    _generator(device).set_state(new_state.cpu())


def get_rng_state_all() -> list[torch.Tensor]:
    return [get_rng_state(index) for index in range(device_count())]


def set_rng_state_all(new_states: Iterable[torch.Tensor]) -> None:
    for index, state in enumerate(new_states):
        set_rng_state(state, index)


def __getattr__(name: str) -> Any:
    if name == "default_generators":
        return tuple(map(_generator, range(device_count())))
    # Without this, activation checkpointing recomputes dropout with another mask.
    if name == "_initialized":
        return _C.is_in_use()
    raise AttributeError(f"module 'torch.yoke' has no attribute {name!r}")
