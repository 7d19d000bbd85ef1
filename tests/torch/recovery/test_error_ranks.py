"""`error.ranks`, on each path by which an error of Yoke's reaches Python."""

import pickle
from datetime import timedelta

import pytest
import torch
import torch.distributed as dist
import torch_yoke
from faults import KILLED, SIM, blames, die
from programs import meet, on_ranks
from torch import nn
from torch.distributed import _functional_collectives as functional
from torch.distributed.algorithms.ddp_comm_hooks import default_hooks
from torch.nn.parallel import DistributedDataParallel


def future_of(x, group):
    return dist.all_reduce(x, group=group, async_op=True).get_future()


def coalesced(x, group):
    with dist._coalescing_manager(group):
        dist.all_reduce(x, group=group)
        dist.all_reduce(x + 1, group=group)


def batch(x, group):
    for work in dist.batch_isend_irecv([dist.P2POp(dist.irecv, x, 2, group)]):
        work.wait()


CALLS = [
    lambda x, group: dist.all_reduce(x, group=group),
    lambda x, group: dist.all_reduce(x, group=group, async_op=True).wait(),
    lambda x, group: dist.all_reduce(x, group=group, async_op=True).wait(timedelta(seconds=60)),
    lambda x, group: future_of(x, group).wait(),
    lambda x, group: future_of(x, group).then(lambda f: f.value()).then(lambda f: f.wait()).wait(),
    lambda x, group: torch.futures.wait_all([future_of(x, group)]),
    lambda x, group: functional.all_reduce(x, "sum", group).wait().cpu(),
    lambda x, group: dist.barrier(group),
    lambda x, group: dist.monitored_barrier(group),
    lambda x, group: dist.all_gather_object([None] * 3, "an object", group),
    lambda x, group: dist.broadcast_object_list([None], 2, group),
    lambda x, group: dist.send(x, 2, group),
    lambda x, group: dist.recv(x, 2, group),
    lambda x, group: dist.irecv(x, 2, group).get_future().then(lambda f: f.value()).wait(),
    lambda x, group: dist.recv_object_list([None], 2, group),
    coalesced,
    batch,
]
HOOKS = [None, default_hooks.allreduce_hook, default_hooks.fp16_compress_hook, torch_yoke.bf16_hook]


def every_path(rank, device):
    # Each path has a group of its own, whose first error it meets.
    groups = [dist.new_group() for _ in CALLS]
    for group in groups:
        dist.all_reduce(torch.ones(2, device=device), group=group)
    models = []
    for hook in HOOKS:
        group = dist.new_group()
        models.append(DistributedDataParallel(nn.Linear(2, 2).to(device), process_group=group))
        if hook:
            models[-1].register_comm_hook(group, hook)
    layers = torch_yoke.Layers(timed := nn.Linear(2, 2))
    torch.ones(1, device=device).cpu()
    dist.barrier()
    if rank == 2:
        die()

    def finish():
        if device != "cpu":
            torch.accelerator.synchronize(device)

    for number, (call, group) in enumerate(zip(CALLS, groups, strict=True)):
        with blames(2, match="died"):
            call(torch.ones(2, device=device), group)
            finish()
            pytest.fail(f"call {number} has succeeded")
        dist.destroy_process_group(group)
    for model in models:
        with blames(2, match="died"):
            model(torch.ones(1, 2, device=device)).sum().backward()
            finish()
        dist.destroy_process_group(model.process_group)
    with blames(2, match="died"), layers:
        timed(torch.ones(2))
    dist.distributed_c10d._get_default_store().set(f"done {rank}", "")
    dist.distributed_c10d._get_default_store().wait(["done 0", "done 1"])


@pytest.mark.parametrize("device", ["cpu", SIM], ids=["on the host", "enqueued"])
def test_every_path_names_the_dead_rank(device):
    on_ranks(3, every_path, device, statuses=[0, 0, KILLED])


def other_failures(rank):
    upper, absent, waited = (dist.new_group(ranks) for ranks in ([1, 2, 3], None, None))
    if rank != 0:
        with blames(2, match="rank 2 is global rank 3"):
            dist.all_reduce(torch.ones(1 + (rank == 3)), group=upper)

    if rank == 1:
        with blames(0, 2, 3, match=r"timeout error \(ranks at fault: 0, 2-3\)"):
            dist.monitored_barrier(absent, timedelta(seconds=0.1))
        work = dist.barrier(waited, async_op=True)
        with blames(match="the timeout of this wait"):
            work.wait(timedelta(milliseconds=1))
    meet("timed out")
    (work if rank == 1 else dist.barrier(waited, async_op=True)).wait()

    if rank == 0:
        with pytest.raises(ValueError):
            dist.all_gather([torch.ones(1)], torch.ones(1))
    else:
        with blames(0, match="bad argument"):
            dist.all_gather([torch.ones(1) for _ in range(4)], torch.ones(1))
    with pytest.raises(dist.DistBackendError) as caught:
        dist.barrier()
    assert pickle.loads(pickle.dumps(caught.value)).ranks == [0]

    with pytest.raises(RuntimeError, match="ZeroDivisionError") as caught:
        future_of(torch.ones(1), waited).then(lambda _: 1 / 0).wait()
    assert type(caught.value) is RuntimeError

    foreign = dist.DistBackendError("NCCL error: yoke timeout error (rank at fault: 1): quoted")
    assert not hasattr(foreign, "ranks")
    foreign.ranks = "its own"
    assert foreign.ranks == "its own"

    meet("checked")
    dist.destroy_process_group()
    if rank == 0:
        with blames(1, 2):
            limit = timedelta(seconds=0.1)
            dist.init_process_group(
                "yoke", store=dist.HashStore(), rank=0, world_size=3, timeout=limit
            )


def test_ranks_are_numbered_in_their_group_whatever_the_failure():
    on_ranks(4, other_failures)
