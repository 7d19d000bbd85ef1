"""`dist.shrink_group`. The groups' timeout is beyond the deadline, so no test can wait it out."""

import os
import select
import signal
import sys
import threading
import warnings
from datetime import timedelta

import pytest
import torch
import torch.distributed as dist
from faults import KILLED, ON_HOSTS, SIM, blames, die, members, require_hosts
from programs import meet, on_ranks, run
from torch import nn
from torch.distributed import _functional_collectives as functional
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.distributed_c10d import SHRINK_ABORT, SHRINK_DEFAULT, _get_default_store
from torch.nn.parallel import DistributedDataParallel

LONG = timedelta(hours=1)


def on_patient_ranks(size, function, *arguments, killed=(), **options):
    statuses = [KILLED if rank in killed else 0 for rank in range(size)]
    on_ranks(size, function, *arguments, statuses=statuses, timeout=LONG, **options)


def check_ddp(device, group=None):
    model = nn.Linear(1, 1, bias=False).to(device)
    parallel = DistributedDataParallel(model, process_group=group)
    parallel(torch.full((1, 1), 2.0 * dist.get_rank(group), device=device)).sum().backward()
    assert model.weight.grad.item() == pytest.approx(dist.get_world_size(group) - 1)


def one_after_another(rank, device, flags):
    alive = [0, 1, 2, 3]
    for victim in (0, 2, 3):
        other = dist.new_group()
        assert members(rank, other, device) == members(rank, None, device) == alive
        dist.barrier()
        if rank == victim:
            die()
        # The other group's failure is on the stream too.
        with pytest.raises(dist.DistBackendError):
            dist.all_reduce(torch.ones(2, device=device), group=other)
            torch.ones(1, device=device).cpu()
        with blames(alive.index(victim)):
            dist.barrier()
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            group = dist.shrink_group([alive.index(victim)], shrink_flags=flags)
        alive.remove(victim)
        assert group is dist.group.WORLD and dist.get_backend() == "yoke"
        assert members(rank) == members(rank, None, device) == alive
        assert functional.all_reduce(torch.ones(1), "sum", group).item() == len(alive)
        check_ddp(device)
        mesh = init_device_mesh(torch.device(device).type, (len(alive), 1))
        assert members(rank, mesh.get_group(0), device) == alive


@pytest.mark.parametrize(
    ("device", "flags", "options"),
    [
        ("cpu", SHRINK_DEFAULT, {}),
        (SIM, SHRINK_DEFAULT, {"device_id": SIM}),
        (SIM, SHRINK_ABORT, {}),
    ],
    ids=["cpu", "bound device", "device and abort"],
)
def test_the_default_group_loses_one_rank_after_another(device, flags, options):
    on_patient_ranks(4, one_after_another, device, flags, killed=(0, 2, 3), **options)


def subgroups(rank):
    first, twin = (dist.new_group([1, 2, 3], LONG) for _ in range(2))
    if rank == 2:
        # It is alive, and learns that the others have gone on.
        with pytest.raises(dist.DistBackendError, match="called shrink"):
            dist.barrier(first)
    elif rank != 0:
        first, twin = (dist.shrink_group([1], group) for group in (first, twin))
        assert members(rank, first) == members(rank, twin, SIM) == [1, 3]
        dist.broadcast(value := torch.tensor(rank), src=3, group=first)
        assert value == 3
        check_ddp("cpu", first)
        dist.destroy_process_group(twin)
        if rank == 3:
            assert members(rank, dist.shrink_group([0], first)) == [3]
    assert members(rank) == members(rank, dist.new_group()) == [0, 1, 2, 3]


def test_a_subgroup_drops_a_live_rank_by_its_number_in_that_group():
    on_patient_ranks(4, subgroups)


def pending_calls(rank):
    store = _get_default_store()
    finished = dist.all_reduce(total := torch.ones(1), async_op=True)
    called_back = finished.get_future().then(lambda _: "called back")
    if rank == 3:
        finished.wait()
        store.wait(["done"])
        return
    group = dist.shrink_group([3])
    assert (total.item(), called_back.wait()) == (4, "called back")

    if rank == 2:
        store.wait(["done"])
        return
    stuck = [dist.all_reduce(total, async_op=True), dist.irecv(torch.ones(1), 2)]
    store.set(f"stuck {rank}", "")
    store.wait(["stuck 0", "stuck 1"])
    options = torch._C._distributed_c10d.Backend.Options("yoke", timedelta(milliseconds=50))
    dist.shrink_group([2], shrink_flags=SHRINK_ABORT, pg_options=options)
    for work in stuck:
        with pytest.raises(dist.DistBackendError, match="SHRINK_ABORT"):
            work.wait()
    with pytest.raises(dist.DistBackendError, match="destroyed"):
        group.barrier().wait()
    assert dist.get_process_group_ranks(dist.group.WORLD) == [0, 1]
    if rank == 0:
        with blames(1, match=r"0\.05 s"):
            dist.barrier()
        store.set("done", "")
    store.wait(["done"])


def test_pending_calls_finish_first_unless_the_flag_aborts_them():
    on_patient_ranks(4, pending_calls)


def unseen_failure(rank):
    store = _get_default_store()
    if rank == 2:
        store.wait(["enqueued 0", "enqueued 1"])
        die()
    dist.all_reduce(torch.ones(2, device=SIM))
    store.set(f"enqueued {rank}", "")
    with blames(2):
        dist.shrink_group([2])
    dist.shrink_group([2])
    assert members(rank, None, SIM) == [0, 1]


def test_an_enqueued_calls_failure_is_raised_if_nothing_else_has_raised_it():
    on_patient_ranks(3, unseen_failure, killed=(2,), device_id=SIM)


def failure_on_stream(rank, call):
    store = _get_default_store()
    other = dist.new_group()
    assert members(rank, other, SIM) == members(rank, None, SIM) == [0, 1, 2]
    victim = os.pidfd_open(members(os.getpid())[2])
    if rank == 0:
        dist.all_reduce(torch.ones(2, device=SIM), group=other)
    meet("enqueued")
    if rank == 2:
        die()
    if rank == 0:
        assert select.select([victim], [], [], 60)[0]
        with blames(2):
            dist.barrier() if call == "barrier" else dist.send(torch.ones(2, device=SIM), 1)
        store.set("failed", "")
    else:
        store.wait(["failed"])
        with blames(2):
            dist.barrier()


@pytest.mark.parametrize("call", ["barrier", "send"])
def test_a_call_behind_another_groups_failure_blames_the_dead_rank_and_not_its_own(call):
    on_patient_ranks(3, failure_on_stream, call, killed=(2,), device_id=SIM)


def second_death(rank):
    dist.barrier()
    if rank == 3:
        die()
    with blames(3):
        dist.barrier()
    if rank == 0:
        die()
    with pytest.warns(RuntimeWarning, match=r"has the ranks \[1, 2\] of the old one") as warned:
        dist.shrink_group([3])
    assert warned[0].filename == __file__
    assert members(rank) == [1, 2]


def test_pytorch_knows_of_a_rank_that_died_without_being_excluded():
    on_patient_ranks(4, second_death, killed=(0, 3))


def interrupted(rank):
    store = _get_default_store()
    if rank == 0:
        with pytest.raises(KeyboardInterrupt):
            threading.Thread(target=interrupt_after, args=(store,)).start()
            dist.shrink_group([2])
        store.set("interrupted", "")
    elif rank == 1:
        with blames(match="called shrink"):
            dist.barrier()
        store.set("shrinking", "")
    store.wait(["interrupted"])


def interrupt_after(store):
    store.wait(["shrinking"])
    os.kill(os.getpid(), signal.SIGINT)


def test_ctrl_c_ends_the_wait_for_a_rank_that_does_not_call_it():
    on_patient_ranks(3, interrupted)


def lost_store(rank):
    # A store on a free port takes the place of the one that the ranks began with.
    server = (
        dist.TCPStore("127.0.0.1", 0, None, True, wait_for_workers=False) if rank == 0 else None
    )
    dist.broadcast_object_list(port := [server and server.port])
    dist.destroy_process_group()
    store = server or dist.TCPStore("127.0.0.1", port[0], timeout=LONG)
    dist.init_process_group("yoke", store=store, rank=rank, world_size=4, timeout=LONG)
    process_ids = members(os.getpid())

    def go_on_as(alive):
        dist.shrink_group([0])
        for group in (None, dist.new_group(), dist.new_group(backend="gloo")):
            assert members(rank, group) == alive
        dist.barrier()

    if rank == 0:
        die()
    with blames(0):
        dist.barrier()
    go_on_as([1, 2, 3])

    if rank == 1:
        os.kill(os.getpid(), signal.SIGSTOP)
    try:
        go_on_as([2, 3])
    finally:
        if rank == 2:
            os.kill(process_ids[1], signal.SIGKILL)


def test_new_groups_meet_after_the_stores_server_has_died_and_the_next_has_stopped():
    on_patient_ranks(4, lost_store, killed=(0, 1))


@pytest.mark.full
def test_the_survivors_on_other_hosts_find_their_new_store():
    require_hosts()
    script = """if True:
        import os, torch, torch.distributed as dist, torch_yoke
        rank = int(os.environ["YOKE_RANK"])
        server = "127.0.0.1" if rank < 2 else "10.77.0.1"
        dist.init_process_group("yoke", f"tcp://{server}:29500", rank=rank, world_size=4)
        dist.barrier()
        if rank == 0:
            os._exit(0)
        try:
            dist.barrier()
        except dist.DistBackendError as error:
            dist.shrink_group(error.ranks)
        dist.all_reduce(total := torch.tensor(rank), group=dist.new_group())
        print(f"the sum is {total}.", flush=True)
        dist.barrier()
    """
    output = run(*ON_HOSTS, "0,0,1,2", sys.executable, "-c", script, env={"YOKE_INTERFACE": "eth0"})
    assert output.count("the sum is 6.") == 3
