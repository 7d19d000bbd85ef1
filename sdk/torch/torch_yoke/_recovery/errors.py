"""Gives a `DistBackendError` of Yoke's the attribute `ranks`.

PyTorch makes the Python exception from the text of the C++ one, in many places and with no hook.
So the text begins with the ranks, and the attribute reads them there.
"""

import re

import torch.distributed as dist

# `as_torch_error` in backend/group_communicator.cpp writes this.
_START = re.compile(r"yoke \w+ error(?: \(ranks? at fault: ([-\d, ]+)\))?: ")


class _Ranks:
    """Unlike a property, this lets another backend set an attribute of the same name."""

    def __get__(self, error: BaseException | None, owner: type) -> list[int]:
        found = _START.match(str(error))
        if not found:
            raise AttributeError(f"only a {owner.__name__} of Yoke's has 'ranks'")
        runs = re.findall(r"(\d+)(?:-(\d+))?", found[1] or "")
        return [rank for first, last in runs for rank in range(int(first), int(last or first) + 1)]


def register() -> None:
    dist.DistBackendError.ranks = _Ranks()  # type: ignore[attr-defined]
