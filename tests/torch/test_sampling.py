"""The random operators that are composed of the generator's draws."""

import pytest
import torch
import torch_yoke
from programs import python

WEIGHTS = torch.rand(3, 1000, generator=torch.Generator().manual_seed(0)) ** 8

SAMPLES = {
    "one category": lambda w: w.multinomial(1),
    "with replacement": lambda w: w.multinomial(2000, True),
    "without replacement": lambda w: w[1].multinomial(900),
    "multinomial out": lambda w: torch.multinomial(w, 1, out=w.new_empty(0, dtype=torch.long)),
    "bernoulli": lambda w: w.bernoulli(),
    "bernoulli in place": lambda w: torch.empty_like(w).bernoulli_(w[0]),
    "bernoulli out": lambda w: torch.bernoulli(w, out=w.new_empty(0)),
    "normal": lambda w: torch.normal(w, w[0]) + torch.normal(w, 0.3) + torch.normal(0.1, w),
    "normal out": lambda w: torch.normal(w, w, out=w.new_empty(0)),
    "randperm": lambda w: torch.randperm(1000, device=w.device),
    "random": lambda w: torch.empty_like(w, dtype=torch.long).random_(),
    "random to": lambda w: torch.empty_like(w).random_(7),
    "exponential": lambda w: torch.empty_like(w).t().exponential_(0.3),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_the_same_on_every_plugin_and_stays_on_a_device_with_programs(name):
    torch.manual_seed(3)
    torch_yoke.fallback_report(reset=True)
    on_sim = SAMPLES[name](WEIGHTS.to("yoke:1")).cpu()
    assert torch_yoke.fallback_report() == []
    for device in ("yoke:0", "yoke:2"):
        assert torch.equal(SAMPLES[name](WEIGHTS.to(device)).cpu(), on_sim)
    like = SAMPLES[name](WEIGHTS)
    assert (on_sim.shape, on_sim.dtype) == (like.shape, like.dtype)


def assert_frequencies(draws, expected):
    """Each count must be within five standard deviations."""
    expected = torch.as_tensor(expected, dtype=torch.float64)
    counts = draws.cpu().flatten().long().bincount(minlength=len(expected))
    deviations = (draws.numel() * expected * (1 - expected)).sqrt()
    assert ((counts - draws.numel() * expected).abs() <= 5 * deviations).all(), counts


@pytest.mark.parametrize("scale", [1e-30, 1, 3e37])
def test_categories_come_as_often_as_their_weights_say(scale):
    torch.manual_seed(0)
    shares = torch.tensor([0, 0.5, 0.3, 0, 0.199, 0.001, 0])
    weights = (shares * scale).to("yoke:0")
    assert_frequencies(weights.multinomial(50_000, True), shares)
    assert_frequencies(weights.expand(50_000, -1).multinomial(1), shares)
    distinct = weights.expand(50_000, -1).multinomial(4).cpu()
    assert (distinct.sort().values == torch.tensor([1, 2, 4, 5])).all()
    assert_frequencies(distinct[:, 0], shares)
    odds = shares / (1 - shares)
    assert_frequencies(distinct[:, 1], shares * (odds.sum() - odds))


def test_the_other_samples_have_their_distributions():
    torch.manual_seed(0)
    data = torch.empty(50_000, device="yoke:0")
    for p in (0, 0.2, 1):
        assert_frequencies(data.fill_(p).bernoulli(), [1 - p, p])
    assert_frequencies(data.random_(3), [1 / 3] * 3)
    assert_frequencies(data.bool().random_(), [0.5] * 2)
    assert_frequencies(data.byte().random_(), [1 / 256] * 256)
    assert_frequencies(data.bfloat16().random_(), [1 / 257] * 257)
    assert_frequencies(data.long().random_() >> 61, [0.25] * 4)
    assert_frequencies((data.long().random_(-(2**63), None) >> 62) + 2, [0.25] * 4)
    assert_frequencies(data.exponential_(4).mul(-4).exp() * 19.99999, [0.05] * 20)
    normal = torch.normal(torch.full_like(data, 3), torch.full_like(data, 2))
    assert_frequencies(torch.special.ndtr((normal - 3) / 2) * 19.99999, [0.05] * 20)
    order = torch.randperm(50_000, device="yoke:0").cpu()
    assert torch.equal(order.sort().values, torch.arange(50_000))
    assert_frequencies(order[:5000] // 5000, [0.1] * 10)


@pytest.mark.parametrize(
    ("values", "sample", "message"),
    [
        ([1, -1], lambda w: w.multinomial(1), "probability tensor"),
        ([-1, -2], lambda w: w.multinomial(1), "probability tensor"),
        ([1, torch.inf], lambda w: w.multinomial(2), "probability tensor"),
        ([1, torch.nan], lambda w: w.multinomial(3, True), "probability tensor"),
        ([[1, 1], [0, 0]], lambda w: w.multinomial(1), "sums to 0"),
        ([1, 1], lambda w: w.multinomial(3), "without replacement"),
        ([0.5, 1.5], torch.bernoulli, "between 0 and 1"),
        ([1, -1], lambda w: torch.normal(0, w), "std >= 0"),
        ([1, 1], lambda w: w.exponential_(0), "lambda > 0"),
        ([1, 1], lambda w: w.random_(0), "less than"),
    ],
)
def test_a_bad_argument_is_an_error_by_the_next_wait(device, values, sample, message):
    with pytest.raises(RuntimeError, match=message):
        sample(torch.tensor(values, dtype=torch.float32, device=device)).cpu()


def test_a_plugin_with_programs_needs_no_generator_hook():
    script = """
import torch, torch_yoke
def train(device):
    torch.manual_seed(0)
    x = torch.empty(999, device=device).uniform_().requires_grad_()
    torch.nn.functional.dropout(x).backward(torch.randn_like(x))
    integers = torch.randint(9, (5,), device=device)
    return x.detach(), x.grad, integers, torch.yoke.get_rng_state(device)
on_sim = train("yoke:0")
assert torch_yoke.fallback_report() == [], torch_yoke.fallback_report()
assert all(torch.equal(own.cpu(), other.cpu()) for own, other in zip(on_sim, train("yoke:1")))
"""
    python(script, env={"YOKE_DEVICES": "sim,cpu", "YOKE_SIM_DISABLE": "generator,kernels"})
