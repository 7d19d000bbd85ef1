"""Compares runs on two cores only if those cores were equally far apart.

A hypervisor moves cores in and out of a shared cache every few seconds. So each timer measures the
latency between its cores after every batch (timers/core_latency.h).
"""

import dataclasses
import math
import statistics
import sys
import tempfile

from contenders import Contender
from timing import LIMIT_SECONDS, Times, microseconds_in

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


def take_sample(contender: Contender, size: int) -> Sample:
    with tempfile.NamedTemporaryFile() as file:
        file.truncate(8)
        variables = contender.variables | {"CORE_LATENCY_FILE": file.name}
        timer = dataclasses.replace(contender, variables=variables)
        output = timer.run([str(size)], LIMIT_SECONDS, None)
    if output is None:
        return Sample(math.inf, [])
    lines = [line.split() for line in output.splitlines() if line.startswith("latency ")]
    return Sample(microseconds_in(output), [float(words[1]) for words in lines])


def time_alike(field: list[Contender], sizes: list[int], rounds: int) -> tuple[Times, float]:
    """The median times at one placement, and its latency.

    That is the closest placement that a third of the batches had. Further rounds repeat only the
    runs that mostly had another.
    """
    samples: dict[tuple[str, int], list[Sample]] = {(c.name, s): [] for c in field for s in sizes}
    latency = math.nan

    def alike(name: str, size: int) -> list[float]:
        return [sample.microseconds for sample in samples[name, size] if sample.was_at(latency)]

    for number in range(rounds + 40):
        turn = number % len(field)
        due = [(c, size) for size in sizes for c in field[turn:] + field[:turn]]
        if number >= rounds:
            due = [(c, size) for c, size in due if 2 * len(alike(c.name, size)) < rounds]
        if not due:
            break
        print(f"round {number + 1} of {rounds}: {len(due)} runs", file=sys.stderr)
        for contender, size in due:
            samples[contender.name, size].append(take_sample(contender, size))
        seen = sorted(one for runs in samples.values() for run in runs for one in run.latencies)
        latency = seen[len(seen) // 3]
    if missing := [f"{name} at {size} bytes" for name, size in samples if not alike(name, size)]:
        raise SystemExit(f"the cores never stayed {latency:.0f} ns apart for {', '.join(missing)}")
    return {c.name: [statistics.median(alike(c.name, s)) for s in sizes] for c in field}, latency
