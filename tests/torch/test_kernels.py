"""Yoke's own kernels, on a device that can compile them."""

import copy
import re
import sys

import kernel_cases
import pytest
import torch
import torch_yoke
import vendors
from programs import python, run
from torch import nn
from torch.nn import functional as F
from torch.testing import assert_close

SIM = "yoke:1"
QUICK_CASES = ["a long sum", "products over several tiles", "repeated indices"]

STEP = """
import sys, torch, torch_yoke
from torch import nn
torch.manual_seed(0)
model = nn.Sequential(
    nn.Embedding(50, 16), nn.TransformerEncoderLayer(16, 2, 32, batch_first=True), nn.Linear(16, 50)
).to("yoke")
optimizer = torch.optim.AdamW(model.parameters())
def loss_for(tokens):
    optimizer.zero_grad()
    loss = nn.functional.cross_entropy(model(tokens).flatten(0, 1), tokens.flatten())
    loss.backward()
    nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    optimizer.step()
    return loss
def step(length):
    return loss_for(torch.randint(50, (2, length), device="yoke"))
"""


@pytest.mark.parametrize("name", kernel_cases.CASES)
def test_a_kernel_gives_the_cpus_results(name):
    kernel_cases.check(name, SIM)


def test_a_gpus_kernels_and_a_cpus_give_the_same_bits():
    variables = vendors.devices("sim", "cuda", "pocl")
    run(sys.executable, kernel_cases.__file__, *QUICK_CASES, env=variables)


@pytest.mark.full
def test_every_vendor_gives_the_same_bits():
    variables = vendors.devices("sim", "cuda", "hip", "pocl", "intel")
    run(sys.executable, kernel_cases.__file__, env=variables, timeout=1800)


def test_the_vendors_library_multiplies_unless_the_bits_must_be_the_same():
    torch.manual_seed(0)
    a, b = torch.randn(2, 64, 64, device=SIM)
    by_library = (a @ b).cpu()
    torch.use_deterministic_algorithms(True)
    try:
        by_own_kernel = (a @ b).cpu()
    finally:
        torch.use_deterministic_algorithms(False)
    assert_close(by_library, by_own_kernel)
    assert not torch.equal(by_library, by_own_kernel)


@pytest.mark.parametrize("bad", [4, -5, 1 << 40, -(1 << 63)])
@pytest.mark.parametrize(
    "use",
    [
        lambda x, i: x[i],
        lambda x, i: x.gather(0, i),
        lambda x, i: F.embedding(i, x[:, None]),
        lambda x, i: F.nll_loss(x.expand(2, 4), i),
        lambda x, i: x.index_put_((i,), x[:2].clone()),
        lambda x, i: x.index_add_(0, i, x[:2].clone()),
        lambda x, i: x.index_fill_(0, i, 7),
        lambda x, i: x.scatter_(0, i, 7.0),
    ],
)
def test_a_bad_index_is_an_error_at_the_next_wait_and_writes_nothing(use, bad):
    whole = torch.ones(24, device=SIM)
    use(whole[10:14], torch.tensor([bad, bad], device=SIM))
    with pytest.raises(IndexError, match=f"index {bad} is out of bounds .* size 4"):
        whole.cpu()
    assert whole.tolist() == [1] * 24


@pytest.mark.parametrize(
    "wait",
    [
        lambda x: x.sum().item(),
        lambda x: torch.linalg.inv(x.diag()),
        lambda x: torch.yoke.synchronize(SIM),
        lambda x: torch.yoke.current_stream(SIM).record_event().synchronize(),
    ],
)
def test_each_kind_of_wait_reports_a_failure_on_a_stream_that_it_follows(wait):
    x = torch.ones(2, device=SIM)
    zeros = torch.zeros(2, dtype=torch.long, device=SIM)
    side, main = torch.Stream(SIM), torch.yoke.current_stream(SIM)
    side.wait_stream(main)
    with torch.yoke.device(SIM), side:
        zeros // zeros
    main.wait_stream(side)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        wait(x)
    torch.yoke.synchronize(SIM)


def after_2_11(*case):
    mark = pytest.mark.skipif(torch.__version__ < "2.12", reason="this PyTorch does otherwise")
    return pytest.param(*case, marks=mark)


def channels_last(x):
    return x.new_ones(2, 3, 4, 5).contiguous(memory_format=torch.channels_last)


@pytest.mark.parametrize(
    ("values", "use"),
    [
        ([0.0] + [2.0] * 599, lambda x: x.cumprod(0)),
        after_2_11([1.0, torch.nan], lambda x: x.nansum(dtype=torch.long)),
        ([1], lambda x: torch.bitwise_left_shift(x.int(), 40, out=x.clone())),
        ([[torch.nan]], lambda x: torch.addmm(x.new_ones(1), x, x, alpha=0)),
        ([0.3], lambda x: F.hardshrink(x.half(), 0.3)),
        ([[list(range(30))]], lambda x: F.interpolate(x.double(), 22)),
        ([16777217], lambda x: torch.isin(x, 16777216.0)),
        ([1e30, 3e38], lambda x: torch.histc(x, 4, 0, 3e38).sum()),
        ([1.0], lambda x: channels_last(x).abs()),
        ([1.0], lambda x: torch.cat([channels_last(x)] * 2, 1, out=x.new_empty(0))),
        ([3, 1, 3, 2], lambda x: x.unique(return_inverse=True, return_counts=True)),
        ([3, 1, 3, 2], lambda x: x.bincount(minlength=6)),
    ],
)
def test_a_corner_case_has_the_cpus_values_and_layout(values, use):
    x = torch.tensor(values)
    assert_close(use(x.to(SIM)), use(x), check_device=False, check_stride=True)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda x, i: torch.scatter(x.clone(), 0, i, x, out=x),
        lambda x, i: torch.index_add(x.clone(), 0, i, x, out=x),
        lambda x, i: i.index_put_((i,), i.clone()),
        lambda x, i: x.index_put_((i,), i[0]),
        lambda x, i: torch.sub(x, i > 0, out=x),
        lambda x, i: F.huber_loss(x, x, delta=-1.0),
        lambda x, i: F.binary_cross_entropy(x, i),
        lambda x, i: F.layer_norm(x, (2,), i),
        lambda x, i: torch.cat([x, x], out=x),
        lambda x, i: torch.index_select(x, 0, i, out=x.new_empty(1).expand(3)),
        after_2_11(lambda x, i: torch.aminmax(x.diag(), dim=0, out=(x, x))),
        lambda x, i: i.masked_fill(i > 0, x[0] * 1j),
    ],
)
def test_a_call_that_the_cpu_refuses_is_refused(misuse):
    for device in ("cpu", SIM):
        with pytest.raises((RuntimeError, ValueError)):
            misuse(torch.ones(2, device=device), torch.arange(2, device=device))


def test_a_new_length_compiles_nothing():
    script = (
        STEP + "step(8)\nprint('warm', file=sys.stderr)\nfor n in (1, 3, 130, 600): step(n).item()"
    )
    output = python(script, env={"YOKE_DEVICES": "sim", "YOKE_LOG": "debug"})
    before, after = output.split("warm")
    programs = re.compile(r'program "\w+" (?:compiled|loaded)')
    assert len(programs.findall(before)) > 10
    assert programs.findall(after) == []


def test_three_hooks_are_enough_to_train_on_the_device():
    script = STEP + "assert step(8).item() > 0\nassert torch_yoke.fallback_report() == []"
    lacking = (
        "streams,signals,kernels,generator,library,addresses,pinned,registration,sharing,lookup"
    )
    python(script, env={"YOKE_DEVICES": "sim", "YOKE_SIM_DISABLE": lacking})


def test_a_step_never_waits_for_the_stream():
    # The first wait would raise for the failure that a kernel has recorded.
    script = """
step(8)
torch._assert_async(torch.zeros(1, device="yoke"), "a wait")
step(8)
x = torch.ones(3, 3, device="yoke")
x[x > 0] = 2
torch.ones(4, 4)[:, :2].to("yoke", torch.half)
x[torch.tensor([0, 2])].topk(2).values.cumsum(0).multinomial(1)
try:
    x.cpu()
except RuntimeError as error:
    print("only now:", error)
"""
    assert re.search("only now: a wait", python(STEP + script, env={"YOKE_DEVICES": "sim"}))


def test_a_new_stream_sees_an_upload_that_did_not_wait():
    script = """
x = torch.ones(512, 512, device="yoke")
for _ in range(20):
    x @ x
uploaded = torch.arange(1.0, 4).to("yoke")
with torch.Stream("yoke"):
    assert uploaded.tolist() == [1, 2, 3]
"""
    python("import torch, torch_yoke" + script, env={"YOKE_DEVICES": "sim"})


def test_the_host_runs_only_so_far_ahead():
    x = torch.zeros(1 << 14, device=SIM)
    for _ in range(3000):
        x.cos_()
    passed = torch.yoke.current_stream(SIM).record_event()
    for _ in range(8192):
        x[:1].cos_()
    assert passed.query()


def test_a_kernel_that_does_not_compile_falls_back_and_the_log_says_why(tmp_path):
    compiler = tmp_path / "cc"
    compiler.write_text('#!/bin/sh\nexec cc "$@" -Dyoke_reduce="no such name"\n')
    compiler.chmod(0o755)
    script = STEP + "print('loss', step(8).item(), step(8).item(), torch_yoke.fallback_report())"
    variables = {"YOKE_DEVICES": "sim", "YOKE_LOG": "warning"}
    good = python(script, env=variables)
    bad = python(script, env=variables | {"YOKE_SIM_COMPILER": compiler})
    losses = [re.search(r"loss (\S+) (\S+)", output).groups() for output in (good, bad)]
    assert list(map(float, losses[1])) == pytest.approx(list(map(float, losses[0])), abs=1e-3)
    assert re.search(r"doesn't compile.*error", bad, re.DOTALL)
    assert "aten::native_layer_norm" in bad
    assert "aten::add" not in bad


def test_attentions_memory_is_linear_in_the_length():
    def peak(length):
        inputs = [torch.ones(1, 2, length, 8, device=SIM, requires_grad=True) for _ in range(3)]
        torch.yoke.reset_peak_memory_stats(SIM)
        before = torch.yoke.memory_allocated(SIM)
        F.scaled_dot_product_attention(*inputs, is_causal=True, dropout_p=0.1).sum().backward()
        return torch.yoke.max_memory_allocated(SIM) - before

    assert peak(2048) < 2.1 * peak(1024) < 2.1 * (4 << 20)


@pytest.mark.parametrize("backend", ["eager", "aot_eager"])
def test_attention_keeps_the_layout_of_heads_that_are_views(backend):
    def attend(*inputs):
        heads = [x.view(2, 5, 3, 4).transpose(1, 2) for x in inputs]
        return F.scaled_dot_product_attention(*heads).transpose(1, 2).view(2, 5, 12)

    inputs = torch.randn(3, 2, 5, 12)
    found = []
    for device, function in (("cpu", attend), (SIM, torch.compile(attend, backend=backend))):
        own = [x.to(device).requires_grad_() for x in inputs]
        output = function(*own)
        found.append((output, torch.autograd.grad(output.square().sum(), own)))
    assert_close(*found, check_device=False, atol=1e-4, rtol=1e-4)


def test_attentions_dropout_is_the_generators():
    inputs = torch.randn(3, 2, 2, 200, 4)
    found = []
    for device in (SIM, "yoke:2"):
        torch.manual_seed(0)
        own = inputs.to(device).requires_grad_()
        output = F.scaled_dot_product_attention(*own, dropout_p=0.3, is_causal=True)
        output.square().sum().backward()
        found.append((output.cpu(), own.grad.cpu(), torch.yoke.get_rng_state(device)))
    assert_close(*found, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(
    "make",
    [
        lambda p: torch.optim.AdamW(p, 0.1, fused=True),
        lambda p: torch.optim.Adam(
            p, 0.1, weight_decay=0.1, amsgrad=True, maximize=True, fused=True
        ),
        lambda p: torch.optim.SGD(p, 0.1, 0.9, weight_decay=0.1, nesterov=True, fused=True),
    ],
)
def test_a_fused_optimizer_steps_as_the_cpus_does_and_skips_an_overflow(make):
    torch.manual_seed(0)
    on_cpu = nn.Linear(5, 3)
    on_device = copy.deepcopy(on_cpu).to(SIM)
    data = torch.randn(4, 5)
    torch_yoke.fallback_report(reset=True)
    for model, device in ((on_cpu, "cpu"), (on_device, SIM)):
        optimizer = make(model.parameters())
        scaler = torch.amp.GradScaler(torch.device(device).type, 8.0, growth_interval=2)
        for factor in (1, torch.inf, 1, 1):
            optimizer.zero_grad()
            scaler.scale(model(data.to(device) * factor).square().sum()).backward()
            scaler.step(optimizer)
            scaler.update()
        assert scaler.get_scale() == 8
    assert_close(on_device.state_dict(), on_cpu.state_dict(), check_device=False)
    assert torch_yoke.fallback_report() == []


@pytest.mark.parametrize("norm_first", [False, True])
def test_the_fused_layers_of_inference_run_on_the_device(norm_first):
    torch.manual_seed(0)
    on_cpu = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True, norm_first=norm_first).eval()
    x, hidden = torch.randn(2, 5, 8), torch.arange(5) > torch.tensor([[2], [4]])
    torch_yoke.fallback_report(reset=True)
    found = []
    with torch.no_grad():
        for layer, device in ((on_cpu, "cpu"), (copy.deepcopy(on_cpu).to(SIM), SIM)):
            own, mask = x.to(device), hidden.to(device)
            found.append(
                (layer(own, src_key_padding_mask=mask), *layer.self_attn(own, own, own, mask))
            )
    assert_close(*found, check_device=False)
    assert torch_yoke.fallback_report() == []


QUICK_MODELS = ["llama", "gpt2", "resnet"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", QUICK_MODELS)
def test_a_stock_model_trains_and_generates_with_no_fallback(name):
    pytest.importorskip("transformers", reason="only the newest PyTorch has it installed")
    import stock_models

    assert stock_models.exercise(name, SIM) == []


@pytest.mark.full
@pytest.mark.parametrize("name", ["sim", "pocl"])
def test_other_stock_models_do_too(name):
    pytest.importorskip("transformers", reason="only the newest PyTorch has it installed")
    import stock_models

    run(sys.executable, stock_models.__file__, env=vendors.devices(name), timeout=3000)
