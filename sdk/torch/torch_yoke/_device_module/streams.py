"""Streams and events."""

from typing import Any, Self

import torch

from .. import _C
from . import _devices
from ._devices import Device, index_of, indexed


class Stream(torch.Stream):
    """A stream of the device, by default the current one. A negative priority is the high one."""

    def __new__(cls, device: Device = None, priority: int = 0, **kwargs: Any) -> Self:
        # The keywords name a stream that exists, by its `stream_id`, `device_index` and so on.
        arguments = kwargs or {"device": indexed(device), "priority": priority}
        return super().__new__(cls, **arguments)

    def __init__(self, device: Device = None, priority: int = 0, **kwargs: Any) -> None:
        """`__new__` has made the stream."""

    @staticmethod
    def priority_range() -> tuple[int, int]:
        """The lowest and the highest priority."""
        return 0, -1

    @property
    def priority(self) -> int:
        return -1 if _C.is_high_priority(self.stream_id) else 0


class _EventType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, torch.Event) and instance.device.type == "yoke"

    def __call__(
        cls, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False
    ) -> torch.Event:
        if interprocess:
            raise NotImplementedError("a yoke event can't be shared with another process")
        return torch.Event("yoke", enable_timing=enable_timing, blocking=blocking)


class Event(torch.Event, metaclass=_EventType):
    """Makes a plain `torch.Event` of the device, since PyTorch's methods refuse a subclass."""


def _with_id(stream_id: int, model: torch.Stream) -> Stream:
    return Stream(
        stream_id=stream_id, device_index=model.device_index, device_type=model.device_type
    )


def current_stream(device: Device = None) -> Stream:
    now = torch.accelerator.current_stream(index_of(device))
    return _with_id(now.stream_id, now)


def default_stream(device: Device = None) -> Stream:
    return _with_id(0, current_stream(device))


def set_stream(stream: torch.Stream | None) -> None:
    """Makes it and its device current. None changes nothing."""
    if stream is not None:
        index_of(stream.device)
        torch.accelerator.set_stream(stream)


class StreamContext:
    """Makes the stream and its device current inside a `with`. None changes nothing."""

    def __init__(self, stream: torch.Stream | None) -> None:
        self.stream = stream
        self._earlier: list[tuple[int, Stream]] = []

    def __enter__(self) -> None:
        if self.stream is not None:
            self._earlier.append((_devices.current_device(), current_stream(self.stream.device)))
            set_stream(self.stream)

    def __exit__(self, *error: object) -> None:
        if self.stream is not None:
            index, earlier = self._earlier.pop()
            set_stream(earlier)
            _devices.set_device(index)


def stream(stream: torch.Stream | None) -> StreamContext:
    return StreamContext(stream)


def synchronize(device: Device = None) -> None:
    torch.accelerator.synchronize(index_of(device))
