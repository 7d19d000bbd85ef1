"""Runs programs, and functions on the ranks of a job."""

import ctypes
import faulthandler
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

import torch
import torch.distributed as dist
import torch_yoke

ROOT = Path(__file__).resolve().parents[2]
DEADLINE = 600
TORCHRUN = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["torch_yoke", "pytest", "torch._dynamo", "torch.distributed.fsdp"])


def run(*words, status=0, env=None, timeout=DEADLINE, **options):
    """Its standard output, and then its errors."""
    done = subprocess.run(
        words,
        env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        capture_output=True,
        text=True,
        timeout=timeout,
        **options,
    )
    assert status in (None, done.returncode), f"{words}\n{done.stdout}\n{done.stderr}"
    return done.stdout + done.stderr


def python(script, **options):
    return run(sys.executable, "-c", script, **options)


def _rank(function, arguments, rank, size, folder, options):
    faulthandler.dump_traceback_later(120, exit=True)
    # A shell starts a background job with SIGINT ignored, and its children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    torch.set_num_threads(1)
    os.environ |= options.pop("env", {})
    options = {"backend": "yoke", "timeout": timedelta(seconds=60)} | options
    store = dist.FileStore(f"{folder}/store", size)
    dist.init_process_group(store=store, rank=rank, world_size=size, **options)
    function(rank, *arguments)
    if dist.is_initialized():
        dist.destroy_process_group()


def on_ranks(size, function, *arguments, statuses=None, **options):
    """Calls `function(rank, *arguments)` in as many processes, which have joined a group."""
    with tempfile.TemporaryDirectory() as folder:
        ranks = [
            _context.Process(target=_rank, args=(function, arguments, rank, size, folder, options))
            for rank in range(size)
        ]
        try:
            for rank in ranks:
                rank.start()
            for rank in ranks:
                rank.join(DEADLINE)
        finally:
            for rank in ranks:
                if rank.is_alive():
                    rank.kill()
    assert [rank.exitcode for rank in ranks] == (statuses or [0] * size)


def meet(name):
    """A barrier that works after the group has failed."""
    store = dist.distributed_c10d._get_default_store()
    store.set(f"{name}/{dist.get_rank()}", "")
    store.wait([f"{name}/{rank}" for rank in range(dist.get_world_size())])


class Sim:
    """Some functions of plugins/sim/runtime.h."""

    def __init__(self):
        pointer, function = ctypes.c_void_p, ctypes.CFUNCTYPE
        library = Path(torch_yoke.__file__).parent / "lib/yoke/libyoke_sim.so"
        entry = ctypes.CDLL(library).yoke_plugin_entry
        entry.restype = ctypes.POINTER(pointer)
        plugin, runtime = entry(None), ctypes.POINTER(pointer)()
        extension = function(ctypes.c_int, pointer, ctypes.c_int, ctypes.c_char_p, pointer)
        extension(plugin[8])(plugin[4], 0, b"sim.runtime", ctypes.byref(runtime))
        self.begin_capture = function(None, pointer)(runtime[8])
        self.end_capture = function(ctypes.c_int64, pointer)(runtime[9])
        self.replay = function(None, pointer, pointer)(runtime[10])
        self.calls_on_this_thread = function(ctypes.c_uint64, ctypes.c_char_p)(runtime[12])
