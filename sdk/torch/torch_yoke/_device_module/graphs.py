"""Graphs, which capture the operators on a stream once and replay them many times."""

import contextlib
import functools
import os
from collections.abc import Callable
from typing import Any

import torch

from .. import _C
from .._patching import Function
from . import _devices, memory, streams
from ._graphed_callables import graphed

PoolHandle = tuple[int, int]

_CAPTURE_MODES = ("global", "thread_local", "relaxed")


def is_current_stream_capturing() -> bool:
    _devices.current_device()
    return _C.is_capturing()


def graph_pool_handle() -> PoolHandle:
    """A new id for `pool`. Graphs share their temporary memory whichever id they have."""
    return memory.MemPool().id


class YokeGraph:
    """Works like `CUDAGraph`. It is ready to replay when its capture ends."""

    def __init__(self, keep_graph: bool = False) -> None:
        self._graph = _C.Graph()

    def capture_begin(
        self, pool: PoolHandle | memory.MemPool | None = None, capture_error_mode: str = "global"
    ) -> None:
        """The modes don't differ, since a capture refuses only calls that concern its work."""
        if capture_error_mode not in _CAPTURE_MODES:
            raise ValueError(f"{capture_error_mode=} is none of {_CAPTURE_MODES}")
        _devices.init()
        self._graph.begin_capture(pool.id if isinstance(pool, memory.MemPool) else pool or (0, 0))

    def capture_end(self) -> None:
        self._graph.end_capture()

    def instantiate(self) -> None:
        self._graph.check_captured("instantiate")

    def replay(self) -> None:
        self._graph.replay()

    def reset(self) -> None:
        self._graph.reset()

    def pool(self) -> PoolHandle:
        return self._graph.pool()

    def register_generator_state(self, generator: torch.Generator) -> None:
        """Only checks the generator, since a replay advances every generator that it uses."""
        _devices.index_of(generator.device)

    def enable_debug_mode(self) -> None:
        """`debug_dump` works with or without this."""

    def debug_dump(self, debug_path: str | os.PathLike[str]) -> None:
        """Writes the name of each captured operator on a line."""
        self._graph.dump(os.fspath(debug_path))


@functools.cache
def _capture_stream(index: int) -> streams.Stream:
    return streams.Stream(index)


class graph:
    """Captures the body of a `with`, on the stream or else on a side stream of the current device.

    If the body raises, the tensors that it wrote get their values back, and the graph stays empty.
    """

    def __init__(
        self,
        yoke_graph: YokeGraph,
        pool: PoolHandle | memory.MemPool | None = None,
        stream: torch.Stream | None = None,
        capture_error_mode: str = "global",
    ) -> None:
        self.yoke_graph = yoke_graph
        self.pool = pool
        self.capture_stream = stream or _capture_stream(_devices.current_device())
        self.capture_error_mode = capture_error_mode
        self._on_stream = streams.stream(self.capture_stream)

    def __enter__(self) -> None:
        with contextlib.ExitStack() as on_failure:
            on_failure.enter_context(self._on_stream)
            self.yoke_graph.capture_begin(self.pool, self.capture_error_mode)
            on_failure.pop_all()

    def __exit__(self, error_type: type[BaseException] | None, *error: object) -> None:
        try:
            if error_type is None:
                self.yoke_graph.capture_end()
            else:
                self.yoke_graph.reset()
        finally:
            self._on_stream.__exit__()


def make_graphed_callables(
    callables: Function | tuple[Function, ...],
    sample_args: tuple[Any, ...],
    num_warmup_iters: int = 3,
    allow_unused_input: bool = False,
    pool: PoolHandle | None = None,
    capture_error_mode: str = "global",
) -> Any:
    """Returns functions or modules whose forward and backward passes are each one replay."""
    if torch.is_autocast_enabled("yoke") and torch.is_autocast_cache_enabled():
        raise RuntimeError(
            "make_graphed_callables needs autocast with cache_enabled=False, since a replay would "
            "use the cache's stale copies of the weights"
        )

    def capture(function: Function) -> tuple[Callable[[], None], Any]:
        captured = YokeGraph()
        with graph(captured, pool, None, capture_error_mode):
            results = function()
        return captured.replay, results

    def make(function: Function, samples: tuple[Any, ...]) -> Function:
        return graphed(function, samples, capture, num_warmup_iters, allow_unused_input)

    if isinstance(callables, tuple):
        return tuple(make(*pair) for pair in zip(callables, sample_args, strict=True))
    return make(callables, sample_args)
