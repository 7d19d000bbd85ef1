"""PyTorch's databases of operators and modules, in every type that CUDA has and under autocast."""

import json
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
import test_op_db
from programs import run

pytestmark = pytest.mark.full

# A pattern for "NAME TYPE", and words from the error that it gives.
EXCEPTIONS = {f"{name} *": words for name, words in test_op_db.EXCEPTIONS.items()} | {
    # These are the entry points of CUDA's own attention libraries, whose results hold their state.
    "torch.ops.aten._flash_attention_forward *": "has no kernel",
    "torch.ops.aten._efficient_attention_forward *": "has no kernel",
    # They run, and test_types.py checks their values.
    "nansum complex*": "nothing to compare",
    "nanmean complex*": "nothing to compare",
    # CUDA runs the same generic kernels, which call operators that autocast changes. Fake tensors
    # skip those kernels, and so miss the type or the error that results.
    "ldexp autocast-*": "[torch.float32] is not",
    "mvlgamma.* autocast-*": "[torch.float32] is not",
    "linalg.pinv autocast-*": "is not [torch.float32]",
    "linalg.pinv.hermitian autocast-*": "expected scalar type",
    "linalg.pinv.singular autocast-*": "expected a tensor with 2 or more dimensions of float",
    "pinverse autocast-*": "expected scalar type",
    # Code that all devices share refuses a 16-bit input, or one beside a float32 buffer or weight.
    "nn.CTCLoss *float16": '"tensor_cpu" not implemented',
    "nn.FractionalMaxPool?d autocast-*": "_random_samples to have the same dtype",
    "nn.LinearCrossEntropyLoss autocast-*": "to have the same dtype",
}

FLOAT8 = "float8_e4m3fn,float8_e4m3fnuz,float8_e5m2,float8_e5m2fnuz"
AUTOCAST = "autocast-float16,autocast-bfloat16"
# Each is one process, with the least number of cases that must match.
SWEEPS = {
    "16-bit": ("operators", "float16,bfloat16", 1100),
    "autocast": ("operators", AUTOCAST, 1300),
    "complex": ("operators", "complex32,complex64,complex128", 950),
    "integers": ("operators", "bool,uint8,int8,int16,int32,int64,uint16,uint32,uint64", 2550),
    "other floats": ("operators", f"float32,float64,{FLOAT8}", 1330),
    "modules": ("modules", "float16,bfloat16,float32,float64,complex32,complex64,complex128", 440),
    "modules under autocast": ("modules", AUTOCAST, 210),
}


def words_of(case):
    return next((words for like, words in EXCEPTIONS.items() if fnmatchcase(case, like)), None)


@pytest.mark.parametrize("name", SWEEPS)
@pytest.mark.parametrize("plugin", ["minimal", "sim"])
def test_what_runs_on_cuda_runs_on_the_device(plugin, name):
    kind, types, least = SWEEPS[name]
    words = sys.executable, Path(__file__).with_name("type_sweep.py"), kind, types
    output = run(*words, env={"YOKE_DEVICES": f"{plugin},cpu"}, timeout=3000)
    passed, failed = json.loads(output.splitlines()[0])
    print(f"{len(passed)} cases match, and {len(failed)} don't")
    unexpected = [
        f"{case}: {why!r}" for case, why in failed.items() if (words_of(case) or "\0") not in why
    ]
    unexpected += [f"{case} is listed, but matches" for case in passed if words_of(case)]
    assert not unexpected, "\n".join(unexpected)
    assert len(passed) >= least
