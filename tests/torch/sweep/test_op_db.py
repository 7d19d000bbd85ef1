"""PyTorch's own operator database: each operator gives on a device what it gives on the CPU."""

import json
import sys

import operator_database
import pytest
import torch
import vendors
from programs import run

LEAST = 660
LEAST_WITHOUT_FALLBACK = 500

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


def check_failures(passed, failed):
    print(f"{len(passed)} operators match, and {len(failed)} don't")
    unexpected = {
        name: why for name, why in failed.items() if EXCEPTIONS.get(name, "\0") not in why
    }
    assert not unexpected, "\n".join(f"{name}: {why}" for name, why in unexpected.items())
    assert not set(EXCEPTIONS) & set(passed)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("index", [0, pytest.param(1, marks=pytest.mark.full)], ids=["cpu", "sim"])
def test_operators_match_the_cpu(index):
    devices = torch.device("yoke", index), torch.device("yoke", 1 - index)
    alone, passed, failed = operator_database.compare(*devices)
    check_failures(passed, failed)
    assert len(passed) >= LEAST
    assert index == 0 or len(alone) >= LEAST_WITHOUT_FALLBACK


def compare_thoroughly(name, dtype, **variables):
    words = sys.executable, operator_database.__file__, dtype, "6"
    output = run(*words, env=vendors.devices(name, "cpu") | variables, timeout=3000)
    alone, passed, failed = json.loads(output.splitlines()[0])
    check_failures(passed, failed)
    print(f"{len(alone)} of them never fall back")
    return alone, passed


@pytest.mark.full
@pytest.mark.parametrize("name", ["sim", "pocl", "intel", "cuda", "hip"])
def test_operators_and_gradients_match_on_the_device_with_gaps_and_empty_inputs(name):
    alone, passed = compare_thoroughly(name, "float32")
    assert len(passed) >= LEAST
    assert len(alone) >= LEAST_WITHOUT_FALLBACK


@pytest.mark.full
def test_the_fallback_matches_on_a_device_with_streams():
    _, passed = compare_thoroughly("sim", "float32", YOKE_SIM_DISABLE="programs")
    assert len(passed) >= LEAST


@pytest.mark.full
@pytest.mark.parametrize("dtype", ["float64", "int64", "uint8", "bool"])
def test_operators_match_in_other_types(dtype):
    alone, _ = compare_thoroughly("sim", dtype)
    assert len(alone) >= 250
