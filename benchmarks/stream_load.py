"""How CPU time and threads grow with the streams, and with the buffers freed behind busy ones."""

import statistics
from dataclasses import dataclass

import contenders
from report import Report, at_most
from training import output_of

MOST_GROWTH = 1.3
MOST_THREADS = 50
# Each is a device and a backend.
SETUPS = [("cpu", "host"), ("sim", "host"), ("sim", "device")]
# The timer's name for each kind of work, and the report's.
COLLECTIVES = {"collectives": "a collective", "new_streams": "a stream and its collective"}
FREES = {
    "large": "large buffer",
    "small": "small buffer",
    "spread": "buffer, 25 on each stream",
    "own": "buffer of its own stream",
}


@dataclass
class Load:
    work: str
    ranks: int
    device: str
    backend: str = "host"

    def run(self, count: int) -> float:
        timer = contenders.yoke(self.work, self.ranks, "yoke_stream_load", self.work, self.device)
        timer.variables |= {"YOKE_BACKEND": self.backend, "YOKE_SIM_DELAY": "0"}
        return float(output_of(timer, [str(count)])[0])


def judge_growth(report: Report, what: str, load: Load, usual: int, rounds: int) -> None:
    runs = [(load.run(usual), load.run(10 * usual)) for _ in range(rounds)]
    for count, costs in zip((usual, 10 * usual), zip(*runs, strict=True), strict=True):
        report.figures[f"{what}, of {count:,}, µs of CPU"] = statistics.median(costs)
    growth = statistics.median(large / small for small, large in runs)
    report.verdicts.append(at_most(f"{what}, {10 * usual:,} over {usual}", growth, MOST_GROWTH))


def measure(report: Report, rounds: int) -> None:
    for device, backend in SETUPS:
        where = f"{device}, {backend} backend"
        for work, what in COLLECTIVES.items():
            judge_growth(report, f"{where}: {what}", Load(work, 2, device, backend), 20, rounds)
        threads = max(Load("threads", 2, device, backend).run(1000) for _ in range(rounds))
        report.verdicts.append(at_most(f"{where}: threads, 1,000 streams", threads, MOST_THREADS))
    for device in ("cpu", "sim"):
        for work, what in FREES.items():
            judge_growth(report, f"{device}: a freed {what}", Load(work, 1, device), 500, rounds)
