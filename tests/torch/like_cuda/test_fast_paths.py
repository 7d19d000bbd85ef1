"""The paths that stock modules take by themselves in inference, and the nested tensors of those."""

import copy

import pytest
import torch
import torch.nn.functional as F
import torch_yoke
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.testing import assert_close
from torch.utils._pytree import tree_leaves

pytestmark = pytest.mark.filterwarnings("ignore:The PyTorch API of nested tensors")
CLOSE = {"atol": 1e-4, "rtol": 1e-4, "check_device": False}


def padding(*lengths):
    return torch.arange(5) >= torch.tensor(lengths)[:, None]


def encoder(norm_first=False, **options):
    torch.manual_seed(0)
    layer = nn.TransformerEncoderLayer(16, 2, 32, batch_first=True, norm_first=norm_first)
    return nn.TransformerEncoder(layer, 2, enable_nested_tensor=not norm_first, **options).eval()


@pytest.mark.parametrize("mask_check", [True, False])
@pytest.mark.parametrize("lengths", [(5, 3, 2), (4, 0, 1)])
@torch.no_grad()
def test_an_encoder_gives_the_cpus_output_at_the_padding_too(device, mask_check, lengths):
    model, x, mask = encoder(mask_check=mask_check), torch.randn(3, 5, 16), padding(*lengths)
    want = model(x, src_key_padding_mask=mask)
    assert not want[mask].any()
    torch_yoke.fallback_report(reset=True)
    got = model.to(device)(x.to(device), src_key_padding_mask=mask.to(device))
    assert device.index != 1 or not torch_yoke.fallback_report()
    assert_close(got, want, **CLOSE)


@torch.inference_mode()
def test_a_transformer_takes_padding_anywhere(device):
    torch.manual_seed(0)
    model = nn.Transformer(16, 2, 1, 1, 32, batch_first=True).eval()
    moved, x = copy.deepcopy(model).to(device), torch.randn(3, 5, 16)
    for mask in (padding(5, 3, 2), padding(5, 3, 2).flip(1)):
        got = moved(x.to(device), x.to(device), src_key_padding_mask=mask.to(device))
        assert_close(got, model(x, x, src_key_padding_mask=mask), **CLOSE)


@pytest.mark.parametrize("norm_first", [False, True])
@pytest.mark.parametrize("masks", ["", "padding", "causal", "padding causal"])
@torch.no_grad()
def test_under_autocast_the_fast_path_is_the_slow_one_as_on_cuda(device, norm_first, masks):
    model, first = encoder(norm_first).to(device), nn.Linear(16, 16, device=device)
    attention, x = model.layers[0].self_attn, torch.randn(3, 5, 16, device=device)
    pad = padding(5, 3, 2).to(device) if "padding" in masks else None
    causal = torch.ones(5, 5, device=device).triu(1).bool() if "causal" in masks else None
    results = []
    for is_fast in (False, True):
        torch.backends.mha.set_fastpath_enabled(is_fast)
        with torch.autocast("yoke", torch.bfloat16):
            results.append([model(first(x), causal, pad), attention(x, x, x, pad, True, causal)])
    assert_close(*results, atol=0.03, rtol=0.03)


@pytest.mark.parametrize("backend", [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION])
def test_attention_runs_when_a_program_allows_only_a_fused_kernel(device, backend):
    q = torch.randn(2, 2, 5, 8)
    want = F.scaled_dot_product_attention(q, q, q)
    with sdpa_kernel(backend):
        got = F.scaled_dot_product_attention(*[q.to(device)] * 3)
    assert_close(got, want, **CLOSE)


def heads(x):
    return x.reshape(2, -1, 2, 4).transpose(1, 2).contiguous()


NESTED = {
    "pointwise": lambda x, w: F.gelu(x * 2 + x).tanh().masked_fill(x > 0, 1) / 3,
    "linear": lambda x, w: F.linear(x, w, w[0]).relu(),
    "layer_norm": lambda x, w: F.layer_norm(x, [8], w[0], w[1]),
    "softmax": lambda x, w: x.softmax(-1),
    "products": lambda x, w: [x.transpose(1, 2) @ x, torch.bmm(x, x.transpose(1, 2))],
    "views": lambda x, w: [x[1], x.chunk(2, -1)[1].contiguous(), x.unsqueeze(1), x.clone()],
    "attention": lambda x, w: F.scaled_dot_product_attention(*[heads(x)] * 3),
    "round_trip": lambda x, w: [x.cpu().to(w.device).double(), x.to_padded_tensor(7.0)],
}


def dense(results):
    results = tree_leaves(results)
    return [part for one in results for part in (one.unbind() if one.is_nested else [one])]


@pytest.mark.parametrize("name", NESTED)
def test_nested_tensors_match_the_cpus(device, name):
    parts, weight = [torch.randn(3, 8), torch.randn(5, 8)], torch.randn(8, 8)
    got, want = (
        dense(NESTED[name](torch.nested.nested_tensor(parts, device=on), weight.to(on)))
        for on in (device, "cpu")
    )
    assert all(part.device == device for part in got)
    assert_close(got, want, **CLOSE)


@pytest.mark.parametrize("layout", [torch.strided, torch.jagged])
def test_nested_tensors_have_gradients(device, layout):
    parts = [torch.randn(3, 8), torch.randn(5, 8), torch.randn(8, 8)]

    def gradients(on):
        *rows, w = leaves = [part.detach().to(on).requires_grad_() for part in parts]
        x = torch.nested.as_nested_tensor(rows, layout=layout)
        y = F.layer_norm(F.linear(x, w), [8], w[0], w[1])
        return torch.autograd.grad(y.to_padded_tensor(0.0).sin().sum(), leaves)

    assert_close(gradients(device), gradients("cpu"), **CLOSE)


@torch.no_grad()
def test_attention_takes_a_nested_tensor(device):
    layer = nn.MultiheadAttention(8, 2, batch_first=True).eval()
    x = torch.nested.nested_tensor([torch.randn(3, 8), torch.randn(5, 8)])
    want, moved = dense(layer(x, x, x)), x.to(device)
    assert_close(dense(layer.to(device)(moved, moved, moved)), want, **CLOSE)


def test_a_nested_operator_that_only_the_cpu_has_is_refused(device):
    x = torch.nested.nested_tensor([torch.ones(2, 4), torch.ones(3, 4)], device=device)
    with pytest.raises(NotImplementedError, match="aten::sum"):
        x.sum(-1, keepdim=True)
