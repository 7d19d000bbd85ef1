"""Times PyTorch: the backend against Gloo and against one that does nothing, the direct operator
against DeepSpeed's, and the device against the plain CPU."""

import re
import statistics
import subprocess

from contenders import ROOT, TIMERS, VENV, Contender
from report import KIB, Report, Verdict, at_least, at_most
from timing import Times
from training import Figures, medians, output_of

PYTHON = str(VENV / "bin/python")
TORCHRUN = [PYTHON, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
# DeepSpeed stays out of the tests' environment, where transformers and accelerate would find it.
DEEPSPEED = ROOT / "build/peers/deepspeed"
VARIABLES = {
    "YOKE_DEVICES": "cpu",
    "GLOO_SOCKET_IFNAME": "lo",
    "TORCH_EXTENSIONS_DIR": str(ROOT / "build/peers/torch_extensions"),
}
SHORT_SIZES = [8, 64, KIB]
BACKENDS = ["yoke", "gloo"]
MODELS = ["distilgpt2", "convolutions", "perceptron"]


def install() -> None:
    for script in ("setup", "build"):
        subprocess.run([ROOT / "scripts" / script, "torch"], check=True, stdout=2)


def install_deepspeed() -> None:
    if (DEEPSPEED / "deepspeed").exists():
        return
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--upgrade", "--target", str(DEEPSPEED)]
    # With its dependencies, pip would put a second PyTorch there.
    for words in (
        ["einops", "hjson", "msgpack", "psutil", "py-cpuinfo", "pydantic"],
        ["--no-deps", "--no-build-isolation", "deepspeed==0.20.4"],
    ):
        subprocess.run([*pip, *words], check=True, stdout=2)


def on_two_ranks(*words: str, **variables: str) -> list[str]:
    command = [*TORCHRUN, "--nproc-per-node=2", *words]
    return output_of(Contender(words[0], command, VARIABLES | variables), [])


def in_turn(names: list[str], number: int) -> list[str]:
    return names[::-1] if number % 2 else names


def all_reduce(names: list[str], sizes: list[int], rounds: int, **variables: str) -> Times:
    """Microseconds by contender, which timers/torch_contenders.py lists."""
    words = [str(TIMERS / "torch_all_reduce.py"), ",".join(names), *map(str, sizes)]
    runs = [[line.split()[1:] for line in on_two_ranks(*words, **variables)] for _ in range(rounds)]
    return {
        name: [
            statistics.median(float(run[row][column]) for run in runs) for row in range(len(sizes))
        ]
        for column, name in enumerate(names)
    }


def ratios_of(times: Times, name: str, other: str) -> list[float]:
    return [one / another for one, another in zip(times[name], times[other], strict=True)]


def overhead(report: Report, rounds: int) -> None:
    names = ["yoke", "null", "null_no_work"]
    for setting, variables in (("", {}), (", no recorder", {"TORCH_FR_BUFFER_SIZE": "0"})):
        times = all_reduce(names, SHORT_SIZES, rounds, **variables)
        costs = {f"yoke over {null}": ratios_of(times, "yoke", null) for null in names[1:]}
        title = f"dist.all_reduce{setting}, µs"
        report.tables.append((title, SHORT_SIZES, times | costs))
        greatest = max(costs["yoke over null"])
        report.verdicts.append(at_most(f"over a null backend{setting}", greatest, 1.2))


def direct(report: Report, sizes: list[int], rounds: int) -> None:
    install_deepspeed()
    times = all_reduce(["direct", "deepspeed"], sizes, rounds, PYTHONPATH=str(DEEPSPEED))
    ratios = ratios_of(times, "deepspeed", "direct")
    report.tables.append(("torch.ops all-reduce, microseconds", sizes, times | {"ratio": ratios}))
    report.figures["direct all-reduce, times DeepSpeed"] = statistics.geometric_mean(ratios)
    least = min(ratios)
    report.verdicts.append(Verdict("direct all-reduce, least ratio", least, "over 1", least > 1))


def tensor_parallel(report: Report, rounds: int) -> None:
    lines = on_two_ranks(str(TIMERS / "tensor_parallel.py"), "gloo,yoke,direct", str(rounds))
    rates = {name: float(rate) for name, rate in map(str.split, lines)}
    titles = {name: f"2 ranks, {name}" for name in ("gloo", "yoke", "direct")}
    titles |= {"threads_1": "whole, 1 thread", "threads_2": "whole, 2 threads"}
    report.figures |= {f"SmolLM2, {title}, tokens/s": rates[name] for name, title in titles.items()}
    for name in ("yoke", "direct"):
        speedup = rates[name] / rates["gloo"]
        report.verdicts.append(at_least(f"SmolLM2, {name}, times Gloo", speedup, 1))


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
