"""Yoke in PyTorch.

Importing this registers the backend "yoke". It registers the device "yoke" too, unless PyTorch has
an accelerator of its own here. YOKE_DEVICES overrides that. A program that never names the device
sees no accelerator where the machine has none.
"""

import shlex
from pathlib import Path
from typing import Any, NamedTuple

import torch

from . import _version_check

# isort: split
from . import (
    _C,
    _backend,
    _cells,
    _compile,
    _data_parallel,
    _device_choice,
    _device_module,
    _direct,
    _dlpack,
    _libraries,
    _mesh,
    _multiprocessing,
    _operators,
    _plugin_path,
    _visibility,
)
from ._backend import bf16_hook, fp16_hook
from ._layers import LayerReport, Layers, LayerTimes

__all__ = [
    "Fallback",
    "LayerReport",
    "LayerTimes",
    "Layers",
    "bf16_hook",
    "extension_options",
    "fallback_report",
    "fp16_hook",
]


class Fallback(NamedTuple):
    """An operator whose work the host has done. Its time includes its copies."""

    operator: str
    calls: int
    seconds: float


def fallback_report(*, reset: bool = False) -> list[Fallback]:
    """The operators that have fallen back, with the one that took longest first."""
    rows = map(Fallback._make, _C.fallback_times(reset))
    return sorted(rows, key=lambda row: -row.seconds)


def extension_options() -> dict[str, Any]:
    """What `torch.utils.cpp_extension.load` needs for a source that includes <torch_yoke.hpp>."""
    package = Path(__file__).parent
    folders = [shlex.quote(f"-L{folder / 'lib'}") for folder in (_version_check.BINARIES, package)]
    return {
        "extra_include_paths": [str(package / "include")],
        "extra_cflags": ["-std=c++20"],
        "extra_ldflags": [*folders, "-ltorch_yoke", "-lyoke"],
    }


def _register_device() -> None:
    taken = torch._C._get_privateuse1_backend_name()
    if taken != "privateuseone":
        raise ImportError(
            f'PyTorch has room for one outside device, and "{taken}" has it. '
            "With YOKE_DEVICES=none, torch_yoke is only a torch.distributed backend."
        )
    _visibility.keep_answers()
    torch.utils.rename_privateuse1_backend("yoke")
    _C.register_device()
    _cells.register()
    _device_module._register()
    torch.utils.generate_methods_for_privateuse1_backend(for_storage=True)
    _operators.register()
    _data_parallel.register()
    _dlpack.register()
    _multiprocessing.register()
    _mesh.register()
    _compile.register()
    # A `torch.manual_seed` from before the import has left its trace with CUDA, in every build.
    if torch.cuda._lazy_seed_tracker.manual_seed_all_cb or torch.cuda.is_initialized():
        _device_module.manual_seed_all(torch.initial_seed())


_plugin_path.add_installed_plugins()
_has_device = _device_choice.wants_device()
if _has_device:
    _register_device()
_backend.register()
_direct.register()
_libraries.register(_has_device)
