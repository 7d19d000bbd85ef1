"""Makes accelerate run a job of several ranks on the device, or on the CPU with the backend."""

import os
import sys
import warnings
from types import ModuleType
from typing import Any

import torch.distributed as dist

from .. import _device_module, _visibility
from .._patching import Function, after_import
from . import choice
from .library import Library

_accelerate = Library("accelerate", "1")


def _wants_device(cpu: bool) -> bool:
    return not cpu and choice.is_chosen_by_accelerate()


def _make_state(original: Function, self: Any, *args: Any, **kwargs: Any) -> None:
    # Upstream: none. This only tells the package that the device is named, and checks the others.
    if choice.is_named_for_accelerate():
        _visibility.reveal()
    original(self, *args, **kwargs)
    if self.device.type == "yoke" or getattr(self, "backend", None) == "yoke":
        _accelerate.require_adapted()


def _prepare_backend(
    original: Function,
    self: Any,
    cpu: bool = False,
    sagemaker_dp: bool = False,
    backend: str | None = None,
) -> Any:
    # Upstream: take the default from `dist.get_default_backend_for_device`, and keep a backend that
    # the program has named for the CPU.
    chosen, kind = original(self, cpu, sagemaker_dp, backend)
    if kind.name in ("NO", "MULTI_CPU") and (backend == "yoke" or _wants_device(cpu)):
        # MULTI_CPU is the one kind of job that accelerate starts without asking for a vendor.
        _, kind = original(self, True, sagemaker_dp, None)
        chosen = backend if kind.name == "NO" else backend or "yoke"
    return chosen, kind


def _set_device(original: Function, self: Any) -> None:
    # Upstream: a `DistributedType` for any device of `torch.accelerator`.
    kinds = type(self.distributed_type)
    if self.backend == "yoke" and self.distributed_type is kinds.NO:
        # The backend's entry point has imported this package, after `_prepare_backend` had run.
        self.distributed_type = kinds.MULTI_CPU
    if not _wants_device(self._cpu):
        original(self)
        return
    self.device = choice.device_of_this_rank()
    _device_module.set_device(self.device)
    if self.distributed_type is kinds.MULTI_CPU:
        # This kind has FSDP and joins uneven inputs, and from here on it calls nothing of CUDA's.
        self.distributed_type = kinds.MULTI_GPU


def _has_another_index(state: Any) -> bool:
    on_device = state.device.type == "yoke" and state.distributed_type.name != "NO"
    return bool(on_device and state.device.index != state.local_process_index)


def _wait_for_everyone(original: Function, self: Any) -> None:
    # Upstream: give the barrier `device.index` instead of `local_process_index`.
    if _has_another_index(self):
        dist.barrier(device_ids=[self.device.index])
    else:
        original(self)


def _check_the_cpu_is_meant(accelerator: Any) -> None:
    if accelerator.device.type != "cpu" or accelerator.num_processes > 1:
        return
    if _wants_device(accelerator.state._cpu):
        cause = 'accelerate chose the CPU before the program named the device "yoke"'
        remedy = "Call torch.yoke.init() first, or set YOKE_DEVICES=all."
        if int(os.environ.get("WORLD_SIZE") or 1) > 1:
            raise RuntimeError(f"{cause}, so each rank would train alone. {remedy}")
        warnings.warn(f"{cause}, so the model runs on the CPU. {remedy}", stacklevel=1)


def _prepare_model(original: Function, self: Any, model: Any, *args: Any, **kwargs: Any) -> Any:
    # Upstream: give DDP `device.index` instead of `local_process_index`.
    _check_the_cpu_is_meant(self)
    if not _has_another_index(self) or self.verify_device_map(model):
        return original(self, model, *args, **kwargs)
    # With this setting, DDP gets no index and takes the parameters' device.
    with sys.modules["accelerate.utils"].patch_environment(accelerate_bypass_device_map="true"):
        return original(self, model, *args, **kwargs)


def _adapt(module: ModuleType) -> None:
    _accelerate.wrap(module.PartialState, "__init__", _make_state)
    _accelerate.wrap(module.PartialState, "_prepare_backend", _prepare_backend)
    _accelerate.wrap(module.PartialState, "set_device", _set_device)
    _accelerate.wrap(module.PartialState, "wait_for_everyone", _wait_for_everyone)
    _accelerate.wrap(module.Accelerator, "prepare_model", _prepare_model)


def register() -> None:
    after_import("accelerate", _adapt)
