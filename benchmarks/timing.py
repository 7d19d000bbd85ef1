"""Runs timers in turn, and takes their medians."""

import math
import statistics
import sys

import turns
from contenders import Contender

LIMIT_SECONDS = 25

# Microseconds by contender, one for each size. Infinite where it didn't finish.
Times = dict[str, list[float]]


def microseconds_in(output: str | None) -> float:
    if output is None:
        return math.inf
    # The floor has a third column, for writing to the peer's buffer, which no safe library does.
    return min(map(float, output.splitlines()[-1].split()[1:3]))


def medians(rounds: list[dict[str, float]]) -> dict[str, float]:
    """Each contender's median, once the machine's speed in each round is divided out.

    That speed is the median, over the round's contenders, of their times relative to their plain
    medians. This is one step of Tukey's median polish.
    """

    def of(times: list[dict[str, float]]) -> dict[str, float]:
        names = dict.fromkeys(name for one in times for name in one)
        return {
            name: statistics.median(one[name] for one in times if name in one) for name in names
        }

    plain = of(rounds)
    levelled = []
    for times in rounds:
        ratios = [t / plain[name] for name, t in times.items() if max(t, plain[name]) < math.inf]
        # Fewer contenders couldn't tell the machine's speed from their own luck.
        level = statistics.median(ratios) if len(ratios) >= 3 else 1
        levelled.append({name: t / level for name, t in times.items()})
    return of(levelled)


def time_in_turn(
    field: list[Contender],
    sizes: list[int],
    rounds: int,
    cores: list[int] | None = None,
    limit: float = LIMIT_SECONDS,
) -> Times:
    taken: dict[int, list[dict[str, float]]] = {size: [] for size in sizes}
    for number in range(rounds):
        print(f"round {number + 1} of {rounds}", file=sys.stderr)
        turn = number % len(field)
        for size, earlier in taken.items():
            hopeful = [
                c
                for c in field[turn:] + field[:turn]
                if number < 2 or min(times[c.name] for times in earlier[:2]) < math.inf
            ]
            outputs = zip(hopeful, turns.run_all(hopeful, size, limit, cores), strict=True)
            earlier.append({c.name: microseconds_in(output) for c, output in outputs})
    columns = [medians(times) for times in taken.values()]
    return {c.name: [column[c.name] for column in columns] for c in field}
