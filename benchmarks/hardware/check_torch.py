"""The checks of scripts/check-hardware that use PyTorch.

  check_torch.py accelerator KIND
  check_torch.py listing FILE     FILE has the output of `yoke_check_device list`
  yoke run -n 2 -- check_torch.py training STORE KIND KIND
  yoke run -n 2 -- check_torch.py expandable STORE KIND
  yoke run -n 2 -- check_torch.py capture STORE KIND
  yoke run -n 2 -- check_torch.py enqueued STORE KIND
  yoke run -n 2 -- check_torch.py times STORE KIND MIB

KIND is cpu or yoke, or a plugin's name for the tensors of PyTorch's own build for that vendor.
STORE is a file that doesn't exist yet, through which the ranks meet.
"""

import contextlib
import faulthandler
import functools
import itertools
import os
import signal
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import torch
import torch.distributed as dist
import torch_yoke
from torch._C._distributed_c10d import Store
from torch.nn.parallel import DistributedDataParallel
from torch.testing import assert_close

RANK = int(os.environ.get("YOKE_RANK", "0"))


def require(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(complaint)


def use_device(kind: str, index: int = 0) -> torch.device:
    """Makes that device current, or the first if there are too few."""
    if kind == "cpu":
        return torch.device("cpu")
    if kind != "yoke":
        build = "xpu" if kind == "level_zero" else kind
        require(
            getattr(torch.version, build), f"PyTorch {torch.__version__} has no {build} tensors"
        )
        kind = "cuda" if build == "hip" else build
    module = torch.get_device_module(kind)
    require(module.is_available(), f"PyTorch {torch.__version__} finds no {kind} device")
    device = torch.device(kind, index if index < module.device_count() else 0)
    module.set_device(device)
    return device


def synchronize(device: torch.device) -> None:
    if device.type != "cpu":
        torch.accelerator.synchronize(device)


@contextlib.contextmanager
def process_group(store: str) -> Iterator[Store]:
    shared = dist.FileStore(store, 2)  # type: ignore[attr-defined]
    dist.init_process_group("yoke", store=shared, rank=RANK, world_size=2)
    yield shared
    dist.destroy_process_group()


def accelerator(kind: str) -> None:
    """After the import, that kind of device is PyTorch's accelerator, in all that depends on it."""
    device = use_device(kind)
    current = torch.accelerator.current_accelerator()
    require(current and current.type == device.type, f"the accelerator is {current}, not {device}")
    require(hasattr(torch, "yoke") == (kind == "yoke"), "the import has registered torch.yoke")

    torch.manual_seed(0)
    # Without an argument, older versions of PyTorch fork CUDA's generator whatever is current.
    with torch.random.fork_rng(device_type="yoke") if kind == "yoke" else torch.random.fork_rng():
        inside = torch.rand(8, device=device).cpu()
    after = torch.rand(8, device=device).cpu()
    require(torch.equal(inside, after), f"fork_rng didn't restore the generator of {device}")

    values = torch.arange(8.0, device=device, requires_grad=True)
    (values * values).sum().backward()
    assert values.grad is not None
    assert_close(values.grad.cpu(), 2 * torch.arange(8.0))
    print(f"the accelerator is {device.type}, and fork_rng and backward() work on it")


class Listed(NamedTuple):
    device: str
    kind: str
    uuid: str
    pci_address: str
    hooks: str
    name: str

    def plugin(self) -> str:
        return self.device.partition(":")[0]

    def is_same_hardware(self, other: "Listed") -> bool:
        """Names count too, so that a plugin which reports a wrong address is noticed."""
        pairs = (self.uuid, other.uuid), (self.pci_address, other.pci_address)
        alike = self.name == other.name or any(mine == its != "-" for mine, its in pairs)
        return self == other or (alike and self.plugin() != other.plugin())


def listing(file: str) -> None:
    """The device yoke has every accelerator once, however many plugins drive it."""
    rows = [line.split(" ", 5) for line in Path(file).read_text().splitlines()]
    known = [Listed(*row) for row in rows if row[1:2] == ["accelerator"]]
    module = torch.get_device_module("yoke")
    names = [module.get_device_properties(i).plugin_device for i in range(module.device_count())]
    print(f"the plugins have {[entry.device for entry in known]}, and PyTorch has {names}")
    listed = [entry for entry in known if entry.device in names]
    require(len(listed) == len(names), "PyTorch has a device that is no accelerator, or one twice")
    for one, other in itertools.combinations(listed, 2):
        require(not one.is_same_hardware(other), f"{one.device} and {other.device} are one GPU")
    for entry in known:
        require(any(map(entry.is_same_hardware, listed)), f"{entry.device} is missing")


def check_collectives(device: torch.device) -> None:
    inputs = torch.randn(2, 1 << 22)
    # The first call of each form has so much to set up that the stream has caught up by then.
    for waits in (True, False, True, False):
        # A call that didn't follow the stream would read the data before this work is done.
        data = inputs[RANK].to(device, copy=True)
        if device.type == "cuda":
            torch.cuda._sleep(100_000_000)
        for _ in range(21):
            data.neg_()
        work = dist.all_reduce(data, async_op=not waits)
        if work is not None:
            data = work.get_future().wait()[0]
        assert_close(data.neg().cpu(), inputs[0] + inputs[1], rtol=0, atol=0)

    theirs = torch.empty(1 << 11, 1 << 11, device=device).t()
    for work in (dist.isend(inputs[RANK].to(device), 1 - RANK), dist.irecv(theirs, 1 - RANK)):
        assert work is not None
        work.wait()
    assert_close(theirs.cpu().flatten(), inputs[1 - RANK], rtol=0, atol=0)


def check_ddp(device: torch.device) -> None:
    """Trains for some steps, beside a model on the CPU that sees both ranks' batches."""
    models = []
    for _ in range(2):
        torch.manual_seed(1)
        layers = torch.nn.Linear(64, 512), torch.nn.Tanh(), torch.nn.Linear(512, 512)
        models.append(torch.nn.Sequential(*layers))
    whole = models[0]
    ddp = DistributedDataParallel(models[1].to(device), bucket_cap_mb=1)
    for batches in torch.randn(4, 2, 16, 64):
        for model, batch in ((whole, batches), (ddp, batches[RANK].to(device))):
            model.zero_grad()
            model(batch).square().sum(-1).mean().backward()
            with torch.no_grad():
                for parameter in model.parameters():
                    assert parameter.grad is not None
                    parameter.sub_(0.01 * parameter.grad)
    for found, expected in zip(ddp.parameters(), whole.parameters(), strict=True):
        assert_close(found.cpu(), expected, rtol=1e-4, atol=1e-4)


def check_hook(device: torch.device) -> None:
    inputs = torch.randn(2, 1024)
    layer = torch.nn.Linear(1024, 1, bias=False, device=device)
    model = DistributedDataParallel(layer)
    model.register_comm_hook(None, torch_yoke.bf16_hook)
    with torch_yoke.Layers(model):
        model(inputs[RANK].to(device)).sum().backward()
    assert layer.weight.grad is not None
    assert_close(layer.weight.grad[0].cpu(), inputs.mean(0), rtol=0.02, atol=0.02)


def training(store: str, *kinds: str) -> None:
    device = use_device(kinds[RANK], RANK)
    side = contextlib.nullcontext() if device.type == "cpu" else torch.Stream(device)
    with process_group(store):
        for check in (check_collectives, check_ddp, check_hook):
            for stream in (contextlib.nullcontext(), side):
                torch.manual_seed(0)
                with stream:
                    check(device)
            print(f"rank {RANK}: {check.__name__} has the right results on {device}")


def expandable(store: str, kind: str) -> None:
    """PyTorch maps such segments 20 MiB at a time, so a larger tensor lies across pieces."""
    os.environ["PYTORCH_CUDA_ALLOC_CONF"] = "expandable_segments:True"
    device = use_device(kind, RANK)
    with process_group(store):
        data = torch.full((25 << 20,), RANK + 1.0, device=device)
        dist.all_reduce(data)
        require(bool((data == 3).all()), "the sum of 100 MiB is wrong")
        check_ddp(device)
    segments = torch.cuda.memory_snapshot()
    require(all(one["is_expandable"] for one in segments), "PyTorch made no expandable segments")


def capture(store: str, kind: str) -> None:
    """A CUDA graph replays its collectives. A message in it is an error, which leaves it sound."""
    device = use_device(kind, RANK)
    with process_group(store):
        data = torch.ones(1024, device=device)
        dist.all_reduce(data.add_(1))
        graph = torch.cuda.CUDAGraph()
        message = "no error"
        with torch.cuda.graph(graph):
            dist.all_reduce(data.add_(1))
            work = dist.all_reduce(data, async_op=True)
            assert work is not None
            work.wait()
            try:
                dist.isend(data, 1 - RANK)
            except Exception as error:
                message = str(error)
            print(f"rank {RANK}: isend in a graph: {message}")
        require("captured" in message, "that should be an error that names the capture")
        for _ in range(2):
            graph.replay()
        dist.all_reduce(data)
        assert_close(data.cpu(), torch.full((1024,), 168.0))


def enqueued(store: str, kind: str) -> None:
    """No call blocks the host behind a late rank, and no failed call's result can be read."""
    device = use_device(kind, RANK)
    with process_group(store) as shared:
        data = torch.ones(1024, device=device)
        dist.all_reduce(data)
        # If rank 0 blocks, this wait runs out.
        if RANK == 1:
            shared.wait(["enqueued"], timedelta(seconds=20))
        for _ in range(5):
            dist.all_reduce(data)
            work = dist.all_reduce(data, async_op=True)
            assert work is not None
            work.wait()
        shared.set("enqueued", "")
        assert_close(data.cpu(), torch.full((1024,), 2048.0))
        try:
            dist.all_reduce(data[RANK:])
            outcome = f"the value {data[-1].item()}"
        except dist.DistBackendError as error:
            outcome = str(error)
        require("mismatch" in outcome, f"calls with different counts gave {outcome}")
        print(f"rank {RANK}: calls on {device} are enqueued, and their failure is raised")


def microseconds_of(device: torch.device, call: Callable[[], object]) -> float:
    """The median of five batches, each the slowest rank's mean. Every call is waited for."""

    def mean_of(calls: int) -> float:
        dist.all_reduce(torch.zeros(1))
        start = time.perf_counter()
        for _ in range(calls):
            call()
            synchronize(device)
        mean = torch.tensor([(time.perf_counter() - start) / calls * 1e6])
        dist.all_reduce(mean, dist.ReduceOp.MAX)
        return float(mean)

    calls = min(max(int(10_000 / mean_of(1)), 1), 200)
    return statistics.median(mean_of(calls) for _ in range(5))


def time_sum(inputs: torch.Tensor, device: torch.device, group: dist.ProcessGroup | None) -> float:
    data = inputs[RANK].to(device, copy=True)
    dist.all_reduce(data, group=group)
    require(torch.equal(data.cpu(), inputs[0] + inputs[1]), f"a sum on {device} is wrong")
    # Repeated sums in place would overflow.
    data.zero_()
    return microseconds_of(device, lambda: dist.all_reduce(data, group=group))


def time_copy(inputs: torch.Tensor, device: torch.device) -> float:
    """Only one rank copies, so that it has the device to itself."""
    source = inputs[RANK].to(device)
    copy = functools.partial(torch.empty_like(source).copy_, source)
    return microseconds_of(device, copy if RANK == 0 else lambda: None)


def times(store: str, kind: str, mib: str) -> None:
    device = use_device(kind)
    # Gloo takes no other tensors than these two kinds.
    for_gloo = device if device.type == "cuda" else torch.device("cpu")
    largest = int(mib) << 20
    torch.manual_seed(0)
    inputs = torch.rand(2, largest // 4)
    with process_group(store):
        gloo = dist.new_group(backend="gloo")
        assert isinstance(gloo, dist.ProcessGroup)
        if RANK == 0:
            titles = f"Yoke on {device.type} us", f"Gloo on {for_gloo.type} us", "device copy us"
            print(f"{'bytes':>12}", *(f"{title:>16}" for title in titles))
        for size in sorted({min(8**power, largest) for power in range(1, 15)}):
            part = inputs[:, : size // 4]
            row = time_sum(part, device, None), time_sum(part, for_gloo, gloo)
            copy = time_copy(part, device)
            if RANK == 0:
                print(f"{size:12}", *(f"{figure:16.1f}" for figure in (*row, copy)))


if __name__ == "__main__":
    # A check that is ended for lack of time shows where it was.
    faulthandler.enable()
    faulthandler.register(signal.SIGTERM, chain=True)
    checks: list[Callable[..., None]] = [
        accelerator,
        listing,
        training,
        expandable,
        capture,
        enqueued,
        times,
    ]
    {check.__name__: check for check in checks}[sys.argv[1]](*sys.argv[2:])
