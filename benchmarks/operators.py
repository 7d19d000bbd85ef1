"""A GPT's training step on PoCL, with Yoke's kernels, with tinygrad's and through the host."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from contenders import TIMERS, Contender
from pytorch import PYTHON
from training import Figures, figures_of, medians

POCL = Path("/etc/OpenCL/vendors/pocl.icd")
KERNELS = "Yoke's kernels"
DETERMINISTIC = "deterministic"
TINYGRAD = "tinygrad"
FALLBACK = "host fallback"
CPU = "PyTorch's CPU"
ATTENTION_TOKENS = [1024, 2048, 4096]


def on_pocl(name: str, caches: Path, timer: str, *arguments: str) -> Contender:
    """The contender has its own caches, so that none finds what another has compiled."""
    own = Path(tempfile.mkdtemp(dir=caches))
    variables = {
        "OCL_ICD_VENDORS": str(POCL),
        "YOKE_DEVICES": "opencl:0",
        "YOKE_OPENCL_DISABLE": "programs,library" if name == FALLBACK else "",
        "YOKE_CACHE_DIR": str(own / "yoke"),
        "POCL_CACHE_DIR": str(own / "pocl"),
        "CACHEDB": str(own / "tinygrad.db"),
    }
    return Contender(name, [PYTHON, str(TIMERS / timer), *arguments], variables)


def steps_of(contender: Contender) -> Figures:
    figures = figures_of(contender)
    if "fallbacks" in figures and (figures["fallbacks"] > 0) != (contender.name == FALLBACK):
        raise SystemExit(f"{contender.name}: {figures['fallbacks']:.0f} operators ran on the host")
    return figures


def training_step(rounds: int) -> tuple[Figures, Figures, Figures]:
    """Milliseconds by contender for a later step, and for the first with empty caches.

    Last come those of the first step with Yoke's kernels, by the caches that are full.
    """
    with tempfile.TemporaryDirectory() as folder:
        caches = Path(folder)
        kernels = on_pocl(KERNELS, caches, "gpt_step.py", "yoke")
        field = [
            kernels,
            on_pocl(DETERMINISTIC, caches, "gpt_step.py", "yoke", "--deterministic"),
            on_pocl(TINYGRAD, caches, "gpt_step.py", "tinygrad"),
            on_pocl(FALLBACK, caches, "gpt_step.py", "yoke"),
            on_pocl(CPU, caches, "gpt_step.py", "cpu"),
        ]
        print("a round with empty caches", file=sys.stderr)
        cold = {contender.name: steps_of(contender)["first"] for contender in field}
        later, warm = [], []
        for number in range(rounds):
            print(f"round {number + 1} of {rounds}", file=sys.stderr)
            turn = number % len(field)
            runs = {c.name: steps_of(c) for c in field[turn:] + field[:turn]}
            later.append({name: run["later"] for name, run in runs.items()})
            empty = {"POCL_CACHE_DIR": tempfile.mkdtemp(dir=caches)}
            alone = steps_of(replace(kernels, variables=kernels.variables | empty))
            warm.append({"Yoke's": alone["first"], "both": runs[KERNELS]["first"]})
    return medians(later), cold, medians(warm)


def attention_memory() -> Figures:
    """MiB by the number of tokens."""
    with tempfile.TemporaryDirectory() as folder:
        tokens = map(str, ATTENTION_TOKENS)
        return figures_of(on_pocl("attention", Path(folder), "attention_memory.py", *tokens))
