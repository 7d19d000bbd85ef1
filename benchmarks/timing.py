"""Runs timers in turn, and takes their medians."""

import math
import statistics
import sys

from contenders import Contender

LIMIT_SECONDS = 25

# Microseconds by contender, one for each size. Infinite where it didn't finish.
Times = dict[str, list[float]]


def microseconds_in(output: str) -> float:
    # The floor has a third column, for writing to the peer's buffer, which no safe library does.
    return min(map(float, output.splitlines()[-1].split()[1:3]))


def time_once(
    contender: Contender, size: int, cores: list[int] | None, limit: float = LIMIT_SECONDS
) -> float:
    output = contender.run([str(size)], limit, cores)
    return math.inf if output is None else microseconds_in(output)


def time_in_turn(
    field: list[Contender],
    sizes: list[int],
    rounds: int,
    cores: list[int] | None = None,
    limit: float = LIMIT_SECONDS,
) -> Times:
    samples: dict[tuple[str, int], list[float]] = {(c.name, s): [] for c in field for s in sizes}
    for number in range(rounds):
        print(f"round {number + 1} of {rounds}", file=sys.stderr)
        turn = number % len(field)
        for size in sizes:
            for contender in field[turn:] + field[:turn]:
                taken = samples[contender.name, size]
                hopeless = taken[:2] == [math.inf, math.inf]
                taken.append(math.inf if hopeless else time_once(contender, size, cores, limit))
    return {c.name: [statistics.median(samples[c.name, size]) for size in sizes] for c in field}
