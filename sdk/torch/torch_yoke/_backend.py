"""The process-group backend, and Yoke's hooks for DDP."""

import atexit
import contextvars
import functools
import sys
from typing import Any

import torch
import torch.distributed as dist
from torch._C._distributed_c10d import GradBucket

from . import _C, _futures, _interrupts
from ._patching import Function, wrap


def _check_batch(original: Function, operations: list[dist.P2POp]) -> None:
    """The backend gets the messages of `batch_isend_irecv` one by one, too late to refuse them."""
    original(operations)
    if operations and _find_backend(operations[0].group, operations[0].tensor.device):
        _C.check_batch(
            [one.tensor for one in operations if one.op is dist.isend],
            [one.tensor for one in operations if one.op is not dist.isend],
        )


_device_id = contextvars.ContextVar[torch.device | None]("device_id", default=None)


def _note_device_id(original: Function, *args: Any, **kwargs: Any) -> Any:
    """PyTorch tells a backend of `device_id` only after its ranks have met."""
    device, backend = kwargs.get("device_id"), str(args[3] if args[3:] else kwargs["backend"])
    kind = getattr(device, "type", "cpu")
    is_ours = kind != "cpu" and ("yoke" in (backend, kind) or f"{kind}:yoke" in backend)
    token = _device_id.set(device if is_ours else None)
    try:
        return original(*args, **kwargs)
    finally:
        _device_id.reset(token)


@functools.cache
def _wrap_pytorch_once() -> None:
    _futures.watch()
    wrap(dist.distributed_c10d, "_check_p2p_op_list", _check_batch)


def _create(options: Any, _backend_options: Any) -> _C.Backend:
    # The profiler's events go by the group's name, if this has been registered as a built-in one.
    group = getattr(options, "process_group", None)
    name = "yoke" if group is None or group.name() == "custom" else group.name()
    _interrupts.watch()
    _wrap_pytorch_once()
    return _C.Backend.join(
        options.store,
        options.group_rank,
        options.group_size,
        options.timeout,
        options.global_ranks_in_group,
        name,
        _device_id.get(),
    )


def register(has_device: bool) -> None:
    devices = ["cpu", "yoke"] if has_device else ["cpu"]
    if torch.backends.cuda.is_built():
        devices.append("cuda")
        _C.set_native_plugin("hip" if torch.version.hip else "cuda")
    if torch.version.xpu:
        devices.append("xpu")
    dist.Backend.register_backend("yoke", _create, extended_api=True, devices=devices)
    wrap(dist.distributed_c10d, "_new_process_group_helper", _note_device_id)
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
