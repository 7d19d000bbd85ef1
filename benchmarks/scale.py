"""How quickly a job starts, and how time and memory grow at ten times the usual size."""

import statistics
import time
from dataclasses import dataclass

import contenders

MIB = 1 << 20


@dataclass
class Growth:
    what: str
    timer: str
    usual: tuple[int, int]  # Ranks and size.
    large: tuple[int, int]

    def work(self) -> float:
        """How many times as much the large case has to do."""
        return self.large[0] * self.large[1] / (self.usual[0] * self.usual[1])

    def costs(self, rounds: int) -> tuple[list[float], list[float]]:
        """The seconds and the MiB of the usual case, and those of the large one."""
        runs = [[self.run(*case) for case in (self.usual, self.large)] for _ in range(rounds)]
        usual, large = (
            [statistics.median(figures) for figures in zip(*case, strict=True)]
            for case in zip(*runs, strict=True)
        )
        return usual, large

    def run(self, ranks: int, size: int) -> list[float]:
        timer = contenders.yoke(self.what, ranks, "yoke_scale", self.timer, str(size))
        output = timer.run([], 120, None)
        if output is None:
            raise SystemExit(f"{self.what}: {size} on {ranks} ranks took over two minutes")
        return [float(word) for word in output.split()]


GROWTHS = [
    Growth("128 MiB to 1.25 GiB", "all_reduce", (2, 128 * MIB), (2, 1280 * MIB)),
    Growth("6 to 64 ranks", "all_reduce", (6, 64 * MIB), (64, 64 * MIB)),
    Growth("10,000 to 100,000 buffers", "buffers", (1, 10_000), (1, 100_000)),
    Growth("1,000 to 10,000 keys", "keys", (2, 1000), (2, 10_000)),
]


def job_milliseconds(runs: int) -> float:
    """The median time of a whole job of two ranks that join and leave."""
    job = contenders.yoke("join", 2, "yoke_scale", "join")
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job.run([], 60, None)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)
