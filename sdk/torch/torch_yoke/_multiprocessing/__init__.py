"""Passes the device's tensors to other processes, wherever `multiprocessing` pickles them.

As with CUDA, both processes then have the same memory. A plugin that can't share gets a copy.
"""

from multiprocessing.reduction import ForkingPickler
from typing import Any

import torch
from torch.multiprocessing.reductions import reduce_storage

from .. import _C
from .._patching import Function, wrap
from . import importer
from .exporter import Handle

Storage = torch.UntypedStorage


def _find_device(index: int, identity: tuple[str, str]) -> torch.device:
    """The receiver may number its devices otherwise."""
    for candidate in sorted(range(_C.device_count()), key=lambda other: other != index):
        if _C.identity(candidate) == identity:
            return torch.device("yoke", candidate)
    plugin, name = identity
    raise RuntimeError(
        f'another process has sent a tensor on the device "{name}" of the plugin {plugin}, which '
        "is none of this process's devices. Add it to YOKE_DEVICES, or send a CPU tensor."
    )


def _from_copy(index: int, identity: tuple[str, str], on_host: Storage) -> Any:
    return on_host.to(device=_find_device(index, identity))


def _from_handle(index: int, identity: tuple[str, str], handle: Handle) -> Storage:
    return importer.open_storage(_find_device(index, identity), handle)


def _reduce(storage: Storage) -> Any:
    if storage.device.type != "yoke":
        return reduce_storage(storage)
    index = storage.device.index
    torch.accelerator.current_stream(index).synchronize()
    if handle := importer.handle_for_sending(storage):
        return _from_handle, (index, _C.identity(index), handle)
    if storage.nbytes() and getattr(storage, "_must_be_shared", False):
        raise RuntimeError(
            f"share_memory_() was called on this tensor, but {storage.device} "
            f"({_C.identity(index)[0]}) can't share its memory with another process. Keep the "
            "tensor on the CPU, or send a clone if a copy will do."
        )
    return _from_copy, (index, _C.identity(index), storage.cpu())


def _share_memory(original: Function, self: Any, *args: Any, **kwargs: Any) -> Any:
    if self.device.type == "yoke":
        self._must_be_shared = True
    return original(self, *args, **kwargs)


def _is_shared(original: Function, self: Storage) -> Any:
    return _C.can_share_memory(self.device.index) if self.device.type == "yoke" else original(self)


def register() -> None:
    ForkingPickler.register(Storage, _reduce)
    wrap(Storage, "share_memory_", _share_memory)
    wrap(Storage, "is_shared", _is_shared)
