"""PyTorch's own operator database: each operator gives on a device what it gives on the CPU."""

import itertools

import pytest
import torch
import torch_yoke  # noqa: F401
from torch.testing._internal import common_methods_invocations as database
from torch.utils._pytree import tree_leaves, tree_map

SAMPLES = 3
LEAST = 660

# With words from the error that each gives. A yoke device holds no sparse tensors, and the
# jiterator compiles for CUDA, so it fails on the CPU too.
JITERATORS = (
    "unary",
    "binary",
    "4inputs_with_extra_args",
    "binary_return_by_ref",
    "2inputs_2outputs",
)
EXCEPTIONS = {
    "sparse.sampled_addmm": "SparseCsr",
    "sparse.mm.reduce": "SparseCsr",
    "to_sparse": "hold no sparse",
} | {f"jiterator_{kind}": "only supported on CUDA" for kind in JITERATORS}
# Their values are undefined, so only types and shapes are compared.
UNDEFINED = {
    "empty",
    "empty_like",
    "empty_permuted",
    "empty_strided",
    "new_empty",
    "new_empty_strided",
}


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
    return moved


def outcome(op, sample, device):
    """The results, the inputs afterwards, and whether the CPU's generator was used."""
    storages = {}
    given = (sample.input, sample.args, sample.kwargs)
    first, rest, named = moved = tree_map(lambda value: move(value, device, storages), given)
    if op.name == "tensor_split":  # Its indices stay on the CPU, as for CUDA.
        rest = sample.args
    before = torch.manual_seed(0).get_state()
    results = tree_leaves(op(first, *rest, **named))
    inputs = list(filter(torch.is_tensor, tree_leaves(moved)))
    return results, inputs, not torch.equal(before, torch.get_rng_state())


def check(op, sample, device):
    expected, expected_inputs, is_random = outcome(op, sample, torch.device("cpu"))
    got, inputs, used_the_cpus_generator = outcome(op, sample, device)
    assert not used_the_cpus_generator
    assert len(got) == len(expected)
    for ours, theirs in zip(got, expected, strict=True):
        if torch.is_tensor(theirs):
            assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
            assert ours.device == device or (op.name in ("to", "randn", "normal") and ours.is_cpu)
    if is_random:  # Then it is compared with itself on another plugin.
        expected, expected_inputs, _ = outcome(op, sample, torch.device("yoke", 1 - device.index))
    if op.name not in UNDEFINED:
        options = {"equal_nan": True, "check_device": False}
        torch.testing.assert_close(got + inputs, expected + expected_inputs, **options)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("index", [0, 1], ids=["cpu", "sim"])
def test_operators_match_the_cpu(index, monkeypatch):
    # It would put the CPU's generator back, and so hide that an operator is random.
    monkeypatch.setattr(
        database.wrapper_set_seed, "__code__", (lambda op, *a, **k: op(*a, **k)).__code__
    )
    passed, failed = [], {}
    for op in database.op_db:
        if torch.float32 not in op.supported_dtypes("cpu"):
            continue
        name = f"{op.name}.{op.variant_test_name}".rstrip(".")
        samples = list(itertools.islice(op.sample_inputs("cpu", torch.float32), SAMPLES))
        try:
            for sample in samples:
                check(op, sample, torch.device("yoke", index))
            passed += [name] if samples else []
        except Exception as error:
            failed[name] = f"{type(error).__name__}: {str(error)[:300]}"
    print(f"{len(passed)} operators match, and {len(failed)} don't")
    unexpected = {
        name: why for name, why in failed.items() if EXCEPTIONS.get(name, "\0") not in why
    }
    assert not unexpected, "\n".join(f"{name}: {why}" for name, why in unexpected.items())
    assert not set(EXCEPTIONS) & set(passed)
    assert len(passed) >= LEAST
