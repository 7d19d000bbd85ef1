"""The backend against Gloo, and the device against the plain CPU, all from Python."""

import re
import statistics
import subprocess

from contenders import ROOT, TIMERS, VENV, Contender
from timing import Times
from training import Figures, medians, output_of

PYTHON = str(VENV / "bin/python")
TORCHRUN = [PYTHON, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
VARIABLES = {"YOKE_DEVICES": "cpu", "GLOO_SOCKET_IFNAME": "lo"}
BACKENDS = ["yoke", "gloo"]
MODELS = ["distilgpt2", "convolutions", "perceptron"]


def install() -> None:
    for script in ("setup", "build"):
        subprocess.run([ROOT / "scripts" / script, "torch"], check=True, stdout=2)


def on_two_ranks(*words: str) -> list[str]:
    return output_of(Contender(words[0], [*TORCHRUN, "--nproc-per-node=2", *words], VARIABLES), [])


def in_turn(names: list[str], number: int) -> list[str]:
    return names[::-1] if number % 2 else names


def all_reduce(sizes: list[int], rounds: int) -> Times:
    """Microseconds by backend."""
    runs: dict[str, list[list[float]]] = {backend: [] for backend in BACKENDS}
    for number in range(rounds):
        for backend in in_turn(BACKENDS, number):
            lines = on_two_ranks(
                str(TIMERS / "torch_all_reduce.py"), backend, "cpu", *map(str, sizes)
            )
            runs[backend].append([float(line.split()[1]) for line in lines])
    return {
        name: list(map(statistics.median, zip(*run, strict=True))) for name, run in runs.items()
    }


def ddp_step(rounds: int) -> Figures:
    """Milliseconds for a step of the fine-tuning sample on CPU tensors, by backend."""

    def time_of(backend: str) -> float:
        sample = str(ROOT / "samples/torch_finetune/main.py")
        lines = on_two_ranks(sample, f"--backend={backend}", "--device=cpu", "--steps=7")
        # DDP rebuilds its buckets in the second.
        return 1e3 * statistics.median(map(float, re.findall(r" in (\S+) s", "\n".join(lines))[2:]))

    return medians([{name: time_of(name) for name in in_turn(BACKENDS, n)} for n in range(rounds)])


def training_step(model: str, rounds: int) -> Figures:
    """Milliseconds by device."""
    timer = Contender(model, [PYTHON, str(TIMERS / "torch_step.py"), model], VARIABLES)
    return medians(
        [
            {
                device: float(output_of(timer, [device])[-1])
                for device in in_turn(["yoke", "cpu"], number)
            }
            for number in range(rounds)
        ]
    )
