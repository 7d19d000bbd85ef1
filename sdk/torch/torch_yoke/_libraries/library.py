"""Wraps a library's private functions, and refuses a version in which that can't be trusted."""

import functools
import inspect
import sys
from typing import Any

from .._patching import Function, wrap


def _can_wrap(function: object, wrapper: Function) -> bool:
    if not callable(function):
        return False
    expected = list(inspect.signature(wrapper).parameters)[1:]
    return "args" in expected or list(inspect.signature(function).parameters) == expected


def wrap_if_present(owner: object, name: str, wrapper: Function) -> bool:
    """Wraps the function if it has the wrapper's parameters, or if the wrapper takes `*args`."""
    found = inspect.getattr_static(owner, name, None)
    if type(found) is functools.cached_property:
        owner, name = found, "func"
    if not _can_wrap(getattr(owner, name, None), wrapper):
        return False
    wrap(owner, name, wrapper)
    if type(found) is staticmethod:
        setattr(owner, name, staticmethod(getattr(owner, name)))
    return True


class Library:
    """A library's import never fails because of the adapter. Only a job on the device does."""

    def __init__(self, name: str, *major_versions: str) -> None:
        self._name = name
        # Another major version may keep a private function and no longer call it.
        self._major_versions = major_versions
        self._missing: list[str] = []

    def wrap(self, owner: Any, name: str, wrapper: Function) -> None:
        """Wraps a function without which a job would go wrong."""
        if not wrap_if_present(owner, name, wrapper):
            parameters = ", ".join(list(inspect.signature(wrapper).parameters)[1:])
            self._missing.append(f"{owner.__name__}.{name}({parameters})")

    def require_adapted(self) -> None:
        version = sys.modules[self._name].__version__
        if self._missing:
            reason = f"it has no {' or '.join(self._missing)}"
        elif version.partition(".")[0] not in self._major_versions:
            reason = "that major version is unknown"
        else:
            return
        raise RuntimeError(
            f"torch_yoke can't adapt {self._name} {version}: {reason}. The job could use another "
            "device, let its replicas differ, or resume with other random numbers. Install "
            f"{self._name} {self._major_versions[-1]}.x, or a newer torch_yoke."
        )
