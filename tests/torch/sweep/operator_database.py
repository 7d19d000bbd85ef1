"""Compares the operators of PyTorch's own database on a device with the CPU.

Usage: operator_database.py TYPE SAMPLES [NAME...]
Runs thoroughly on yoke:0, with yoke:1 for random operators to be compared with.
Prints as JSON the operators that match with no fallback, those that match, and the failures.
"""

import itertools
import json
import sys
import warnings

import torch
import torch_yoke
from torch.testing._internal import common_methods_invocations as database
from torch.utils._pytree import tree_leaves, tree_map

SAMPLES = 3

# Their values are undefined, so only types and shapes are compared.
UNDEFINED = {
    "empty",
    "empty_like",
    "empty_permuted",
    "empty_strided",
    "new_empty",
    "new_empty_strided",
}
# These may give the index of any among equal elements, which only the other types have.
TIES = {"kthvalue", "topk"}
# Some of their samples name no device.
MAY_STAY_ON_THE_CPU = {"to", "randn", "normal", "arange"}
# Sums in another order than the CPU's differ by more than PyTorch's default tolerance.
TOLERANCES = {torch.float32: 1e-4, torch.float64: 1e-7, torch.float16: 1e-2, torch.bfloat16: 5e-2}
# With PyTorch 2.11's samples, these need that even in a quick run.
LONG_SUMS = (
    {"addbmm", "nn.functional.scaled_dot_product_attention"} if torch.__version__ < "2.12" else ()
)


def move(value, device, storages):
    """A tensor keeps its place in its storage, which some operators look at."""
    if isinstance(value, str | torch.device) and str(value) == "cpu":
        return device
    if not torch.is_tensor(value):
        return value
    if value.layout != torch.strided:
        return value.to(device)
    storage = value.untyped_storage()
    if storage._cdata not in storages:
        storages[storage._cdata] = storage.clone().to(device=device)
    moved = torch.empty(0, dtype=value.dtype, device=device)
    moved.set_(storages[storage._cdata], value.storage_offset(), value.shape, value.stride())
    torch._C._set_conj(moved, value.is_conj())
    torch._C._set_neg(moved, value.is_neg())
    return moved.requires_grad_(value.requires_grad)


def gradients(results, inputs):
    results = [result for result in results if torch.is_tensor(result) and result.requires_grad]
    inputs = [tensor for tensor in inputs if tensor.requires_grad and tensor.is_leaf]
    if not results or not inputs:
        return []
    seeded = torch.Generator().manual_seed(1)
    # Every type holds these exactly, so a run in a wider type has the same weights.
    weights = [torch.randn(r.shape, generator=seeded).mul(16).round().div(16) for r in results]
    weights = [w.to(r.dtype).to(r.device) for w, r in zip(weights, results, strict=True)]
    found = torch.autograd.grad(results, inputs, weights, allow_unused=True)
    return [None if gradient is None else gradient.to_dense() for gradient in found]


def outcome(op, sample, device, with_gradients):
    """The results, the inputs afterwards, and whether the CPU's generator was used."""
    storages = {}
    given = (sample.input, sample.args, sample.kwargs)
    first, rest, named = moved = tree_map(lambda value: move(value, device, storages), given)
    if op.name == "tensor_split":  # Its indices stay on the CPU, as for CUDA.
        rest = sample.args
    if op.name in ("sort", "argsort") and not rest and not first.is_floating_point():
        named = named | {"stable": True}  # Otherwise equal elements may come in any order.
    before = torch.manual_seed(0).get_state()
    results = tree_leaves(op(first, *rest, **named))
    inputs = list(filter(torch.is_tensor, tree_leaves(moved)))
    if with_gradients:
        results += gradients(results, inputs)
    return results, inputs, not torch.equal(before, torch.get_rng_state())


def check(op, sample, device, dtype, twin, with_gradients):
    """A random operator is compared with itself on the device `twin`."""
    try:
        expected, expected_inputs, is_random = outcome(op, sample, "cpu", with_gradients)
    except RuntimeError:
        if not with_gradients:
            raise
        return check(op, sample, device, dtype, twin, False)
    got, inputs, used_the_cpus_generator = outcome(op, sample, device, with_gradients)
    assert not used_the_cpus_generator
    assert len(got) == len(expected)
    for ours, theirs in zip(got, expected, strict=True):
        if torch.is_tensor(theirs):
            assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
            assert ours.device == device or (op.name in MAY_STAY_ON_THE_CPU and ours.is_cpu)
    if is_random:
        expected, expected_inputs, _ = outcome(op, sample, twin, with_gradients)
    if op.name in TIES and not dtype.is_floating_point:
        got, expected = got[:1], expected[:1]
    if op.name not in UNDEFINED:
        options = {"equal_nan": True, "check_device": False}
        if with_gradients or dtype != torch.float32 or op.name in LONG_SUMS:
            options |= dict.fromkeys(("rtol", "atol"), TOLERANCES.get(dtype, 1e-4))
        torch.testing.assert_close(got + inputs, expected + expected_inputs, **options)


def is_empty(sample):
    return any(torch.is_tensor(t) and t.numel() == 0 for t in tree_leaves(sample.input))


def samples_of(op, dtype, thorough, count):
    """Beyond the first samples, a thorough run has the empty ones, and each again with gaps."""
    has_gradients = thorough and op.supports_autograd and dtype.is_floating_point
    torch.manual_seed(0)
    every = op.sample_inputs("cpu", dtype, requires_grad=has_gradients)
    if not thorough:
        return list(itertools.islice(every, count))
    every = list(every)
    chosen = every[:: -(-len(every) // count) or 1] + list(filter(is_empty, every))[:count]
    if "as_strided" in op.name or op.name.startswith(("resize", "sparse", "view_as_complex")):
        return chosen
    return chosen + [sample.noncontiguous() for sample in chosen]


def expose_random_operators():
    """The database's wrapper puts the CPU's generator back, and so hides that it was used."""
    database.wrapper_set_seed.__code__ = (lambda op, *a, **k: op(*a, **k)).__code__


def compare(device, twin, dtype=torch.float32, thorough=False, names=(), count=SAMPLES):
    """Returns the operators that ran on the device alone, all that match, and the failures."""
    expose_random_operators()
    alone, passed, failed = [], [], {}
    for op in database.op_db:
        name = f"{op.name}.{op.variant_test_name}".rstrip(".")
        if dtype not in op.supported_dtypes("cpu") or (names and name not in names):
            continue
        torch_yoke.fallback_report(reset=True)
        try:
            samples = samples_of(op, dtype, thorough, count)
            for sample in samples:
                check(op, sample, device, dtype, twin, thorough)
        except Exception as error:
            failed[name] = f"{type(error).__name__}: {str(error)[:300]}"
            continue
        passed += [name] if samples else []
        alone += [name] if samples and not torch_yoke.fallback_report() else []
        print(name, *(row.operator for row in torch_yoke.fallback_report()), file=sys.stderr)
    return alone, passed, failed


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    devices = torch.device("yoke", 0), torch.device("yoke", 1)
    found = compare(*devices, getattr(torch, sys.argv[1]), True, sys.argv[3:], int(sys.argv[2]))
    print(json.dumps(found))
