"""DDP, FSDP2 and DTensor over the backend, and Yoke's hooks and callbacks on a module."""

import copy
import os
import time

import pytest
import torch
import torch.distributed as dist
import torch_yoke
from programs import on_ranks
from torch import nn
from torch.distributed.fsdp import fully_shard
from torch.distributed.tensor import Replicate, Shard, distribute_tensor, init_device_mesh
from torch.distributed.tensor import randn as distributed_randn
from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module
from torch.nn.parallel import DistributedDataParallel
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint

PLACES = {
    "cpu": ["cpu", "cpu"],
    "cpu plugin and sim": ["yoke:0", "yoke:1"],
    "sim": ["yoke:1", "yoke:3"],
    "sim and minimal": ["yoke:3", "yoke:2"],
}


def network():
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(6, 10), nn.ReLU(inplace=True), nn.Linear(10, 4))


def train(model, batches):
    optimizer = torch.optim.AdamW(model.parameters(), 0.01)
    for batch in batches:
        optimizer.zero_grad()
        model(batch).square().mean().backward()
        optimizer.step()
    return model


def parallel_training(rank, places):
    device = torch.device(places[rank])
    if device.type == "yoke":
        torch.accelerator.set_device_index(device.index)
    mesh = init_device_mesh(device.type, (2,))
    network()
    batches = torch.randn(4, 8, 6)
    expected = train(network(), batches).state_dict()
    mine = batches.chunk(2, 1)[rank].to(device)

    ddp = DistributedDataParallel(network().to(device), bucket_cap_mb=1e-4)
    assert_close(train(ddp, mine).module.state_dict(), expected, check_device=False)

    sharded = network()
    for part in (sharded[0], sharded):
        fully_shard(part, mesh=mesh)
    split = parallelize_module(
        network().to(device), mesh, {"0": ColwiseParallel(), "2": RowwiseParallel()}
    )
    split[1].inplace = sharded[1].inplace = False
    for model in (train(sharded, mine), train(split, batches.to(device))):
        whole = {name: part.full_tensor() for name, part in model.state_dict().items()}
        assert_close(whole, expected, check_device=False)

    matrix = distribute_tensor(batches[0], mesh, [Shard(0)])
    assert_close((matrix.t() @ matrix).full_tensor().cpu(), batches[0].t() @ batches[0])
    assert_close(matrix.redistribute(mesh, [Shard(1)]).full_tensor().cpu(), batches[0])
    if device.type == "yoke":
        halves = distributed_randn(2, 8, device_mesh=mesh, placements=[Shard(0)]).full_tensor()
        assert not torch.equal(*halves)
        same = distributed_randn(8, device_mesh=mesh, placements=[Replicate()]).to_local().cpu()
        dist.all_gather_object(both := [None, None], same)
        assert torch.equal(*both)


@pytest.mark.parametrize("places", PLACES)
def test_ddp_fsdp2_and_dtensor_match_one_process(places):
    on_ranks(2, parallel_training, PLACES[places])


def mesh_first(rank):
    # There are four devices, so the second rank has to share one.
    os.environ["LOCAL_RANK"] = str([1, 6][rank])
    dist.barrier(device_ids=[0])
    assert torch.accelerator.is_available() and not torch.yoke.is_initialized()
    model = fully_shard(nn.Linear(4, 4), mesh=init_device_mesh("yoke", (2,)))
    assert model.weight.device == torch.device("yoke", [1, 2][rank])


def device_first(rank):
    os.environ["LOCAL_RANK"] = str(rank)
    torch.accelerator.set_device_index(3)
    init_device_mesh("yoke", (2,))
    assert torch.yoke.current_device() == 3


@pytest.mark.parametrize("program", [mesh_first, device_first])
def test_a_mesh_picks_its_ranks_device_unless_the_program_has(program):
    on_ranks(2, program)


def unseeded(rank):
    draws = [tuple(torch.rand(4, device=f"yoke:{index}").tolist()) for index in range(2)]
    dist.all_gather_object(both := [None, None], draws)
    assert len({*both[0], *both[1]}) == 4


def test_ranks_and_devices_draw_other_numbers_if_no_seed_is_given():
    on_ranks(2, unseeded)


def compression(rank, places):
    network()
    # So large that plain float16 would overflow.
    batch = 1e4 * torch.randn(8, 6)
    exact = network()
    exact(batch).square().mean().backward()
    for hook, narrow in (
        (torch_yoke.fp16_hook, torch.float16),
        (torch_yoke.bf16_hook, torch.bfloat16),
    ):
        ddp = DistributedDataParallel(network().to(places[rank]))
        ddp.register_comm_hook(None, hook)
        ddp(batch.chunk(2)[rank].to(places[rank])).square().mean().backward()
        got, expected = (
            torch.cat([p.grad.cpu().flatten() for p in m.parameters()]) for m in (ddp, exact)
        )
        assert_close(got, expected, rtol=0, atol=2 * torch.finfo(narrow).eps * expected.abs().max())
        low_bits = 13 if narrow == torch.float16 else 16
        assert not (got.view(torch.int32) % (1 << low_bits)).any()


@pytest.mark.parametrize("places", PLACES)
def test_yokes_hooks_send_gradients_in_16_bits(places):
    on_ranks(2, compression, PLACES[places])


class Slow(nn.Module):
    """Takes that long in its backward pass."""

    def __init__(self, seconds):
        super().__init__()
        self.seconds = seconds

    def forward(self, values):
        result = values * 1
        result.grad_fn.register_hook(lambda *_: self.work())
        return result

    def work(self):
        end = time.monotonic() + self.seconds
        while time.monotonic() < end:
            pass


def straggler(rank, places):
    model = network().insert(2, Slow(0.3 if rank == 1 else 0)).to(places[rank])
    ddp = DistributedDataParallel(model, bucket_cap_mb=1e-4)
    with torch_yoke.Layers(ddp) as layers:
        train(ddp, torch.randn(3, 4, 6, device=places[rank]))
        report = layers.report()
    rows = {(row.layer, row.backward): row for row in report.layers}
    assert set(rows) == {(f"module.{n}", backward) for n in range(4) for backward in (False, True)}
    slow = rows["module.2", True]
    assert slow.awaited_rank == 1
    assert slow.compute[1] >= 0.9
    assert slow.wait[0] >= 0.5
    assert "rank 1" in str(report)
    if rank == 0:  # With the hooks gone, it waits for nobody.
        model(torch.ones(1, 6, device=places[rank]))


@pytest.mark.parametrize("places", ["cpu", "cpu plugin and sim", "sim"])
def test_the_layer_timer_names_the_layer_and_the_rank_that_others_wait_for(places):
    on_ranks(2, straggler, PLACES[places])


@pytest.mark.parametrize("reentrant", [False, True])
def test_checkpointing_recomputes_the_same_dropout(device, reentrant):
    data = torch.ones(1000, device=device, requires_grad=True)
    kept = checkpoint(nn.functional.dropout, data, use_reentrant=reentrant)
    kept.sum().backward()
    assert 0 < kept.count_nonzero() < 1000
    assert_close(data.grad, kept.detach())


class Awkward(nn.Module):
    def __init__(self):
        super().__init__()
        self.attention = nn.MultiheadAttention(4, 2)
        self.shared = nn.Linear(4, 4)
        self.nothing = nn.Identity()

    def forward(self, *, values):
        values = self.nothing(self.attention(values, values, values)[0])
        values = checkpoint(self.shared, self.shared(values).relu_(), use_reentrant=False)
        return {"loss": values.sum()}


def test_callbacks_attach_to_any_module_and_change_no_gradient(device):
    plain = Awkward().to(device)
    timed = copy.deepcopy(plain)
    layers = torch_yoke.Layers(timed)
    with pytest.raises(AssertionError):
        timed(values=torch.ones(3, 5, device=device))
    for model in (plain, timed):
        model(values=torch.ones(3, 4, device=device))["loss"].backward()
    assert_close(*([p.grad for p in model.parameters()] for model in (plain, timed)))
    assert [(row.layer, row.backward) for row in layers.report().layers] == [
        ("attention", False),
        ("nothing", False),
        ("shared", False),
        ("shared", True),
        ("attention", True),
    ]
    with pytest.raises(ValueError, match="sync_gpu"):
        torch_yoke.Layers(plain, '{"callbacks": [{"name": "sync_layers", "sync_gpu": true}]}')
