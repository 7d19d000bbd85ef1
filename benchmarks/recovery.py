"""How soon a job notices a kill, and how soon it has all its ranks again."""

import math
import signal
import statistics
import sys
import tempfile
from pathlib import Path

from contenders import BUILD, PROGRAMS, ROOT, VENV, Contender
from report import Report, at_most

RANKS = (2, 4, 8)
YOKE_RUN = [str(BUILD / "bin/yoke"), "run"]
# torchrun listens on every interface, so it gets a network of its own.
TORCHRUN = [sys.executable, str(ROOT / "scripts/on_hosts.py"), "launch", "1"]
TORCHRUN += [str(VENV / "bin/torchrun"), "--no-python", "--max-restarts", "1"]


def failure(report: Report, rounds: int) -> None:
    for device, backend in (("cpu", "host"), ("sim", "device")):
        times = []
        for ranks in RANKS:
            command = [*YOKE_RUN, "--keep-going", "-n", str(ranks), "--"]
            command += [str(PROGRAMS / "yoke_failure"), device]
            job = Contender(
                "failure", command, {"YOKE_BACKEND": backend}, status=128 + signal.SIGKILL
            )
            times += [float(job.run([], 60, None) or math.inf) for _ in range(rounds)]
        what = f"from a kill to peer_failed, {backend} backend"
        report.figures[f"{what}, median, ms"] = statistics.median(times)
        report.verdicts.append(at_most(f"{what}, longest, ms", max(times), 10))


def time_restart(launcher: list[str], **variables: str) -> list[float]:
    """The milliseconds to the first collective, from the kill and from the new process's call."""
    job = Contender("restart", [*launcher, str(PROGRAMS / "yoke_restart")], variables)
    with tempfile.TemporaryDirectory() as folder:
        output = job.run([str(Path(folder) / "kill")], 120, None)
    return [float(word) for word in (output or "inf inf").split()]


def restart(report: Report, rounds: int) -> None:
    longest = 0.0
    for ranks in RANKS:
        respawn = [*YOKE_RUN, "--respawn", "1", "-n", str(ranks), "--"]
        runs: dict[str, list[list[float]]] = {"yoke run": [], "over UCX": [], "torchrun": []}
        for _ in range(rounds):
            runs["yoke run"].append(time_restart(respawn))
            runs["over UCX"].append(
                time_restart(respawn, YOKE_TRANSPORT="ucx", YOKE_INTERFACE="lo")
            )
            runs["torchrun"].append(time_restart([*TORCHRUN, "--nproc-per-node", str(ranks)]))
        for name, times in runs.items():
            for start, column in zip(("kill", "call"), zip(*times, strict=True), strict=True):
                what = f"{ranks} ranks, {name}, from the {start} to the first collective, ms"
                report.figures[what] = statistics.median(column)
        longest = max(longest, *(from_call for _, from_call in runs["yoke run"]))
    what = "from a newcomer's call to the first collective, longest, ms"
    report.verdicts.append(at_most(what, longest, 50))
