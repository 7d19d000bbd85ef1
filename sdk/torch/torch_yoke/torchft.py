"""A process group for torchft, which must be installed. The package doesn't import this itself.

The import also teaches torchft the device's streams. As in the package's other adapters, each
comment that starts with "Upstream:" names the change that would replace a patch.
"""

import sys
from datetime import timedelta
from typing import Any

import torch
import torch.distributed as dist
import torchft  # type: ignore[import-not-found]
from torch._C._distributed_c10d import Store
from torchft.process_group import ProcessGroupWrapper  # type: ignore[import-not-found]

from . import _C, _backend, _device_module
from ._libraries.library import wrap_if_present
from ._patching import Function

__all__ = ["ProcessGroupYoke"]


class ProcessGroupYoke(ProcessGroupWrapper):  # type: ignore[misc]
    """Takes the place of `torchft.ProcessGroupGloo` or `ProcessGroupNCCL`, for any of the tensors
    that the backend "yoke" accepts. The `timeout` limits each call, and each change of members."""

    _timeout: timedelta

    def _create_pg(self, store: Store, rank: int, world_size: int) -> dist.ProcessGroup:
        if _missing:
            raise RuntimeError(
                f"torch_yoke can't adapt this torchft, which has no {' or '.join(_missing)}. Its "
                "replicas could come to differ. Install torchft 0.2, or a newer torch_yoke."
            )
        _backend.prepare()
        name = ("torchft", "")
        backend = _C.Backend.join(store, rank, world_size, self._timeout, [], name, "yoke", None)
        group = dist.ProcessGroup(store, rank, world_size)
        kind = dist.ProcessGroup.BackendType.CUSTOM
        group._set_default_backend(kind)
        for device in dist.Backend.backend_capability["yoke"]:
            group._register_backend(torch.device(device), kind, backend)
        return group

    def _opts_hook(self, opts: Any) -> Any:
        """Gives the call a timeout of its own, so that it isn't enqueued on a stream.

        torchft learns of a failure from the call's future, and then drops the step. The future of
        an enqueued call succeeds at once, and its failure would be raised in the training loop.
        """
        if opts is None:
            opts = dist.BarrierOptions()
        elif isinstance(opts, dist.ReduceOp | dist.ReduceOp.RedOpType):
            operation, opts = opts, dist.AllreduceOptions()
            opts.reduceOp = operation
        if opts.timeout <= timedelta(0):
            opts.timeout = self._timeout
        return opts

    def set_timeout(self, timeout: timedelta) -> None:
        super().set_timeout(timeout)
        if self._pg is not None:
            self._pg.set_timeout(timeout)

    def getBackendName(self) -> str:
        return "torchft-yoke"


def _wait(original: Function, work: Any, *args: Any, **kwargs: Any) -> Any:
    # Upstream: make the work's future after a failed wait too, since torchft's DDP needs it.
    has_succeeded = original(work, *args, **kwargs)
    if not has_succeeded and isinstance(work._manager._pg, ProcessGroupYoke):
        work._set_future_callback()
    return has_succeeded


def _get_stream_context(original: Function, stream: torch.Stream | None) -> Any:
    # Upstream: make any accelerator's stream current, and not only CUDA's and XPU's.
    is_ours = stream is not None and stream.device.type == "yoke"
    return _device_module.stream(stream) if is_ours else original(stream)


def _synchronize(original: Function) -> None:
    # Upstream: wait for any accelerator's current stream.
    original()
    if _C.is_in_use():
        _device_module.current_stream().synchronize()


def _to_cpu(original: Function, values: list[Any], pin_memory: bool) -> Any:
    # Upstream: copy a checkpoint's tensors from any device, since the receiver may have another.
    is_ours = [isinstance(one, torch.Tensor) and one.device.type == "yoke" for one in values]
    copies = [one.cpu() if ours else one for one, ours in zip(values, is_ours, strict=True)]
    return original(copies, pin_memory)


def _adapt() -> list[str]:
    """Returns the names of the functions that this version of torchft lacks."""
    modules = [module for name, module in sys.modules.items() if name.startswith("torchft.")]
    patches: list[tuple[list[Any], str, Function]] = [
        ([getattr(torchft.manager, "_ManagedWork", None)], "wait", _wait),
        (modules, "get_stream_context", _get_stream_context),
        (modules, "synchronize", _synchronize),
        (modules, "_to_cpu", _to_cpu),
    ]
    missing = []
    for owners, name, wrapper in patches:
        # Each module that has imported a function has a name of its own for it.
        wrapped = [wrap_if_present(owner, name, wrapper) for owner in owners]
        if not any(wrapped):
            missing.append(name)
    return missing


_missing = _adapt()
