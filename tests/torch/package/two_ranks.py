"""A rank that trains with DDP on CPU tensors and on the device, and compares with one process.

Usage: two_ranks.py [STORE], with a store unless torchrun starts it.
"""

import copy
import os
import sys
from pathlib import Path

import torch
import torch.distributed as dist
import torch_yoke  # noqa: F401


def train(model, inputs, targets):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for _ in range(5):
        optimizer.zero_grad()
        torch.nn.functional.mse_loss(model(inputs), targets).backward()
        optimizer.step()
    return [parameter.detach().cpu() for parameter in model.parameters()]


if len(sys.argv) > 1:
    rank = int(os.environ["YOKE_RANK"])
    dist.init_process_group("yoke", store=dist.FileStore(sys.argv[1], 2), rank=rank, world_size=2)
else:
    dist.init_process_group("yoke")
rank = dist.get_rank()
torch.manual_seed(0)
model = torch.nn.Sequential(torch.nn.Linear(64, 512), torch.nn.Tanh(), torch.nn.Linear(512, 2))
inputs, targets = torch.randn(16, 64), torch.randn(16, 2)
expected = train(copy.deepcopy(model), inputs, targets)
for device in ("cpu", "yoke"):
    parallel = torch.nn.parallel.DistributedDataParallel(copy.deepcopy(model).to(device))
    trained = train(parallel, inputs[rank::2].to(device), targets[rank::2].to(device))
    torch.testing.assert_close(trained, expected)
    os.write(1, f"PyTorch {torch.__version__} trained on {device}\n".encode())

# Exceptions cross from the wheel's C++ library into PyTorch's.
try:
    dist.all_reduce(torch.ones(3 + rank))
except RuntimeError as error:
    os.write(1, f"refused: {error}\n".encode())
files = {line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
os.write(1, "".join(f"mapped {file}\n" for file in files).encode())
dist.destroy_process_group()
