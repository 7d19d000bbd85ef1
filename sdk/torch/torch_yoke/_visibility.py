"""Keeps the host from being taken for an accelerator, until the program names the device.

PyTorch parses "yoke" only once that name is registered, and from then on calls the device its
accelerator. So with YOKE_DEVICES unset and no accelerator here, the functions that tell of the
accelerator give the answers that they gave before the import.
"""

import functools
import json
import os
import subprocess
import sys
from pathlib import Path
from types import FrameType
from typing import Any

import torch

from . import _C
from ._patching import Function, wrap

_is_named = bool(os.environ.get("YOKE_DEVICES", "").strip())


@functools.cache
def _plugins_have_accelerator() -> bool:
    # A subprocess lists the devices, since a vendor's runtime starts threads, sets signal handlers,
    # and is of no use to a forked child.
    command = [str(Path(__file__).parent / "bin/yoke"), "devices", "--json"]
    untraced = os.environ | {"YOKE_TRACE": ""}
    try:
        listing = subprocess.run(command, input=b"", capture_output=True, env=untraced, timeout=60)
        plugins = json.loads(listing.stdout)["plugins"]
    except (OSError, subprocess.TimeoutExpired, ValueError):
        return False  # A program that names the device finds out what is wrong.
    devices = (device for plugin in plugins for device in plugin.get("devices", []))
    return any(device.get("runs_on_host") is False for device in devices)


def is_hidden() -> bool:
    return not (_is_named or _C.is_in_use() or _plugins_have_accelerator())


def is_accelerator() -> bool:
    accelerator = torch.accelerator.current_accelerator()
    return accelerator is not None and accelerator.type == "yoke"


def reveal() -> None:
    """Records that the program has named the device."""
    global _is_named
    if not _is_named:
        _is_named = True
        getattr(torch.get_device_module, "cache_clear", lambda: None)()


def asks_about_any_device(caller: FrameType) -> bool:
    """Whether that function asks whichever outside device there is, as DataParallel's does."""
    return "_get_privateuse1_backend_name" in caller.f_code.co_names


def _pytorch_was_given_the_device() -> bool:
    # Functions such as `init_process_group` compare their argument with the accelerator.
    frame = sys._getframe().f_back
    while frame and frame.f_globals.get("__name__", "").startswith(("torch.", "torch_yoke.")):
        values = frame.f_locals.values()
        if any(type(value) is torch.device and value.type == "yoke" for value in values):
            return True
        frame = frame.f_back
    return False


def _answer(before: torch.device | None, original: Function, *args: Any, **kwargs: Any) -> Any:
    if not _is_named and (_C.is_in_use() or _pytorch_was_given_the_device()):
        reveal()
    return before if is_hidden() else original(*args, **kwargs)


def _profiled_activities(original: Function) -> Any:
    return original() - {torch.profiler.ProfilerActivity.PrivateUse1} if is_hidden() else original()


def keep_answers() -> None:
    """Saves PyTorch's present answers. Call it before the device's name is registered."""
    if _is_named:
        return
    for name in ("_accelerator_getAccelerator", "_get_accelerator"):
        wrap(torch._C, name, functools.partial(_answer, getattr(torch._C, name)()))
    wrap(torch.autograd, "_supported_activities", _profiled_activities)
