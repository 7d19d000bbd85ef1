"""Writes to a part of a tensor leave the rest alone, and the report has what the host did."""

import ctypes
import itertools
import json
import platform
import threading

import pytest
import torch
import torch.distributed as dist
import torch_yoke
from programs import on_ranks, python
from torch.testing import assert_close

SIM, MINIMAL, OTHER_SIM = "yoke:1", "yoke:2", "yoke:3"
ROWS = 4100


def fallen_back(work):
    torch_yoke.fallback_report(reset=True)
    work()
    return {row.operator: row.calls for row in torch_yoke.fallback_report(reset=True)}


VIEWS = {
    "columns": lambda t: t.view(-1, 16)[:, 3:11],
    "alternate": lambda t: t[1::2],
    "transposed": lambda t: t.view(32, -1).t(),
    "six axes": lambda t: t.view([4] * 6)[:3, 1:, :2, ::2, 1:, :3].permute(4, 0, 5, 2, 1, 3),
    "interlocked": lambda t: t.as_strided((3, 40), (80, 3), 5),
    "empty": lambda t: t.view(-1, 16)[:, 16:],
}


@pytest.mark.parametrize("name", VIEWS)
def test_a_copy_between_views_moves_what_the_cpus_does(device, name):
    view = VIEWS[name]
    places = [(device, device), (device, "cpu"), ("cpu", device), (device, OTHER_SIM)]
    types = [torch.uint8, torch.float32, torch.complex128]
    for (to, origin), dtype in itertools.product(places, types):
        target, source = (torch.randint(256, (4096,)).to(dtype) for _ in range(2))
        for read in (view, lambda t: view(t).contiguous(), lambda t: view(t)[:1], lambda t: t[7]):
            expected, got = target.clone(), target.to(to, copy=True)
            view(expected).copy_(read(source))
            view(got).copy_(read(source.to(origin)))
            assert torch.equal(got.cpu(), expected)


@pytest.mark.parametrize(
    "write",
    [
        lambda t: t[:, 0].copy_(t[:, 5]),
        lambda t: t[1:, 0].copy_(t[0, 1:]),
        lambda t: t[:, 1:].copy_(t[:, 1:]),
        lambda t: t[:, ::2].copy_(t[:, 1::2].double()),
        lambda t: t[:, 2].expand(3, -1).fill_(4),
        lambda t: t.unfold(1, 3, 2)[::2].fill_(4),
        lambda t: torch.cumsum(t[:, 1::2].clone(), 0, out=t[:, ::2]),
        lambda t: t[:, 1:].masked_fill_(t[:, 1:] > 0, 4),
        lambda t: t.masked_fill_(t > 100, 4),
        lambda t: t.triu_(),
        lambda t: t[::2, 1:].fill_(4),
    ],
)
def test_a_write_within_one_matrix_gives_the_cpus_result(device, write):
    expected = torch.randn(8, 8)
    got = expected.to(device)
    write(expected)
    write(got)
    assert_close(got.cpu(), expected)


@pytest.mark.parametrize(
    "operator",
    [
        torch.nn.functional.gelu,
        lambda t, **out: torch.narrow_copy(t, 1, 1, 2, **out),
        lambda t, **out: torch.nn.functional.avg_pool3d(t, 2, **out),
    ],
)
def test_an_output_may_have_gaps_though_the_cpus_kernel_ignores_them(device, operator):
    data = torch.randn(2, 4, 4, 4)
    expected = operator(data)
    both = torch.full((*expected.shape, 2), 7.0, device=device)
    out = both[..., 0]
    assert operator(data.to(device), out=out) is out
    assert_close(both.cpu(), torch.stack([expected, torch.full_like(expected, 7)], -1))


@pytest.mark.filterwarnings("ignore:An output with one or more elements was resized")
def test_an_output_with_gaps_is_resized_as_on_the_cpu(device):
    for count in (2, 40):
        out = torch.zeros(4, 2, device=device)[:, 1]
        torch.cumsum(torch.ones(count, device=device), 0, out=out)
        assert out.tolist() == list(range(1, count + 1))


def test_a_bad_strided_copy_is_refused_as_on_the_cpu(device):
    matrix = torch.zeros(8, 8, device=device)
    with pytest.raises(RuntimeError, match="must match"):
        matrix[:, :3].copy_(torch.ones(8, 4, device=device))
    with pytest.raises(RuntimeError, match="single memory location"):
        matrix[0].expand(2, 8).copy_(torch.ones(2, 8, device=device))
    column = matrix[:, 1]
    matrix.untyped_storage().resize_(0)
    for write in (lambda: column.copy_(torch.ones(8, device=device)), lambda: column.fill_(1)):
        with pytest.raises(RuntimeError, match="storage that has 0"):
            write()


def others(x):
    return torch.arange(1, 4, device=x.device)


def rest(x, value, **options):
    return torch.full((ROWS, 3), value, **{"dtype": x.dtype, "device": x.device} | options)


# Each takes the columns from 1 on from `step - 1` to `step`.
WRITES = {
    "copy": lambda x, step: x[:, 1:].copy_(rest(x, step)),
    "upload": lambda x, step: x[:, 1:].copy_(rest(x, step, device="cpu")),
    "conversion": lambda x, step: x[:, 1:].copy_(rest(x, step, dtype=torch.float64)),
    "fill": lambda x, step: x[:, 1:].fill_(step),
    "in place": lambda x, step: x[:, 1:].add_(1),
    "out": lambda x, step: torch.neg(rest(x, -step), out=x[:, 1:]),
    "index_put": lambda x, step: x.__setitem__((slice(None), others(x)), step),
    "index_add": lambda x, step: x.index_add_(1, others(x), rest(x, 1)),
    "scatter": lambda x, step: x.scatter_(1, others(x).expand(ROWS, 3), step),
    "masked_fill": lambda x, step: x.masked_fill_(torch.arange(4, device=x.device) > 0, step),
}


@pytest.mark.parametrize("where", [SIM, MINIMAL], ids=["with the hook", "without"])
@pytest.mark.parametrize("name", WRITES)
def test_a_write_does_not_undo_another_threads_write_to_its_gaps(where, name):
    x = torch.zeros(ROWS, 4, device=where)
    done = threading.Event()
    steps = []

    def write_the_rest():
        with torch.Stream(where):
            while not done.is_set():
                steps.append(len(steps) + 1)
                WRITES[name](x, steps[-1])
                torch.accelerator.current_stream(x.device).synchronize()

    torch.accelerator.synchronize(x.device)
    thread = threading.Thread(target=write_the_rest)
    thread.start()
    try:
        value = 0
        while thread.is_alive() and len(steps) < 20:
            assert x[ROWS // 2, 0].item() == value
            value += 1
            x[ROWS // 2, 0].fill_(value)
    finally:
        done.set()
        thread.join(60)
    assert len(steps) >= 20
    assert (x[:, 1:].cpu() == steps[-1]).all()


@pytest.mark.parametrize("where", [SIM, MINIMAL], ids=["with the hook", "without"])
@pytest.mark.parametrize("schema", ["(Tensor(a!) x) -> ()", "(*, Tensor(a!) x) -> ()"])
def test_another_librarys_operator_writes_only_what_it_changes(where, schema):
    whole = torch.full((ROWS, 4), 3.0, device=where)

    def kernel(x):
        x[:, 1] = 1
        whole[:, 2].fill_(2)

    with torch.library._scoped_library("yoke_test", "FRAGMENT") as library:
        library.define("write" + schema)
        library.impl("write", kernel, "CPU")
        torch.ops.yoke_test.write(x=whole)
    assert whole.cpu().unique(dim=0).tolist() == [[3, 1, 2, 3]]


def exchange_columns(rank, where):
    x = torch.zeros(ROWS, 8, device=where)
    for step in range(1, 16):
        x[:, 1].fill_(step / 2)
        summed = dist.all_reduce(x[:, 1], async_op=True)
        if rank == 1:
            received = dist.isend(torch.full((ROWS,), float(step), device=where), 0)
            x[:, 0].fill_(step)
        else:
            received = dist.irecv(x[:, 0], 1)
        x[:, 2:].add_(1)
        received.wait()
        summed.wait()
        assert (x.cpu() == step).all()


@pytest.mark.parametrize("where", [SIM, MINIMAL], ids=["with the hook", "without"])
def test_columns_are_received_and_reduced_while_the_others_are_updated(where):
    on_ranks(2, exchange_columns, where)


def sum_sparse_in_a_mode_of_its_own(rank):
    upward, downward = (0x800, 0x400) if platform.machine() == "x86_64" else (0x400000, 0x800000)
    parts = [torch.tensor([0.1, 0.7, 1.0]), torch.tensor([1e-9, 0.2, -1e-9])]
    expected = parts[0] + parts[1]
    data = parts[rank].to_sparse()
    libm = ctypes.CDLL("libm.so.6")
    libm.fesetround([upward, downward][rank])
    dist.all_reduce(data)
    assert libm.fegetround() == [upward, downward][rank]
    assert torch.equal(data.values(), expected)


def test_a_sparse_sum_has_the_same_bits_in_any_rounding_mode():
    on_ranks(2, sum_sparse_in_a_mode_of_its_own)


def test_the_report_has_each_copy_and_fill_that_went_through_the_host():
    for where, lacks_hooks in ((SIM, False), (MINIMAL, True)):
        x, y = torch.zeros(ROWS, 64, device=where), torch.ones(ROWS, 32, device=where)
        for operator, work in (
            ("aten::copy_", lambda x=x, y=y: x[:, :32].copy_(y)),
            ("aten::copy_", lambda y=y: y.t().contiguous()),
            ("aten::fill_.Scalar", lambda x=x: x[:, :32].fill_(1)),
            ("aten::zero_", y.zero_),
            ("aten::normal_", y.normal_),
            ("aten::copy_", y.double),
            ("aten::add.out", lambda x=x: x[:, :32].add_(1)),
        ):
            assert fallen_back(work) == ({operator: 1} if lacks_hooks else {})

    on_sim = y.to(SIM)
    assert fallen_back(lambda: on_sim.to(MINIMAL)) == {"aten::copy_": 1}
    assert fallen_back(lambda: on_sim.to(OTHER_SIM, torch.int32)) == {}
    assert fallen_back(lambda: on_sim.to(OTHER_SIM, torch.cfloat)) == {"aten::copy_": 1}
    assert fallen_back(lambda: on_sim[:, :9].to(OTHER_SIM)) == {}


def test_the_report_has_no_transfer_that_was_asked_for(device):
    x, y = torch.zeros(ROWS, 64, device=device), torch.ones(ROWS, 32)
    for work in (
        lambda: x[:, :32].copy_(y),
        lambda: x[:, :32].copy_(y.double()),
        lambda: y.copy_(x[:, :32]),
        lambda: x[1, 1].item(),
        x.clone,
    ):
        assert fallen_back(work) == {}


def test_the_report_has_what_a_plugin_declines_and_no_run_is_a_copy_of_its_own():
    script = """
import json, torch, torch_yoke
for rows in (4096, 4100):
    x = torch.zeros(rows, 64, device="yoke")
    x[:, :32].copy_(torch.ones(rows, 32, device="yoke"))
    x[:, 32:].add_(1)
    assert x.cpu().eq(1).all()
torch.randn(9, device="yoke")
torch.randn(9, device="yoke", dtype=torch.float64).cpu()
print(json.dumps({row.operator: row.calls for row in torch_yoke.fallback_report()}))
"""
    # The twentieth blocking copy would fail.
    env = {"YOKE_DEVICES": "sim", "YOKE_SIM_DISABLE": "f64,programs", "YOKE_SIM_FAULT": "copy:20"}
    report = json.loads(python(script, env=env).splitlines()[0])
    assert report == {"aten::add.out": 2, "aten::normal_": 1}


def test_mode_writes_to_given_outputs(device):
    values = torch.zeros(2, 2, device=device)
    indices = torch.empty(2, dtype=torch.long, device=device)
    torch.mode(torch.tensor([[1.0, 1, 2], [3, 4, 4]], device=device), out=(values[:, 0], indices))
    assert values.tolist() == [[1, 0], [4, 0]]
