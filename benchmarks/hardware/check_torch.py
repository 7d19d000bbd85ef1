"""Checks the backend "yoke" on two ranks, each with tensors of the kind that is named for it.

Usage: torchrun --nproc-per-node 2 check_torch.py cuda|yoke|cpu cuda|yoke|cpu
"""

import contextlib
import sys
from datetime import timedelta

import torch
import torch.distributed as dist
import torch_yoke
from torch.nn.parallel import DistributedDataParallel
from torch.testing import assert_close

dist.init_process_group("yoke", timeout=timedelta(seconds=60))
rank = dist.get_rank()
kind = sys.argv[1 + rank]
device = torch.device("cpu")
if kind != "cpu":
    device = torch.device(kind, rank % torch.accelerator.device_count())
    torch.accelerator.set_device_index(device.index)

torch.manual_seed(0)
inputs = torch.randn(2, 1 << 22)
with contextlib.nullcontext() if kind == "cpu" else torch.Stream(device):
    for waits in (True, False):
        # A call that didn't follow the stream would read the data before this work is done.
        data = inputs[rank].to(device, copy=True)
        for _ in range(21):
            data.neg_()
        work = dist.all_reduce(data, async_op=not waits)
        if work is not None:
            data = work.get_future().wait()[0]
        assert_close(data.neg().cpu(), inputs[0] + inputs[1], rtol=0, atol=0)

    theirs = torch.empty(1 << 11, 1 << 11, device=device).t()
    for work in (dist.isend(inputs[rank].to(device), 1 - rank), dist.irecv(theirs, 1 - rank)):
        assert work is not None
        work.wait()
    assert_close(theirs.cpu().flatten(), inputs[1 - rank], rtol=0, atol=0)

    layer = torch.nn.Linear(1024, 1, bias=False, device=device)
    model = DistributedDataParallel(layer)
    model.register_comm_hook(None, torch_yoke.bf16_hook)
    with torch_yoke.Layers(model):
        model(inputs[rank, :1024].to(device)).sum().backward()
    assert layer.weight.grad is not None
    assert_close(layer.weight.grad[0].cpu(), inputs[:, :1024].mean(0), rtol=0.02, atol=0.02)

print(f"rank {rank} has the right results on {device}, with PyTorch {torch.__version__}")
dist.destroy_process_group()
