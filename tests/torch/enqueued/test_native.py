"""Collectives on the tensors of PyTorch's own CUDA build, with a stand-in for that device."""

import os
import signal
import threading
from datetime import timedelta
from pathlib import Path

import pytest
import torch
import torch.distributed as dist
import torch_yoke
from programs import ROOT, Sim, meet, on_ranks
from test_enqueued import ahead
from torch.multiprocessing.reductions import StorageWeakRef

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def on_stand_in():
    from torch.utils.cpp_extension import load

    folder = ROOT / "build/torch_cache" / f"cuda_stand_in-{torch.__version__}"
    folder.mkdir(parents=True, exist_ok=True)
    options = torch_yoke.extension_options()
    options["extra_include_paths"].append(str(ROOT / "plugins"))
    source = str(Path(__file__).with_name("cuda_stand_in.cpp"))
    with pytest.MonkeyPatch.context() as patch:
        # Loading it would replace this process's CUDA device.
        patch.setattr(torch.ops, "load_library", lambda _: None)
        library = load(
            "cuda_stand_in", [source], build_directory=folder, is_python_module=False, **options
        )
    return lambda function, size=2, **options: on_ranks(size, start, library, function, **options)


def start(rank, library, function):
    torch.ops.load_library(library)
    torch.cuda._lazy_init = lambda: None
    torch_yoke._C.set_native_plugin("sim")
    dist.all_reduce(values(rank))
    function(rank)


def values(rank, length=2):
    return torch.empty(length, device="cuda:0").copy_(torch.arange(float(length)) + 10 * rank)


def read(tensor):
    return torch.empty(tensor.shape).copy_(tensor).tolist()


def runs_ahead(rank):
    total, other, gathered, rooms = values(rank), values(rank), values(0, 4), [values(0), values(0)]
    inputs = [values(rank), values(rank)]
    storages = [StorageWeakRef(one.untyped_storage()) for one in inputs]
    with ahead(rank):
        dist.all_gather_into_tensor(gathered, inputs.pop(0), async_op=True)
        work = dist.all_gather(rooms, inputs.pop(0), async_op=True)
        assert read(other) == [10 * rank, 10 * rank + 1]
        assert rank == 1 or not any(one.expired() for one in storages)
        work.wait()
        assert storages[1].expired()
        dist.all_reduce(total)
        future = dist.all_reduce(other, async_op=True).get_future()
        future.then(lambda _: dist.all_reduce(other)).wait()
        assert rank == 1 or not work.is_completed()
    dist.barrier()
    assert [read(one) for one in (total, other, rooms[1])] == [[10, 12], [20, 24], [10, 11]]
    assert read(gathered) == [0, 1, 10, 11] and work.is_completed()
    dist.all_reduce(total, async_op=True).wait()
    assert storages[0].expired()


def test_calls_are_enqueued_and_hold_their_tensors_until_it_is_safe(on_stand_in):
    on_stand_in(runs_ahead)


def graph(rank):
    sim, data, stream = Sim(), values(rank), torch.ops.stand_in.current_stream()
    sim.begin_capture(stream)
    dist.all_reduce(data)
    assert sim.end_capture(stream) == 1
    for _ in range(2):
        sim.replay(stream, stream)
    assert read(data) == [20, 24]
    meet("replayed")
    if rank == 1:
        os.kill(os.getpid(), signal.SIGKILL)
    with pytest.raises(dist.DistBackendError, match=r"peer_failed.*rank 1"):
        sim.replay(stream, stream)
        read(data)


def test_a_graph_replays_a_call_and_its_failure_is_raised(on_stand_in):
    on_stand_in(graph, statuses=[0, -signal.SIGKILL])


def failures(rank):
    for async_op in 10 * [False, True]:
        group = dist.new_group()
        dist.all_reduce(values(rank), group=group)
        data, seen = values(rank, 1 + rank), []
        with pytest.raises(dist.DistBackendError, match="mismatch"):
            if work := dist.all_reduce(data, group=group, async_op=async_op):
                work.wait()
            seen.append(read(data))
        assert not seen
        with pytest.raises(dist.DistBackendError, match="mismatch"):
            dist.all_reduce(data, group=group)
        dist.destroy_process_group(group)
    # An error that leaves no result undefined interrupts nobody.
    dist.all_reduce(data := values(rank))
    assert read(data) == [10, 12]
    meet("done")
    if rank == 1:
        dist.group.WORLD.abort()
    with pytest.raises(RuntimeError, match=r"(?i)timeout"):
        dist.distributed_c10d._get_default_store().wait(["never"], timedelta(seconds=0.3))


def test_the_program_never_gets_a_failed_calls_result(on_stand_in):
    on_stand_in(failures)


def spreading(rank):
    pair, data = dist.new_group([0, 1]), values(rank)
    if rank != 2:
        dist.all_reduce(values(rank), group=pair)
    if rank == 0:
        dist.all_reduce(data, group=pair)
    with pytest.raises(dist.DistBackendError, match="aborted by rank 1"):
        dist.all_reduce(data, async_op=True).wait()
        meet("enqueued")
        if rank == 1:
            pair.abort()
        read(data)


def test_an_undefined_result_never_reaches_another_groups_ranks(on_stand_in):
    on_stand_in(spreading, size=3)


def absent_main_thread(rank):
    data = values(rank)
    if rank == 0:
        dist.all_reduce(data)
        # The main thread runs no Python code while it waits for this one.
        threading.Timer(0.5, meet, ["waiting"]).start()
        threading.Event().wait(60)
    else:
        meet("waiting")
        dist.group.WORLD.abort()


def test_the_process_ends_if_its_main_thread_never_takes_the_failure(on_stand_in):
    on_stand_in(absent_main_thread, statuses=[-signal.SIGABRT, 0])
