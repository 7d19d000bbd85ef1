"""Graphs follow CUDA's rules for capture and replay, on every plugin."""

import copy
import threading

import pytest
import torch
import torch.distributed as dist
import torch_yoke  # noqa: F401
from programs import on_ranks
from torch import nn
from torch.utils.checkpoint import checkpoint


@pytest.fixture
def device(device):
    with torch.yoke.device(device):
        yield device


def captured(function, **options):
    graph = torch.yoke.YokeGraph()
    with torch.yoke.graph(graph, **options):
        results = function()
    return graph, results


def test_only_a_replay_has_effects_and_it_reads_the_inputs_as_they_are_then(device):
    x, count = torch.ones(4, device=device), torch.zeros((), device=device)
    factor = torch.tensor(2.0)

    def step():
        assert torch.yoke.is_current_stream_capturing()
        count.add_(1)
        return (x * factor + count).sort(descending=True), torch.where(x > 1, x, 0.5)

    graph, ((values, order), clipped) = captured(step)
    assert not torch.yoke.is_current_stream_capturing()
    assert count.item() == 0
    address = values.data_ptr()
    factor.fill_(100)
    for turn in (1, 2):
        x.copy_(torch.tensor([1.0, 4, 2, 3]) * turn)
        graph.replay()
        assert values.tolist() == [turn * value for value in (9, 7, 5, 3)]
        assert order.tolist() == [1, 3, 2, 0]
    assert (values.data_ptr(), clipped.tolist()) == (address, [2, 8, 4, 6])


def test_views_and_later_changes_of_layout_are_as_in_eager_mode(device):
    def step(x):
        grid = (x + 1).view(2, 3)
        grid[:, 1] = grid[:, 0] * grid[:, 2]
        grid.t_()
        grown = x.clone().resize_(1000)[:6]
        out = torch.cat([grown, grid.flatten()], out=x.new_empty(0))
        return torch.complex(out, out.flip(0)).conj()[torch.arange(0, 12, 2, device=device)] * 2

    x = torch.zeros(6, device=device)
    graph, result = captured(lambda: step(x))
    x.copy_(torch.arange(6))
    graph.replay()
    assert result.tolist() == step(x).tolist()


def test_a_graph_keeps_its_memory_and_needs_no_more_than_eager_mode(device):
    size = 1 << 20
    x = torch.ones(size // 4, device=device)

    def chain(value):
        for _ in range(16):
            value = value + 1
        return value

    before = torch.yoke.memory_allocated()
    torch.yoke.reset_peak_memory_stats()
    graph, result = captured(lambda x=x: chain(x))
    del x
    others = [torch.full((size // 4,), -1.0, device=device) for _ in range(3)]
    graph.replay()
    assert torch.yoke.max_memory_allocated() - before < 8 * size
    assert result.unique().tolist() == [17]
    assert torch.cat(others).unique().tolist() == [-1]
    del others, result
    graph.reset()
    assert torch.yoke.memory_allocated() <= before - size


def test_replays_continue_each_generators_sequence(device):
    own, swapped = torch.Generator(device), torch.Generator(device)
    default = torch.yoke.default_generators[device.index]

    def seed():
        for i, generator in enumerate((default, own, swapped)):
            generator.manual_seed(i)

    def step():
        ones = torch.ones(8, device=device)
        drawn = [nn.functional.dropout(ones), torch.rand(8, device=device, generator=own)]
        earlier = default.graphsafe_get_state()
        default.graphsafe_set_state(swapped)
        drawn.append(torch.randn(8, device=device))
        default.graphsafe_set_state(earlier)
        return torch.cat([*drawn, torch.poisson(ones * 9)])

    seed()
    expected = [step().tolist() for _ in range(3)]
    seed()
    graph, result = captured(step)
    assert [graph.replay() or result.tolist() for _ in range(3)] == expected
    assert expected[0] != expected[1]


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.front = nn.Sequential(nn.Conv1d(2, 4, 3), nn.BatchNorm1d(4), nn.LayerNorm(4))
        self.back = nn.Sequential(nn.Dropout(), nn.Linear(4, 4))

    def forward(self, x):
        x = self.front(x).unsqueeze(1)
        x = nn.functional.scaled_dot_product_attention(x, x, x, dropout_p=0.25)
        return checkpoint(self.back, x, use_reentrant=False)


# PyTorch warns of an optimizer that could be captured and isn't.
@pytest.mark.filterwarnings("ignore:This instance was constructed with capturable")
def test_a_whole_training_step_gives_the_bits_of_eager_mode(device):
    first = Network().to(device)
    batches = torch.randn(4, 3, 2, 6).to(device)

    def train(model, in_graph):
        torch.manual_seed(0)
        optimizer = torch.optim.Adam(model.parameters(), capturable=True)
        x = batches[0].clone()

        def step():
            optimizer.zero_grad()
            model(x).square().mean().backward()
            optimizer.step()

        step()
        run = captured(step)[0].replay if in_graph else step
        for batch in batches[1:]:
            x.copy_(batch)
            run()
        return {name: value.tolist() for name, value in model.state_dict().items()}

    assert train(copy.deepcopy(first), True) == train(first, False)


def test_graphed_callables_give_the_results_and_gradients_of_eager_mode(device):
    def pick(pair):
        return {"sum": pair[0].sum(-1) * pair[1], "where": pair[0].argmax()}

    def run(model, function):
        torch.manual_seed(0)
        seen = []
        for _ in range(2):
            x = torch.randn(3, 2, 6, device=device, requires_grad=True)
            results = function([model(x), torch.rand(4, device=device)])
            results["sum"].sum().backward()
            seen += [value.tolist() for value in (*results.values(), x.grad)]
        return seen + [parameter.grad.tolist() for parameter in model.parameters()]

    model = Network().to(device)
    expected = run(copy.deepcopy(model), pick)
    x, y = (torch.ones(s, device=device, requires_grad=True) for s in ((3, 2, 6), (3, 1, 4, 4)))
    samples = ((x,), ([y, torch.ones(4, device=device)],))
    graphed = torch.yoke.make_graphed_callables((model, pick), samples, num_warmup_iters=1)
    calls = []
    model.front.register_forward_hook(lambda *_: calls.append(1))
    assert run(*graphed) == expected
    assert not calls
    with pytest.raises(ValueError, match=r"\[1, 2, 6\].*\[3, 2, 6\]"):
        model(x[:1])
    model.eval()(x[:1])
    assert calls


def test_autocast_and_inference_mode_count_at_the_capture_alone(device):
    x = torch.ones(2, 2, device=device)
    with torch.inference_mode(), torch.autocast("yoke", torch.bfloat16):
        narrow, rounded = captured(lambda: x @ x)
    wide, exact = captured(lambda: x @ x)
    x.fill_(1 + 2**-10)
    narrow.replay()
    with torch.inference_mode(), torch.autocast("yoke", torch.bfloat16):
        wide.replay()
    assert (rounded[0, 0].item(), exact[0, 0].item()) == (2, 2 * (1 + 2**-10) ** 2)


REFUSED = {
    "item": lambda x: x[0].item(),
    "a copy to the CPU": lambda x: x.cpu(),
    "a copy from the CPU": lambda x: x.copy_(torch.ones(2)),
    "equal": lambda x: x.equal(x + 1),
    "nonzero.*depends on data": lambda x: x[x > 0],
    "synchronizing the device": lambda x: torch.yoke.synchronize(),
    "synchronizing the stream": lambda x: torch.yoke.current_stream().synchronize(),
    "querying the stream": lambda x: torch.yoke.current_stream().query(),
    "captured event": lambda x: torch.yoke.current_stream().record_event().synchronize(),
    "seeding": lambda x: torch.yoke.manual_seed(1),
    "no capture has read": lambda x: torch.yoke.set_rng_state(torch.zeros(16, dtype=torch.uint8)),
    "only one graph at a time": lambda x: captured(x.neg),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_no_replay_could_repeat_is_refused_and_the_capture_is_undone(device, cause):
    x = torch.ones(2, device=device)
    graph = torch.yoke.YokeGraph()
    with pytest.raises(RuntimeError, match=cause), torch.yoke.graph(graph):
        x.add_(1)
        REFUSED[cause](x)
    assert torch.yoke.current_stream() == torch.yoke.default_stream()
    assert x.tolist() == [1, 1]
    with pytest.raises(RuntimeError, match="no capture"):
        graph.replay()


def test_a_storage_may_be_emptied_in_a_capture_only_if_it_was_filled_there(device):
    x = torch.ones(2, device=device)

    def step():
        gathered = x.repeat(1000)
        total = gathered.sum()
        gathered.untyped_storage().resize_(0)  # FSDP frees its parameters this way.
        return gathered, total

    graph, (gathered, total) = captured(step)
    x.fill_(3)
    graph.replay()
    assert (total.item(), gathered.untyped_storage().nbytes()) == (6000, 0)

    for size in (0, 4):
        older = torch.ones(2, device=device)
        graph = torch.yoke.YokeGraph()
        with pytest.raises(RuntimeError, match="shrinking a storage"), torch.yoke.graph(graph):
            older.neg()
            older.untyped_storage().resize_(size)
        with pytest.raises(RuntimeError, match="no capture"):
            graph.replay()


def test_a_graph_is_captured_once_on_a_side_stream(device, tmp_path):
    x = torch.zeros(1, device=device)
    graph = torch.yoke.YokeGraph()
    with pytest.raises(RuntimeError, match="default"):
        graph.capture_begin()
    with pytest.raises(RuntimeError, match="not being captured"):
        graph.capture_end()
    pool = torch.yoke.graph_pool_handle()
    with torch.yoke.graph(graph, pool):
        x.add_(1)
    assert graph.pool() == pool != torch.yoke.graph_pool_handle()
    with pytest.raises(RuntimeError, match="already"), torch.yoke.graph(graph):
        pass
    with pytest.raises(RuntimeError, match="another"):
        captured(graph.replay)
    graph.reset()
    with torch.yoke.graph(graph):
        x.sub_(3)
    with torch.yoke.device(3):
        graph.replay()
    assert x.item() == -3
    graph.debug_dump(tmp_path / "steps")
    assert (tmp_path / "steps").read_text().startswith("aten::sub")
    with torch.yoke.stream(torch.yoke.Stream()):
        torch.yoke.YokeGraph().capture_begin()
        assert not torch.yoke.is_current_stream_capturing()


def test_pinned_memory_is_copied_at_each_replay(device):
    source, target = torch.zeros(3).pin_memory(), torch.zeros(3).pin_memory()
    graph, _ = captured(
        lambda: target.copy_(source.to(device, non_blocking=True) + 1, non_blocking=True)
    )
    assert target.tolist() == [0, 0, 0]
    source.fill_(4)
    graph.replay()
    torch.yoke.synchronize()
    assert target.tolist() == [5, 5, 5]


def test_streams_that_wait_for_the_capture_join_it_and_others_run_at_once(device):
    x, joined, apart = (torch.zeros(1, device=device) for _ in range(3))
    side, other = torch.yoke.Stream(), torch.yoke.Stream()

    def step():
        x.add_(1)
        thread = threading.Thread(target=lambda: apart.add_(1).item())
        thread.start()
        thread.join(60)
        with side, pytest.raises(RuntimeError, match="hasn't waited"):
            joined.add_(x)
        side.wait_stream(torch.yoke.current_stream())
        with side:
            joined.add_(x)
        other.wait_event(side.record_event())
        with other:
            joined.mul_(2)
        torch.yoke.current_stream().wait_stream(other)

    graph, _ = captured(step)
    assert [x.item(), joined.item(), apart.item()] == [0, 0, 1]
    graph.replay()
    graph.replay()
    assert [x.item(), joined.item(), apart.item()] == [2, 8, 1]


def test_an_operator_with_its_own_kernel_is_replayed_as_a_whole(device):
    with torch.library._scoped_library("yoke_graph_test", "FRAGMENT") as library:
        library.define("scaled(Tensor a) -> Tensor")
        library.define("positive(Tensor a) -> Tensor")
        library.impl("scaled", lambda a: a * a.max().item(), "PrivateUse1")
        library.impl("positive", lambda a: a[a > 0], "PrivateUse1")
        operators = torch.ops.yoke_graph_test
        x = torch.ones(2, device=device)
        graph, result = captured(lambda: operators.positive(operators.scaled(x)) + 1)
        x.fill_(3)
        graph.replay()
        assert result.tolist() == [10, 10]
        x[0] = 0
        with pytest.raises(RuntimeError, match=r"positive.*depend on data"):
            graph.replay()


@pytest.mark.skipif(not hasattr(torch.accelerator, "Graph"), reason="this PyTorch does otherwise")
def test_pytorchs_own_graph_class_and_its_optimizers_know_of_the_capture(device):
    x = torch.zeros(2, device=device)
    optimizer = torch.optim.Adam([nn.Parameter(x)])
    graph = torch.accelerator.Graph()
    with torch.Stream() as stream, graph:
        assert stream.is_capturing()
        x += 1
        with pytest.raises(RuntimeError, match="capturable"):
            optimizer.step()
    graph.replay()
    graph.replay()
    assert x.tolist() == [2, 2]


@pytest.mark.full
def test_a_compiled_function_keeps_its_fused_kernel(tmp_path):
    function = torch.compile(lambda x: (x * 2 + 1).relu())
    with torch.yoke.device(1):
        x = torch.zeros(3, device="yoke")
        function(x)
        graph, result = captured(lambda: function(x) - 1)
    x.fill_(2)
    graph.replay()
    assert result.tolist() == [4, 4, 4]
    graph.debug_dump(tmp_path / "steps")
    assert (tmp_path / "steps").read_text().startswith("yoke::fused")


def collectives(rank):
    for index in (2, 1):
        torch.yoke.set_device(index)
        x, gathered = torch.ones(2, device="yoke"), torch.zeros(4, device="yoke")
        group = dist.new_group()
        dist.all_reduce(x.clone(), group=group)
        graph = torch.yoke.YokeGraph()
        with torch.yoke.graph(graph):
            total = x * 2
            dist.all_reduce(total, group=group, async_op=True).wait()
            dist.all_gather(list(gathered.chunk(2)), total + rank, group=group)
            with pytest.raises(RuntimeError, match="no sends"):
                dist.send(x, 1 - rank, group=group)
        assert gathered.tolist() == [0] * 4
        for value in (1, 5):
            x.fill_(value + rank)
            graph.replay()
            assert gathered.tolist() == [4 * value + 2] * 2 + [4 * value + 3] * 2


def test_collectives_are_replayed():
    on_ranks(2, collectives)


def data_parallel_steps(rank):
    torch.yoke.set_device(1)
    side = torch.yoke.Stream()

    def train(in_graph):
        torch.manual_seed(0)
        model = nn.parallel.DistributedDataParallel(nn.Linear(4, 4).to("yoke"))
        optimizer = torch.optim.SGD(model.parameters(), 0.01)
        x = torch.full((2, 4), 1.0 + rank, device="yoke")

        def step():
            optimizer.zero_grad()
            model(x).square().sum().backward()
            optimizer.step()

        # As on CUDA, DDP times its first ten steps with events, and waits for those.
        for _ in range(11):
            step()
        run = captured(step, stream=side)[0].replay if in_graph else step
        for _ in range(3):
            x.add_(1)
            run()
        return model.module.weight.tolist()

    with side:
        assert train(True) == train(False)


@pytest.mark.full
def test_a_step_of_ddp_is_replayed():
    on_ranks(2, data_parallel_steps)


def test_a_graphed_callable_tells_its_arguments_apart(device):
    with torch.yoke.device(device):
        zero, one = torch.zeros(1, device=device), torch.ones(1, device=device)
        difference = torch.yoke.make_graphed_callables(
            lambda pair: pair["a"] - pair["b"], ({"a": zero, "b": zero},)
        )
        assert difference({"a": one, "b": zero}).item() == 1
        with pytest.raises(TypeError, match="where its samples were"):
            difference({"b": zero, "a": one})
        with pytest.raises(ValueError, match="requires a gradient"):
            difference({"a": one.requires_grad_(), "b": zero})
