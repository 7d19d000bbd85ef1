"""torch_yoke beside PyTorch's own accelerators, several plugins for one GPU, and graph capture."""

import sys
from pathlib import Path

import pytest
import torch
import torch.distributed as dist
import torch_yoke
from programs import ROOT, Sim, on_ranks, python, run

PACKAGE = Path(torch_yoke.__file__).parent


def test_the_import_leaves_pytorchs_accelerator_alone_unless_asked():
    script = """if True:
        import os, pathlib, torch, torch.distributed as dist
        from unittest.mock import patch

        def report(setting, *patches):
            if os.fork():
                return os.wait()
            os.environ["YOKE_DEVICES"] = setting
            for one in patches:
                one.start()
            import torch_yoke
            patch.stopall()
            dist.init_process_group("yoke", store=dist.HashStore(), rank=0, world_size=1)
            dist.all_reduce(torch.ones(1))
            accelerator = torch.accelerator.current_accelerator()
            print(getattr(accelerator, "type", None) == "yoke", hasattr(torch, "yoke"), flush=True)
            os._exit(0)

        def having(node):
            found = lambda folder, pattern: [node] if node.match(f"{folder}/{pattern}") else []
            return patch.object(pathlib.Path, "glob", found)

        def build(**versions):
            return patch.multiple(torch.version, **dict(cuda=None, hip=None, xpu=None) | versions)

        cuda = patch("torch.cuda.is_available", lambda: True)
        untouched = patch("torch.cuda.is_available", os.abort)
        report("", cuda)
        report("", patch("torch.xpu.is_available", lambda: True))
        report("", untouched, build(cuda="13.0"), having(pathlib.Path("/dev/nvidia3")))
        report(" ", untouched, build(hip="7.0"), having(pathlib.Path("/dev/kfd")))
        report("", untouched, build(xpu="2025"), having(pathlib.Path("/dev/dri/renderD128")))
        report("all", cuda)
        report("sim", cuda)
        report("", build(cuda="13.0"), having(pathlib.Path("/dev/kfd")))
    """
    output = python(script, env={"CUDA_VISIBLE_DEVICES": ""})
    assert output.splitlines() == 5 * ["False False"] + 3 * ["True True"]


def build_plugin(folder, name, description, count=1, has_more_hooks=False):
    source = (ROOT / "samples/minimal_plugin/minimal.c").read_text()
    source = source.replace('"minimal"', f'"{name}"').replace("*devices = 1", f"*devices = {count}")
    source = source.replace("info->alignment =", f"{description}; info->alignment =")
    if has_more_hooks:
        hook = "static YokeStatus wait(void* state, int32_t device) { return YOKE_OK; }\n"
        source = source.replace("static YokeStatus count", hook + "static YokeStatus count")
        source = source.replace(".count = count", ".count = count, .synchronize = wait")
    options = ("-shared", "-fPIC", f"-I{PACKAGE}/include", "-xc", "-")
    run("cc", *options, "-o", folder / f"libyoke_{name}.so", input=source)


def test_a_gpu_that_two_plugins_drive_is_listed_once(tmp_path):
    build_plugin(tmp_path, "a_generic", "info->uuid[15] = 1 + device", count=2)
    build_plugin(tmp_path, "b_vendor", "info->uuid[15] = 2", has_more_hooks=True)
    build_plugin(tmp_path, "c_partitions", "info->pci_address = 0xc100", count=2)
    build_plugin(tmp_path, "d_same_card", "info->pci_address = 0xc100")
    build_plugin(tmp_path, "e_other_card", "info->pci_address = 0xc200")
    build_plugin(tmp_path, "f_same_identity", 'strcpy(info->identity, "e_other_card-0")')
    script = """if True:
        import torch, torch_yoke
        for index in range(torch.yoke.device_count()):
            print(torch.yoke.get_device_properties(index).plugin_device)
    """
    listed = python(script, env={"YOKE_PLUGIN_PATH": tmp_path, "YOKE_DEVICES": "all"}).split()
    assert [name for name in listed if name[1] == "_"] == [
        "a_generic:0",
        "b_vendor:0",
        "c_partitions:0",
        "c_partitions:1",
        "e_other_card:0",
    ]


def calls_in_a_capture(rank):
    data = torch.ones(4, device="yoke:1")
    sim = Sim()
    with torch.Stream(data.device) as stream:
        torch.accelerator.synchronize(data.device)
        sim.begin_capture(stream.native_handle)
        for call in (
            lambda: dist.all_reduce(data),
            lambda: dist.broadcast(data, 0, async_op=True),
            lambda: dist.isend(data, 1 - rank),
            lambda: dist.irecv(data, 1 - rank),
        ):
            with pytest.raises(RuntimeError, match="yoke:1 is being captured"):
                call()
        assert sim.end_capture(stream.native_handle) == 0
        dist.all_reduce(data)
        assert data.tolist() == [2, 2, 2, 2]


def test_a_call_that_needs_the_host_raises_in_a_capture_and_the_group_goes_on():
    if not hasattr(torch.Stream, "native_handle"):
        pytest.skip("this PyTorch doesn't give a stream's native handle")
    on_ranks(2, calls_in_a_capture)


@pytest.mark.full
def test_xpu_tensors_go_through_the_host(tmp_path):
    script = Path(__file__).with_name("xpu_ranks.py")
    run(sys.executable, script, env={"TORCH_EXTENSIONS_DIR": tmp_path, "YOKE_DEVICES": "none"})
