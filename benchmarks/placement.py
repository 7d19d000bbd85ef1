"""Compares runs on two cores only if those cores were equally far apart.

A hypervisor moves cores in and out of a shared cache every few seconds. So each timer measures the
latency between its cores after every batch (timers/core_latency.h).
"""

import dataclasses
import math
import sys
import tempfile
from pathlib import Path

import turns
from contenders import Contender
from timing import LIMIT_SECONDS, Times, medians, microseconds_in

# Latencies within this factor of each other count as the same placement.
ALIKE = 2


@dataclasses.dataclass
class Sample:
    microseconds: float
    latencies: list[float]  # In nanoseconds, one for each batch.

    def was_at(self, latency: float) -> bool:
        """Whether so many batches had that placement that their median must have had it."""
        alike = sum(latency / ALIKE <= one <= latency * ALIKE for one in self.latencies)
        return alike >= 0.8 * len(self.latencies)


def sample_in(output: str | None) -> Sample:
    lines = [line.split() for line in (output or "").splitlines() if line.startswith("latency ")]
    return Sample(microseconds_in(output), [float(words[1]) for words in lines])


def take_samples(field: list[Contender], size: int) -> dict[str, Sample]:
    with tempfile.TemporaryDirectory() as folder:
        timers = []
        for number, contender in enumerate(field):
            file = Path(folder, str(number))
            file.write_bytes(bytes(8))
            variables = contender.variables | {"CORE_LATENCY_FILE": str(file)}
            timers.append(dataclasses.replace(contender, variables=variables))
        outputs = turns.run_all(timers, size, LIMIT_SECONDS)
    return {c.name: sample_in(output) for c, output in zip(field, outputs, strict=True)}


def time_alike(field: list[Contender], sizes: list[int], rounds: int) -> tuple[Times, float]:
    """The median times at one placement, and its latency.

    That is the closest placement that a third of the batches had. Further rounds repeat only the
    runs that mostly had another.
    """
    samples: dict[int, list[dict[str, Sample]]] = {size: [] for size in sizes}
    latency = math.nan

    def alike(size: int) -> list[dict[str, float]]:
        return [
            {name: sample.microseconds for name, sample in one.items() if sample.was_at(latency)}
            for one in samples[size]
        ]

    def count(name: str, size: int) -> int:
        return sum(name in times for times in alike(size))

    for number in range(rounds + 40):
        turn = number % len(field)
        order = field[turn:] + field[:turn]
        due = {
            size: [c for c in order if number < rounds or 2 * count(c.name, size) < rounds]
            for size in sizes
        }
        if not (runs := sum(map(len, due.values()))):
            break
        print(f"round {number + 1} of {rounds}: {runs} runs", file=sys.stderr)
        for size, some in due.items():
            samples[size].append(take_samples(some, size))
        taken = [sample for size in sizes for one in samples[size] for sample in one.values()]
        seen = sorted(one for sample in taken for one in sample.latencies)
        latency = seen[len(seen) // 3]
    missing = [f"{c.name} at {s} bytes" for c in field for s in sizes if count(c.name, s) == 0]
    if missing:
        raise SystemExit(f"the cores never stayed {latency:.0f} ns apart for {', '.join(missing)}")
    columns = [medians(alike(size)) for size in sizes]
    return {c.name: [column[c.name] for column in columns] for c in field}, latency
