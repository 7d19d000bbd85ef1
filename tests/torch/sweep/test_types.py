"""The types that CUDA's kernels take and the CPU's don't."""

from pathlib import Path

import pytest
import torch
import torch_yoke
from programs import ROOT
from torch.nn import functional
from torch.testing import assert_close

pytestmark = pytest.mark.filterwarnings("ignore:ComplexHalf support")
SIXTEEN_BITS = pytest.mark.parametrize("narrow", [torch.float16, torch.bfloat16], ids=str)


def values(*shape, dtype, seed=0):
    wide = torch.complex64 if dtype.is_complex else torch.float32
    return torch.randn(shape, dtype=wide, generator=torch.Generator().manual_seed(seed)).to(dtype)


def assert_rounded_once(got, wide, dtype):
    assert got.dtype == dtype
    assert_close(got.cpu().to(wide.dtype), wide.to(dtype).to(wide.dtype), rtol=0, atol=0)


@SIXTEEN_BITS
def test_a_type_that_the_cpu_lacks_is_computed_wide_and_so_is_its_gradient(device, narrow):
    x = values(1, 2, 4, 4, 4, dtype=narrow)
    ours, wide = x.to(device).requires_grad_(), x.float().requires_grad_()
    got, expected = functional.avg_pool3d(ours, 2), functional.avg_pool3d(wide, 2)
    assert got.dtype == narrow
    assert_close(got.cpu(), expected.to(narrow))
    got.sum().backward()
    expected.sum().backward()
    assert_rounded_once(ours.grad, wide.grad, narrow)


@pytest.mark.parametrize("form", ["new", "in place", "out", "resized out", "out is the input"])
def test_each_form_of_a_widened_operator_writes_only_its_result(device, form):
    x = values(4, 6, dtype=torch.complex32)
    whole = x.to(device)
    ours, out = whole[:, ::2], torch.empty(0, dtype=x.dtype, device=device)
    got = {
        "new": lambda: ours.sin(),
        "in place": lambda: ours.sin_(),
        "out": lambda: torch.sin(ours.clone(), out=ours),
        "resized out": lambda: torch.sin(ours, out=out),
        "out is the input": lambda: torch.sin(ours, out=ours),
    }[form]()
    assert form == "new" or got is (out if form == "resized out" else ours)
    assert_rounded_once(got, x[:, ::2].cfloat().sin(), x.dtype)
    assert torch.equal(whole[:, 1::2].cpu().cfloat(), x[:, 1::2].cfloat())


def test_a_widened_operator_returns_the_type_that_is_asked_for(device):
    x = values(3, 4, dtype=torch.complex32)
    assert_rounded_once(x.to(device).sum(0), x.cfloat().sum(0), x.dtype)
    assert_rounded_once(x.cfloat().to(device).prod(dtype=x.dtype), x.cfloat().prod(), x.dtype)
    assert_rounded_once(x.to(device).prod(dtype=torch.cfloat), x.cfloat().prod(), torch.cfloat)
    assert_rounded_once(x.to(device).angle(), x.cfloat().angle(), torch.float16)


def test_a_widened_random_operator_draws_once(device):
    def draw(dtype):
        torch.manual_seed(0)
        drawn = functional.rrelu(-torch.ones(64, dtype=dtype, device=device), training=True)
        return drawn, torch.yoke.get_rng_state(device)

    (got, state), (wide, wide_state) = draw(torch.float16), draw(torch.float32)
    assert_rounded_once(got, wide.cpu(), torch.float16)
    assert torch.equal(state, wide_state)


def test_a_scatter_of_8_bit_floats_leaves_the_other_elements_bits(device):
    # The first three are NaNs, which a conversion would make all alike.
    bits = torch.tensor([0x7D, 0x7E, 0xFD, 1], dtype=torch.uint8, device=device)
    one = torch.ones(1).to(torch.float8_e5m2).to(device)
    bits.view(one.dtype).scatter_(0, torch.tensor([3], device=device), one)
    assert bits.tolist() == [0x7D, 0x7E, 0xFD, 0x3C]


def test_what_cuda_refuses_stays_an_error_that_names_the_callers_type(device):
    half = torch.ones(2, 2, dtype=torch.float16, device=device)
    with pytest.raises(NotImplementedError, match="'Half'"):
        half & half
    with pytest.raises(NotImplementedError, match="'Float8_e5m2'"):
        half.to(torch.float8_e5m2).exp()
    with pytest.raises(NotImplementedError, match="'Long'"):
        half.long().softmax(0)
    with pytest.raises(RuntimeError, match="overflow"):
        half.masked_fill(half > 0, -1e9)
    with pytest.raises(RuntimeError, match="same dtype"):
        half @ half.float()


@pytest.mark.parametrize("name", ["fft", "rfft2", "irfft", "hfftn", "ihfft"])
def test_fourier_transforms_take_16_bit_floats(device, name):
    transform = getattr(torch.fft, name)
    x = values(4, 8, dtype=torch.float16)
    ours, wide = x.to(device).requires_grad_(), x.float().requires_grad_()
    got, expected = transform(ours), transform(wide)
    dtype = torch.complex32 if expected.is_complex() else torch.float16
    assert_rounded_once(got.detach(), expected.detach(), dtype)
    got.real.sum().backward()
    expected.real.sum().backward()
    assert_close(ours.grad.cpu(), wide.grad.half())
    with torch.inference_mode():
        out = torch.empty(0, dtype=dtype, device=device)
        assert_rounded_once(transform(x.to(device), out=out), expected, dtype)
        x = x.bfloat16()
        assert_rounded_once(transform(x.to(device)), transform(x.float()), expected.dtype)


def test_a_short_time_transform_takes_16_bit_floats(device):
    def transform(x):
        return torch.stft(x, 8, window=x.new_ones(8), return_complex=True)

    x = values(32, dtype=torch.float16)
    assert_rounded_once(transform(x.to(device)), transform(x.float()), torch.complex32)


@SIXTEEN_BITS
@pytest.mark.parametrize("name", ["mm", "bmm", "addmm", "baddbmm"])
def test_a_product_of_16_bit_floats_can_have_a_32_bit_result(device, narrow, name):
    product, shape = getattr(torch, name), (2, 8, 8) if name.endswith("bmm") else (8, 8)
    options = {"alpha": 2, "beta": 3} if "add" in name else {}
    given = [values(*shape, dtype=narrow, seed=i) for i in range(3 if options else 2)]
    ours = [x.to(device) for x in given]
    expected = product(*[x.float() for x in given], **options)
    torch_yoke.fallback_report(reset=True)
    got = product(*ours, torch.float32, **options)
    assert device.index != 1 or not torch_yoke.fallback_report()
    assert_close(got.cpu(), expected)
    out = torch.empty(0, device=device)
    assert_close(product(*ours, torch.float32, **options, out=out).cpu(), expected)
    with pytest.raises(RuntimeError, match="out_dtype must be"):
        product(*ours, torch.float64)
    with pytest.raises(RuntimeError, match="out has type"):
        product(*ours, torch.float32, out=out.to(narrow))
    with pytest.raises(RuntimeError, match="must have one type"):
        product(*ours[:-1], ours[-1].float(), torch.float32)


@pytest.mark.parametrize("softmax", [torch._softmax, torch._log_softmax])
def test_softmax_can_turn_half_to_float(device, softmax):
    x, weights = values(3, 5, dtype=torch.float16), values(3, 5, dtype=torch.float32, seed=1)
    ours, wide = x.to(device).requires_grad_(), x.float().requires_grad_()
    got, expected = softmax(ours, 1, True), softmax(wide, 1, False)
    assert_close(got.cpu(), expected)
    got.backward(weights.to(device))
    expected.backward(weights)
    assert_close(ours.grad.cpu(), wide.grad.half())


@pytest.mark.parametrize("parameters", [torch.bfloat16, torch.float32, None], ids=str)
@pytest.mark.parametrize("running", [torch.bfloat16, torch.float32], ids=str)
def test_norms_of_16_bit_floats_have_32_bit_statistics(device, parameters, running):
    def run(place):
        x = place(values(4, 3, dtype=torch.bfloat16)).requires_grad_()
        weight = parameters and place(values(3, dtype=parameters, seed=1)).requires_grad_()
        mean, variance = place(torch.zeros(3, dtype=running)), place(torch.ones(3, dtype=running))
        batch = torch.native_batch_norm(x, weight, None, mean, variance, True, 0.5, 1e-5)
        layer = torch.native_layer_norm(x, [3], weight, None, 1e-5)
        both = batch[0] + layer[0]
        both.backward(place(values(4, 3, dtype=torch.bfloat16, seed=2)))
        rounded = [batch[0], layer[0], x.grad, mean, variance] + (
            [weight.grad] if parameters else []
        )
        return [*batch[1:], *layer[1:]], rounded

    statistics, rounded = run(lambda x: x.to(device))
    wide_statistics, wide = run(lambda x: x.float())
    assert_close(statistics, wide_statistics, check_device=False)
    assert [x.dtype for x in rounded[:5]] == [torch.bfloat16] * 3 + [running] * 2
    assert_close([x.cpu().float() for x in rounded], wide, rtol=0.02, atol=0.02)


def test_group_norms_statistics_have_the_type_that_they_have_on_cuda(device):
    x = values(2, 4, 3, dtype=torch.float16)
    got = torch.native_group_norm(x.to(device), None, None, 2, 4, 3, 2, 1e-5)
    expected = torch.native_group_norm(x, None, None, 2, 4, 3, 2, 1e-5)
    assert_close(got, expected, check_device=False, rtol=2e-3, atol=2e-3)


def test_kinds_of_number_that_only_cuda_takes(device):
    flags = torch.tensor([[True, False], [False, True]], device=device)
    assert_close(flags.abs(), flags)
    assert_close(flags.trace().cpu(), torch.tensor(2))
    counts = torch.tensor([0, 1, 1, 5, 9], dtype=torch.int32, device=device).histc(3, 0, 5)
    assert_close(counts.cpu(), torch.tensor([3, 0, 1], dtype=torch.int32))
    x = torch.tensor([[1 + 2j, complex("nanj")], [3j, 4]], device=device)
    assert x.nansum().item() == 5 + 5j
    assert x.nansum(0).tolist() == [1 + 5j, 4]
    assert x.nanmean(1, keepdim=True).tolist() == [[1 + 2j], [2 + 1.5j]]


def test_operators_whose_generic_kernel_knows_only_pytorchs_devices(device):
    x = values(3, dtype=torch.complex64)
    assert_close(x.to(device).conj_physical_().cpu(), x.conj_physical())
    window = torch.kaiser_window(8, device=device)
    assert window.device == device
    assert_close(window.cpu(), torch.kaiser_window(8))


@pytest.mark.full
def test_another_librarys_kernel_starts_again_from_what_it_was_given(device, other_library):
    x = torch.ones(8, dtype=torch.float16, device=device)
    counts = torch.zeros(8, device=device)
    wide = x.float()
    for tensor in (x, wide):
        torch.manual_seed(0)
        torch.ops.other.late_refusal(tensor, counts, None)
    assert_rounded_once(x, wide.cpu(), x.dtype)
    assert counts.tolist() == [2] * 8


@pytest.fixture(scope="module")
def other_library():
    from torch.utils.cpp_extension import load

    folder = ROOT / "build/torch_cache" / f"late_refusal-{torch.__version__}"
    folder.mkdir(parents=True, exist_ok=True)
    source = str(Path(__file__).with_name("late_refusal.cpp"))
    load("late_refusal", [source], build_directory=folder, is_python_module=False)
