"""Work that takes the kernels' other paths: long, split, strided, many-axed and of other types.

Usage: kernel_cases.py [NAME...]
Checks each case on every device against the CPU, and that in deterministic mode all devices
give the same bits.
"""

import sys

import torch
import torch_yoke
from torch.nn import functional as F


def randn(*sizes, dtype=torch.float32):
    return torch.randn(sizes).to(dtype).requires_grad_()


def attention(query, key, value, bias=None, **options):
    return F.scaled_dot_product_attention(query, key, value, bias, **options)


def padding_bias():
    bias = torch.randn(2, 1, 150, 150)
    bias[0, :, :3] = bias[1, :, :, 140:] = -torch.inf
    return bias.requires_grad_()


def indices(end, *sizes):
    return torch.randint(end, sizes)


# Each is a function, and one that makes its arguments.
CASES = {
    "a long sum": (lambda x: (x.sum(), x.mean(0), x.var(0)), lambda: [randn(70_001, 3)]),
    "long columns": (lambda x: (x.sum(0), *x.max(0), x.argmin()), lambda: [randn(1100, 130)]),
    "a long softmax": (lambda x: (x.softmax(1), x.log_softmax(0)), lambda: [randn(2, 70_000)]),
    "reduced axes apart": (
        lambda x: x.permute(2, 0, 3, 1).std((0, 1)),
        lambda: [randn(9, 5, 7, 40)],
    ),
    "eleven axes": (
        lambda x: x.permute(*range(10, -1, -1)) * 2 + x,
        lambda: [randn(*[2] * 11)],
    ),
    "layer norm": (
        lambda x, w, b: F.layer_norm(x, (300,), w, b),
        lambda: [randn(600, 300), randn(300), randn(300)],
    ),
    "batch norm": (
        lambda x, w, b, m, v: (F.batch_norm(x, m, v, w, b, True), m, v),
        lambda: [randn(40, 3, 45, 45), randn(3), randn(3), torch.zeros(3), torch.ones(3)],
    ),
    "products over several tiles": (
        lambda a, b, c: (torch.addmm(c, a, b, beta=0.5, alpha=2), b.t() @ a.t()),
        lambda: [randn(131, 300), randn(300, 257), randn(257)],
    ),
    "strided batches": (
        lambda a, b: a[:, ::2, ::3] @ b.expand(3, -1, -1),
        lambda: [randn(3, 20, 60), randn(1, 20, 33)],
    ),
    "products in f64": (
        torch.mm,
        lambda: [randn(70, 130, dtype=torch.float64), randn(130, 67, dtype=torch.float64)],
    ),
    "products in bf16": (
        torch.mm,
        lambda: [randn(20, 40, dtype=torch.bfloat16), randn(40, 70, dtype=torch.bfloat16)],
    ),
    "causal attention": (
        lambda q, k, v: attention(q, k, v, is_causal=True, enable_gqa=True),
        lambda: [randn(2, 4, 300, 8), randn(2, 2, 300, 8), randn(2, 2, 300, 8)],
    ),
    "attention with a bias": (
        attention,
        lambda: [randn(2, 2, 150, 8), randn(2, 2, 150, 8), randn(2, 2, 150, 4), padding_bias()],
    ),
    "convolutions": (
        lambda x, w, t: F.conv_transpose2d(F.conv2d(x, w, None, 2, 2, 2, 2), t, None, 2, 1, 1),
        lambda: [randn(3, 4, 20, 17), randn(6, 2, 3, 3), randn(6, 2, 3, 3)],
    ),
    "pooling and resizing": (
        lambda x: F.interpolate(F.avg_pool2d(F.max_pool2d(x, 3, 2, 1), 2), (9, 11), mode="bicubic"),
        lambda: [randn(2, 3, 20, 17)],
    ),
    "a loss": (
        lambda w, i, t: F.cross_entropy(F.embedding(i, w), t, ignore_index=3),
        lambda: [randn(10, 200), indices(10, 700), indices(200, 700)],
    ),
    "repeated indices": (
        lambda x, i, v: (x.index_put((i,), v, accumulate=True), x.scatter_add(0, i, v), x[i]),
        lambda: [randn(50), indices(50, 3000), randn(3000)],
    ),
    "long scans": (
        lambda x, i: (x.cumsum(1) / 300, i.cumsum(0), (i > 1).nonzero()),
        lambda: [randn(2, 70_000), indices(3, 70_000)],
    ),
    "sorting": (
        lambda x, i: (*x.topk(37), *i.sort(stable=True, dim=0, descending=True)),
        lambda: [randn(3, 5001), indices(20, 999, 2)],
    ),
    "functions": (
        lambda x, y: (F.gelu(x).tanh() / y.exp()).sin() + x.abs().sqrt().pow(y).log1p().cos(),
        lambda: [randn(5000), randn(5000)],
    ),
    "complex rotation": (
        lambda x, angle: torch.view_as_real(
            torch.view_as_complex(x) * (torch.polar(torch.ones_like(angle), angle) * 0.5)
        ),
        lambda: [randn(3, 40, 2), torch.randn(40)],
    ),
    "conversions": (
        lambda x: [
            (x * 50).to(to).to(back)
            for to in (torch.half, torch.int32, torch.bool)
            for back in (torch.float64, torch.bfloat16)
        ],
        lambda: [torch.randn(1000)],
    ),
}


def outcome(name, device):
    """The results, and then the gradients."""
    function, make = CASES[name]
    torch.manual_seed(0)
    arguments = [x.detach().to(device).requires_grad_(x.requires_grad) for x in make()]
    results = function(*arguments)
    results = [results] if torch.is_tensor(results) else list(results)
    outputs = [y for y in results if y.requires_grad]
    weights = [torch.randn(y.shape).to(device, y.dtype) for y in outputs]
    inputs = [x for x in arguments if x.requires_grad]
    results += torch.autograd.grad(outputs, inputs, weights) if outputs else ()
    return [y.detach().cpu() for y in results]


def check(name, device):
    torch_yoke.fallback_report(reset=True)
    got = outcome(name, device)
    assert torch_yoke.fallback_report() == []
    for ours, theirs in zip(got, outcome(name, "cpu"), strict=True):
        tolerance = {torch.float32: 2e-5, torch.float64: 1e-12, torch.bfloat16: 1e-2}.get(
            ours.dtype, 0
        )
        scale = theirs.double().abs().max().item() if tolerance else 0
        torch.testing.assert_close(ours, theirs, rtol=0, atol=tolerance * max(scale, 1))
    return got


if __name__ == "__main__":
    devices = [torch.device("yoke", index) for index in range(torch.yoke.device_count())]
    torch.use_deterministic_algorithms(True)
    for name in sys.argv[1:] or CASES:
        print(name, flush=True)
        first, *others = [check(name, device) for device in devices]
        for device, other in zip(devices[1:], others, strict=True):
            for ours, theirs in zip(first, other, strict=True):
                assert ours.flatten().view(torch.uint8).equal(theirs.flatten().view(torch.uint8)), (
                    device
                )
