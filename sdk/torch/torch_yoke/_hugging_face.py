"""Makes accelerate and transformers' Trainer use the device, which their fixed lists leave out.

Nothing here imports them, or changes a job that uses neither the device nor the backend.
"""

import functools
import inspect
import os
import sys
import warnings
from pathlib import Path
from types import ModuleType
from typing import Any

import torch

from . import _device_module, _visibility
from ._patching import Function, after_import, wrap

# Another major version may keep a private method and no longer call it.
_MAJOR_VERSIONS = {"accelerate": ["1"], "transformers": ["4", "5"]}
_missing: dict[str, list[str]] = {library: [] for library in _MAJOR_VERSIONS}


def _adapt(library: str, owner: type, name: str, wrapper: Function) -> None:
    """Wraps the method if it has the wrapper's parameters, and otherwise notes that it hasn't."""
    found = inspect.getattr_static(owner, name, None)
    target, attribute = (
        (found, "func") if type(found) is functools.cached_property else (owner, name)
    )
    method = getattr(target, attribute, None)
    expected = list(inspect.signature(wrapper).parameters)[1:]
    if inspect.isfunction(method) and list(inspect.signature(method).parameters) == expected:
        wrap(target, attribute, wrapper)
    else:
        _missing[library].append(f"{owner.__name__}.{name}({', '.join(expected)})")


def _require_adapted(library: str) -> None:
    version = sys.modules[library].__version__
    if _missing[library]:
        reason = f"it has no {' or '.join(_missing[library])}"
    elif version.partition(".")[0] not in _MAJOR_VERSIONS[library]:
        reason = "that major version is unknown"
    else:
        return
    raise RuntimeError(
        f"torch_yoke can't adapt {library} {version}: {reason}. Replicas could differ, or resume "
        f"with other random numbers. Install {library} {_MAJOR_VERSIONS[library][-1]}.x, or a "
        "newer torch_yoke."
    )


def _is_accelerator() -> bool:
    accelerator = torch.accelerator.current_accelerator()
    return accelerator is not None and accelerator.type == "yoke"


def _wants_device(state: Any, cpu: bool) -> bool:
    if cpu:
        return False
    if state.device is not None:  # ACCELERATE_TORCH_DEVICE has named it.
        return bool(state.device.type == "yoke")
    return _is_accelerator()


def _make_state(original: Function, self: Any, *args: Any, **kwargs: Any) -> None:
    if os.environ.get("ACCELERATE_TORCH_DEVICE", "").startswith("yoke"):
        _visibility.reveal()
    original(self, *args, **kwargs)
    if self.device.type == "yoke" or getattr(self, "backend", None) == "yoke":
        _require_adapted("accelerate")


def _prepare_backend(
    original: Function,
    self: Any,
    cpu: bool = False,
    sagemaker_dp: bool = False,
    backend: str | None = None,
) -> Any:
    if _wants_device(self, cpu) or backend == "yoke":
        chosen, kind = original(self, cpu, sagemaker_dp, backend)
        if kind.name in ("NO", "MULTI_CPU"):
            # MULTI_CPU is the one kind of job for which accelerate assumes no vendor, nor that each
            # rank has a device of its own.
            _, kind = original(self, True, sagemaker_dp, None)
            chosen = backend if kind.name == "NO" else backend or "yoke"
        return chosen, kind
    return original(self, cpu, sagemaker_dp, backend)


def _set_device(original: Function, self: Any) -> None:
    if not _wants_device(self, self._cpu):
        original(self)
        return
    index = getattr(self.device, "index", None)
    if index is None and self.distributed_type.name != "NO":
        index = self.local_process_index % _device_module.device_count()
    _device_module.set_device(index)
    self.device = torch.device("yoke", _device_module.current_device())


def _prepare_model(original: Function, self: Any, *args: Any, **kwargs: Any) -> Any:
    is_alone = self.num_processes == 1 and int(os.environ.get("WORLD_SIZE") or 1) > 1
    if is_alone and self.device.type == "cpu" and not self.state._cpu and _is_accelerator():
        raise RuntimeError(
            'accelerate chose the CPU before the program named the device "yoke", so each rank '
            "would train alone. Call torch.yoke.init() first, or set YOKE_DEVICES=all."
        )
    return original(self, *args, **kwargs)


def _setup_devices(original: Function, self: Any) -> Any:
    device = original(self)
    chosen: Any = getattr(self.distributed_state, "device", device)
    if chosen.type != "yoke" or self.use_cpu:
        return device
    self._n_gpu = 1
    return chosen


def _make_trainer(original: Function, self: Any, *args: Any, **kwargs: Any) -> None:
    original(self, *args, **kwargs)
    if "yoke" in (self.args.device.type, self.accelerator.device.type):
        _require_adapted("transformers")


def _state_file(trainer: Any, folder: str) -> Path:
    return Path(folder, f"rng_state_yoke_{trainer.args.process_index}.pth")


def _save_rng_state(original: Function, self: Any, output_dir: str) -> None:
    original(self, output_dir)
    if self.args.device.type == "yoke":
        torch.save(_device_module.get_rng_state(self.args.device), _state_file(self, output_dir))


def _load_rng_state(original: Function, self: Any, checkpoint: str | None) -> None:
    original(self, checkpoint)
    if checkpoint is None or self.args.device.type != "yoke":
        return
    if (file := _state_file(self, checkpoint)).exists():
        _device_module.set_rng_state(torch.load(file, weights_only=True), self.args.device)
    else:
        warnings.warn(f"{file} is missing, so the device's random numbers start anew", stacklevel=1)


def _validate_device_type(original: Function, device_type: str) -> None:
    # The hub has no kernels for the device, so each layer keeps its own code.
    if device_type != "yoke":
        original(device_type)


def _adapt_kernels(module: ModuleType) -> None:
    defining_module = inspect.getmodule(getattr(module, "kernelize", None))
    if hasattr(defining_module, "_validate_device_type"):
        wrap(defining_module, "_validate_device_type", _validate_device_type)


def _adapt_accelerate(module: ModuleType) -> None:
    wrap(module.PartialState, "__init__", _make_state)
    wrap(module.Accelerator, "prepare_model", _prepare_model)
    _adapt("accelerate", module.PartialState, "_prepare_backend", _prepare_backend)
    _adapt("accelerate", module.PartialState, "set_device", _set_device)


def _adapt_arguments(module: ModuleType) -> None:
    _adapt("transformers", module.TrainingArguments, "_setup_devices", _setup_devices)


def _adapt_trainer(module: ModuleType) -> None:
    wrap(module.Trainer, "__init__", _make_trainer)
    _adapt("transformers", module.Trainer, "_save_rng_state", _save_rng_state)
    _adapt("transformers", module.Trainer, "_load_rng_state", _load_rng_state)


def register() -> None:
    after_import("accelerate", _adapt_accelerate)
    after_import("kernels", _adapt_kernels)
    after_import("transformers.training_args", _adapt_arguments)
    after_import("transformers.trainer", _adapt_trainer)
