"""Collectives that are kernels on the streams of the device yoke.

A rank is late here by waiting in `meet` for the other. So a call that blocked the other's host
would never end, and no test depends on timing.
"""

import contextlib
import os
import signal
import sys
import threading
from datetime import timedelta
from pathlib import Path

import pytest
import torch
import torch.distributed as dist
import torch_yoke
import vendors
from programs import ROOT, TORCHRUN, Sim, meet, on_ranks, run
from torch import nn
from torch.autograd import DeviceType
from torch.distributed.algorithms.ddp_comm_hooks import default_hooks
from torch.distributed.fsdp import fully_shard
from torch.distributed.tensor import init_device_mesh
from torch.nn.parallel import DistributedDataParallel
from torch.profiler import profile

SIM = torch.device("yoke:1")


def on_sim(function, *arguments, size=2, **options):
    on_ranks(size, function, *arguments, device_id=SIM, **options)


@contextlib.contextmanager
def ahead(rank, name="ahead"):
    """Rank 1 begins the block only when rank 0 has ended it."""
    if rank == 1:
        meet(name)
    yield
    if rank == 0:
        meet(name)


def values(rank, length=4):
    return torch.arange(float(length), device=SIM) + 10 * rank


def current():
    return torch.accelerator.current_stream(SIM)


def runs_ahead(rank, warms_up):
    if warms_up:
        dist.all_reduce(values(rank))
    total, sent, strided = values(rank), values(rank), values(rank, 8)[::2]
    gathered, part, swapped = values(0, 8), values(0, 2), values(0)
    rooms, pair = [values(0), values(0)], [values(rank), values(rank)]
    with ahead(rank):
        for _ in range(20):
            dist.all_reduce(total, dist.ReduceOp.AVG)
        dist.all_reduce(strided, async_op=True).wait()
        dist.broadcast(sent, 1)
        dist.all_gather(rooms, values(rank))
        dist.reduce_scatter_tensor(part, values(rank))
        dist.all_to_all_single(swapped, values(rank))
        with dist._coalescing_manager(device=SIM, async_ops=True) as manager:
            for tensor in pair:
                dist.broadcast(tensor, 1)
        manager.wait()
        work = dist.all_gather_into_tensor(gathered, values(rank), async_op=True)
        future = work.get_future().then(lambda done: done.value()[0] + 1)
        assert future.done()
        following = future.wait()
        if rank == 0:
            assert not work.is_completed() and not current().query()
            with pytest.raises(dist.DistBackendError, match="has not ended after 10 ms"):
                work.wait(timedelta(milliseconds=10))
    assert following.tolist() == [1, 2, 3, 4, 11, 12, 13, 14]
    assert work.wait(timedelta(seconds=60)) and work.is_completed()
    assert total.tolist() == [5, 6, 7, 8] and strided.tolist() == [10, 14, 18, 22]
    assert [one.tolist() for one in (sent, rooms[1], *pair)] == 4 * [[10, 11, 12, 13]]
    assert part.tolist() == [[10, 12], [14, 16]][rank]
    assert swapped.tolist() == [[0, 1, 10, 11], [2, 3, 12, 13]][rank]


@pytest.mark.parametrize("backend", ["device", "vendor"])
def test_no_call_or_wait_blocks_the_host_once_the_group_has_met_the_device(backend):
    on_ranks(2, runs_ahead, True, env={"YOKE_BACKEND": backend})


def test_with_a_device_id_even_the_first_call_is_enqueued():
    on_sim(runs_ahead, False)


def side_stream(rank):
    data, other = values(rank), values(rank)
    reader = torch.Stream(SIM)
    with ahead(rank):
        work = dist.all_reduce(data, async_op=True)
        assert (other + 1).tolist()[0] == 10 * rank + 1
        with reader:
            work.wait()
            copy = data.clone()
        # The call must still have its input, though nothing holds it and the memory is wanted.
        gathered = values(0, 8)
        dist.all_gather_into_tensor(gathered, values(rank), async_op=True)
        filled = [torch.full((4,), -1.0, device=SIM) for _ in range(8)]
        assert filled[-1].tolist() == [-1] * 4
    with reader:
        assert copy.tolist() == [10, 12, 14, 16]
    torch.accelerator.synchronize(SIM)
    assert gathered.tolist() == [0, 1, 2, 3, 10, 11, 12, 13]


def test_an_asynchronous_call_holds_up_only_the_streams_that_wait_for_it():
    on_sim(side_stream)


def one_launch(rank):
    sim = Sim()
    data, whole = values(rank, 100_000), values(rank, 200_000)
    for call in (
        lambda **how: dist.all_reduce(data, **how),
        lambda **how: dist.broadcast(data, 0, **how),
        lambda **how: dist.all_gather_into_tensor(whole, data, **how),
        lambda **how: dist.reduce_scatter_tensor(data, whole, **how),
        lambda **how: dist.all_to_all_single(whole[:100_000], data, **how),
    ):
        for async_op in (False, True):

            def counts():
                allocations = torch.accelerator.memory_stats(SIM)["allocation.all.allocated"]
                hooks = (b"launch", b"copy", b"copy_async", b"synchronize_event")
                return torch.tensor([*map(sim.calls_on_this_thread, hooks), allocations])

            before = counts()
            if work := call(async_op=async_op):
                work.wait()
            assert (counts() - before).tolist() == [1, 0, 0, 0, 0]
    before = counts()
    data.cpu()
    assert (counts() - before)[[1, 3]].all()


def test_a_call_is_one_launch_with_no_copy_allocation_or_wait():
    on_sim(one_launch)


def same_bits(rank):
    torch.manual_seed(rank)
    dist.all_reduce(values(rank))
    backend = torch_yoke._backend.backend_of(None)
    calls = [
        lambda data: dist.all_reduce(data, async_op=True),
        lambda data: dist.all_reduce(data, dist.ReduceOp.AVG, async_op=True),
        backend.reduce_in_fp16,
        backend.reduce_in_bf16,
    ]
    inputs = [scale * torch.randn(3000) for scale in (1, 1e30, 1e-38, 0)]
    inputs += [torch.tensor([1.5, torch.inf, 1e-3 * rank]), torch.randn(9).half(), torch.ones(0)]
    torch_yoke.fallback_report(reset=True)
    for call in calls:
        for data in inputs:
            # All ranks use the host, then all the device, and then only some.
            results = []
            for place in ("cpu", SIM, ["cpu", SIM, "yoke:3"][rank]):
                results.append(data.to(place, copy=True))
                call(results[-1]).wait()
            assert len({result.cpu().numpy().tobytes() for result in results}) == 1
    assert not torch_yoke.fallback_report()


def test_sums_and_hooks_have_the_hosts_bits_wherever_each_ranks_tensor_is():
    on_ranks(3, same_bits)


def mixed_order(rank):
    data = [values(rank), values(rank).cpu() + 1, values(rank) + 2, values(rank) + 3]
    with ahead(rank):
        works = [dist.all_reduce(one, async_op=True) for one in data[:3]]
        later = works[2].get_future().then(lambda _: dist.all_reduce(data[3]))
    later.wait()
    assert all(work.wait() for work in works)
    torch.accelerator.synchronize(SIM)
    assert [one[0].item() for one in data] == [10, 12, 14, 16]
    # A message carries the result of the call before it.
    dist.all_reduce(data[0])
    if rank == 0:
        dist.send(data[0], 1)
    else:
        dist.recv(received := torch.zeros(4), 0)
        assert received[0] == 20
    # A barrier waits for the current stream too.
    for _ in range(200):
        data[0].neg_()
    event = current().record_event()
    dist.barrier()
    assert event.query()


def test_calls_keep_their_order_with_those_of_the_host():
    on_sim(mixed_order)


def calls_so_far():
    # PyTorch 2.11's group answers this only for its own backends.
    return dist.group.WORLD._get_backend(SIM)._get_sequence_number_for_group()


class Mark(nn.Module):
    """Records an event when the backward pass has come this far."""

    def forward(self, data):
        data = data.requires_grad_() * 1
        data.register_hook(self.record)
        return data

    def record(self, _):
        self.event = current().record_event()
        self.calls = calls_so_far()


def layers():
    torch.manual_seed(0)
    return nn.Sequential(*(nn.Sequential(Mark(), nn.Linear(8, 8)) for _ in range(2))).to(SIM)


def check_overlap(rank, model, mark, tolerance, name):
    batches = torch.randn(2, 3, 8).to(SIM)
    for step in range(3):
        model.zero_grad()
        loss = model(batches[rank].clone()).sum()
        if step < 2:
            loss.backward()
    before = calls_so_far()
    with ahead(rank, name):
        loss.backward()
        # The first layer computes after the second's collective was called, and before that ends.
        assert mark.calls > before
        mark.event.synchronize()
        assert rank == 1 or not current().query()
    plain = layers()
    (plain(batches).sum() / 2).backward()
    for found, expected in zip(model.parameters(), plain.parameters(), strict=True):
        whole = found.grad.full_tensor() if hasattr(found.grad, "full_tensor") else found.grad
        torch.testing.assert_close(whole.cpu(), expected.grad.cpu(), rtol=0, atol=tolerance)


def ddp_overlap(rank):
    hooks = [None, torch_yoke.fp16_hook, torch_yoke.bf16_hook, default_hooks.fp16_compress_hook]
    for number, hook in enumerate(hooks):
        model = layers()
        ddp = DistributedDataParallel(model, bucket_cap_mb=1e-4)
        if hook:
            ddp.register_comm_hook(None, hook)
        check_overlap(rank, ddp, model[0][0], 0.05 if hook else 1e-5, str(number))


def fsdp_overlap(rank):
    torch.accelerator.set_device_index(SIM.index)
    model, mesh = layers(), init_device_mesh("yoke", (2,))
    for part in (*model, model):
        fully_shard(part, mesh=mesh, reshard_after_forward=False)
    check_overlap(rank, model, model[0][0], 1e-5, "backward")
    batch = torch.ones(3, 8, device=SIM)
    with ahead(rank, "step"):
        model(batch).sum().backward()


@pytest.mark.parametrize("program", [ddp_overlap, fsdp_overlap])
def test_a_backward_pass_computes_while_its_collectives_wait(program):
    on_ranks(2, program)


def graph(rank):
    sim = Sim()
    data, total = values(rank), values(0)
    with torch.Stream(SIM) as stream:
        torch.accelerator.synchronize(SIM)
        sim.begin_capture(stream.native_handle)
        dist.all_reduce(data)
        work = dist.all_gather_into_tensor(total, data[:2], async_op=True)
        assert work.wait() and work.get_future().then(lambda _: "called").wait() == "called"
        assert sim.end_capture(stream.native_handle) == 2
        assert data.tolist()[0] == 10 * rank
        for _ in range(3):
            sim.replay(stream.native_handle, stream.native_handle)
        assert total.tolist() == [40, 48, 40, 48]
        meet("replayed")
        if rank == 1:
            os.kill(os.getpid(), signal.SIGKILL)
        sim.replay(stream.native_handle, stream.native_handle)
        with pytest.raises(dist.DistBackendError, match=r"peer_failed.*rank 1"):
            total.tolist()


def test_a_graph_replays_its_calls_and_the_next_wait_raises_its_failure():
    if not hasattr(torch.Stream, "native_handle"):
        pytest.skip("this PyTorch doesn't give a stream's native handle")
    on_sim(graph, statuses=[0, -signal.SIGKILL])


def profiled(rank):
    data = values(rank)
    with profile() as recording:
        dist.all_reduce(data)
        dist.broadcast(data, 0, async_op=True).wait()
    kernels = [one for one in recording.events() if one.device_type == DeviceType.PrivateUse1]
    kernels = [one for one in kernels if not one.is_user_annotation]
    assert [one.name.split()[-1] for one in kernels] == ["(all_reduce)", "(broadcast)"]
    assert all(one.device_time_total > 0 for one in kernels)
    assert kernels[0].device_resource_id != kernels[1].device_resource_id


def test_the_profiler_shows_each_calls_kernel_on_its_stream():
    if not hasattr(torch.autograd.ProfilerState, "KINETO_PRIVATEUSE1"):
        pytest.skip("this PyTorch takes no tracer for an outside device")
    on_sim(profiled)


def failures(rank):
    def poll(work):
        while not work.is_completed():
            os.sched_yield()
        return work

    def call(group, data):
        return dist.all_reduce(data, group=group, async_op=True)

    def waited(group, data):
        call(group, data).wait()
        return data

    def blocking(group, data):
        dist.all_reduce(data, group=group)
        return data

    for use in (
        lambda *both: blocking(*both)[0].item(),
        lambda *both: (waited(*both) + 1).cpu(),
        lambda *both: call(*both).get_future().then(lambda done: done.value()[0]).wait().cpu(),
        lambda *both: (blocking(*both), current().record_event().synchronize()),
        lambda *both: (call(*both), torch.accelerator.synchronize(SIM)),
        lambda *both: call(*both).wait(timedelta(seconds=60)),
        lambda *both: poll(call(*both)).wait(),
        lambda group, data: (poll(call(group, data)), data.cpu()),
        lambda group, data: (poll(call(group, data)), call(group, data)),
        lambda group, data: (call(group, data), dist.barrier(group)),
    ):
        group = dist.new_group([1, 2])
        if rank != 0:
            with pytest.raises(dist.DistBackendError, match=r"mismatch.*is global rank"):
                use(group, values(rank, rank))
            with pytest.raises(dist.DistBackendError, match="mismatch"):
                call(group, values(rank))
            dist.destroy_process_group(group)
        # No stream has the failure any more.
        assert waited(None, blocking(None, values(rank)))[0].item() == 90


@pytest.mark.parametrize("backend", ["device", "vendor"])
def test_every_way_to_a_failed_calls_result_raises_and_destroying_the_group_clears_that(backend):
    on_sim(failures, size=3, env={"YOKE_BACKEND": backend})


def unseen_failure(rank):
    group = dist.new_group()
    dist.all_reduce(values(rank, 1 + rank), group=group, async_op=True)
    with pytest.raises(dist.DistBackendError, match="mismatch"):
        dist.destroy_process_group(group)
    dist.destroy_process_group(group)
    # Destroying a group lets its calls finish.
    data = values(rank)
    with ahead(rank):
        dist.all_reduce(data, async_op=True)
    dist.destroy_process_group()
    assert data.tolist() == [10, 12, 14, 16]


def test_destroying_a_group_waits_for_its_calls_and_raises_a_failure_that_nobody_saw():
    on_sim(unseen_failure)


def culprits(rank):
    def bad_argument(group):
        with pytest.raises(ValueError, match="list has 1"):
            dist.all_gather([data], data, group, async_op=True)

    def late(group):
        pass

    for misdeed, text in (
        (bad_argument, "rank 1 passed a bad argument.*list has 1"),
        (late, "timeout.*rank 1"),
        (lambda group: group.abort(), "aborted by rank 1"),
        (lambda group: os.kill(os.getpid(), signal.SIGKILL), "peer_failed.*rank 1"),
    ):
        group, data = dist.new_group(), values(rank)
        if misdeed is late:
            group._get_backend(SIM).set_timeout(timedelta(seconds=0.3))
        with ahead(rank, text):
            if rank == 0:
                dist.all_reduce(data, group=group)
            else:
                misdeed(group)
        if rank == 0:
            with pytest.raises(dist.DistBackendError, match=text):
                data.cpu()
        if "peer_failed" not in text:
            meet(f"after {text}")


def test_a_wait_names_the_rank_that_was_wrong_late_aborted_or_dead():
    on_sim(culprits, statuses=[0, -signal.SIGKILL])


def spreading(rank):
    pair, data = dist.new_group([0, 1]), values(rank, 4)
    if rank == 0:
        dist.all_reduce(data, group=pair)
    dist.all_reduce(data, async_op=True).wait()
    meet("enqueued")
    if rank == 1:
        pair.abort()
    with pytest.raises(dist.DistBackendError, match="aborted by rank 1"):
        data.cpu()


def test_an_undefined_result_never_reaches_another_groups_ranks():
    on_sim(spreading, size=3)


def interruption(rank):
    data = values(rank)
    if rank == 0:
        dist.all_reduce(data)
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            try:
                data.cpu()
            finally:
                # The wait fails first, and Python sees the signal in its next function.
                (lambda: None)()
    meet("interrupted")


def test_ctrl_c_ends_a_wait_for_a_stream():
    on_sim(interruption)


SCRIPT = """if True:
    import atexit, datetime, torch, torch.distributed as dist, torch_yoke
    dist.init_process_group("yoke", device_id=torch.device("yoke:0"))
    rank, store = dist.get_rank(), dist.distributed_c10d._get_default_store()
    data = torch.full((100_000,), 1.0 + rank, device="yoke:0")
    if rank == 1:
        store.wait(["exiting"])
        # This is longer than the moment that an exit gives to the host's calls.
        try:
            store.wait(["never"], datetime.timedelta(seconds=1))
        except dist.DistStoreError:
            pass
    dist.all_reduce(data)
    dist.all_reduce(data, async_op=True).wait()
    if rank == 0:
        atexit.register(store.set, "exiting", "")
    else:
        print(f"the sum is {data[-1].item()}.")
"""


@pytest.mark.parametrize("plugin", ["sim", pytest.param("cuda", marks=pytest.mark.full)])
def test_a_program_that_ends_lets_its_enqueued_calls_finish(plugin):
    words = (*TORCHRUN, "--nproc-per-node=2", "--no-python", sys.executable, "-c", SCRIPT)
    assert "the sum is 6.0." in run(*words, env=vendors.devices(plugin))


@pytest.mark.full
def test_the_hardware_check_of_enqueued_calls_passes_on_sim(tmp_path):
    launcher = (Path(sys.executable).with_name("yoke"), "run", "-n", "2", "--", sys.executable)
    words = (ROOT / "benchmarks/hardware/check_torch.py", "enqueued", tmp_path / "store", "yoke")
    assert run(*launcher, *words, env={"YOKE_DEVICES": "sim"}).count("are enqueued") == 2
