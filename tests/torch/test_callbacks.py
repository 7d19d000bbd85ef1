"""The callbacks of the backend's futures: the order of their collectives, and their threads."""

import threading
import time
from datetime import timedelta

import pytest
import torch
import torch.distributed as dist
from programs import meet, on_ranks
from torch import nn
from torch.distributed.algorithms.ddp_comm_hooks import powerSGD_hook
from torch.nn.parallel import DistributedDataParallel
from torch.testing import assert_close


def begin(tensor):
    return dist.all_reduce(tensor, async_op=True).get_future()


def other_than(data):
    """Behind a call of the host's, a blocking call on yoke:1 would wait for the other rank."""
    return torch.ones(1, device=data.device if data.device == torch.device("yoke:1") else "cpu")


# In each, `step` waits for a future on one rank only.
def added_last(a, b, c, step):
    first, second = step(begin(a)), begin(b)
    return [second, first.then(lambda _: dist.all_reduce(c))]


def added_between(a, b, c, step):
    return [step(begin(a)).then(lambda _: begin(c).wait()), begin(b)]


def added_to_a_callbacks_future(a, b, c, step):
    child, second = step(begin(a).then(lambda _: None)), begin(b)
    return [second, child.then(lambda _: dist.all_reduce(c))]


def added_in_reverse(a, b, c, step):
    first, second = step(begin(a)), step(begin(other_than(a)))
    return [second.then(lambda _: dist.all_reduce(b)), first.then(lambda _: dist.all_reduce(c))]


def added_to_a_collection(a, b, c, step):
    both = step(torch.futures.collect_all([begin(a), begin(other_than(a))]))
    return [both.then(lambda _: dist.all_reduce(c)), begin(b)]


def added_without_a_result(a, b, c, step):
    first, second = step(begin(a)), begin(b)
    first.add_done_callback(lambda _: dist.all_reduce(c))
    return [second, begin(other_than(a))]


def added_in_a_callback(a, b, c, step):
    def nested(_):
        return begin(other_than(a)).then(lambda _: dist.all_reduce(c)).wait()

    return [step(begin(a)).then(nested), begin(b)]


def check_order(rank, program, device_name="cpu"):
    data = [torch.full((4,), value, device=device_name) for value in (1.0, 10.0, 100.0)]
    # Rank 0 makes all its calls before any ends, and rank 1's futures end before it goes on.
    if rank == 0:
        futures = program(*data, lambda future: future)
    meet(program.__name__)
    if rank == 1:
        futures = program(*data, lambda future: (future.wait(), future)[1])
    torch.futures.wait_all(futures)
    if device_name == "yoke:1":
        # As with NCCL, a callback's future orders streams only if its value has a tensor.
        torch.accelerator.synchronize(device_name)
    assert [one[0].item() for one in data] == [2, 20, 200], program.__name__


def orders(rank, device_name):
    for program in (
        added_last,
        added_between,
        added_to_a_callbacks_future,
        added_in_reverse,
        added_to_a_collection,
        added_without_a_result,
        added_in_a_callback,
    ):
        check_order(rank, program, device_name)


@pytest.mark.parametrize("device_name", ["cpu", "yoke:1", "yoke:2"])
def test_a_callbacks_collectives_run_where_it_was_added_whenever_its_future_ends(device_name):
    on_ranks(2, orders, device_name)


def across_groups(rank):
    def begin_on(group, tensor):
        return dist.all_reduce(tensor, group=group, async_op=True).get_future()

    def before_a_call(a, b, c, step):
        return [step(begin(a)).then(lambda _: dist.all_reduce(c, group=other)), begin_on(other, b)]

    def before_a_callback(a, b, c, step):
        first = step(begin(a)).then(lambda _: dist.all_reduce(c, group=other))
        ended = torch.futures.Future()
        ended.set_result(None)
        return [first, ended.then(lambda _: begin_on(other, b)).wait()]

    def after_both(a, b, c, step):
        both = step(torch.futures.collect_all([begin(a), begin_on(other, torch.ones(1))]))
        return [both.then(lambda _: dist.all_reduce(c, group=other)), begin_on(other, b)]

    for program in (before_a_call, before_a_callback, after_both):
        other = dist.new_group()
        check_order(rank, program)


def test_a_callbacks_collectives_on_another_group_run_where_it_was_added():
    on_ranks(2, across_groups)


def opposite_orders(rank):
    groups = [dist.group.WORLD, dist.new_group()]
    for group in groups:
        group._get_backend(torch.device("cpu")).set_timeout(timedelta(seconds=4))

    def reduce_on_both(callback):
        data = [torch.ones(1), torch.ones(1)]
        works = (dist.all_reduce(data[i], group=groups[i], async_op=True) for i in (rank, 1 - rank))
        torch.futures.wait_all([work.get_future().then(callback) for work in works])
        return data

    for _ in range(3):
        assert reduce_on_both(lambda _: None) == [2, 2]

    # Rank 0's barrier overtakes the callback, whose reservation has therefore expired.
    if rank == 0:
        late = begin(torch.ones(1)).then(lambda _: dist.barrier(groups[1]))
    dist.barrier(groups[1])
    meet("overtaken")
    if rank == 0:
        with pytest.raises(RuntimeError, match="ranks may differ in their order"):
            late.wait()
    else:
        dist.all_reduce(torch.ones(1))


def test_ranks_may_call_two_groups_in_opposite_orders_but_no_callback_runs_out_of_order():
    on_ranks(2, opposite_orders)


def unanswered_hook(rank):
    group = dist.new_group()
    ddp = DistributedDataParallel(nn.Linear(1, 1))
    if rank == 0:
        group._get_backend(torch.device("cpu")).set_timeout(timedelta(seconds=0.2))

        def hook(_, bucket):
            future = dist.irecv(bucket.buffer(), 1, group).get_future()
            return future.then(lambda ended: ended.value()[0])

        ddp.register_comm_hook(None, hook)
        with pytest.raises(RuntimeError, match=r"timeout.*rank 1"):
            ddp(torch.ones(1)).sum().backward()
    meet("failed")


def test_a_message_that_a_ddp_hook_returns_times_out():
    on_ranks(2, unanswered_hook)


def early_callback(rank):
    if rank == 0:
        first, second = begin(torch.ones(1)), begin(torch.ones(1))
        told = first.then(lambda _: dist.send(torch.ones(1), 1))
        last = first.then(lambda _: second.wait()[0].item())
    meet("added")
    if rank == 0:
        told.wait()
        assert last.wait() == 2
    else:
        dist.all_reduce(torch.ones(1))
        dist.recv(torch.ones(1), 0)
        dist.all_reduce(torch.ones(1))


def test_a_callback_runs_before_the_collectives_between_and_may_wait_for_them():
    on_ranks(2, early_callback)


def other_callback(rank):
    a, b, c = (torch.full((4,), value) for value in (1.0, 10.0, 100.0))
    if rank == 0:
        # The future depends on a message too, so its callback gets no reservation.
        both = torch.futures.collect_all([dist.irecv(torch.ones(1), 1).get_future(), begin(a)])
        futures = [begin(b), both.then(lambda _: dist.all_reduce(c))]
    meet("added")
    if rank == 1:
        dist.send(torch.ones(1), 0)
        futures = [begin(one) for one in (a, b, c)]
    torch.futures.wait_all(futures)
    assert [one[0].item() for one in (a, b, c)] == [2, 20, 200]


def test_any_other_callbacks_collective_follows_those_that_were_called_before():
    on_ranks(2, other_callback)


def blocked_callbacks(rank):
    dist.group.WORLD._get_backend(torch.device("cpu")).set_timeout(timedelta(seconds=3))
    lock = threading.Lock()

    def log(_):
        with lock:
            return "logged"

    for callback in (log, lambda _: dist.send(torch.ones(1), 1)):
        if rank == 0:
            lock.acquire()
            blocked = begin(torch.ones(1)).then(callback)
        meet(callback.__name__)
        if rank == 1:
            dist.all_reduce(torch.ones(1))
        dist.barrier()
        if rank == 0:
            lock.release()
            blocked.wait()
        elif callback is not log:
            dist.recv(torch.ones(1), 0)


def test_a_callback_that_makes_no_collective_may_need_a_later_one_to_end():
    on_ranks(2, blocked_callbacks)


def busy_callback(rank):
    def compute(_):
        end = time.monotonic() + 2.5
        while time.monotonic() < end:
            pass
        dist.all_reduce(c)

    b, c = torch.full((4,), 10.0), torch.full((4,), 100.0)
    if rank == 0:
        dist.group.WORLD._get_backend(torch.device("cpu")).set_timeout(timedelta(seconds=4))
        futures = [begin(torch.ones(1)).then(compute), begin(b)]
    meet("added")
    if rank == 1:
        futures = [begin(one) for one in (torch.ones(1), c, b)]
    torch.futures.wait_all(futures)
    assert (b[0], c[0]) == (20, 200)


def test_a_callback_keeps_its_place_for_as_long_as_it_computes():
    on_ranks(2, busy_callback)


def stuck_callback(rank):
    # Once a callback has made a collective, later callbacks' reservations no longer expire.
    if rank == 0:
        first = begin(torch.ones(1)).then(lambda _: dist.barrier())
    meet("used")
    if rank == 1:
        dist.all_reduce(torch.ones(1))
        dist.barrier()
    else:
        first.wait()
    if rank == 0:
        later = torch.futures.Future()
        stuck = begin(torch.ones(1)).then(lambda _: later.wait())
    meet("added")
    if rank == 1:
        dist.all_reduce(torch.ones(1))
    meet("ended")
    if rank == 0:
        dist.group.WORLD._get_backend(torch.device("cpu")).set_timeout(timedelta(seconds=0.2))
    with pytest.raises(dist.DistBackendError, match=r"rank 0.*behind a future's callback"):
        dist.barrier()
    if rank == 0:
        later.set_result(None)
        stuck.wait()


def test_a_callback_that_waits_for_a_later_collective_is_named():
    on_ranks(2, stuck_callback)


def power_sgd(rank, device_name):
    def gradients(is_waited_for):
        def hook(state, bucket):
            future = powerSGD_hook.powerSGD_hook(state, bucket)
            if is_waited_for:
                future.wait()
            return future

        torch.manual_seed(0)
        model = nn.Sequential(*(nn.Linear(32, 32) for _ in range(6))).to(device_name)
        ddp = DistributedDataParallel(model, bucket_cap_mb=1e-3)
        ddp.register_comm_hook(powerSGD_hook.PowerSGDState(None, start_powerSGD_iter=2), hook)
        for batch in torch.randn(6, 2, 4, 32)[:, rank]:
            ddp.zero_grad()
            ddp(batch.to(device_name)).square().sum().backward()
        return [parameter.grad for parameter in ddp.parameters()]

    expected = gradients(True)
    for is_waited_for in (False, rank == 1):
        assert_close(gradients(is_waited_for), expected, rtol=0, atol=0)


@pytest.mark.parametrize("device_name", ["cpu", "yoke:1"])
def test_power_sgd_gives_one_result_however_its_buckets_overlap(device_name):
    on_ranks(2, power_sgd, device_name)


def many_messages(rank):
    data = torch.zeros(300, 1)
    if rank == 0:
        futures = [dist.irecv(row, 1).get_future() for row in data]
        futures = [future.then(lambda _: threading.get_native_id()) for future in futures]
    meet("posted")
    if rank == 0:
        # A busy machine may hold a callback up for so long that another thread starts.
        assert len(set(torch.futures.wait_all(futures))) < 10
    else:
        for row in data:
            dist.send(row, 0)


def test_finished_messages_share_a_thread():
    on_ranks(2, many_messages)


def dependent_messages(rank):
    data = torch.zeros(5, 1)
    if rank == 0:
        futures = [dist.irecv(row, 1).get_future() for row in data]
        last = futures.pop().then(lambda _: "last")
        futures = [future.then(lambda _: last.wait()) for future in futures]
    meet("posted")
    if rank == 0:
        assert torch.futures.wait_all(futures) == 4 * ["last"]
    else:
        for row in data:
            dist.send(row, 0)


def test_a_messages_callback_may_wait_for_a_later_ones():
    on_ranks(2, dependent_messages)
