"""Runs functions as the ranks of a job, in forks of one process that has imported the libraries.

The imports cost more than all the work. That process never imports torch_yoke, which reads its
settings once, so the modules of this folder import it and the libraries only inside functions.
"""

import concurrent.futures
import faulthandler
import functools
import gc
import importlib.util
import multiprocessing.connection
import os
import pickle
import socket
import sys
import tempfile
from pathlib import Path

import pytest
import torch
from tiny_models import llama

DEADLINE = 300
NOTHING_SET = {"YOKE_DEVICES": "", "YOKE_PLUGIN_PATH": "", "CUDA_VISIBLE_DEVICES": ""}
# The host can't read sim's memory, and its streams run late. Compiling its programs takes long.
TWO_DEVICES = {"YOKE_DEVICES": "sim:0,sim:1", "YOKE_SIM_DISABLE": "programs", "YOKE_SIM_DELAY": "0"}
WITH_PROGRAMS = {"YOKE_DEVICES": "sim:0,sim:1"}

needs_libraries = pytest.mark.skipif(
    importlib.util.find_spec("accelerate") is None,
    reason="only the newest PyTorch has it installed",
)


def full(*values):
    """Parameters that only the full suite tries."""
    return pytest.param(*values, marks=pytest.mark.full)


def _import_libraries():
    # The collector would slow the imports, and make each fork copy their pages.
    gc.disable()
    os.environ["HF_HUB_OFFLINE"] = "1"
    import lightning  # noqa: F401
    import peft  # noqa: F401
    from transformers import Trainer, pipeline  # noqa: F401

    # The first save compiles a thousand regular expressions.
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        llama().save_pretrained(folder)
    gc.freeze()


@functools.cache
def _parent():
    context = multiprocessing.get_context("spawn")
    return concurrent.futures.ProcessPoolExecutor(1, context, _import_libraries)


def _rank(function, arguments, variables, imports, files):
    sys.stdout = sys.stderr = files.with_suffix(".log").open("w", buffering=1)
    os.dup2(sys.stderr.fileno(), 2)
    faulthandler.enable()
    faulthandler.dump_traceback_later(DEADLINE, exit=True)
    os.chdir(files.parent)
    os.environ.clear()
    os.environ |= variables
    # PyTorch remakes its thread pool after a fork, which autograd's threads would race to do.
    torch.set_num_threads(1)
    if imports:
        import torch_yoke  # noqa: F401
    files.write_bytes(pickle.dumps(function(*arguments)))
    if torch.distributed.is_initialized():
        torch.distributed.destroy_process_group()


def _fork(function, arguments, environments, imports, folder):
    context = multiprocessing.get_context("fork")
    ranks = [
        context.Process(
            target=_rank, args=(function, arguments, variables, imports, Path(folder, str(index)))
        )
        for index, variables in enumerate(environments)
    ]
    for rank in ranks:
        rank.start()
    running = {rank.sentinel: rank for rank in ranks}
    while running and not any(rank.exitcode for rank in ranks):
        ended = multiprocessing.connection.wait(running, DEADLINE + 10)
        assert ended
        for sentinel in ended:
            running.pop(sentinel).join()
    for rank in running.values():
        rank.kill()
    return [rank.exitcode for rank in ranks]


def _run(function, arguments, environments, imports):
    environments = [os.environ | {"OMP_NUM_THREADS": "1"} | one for one in environments]
    with tempfile.TemporaryDirectory() as folder:
        job = _parent().submit(_fork, function, arguments, environments, imports, folder)
        statuses = job.result(2 * DEADLINE)
        logs = "\n".join(log.read_text() for log in sorted(Path(folder).glob("*.log")))
        assert statuses == [0] * len(environments), logs
        return [pickle.loads(Path(folder, str(rank)).read_bytes()) for rank in range(len(statuses))]


def alone(function, *arguments, env=TWO_DEVICES, imports=True):
    """The result of the call, in an empty folder. `imports` says if torch_yoke is imported."""
    return _run(function, arguments, [env], imports)[0]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return str(server.getsockname()[1])


def on_two_ranks(function, *arguments, env=TWO_DEVICES, imports=True):
    """Like `alone`, with the result of each rank."""
    job = {"WORLD_SIZE": "2", "LOCAL_WORLD_SIZE": "2"}
    job |= {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": free_port()}
    environments = [env | job | {"RANK": rank, "LOCAL_RANK": rank} for rank in "01"]
    return _run(function, arguments, environments, imports)
