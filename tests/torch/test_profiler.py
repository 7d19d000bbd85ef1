"""What PyTorch's profilers show of the device."""

import json

import pytest
import torch
from programs import python
from torch.autograd import DeviceType
from torch.profiler import ProfilerActivity, profile, record_function, schedule

BOTH = [ProfilerActivity.CPU, ProfilerActivity.PrivateUse1]
# PyTorch added the means to register a tracer together with this state.
needs_tracer = pytest.mark.skipif(
    not hasattr(torch.autograd.ProfilerState, "KINETO_PRIVATEUSE1"),
    reason="this PyTorch takes no tracer for an outside device",
)


def row(profiled, name):
    return next(one for one in profiled.key_averages() if one.key == name)


def work_in(profiled):
    on_device = (one for one in profiled.events() if one.device_type == DeviceType.PrivateUse1)
    return [one for one in on_device if not one.is_user_annotation]


def trace_of(profiled, folder):
    profiled.export_chrome_trace(str(folder / "trace.json"))
    return json.loads((folder / "trace.json").read_text())["traceEvents"]


@needs_tracer
def test_an_operator_has_the_time_of_its_work_by_default(device):
    x = torch.ones(64, 64, device=device)
    with profile() as profiled:
        x @ x
        torch.ones(3).sin()
    [work] = work_in(profiled)
    assert work.name.startswith("aten::mm (") and work.device_index == device.index
    assert row(profiled, "aten::mm").self_device_time_total == pytest.approx(work.device_time_total)
    assert work.device_time_total > 0
    assert row(profiled, "aten::sin").device_time_total == 0
    assert "Self YOKE" in profiled.key_averages().table(sort_by="self_device_time_total")


@needs_tracer
def test_the_trace_has_a_track_for_each_stream_and_an_arrow_from_each_operator(device, tmp_path):
    side = torch.Stream(device)
    with profile(activities=BOTH) as profiled:
        with record_function("outer"):
            x = torch.ones(64, 64).to(device)
            x.normal_()
        torch.yoke.synchronize(device)
        with torch.yoke.stream(side):
            (x @ x).cpu()
    events = trace_of(profiled, tmp_path)
    work = [one for one in events if one.get("cat") in ("kernel", "gpu_memcpy")]
    work.sort(key=lambda one: one["ts"])
    assert [(one["cat"], one["name"].split()[0], one["pid"], one["tid"]) for one in work] == [
        ("gpu_memcpy", "aten::_copy_from", device.index, 0),
        ("kernel", "aten::normal_", device.index, 0),
        ("kernel", "aten::mm", device.index, side.stream_id),
        ("gpu_memcpy", "aten::_copy_from", device.index, side.stream_id),
    ]
    operators = {one["args"]["External id"]: one for one in events if one.get("cat") == "cpu_op"}
    for one in work:
        operator = operators[one["args"]["External id"]]
        assert one["name"].startswith(operator["name"])
        # PyTorch's clock and the system's agree only roughly.
        assert operator["ts"] - 1000 < one["ts"] < work[-1]["ts"] + 1
        arrow = [end for end in events if end.get("id") == one["args"]["correlation"]]
        assert sorted(end["ph"] for end in arrow if end["cat"] == "ac2g") == ["f", "s"]
    [span] = (one for one in events if one.get("cat") == "gpu_user_annotation")
    assert span["name"] == "outer" and span["dur"] >= work[0]["dur"] + work[1]["dur"]
    names = {(one["pid"], one["args"].get("name", "").strip()) for one in events if "args" in one}
    assert (device.index, f"yoke:{device.index}") in names
    assert (device.index, f"stream {side.stream_id}") in names


@needs_tracer
def test_each_cycle_has_its_own_steps_with_their_backward_passes(device):
    x = torch.ones(8, 8, device=device, requires_grad=True)
    cycles = []

    def count(profiled):
        products = [one for one in work_in(profiled) if one.name.startswith("aten::mm ")]
        cycles.append((len(products), row(profiled, "MmBackward0").device_time_total > 0))

    steps = schedule(wait=1, warmup=1, active=2, repeat=2)
    with profile(activities=BOTH, schedule=steps, on_trace_ready=count) as profiled:
        for _ in range(8):
            torch.autograd.grad(x @ x, x, x.detach())
            profiled.step()
    assert cycles == [(6, True), (6, True)]


@needs_tracer
def test_only_the_activities_that_were_asked_for_are_recorded(device):
    x = torch.ones(8, 8, device=device)
    for activity, count in ((ProfilerActivity.PrivateUse1, 1), (ProfilerActivity.CPU, 0)):
        with profile(activities=[activity]) as profiled:
            x @ x
        assert len(work_in(profiled)) == count


def test_memory_is_reported_when_it_is_allocated_and_freed(device, tmp_path):
    x = torch.ones(64, 64, device=device)
    older = torch.empty(100, device=device)
    with profile(activities=BOTH, profile_memory=True) as profiled:
        product = x @ x
        del product, older
    assert row(profiled, "aten::mm").device_memory_usage == x.nbytes
    reports = [one["args"] for one in trace_of(profiled, tmp_path) if one["name"] == "[memory]"]
    own = [one for one in reports if one["Device Type"] == DeviceType.PrivateUse1.value]
    assert [one["Bytes"] for one in own[-2:]] == [-x.nbytes, -400]
    assert {one["Device Id"] for one in own} == {device.index}
    assert own[-1]["Total Allocated"] == torch.yoke.memory_allocated(device)


def test_the_legacy_profiler_times_operators_on_the_current_device(device):
    x = torch.ones(256, 256, device=device)
    with torch.yoke.device(device), torch.autograd.profiler.profile(use_device="yoke") as profiled:
        x @ x
    assert row(profiled, "aten::mm").device_time_total > 0


@needs_tracer
def test_neither_profiling_nor_sampling_waits_for_the_stream():
    script = """
import os, torch, torch_yoke
x = torch.full((8,), 0.5, device="yoke")
def sample():
    x.multinomial(1), x.multinomial(2), x.bernoulli(), torch.normal(x, x)
    torch.randperm(8, device="yoke")
# sim delays only the last 64 operations of a stream, so the delays are spread over several.
for stream in [torch.yoke.Stream() for _ in range(8)]:
    stream.wait_stream(torch.yoke.current_stream())
    with stream:
        for _ in range(50):
            x.mul_(1)
    torch.yoke.current_stream().wait_stream(stream)
last = torch.yoke.current_stream().record_event()
with torch.profiler.profile(profile_memory=True):
    sample()
    print(last.query(), flush=True)
    os._exit(0)
"""
    # The stream has over a minute of delays ahead of it, so the program ends within the profile.
    env = {"YOKE_DEVICES": "sim", "YOKE_SIM_DELAY": 1_000_000}
    assert python(script, env=env, timeout=120).splitlines()[0] == "False"
