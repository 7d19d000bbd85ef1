"""torch.compile gives eager mode's bits, and a chain of pointwise operators is one kernel."""

import collections
import copy

import pytest
import torch
import torch.nn.functional as F
import torch_yoke
from programs import ROOT, on_ranks, python
from torch import nn
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint

SIM = "yoke:1"


@pytest.fixture(autouse=True)
def fresh_dynamo():
    torch.compiler.reset()
    torch.manual_seed(0)


def assert_same(got, expected):
    assert_close(got, expected, rtol=0, atol=0, equal_nan=True, check_stride=True)


def operators_in(work):
    """Counts the operators that compute, and that no other operator has called."""
    with torch.autograd.profiler.profile() as profile:
        work()
    events = [event for event in profile.function_events if "::" in event.name]
    names = [
        event.name
        for event in events
        if event.name.startswith(("aten::", "yoke::fused"))
        and not (event.cpu_parent and event.cpu_parent.name.startswith(("aten::", "yoke::")))
    ]
    return collections.Counter(names)


def check(function, *inputs, **settings):
    """Compares the compiled function with itself, and returns the operators that it runs."""
    compiled = torch.compile(function, fullgraph=True, **settings)
    assert_same(compiled(*inputs), function(*inputs))
    return operators_in(lambda: compiled(*inputs))


def random(*shape, dtype=torch.float32, device=SIM):
    return (torch.randn(shape) * 4).to(dtype).to(device)


def chain(x, y):
    z = (x * y + 0.1).tanh()
    return z, torch.where(z > 0.3, z * x, x / 3) - x


def test_a_training_step_gives_eager_bits(device):
    def step(run):
        model.zero_grad()
        torch.manual_seed(1)
        loss = run(x).square().sum()
        loss.backward()
        return loss, [parameter.grad for parameter in model.parameters()]

    model = nn.Sequential(nn.Linear(8, 8), nn.GELU(), nn.Tanh(), nn.Dropout(), nn.Linear(8, 2))
    model.to(device)
    x = random(5, 8, device=device)
    compiled = torch.compile(model)
    assert_same(step(compiled), step(model))
    fused = operators_in(lambda: step(compiled))["yoke::fused"]
    assert fused == (2 if device == torch.device(SIM) else 0)


def test_a_checkpoint_repeats_its_dropout():
    def block(x):
        return checkpoint(
            lambda x: F.dropout(x) * torch.rand(50, device=SIM), x, use_reentrant=False
        )

    def step(run):
        torch.manual_seed(1)
        loss = run(x).sum()
        return torch.rand(3, device=SIM), torch.autograd.grad(loss, x), torch.rand(3, device=SIM)

    x = random(50).requires_grad_()
    assert_same(step(torch.compile(block)), step(block))


def test_a_chain_is_one_launch_and_a_new_shape_or_scalar_compiles_nothing(tmp_path):
    script = """if True:
        import sys, torch, torch_yoke
        assert not {"torch._dynamo", "torch._inductor"} & sys.modules.keys()
        f = torch.compile(lambda x, n: ((x * n).sin() + x).relu(), dynamic=True)
        for size in range(2, 7):
            x = torch.randn(size, 3 * size)
            got = f(x.to("yoke"), size).cpu()
            torch.testing.assert_close(got, ((x * size).sin() + x).relu())
            print("passed", size)
        """
    env = {"YOKE_DEVICES": "sim:0", "YOKE_SIM_FAULT": "launch:4", "YOKE_CACHE_DIR": tmp_path}
    output = python(script, env=env, status=None)
    assert "passed 4" in output and "passed 5" not in output, output
    assert len([path for path in tmp_path.rglob("*") if path.is_file()]) == 1


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16, torch.float64])
def test_each_step_rounds_to_its_own_type(dtype):
    x, y = random(33, 70, dtype=dtype), random(70, dtype=dtype)
    x[0, :3] = torch.tensor([torch.nan, torch.inf, -0.0])
    assert check(chain, x, y) == {"yoke::fused": 1}


@pytest.mark.full
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.int32])
def test_many_formulas_and_their_gradients(dtype):
    def floats(x, y):
        for f in (F.gelu, F.silu, F.elu, F.mish, F.softplus, F.hardswish, F.leaky_relu, torch.erf):
            x = f(x) * 1.1 - y
        x = (x.lerp(y, 0.3) / y).nan_to_num().clamp(-3.3, 3.3)
        return (2**x).masked_fill(y > 1.1, 0.1).rsqrt() ** 3 + (1 - y).abs() ** 1.7 % 0.3

    def integers(x, y):
        z = ((x**3 << 9) * 77777 ^ ~y).abs().maximum(y) >> 2
        return z.sub(y, alpha=3).sign() * z / 7 + y.isposinf()

    def run(function):
        own = [each.clone().requires_grad_(dtype.is_floating_point) for each in inputs]
        result = function(*own)
        return result, torch.autograd.grad(result.sum(), own) if own[0].requires_grad else None

    inputs = random(999, dtype=dtype), random(999, dtype=dtype)
    function = floats if dtype.is_floating_point else integers
    assert_same(run(torch.compile(function)), run(function))


def test_a_chain_may_mix_types():
    def mixed(x, n, small):
        wrapped = (n * 123456789).long() + 2**40 + 1
        whole = (x * 100).to(torch.int8) + small
        return wrapped, ((x.half() * whole).clamp(max=0.1) == 0.1) | ~(wrapped > 2**40)

    inputs = random(99), random(99, dtype=torch.int32) * 9, random(99).abs().byte()
    assert check(mixed, *inputs) == {"yoke::fused": 1}


@pytest.mark.full
def test_opencl_compiles_the_chains():
    script = """if True:
        import test_compile, torch
        test_compile.test_each_step_rounds_to_its_own_type(torch.bfloat16)
        test_compile.test_a_chain_may_mix_types()
        """
    python(script, env={"YOKE_DEVICES": "cpu,opencl"}, cwd=ROOT / "tests/torch")


def test_f32_math_stays_out_of_an_f64_kernel():
    ran = check(lambda x: (x.exp().sin().double().exp() + 1).float(), random(99))
    assert ran == {"yoke::fused": 2}


def test_outputs_keep_their_shapes_and_strides():
    def broadcast(x, row):
        small = row.exp() + 1
        large = x * small + 2
        return small, large, large.contiguous()

    x = random(2, 3, 4, 5).contiguous(memory_format=torch.channels_last)
    assert check(broadcast, x, random(5)) == {"yoke::fused": 2}
    assert check(chain, random(6, 1, 4).permute(2, 1, 0), random(1)) == {"yoke::fused": 1}
    check(chain, random(0, 4), random(4))


def test_other_operators_give_the_strides_that_the_trace_expects(device):
    def attend(x, weight):
        heads = F.conv2d(x, weight).contiguous()
        query = heads.transpose(1, 2)
        mixed = F.scaled_dot_product_attention(query, query, query)
        return heads, mixed.transpose(1, 2).contiguous().view(2, -1)

    x = random(2, 3, 4, 8, device=device).contiguous(memory_format=torch.channels_last)
    check(attend, x, random(5, 3, 1, 1, device=device))


def test_a_group_never_waits_for_itself():
    def around(x):
        y = x.exp() + 1
        total = y.sum()
        return y.sin(), (y / total).neg()

    assert check(around, random(9)) == {"yoke::fused": 2, "aten::sum": 1}


def test_a_chain_with_many_operands_is_split():
    ran = check(lambda *terms: sum(terms[1:], terms[0]), *(random(3, 4) for _ in range(40)))
    assert ran.keys() == {"yoke::fused"} and 1 < ran["yoke::fused"] < 6


def test_mutated_inputs_and_their_aliases():
    def mutate(x, view):
        before = x.sin() * 2
        x.mul_(3).add_(1)
        return before, view.cos() + 1

    x = random(4, 4)
    own = x.clone()
    assert_same(torch.compile(mutate)(own, own[1]), mutate(x, x[1]))
    assert_same(own, x)


def test_operators_run_one_by_one_where_the_kernel_declines():
    def scale(x, factor):
        return (x * factor).abs()

    compiled = torch.compile(scale)
    x, fits, too_large = random(9), *torch.tensor([2, 1e300], dtype=torch.float64)
    assert_same(compiled(x, fits), scale(x, fits))
    assert operators_in(lambda: compiled(x, fits))["aten::abs"] == 0
    assert_same(compiled(x, too_large), scale(x, too_large))
    assert operators_in(lambda: compiled(x, too_large))["aten::abs"] == 1


def test_a_division_by_zero_in_a_chain_is_reported():
    x = torch.arange(4).to(SIM)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        torch.compile(lambda x: (x + 1) // (x - 1) + 1)(x).cpu()


@pytest.mark.parametrize(
    "settings",
    [
        {"mode": "max-autotune"},
        {"mode": "reduce-overhead"},
        {"options": {"epilogue_fusion": True}},
        {"dynamic": True},
        {"backend": "yoke", "mode": "reduce-overhead"},
    ],
    ids=str,
)
def test_settings(settings):
    assert check(chain, random(4, 5), random(5), **settings) == {"yoke::fused": 1}


def test_only_graphs_without_the_device_reach_inductor(monkeypatch):
    seen = []

    def compile_fx(graph, inputs, config_patches, **others):
        seen.append(config_patches)
        return graph.forward

    monkeypatch.setattr("torch._inductor.compile_fx.compile_fx", compile_fx)
    x = torch.randn(5)
    check(lambda x: ((x + 1).to(SIM).exp() * 2).cpu() - x, x)
    assert not seen
    check(chain, x, x, options={"epilogue_fusion": False})
    assert seen == [{"epilogue_fusion": False}]


@pytest.mark.filterwarnings("ignore:Dynamo does not know how to trace")
def test_autocast_graph_breaks_and_the_device_module():
    class Model(nn.Linear):
        def forward(self, x):
            with torch.autocast("yoke", torch.bfloat16):
                y = F.silu(super().forward(x)) * x
                torch.yoke.synchronize()
                y = y + 1 if y.sum().item() > 0 else y - 1
            with torch.yoke.stream(torch.yoke.current_stream(SIM)):
                return y.float().exp() * 2

    model, x = Model(8, 8).to(SIM), random(3, 8)
    expected = model(x)
    model.compile()
    assert_same(model(x), expected)


@pytest.mark.parametrize("foreach", [False, True])
def test_a_compiled_optimizer_step(foreach):
    def train(wrap):
        weights = [nn.Parameter(start.clone()) for start in starts]
        optimizer = torch.optim.AdamW(weights, lr=0.1, foreach=foreach)
        step = wrap(optimizer.step)
        for _ in range(3):
            for weight in weights:
                weight.grad = weight.detach().sin()
            step()
        return weights, step

    starts = [random(3, 4), random(5)]
    weights, step = train(torch.compile)
    # Under torch.compile, PyTorch's optimizers compute their step sizes in another way.
    assert_close(weights, train(lambda step: step)[0])
    assert 0 < operators_in(step)["yoke::fused"] <= 2 * len(weights)


def train_with_ddp(rank):
    torch.manual_seed(0)
    layers = [layer for _ in range(3) for layer in (nn.Linear(512, 512), nn.GELU(), nn.Tanh())]
    model = nn.Sequential(*layers).to(SIM)
    x = random(4, 512) + rank
    gradients = []
    for wrap in (torch.compile, lambda model: model):
        # Small buckets make Dynamo split the graph.
        own = nn.parallel.DistributedDataParallel(copy.deepcopy(model), bucket_cap_mb=1)
        wrap(own)(x).sum().backward()
        gradients.append([parameter.grad for parameter in own.parameters()])
    assert_same(*gradients)


@pytest.mark.full
def test_ddp():
    on_ranks(2, train_with_ddp)


def hugging_face_model(name):
    import transformers as hf

    if name == "resnet":
        config = hf.ResNetConfig(embedding_size=8, hidden_sizes=[8, 16], depths=[1, 1])
        inputs = {"pixel_values": random(4, 3, 32, 32), "labels": (torch.arange(4) % 2).to(SIM)}
        return hf.ResNetForImageClassification(config), inputs
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = hf.AutoConfig.for_model(name, vocab_size=128, intermediate_size=64, **sizes)
    tokens = torch.randint(128, (2, 16)).to(SIM)
    return hf.AutoModelForCausalLM.from_config(config), {"input_ids": tokens, "labels": tokens}


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "dynamic"), [("llama", None), ("llama", True), ("gpt2", None), ("resnet", None)]
)
def test_hugging_face_models(name, dynamic):
    def step(run):
        model.zero_grad()
        torch.manual_seed(1)
        loss = run(**inputs).loss
        loss.backward()
        return loss, {key: value.grad for key, value in model.named_parameters()}

    model, inputs = hugging_face_model(name)
    model.to(SIM)
    compiled = torch.compile(model, dynamic=dynamic)
    torch_yoke.fallback_report(reset=True)
    got = step(compiled)
    assert not torch_yoke.fallback_report()
    assert_same(got, step(model))
    assert operators_in(lambda: step(compiled))["yoke::fused"] > 0
