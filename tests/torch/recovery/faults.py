"""What the tests of recovery share."""

import contextlib
import os
import signal
import sys

import pytest
import torch
import torch.distributed as dist
from programs import ROOT, run

KILLED = -signal.SIGKILL
SIM = torch.device("yoke:1")
ON_HOSTS = (sys.executable, ROOT / "scripts/on_hosts.py", "ranks")


def die():
    os.kill(os.getpid(), signal.SIGKILL)


@contextlib.contextmanager
def blames(*ranks, match=None):
    with pytest.raises(dist.DistBackendError, match=match) as caught:
        yield
    assert caught.value.ranks == list(ranks), caught.value


def members(own, group=None, device="cpu"):
    """Each rank's `own`, after checking that PyTorch and the backend agree on the group."""
    size, rank = dist.get_world_size(group), dist.get_rank(group)
    everyones = [torch.zeros(1, dtype=torch.int32, device=device) for _ in range(size)]
    dist.all_gather(everyones, torch.tensor([own], dtype=torch.int32, device=device), group=group)
    assert everyones[rank].item() == own
    global_ranks = [None] * size
    dist.all_gather_object(global_ranks, dist.get_rank(), group=group)
    assert global_ranks == dist.get_process_group_ranks(group or dist.group.WORLD)
    return [one.item() for one in everyones]


def require_hosts():
    if reason := run(*ON_HOSTS, "0", "true", status=None):
        pytest.skip(reason)
