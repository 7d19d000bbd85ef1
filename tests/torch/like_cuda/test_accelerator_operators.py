"""Operators that have a kernel for CUDA and none for the CPU."""

import copy
import re

import pytest
import torch
import torch.nn.functional as F
import torch_yoke
from programs import on_ranks
from torch import nn
from torch.testing import assert_close

aten = torch.ops.aten

# PyTorch calls none of these for another device's tensors.
LEFT_OUT = {
    "the entry points of NVIDIA's and AMD's libraries": "cudnn|miopen|cslt|triton",
    "scaled_dot_product_attention chooses the device's own": "(flash|efficient)_attention|mem_eff",
    "the device has no sparse tensors": "sparse",
    "their formats are those of a vendor's hardware": "int4pack|mixed_dtypes|_quantize_tensor",
    "their scales are in a vendor's formats": "_scaled_(addmm|grouped_mm|mm_v2)",
}
# These have no entry of their own in the dispatcher. The sweep's tests of types run them.
IN_THE_FALLBACK = r"mm\.dtype"


def test_every_such_operator_has_a_kernel_or_a_reason():
    has = torch._C._dispatch_has_kernel_for_dispatch_key
    generic = ("CompositeImplicitAutograd", "CompositeExplicitAutograd")
    keys = ("CPU", "PrivateUse1", *generic, "CompositeExplicitAutogradNonFunctional")
    names = torch._C._dispatch_get_registrations_for_dispatch_key("CUDA")
    if not names:
        pytest.skip("this PyTorch is built without CUDA")
    missing = [
        name
        for name in names
        if name.startswith("aten::") and not any(has(name, key) for key in keys)
    ]
    excused = "|".join([*LEFT_OUT.values(), IN_THE_FALLBACK])
    assert not [name for name in missing if not re.search(excused, name)]


def _compare_sync_batch_norm(rank):
    cases = [
        ((4, 4), (3, 5), torch.float32, torch.float32, {}),
        ((4, 0), (3, 2, 2), torch.float32, torch.float32, {}),
        ((1, 6), (3,), torch.float64, torch.float64, {"affine": False, "momentum": None}),
        ((3, 2), (3, 4, 4), torch.bfloat16, torch.float32, {}),
        ((0, 5), (3, 4), torch.bfloat16, torch.float32, {}),
        ((3, 2), (3, 4), torch.float16, torch.float16, {"track_running_stats": False}),
    ]
    for index in (1, 2):
        for rows, shape, dtype, own_dtype, options in cases:
            torch.manual_seed(0)
            whole = (torch.randn(sum(rows), *shape) + 3).to(dtype).double().requires_grad_()
            weights = torch.randn_like(whole).to(dtype)
            layer = nn.SyncBatchNorm(3, **options)
            for parameter in layer.parameters():
                nn.init.uniform_(parameter, 1, 2)
            layer.to(own_dtype)
            plain = (nn.BatchNorm2d if len(shape) == 3 else nn.BatchNorm1d)(3, **options).double()
            plain.load_state_dict(layer.state_dict())
            (want := plain(whole)).backward(weights.double())

            mine = whole.detach().split(rows)[rank].to(f"yoke:{index}", dtype).requires_grad_()
            torch_yoke.fallback_report(reset=True)
            got = layer.to(mine.device)(mine)
            got.backward(weights.split(rows)[rank].to(mine.device))
            assert index == 2 or not torch_yoke.fallback_report()
            assert got.dtype == dtype

            pairs = [(got, want.split(rows)[rank]), (mine.grad, whole.grad.split(rows)[rank])]
            pairs += zip(layer.buffers(), plain.buffers(), strict=True)
            for ours, theirs in zip(layer.parameters(), plain.parameters(), strict=True):
                total = torch.zeros_like(ours) if ours.grad is None else ours.grad
                torch.distributed.all_reduce(total)
                pairs.append((total, theirs.grad))
            tolerance = 8 * torch.finfo(dtype).eps if dtype.itemsize == 2 else 1e-4
            for ours, theirs in pairs:
                assert_close(ours.cpu().double(), theirs.double(), atol=tolerance, rtol=tolerance)

    layer, x = nn.SyncBatchNorm(1, device="yoke:1"), torch.zeros(2, 1, device="yoke:1")
    graph = torch.yoke.YokeGraph()
    with torch.yoke.device(1):
        with torch.yoke.graph(graph):
            y = layer(x)
        x.fill_(rank)
        graph.replay()
    assert_close(y.cpu(), torch.full((2, 1), 2.0 * rank - 1), atol=1e-3, rtol=0)


def test_sync_batch_norm_equals_batch_norm_on_the_whole_batch():
    on_ranks(2, _compare_sync_batch_norm)


def test_statistics_combine_with_one_count_for_all_ranks(device):
    whole = torch.randn(8, 3, 2)
    parts = [torch.batch_norm_stats(part.to(device), 1e-5) for part in whole.chunk(2)]
    means, invstds = map(torch.stack, zip(*parts, strict=True))
    x = whole.to(device)
    mean, invstd = torch.batch_norm_gather_stats(x, means, invstds, None, None, 0.1, 1e-5, 8)
    out = torch.empty(0, device=device)
    torch.batch_norm_elemt(x, None, None, mean, invstd, 1e-5, out=out)
    assert_close(out.cpu(), F.batch_norm(whole, None, None, training=True), atol=1e-5, rtol=1e-5)


def test_fused_dropout_keeps_its_share_and_has_a_gradient(device):
    x = torch.ones(4000, device=device, requires_grad=True)
    torch.manual_seed(0)
    output, mask = torch._fused_dropout(x, 0.25)
    output.sum().backward()
    assert mask.dtype == torch.uint8
    assert 900 < mask.sum().item() < 1100
    assert torch.equal(output, mask * 4.0)
    assert torch.equal(x.grad, mask * 4.0)


@pytest.mark.parametrize("dims", [2, 3])
def test_depthwise_convolutions_equal_grouped_ones(device, dims):
    x, weight, bias = torch.randn(2, 3, *[5] * dims), torch.randn(6, 1, *[3] * dims), torch.randn(6)
    depthwise = aten._conv_depthwise2d if dims == 2 else aten.conv_depthwise3d
    sizes = [2] * dims, [1] * dims, [1] * dims
    got = depthwise(x.to(device), weight.to(device), [3] * dims, bias.to(device), *sizes)
    want = (F.conv2d if dims == 2 else F.conv3d)(x, weight, bias, *sizes, groups=3)
    assert_close(got.cpu(), want, atol=1e-4, rtol=1e-4)


def test_the_fused_gradient_of_rms_norm_equals_autograds(device):
    x, weight = (torch.randn(shape, requires_grad=True) for shape in ((2, 3, 4), (4,)))
    gradient, rstd = torch.randn(2, 3, 4), (x.square().mean(-1, keepdim=True) + 1e-5).rsqrt()
    want = torch.autograd.grad(F.rms_norm(x, [4], weight, 1e-5), (x, weight), gradient)
    gradient, x, rstd, weight = (t.detach().to(device) for t in (gradient, x, rstd, weight))
    got = aten._fused_rms_norm_backward(gradient, x, [4], rstd, weight, [True, True])
    assert_close(got, want, check_device=False)


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU, nn.LSTMCell, nn.GRUCell])
def test_recurrent_layers_which_take_fused_cells_on_accelerators(device, kind):
    plain, x = kind(4, 5), torch.randn(3, 4)
    moved = copy.deepcopy(plain).to(device)
    for layer, input in ((plain, x), (moved, x.to(device))):
        layer(input)[0].square().sum().backward()
    gradients = [[p.grad.cpu() for p in layer.parameters()] for layer in (moved, plain)]
    assert_close(*gradients, atol=1e-5, rtol=1e-4)
