"""The programs of test_import.py. Each runs in a child of a process that has imported only PyTorch.

Usage: python import_programs.py CHECK
"""

import contextlib
import io
import multiprocessing
import os
import sys
import tempfile
import warnings
from pathlib import Path

import torch
import torch._dynamo
import torch.distributed as dist
import torch.distributed.checkpoint
from torch import nn
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard
from torch.utils.checkpoint import checkpoint


def in_child(function, *arguments):
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    child = context.Process(target=lambda: results.put(function(*arguments)))
    child.start()
    child.join(120)
    child.kill()
    assert child.exitcode == 0, f"{function} {arguments}"
    return results.get()


def gradient(device="cpu"):
    data = torch.ones(2, device=device, requires_grad=True)
    checkpoint(torch.square, data, use_reentrant=False).sum().backward()
    return data.grad.tolist()


def join(backend=None, **options):
    dist.init_process_group(backend, store=dist.HashStore(), rank=0, world_size=1, **options)


def observations(imports):
    if imports:
        import torch_yoke  # noqa: F401
    seen = {}
    with warnings.catch_warnings(record=True) as caught, tempfile.TemporaryDirectory() as folder:
        warnings.simplefilter("always")
        torch.manual_seed(0)
        model = nn.DataParallel(nn.Linear(2, 2))
        model(torch.ones(2, 2)).sum().backward()
        torch.optim.AdamW(model.parameters()).step()
        seen["weights"] = model.module.weight.device.type, model.module.weight.tolist()
        seen["gradients"] = gradient(), in_child(gradient)
        loader = torch.utils.data.DataLoader(range(2), pin_memory=True)
        seen["pinned"] = [batch.is_pinned() for batch in loader]
        with torch.random.fork_rng(), torch.profiler.profile() as profile:
            torch.rand(2)
        seen["profile"] = profile.key_averages().table().split("\n")[1].split()
        compiled = torch.compile(
            lambda x: x + torch.accelerator.is_available(), backend="eager", fullgraph=True
        )
        seen["compiled"] = compiled(torch.ones(1)).item()
        join()
        dist.barrier()
        torch.distributed.checkpoint.save(model.state_dict(), checkpoint_id=folder)
        seen["backend"] = dist.get_backend_config()
        dist.destroy_process_group()
        torch.accelerator.empty_cache()
        seen["memory"] = torch.accelerator.memory_allocated()
        seen["accelerator"] = (
            torch.accelerator.is_available(),
            torch.accelerator.device_count(),
            str(torch.accelerator.current_accelerator()),
            torch.get_device_module().__name__,
        )
    seen["warnings"] = [str(warning.message) for warning in caught]
    seen["libraries"] = [name for name in ("accelerate", "transformers") if name in sys.modules]
    seen["has plugins"] = "/libyoke_" in Path("/proc/self/maps").read_text()
    for probe in (torch.accelerator.synchronize, torch.ones(1).pin_memory):
        with contextlib.suppress(RuntimeError):
            probe()
    seen["after probes"] = torch.accelerator.is_available(), nn.DataParallel(model).device_ids
    return seen


def other_programs_stay_the_same():
    expected, got = (in_child(observations, imports) for imports in (False, True))
    for name in expected:
        assert got[name] == expected[name], (name, got[name], expected[name])


def saved_tensor():
    import torch_yoke  # noqa: F401

    torch.save(torch.ones(1, device="yoke"), file := io.BytesIO())
    return file.getvalue()


def sharded_step():
    os.environ.update(RANK="0", WORLD_SIZE="1", MASTER_ADDR="127.0.0.1", MASTER_PORT="0")
    model = fully_shard(nn.Linear(2, 2), mesh=init_device_mesh("yoke", (1,)))
    model(torch.ones(2, device="yoke")).sum().backward()
    dist.all_reduce(torch.ones(1, device="yoke"))


def first_use(name, saved):
    assert gradient() == [2, 2]
    import torch_yoke  # noqa: F401

    torch.manual_seed(3)
    assert not torch.accelerator.is_available()
    assert torch.get_device_module().__name__ != "torch_yoke._device_module"
    {
        "factory": lambda: torch.ones(1, device="yoke"),
        "move": lambda: nn.Linear(1, 1).yoke(),
        "pinned": lambda: torch.ones(1).pin_memory().to("yoke", non_blocking=True),
        "load": lambda: torch.load(io.BytesIO(saved)),
        "question": lambda: torch.yoke.is_available() or sys.exit(1),
        "choice": lambda: torch.accelerator.set_device_index("yoke:0"),
        "after a probe": lambda: (torch.accelerator.synchronize(), torch.ones(1, device="yoke")),
        "group": lambda: join("yoke", device_id=torch.device("yoke:0")),
        "mesh": sharded_step,
    }[name]()
    assert torch.accelerator.current_accelerator().type == "yoke"
    assert torch.get_device_module() is torch.yoke
    assert torch.yoke.initial_seed() == 3
    assert gradient("yoke") == [2, 2]


def seeded_before_the_import():
    torch.manual_seed(5)
    import torch_yoke  # noqa: F401

    assert torch.yoke.initial_seed() == 5
    for reseed in (torch.yoke.seed, torch.yoke.seed_all):
        torch.manual_seed(5)
        reseed()
        assert torch.yoke.initial_seed() != 5


def the_device_works():
    in_child(seeded_before_the_import)
    saved = in_child(saved_tensor)
    for name in ("factory", "move", "pinned", "load", "question", "choice", "group", "mesh"):
        in_child(first_use, name, saved)
    in_child(first_use, "after a probe", saved)


def an_accelerator_is_seen():
    import torch_yoke  # noqa: F401

    assert torch.accelerator.is_available()
    assert gradient() == gradient(torch.accelerator.current_accelerator()) == [2, 2]
    assert torch.yoke.get_device_properties().plugin_device != "cpu:0"


if __name__ == "__main__":
    globals()[sys.argv[1]]()
