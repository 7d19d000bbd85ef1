"""torch.yoke has what torch.cuda and torch.xpu share, and its streams and guards act as theirs."""

import importlib
import inspect

import pytest
import torch
import torch_yoke  # noqa: F401

NO_SENSORS = "no hook reports a device's sensors, load or processes"
NO_BINARIES = "kernels are compiled when they are first used, so the package holds no architectures"
LEFT_OUT = {
    "change_current_allocator": "a plugin is the way to replace the allocator",
    "clock_rate": NO_SENSORS,
    "get_arch_list": NO_BINARIES,
    "get_gencode_flags": NO_BINARIES,
    "get_stream_from_external": "PyTorch's streams last as long as the process, and Yoke waits for "
    "all of them, so it would use a vendor's stream after its owner has destroyed it",
    "list_gpu_processes": NO_SENSORS,
    "memory_usage": NO_SENSORS,
    "power_draw": NO_SENSORS,
    "temperature": NO_SENSORS,
    "utilization": NO_SENSORS,
}
# XPU lacks these, but FSDP, transformers, accelerate or Lightning use them on a device's module.
FROM_CUDA = [
    "amp",
    "default_stream",
    "memory_summary",
    "OutOfMemoryError",
    "reset_max_memory_allocated",
]


def shared_names(suffix):
    cuda, xpu = (importlib.import_module(f"torch.{kind}{suffix}") for kind in ("cuda", "xpu"))

    def is_own(module, name):
        home = getattr(getattr(module, name), "__module__", None) or ""
        return home.startswith(module.__name__) or name in getattr(module, "__all__", ())

    names = {name for name in set(dir(cuda)) & set(dir(xpu)) if not name.startswith("_")}
    return cuda, xpu, {name for name in names if is_own(cuda, name) and is_own(xpu, name)}


@pytest.mark.parametrize("suffix", ["", ".memory", ".random", ".graphs", ".streams"])
def test_what_cuda_and_xpu_share_is_there_and_takes_the_same_arguments(suffix):
    cuda, xpu, names = shared_names(suffix)
    own = importlib.import_module("torch.yoke" + suffix)
    assert len(names) >= 2
    assert {name for name in names if not hasattr(own, name)} == names & LEFT_OUT.keys()
    for name in names - LEFT_OUT.keys():
        assert getattr(own, name) is getattr(torch.yoke, name) or name == "default_generators"
        if not callable(getattr(own, name)):
            continue
        ours, *theirs = (
            list(inspect.signature(getattr(module, name)).parameters.values())
            for module in (own, cuda, xpu)
        )
        shared = list(zip(*theirs, strict=False))
        assert len(ours) >= len(shared), name
        assert all(extra.default is not extra.empty for extra in ours[len(shared) :]), name
        for mine, (first, second) in zip(ours, shared, strict=False):
            assert mine.name == first.name or first.name != second.name, name
            assert mine.default is not mine.empty or first.default is first.empty, name


def test_what_libraries_take_from_cuda_alone_is_there():
    assert [name for name in FROM_CUDA if not hasattr(torch.yoke, name)] == []


def test_a_device_is_named_in_any_of_four_ways(device):
    with torch.yoke.device(device):
        kept = torch.empty(1000, device=device)
        for function in (
            torch.yoke.memory_allocated,
            torch.yoke.get_device_name,
            torch.yoke.current_stream,
            lambda way: torch.yoke.get_rng_state(way).tolist(),
            lambda way: torch.yoke.mem_get_info(way)[1],
        ):
            answers = [function(way) for way in (kept.device, str(device), device.index, "yoke")]
            assert answers == [function(None)] * 4
    for wrong, error in (("cpu", ValueError), (4, ValueError), (1.0, TypeError)):
        with pytest.raises(error, match="device"):
            torch.yoke.memory_stats(wrong)


def test_guards_nest_and_can_be_used_again():
    side = torch.yoke.Stream("yoke:1", priority=-1)
    on_side, on_last = torch.yoke.StreamContext(side), torch.yoke.device(3)
    for _ in range(2):
        with on_last, on_side, on_side:
            assert torch.yoke.current_stream() == side
            assert torch.yoke.current_stream().priority == -1
            with torch.yoke.device_of(torch.empty(1, device="yoke:2").untyped_storage()):
                assert torch.yoke.Stream().device == torch.device("yoke:2")
            with torch.yoke.device_of(torch.empty(1)), torch.yoke.stream(None):
                torch.yoke.set_device(-1)
                assert torch.yoke.current_device() == 1
        assert torch.yoke.current_device() == 0
        assert torch.yoke.current_stream(1) == torch.yoke.default_stream(1) != side
    assert isinstance(torch.yoke.current_stream(), torch.yoke.Stream)
    assert torch.yoke.Stream(2).priority == 0


def test_events_take_cudas_arguments(device):
    with torch.yoke.device(device):
        start, end = torch.yoke.Event(True), torch.yoke.Event(enable_timing=True)
        start.record()
        torch.ones(1 << 16, device=device)
        end.record()
        end.synchronize()
    assert isinstance(end, torch.yoke.Event)
    assert end.device == device
    assert start.elapsed_time(end) > 0
    with pytest.raises(NotImplementedError, match="another process"):
        torch.yoke.Event(interprocess=True)


def test_only_devices_of_one_plugin_are_peers():
    pairs = [(one, other) for one in range(4) for other in range(4)]
    assert [pair for pair in pairs if torch.yoke.can_device_access_peer(*pair)] == [(1, 3), (3, 1)]


def test_the_capability_has_the_properties_and_the_types():
    capability = torch.yoke.get_device_capability("yoke:1")
    assert (capability["plugin_device"], capability["total_memory"]) == ("sim:0", 16 << 30)
    assert torch.bfloat16 in capability["supported_dtypes"]


def test_amp_is_for_this_device(device):
    from torch.yoke.amp import GradScaler, autocast, custom_bwd, custom_fwd

    class Double(torch.autograd.Function):
        @staticmethod
        @custom_fwd(cast_inputs=torch.float32)
        def forward(context, x):
            assert x.dtype == torch.float32
            return 2 * x

        @staticmethod
        @custom_bwd
        def backward(context, seed):
            return 2 * seed

    weight = torch.ones(2, 2, device=device, requires_grad=True)
    scaler = GradScaler(4.0)
    with autocast():
        product = weight @ torch.eye(2, device=device)
        loss = Double.apply(product).sum()
    assert product.dtype == torch.float16
    scaler.scale(loss).backward()
    assert weight.grad.tolist() == [[8, 8], [8, 8]]
    scaler.step(torch.optim.SGD([weight], 0.25))
    assert weight.tolist() == [[0.5, 0.5], [0.5, 0.5]]
