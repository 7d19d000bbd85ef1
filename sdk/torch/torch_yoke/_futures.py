"""Tells the backend of callbacks and waits on its futures: backend/futures.hpp says why."""

from collections.abc import Callable
from typing import Any

import torch

from . import _C
from ._patching import Function, wrap

Future = torch._C.Future


def _add_callback(original: Function, future: Any, callback: Callable[[Any], Any]) -> Any:
    dependencies = _C.dependencies_of([future])
    if (gate := _C.gate_for(future)) is not None:
        child = original(gate, lambda _: callback(future))
    else:
        child = original(future, callback)
    if child is not None:
        child = _C.keeping_backend_errors(child, dependencies)
        _C.track_dependencies(child, dependencies)
    return child


def _collect_all(original: Function, futures: list[Any]) -> Any:
    # PyTorch words the error for a list with anything else in it.
    dependencies = _C.dependencies_of([future for future in futures if isinstance(future, Future)])
    whole = original(futures)
    _C.track_dependencies(whole, dependencies)
    return whole


def _wait(original: Function, future: Any) -> Any:
    _C.await_messages(future)
    return original(future)


def _register_comm_hook(original: Function, reducer: Any, state: Any, comm_hook: Function) -> None:
    # DDP waits for the hook's future in C++.
    def timed(*args: Any) -> Any:
        future = comm_hook(*args)
        if isinstance(future, Future):
            _C.start_message_timeouts(future)
        return future

    original(reducer, state, timed)


def watch() -> None:
    wrap(Future, "then", _add_callback)
    wrap(Future, "add_done_callback", _add_callback)
    wrap(Future, "wait", _wait)
    wrap(torch._C, "_collect_all", _collect_all)
    wrap(torch.distributed, "_register_comm_hook", _register_comm_hook)
