"""What PyTorch's own suite doesn't try of the backend: devices, failures, and several hosts."""

import contextlib
import faulthandler
import os
import signal
import sys
import threading
import time
from datetime import timedelta

import pytest
import torch
import torch.distributed as dist
import torch.distributed._functional_collectives as funcol
import torch_yoke
from programs import ROOT, TORCHRUN, meet, on_ranks, run
from torch.testing import assert_close

MIXES = {
    "cpu": ["cpu"] * 3,
    "mixed": ["cpu", "yoke:1", "yoke:2"],
    "yoke": ["yoke:0", "yoke:1", "yoke:3"],
    "enqueued": ["yoke:1", "yoke:1", "yoke:3"],
}


def every_collective(rank, places):
    def of(who, length=6):
        return torch.arange(length) + 10.0 * who

    gaps = []
    for asynchronous in (False, True):
        for stride in (1, 2):

            def here(values, stride=stride):
                room = values.new_full((len(values) * stride,), 77).to(places[rank])
                gaps.append(room.view(len(values), stride)[:, 1:])
                return room[::stride].copy_(values)

            def room(length=6):
                return here(torch.zeros(length))

            def check(call, got, expected, *arguments, asynchronous=asynchronous, **options):
                work = call(got, *arguments, async_op=asynchronous, **options)
                if asynchronous:
                    assert work.wait() and work.get_future().done()
                    if places == MIXES["enqueued"]:
                        torch.accelerator.current_stream(places[rank]).synchronize()
                    assert work.is_completed()
                if expected is not None:
                    assert_close(got, expected, check_device=False)

            every = [of(0), of(1), of(2)]
            uneven = [of(0, 1), of(1, 2), of(2, 3)]
            total = sum(every)
            mine = slice(2 * rank, 2 * rank + 2)
            check(dist.all_reduce, here(of(rank)), total)
            check(dist.all_reduce, here(of(rank).bfloat16()), of(1).bfloat16(), dist.ReduceOp.AVG)
            check(dist.all_reduce, here(of(rank)), total / 2, dist._make_nccl_premul_sum(0.5))
            check(
                dist.reduce, here(of(rank)), of(2) if rank == 1 else of(rank), 1, dist.ReduceOp.MAX
            )
            check(dist.broadcast, here(of(rank)), of(2), 2)
            check(dist.all_gather, [room(1), room(2), room(3)], uneven, here(uneven[rank]))
            check(dist.all_gather_into_tensor, room(18), torch.cat(every), here(of(rank)))
            check(dist.reduce_scatter_tensor, room(2), total[mine], here(of(rank)))
            check(dist.reduce_scatter, room(rank + 1), 3 * uneven[rank], list(map(here, uneven)))
            check(dist.scatter, room(), of(rank), list(map(here, every)) if rank == 1 else None, 1)
            check(
                dist.all_to_all_single, room(), torch.cat([t[mine] for t in every]), here(of(rank))
            )
            rooms = [room(rank + 1) for _ in every]
            parts = [here(of(rank, length)) for length in (1, 2, 3)]
            check(dist.all_to_all, rooms, [of(who, rank + 1) for who in range(3)], parts)
            gathered = [room() for _ in every] if rank == 2 else None
            check(dist.gather, here(of(rank)), None, gathered, 2)
            assert_close(gathered, every if rank == 2 else None, check_device=False)

            # All send first, so none may wait for its receiver.
            first, second = room(), room(100_000)
            after, before = (rank + 1) % 3, (rank - 1) % 3
            works = [dist.isend(here(of(rank, length)), after) for length in (6, 100_000)]
            works += [dist.irecv(first, before), dist.irecv(second, before)]
            assert all(work.wait() for work in works)
            assert_close([first, second], [of(before), of(before, 100_000)], check_device=False)

            pair = [here(of(rank)), here(of(rank).long())]
            with dist._coalescing_manager(
                device=torch.device(places[rank]), async_ops=True
            ) as manager:
                for tensor in pair:
                    dist.all_reduce(tensor)
            manager.wait()
            assert_close(pair, [total, total.long()], check_device=False)
    assert all(gap.eq(77).all() for gap in gaps)
    objects = [None] * 3
    dist.all_gather_object(objects, {"rank": rank})
    assert objects == [{"rank": who} for who in range(3)]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("mix", MIXES)
def test_every_collective_works_on_any_mix_of_devices(mix):
    on_ranks(3, every_collective, MIXES[mix])


def follows_streams(rank):
    side = torch.Stream("yoke:1")
    for value in range(30):
        with side:
            data = torch.empty(50_000, device="yoke:1").fill_(value).clone().clone()
            future = dist.all_reduce(data, async_op=True).get_future()
        assert future.then(lambda done: done.value()[0].clone()).wait()[-1].item() == 2 * value


def test_a_call_follows_the_callers_stream_and_its_future_leads_the_next():
    on_ranks(2, follows_streams)


def blocking_calls(rank):
    world, data = dist.group.WORLD, torch.ones(2)
    reducing, sending = dist.AllreduceOptions(), dist.BroadcastOptions()
    reducing.asyncOp = sending.asyncOp = False
    # PyTorch 2.11 gives the numbers only for its own backends.
    has_numbers = torch.__version__ >= "2.16"
    before = has_numbers and world._get_sequence_number_for_group()
    assert world.allreduce([data], reducing) is None and world.broadcast([data], sending) is None
    assert not has_numbers or world._get_sequence_number_for_group() == before + 2
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profile:
        dist.all_reduce(data)
        torch.ops.yoke.all_reduce_(data)
    assert [event.name for event in profile.events()].count("yoke:all_reduce") == 2
    assert data.tolist() == [8, 8]
    with funcol.allow_inflight_collective_as_graph_input_ctx():
        dist.broadcast(data, 0)
        dist.all_reduce(data)
        assert funcol.wait_tensor(data).tolist() == [16, 16]


def test_a_blocking_call_has_no_work_but_is_counted_and_profiled():
    on_ranks(2, blocking_calls)


def chains(rank):
    def again(done):
        return dist.all_reduce(done.value()[0], async_op=True).get_future().wait()[0]

    futures = [
        dist.all_reduce(torch.ones(n), async_op=True).get_future().then(again) for n in range(1, 50)
    ]
    assert [future.wait().tolist() for future in futures] == [[4] * n for n in range(1, 50)]


def test_a_callback_may_wait_for_a_collective_of_its_own():
    on_ranks(2, chains)


def groups(rank):
    # This comes first, since PyTorch 2.11 names a split after the number of groups that each rank
    # is in.
    part = dist.split_group(split_ranks=[[2, 1]])
    ends = dist.new_group([0, 2])
    for group, members in ((ends, [0, 2]), (part, [1, 2])):
        if rank in members:
            data = torch.tensor([rank], device="yoke")
            dist.all_reduce(data, group=group)
            assert data.item() == sum(members)
    if rank != 1:
        with pytest.raises(dist.DistBackendError, match="this group's rank 1 is global rank 2"):
            dist.all_reduce(torch.ones(1 + rank), group=ends)
    dist.barrier()


def test_groups_and_splits_work_and_fail_alone():
    on_ranks(3, groups, device_id=torch.device("yoke:0"))


def bad_calls(rank):
    data = torch.ones(4)
    with pytest.raises(ValueError, match="one for each of the 3 ranks"):
        dist.all_gather([data], data)
    with pytest.raises(dist.DistBackendError, match="bit_and"):
        dist.all_reduce(data, dist.ReduceOp.BAND)
    with pytest.raises(dist.DistBackendError, match=r"mismatch.*rank 2 passed 3 elements"):
        dist.all_reduce(data[: 3 if rank == 2 else 4], group=dist.new_group())
    assert data.tolist() == [1] * 4
    with pytest.raises(
        ValueError if rank == 1 else dist.DistBackendError, match="list has 2"
    ) as caught:
        dist.all_gather([data.clone() for _ in range(2 if rank == 1 else 3)], data)
    assert rank == 1 or "rank 1 passed a bad argument" in str(caught.value)


def test_a_bad_call_names_its_rank_and_harms_nothing_if_all_make_it():
    on_ranks(3, bad_calls)


def death(rank):
    dist.barrier()
    if rank == 1:
        os.kill(os.getpid(), signal.SIGKILL)
    work = dist.all_reduce(torch.ones(4, device="yoke:1"), async_op=True)
    for wait in (work.wait, dist.barrier, lambda: dist.recv(torch.ones(1), 1)):
        with pytest.raises(dist.DistBackendError, match=r"peer_failed.*rank 1"):
            wait()
    with pytest.raises(RuntimeError, match="rank 1"):
        work.get_future().wait()


def test_a_dead_rank_is_named():
    on_ranks(3, death, statuses=[0, -signal.SIGKILL, 0])


def absence(rank):
    brief = dist.new_group()
    brief._get_backend(torch.device("cpu")).set_timeout(timedelta(seconds=0.3))
    if rank == 0:
        work = dist.all_reduce(torch.ones(1), async_op=True)
        with pytest.raises(dist.DistBackendError, match="has not ended after 10 ms"):
            work.wait(timedelta(milliseconds=10))
        with pytest.raises(dist.DistBackendError, match=r"timeout.*rank 1"):
            dist.barrier(brief)
        with pytest.raises(dist.DistBackendError, match=r"timeout.*rank 1"):
            dist.new_group(timeout=timedelta(seconds=0.3))
    meet("timed out")
    if rank == 0:
        work.wait()
    else:
        dist.all_reduce(torch.ones(1))


def test_an_absent_rank_is_named_within_the_timeout():
    on_ranks(2, absence)


def abortion(rank):
    if rank == 0:
        # It runs only if the wait below has let go of the GIL.
        threading.Timer(0.1, dist.group.WORLD.abort).start()
    with pytest.raises(dist.DistBackendError, match="aborted by rank 0"):
        if rank == 0:
            dist.barrier()
        else:
            dist.recv(torch.ones(1), 0)


def test_another_thread_runs_during_a_wait_and_can_abort_it():
    on_ranks(2, abortion)


def abortion_in_a_layer(rank):
    model = torch.nn.Linear(2, 2)
    with torch_yoke.Layers(model):
        if rank == 0:
            threading.Timer(0.1, dist.group.WORLD.abort).start()
            with pytest.raises(dist.DistBackendError, match="aborted by rank 0"):
                model(torch.ones(2))
        meet("aborted")


def test_aborting_a_group_ends_the_waits_of_its_layers():
    on_ranks(2, abortion_in_a_layer)


def device_fault(rank):
    if rank == 1:
        os.environ["YOKE_SIM_FAULT"] = "work"
    data = torch.empty(4, device="yoke:1").fill_(1)
    with pytest.raises(dist.DistBackendError, match="sim:0" if rank == 1 else "rank 1.*sim:0"):
        dist.all_reduce(data)
    meet("failed")


def test_a_fault_of_one_ranks_device_reaches_the_others():
    on_ranks(2, device_fault)


def brief_barrier(rank):
    data = torch.full((1,), rank)
    if rank == 0:
        work = dist.irecv(data, 1)
        waiter = threading.Thread(target=work.wait)
        waiter.start()
    # Each barrier is in time, but the wait for the receive grows longer than its timeout.
    for _ in range(30):
        if rank == 1:
            with pytest.raises(dist.DistBackendError, match="has not ended"):
                dist.irecv(torch.ones(1), 0, tag=9).wait(timedelta(milliseconds=100))
        dist.group.WORLD.monitored_barrier(timedelta(seconds=2))
    if rank == 0:
        waiter.join()
    else:
        dist.send(data, 0)
    assert data.item() == 1


def test_a_calls_own_timeout_spares_a_receive_under_way():
    on_ranks(2, brief_barrier)


def brief_group():
    group = dist.new_group()
    group._get_backend(torch.device("cpu")).set_timeout(timedelta(seconds=0.2))
    return group


def early_messages(rank):
    group = brief_group()
    data = torch.full((3, 1), rank, device="yoke:1")
    if rank == 0:
        works = [dist.irecv(data[0], 1, group), dist.isend(data[1], 1, group)]
        heard = dist.irecv(data[2], 1, group).get_future().then(lambda _: "stop")
        with pytest.raises(dist.DistBackendError, match="has not ended"):
            works[0].wait(timedelta(milliseconds=10))
        end = time.monotonic() + 0.6
        while time.monotonic() < end:
            assert not heard.done() and not any(work.is_completed() for work in works)
    group._get_backend(torch.device("cpu")).set_timeout(timedelta(seconds=60))
    dist.barrier()
    if rank == 0:
        assert all(work.wait() for work in works) and heard.wait() == "stop"
    else:
        for call, part in zip((dist.send, dist.recv, dist.send), data, strict=True):
            call(part, 0, group)
    assert data.flatten().tolist() == [1, 0, 1]


def test_messages_that_nobody_waits_for_outlast_the_timeout():
    on_ranks(2, early_messages)


def unmet_messages(rank):
    def coalesced(group):
        with dist._coalescing_manager(group, torch.device("cpu"), async_ops=True) as manager:
            dist.irecv(torch.ones(1), 1, group)
        manager.wait()

    def future(group):
        return dist.irecv(torch.ones(1), 1, group).get_future()

    for wait in (
        lambda group: dist.recv(torch.ones(1), 1, group),
        lambda group: dist.isend(torch.ones(1), 1, group).wait(),
        lambda group: future(group).wait(),
        lambda group: future(group).then(lambda done: done.value()).wait(),
        lambda group: torch.futures.wait_all([future(group)]),
        coalesced,
    ):
        group = brief_group()
        if rank == 0:
            with pytest.raises(RuntimeError, match=r"timeout.*rank 1"):
                wait(group)
        dist.barrier()


def test_a_message_times_out_in_every_kind_of_wait():
    on_ranks(2, unmet_messages)


def crossing_sends(rank):
    faulthandler.cancel_dump_traceback_later()  # Its thread waits for a time, and so might yet act.
    if torch.__version__ >= "2.12":  # In 2.11, Gloo's thread has no name to know it by.
        dist.barrier(dist.new_group(backend="gloo"))  # Its threads hide no cycle.
    data = torch.ones(1)
    # A wait with a timeout of its own may be followed by the receive.
    work = dist.isend(data, 1 - rank)
    with contextlib.suppress(dist.DistBackendError):
        work.wait(timedelta(milliseconds=400))
    dist.recv(torch.ones(1), 1 - rank)
    work.wait()
    with pytest.raises(dist.DistBackendError, match=r"in a cycle: rank . waits for rank ., which"):
        dist.send(data, 1 - rank)


def test_sends_that_wait_for_each_other_fail_at_once():
    on_ranks(2, crossing_sends)


def relay(rank):
    data = torch.full((1,), rank)
    if rank == 1:
        passed = dist.irecv(data, 0).get_future().then(lambda _: dist.send(data + 5, 2))
    dist.barrier()
    if rank == 0:
        dist.send(data, 1)
    elif rank == 1:
        passed.wait()
    else:
        dist.recv(data, 1)
        assert data.item() == 5


def test_a_receives_callback_may_wait_for_a_send():
    on_ranks(3, relay)


def interruption(rank):
    data = torch.ones(2)
    waits = [
        lambda group, model: dist.all_reduce(data, group=group),
        lambda group, model: dist.all_reduce(data, group=group, async_op=True).wait(),
        lambda group, model: torch.ops.yoke.all_reduce_(data, "sum", group.group_name),
        lambda group, model: dist.recv(data, 1, group=group),
        lambda group, model: dist.irecv(data, 1, group=group).get_future().wait(),
        lambda group, model: model(data).sum().backward(),
        lambda group, model: dist.new_group(),
    ]
    for number, wait in enumerate(waits):
        group = dist.new_group()
        model = torch.nn.parallel.DistributedDataParallel(
            torch.nn.Linear(2, 2), process_group=group
        )
        if rank == 0:
            with pytest.raises(KeyboardInterrupt):
                threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
                try:
                    wait(group, model)
                finally:
                    # A backward pass fails first, and Python sees the signal in its next function.
                    (lambda: None)()
        meet(f"interrupted {number}")
    dist.barrier()


def test_ctrl_c_ends_any_wait():
    on_ranks(2, interruption)


def test_a_program_may_end_with_calls_under_way_and_have_no_device():
    script = """if True:
        import torch, torch.distributed as dist, torch_yoke
        assert not hasattr(torch, "yoke")
        dist.init_process_group("yoke")
        dist.barrier()
        if dist.get_rank() == 0:
            dist.all_reduce(torch.ones(1), async_op=True).get_future().then(lambda _: None)
        dist.irecv(torch.ones(1), 1 - dist.get_rank())
    """
    words = (*TORCHRUN, "--nproc-per-node=2", "--no-python", sys.executable, "-c", script)
    assert "terminate" not in run(*words, env={"YOKE_DEVICES": "none"})


def test_torchrun_joins_ranks_on_two_hosts():
    hosts = (sys.executable, ROOT / "scripts/on_hosts.py", "ranks")
    if reason := run(*hosts, "0", "true", status=None):
        pytest.skip(reason)
    script = """if True:
        import socket, torch, torch.distributed as dist, torch_yoke
        dist.init_process_group("yoke")
        rank = dist.get_rank()
        data = torch.full((300_000,), rank, device=f"yoke:{rank % 3}")
        dist.all_reduce(data)
        half = dist.new_group([1, 3])
        remote = data * 0
        swap = [dist.P2POp(dist.isend, data, rank ^ 2), dist.P2POp(dist.irecv, remote, rank ^ 2)]
        assert all(work.wait() for work in dist.batch_isend_irecv(swap))
        if rank % 2:
            dist.all_reduce(remote, group=half)
        print(f"{socket.gethostname()} has {remote.min().item()}.", flush=True)
        dist.barrier()
    """
    launch = (
        'exec "$0" -m torch.distributed.run --nnodes=2 --nproc-per-node=2 --node-rank=$YOKE_RANK '
        '--master-addr=10.77.0.1 --no-python "$0" -c "$1"'
    )
    output = run(
        *hosts, "0,1", "sh", "-c", launch, sys.executable, script, env={"YOKE_INTERFACE": "eth0"}
    )
    assert all(f"host{host} has {value}." in output for host in (0, 1) for value in (6, 12))
