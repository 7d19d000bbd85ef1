"""The operators torch.ops.yoke.all_reduce and all_reduce_."""

import os
import signal

import pytest
import torch
import torch.distributed as dist
from programs import on_ranks, python
from torch.autograd import forward_ad

all_reduce, all_reduce_ = torch.ops.yoke.all_reduce, torch.ops.yoke.all_reduce_
# The host carries out calls on the first two, and those on sim are enqueued.
DEVICES = ["cpu", "yoke:2", "yoke:1"]
FLOATS = [torch.float16, torch.bfloat16, torch.float32, torch.float64]
INTEGERS = [torch.int8, torch.uint8, torch.int16, torch.int32, torch.int64]
TYPES = {
    "sum": [*FLOATS, *INTEGERS, torch.bool, torch.uint32, torch.float8_e5m2, torch.complex64],
    "avg": [*FLOATS, torch.complex128],
    **{name: [torch.bfloat16, torch.int32] for name in ("product", "min", "max")},
    **{name: [torch.uint8, torch.int64] for name in ("band", "bor", "bxor")},
}


def test_the_schemas_are_those_of_the_manual():
    arguments = 'self, str reduce_op="sum", str? group_name=None'
    assert str(all_reduce.default._schema) == f"yoke::all_reduce(Tensor {arguments}) -> Tensor"
    assert (
        str(all_reduce_.default._schema)
        == f"yoke::all_reduce_(Tensor(a!) {arguments}) -> Tensor(a!)"
    )


def bits_of(tensor):
    return tensor.cpu().contiguous().view(torch.uint8).tolist()


def like_dist(rank, device):
    torch.manual_seed(rank)
    for name, types in TYPES.items():
        op = getattr(dist.ReduceOp, name.upper())
        for dtype in types if device == "cpu" else types[-1:]:
            values = torch.rand(3, 5, dtype=dtype if dtype.is_complex else None) * 20
            values = values.to(dtype)
            expected, data = values.to(device, copy=True), values.to(device, copy=True)
            dist.all_reduce(expected, op)
            assert bits_of(all_reduce(data, name)) == bits_of(expected), (name, dtype)
            assert bits_of(data) == bits_of(values)
            assert all_reduce_(data, name) is data and bits_of(data) == bits_of(expected)
            # The ranks differ in their calls and in their layouts.
            data = (values.t().contiguous().t() if rank else values).to(device, copy=True)
            dist.all_reduce(data, op) if rank == 2 else all_reduce_(data, name)
            assert bits_of(data) == bits_of(expected), (name, dtype)
    room = torch.ones(4, device=device)
    all_reduce_(room[::2])
    assert room.tolist() == [3, 1, 3, 1]
    assert all_reduce(room[:1].expand(2)).tolist() == [9, 9]
    assert all_reduce_(room[1]).item() == 3 and all_reduce_(room[:0]).numel() == 0
    if device == "cpu":
        assert all_reduce_(torch.tensor([1j]).conj()).tolist() == [-3j]
        assert all_reduce_(torch.eye(3)[rank].to_sparse()).to_dense().tolist() == [1, 1, 1]
        with torch.inference_mode():
            frozen = all_reduce_(torch.ones(1))
        assert all_reduce_(frozen).item() == 9
        torch.func.functionalize(all_reduce_)(room)
        assert room.tolist() == [9, 9, 9, 3]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("device", DEVICES)
def test_the_bits_are_those_of_dist_all_reduce(device):
    on_ranks(3, like_dist, device)


def behind_async_calls(rank):
    for device in DEVICES:
        group = dist.new_group()
        for _ in range(3):
            data = [torch.full([length], 1.0, device=device) for length in (50_000, 2, 3, 4)]
            works = [dist.all_reduce(one, group=group, async_op=True) for one in data[:2]]
            assert all_reduce_(data[2], "sum", group.group_name).tolist() == [2] * 3
            works.append(dist.all_reduce(data[3], group=group, async_op=True))
            assert all(work.wait() for work in works)
            assert [one[-1].item() for one in data] == [2] * 4
    first = dist.all_reduce(torch.ones(1), async_op=True).get_future()
    second = first.then(lambda _: all_reduce_(torch.ones(2)))
    assert all_reduce_(torch.ones(3)).tolist() == [2] * 3 and second.wait().tolist() == [2] * 2


def test_a_call_keeps_its_place_among_the_groups_others():
    on_ranks(2, behind_async_calls)


def bad_calls(rank):
    data = torch.ones(2)
    pair, gloo = dist.new_group([0, 2]), dist.new_group(backend="gloo")
    if rank != 1:
        assert all_reduce(data + rank, group_name=pair.group_name).tolist() == [4, 4]
    with pytest.raises(ValueError, match=f'"yoke", but group {gloo.group_name} has "gloo"'):
        all_reduce_(data, "sum", gloo.group_name)
    with pytest.raises(RuntimeError, match=r"process group.*nowhere"):
        all_reduce_(data, "sum", "nowhere")
    with pytest.raises(ValueError, match='no reduction "mean"; it takes sum, avg'):
        all_reduce_(data, "mean")
    with pytest.raises(ValueError, match="complex tensors, but got max"):
        all_reduce_(data * 1j, "max")
    with pytest.raises(ValueError, match="elements that overlap"):
        all_reduce_(data[:1].expand(2))
    with pytest.raises(dist.DistBackendError, match="rank 2 passed 1 element"):
        all_reduce_(data[: 1 if rank == 2 else 2], "sum", dist.new_group().group_name)
    assert all_reduce_(data).tolist() == [3, 3]

    if rank == 2:
        os.kill(os.getpid(), signal.SIGKILL)
    with pytest.raises(dist.DistBackendError, match="peer_failed") as caught:
        all_reduce_(data)
    assert caught.value.ranks == [2]
    dist.shrink_group([2])
    assert all_reduce_(torch.ones(1)).item() == 2
    dist.destroy_process_group()
    with pytest.raises(ValueError, match="no default process group"):
        all_reduce_(data)


def test_errors_name_their_cause_and_the_default_group_is_the_present_one():
    on_ranks(3, bad_calls, statuses=[0, 0, -signal.SIGKILL])


def test_a_default_group_from_before_the_import_is_found():
    script = """if True:
        import torch, torch.distributed as dist
        dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
        import torch_yoke
        torch.ops.yoke.all_reduce_(torch.ones(1))
    """
    assert 'the default group has "gloo"' in python(script, status=1)


def gradients(rank):
    for device in DEVICES:
        for operator in (all_reduce, all_reduce_):
            for name, gradient in (("sum", 3), ("avg", 1.5)):
                leaf = torch.ones(2, device=device, requires_grad=True)
                (operator(leaf * 1, name) * (rank + 1)).sum().backward()
                assert leaf.grad.tolist() == [gradient] * 2
            with pytest.raises(NotImplementedError, match="not for max; detach"):
                operator(leaf * 1, "max")
    leaf = torch.ones(2, requires_grad=True)
    with pytest.raises(RuntimeError, match="leaf Variable"):
        all_reduce_(leaf)
    with torch.no_grad():
        assert all_reduce_(leaf).tolist() == [2, 2]
    saved = torch.ones(2)
    loss = (leaf * saved).sum()
    all_reduce_(saved)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()
    with forward_ad.dual_level(), pytest.raises(RuntimeError, match="jvp"):
        all_reduce_(forward_ad.make_dual(torch.ones(2), torch.ones(2)))


@pytest.mark.filterwarnings("ignore")
def test_a_gradient_is_right_or_refused():
    on_ranks(2, gradients)


def opcheck(rank):
    for device in DEVICES[:2]:
        data = torch.rand(2, 3, device=device)
        # PyTorch checks gradients only on its own devices.
        torch.library.opcheck(all_reduce.default, (data.t().requires_grad_(data.is_cpu), "avg"))
        torch.library.opcheck(all_reduce_.default, (data, "sum", dist.group.WORLD.group_name))


def test_opcheck_passes():
    on_ranks(2, opcheck)


# One rank compiles these and the other doesn't, so they fail if a call is dropped, added or moved.
def many_collectives(x, weight, group):
    late = all_reduce(x[:7] * 2)
    dist.all_reduce(long := x.repeat(2))
    all_reduce(x[:6])
    all_reduce(x[:6])
    all_reduce_(x[:5] + 1, "max", group.group_name)
    constant = all_reduce_(torch.tensor(2.0)) + all_reduce(torch.tensor([3.0]))
    early = all_reduce_(x[:4].clone() * weight)
    all_reduce_(x[::4])
    return early.square().sum() + long.sum(), late, constant


def without_kernels(x, weight, group):
    """Inductor compiles no C++ for this, and would save memory by making the first call last."""
    late = all_reduce(x)
    functional = torch.ops._c10d_functional
    rows = functional.wait_tensor(functional.all_gather_into_tensor(x, 2, group.group_name))
    return rows.view(-1, 8).t() @ rows.view(-1, 8), late


def compiled_beside_eager(rank, function, device, trains):
    def run(function):
        x = (torch.arange(800.0) % 3 + rank).to(device)
        weight = torch.full([4], 2.0, device=device, requires_grad=trains)
        results = function(x, weight, dist.group.WORLD)
        if trains:
            results[0].backward()
        return [one.tolist() for one in (*results, x, weight.grad) if one is not None]

    assert run(function) == run(function if rank else torch.compile(function, fullgraph=True))


@pytest.mark.parametrize(
    ("function", "device", "trains"),
    [
        (without_kernels, "cpu", False),
        (many_collectives, "yoke:1", True),
        pytest.param(many_collectives, "cpu", True, marks=pytest.mark.full),
        pytest.param(many_collectives, "cpu", False, marks=pytest.mark.full),
    ],
)
def test_a_compiled_graph_makes_every_call_in_order(function, device, trains, tmp_path):
    variables = {"TORCHINDUCTOR_CACHE_DIR": str(tmp_path), "TORCHINDUCTOR_COMPILE_THREADS": "1"}
    on_ranks(2, compiled_beside_eager, function, device, trains, env=variables)


def group_sizes(rank):
    from torch._inductor import comm_analysis, config, utils

    sizes = []

    def note_sizes(nodes):
        calls = [one.node for one in nodes if utils.is_collective(one.node)]
        sizes.extend(map(comm_analysis.get_collective_group_size, calls))
        return nodes

    alone = [dist.new_group([one]) for one in range(2)][rank].group_name
    function = torch.compile(lambda x: (all_reduce(x), all_reduce(x, "max", alone)), fullgraph=True)
    with config.patch(_pre_fusion_custom_pass=note_sizes, force_disable_caches=True):
        function(torch.ones(4))
    assert sizes == [2, 1]


def test_inductor_finds_the_size_of_the_default_group_for_its_estimates():
    on_ranks(2, group_sizes, env={"TORCHINDUCTOR_COMPILE_THREADS": "1"})


def replay(rank):
    for index in (2, 1):
        torch.yoke.set_device(index)
        name = dist.new_group().group_name
        x = all_reduce(torch.ones(2, device="yoke"), "sum", name)
        graph = torch.yoke.YokeGraph()
        with torch.yoke.graph(graph):
            total = all_reduce(all_reduce_(x, "sum", name) + rank, "sum", name)
        for value in (1, 5):
            x.fill_(value)
            graph.replay()
            assert (x.tolist(), total.tolist()) == ([2 * value] * 2, [4 * value + 1] * 2)


def test_a_graph_of_the_device_replays_the_calls():
    on_ranks(2, replay)


def debugging(rank):
    dist.set_debug_level(dist.DebugLevel.DETAIL)
    group = dist.new_group()
    assert hasattr(group._get_backend(torch.device("cpu")), "wrapped_pg")
    assert all_reduce_(torch.ones(1), "sum", group.group_name).item() == 2


def test_pytorchs_debugging_wrapper_is_no_obstacle():
    on_ranks(2, debugging)
