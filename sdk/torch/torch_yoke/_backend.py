"""The process-group backend, and Yoke's hooks for DDP."""

import atexit
import contextvars
import functools
import inspect
import sys
import traceback
from datetime import timedelta
from typing import Any

import torch
import torch.distributed as dist
from torch._C._distributed_c10d import GradBucket

from . import _C, _futures, _interrupts, _recovery, _visibility
from ._patching import Function, wrap


def _check_batch(original: Function, operations: list[dist.P2POp]) -> None:
    """The backend gets the messages of `batch_isend_irecv` one by one, too late to refuse them."""
    original(operations)
    if operations and _find_backend(operations[0].group, operations[0].tensor.device):
        _C.check_batch(
            [one.tensor for one in operations if one.op is dist.isend],
            [one.tensor for one in operations if one.op is not dist.isend],
        )


# These are the arguments with which PyTorch is making a group. PyTorch 2.11 passes only some of
# them on to the backend.
_group_arguments = contextvars.ContextVar[dict[str, Any]]("group_arguments")


def _make_group(original: Function, *args: Any, **kwargs: Any) -> Any:
    bound = inspect.signature(original).bind(*args, **kwargs)
    # Left to choose, PyTorch would give the group a backend for the accelerator's tensors alone.
    if bound.arguments["backend"] == "undefined" and _visibility.is_accelerator():
        bound.arguments["backend"] = dist.Backend("yoke")
    token = _group_arguments.set(bound.arguments)
    try:
        return original(*bound.args, **bound.kwargs)
    finally:
        _group_arguments.reset(token)


def _bound_device(arguments: dict[str, Any]) -> torch.device | None:
    """The group's `device_id`, unless that is the CPU or another backend's device."""
    device, backend = arguments.get("device_id"), str(arguments.get("backend"))
    kind = getattr(device, "type", "cpu")
    is_ours = kind != "cpu" and ("yoke" in (backend, kind) or f"{kind}:yoke" in backend)
    return device if is_ours else None


def _arguments_of_loading_call() -> dict[str, Any]:
    """The call in which PyTorch has loaded the package began before it could be wrapped."""
    frames = (frame for frame, _ in traceback.walk_stack(None))
    calls = (one.f_locals for one in frames if one.f_code.co_name == "_new_process_group_helper")
    return dict(next(calls, {}))


def _monitored_barrier(
    original: Function,
    group: dist.ProcessGroup | None = None,
    timeout: timedelta | float | None = None,
    wait_all_ranks: bool = False,
) -> None:
    """PyTorch 2.11 refuses every backend but Gloo, by its name."""
    if not _find_backend(group, torch.device("cpu")):
        original(group, timeout, wait_all_ranks)
        return
    limit = timedelta(seconds=timeout) if isinstance(timeout, float) else timeout
    chosen: Any = group or dist.group.WORLD
    chosen.monitored_barrier(dist.default_pg_timeout if limit is None else limit, wait_all_ranks)


@functools.cache
def _wrap_pytorch_once() -> None:
    _futures.watch()
    _recovery.register()
    wrap(dist.distributed_c10d, "_check_p2p_op_list", _check_batch)


def prepare() -> None:
    """Comes before each backend is made."""
    _interrupts.watch()
    _wrap_pytorch_once()


def _create(options: Any, _backend_options: Any) -> _C.Backend:
    # The profiler's events go by the group's name, if this has been registered as a built-in one.
    group = getattr(options, "process_group", None)
    name = "yoke" if group is None or group.name() == "custom" else group.name()
    prepare()
    arguments = _group_arguments.get(None) or _arguments_of_loading_call()
    if getattr(options, "enable_reconfigure", False):
        return _C.Backend.make_reconfigurable(
            options.store,
            options.group_rank,
            options.group_size,
            options.timeout,
            name,
            _bound_device(arguments),
        )
    return _C.Backend.join(
        options.store,
        options.group_rank,
        options.group_size,
        options.timeout,
        options.global_ranks_in_group,
        (options.group_id, arguments.get("group_desc") or ""),
        name,
        _bound_device(arguments),
    )


@functools.cache
def register() -> None:
    """The import calls this. So does PyTorch, as the entry point of the backend's name."""
    has_device = torch._C._get_privateuse1_backend_name() == "yoke"
    devices = ["cpu", "yoke"] if has_device else ["cpu"]
    if torch.backends.cuda.is_built():
        devices.append("cuda")
        _C.set_native_plugin("hip" if torch.version.hip else "cuda")
    if torch.version.xpu:
        devices.append("xpu")
    dist.Backend.register_backend("yoke", _create, extended_api=True, devices=devices)
    wrap(dist.distributed_c10d, "_new_process_group_helper", _make_group)
    if torch.__version__ < "2.16":
        for owner in (dist, dist.distributed_c10d):
            wrap(owner, "monitored_barrier", _monitored_barrier)
    # Python keeps the exception that has ended a program.
    atexit.register(lambda: _C.drain_at_exit(hasattr(sys, "last_value")))


def _find_backend(
    group: dist.ProcessGroup | None, device: torch.device | None
) -> _C.Backend | None:
    group = group or dist.distributed_c10d._get_default_group()
    for candidate in getattr(group, "_device_types", []):
        if device is None or device.type == candidate.type:
            backend = group._get_backend(candidate)
            backend = getattr(backend, "wrapped_pg", backend)
            if isinstance(backend, _C.Backend):
                return backend
    return None


def backend_of(group: dist.ProcessGroup | None, device: torch.device | None = None) -> _C.Backend:
    """Yoke's backend in the group, for that device or else for any."""
    if backend := _find_backend(group, device):
        return backend
    raise ValueError(
        f'this needs the backend "yoke", but the group has "{dist.get_backend(group)}"'
    )


def _bucket_in(work: dist.Work) -> torch.futures.Future[torch.Tensor]:
    return work.get_future().then(lambda future: future.value()[0])


def fp16_hook(
    group: dist.ProcessGroup | None, bucket: GradBucket
) -> torch.futures.Future[torch.Tensor]:
    """For `register_comm_hook`: sends float32 gradients as float16, scaled to fit."""
    return _bucket_in(backend_of(group, bucket.buffer().device).reduce_in_fp16(bucket.buffer()))


def bf16_hook(
    group: dist.ProcessGroup | None, bucket: GradBucket
) -> torch.futures.Future[torch.Tensor]:
    """For `register_comm_hook`: sends float32 gradients as bfloat16."""
    return _bucket_in(backend_of(group, bucket.buffer().device).reduce_in_bf16(bucket.buffer()))
