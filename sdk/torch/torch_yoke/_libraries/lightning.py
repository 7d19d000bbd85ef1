"""Registers Lightning's accelerator "yoke", and mends the places that take it for CUDA or the CPU.

Lightning's Trainer and Fabric each come in two packages, whose classes are distinct.
"""

import contextlib
import functools
import importlib
import warnings
from types import ModuleType
from typing import Any

import torch
from torch.nn.parallel import DistributedDataParallel

from .. import _device_module, _visibility
from .._patching import Function, after_import
from .library import Library

_PACKAGES = ("lightning.fabric", "lightning.pytorch", "lightning_fabric", "pytorch_lightning")
_libraries = {package: Library(package, "2") for package in _PACKAGES}


class _Accelerator:
    """The methods of Lightning's `Accelerator`."""

    package: str

    def __init__(self) -> None:
        _libraries[self.package].require_adapted()
        _device_module.device_count()  # This names the device, in a spawned process too.

    def __reduce__(self) -> tuple[Any, ...]:
        return _make_accelerator, (self.package,)

    @staticmethod
    def name() -> str:
        return "yoke"

    @staticmethod
    def is_available() -> bool:
        return True  # A machine with no accelerator has the cpu plugin.

    @staticmethod
    def auto_device_count() -> int:
        return _device_module.device_count()

    @staticmethod
    def parse_devices(devices: int | str | list[int]) -> list[int]:
        """As for CUDA, this takes a count, -1 for all, or a list such as [0, 2] or "0,2"."""
        count = _device_module.device_count()
        if isinstance(devices, str):
            is_list = "," in devices
            devices = (
                [int(word) for word in devices.split(",") if word] if is_list else int(devices)
            )
        if isinstance(devices, int):
            indices = list(range(count if devices == -1 else devices))
        else:
            indices = list(devices)
        if not indices or len(set(indices) & set(range(count))) != len(indices):
            raise ValueError(
                f"devices={devices} must choose different devices from yoke:0 to yoke:{count - 1}. "
                "YOKE_DEVICES says which there are."
            )
        return indices

    @staticmethod
    def get_parallel_devices(devices: list[int]) -> list[torch.device]:
        return [torch.device("yoke", index) for index in devices]

    def setup_device(self, device: torch.device) -> None:
        _device_module.set_device(device)

    def get_device_stats(self, device: torch.device) -> dict[str, Any]:
        return dict(torch.accelerator.memory_stats(device))

    def teardown(self) -> None:
        torch.accelerator.empty_cache()


@functools.cache
def _accelerator_class(package: str) -> type:
    base = importlib.import_module(f"{package}.accelerators").Accelerator
    return type("YokeAccelerator", (_Accelerator, base), {"package": package})


def _make_accelerator(package: str) -> object:
    return _accelerator_class(package)()


def _choose_accelerator(original: Function) -> Any:
    # Upstream: let "auto" and "gpu" ask `torch.accelerator`.
    return "yoke" if _visibility.is_accelerator() else original()


def _choose_strategy(original: Function, self: Any) -> Any:
    # Upstream: give a single device of any accelerator to its strategy, instead of the CPU.
    strategy = original(self)
    if isinstance(self.accelerator, _Accelerator) and not isinstance(strategy, str):
        return type(strategy)(device=self._parallel_devices[0])
    return strategy


def _choose_precision(original: Function, self: Any) -> Any:
    # Upstream: give `MixedPrecision` the accelerator's device type, instead of "cuda".
    if not isinstance(self.accelerator, _Accelerator):
        return original(self)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*GradScaler is enabled, but CUDA is not available")
        precision = original(self)
    is_from_the_program = any(value is precision for value in vars(self).values())
    if is_from_the_program or getattr(precision, "device", None) != "cuda":
        return precision
    return type(precision)(precision.precision, "yoke")


def _make_ddp(original: Function, self: Any, *args: Any, **kwargs: Any) -> Any:
    # Upstream: make DDP on a `torch.Stream` of the root device, instead of a `torch.cuda.Stream`.
    if self.root_device.type != "yoke":
        return original(self, *args, **kwargs)
    (model,) = (*args, *kwargs.values())
    return DistributedDataParallel(model, device_ids=[self.root_device.index], **self._ddp_kwargs)


def _register_ddp_hooks(module: ModuleType, original: Function, self: Any) -> None:
    # Upstream: register the communication hook on any device, and not on CUDA alone.
    original(self)
    if self.root_device.type == "yoke":
        module._register_ddp_comm_hook(
            self.model, self._ddp_comm_state, self._ddp_comm_hook, self._ddp_comm_wrapper
        )


def _adapt(package: str, module: ModuleType) -> None:
    library = _libraries[package]
    ddp = importlib.import_module(f"{package}.strategies.ddp")
    if package.endswith("fabric"):
        registry, connector = module.ACCELERATOR_REGISTRY, module._Connector
        library.wrap(ddp.DDPStrategy, "setup_module", _make_ddp)
    else:
        registry, connector = module.AcceleratorRegistry, module._AcceleratorConnector
        library.wrap(ddp.DDPStrategy, "_setup_model", _make_ddp)
        hooks = functools.partial(_register_ddp_hooks, ddp)
        library.wrap(ddp.DDPStrategy, "_register_ddp_hooks", hooks)
    registry.register("yoke", _accelerator_class(package), description="Yoke", override=True)
    library.wrap(connector, "_choose_auto_accelerator", _choose_accelerator)
    library.wrap(connector, "_choose_gpu_accelerator_backend", _choose_accelerator)
    library.wrap(connector, "_choose_strategy", _choose_strategy)
    library.wrap(connector, "_check_and_init_precision", _choose_precision)


def _adapt_if_known(package: str, module: ModuleType) -> None:
    # Lightning itself refuses the accelerator's name in a version that lacks these classes.
    with contextlib.suppress(AttributeError, ImportError):
        _adapt(package, module)


def register() -> None:
    for package in _PACKAGES:
        is_fabric = package.endswith("fabric")
        connector = "connector" if is_fabric else "trainer.connectors.accelerator_connector"
        after_import(f"{package}.{connector}", functools.partial(_adapt_if_known, package))
