#!/usr/bin/env python3
"""Times build/release against another build of Yoke, in turn, and fails if it is over 5% slower."""

import argparse
import math
import statistics
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import cluster
from contenders import BUILD, Contender

TOLERANCE = 1.05
SIZES = [8, 1 << 10, 64 << 10, 1 << 20, 16 << 20]
OPERATIONS = ["all_reduce", "all_gather", "reduce_scatter", "all_to_all", "broadcast", "ping_pong"]

# Runs once with the given build, and returns a time.
Timer = Callable[[Path], float]


def timer(ranks: int, program: str, *words: object, word: int, on_hosts: bool = False) -> Timer:
    """The time is that word of the program's output."""

    def run(build: Path) -> float:
        command = [str(build / "benchmarks" / program), *map(str, words)]
        # The programs of a build that was copied would otherwise load the original's library.
        variables = {"LD_LIBRARY_PATH": str(build / "lib"), "YOKE_SIM_DELAY": "0"}
        launcher = [str(build / "bin/yoke"), "run", "-n", str(ranks), "--"]
        if on_hosts:
            launcher = [
                *cluster.mpirun(ranks),
                "-x",
                "YOKE_INTERFACE=eth0",
                "-x",
                "LD_LIBRARY_PATH",
            ]
        output = Contender(program, launcher + command, variables).run([], 120, None)
        return math.inf if output is None else float(output.split()[word])

    return run


def cases() -> Iterator[tuple[str, list[Timer]]]:
    def by_size(ranks: int, memory: str, operation: str, on_hosts: bool = False) -> list[Timer]:
        words = ("yoke_collective", memory, operation)
        return [timer(ranks, *words, size, word=1, on_hosts=on_hosts) for size in SIZES]

    for operation in OPERATIONS:
        for memory in ("device", "malloc"):
            yield f"{operation}, {memory}", by_size(2, memory, operation)
    yield "all_reduce, 1 rank", by_size(1, "device", "all_reduce")
    yield "all_reduce, 4 ranks", by_size(4, "device", "all_reduce")
    if not cluster.why_not():
        for operation in ("all_reduce", "all_gather", "ping_pong"):
            yield f"{operation}, 2 hosts", by_size(1, "device", operation, on_hosts=True)
    yield "keys", [timer(2, "yoke_scale", "keys", count, word=0) for count in (1000, 10_000)]
    yield "buffers", [timer(1, "yoke_scale", "buffers", 100_000, word=0)]
    yield "calls and plan", [timer(2, "yoke_training", "plan", word=word) for word in (1, 3)]
    modes = ("in_buckets", "own_memory")
    yield "reducer", [timer(2, "yoke_training", mode, word=1) for mode in modes]


def ratio(run: Timer, other: Path, rounds: int) -> float:
    """The median over the rounds of this build's time divided by the other's."""
    ratios = []
    for number in range(rounds):
        times = {build: run(build) for build in (BUILD, other)[:: -1 if number % 2 else 1]}
        ratios.append(times[BUILD] / times[other])
    return statistics.median(ratios)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="a copy of the other build's build/release")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only", default="", help="run the cases whose names start so")
    options = parser.parse_args()
    if not (options.other / "bin/yoke").exists():
        parser.error(f"{options.other} has no bin/yoke, so it is no build of Yoke")
    means = []
    for name, timers in cases():
        if name.startswith(options.only):
            ratios = [ratio(run, options.other.resolve(), options.rounds) for run in timers]
            mean = statistics.geometric_mean(ratios)
            means.append(mean)
            print(f"{name:26}{mean:5.2f}  ", *(f"{one:5.2f}" for one in ratios), flush=True)
    return 0 if means and all(mean <= TOLERANCE for mean in means) else 1


if __name__ == "__main__":
    sys.exit(main())
