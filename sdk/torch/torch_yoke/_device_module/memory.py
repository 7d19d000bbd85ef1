"""The devices' caching allocators: their statistics, their limits and their private pools."""

import contextlib
import pickle
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any

import torch

from .. import _C, _visibility
from . import _memory_reports, streams
from ._devices import Device, device_count, index_of, indexed

_fractions: dict[torch.device, float] = {}
_raw_allocations: dict[int, torch.UntypedStorage] = {}


def empty_cache() -> None:
    _visibility.reveal()
    torch.accelerator.empty_cache()


def _flattened(stats: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in stats.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def memory_stats_as_nested_dict(device: Device = None) -> dict[str, Any]:
    return torch._C._accelerator_getDeviceStats(index_of(device))


def memory_stats(device: Device = None) -> dict[str, Any]:
    """The keys are CUDA's, such as "active_bytes.all.peak"."""
    return OrderedDict(sorted(_flattened(memory_stats_as_nested_dict(device))))


def _bytes(device: Device, kind: str, metric: str) -> int:
    return int(memory_stats_as_nested_dict(device)[kind]["all"][metric])


def memory_allocated(device: Device = None) -> int:
    return _bytes(device, "allocated_bytes", "current")


def max_memory_allocated(device: Device = None) -> int:
    return _bytes(device, "allocated_bytes", "peak")


def memory_reserved(device: Device = None) -> int:
    return _bytes(device, "reserved_bytes", "current")


def max_memory_reserved(device: Device = None) -> int:
    return _bytes(device, "reserved_bytes", "peak")


def reset_peak_memory_stats(device: Device = None) -> None:
    torch._C._accelerator_resetPeakStats(index_of(device))


def reset_accumulated_memory_stats(device: Device = None) -> None:
    torch._C._accelerator_resetAccumulatedStats(index_of(device))


# Libraries still call these older names. As on CUDA, each of the resets resets all peaks.
memory_cached = memory_reserved
max_memory_cached = max_memory_reserved
reset_max_memory_allocated = reset_max_memory_cached = reset_peak_memory_stats


def memory_summary(device: Device = None, abbreviated: bool = False) -> str:
    stats = memory_stats_as_nested_dict(device)
    return _memory_reports.summary(indexed(device), stats, abbreviated)


def memory_snapshot(mempool_id: tuple[int, int] | None = None) -> list[dict[str, Any]]:
    """The segments of all devices with their blocks, or only those of one pool."""
    segments = (one for index in range(device_count()) for one in _memory_reports.segments(index))
    return [one for one in segments if mempool_id in (None, one["segment_pool_id"])]


def _snapshot(device: Device = None) -> dict[str, Any]:
    """The form that PyTorch's memory viewer reads. No history is kept, so the traces are empty."""
    return {"segments": memory_snapshot(), "device_traces": [[] for _ in range(device_count())]}


def _dump_snapshot(filename: str = "dump_snapshot.pickle") -> None:
    with open(filename, "wb") as file:
        pickle.dump(_snapshot(), file)


def host_memory_stats_as_nested_dict() -> dict[str, Any]:
    """The statistics of the current device's pinned memory."""
    _visibility.reveal()
    kinds = ("active_requests", "active_bytes", "allocations", "allocated_bytes")
    stats = {
        kind: dict(zip(_memory_reports.METRICS, row, strict=True))
        for kind, row in zip(kinds, _C.host_memory_stats(), strict=True)
    }
    segments = stats["allocations"]
    return {**stats, "num_host_alloc": segments["allocated"], "num_host_free": segments["freed"]}


def host_memory_stats() -> dict[str, Any]:
    return OrderedDict(sorted(_flattened(host_memory_stats_as_nested_dict())))


def reset_peak_host_memory_stats() -> None:
    _C.reset_peak_host_stats()


def reset_accumulated_host_memory_stats() -> None:
    _C.reset_accumulated_host_stats()


def mem_get_info(device: Device = None) -> tuple[int, int]:
    """The free and the total bytes. They are an estimate if the plugin doesn't report them."""
    return _C.memory_info(indexed(device))


def device_memory_used(device: Device = None) -> int:
    free, total = mem_get_info(device)
    return total - free


def set_per_process_memory_fraction(fraction: float, device: Device = None) -> None:
    """Limits what the cache may reserve to that part of the device's total."""
    if not isinstance(fraction, float):
        raise TypeError(f"the fraction of memory must be a float, not {fraction!r}")
    if not 0 <= fraction <= 1:
        raise ValueError(f"the fraction of memory must be between 0 and 1, not {fraction}")
    # A limit of 0 means none.
    limit = 0 if fraction == 1 else max(int(fraction * mem_get_info(device)[1]), 1)
    _C.set_memory_limit(indexed(device), limit)
    _fractions[indexed(device)] = fraction


def get_per_process_memory_fraction(device: Device = None) -> float:
    return _fractions.get(indexed(device), 1.0)


def caching_allocator_alloc(
    size: int, device: Device = None, stream: torch.Stream | None = None
) -> int:
    """Returns the address of that many bytes, for the stream or else the device's current one."""
    if size < 0:
        raise ValueError(f"can't allocate {size} bytes")
    if stream is None:
        stream = streams.current_stream(device)
    elif not isinstance(stream, torch.Stream):
        raise TypeError(f"the stream must be a torch.Stream or None, not {stream!r}")
    elif device is not None and stream.device != indexed(device):
        raise ValueError(f"the stream is on {stream.device}, not on {indexed(device)}")
    with streams.stream(stream):
        storage = torch.empty(size, dtype=torch.uint8, device=stream.device).untyped_storage()
    if size != 0:
        _raw_allocations[storage.data_ptr()] = storage
    return storage.data_ptr()


def caching_allocator_delete(mem_ptr: int) -> None:
    if mem_ptr != 0 and _raw_allocations.pop(mem_ptr, None) is None:
        raise ValueError(f"{mem_ptr:#x} is not from caching_allocator_alloc, or was freed already")


class MemPool:
    """Memory that only allocations inside `use_mem_pool` get. It is kept until the pool is gone."""

    def __init__(
        self, allocator: None = None, use_on_oom: bool = False, no_split: bool = False
    ) -> None:
        if allocator is not None or use_on_oom or no_split:
            raise NotImplementedError(
                "a yoke MemPool takes no allocator, use_on_oom or no_split: its memory comes from "
                "the plugin, is split as in the rest of the cache, and is never lent"
            )
        _visibility.reveal()
        self._pool = _C.MemoryPool()
        self._uses = 1

    @property
    def id(self) -> tuple[int, int]:
        return 0, self._pool.id()

    def use_count(self) -> int:
        return self._uses

    def snapshot(self) -> list[dict[str, Any]]:
        return memory_snapshot(self.id)


@contextlib.contextmanager
def use_mem_pool(pool: MemPool, device: Device = None) -> Iterator[None]:
    """Inside the `with`, this thread's allocations on the device come from the pool."""
    own = indexed(device)
    earlier = _C.exchange_pool(own, pool._pool)
    pool._uses += 1
    try:
        yield
    finally:
        pool._uses -= 1
        _C.exchange_pool(own, earlier)
