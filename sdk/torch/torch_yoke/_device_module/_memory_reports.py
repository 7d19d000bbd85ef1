"""Puts a cache's state into the forms that CUDA's tools and their users know."""

from collections.abc import Iterator
from typing import Any

import torch

from .. import _C

METRICS = ("current", "peak", "allocated", "freed")

# These are in the order of yoke::BlockInfo::State.
_STATES = ("active_allocated", "active_pending_free", "inactive")
_ROWS = {
    "allocated_bytes": "Allocated memory",
    "active_bytes": "Active memory",
    "requested_bytes": "Requested memory",
    "reserved_bytes": "Reserved memory",
    "inactive_split_bytes": "Non-releasable memory",
    "allocation": "Allocations",
    "active": "Active allocations",
    "segment": "Reserved segments",
    "inactive_split": "Non-releasable blocks",
}


def _size(amount: int) -> str:
    for unit, shift in (("TiB", 40), ("GiB", 30), ("MiB", 20), ("KiB", 10)):
        if amount >> shift:
            return f"{amount / (1 << shift):.1f} {unit}"
    return f"{amount} B"


def _line(label: str, cells: list[str]) -> str:
    return f"{label:<22}" + "".join(f"{cell:>13}" for cell in cells)


def summary(device: torch.device, stats: dict[str, Any], abbreviated: bool) -> str:
    lines = [
        f"Memory summary of {device}",
        f"Out of memory: {stats['num_ooms']}; retries: {stats['num_alloc_retries']}",
        _line("", ["Current", "Peak", "Total added", "Total freed"]),
    ]
    parts = {} if abbreviated else {"large_pool": "  large pool", "small_pool": "  small pool"}
    for kind, title in _ROWS.items():
        show = _size if kind.endswith("bytes") else str
        for pool, label in ({"all": title} | parts).items():
            lines.append(_line(label, [show(stats[kind][pool][metric]) for metric in METRICS]))
    return "\n".join(lines) + "\n"


def segments(index: int) -> Iterator[dict[str, Any]]:
    for start, is_small, pool, stream, rows in _C.memory_segments(torch.device("yoke", index)):
        blocks: list[dict[str, Any]] = []
        sizes = [0] * len(_STATES)
        for state, size, requested in rows:
            blocks.append(
                {
                    "address": start + sum(sizes),
                    "size": size,
                    "requested_size": requested,
                    "state": _STATES[state],
                    "frames": [],
                }
            )
            sizes[state] += size
        allocated, pending, _ = sizes
        yield {
            "device": index,
            "address": start,
            "total_size": sum(sizes),
            "allocated_size": allocated,
            "active_size": allocated + pending,
            "requested_size": sum(block["requested_size"] for block in blocks),
            "stream": stream,
            "segment_type": "small" if is_small else "large",
            "segment_pool_id": (0, pool),
            "is_expandable": False,
            "frames": [],
            "blocks": blocks,
        }
