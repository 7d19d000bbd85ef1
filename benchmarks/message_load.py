"""How the CPU time of a message grows when ten times as many are pending."""

import statistics
from dataclasses import replace

import contenders
from contenders import Contender
from report import Report, at_most

COUNTS = (3_000, 30_000)
# The works of timers/yoke_message_load.cpp.
WORKS = {
    "sent_first": "tags in reverse, sent first",
    "posted_first": "tags in reverse, posted first",
    "any_source": "shuffled, from any source",
    "exchange": "one exchange",
    "cancel": "cancelled, peer idle",
    "cancel_read": "cancelled, peer reading",
    "cancel_frozen": "cancelled, peer stopped",
}
TRANSPORTS = {"": {}, ", UCX": {"YOKE_TRANSPORT": "ucx", "YOKE_INTERFACE": "lo"}}


def microseconds(timer: Contender, count: int) -> float:
    output = timer.run([str(count)], 120, None)
    if output is None:
        raise SystemExit(f"{timer.name}: {count} messages took over two minutes")
    return float(output)


def measure(report: Report, rounds: int) -> None:
    for transport, variables in TRANSPORTS.items():
        for work, name in WORKS.items():
            what = name + transport
            timer = contenders.yoke(what, 2, "yoke_message_load", work)
            timer = replace(timer, variables=variables)
            # A run takes only milliseconds, and varies with how its threads fall on the cores.
            runs = [[microseconds(timer, count) for count in COUNTS] for _ in range(3 * rounds)]
            usual, large = map(statistics.median, zip(*runs, strict=True))
            report.figures |= {f"{what}, µs, from": usual, f"{what}, µs, to": large}
            report.verdicts.append(at_most(f"{what}, growth", large / usual, 1.3))
