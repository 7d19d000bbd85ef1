"""Brings PyTorch's records of the default group up to date when that has been reconfigured."""

from typing import Any

import torch
import torch.distributed as dist
from torch.distributed import distributed_c10d

from .. import _C
from .._patching import Function, wrap


def _reconfigure(original: Function, group: Any, *args: Any, **kwargs: Any) -> Any:
    work = original(group, *args, **kwargs)
    world = distributed_c10d._world
    if group not in world.pg_map or not group._device_types:
        return work
    # Of Yoke's groups, only the default one can be reconfigured.
    backend = group._get_backend(group._device_types[0])
    if not isinstance(backend, _C.Backend):
        return work
    world.pg_group_ranks[group] = {rank: rank for rank in range(group.size())}
    distributed_c10d._update_default_pg(group)
    # A new group is named after the number of groups so far, and a new process has made none.
    count = torch.tensor([world.group_count], device="cpu")
    backend.allreduce([count], op=dist.ReduceOp.MAX).wait()  # type: ignore[attr-defined]
    world.group_count = int(count)
    return work


def register() -> None:
    if hasattr(dist.ProcessGroup, "reconfigure"):
        wrap(dist.ProcessGroup, "reconfigure", _reconfigure)
