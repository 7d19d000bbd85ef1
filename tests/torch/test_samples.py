"""The samples, and the manual's Python."""

import os
import re
import sys

import pytest
import torch
import torch.distributed as dist
import vendors
from programs import ROOT, TORCHRUN, on_ranks, run


def test_a_vendors_kernel_takes_an_operators_place_on_its_own_plugin(tmp_path):
    variables = {
        "YOKE_DEVICES": "sim,cpu",
        "YOKE_SIM_DISABLE": "programs",
        "TORCH_EXTENSIONS_DIR": tmp_path,
    }
    output = run(sys.executable, ROOT / "samples/torch_operator/main.py", env=variables)
    assert re.findall(r"(\w+), yoke:(\d): \[0.0, 2.0\]; fell back: \[(.*)\]", output) == [
        ("before", "0", "'aten::relu'"),
        ("before", "1", "'aten::relu'"),
        ("after", "0", ""),
        ("after", "1", "'aten::relu'"),
    ]
    assert "Overriding" not in output


DOUBLING = """
#include <runtime.h>
#include <torch/library.h>
#include <torch_yoke.hpp>
#include <yoke/memory.hpp>

struct Task { const TutorialRuntime* runtime; yoke::HandleAndOffset place; };

int kernel(const void* arguments) {
  const auto& [runtime, place] = *static_cast<const Task*>(arguments);
  *(float*)(runtime->buffer_bytes((Buffer*)place.handle) + place.offset) *= 2;
  return 0;
}

void double_first(const at::Tensor& tensor) {
  const yoke::Device device = torch_yoke::device_of(tensor.device());
  const Task task{(const TutorialRuntime*)device.extension("tutorial.runtime"),
                  yoke::handle_of(device, tensor.data_ptr())};
  void* queue = torch_yoke::current_stream(tensor.device()).native_handle();
  task.runtime->queue_run((Queue*)queue, kernel, &task, sizeof task);
}

TORCH_LIBRARY(tutorial, library) { library.def("double_first", double_first); }
"""


@pytest.mark.full
def test_yokes_operators_and_a_vendors_own_run_on_the_tutorials_handles(tmp_path):
    sample = ROOT / "samples/tutorial_plugin"
    plugin = tmp_path / "libyoke_tutorial.so"
    options = ("-O2", "-shared", "-fPIC", f"-I{ROOT}/hooks_interface/include", "-pthread")
    run("cc", *options, "-fvisibility=hidden", *sample.rglob("*.c"), "-lm", "-o", plugin)
    (tmp_path / "doubling.cpp").write_text(DOUBLING)
    script = f"""if True:
        import torch, torch_yoke
        from torch.utils.cpp_extension import load
        options = torch_yoke.extension_options()
        options["extra_include_paths"].append({str(sample)!r})
        load("doubling", ["doubling.cpp"], is_python_module=False, **options)
        values = torch.tensor([0.0, 1.0, 2.0]).to("yoke") + 1
        torch.ops.tutorial.double_first(values[1:])
        print(values.tolist(), torch_yoke.fallback_report())
    """
    env = {"YOKE_PLUGIN_PATH": plugin, "YOKE_DEVICES": "tutorial", "TORCH_EXTENSIONS_DIR": tmp_path}
    assert "[1.0, 4.0, 3.0] []" in run(sys.executable, "-c", script, env=env, cwd=tmp_path)


def fine_tune(*options, **variables):
    """The losses, the names of the ranks' devices, and the digest of the weights."""
    pytest.importorskip("transformers", reason="only the newest PyTorch has it installed")
    words = (*TORCHRUN, "--nproc-per-node=2", ROOT / "samples/torch_finetune/main.py", *options)
    output = run(*words, "--steps=3", "--tokens=32", env=variables)
    losses = [float(loss) for loss in re.findall(r"^step \d: loss (\S+)", output, re.MULTILINE)]
    assert len(losses) == 3
    devices = re.findall(r"^rank \d is on (.*)", output, re.MULTILINE)
    return losses, devices, re.search(r"SHA-256 of the weights: (\w+)", output)[1]


@pytest.fixture(scope="module")
def losses_of_gloo():
    losses, *_ = fine_tune("--backend=gloo", "--device=cpu")
    return pytest.approx(losses, rel=0, abs=1e-4)


@pytest.mark.full
def test_fine_tuning_on_sim_and_the_minimal_plugin_has_the_losses_of_gloo(losses_of_gloo):
    losses, *_ = fine_tune(YOKE_DEVICES="sim,minimal")
    assert losses == losses_of_gloo


@pytest.mark.full
def test_fine_tuning_with_a_rank_on_each_opencl_runtime_has_the_losses_of_gloo(losses_of_gloo):
    losses, devices, _ = fine_tune(**vendors.devices("pocl", "intel"))
    assert len(set(devices)) == 2
    assert losses == losses_of_gloo


@pytest.fixture(scope="module")
def weights_on_sim():
    return fine_tune("--deterministic", "--dropout", YOKE_DEVICES="sim:0,sim:1")[2]


@pytest.mark.full
@pytest.mark.parametrize("names", ["pocl", "intel", "cuda", "pocl intel", "cuda pocl", "intel sim"])
def test_deterministic_fine_tuning_has_the_same_weights_on_every_vendor(names, weights_on_sim):
    found = fine_tune("--deterministic", "--dropout", **vendors.devices(*names.split()))
    assert found[2] == weights_on_sim


@pytest.mark.full
def test_the_manuals_deterministic_run_has_those_weights(weights_on_sim):
    (block,) = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/operators.md").read_text(), re.DOTALL)
    script = block.replace("torchrun", " ".join(TORCHRUN)).strip() + " --steps=3 --tokens=32"
    assert weights_on_sim in run("bash", "-c", script, cwd=ROOT)


def test_the_manuals_python_runs(tmp_path):
    blocks = [
        block
        for page in ("README.md", "docs/pytorch.md", "docs/pytorch-device-module.md")
        for block in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    ]
    ending = "assert y.tolist() == [7] * 4\ndist.destroy_process_group()\n"
    (tmp_path / "train.py").write_text("".join(blocks[1:]) + ending)
    # Only PyTorch 2.11 needs the import.
    needless = "import torch_yoke" if torch.__version__ >= "2.16" else ""
    (tmp_path / "readme.py").write_text(blocks[0].replace(needless, ""))
    run(*TORCHRUN, "--nproc-per-node=2", "readme.py", cwd=tmp_path)
    assert "waiting for" in run(*TORCHRUN, "--nproc-per-node=2", "train.py", cwd=tmp_path)


def recover_as_in_the_manual(process, path):
    """Process 3 is killed, and then process 2, whose place process 4 takes."""
    page = (ROOT / "docs/pytorch-failure.md").read_text()
    shrinking, joining = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    dist.barrier()
    if process == 3:
        os.kill(os.getpid(), 9)
    exec(shrinking, names := {})
    assert names["total"] == 4
    dist.destroy_process_group()
    if not hasattr(dist, "_reconfigure"):
        return
    names |= {"store": dist.FileStore(path), "rank": min(process, 2), "size": 3}
    exec(joining, names := names | {"generation": 1 if process < 4 else 2})
    if process < 4:
        dist.barrier()
    if process == 2:
        os.kill(os.getpid(), 9)
    if process < 2:
        with pytest.raises(dist.DistBackendError):
            dist.barrier()
        names["join"](2)
    dist.all_reduce(total := torch.tensor(process))
    assert total == 5


def test_the_manuals_recovery_runs(tmp_path):
    statuses = [0, 0, -9 if hasattr(dist, "_reconfigure") else 0, -9, 0]
    on_ranks(5, recover_as_in_the_manual, str(tmp_path / "store"), statuses=statuses)
