"""Tensors that pass to another process."""

import gc
import os
import pickle
import time
from multiprocessing.reduction import ForkingPickler

import pytest
import torch
import vendors
from programs import _context, python

WAIT = 120
kept = []


@pytest.fixture(scope="module")
def call():
    """Calls a function in another process, which is the same one each time."""
    with _context.Pool(1) as pool:
        yield lambda function, *arguments: pool.apply_async(function, arguments).get(WAIT)


def make(device):
    return {"range": torch.arange(4.0, device=device) * 3, "empty": torch.empty(0, device=device)}


def test_a_worker_returns_tensors(call, device):
    got = call(make, device)
    assert got["range"].device == got["empty"].device == device
    call(make, device)
    assert (got["range"] + 1).tolist() == [1, 4, 7, 10]


def describe(whole, view, parameter):
    whole[1, 2] = 7
    return view.tolist(), type(parameter), parameter.requires_grad, parameter.device


def test_views_and_parameters_stay_what_they_are(call, device):
    whole = torch.zeros(2, 3, dtype=torch.bfloat16, device=device)
    parameter = torch.nn.Parameter(torch.ones(1, device=device))
    got = call(describe, whole, whole[:, 2], parameter)
    assert got == ([0, 7], torch.nn.Parameter, True, device)


def keep(tensor):
    kept[:] = [tensor]


def add_one_to_kept():
    kept[0] += 1
    return kept[0].tolist(), kept[0]


@pytest.mark.parametrize("index", [0, 1], ids=["cpu", "sim"])
def test_both_processes_have_the_same_memory(call, index):
    tensor = torch.zeros(2, device=f"yoke:{index}").share_memory_()
    assert tensor.is_shared()
    call(keep, tensor)
    tensor += 10
    torch.accelerator.synchronize(index)
    seen, returned = call(add_one_to_kept)
    assert seen == tensor.tolist() == [11, 11]
    assert returned.data_ptr() == tensor.data_ptr()


def test_the_receiver_keeps_the_old_memory_of_a_tensor_that_is_resized(call):
    tensor = torch.ones(2, device="yoke:1")
    call(keep, tensor)
    tensor.resize_(1 << 20).fill_(7)
    seen, returned = call(add_one_to_kept)
    assert seen == returned.tolist() == [2, 2]


def test_a_plugin_that_cannot_share_refuses_a_tensor_that_was_meant_to_be_shared(call):
    model = torch.nn.Linear(1, 1, device="yoke:2").share_memory()
    assert not model.weight.is_shared()
    with pytest.raises(RuntimeError, match=r"yoke:2 \(minimal\) can't share its memory"):
        call(keep, model)


def await_allocated(bytes):
    deadline = time.monotonic() + WAIT
    while torch.yoke.memory_allocated(3) != bytes:
        assert time.monotonic() < deadline
        os.sched_yield()


def test_memory_is_kept_until_the_receiver_drops_it_or_ends(call):
    torch.ones(1, device="yoke:3")  # A device's first kernel allocates for good.
    gc.collect()
    before = torch.yoke.memory_allocated(3)
    call(keep, torch.ones(1024, device="yoke:3"))
    other = torch.zeros(1024, device="yoke:3")
    assert call(add_one_to_kept)[0] == [2] * 1024
    del other
    assert torch.yoke.memory_allocated(3) > before
    call(keep, None)
    await_allocated(before)

    process = _context.Process(target=keep, args=[torch.ones(1024, device="yoke:3")])
    process.start()
    process.join(WAIT)
    assert process.exitcode == 0
    await_allocated(before)


def test_a_received_tensor_can_be_passed_on(call):
    received = call(make, "yoke:1")["range"]
    with _context.Pool(1) as third:
        third.apply_async(keep, [received]).get(WAIT)
        third.apply_async(add_one_to_kept).get(WAIT)
        assert received.tolist() == [1, 4, 7, 10]


def pickled():
    return bytes(ForkingPickler.dumps(torch.ones(1, device="yoke:1")))


def test_a_sender_that_has_ended_is_the_cause_of_an_error():
    with _context.Pool(1) as pool:
        message = pool.apply_async(pickled).get(WAIT)
    with pytest.raises(RuntimeError, match="must live until the tensor has been received"):
        pickle.loads(message)


@pytest.mark.full
@pytest.mark.parametrize("plugin", ["cuda", "hip"])
def test_hogwild_on_a_gpus_stand_in(plugin, tmp_path):
    (tmp_path / "worker.py").write_text(
        "import torch\n"
        "def train(rank, model):\n"
        "    model.weight.data[rank] += rank + 1\n"
        "    torch.accelerator.synchronize()\n"
    )
    script = """if True:
        import torch, torch_yoke, worker
        model = torch.nn.Linear(1, 2, device="yoke").share_memory()
        torch.nn.init.zeros_(model.weight)
        torch.multiprocessing.spawn(worker.train, (model,), 2)
        print(model.weight.flatten().tolist())
    """
    assert python(script, env=vendors.environment(plugin), cwd=tmp_path) == "[1.0, 2.0]\n"
