"""Lets Ctrl-C end a wait that Python can't break into, such as DDP's in a backward pass."""

import functools
import os
import select
import signal
import threading
import time

from . import _C

_GRACE_SECONDS = 0.2


def _watch(readable: int, writable: int) -> None:
    # The deadlock detector recognizes this name, and so knows that the thread runs no user code.
    _C.name_thread(threading.current_thread().name)
    while True:
        # A program's own handler decides for itself. Setting any handler ends the relay.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            _C.relay_interrupts_to(writable)
        if select.select([readable], [], [], 0.5)[0]:
            os.read(readable, 4096)
            abort_if_still_under_way = _C.snapshot_collectives()
            time.sleep(_GRACE_SECONDS)
            abort_if_still_under_way("it was interrupted")


@functools.cache
def _watch_in(process: int) -> None:
    ends = os.pipe2(os.O_CLOEXEC | os.O_NONBLOCK)
    threading.Thread(target=_watch, args=ends, name="yoke-interrupts", daemon=True).start()


def watch() -> None:
    _watch_in(os.getpid())
