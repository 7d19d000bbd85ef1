"""Lets Hugging Face's `kernels` leave a model on the device as it is."""

import inspect
from types import ModuleType

from .._patching import Function, after_import
from .library import wrap_if_present


def _validate_device_type(original: Function, device_type: str) -> None:
    # Upstream: treat an unknown device like any other for which the hub has no kernels.
    if device_type != "yoke":
        original(device_type)


def _adapt(module: ModuleType) -> None:
    defining_module = inspect.getmodule(getattr(module, "kernelize", None))
    wrap_if_present(defining_module, "_validate_device_type", _validate_device_type)


def register() -> None:
    after_import("kernels", _adapt)
