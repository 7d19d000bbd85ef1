"""Autocast follows CUDA's lists, and gives its types."""

import pytest
import torch
import torch_yoke  # noqa: F401
from torch import nn

SIXTEEN_BITS = pytest.mark.parametrize("narrow", [torch.float16, torch.bfloat16], ids=str)


def test_autocast_has_every_operator_of_cudas_but_cudnns():
    def operators(key):
        names = torch._C._dispatch_get_all_op_names()
        has_kernel = torch._C._dispatch_has_kernel_for_dispatch_key
        return {name for name in names if name.startswith("aten::") and has_kernel(name, key)}

    on_cuda = {name for name in operators("AutocastCUDA") if "cudnn" not in name}
    assert len(on_cuda) > 100
    # On CUDA, the modules themselves leave these fast paths under autocast.
    fast_paths = {
        "aten::_native_multi_head_attention",
        "aten::_nested_tensor_from_mask_left_aligned",
        "aten::_transformer_encoder_layer_fwd",
    }
    assert operators("AutocastPrivateUse1") == on_cuda | fast_paths


@SIXTEEN_BITS
def test_a_type_that_the_caller_asks_for_stands(device, narrow):
    x = torch.ones(2, 2, dtype=narrow, device=device)
    with torch.autocast("yoke", narrow):
        for reduce in (torch.sum, torch.linalg.vector_norm, torch.softmax, torch.cumsum):
            assert reduce(x, dim=0).dtype == torch.float32
            assert reduce(x, dim=0, dtype=narrow).dtype == narrow
        assert x.int().sum().dtype == torch.int64
        assert x.double().sum().dtype == torch.float64


class Spectrum(nn.Module):
    def forward(self, x):
        return torch.view_as_real(torch.fft.rfft(x))


@SIXTEEN_BITS
@pytest.mark.filterwarnings("ignore:ComplexHalf support")
@pytest.mark.parametrize("layer", [nn.AvgPool3d(2), Spectrum()], ids=["pool", "transform"])
def test_a_convolution_feeds_a_layer_that_has_no_16_bit_kernel_on_the_cpu(device, narrow, layer):
    def run(where):
        torch.manual_seed(0)
        model = nn.Sequential(nn.Conv3d(1, 2, 1), layer).to(where)
        with torch.autocast("yoke", narrow):
            y = model(torch.randn(1, 1, 4, 4, 4).to(where))
        y.float().square().mean().backward()
        return y.float().cpu(), model[0].weight.grad.cpu()

    torch.testing.assert_close(run(device), run("cpu"), rtol=0.05, atol=0.05)
