"""Runs the jobs of several libraries side by side, so that they take turns batch by batch.

A machine's speed drifts within seconds. Jobs that alternate their batches meet the same drift, so
their ratios vary far less than those of whole runs. Outside its turns a job sleeps, in
timers/turns.h.
"""

import contextlib
import dataclasses
import os
import select
import tempfile
import time
from pathlib import Path

from contenders import Contender

# A batch of longer calls has too few of them to warm the caches again after another job's turn.
LONGEST = 1 << 20


class Job:
    """A timer that starts, and then waits for its turns. Only those count towards `limit`."""

    def __init__(
        self,
        stack: contextlib.ExitStack,
        contender: Contender,
        arguments: list[str],
        limit: float,
        cores: list[int] | None,
    ) -> None:
        def closing(descriptor: int) -> int:
            stack.callback(os.close, descriptor)
            return descriptor

        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        fifos = {name: str(folder / name) for name in ("READY_FIFO", "GO_FIFO")}
        for path in fifos.values():
            os.mkfifo(path)
        self.ready, self.go = (closing(os.open(path, os.O_RDWR)) for path in fifos.values())
        self.contender = dataclasses.replace(contender, variables=contender.variables | fifos)
        self.arguments, self.seconds_left = arguments, limit
        self.process = stack.enter_context(self.contender.started(arguments, cores))
        self.exit = closing(os.pidfd_open(self.process.pid))
        self.has_ended = False
        self.output: str | None = None
        self.await_ranks()

    def take_turn(self) -> None:
        os.write(self.go, bytes(self.contender.ranks))
        self.await_ranks()

    def await_ranks(self) -> None:
        deadline = time.monotonic() + self.seconds_left
        waiting = 0
        while waiting < self.contender.ranks and not self.has_ended:
            readable, _, _ = select.select([self.ready, self.exit], [], [], self.seconds_left)
            self.seconds_left = max(deadline - time.monotonic(), 0)
            if self.ready in readable:
                waiting += len(os.read(self.ready, self.contender.ranks))
            else:
                self.has_ended = True
                limit = self.seconds_left + 1 if readable else 0
                self.output = self.contender.finish(self.process, self.arguments, limit)


def run_all(
    field: list[Contender], size: int, limit: float, cores: list[int] | None = None
) -> list[str | None]:
    """Each timer's output for that size, or None if it didn't finish within `limit` seconds."""
    if size > LONGEST:
        return [contender.run([str(size)], limit, cores) for contender in field]
    with contextlib.ExitStack() as stack:
        jobs = [Job(stack, contender, [str(size)], limit, cores) for contender in field]
        while running := [job for job in jobs if not job.has_ended]:
            for job in running:
                job.take_turn()
        return [job.output for job in jobs]
