"""Two ranks, as threads, whose tensors are on a stand-in for PyTorch's XPU device.

Only an XPU build routes torch.distributed's functions for such tensors, so this calls the backend.
"""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import torch
import torch.distributed as dist
import torch_yoke
from torch.utils.cpp_extension import load

source = Path(__file__).with_name("xpu_stand_in.cpp")
load("xpu_stand_in", [str(source)], extra_cflags=["-std=c++20"], is_python_module=False)
torch.xpu._lazy_init = lambda: None
store = dist.HashStore()


def on_xpu(values, stride):
    return torch.empty(len(values) * stride, device="xpu:0")[::stride].copy_(torch.tensor(values))


def read(tensor):
    return torch.empty(tensor.shape).copy_(tensor).tolist()


def rank_of_two(rank):
    backend = torch_yoke._C.Backend.join(store, rank, 2, timedelta(seconds=60), [], "yoke", None)
    for stride in (1, 2):
        data = on_xpu([1.0 + rank, 10.0], stride)
        backend.allreduce([data]).wait()
        assert read(data) == [3, 20]

        parts = [on_xpu([0.0], stride), on_xpu([0.0], stride)]
        backend.allgather([parts], [on_xpu([5.0 + rank], stride)]).wait()
        assert [read(part) for part in parts] == [[5], [6]]

        sent = backend.send([on_xpu([7.0, rank], stride)], 1 - rank, 0)
        backend.recv([data], 1 - rank, 0).wait()
        sent.wait()
        assert read(data) == [7, 1 - rank]

        data = on_xpu([2.0 * rank, 4.0], stride)
        backend.reduce_in_bf16(data).wait()
        assert read(data) == [1, 4]


with ThreadPoolExecutor(2) as threads:
    list(threads.map(rank_of_two, range(2)))
