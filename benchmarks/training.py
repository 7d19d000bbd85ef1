"""The reducer against the MPIs, plans against calls, overlap on sim, and the hooks' traffic."""

import statistics
import sys

import cluster
import contenders
from contenders import PROGRAMS, Contender

SECONDS = 300
RESNET50 = (161, 25_557_032)  # Tensors and elements.

Figures = dict[str, float]


def output_of(contender: Contender, arguments: list[str]) -> list[str]:
    output = contender.run(arguments, SECONDS, None)
    if output is None:
        raise SystemExit(f"{contender.name} didn't finish in {SECONDS} s")
    return output.splitlines()


def figures_of(contender: Contender) -> Figures:
    return {name: float(value) for name, value in map(str.split, output_of(contender, []))}


def medians(runs: list[Figures]) -> Figures:
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def reducer(ours: str, theirs: str, rounds: int) -> Figures:
    """Milliseconds for a step's gradients, by contender. Yoke is first."""
    buckets = output_of(contenders.yoke("layout", 1, "yoke_training", "layout"), [])
    counts = [int(count) for bucket in buckets for count in bucket.split(",")]
    if (len(counts), sum(counts)) != RESNET50:
        raise SystemExit(f"{len(counts)} tensors with {sum(counts)} elements are not ResNet-50's")
    field = [contenders.yoke("Yoke", 2, "yoke_training", ours)]
    field += contenders.peers(2, "buckets", [theirs, *buckets], oversubscribed=False)
    runs: list[Figures] = []
    for number in range(rounds):
        print(f"round {number + 1} of {rounds}", file=sys.stderr)
        turn = number % len(field)
        runs.append({c.name: figures_of(c)["milliseconds"] for c in field[turn:] + field[:turn]})
    return medians(runs)


def plan(rounds: int) -> Figures:
    """Microseconds for 100 calls, and for their replay."""
    timer = contenders.yoke("plan", 2, "yoke_training", "plan")
    return medians([figures_of(timer) for _ in range(rounds)])


def overlap(mebibytes: int, rounds: int) -> Figures:
    """Milliseconds for the transfer, the compute and both, and the share that is hidden."""
    timer = contenders.yoke("overlap", 2, "yoke_training", "overlap", str(mebibytes))
    timer.variables["YOKE_SIM_DELAY"] = "0"
    runs = [figures_of(timer) for _ in range(rounds)]
    for run in runs:
        run["hidden"] = (run["transfer"] + run["compute"] - run["both"]) / run["transfer"]
    return medians(runs)


def hook_bytes(hook: str) -> int:
    """What the busier of two hosts sends, with a rank each."""
    timer = ["-x", "YOKE_INTERFACE=eth0", str(PROGRAMS / "yoke_training"), "hook", hook]
    counters = output_of(Contender(hook, cluster.mpirun(1) + timer), [])[-1]
    return max(map(int, counters.split()[1:]))
