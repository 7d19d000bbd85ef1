"""What the operator database doesn't try: writes, layers, gradients, autocast and randomness."""

import copy

import pytest
import torch
import torch_yoke
from torch import nn
from torch.nn import functional
from torch.testing import assert_close

PLUGINS = ["yoke:0", "yoke:1", "yoke:2"]


@pytest.mark.parametrize(
    "write",
    [
        lambda t: t.view(-1)[5:9].add_(1),
        lambda t: t.t()[1::2].mul_(2),
        lambda t: t.as_strided((2, 2), (7, 2), 1).neg_(),
        lambda t: t.unfold(1, 2, 3).zero_(),
        lambda t: torch.view_as_complex(t.view(4, 3, 2)).mul_(1j),
        lambda t: t.diagonal().fill_(7),
        lambda t: t[2].fill_(3),
        lambda t: torch.add(t[0], t[1], out=t[3]),
        lambda t: torch.exp(t[:, 0], out=t[:, 4]),
        lambda t: torch.sort(t[0], out=(t[2], t.new_empty(0, dtype=torch.long))),
        lambda t: t.index_put_((torch.tensor([0, 0]),), t[1].clone(), accumulate=True),
        lambda t: t.__setitem__(t > 0, 5),
        lambda t: torch._foreach_add_([t[0], t[3]], 1),
        lambda t: t.mul_(t[0, 0].clone().cpu()),
    ],
)
def test_a_write_through_a_view_reaches_just_its_elements(device, write):
    expected = torch.randn(4, 6)
    got = expected.to(device)
    write(expected)
    write(got)
    assert_close(got.cpu(), expected)


def test_tensors_of_two_devices_are_refused(device):
    here = torch.ones(2, device=device)
    for other in (torch.ones(2), torch.ones(2, device="yoke:3")):
        with pytest.raises(RuntimeError, match="same device"):
            here + other
    assert (here + torch.tensor(1)).tolist() == [2, 2]


class Recurrent(nn.Module):
    def __init__(self, kind, **options):
        super().__init__()
        self.layer = kind(8, 5, 2, bidirectional=True, **options)

    def forward(self, images):
        packed = nn.utils.rnn.pack_padded_sequence(images[:, 0], [4, 4, 3, 2, 2, 1, 1, 1])
        return self.layer(packed)[0].data


MODELS = {
    "convolutions": lambda: nn.Sequential(
        nn.Conv2d(3, 4, 3, padding=1),
        nn.BatchNorm2d(4),
        nn.ReLU(inplace=True),
        nn.MaxPool2d(2),
        nn.ConvTranspose2d(4, 6, 2, groups=2),
        nn.InstanceNorm2d(6, track_running_stats=True),
        nn.GroupNorm(2, 6),
    ),
    "attention": lambda: nn.Sequential(
        nn.Flatten(1, 2), nn.TransformerEncoderLayer(8, 2, 16, 0.0, batch_first=True)
    ),
    "lstm": lambda: Recurrent(nn.LSTM),
    "gru": lambda: Recurrent(nn.GRU),
    "lstm without biases": lambda: Recurrent(nn.LSTM, bias=False),
}


@pytest.mark.parametrize("name", MODELS)
def test_training_gives_the_cpus_weights_and_statistics(device, name):
    torch.manual_seed(0)
    on_cpu = MODELS[name]()
    on_device = copy.deepcopy(on_cpu).to(device)
    batches = torch.randn(3, 4, 3, 8, 8)
    outputs = []
    for model, where in ((on_cpu, "cpu"), (on_device, device)):
        optimizer = torch.optim.SGD(model.parameters(), 0.1, momentum=0.9)
        for batch in batches.to(where):
            optimizer.zero_grad()
            model(batch).cos().mean().backward()
            optimizer.step()
        with torch.inference_mode():
            outputs.append(model.eval()(batches[0].to(where)))
    close = {"check_device": False, "atol": 1e-4, "rtol": 1e-4}
    assert_close(on_device.state_dict(), on_cpu.state_dict(), **close)
    assert_close(*outputs, **close)


def test_forward_mode_gradients_work(device):
    x = torch.tensor([1.0, 2.0], device=device)
    assert torch.func.jvp(lambda t: t * x, (x,), (torch.ones_like(x),))[1].tolist() == [1, 2]


@pytest.mark.parametrize("narrow", [torch.bfloat16, torch.float16])
def test_autocast_casts_and_a_scaler_skips_an_overflow(device, narrow):
    model = nn.Linear(4, 4).to(device)
    data = torch.ones(2, 4, device=device)
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    scaler = torch.amp.GradScaler("yoke", init_scale=4.0)
    for factor, steps in ((1, True), (torch.inf, False)):
        before = model.weight.detach().clone()
        with torch.autocast("yoke", narrow):
            output = model(data * factor)
            assert output.dtype == output.relu().dtype == narrow
            assert (
                output.softmax(1).dtype
                == torch.addcmul(output, output, data).dtype
                == torch.float32
            )
            loss = functional.mse_loss(output, data)
        optimizer.zero_grad()
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
        assert torch.equal(model.weight, before) != steps
    assert model(data).dtype == torch.float32


DRAWS = {
    "rand": lambda d: torch.rand(1000, device=d),
    "randn": lambda d: torch.randn(1000, device=d, dtype=torch.bfloat16),
    "complex": lambda d: torch.randn(100, device=d, dtype=torch.complex64),
    "randint": lambda d: torch.randint(-5, 500, (1000,), device=d),
    "randperm": lambda d: torch.randperm(100, device=d),
    "strided": lambda d: torch.zeros(30, 30, device=d).t()[::2].uniform_(-1, 2),
    "bernoulli": lambda d: torch.full((1000,), 0.5, device=d).bernoulli(),
    "dropout": lambda d: functional.dropout(torch.ones(1000, device=d)),
    "dropout2d": lambda d: functional.dropout2d(torch.ones(9, 9, 1, 1, device=d)),
    "multinomial": lambda d: torch.ones(100, device=d).multinomial(50),
    "gamma": lambda d: torch.distributions.Gamma(torch.ones(100, device=d), 1).sample(),
}


@pytest.mark.parametrize("name", DRAWS)
def test_a_seed_gives_one_tensor_on_every_plugin_and_a_state_repeats_it(name):
    draw = DRAWS[name]
    of_the_cpu = torch.manual_seed(5).get_state()
    first = [draw(device).cpu() for device in PLUGINS]
    assert all(torch.equal(first[0], other) for other in first)
    for device in PLUGINS:
        state = torch.yoke.get_rng_state(device)
        second = draw(device).cpu()
        assert not torch.equal(second, first[0])
        torch.yoke.set_rng_state(state, device)
        assert torch.equal(draw(device).cpu(), second)
    assert torch.equal(torch.get_rng_state(), of_the_cpu)


def test_random_bits_are_philoxs(device):
    generator = torch.Generator(device).manual_seed(0)
    # The first word of Random123's known answer for a key and a counter of zeros is 0x6627e8d5.
    assert torch.rand(4, device=device, generator=generator)[0].item() == 0x6627E8 / 2**24
    assert generator.get_state().view(torch.int64).tolist() == [0, 1]
    with pytest.raises(RuntimeError, match="16 bytes"):
        generator.set_state(torch.zeros(5, dtype=torch.uint8))
    with pytest.raises(RuntimeError, match="yoke generator"):
        torch.rand(4, device=device, generator=torch.Generator())
    with pytest.raises(RuntimeError, match="from"):
        torch.empty(4, device=device).uniform_(2, 1)


def test_distributions_have_their_moments(device):
    torch.manual_seed(1)
    data = torch.empty(100_000, device=device)
    for draw, mean, deviation in (
        (lambda: data.normal_(3, 2), 3, 2),
        (lambda: data.uniform_(-3, 9), 3, 12**0.5),
        (lambda: data.exponential_(0.5), 2, 2),
        (lambda: functional.dropout(data.fill_(1), 0.2), 1, 0.5),
    ):
        assert [x.item() for x in torch.std_mean(draw())] == pytest.approx([deviation, mean], 0.02)


def test_the_report_has_what_fell_back_by_time(device):
    matrix = torch.randn(1000, 1000, device=device)
    torch_yoke.fallback_report(reset=True)
    for _ in range(3):
        torch.fft.rfft(matrix)
    matrix[0, :2].mode()
    report = torch_yoke.fallback_report(reset=True)
    assert [row[:2] for row in report] == [("aten::_fft_r2c", 3), ("aten::mode", 1)]
    assert report[0].seconds > report[1].seconds > 0
    assert torch_yoke.fallback_report() == []
