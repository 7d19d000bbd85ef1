"""The backend for a program that only names it, and the names in its errors."""

import re
from datetime import timedelta

import pytest
import torch
import torch.distributed as dist
from programs import TORCHRUN, meet, on_ranks, python, run

NO_IMPORT = """
import sys, torch, torch.distributed as dist
torch.ones(1, requires_grad=True).sum().backward()
assert "torch_yoke" not in sys.modules
dist.init_process_group("yoke")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(1, 1))
model(torch.tensor([[dist.get_rank() * 2.0]])).sum().backward()
assert model.module.weight.grad.item() == 1.0
assert not torch.accelerator.is_available()
try:
    dist.all_reduce(torch.ones(1 + dist.get_rank()))
except dist.DistBackendError as error:
    print(error)
"""
needs_entry_point = pytest.mark.skipif(
    not hasattr(dist.Backend, "_ensure_backend_registered"),
    reason="this PyTorch has no entry point for backends",
)


@needs_entry_point
def test_naming_the_backend_needs_no_import(tmp_path):
    (tmp_path / "main.py").write_text(NO_IMPORT)
    variables = {"YOKE_DEVICES": "", "YOKE_PLUGIN_PATH": "", "CUDA_VISIBLE_DEVICES": ""}
    output = run(*TORCHRUN, "--nproc-per-node=2", tmp_path / "main.py", env=variables)
    assert output.count('on "world": the count differs') == 2


@needs_entry_point
def test_the_backend_loads_beside_another_vendors_device():
    script = """if True:
        import torch, torch.distributed as dist
        torch.utils.backend_registration._setup_privateuseone_for_python_backend("acme")
        dist.init_process_group("cpu:yoke", store=dist.HashStore(), rank=0, world_size=1)
        dist.all_reduce(total := torch.ones(1))
        print(total)
    """
    assert "tensor([1.])" in python(script, env={"YOKE_DEVICES": ""})


def _use_default_group(rank):
    for group in (None, dist.new_group()):
        for device in ("cpu", "yoke:1"):
            total = torch.full([2], rank + 1.0, device=device)
            dist.all_reduce(total, group=group)
            assert total.tolist() == [3, 3]
        dist.monitored_barrier(group)
    if rank == 0:
        with pytest.raises(dist.DistBackendError, match=r"Rank 1 failed.*the call's own timeout"):
            dist.monitored_barrier(timeout=timedelta(seconds=0.1))
    meet("end")


def test_a_default_group_on_the_device_takes_cpu_tensors_and_monitored_barrier():
    on_ranks(2, _use_default_group, backend=None)


def _name_groups(rank):
    plain, described = dist.new_group(), dist.new_group(group_desc="experts")
    split = dist.split_group(split_ranks=[[0, 1]], group_desc="stage")
    names = {
        plain: f"group {plain.group_name}",
        described: f"experts (group {described.group_name})",
        split: f"stage (group {split.group_name})",
    }
    for group, name in names.items():
        with pytest.raises(dist.DistBackendError, match=re.escape(f'on "{name}"')):
            dist.all_reduce(torch.ones(1 + rank), group=group)

    hasty, patient = dist.new_group(), dist.new_group()
    hasty.set_timeout(timedelta(seconds=0.1))
    if rank == 0:
        with pytest.raises(dist.DistBackendError, match=r"0.1 s \(the group's timeout\)"):
            dist.barrier(hasty)
        work = dist.all_reduce(torch.ones(1), group=patient, async_op=True)
        with pytest.raises(dist.DistBackendError, match=r"50 ms \(the timeout of this wait\)"):
            work.wait(timedelta(milliseconds=50))
    meet("waited")
    if rank == 1:
        work = dist.all_reduce(torch.ones(1), group=patient, async_op=True)
        return work.wait()
    work.wait()
    absent = r'joining "late \(group \w+\)": rank 1 did not arrive .* \(the group\'s timeout\)'
    with pytest.raises(dist.DistBackendError, match=absent):
        dist.new_group(timeout=timedelta(seconds=0.1), group_desc="late")


def test_errors_give_the_groups_name_and_the_timeout_that_passed():
    on_ranks(2, _name_groups, device_id=torch.device("yoke", 0))
