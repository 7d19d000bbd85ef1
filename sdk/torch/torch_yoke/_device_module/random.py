"""The devices' default generators."""

from collections.abc import Iterable

import torch

from .. import _C
from ._devices import Device, device_count, index_of


def _get_generator(device: Device) -> torch.Generator:
    return _C.default_generator(index_of(device))


def manual_seed(seed: int) -> None:
    _get_generator(None).manual_seed(int(seed))


def manual_seed_all(seed: int) -> None:
    _C.seed_all(int(seed) % 2**64)


def seed() -> None:
    _get_generator(None).seed()


def seed_all() -> None:
    manual_seed_all(_get_generator(0).seed())


def initial_seed() -> int:
    return _get_generator(None).initial_seed()


def get_rng_state(device: Device = None) -> torch.Tensor:
    return _get_generator(device).get_state()


def set_rng_state(new_state: torch.Tensor, device: Device = None) -> None:
    _get_generator(device).set_state(new_state.cpu().contiguous())


def get_rng_state_all() -> list[torch.Tensor]:
    return [get_rng_state(index) for index in range(device_count())]


def set_rng_state_all(new_states: Iterable[torch.Tensor]) -> None:
    for index, state in enumerate(new_states):
        set_rng_state(state, index)


def _get_rng_state_offset(device: Device = None) -> int:
    return _get_generator(device).get_offset()


def _set_rng_state_offset(offset: int, device: Device = None) -> None:
    _get_generator(device).set_offset(offset)
