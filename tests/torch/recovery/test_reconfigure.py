"""PyTorch's `reconfigure`."""

import tempfile
from datetime import timedelta

import pytest
import torch
import torch.distributed as dist
from faults import KILLED, SIM, blames, die, members
from programs import meet, on_ranks
from torch import nn
from torch.distributed.distributed_c10d import _get_default_store
from torch.nn.parallel import DistributedDataParallel

pytestmark = pytest.mark.skipif(
    not hasattr(dist, "_reconfigure"), reason="this PyTorch has no entry point for reconfigure"
)


def handles_of(store, own, names):
    store.set(f"handle {own}", dist._get_reconfigure_handle())
    return [store.get(f"handle {name}").decode() for name in names]


def meet_in(store, own, name):
    """A barrier of two processes, whatever their group is."""
    store.set(f"{name} {own}", "")
    store.wait([f"{name} {1 - own}"])


def replacement(process, path, device):
    """Processes 0 to 2 begin the job, and process 3 takes the place of process 0."""
    dist.destroy_process_group()
    store = dist.FileStore(path)
    if process == 3:
        store.wait(["lost"])
    dist.init_process_group(
        "yoke", store=store, rank=process % 3, world_size=3, enable_reconfigure=True
    )
    if process != 3:
        dist._reconfigure(1, handles_of(store, process, [0, 1, 2])).wait()
        assert members(process, None, device) == members(process, dist.new_group()) == [0, 1, 2]
        dist.barrier()
        if process == 0:
            die()
        with blames(0):
            dist.all_reduce(torch.ones(1, device=device))
            torch.ones(1, device=device).cpu()
        dist.shrink_group([0])
        assert members(process, None, device) == [1, 2]
        store.set("lost", "")

    dist._reconfigure(2, set(handles_of(store, process, [1, 2, 3]))).wait()
    assert members(process, None, device) == members(process, dist.new_group()) == [3, 1, 2]
    model = nn.Linear(1, 1, bias=False).to(device)
    parallel = DistributedDataParallel(model)
    parallel(torch.full((1, 1), 3.0 * process, device=device)).sum().backward()
    assert model.weight.grad.item() == pytest.approx(6)


@pytest.mark.parametrize("device", ["cpu", SIM], ids=["cpu", "sim"])
def test_a_new_process_takes_a_dead_ranks_place(device):
    with tempfile.TemporaryDirectory() as folder:
        on_ranks(4, replacement, f"{folder}/store", device, statuses=[KILLED, 0, 0, 0])


def changes(rank):
    store = _get_default_store()
    handles = handles_of(store, rank, range(3))
    with blames(match="no members until a reconfigure"):
        dist.barrier()
    dist._reconfigure(10 + rank, [handles[rank]]).wait()
    assert members(rank) == [rank]
    dist._reconfigure(1, handles[::-1]).wait()
    assert members(rank, None, SIM) == [2, 1, 0]

    # Rank 0 would wait for the others' call, and they for its reconfigure.
    if rank == 0:
        with pytest.raises(dist.DistBackendError, match=r"left|cancelled by reconfigure"):
            dist.barrier()
    dist._reconfigure(2, handles).wait()
    if rank == 1:
        pending = [dist.all_reduce(torch.ones(1), async_op=True), dist.irecv(torch.ones(1), 0)]
        called_back = pending[0].get_future().then(lambda future: future.value())
        dist._reconfigure(20, [handles[1]]).wait()
    store.set(f"cancelled {rank}", "")
    store.wait(["cancelled 1"])
    dist._reconfigure(3, handles).wait()
    if rank == 1:
        for work in (*pending, called_back):
            with pytest.raises(dist.DistBackendError, match="cancelled by reconfigure"):
                work.wait()

    dist.group.WORLD.abort()
    backend = dist.group.WORLD._get_backend(torch.device("cpu"))
    assert backend.get_error() == torch._C._distributed_c10d.ErrorType.SUCCESS
    meet("aborted")
    if rank == 0:
        with blames(1, match="the timeout of reconfigure"):
            dist._reconfigure(4, handles[:2], timeout=timedelta(milliseconds=100))
    meet("timed out")
    dist._reconfigure(5, handles).wait()
    assert members(rank, None, SIM) == [0, 1, 2]
    if rank == 2:
        die()
    with blames(2):
        dist.barrier()
    dist._reconfigure(6, handles[:2]).wait()
    assert members(rank, None, SIM) == [0, 1]


def test_a_group_splits_merges_and_recovers_from_any_failure():
    on_ranks(3, changes, enable_reconfigure=True, device_id=SIM, statuses=[0, 0, KILLED])


def enqueued_calls(rank):
    store = _get_default_store()
    handles = handles_of(store, rank, range(2))
    dist._reconfigure(1, handles).wait()
    if rank == 0:
        unmatched = dist.all_reduce(torch.ones(1, device=SIM), async_op=True)
        dist._reconfigure(2, handles[:1]).wait()
        with blames(0, match="cancelled by reconfigure"):
            unmatched.wait()
    meet_in(store, rank, "cancelled")

    # The program may use these results, so their calls must succeed, or else it must be told.
    dist._reconfigure(3, handles).wait()
    if rank == 1:
        meet_in(store, rank, "ahead")
    dist.all_reduce(total := torch.ones(1, device=SIM))
    if rank == 0:
        meet_in(store, rank, "ahead")
    dist._reconfigure(4, handles).wait()
    assert total.item() == 2
    for uuid, wait in [(5, lambda work: work.wait()), (6, lambda work: work.get_future())]:
        if rank == 0:
            wait(dist.all_reduce(total, async_op=True))
        meet_in(store, rank, f"enqueued {uuid}")
        if rank == 0:
            with blames(1, match=r"left|cancelled by reconfigure"):
                dist._reconfigure(uuid, handles)
        dist._reconfigure(uuid, handles).wait()
    assert members(rank, None, SIM) == [0, 1]


def test_an_enqueued_call_is_cancelled_only_if_nothing_has_waited_for_it():
    on_ranks(2, enqueued_calls, enable_reconfigure=True, device_id=SIM)


def bad_arguments(rank):
    handles = handles_of(_get_default_store(), rank, range(2))
    own, other = handles[rank], handles[1 - rank]
    dist._reconfigure(10 + rank, [own]).wait()
    dist._reconfigure(1, handles).wait()
    for uuid, listed, kind, words in [
        (2, [], ValueError, "not this process's"),
        (2, [other], ValueError, "not this process's"),
        (2, [own, other, own], ValueError, "twice"),
        (2, [own, "gloo:1:-1"], ValueError, "not a handle"),
        (1, handles, RuntimeError, "already used by this process"),
        (11 - rank, handles, RuntimeError, "already used with other handles"),
    ]:
        with pytest.raises(kind, match=words):
            dist._reconfigure(uuid, listed)
    assert members(rank) == [0, 1]

    group = dist.new_group()
    assert dist._supports_reconfigure() and not dist._supports_reconfigure(group)
    with pytest.raises(RuntimeError, match="enable_reconfigure=True"):
        dist._get_reconfigure_handle(group)
    dist.barrier()


def test_bad_arguments_are_named_and_leave_the_group_as_it_was():
    on_ranks(2, bad_arguments, enable_reconfigure=True)
