"""Collectives and messages on one host, against the fastest peer at each size."""

import math
import os
import statistics

import contenders
import placement
from contenders import Contender
from report import KIB, MIB, Report, at_least, at_most
from timing import Times, time_in_turn

SIZES = [8, KIB, 64 * KIB, MIB, 16 * MIB, 128 * MIB]
OVERSUBSCRIBED_SIZES = [8, 64 * KIB, 16 * MIB]
# A peer that spins with more ranks than cores would take minutes. Those that yield need a second.
OVERSUBSCRIBED_SECONDS = 6
OWN = "Yoke, own buffers"
MALLOC = "Yoke, malloc"
# In these a peer's sender returns without waiting for its receiver, if the message is short.
ROOTED = ["broadcast", "reduce", "gather", "scatter"]
OPERATIONS = ["all_gather", "reduce_scatter", "all_to_all", *ROOTED, "barrier", "ping_pong"]


def two_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0))[:2]


def speedups(times: Times, field: list[Contender], name: str) -> list[float]:
    fastest = map(min, zip(*(times[c.name] for c in field if c.is_peer), strict=True))
    ratios = [theirs / ours for theirs, ours in zip(fastest, times[name], strict=True)]
    if not all(0 < ratio < math.inf for ratio in ratios):
        raise SystemExit(f"no ratio for {name}: it, or every peer, didn't finish in time")
    return ratios


def race(report: Report, name: str, ranks: int, sizes: list[int], rounds: int) -> Times:
    """Adds the tables of an operation on two cores, and returns the speedups."""
    oversubscribed = ranks > 2
    field = [
        contenders.yoke(OWN, ranks, "yoke_collective", "device", name),
        contenders.yoke(MALLOC, ranks, "yoke_collective", "malloc", name),
        *contenders.peers(ranks, "collective", [name], oversubscribed),
        *(
            [contenders.floor(name)]
            if name in ("all_reduce", "ping_pong", *ROOTED) and ranks == 2
            else []
        ),
    ]
    if oversubscribed:
        field += [contenders.in_pairs(one, two_cores()) for one in field if one.is_peer]
        times = time_in_turn(field, sizes, rounds, two_cores(), OVERSUBSCRIBED_SECONDS)
    else:
        times, latency = placement.time_alike(field, sizes, rounds)
        report.figures[f"{name}, ns from core to core"] = latency
    ratios = {c.name: speedups(times, field, c.name) for c in field if not c.is_peer}
    report.tables.append((f"{name}, {ranks} ranks, microseconds", sizes, times))
    report.tables.append(("times as fast as the fastest peer", sizes, ratios))
    return ratios


def all_reduce(report: Report, rounds: int) -> None:
    ratios = race(report, "all_reduce", 2, SIZES, rounds)
    own, malloc, floor = (statistics.geometric_mean(ratios[row]) for row in (OWN, MALLOC, "floor"))
    report.verdicts += [
        at_least("all_reduce, own buffers", own, 1.7),
        at_least("all_reduce, own buffers, least ratio", min(ratios[OWN]), 1.25),
        at_least("all_reduce, malloc", malloc, 1.3),
        at_most("all_reduce, time over the floor's", floor / own, 1.1),
    ]


def four_ranks(report: Report, rounds: int) -> None:
    ratios = race(report, "all_reduce", 4, OVERSUBSCRIBED_SIZES, rounds)
    for row, what, least in ((OWN, "own buffers", 2), (MALLOC, "malloc", 1.3)):
        mean = statistics.geometric_mean(ratios[row])
        report.verdicts.append(at_least(f"all_reduce, 4 ranks, {what}", mean, least))


def operation(report: Report, name: str, rounds: int) -> None:
    ratios = race(report, name, 2, [0] if name == "barrier" else SIZES, rounds)
    least = 1.3 if name == "ping_pong" else 1.4
    mean = statistics.geometric_mean(ratios[OWN])
    report.verdicts.append(at_least(f"{name}, own buffers", mean, least))
    report.figures[f"{name}, malloc"] = statistics.geometric_mean(ratios[MALLOC])
    if name == "ping_pong":
        report.verdicts.append(at_least(f"{name}, least ratio", min(ratios[OWN]), 1))
    if "floor" in ratios:
        report.figures[f"{name}, the floor"] = statistics.geometric_mean(ratios["floor"])
    if name in ROOTED:
        long_ones = ratios[OWN][SIZES.index(64 * KIB) :]
        report.figures[f"{name} from 64 KiB, own buffers"] = statistics.geometric_mean(long_ones)


def bf16(report: Report, rounds: int) -> None:
    field = [
        contenders.yoke(row, 2, "yoke_collective", "device", name)
        for row, name in (("f32", "all_reduce"), ("bf16", "all_reduce_bf16"))
    ]
    times = time_in_turn(field, SIZES, rounds)
    costs = [narrow / wide for wide, narrow in zip(times["f32"], times["bf16"], strict=True)]
    report.tables.append(("all_reduce by type, microseconds", SIZES, times | {"ratio": costs}))
    report.verdicts.append(at_most("bf16 over f32", statistics.geometric_mean(costs), 1.25))


def eight_ranks(report: Report, rounds: int) -> None:
    field = [
        contenders.yoke(f"{ranks} ranks", ranks, "yoke_collective", "device", "all_reduce")
        for ranks in (4, 8)
    ]
    times = time_in_turn(field, OVERSUBSCRIBED_SIZES, rounds, two_cores())
    costs = [eight / four for four, eight in zip(*times.values(), strict=True)]
    rows = times | {"ratio": costs}
    report.tables.append(("all_reduce on 2 cores, microseconds", OVERSUBSCRIBED_SIZES, rows))
    report.verdicts.append(at_most("8 ranks over 4, greatest ratio", max(costs), 8))
