"""`torch.amp` with the device filled in, in the form that libraries expect of a device's module."""

import functools
from collections.abc import Callable
from typing import Any

import torch


class autocast(torch.autocast):
    def __init__(
        self, enabled: bool = True, dtype: torch.dtype = torch.float16, cache_enabled: bool = True
    ) -> None:
        super().__init__("yoke", dtype, enabled, cache_enabled)


class GradScaler(torch.amp.GradScaler):
    def __init__(
        self,
        init_scale: float = 2.0**16,
        growth_factor: float = 2.0,
        backoff_factor: float = 0.5,
        growth_interval: int = 2000,
        enabled: bool = True,
    ) -> None:
        super().__init__(
            "yoke", init_scale, growth_factor, backoff_factor, growth_interval, enabled
        )


custom_fwd: Callable[..., Any] = functools.partial(torch.amp.custom_fwd, device_type="yoke")
custom_bwd: Callable[..., Any] = functools.partial(torch.amp.custom_bwd, device_type="yoke")
