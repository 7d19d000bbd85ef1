"""Makes transformers train, load and run its pipelines on the device."""

import inspect
import warnings
from pathlib import Path
from types import ModuleType
from typing import Any

import torch

from .. import _device_module, _visibility
from .._patching import Function, after_import, wrap
from . import choice
from .library import Library, wrap_if_present

_transformers = Library("transformers", "4", "5")


def _has_bf16(original: Function) -> bool:
    # Upstream: ask `is_bf16_supported` of `torch.get_device_module()`.
    return original() or choice.is_chosen_by_accelerate()


def _setup_devices(original: Function, self: Any) -> Any:
    # Upstream: keep the device that accelerate has chosen in a single process too.
    device = original(self)
    chosen: Any = getattr(self.distributed_state, "device", device)
    if chosen.type != "yoke" or self.use_cpu:
        return device
    self._n_gpu = 1
    return chosen


def _adapt_arguments(module: ModuleType) -> None:
    _transformers.wrap(module, "is_torch_bf16_gpu_available", _has_bf16)
    _transformers.wrap(module.TrainingArguments, "_setup_devices", _setup_devices)
    # Upstream: let `HfArgumentParser` accept any `--ddp_backend`.
    if field := module.TrainingArguments.__dataclass_fields__.get("ddp_backend"):
        field.metadata.get("choices", []).append("yoke")


def _make_trainer(original: Function, self: Any, *args: Any, **kwargs: Any) -> None:
    # Upstream: none. This only checks the other patches.
    original(self, *args, **kwargs)
    if "yoke" in (self.args.device.type, self.accelerator.device.type):
        _transformers.require_adapted()


def _state_file(trainer: Any, folder: str) -> Path:
    return Path(folder, f"rng_state_yoke_{trainer.args.process_index}.pth")


def _save_rng_state(original: Function, self: Any, output_dir: str) -> None:
    # Upstream: save the generator of `torch.get_device_module()`, as accelerate does.
    original(self, output_dir)
    if self.args.device.type == "yoke":
        torch.save(_device_module.get_rng_state(self.args.device), _state_file(self, output_dir))


def _load_rng_state(original: Function, self: Any, checkpoint: str | None) -> None:
    # Upstream: load the generator of `torch.get_device_module()`, as accelerate does.
    original(self, checkpoint)
    if checkpoint is None or self.args.device.type != "yoke":
        return
    if (file := _state_file(self, checkpoint)).exists():
        _device_module.set_rng_state(torch.load(file, weights_only=True), self.args.device)
    else:
        warnings.warn(f"{file} is missing, so the device's random numbers start anew", stacklevel=1)


def _adapt_trainer(module: ModuleType) -> None:
    wrap(module.Trainer, "__init__", _make_trainer)
    _transformers.wrap(module.Trainer, "_save_rng_state", _save_rng_state)
    _transformers.wrap(module.Trainer, "_load_rng_state", _load_rng_state)


def _check_device_map(original: Function, device_map: Any) -> Any:
    # Upstream: give any device without an index the rank's, as "cuda" gets. Other threads load the
    # weights, and their current device is the first.
    checked = original(device_map)
    if not isinstance(checked, dict):
        return checked
    bare = {name for name, device in checked.items() if str(device) == "yoke"}
    return checked | dict.fromkeys(bare, choice.device_of_this_rank()) if bare else checked


def _warm_up_allocator(
    original: Function, model: Any, expanded_device_map: dict[str, Any], hf_quantizer: Any
) -> None:
    # Upstream: warm up only the devices on its list, or go on if the allocation fails. It is one
    # block of the whole model's size, which may exceed a device's largest allocation.
    others = {
        name: device
        for name, device in expanded_device_map.items()
        if device == "disk" or torch.device(device).type != "yoke"
    }
    original(model, others, hf_quantizer)


def _adapt_loading(module: ModuleType) -> None:
    wrap_if_present(module, "check_and_set_device_map", _check_device_map)
    wrap_if_present(module, "caching_allocator_warmup", _warm_up_allocator)


def _make_pipeline(original: Function, self: Any, *args: Any, **kwargs: Any) -> None:
    # Upstream: let an index mean that device of `torch.accelerator`.
    call = inspect.signature(original).bind(self, *args, **kwargs)
    model, device = call.arguments["model"], call.arguments.get("device")
    device_map = getattr(model, "hf_device_map", None)
    if device is None:
        device = next(iter(device_map.values())) if device_map else 0
    if not (isinstance(device, int) and device >= 0 and _visibility.is_accelerator()):
        original(self, *args, **kwargs)
    elif device_map:
        original(self, *args, **kwargs)
        self.device = torch.device("yoke", device)
    else:
        stays = call.arguments.get("device") is None and model.device.type == "yoke"
        call.arguments["device"] = model.device if stays else torch.device("yoke", device)
        original(*call.args, **call.kwargs)


def _adapt_pipelines(module: ModuleType) -> None:
    wrap(module.Pipeline, "__init__", _make_pipeline)


def _default_stream(original: Function, device: Any = None) -> Any:
    # Upstream: let a cache that offloads call `torch.get_device_module(device).default_stream`.
    is_ours = getattr(device, "type", None) == "yoke"
    return _device_module.default_stream(device) if is_ours else original(device)


def _adapt_caches(_module: ModuleType) -> None:
    if hasattr(torch, "yoke"):
        wrap(torch.cuda, "default_stream", _default_stream)


def _adapt_parallelism(module: ModuleType) -> None:
    # Upstream: take the backend from `dist.get_default_backend_for_device`.
    getattr(module, "DISTRIBUTED_BACKEND_MAP", {})["yoke"] = "yoke"


def register() -> None:
    after_import("transformers.cache_utils", _adapt_caches)
    after_import("transformers.distributed.utils", _adapt_parallelism)
    after_import("transformers.modeling_utils", _adapt_loading)
    after_import("transformers.pipelines.base", _adapt_pipelines)
    after_import("transformers.trainer", _adapt_trainer)
    after_import("transformers.training_args", _adapt_arguments)
