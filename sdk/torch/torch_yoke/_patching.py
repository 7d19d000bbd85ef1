"""Wraps functions of PyTorch and of the libraries above it, where they have no extension point."""

import functools
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Function = Callable[..., Any]


def wrap(owner: object, name: str, wrapper: Function) -> None:
    """From now on `wrapper` is called, with the original function before the arguments."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def replacement(*args: Any, **kwargs: Any) -> Any:
        return wrapper(original, *args, **kwargs)

    setattr(owner, name, replacement)


class _ImportWatcher:
    def __init__(self, name: str, action: Callable[[ModuleType], None]) -> None:
        self._name = name
        self._action = action

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != self._name:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if spec := finder.find_spec(name, path, target):
                if spec.loader is not None:
                    wrap(spec.loader, "exec_module", self._execute)
                return spec
        return None

    def _execute(self, original: Function, module: ModuleType) -> None:
        original(module)
        # One loader may serve many modules.
        if module.__name__ == self._name:
            self._action(module)


def after_import(name: str, action: Callable[[ModuleType], None]) -> None:
    """Calls `action` with the module now if the program has imported it, or else when it does."""
    if module := sys.modules.get(name):
        action(module)
    else:
        sys.meta_path.insert(0, _ImportWatcher(name, action))
