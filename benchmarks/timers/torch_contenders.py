"""The ways to sum a tensor in place over the ranks, for the timers that torchrun starts.

yoke, gloo    dist.all_reduce on a group with that backend
null          dist.all_reduce on a backend that does nothing, and returns a finished Work
null_no_work  the same, but with no Work, which spares Python the object and its wait
direct        torch.ops.yoke.all_reduce_
deepspeed     torch.ops.deepspeed.inference_all_reduce_
"""

import contextlib
import functools
import os
import sys
from collections.abc import Callable
from pathlib import Path

import torch
import torch.distributed as dist
import torch_yoke  # noqa: F401

AllReduce = Callable[[torch.Tensor], object]
IDLE = ("null", "null_no_work")


def join() -> None:
    torch.set_num_threads(1)
    dist.init_process_group("yoke")


def _register_null(name: str) -> None:
    from torch.utils.cpp_extension import load

    source = str(Path(__file__).with_name("null_backend.cpp"))
    module = load("null_backend", source, extra_cflags=["-O2"])
    dist.Backend.register_backend(
        name,
        lambda _store, rank, size, _timeout: module.create(rank, size, name == "null"),
        devices=["cpu"],
    )


def _start_deepspeed() -> None:
    os.environ |= {"DS_ACCELERATOR": "cpu", "LOCAL_SIZE": str(dist.get_world_size())}
    # It logs to the standard output, which is for the times.
    with contextlib.redirect_stdout(sys.stderr):
        from deepspeed.ops.op_builder import cpu  # type: ignore[import-not-found]

        module = cpu.ShareMemCommBuilder().load()
    job = f"{os.getuid()}_{os.environ['MASTER_ADDR']}_{os.environ['MASTER_PORT']}"
    dist.barrier()
    try:
        module.initialize(dist.get_world_size(), dist.get_rank())
        dist.barrier()
    finally:
        # DeepSpeed never removes its file, which every rank has mapped by now.
        Path(f"/dev/shm/deepspeed_allreduce_buffer_{job}_{dist.get_rank()}").unlink(missing_ok=True)


def all_reduce_of(name: str) -> AllReduce:
    """All ranks call this together, after `join`."""
    operator: AllReduce
    if name == "direct":
        operator = torch.ops.yoke.all_reduce_
    elif name == "deepspeed":
        _start_deepspeed()
        operator = torch.ops.deepspeed.inference_all_reduce_
    else:
        if name in IDLE:
            _register_null(name)
        operator = functools.partial(dist.all_reduce, group=dist.new_group(backend=name))
    return operator
