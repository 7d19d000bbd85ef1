"""Makes PyTorch's records of a shrunk group right, once the backend has shrunk.

By itself, `shrink_group` would:
- take the excluded ranks, which are numbers in the group, for global ranks;
- keep the old numbers of the default group's ranks;
- register the backend for one type of device only;
- connect to the store again, even if the dead rank served it;
- count a group that the other ranks don't count, so that the next group's name differs among them.
"""

import contextvars
import warnings
from typing import Any

import torch.distributed as dist
from torch._C._distributed_c10d import PrefixStore, Store
from torch.distributed import distributed_c10d

from .. import _C
from .._patching import Function, wrap
from .store import replace_if_served

_new_group = contextvars.ContextVar[tuple[dist.ProcessGroup, Store]]("new_group")


def _group_for(backend: _C.Backend, parent: Any, store: Store) -> dist.ProcessGroup:
    name = f"{parent.group_name}:shrunk"
    group: Any = dist.ProcessGroup(PrefixStore(f"{name}/", store), backend.rank(), backend.size())
    if parent.bound_device_id is not None:
        group.bound_device_id = parent.bound_device_id
    for device in parent._device_types:
        if device.type in dist.Backend.backend_capability["yoke"]:
            group._register_backend(device, dist.ProcessGroup.BackendType.CUSTOM, backend)
    group._set_default_backend(dist.ProcessGroup.BackendType.CUSTOM)
    group._set_group_name(name)
    group._set_group_desc(parent.group_desc)
    return group  # type: ignore[no-any-return]


def _create(original: Function, backend: Any, ranks: Any, metadata: Any, *args: Any) -> Any:
    if not isinstance(backend, _C.Backend):
        return original(backend, ranks, metadata, *args)
    group, metadata["store"] = _new_group.get()
    metadata["new_group_name"] = group.group_name
    return group


def _finalize(original: Function, info: Any, excluded: set[int], backend: Any, *args: Any) -> Any:
    if not isinstance(backend, _C.Backend):
        return original(info, excluded, backend, *args)
    world, parent = distributed_c10d._world, info["process_group"]
    kept, store, group_count = backend.parent_ranks(), world.pg_map[parent][1], world.group_count
    if info["is_default_group"]:
        global_ranks, ended = list(range(len(kept))), _backends_in(list(world.pg_map))
        # A reconfigurable group's store is where new processes find it.
        if not backend.is_reconfigurable():
            store = replace_if_served(store, backend)
    else:
        global_ranks, ended = [dist.get_global_rank(parent, rank) for rank in kept], []

    token = _new_group.set((_group_for(backend, parent, store), store))
    try:
        group = original(info, excluded, backend, *args)
    finally:
        _new_group.reset(token)
    world.pg_group_ranks[group] = {outer: rank for rank, outer in enumerate(global_ranks)}
    world.group_count = group_count
    # PyTorch has only aborted the other groups, whose failures would stay on the device's streams.
    for other in ended:
        other.shutdown()

    if kept != [rank for rank in range(info["group_size"]) if rank not in excluded]:
        warnings.warn(
            f"shrink_group was to exclude the ranks {sorted(excluded)}, but the new group has the "
            f"ranks {kept} of the old one: another rank has failed too, or passed another list",
            RuntimeWarning,
            stacklevel=5,
        )
    return group


def _backends_in(groups: list[Any]) -> list[Any]:
    backends = (group._get_backend(device) for group in groups for device in group._device_types)
    return [backend for backend in backends if isinstance(backend, _C.Backend)]


def register() -> None:
    wrap(distributed_c10d, "_finalize_shrunk_group", _finalize)
    wrap(distributed_c10d, "_create_shrunk_process_group", _create)
