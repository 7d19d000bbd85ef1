"""Memory, copies, streams and files."""

import io
import itertools

import pytest
import torch
import torch_yoke
from programs import python
from torch import nn
from torch.testing import assert_close

OTHER_SIM = torch.device("yoke:3")
DEVICE_NAMES = ["cpu", "yoke:0", "yoke:1", "yoke:2", "yoke:3"]


def test_several_plugins_appear_together():
    assert torch.accelerator.current_accelerator().type == "yoke"
    count = torch.accelerator.device_count()
    names = [torch.yoke.get_device_properties(index).plugin_device for index in range(count)]
    assert names == ["cpu:0", "sim:0", "minimal:0", "sim:1"]
    with torch.yoke.device(2):
        assert torch.ones(1, device="yoke").device == torch.device("yoke:2")
    assert torch.ones(1).yoke().device == torch.device("yoke:0")
    with pytest.raises(RuntimeError, match=r"no device yoke:4.*YOKE_DEVICES"):
        torch.ones(1, device="yoke:4")


def test_the_setting_chooses_the_devices():
    script = """if True:
        import os, torch, torch_yoke
        for setting in ("acme:0", "sim:9", "sim, sim:0", ""):
            os.environ["YOKE_DEVICES"] = setting
            try:
                torch.ones(1, device="yoke")
            except RuntimeError as error:
                print(error)
        print(torch.yoke.device_count(), torch.yoke.get_device_properties().plugin_device)
    """
    hidden = {"CUDA_VISIBLE_DEVICES": "", "HIP_VISIBLE_DEVICES": "-1"}
    lines = python(script, env={"YOKE_PLUGIN_PATH": ""} | hidden).splitlines()
    assert lines[0].startswith("YOKE_DEVICES=acme:0: ")
    assert lines[1].startswith("YOKE_DEVICES=sim:9: ")
    assert lines[2:] == ["YOKE_DEVICES=sim, sim:0 has sim:0 twice", "1 cpu:0"]


def test_there_are_at_most_64_devices():
    script = """if True:
        import os, torch, torch_yoke
        sims = ",".join(f"sim:{index}" for index in range(64))
        for setting in ("cpu," + sims, sims):
            os.environ["YOKE_DEVICES"] = setting
            try:
                print((torch.ones(1, device="yoke:63") + 1).item())
            except RuntimeError as error:
                print(error)
    """
    refusal, result = python(script, env={"YOKE_SIM_DEVICES": "64"}).splitlines()
    assert "65 devices" in refusal
    assert "at most 64" in refusal
    assert result == "2.0"


def test_accelerators_are_the_default():
    script = """if True:
        import torch, torch_yoke
        print(*map(torch.yoke.get_device_properties, range(torch.yoke.device_count())))
    """
    output = python(script, env={"YOKE_DEVICES": ""})
    assert "'minimal:0'" in output
    assert "'cpu:0'" not in output
    assert "'sim:0'" not in output


@pytest.mark.parametrize(
    ("source", "target"), list(itertools.product(DEVICE_NAMES, DEVICE_NAMES))[1:]
)
def test_copies_keep_values_whatever_the_strides_and_types(source, target):
    values = torch.randn(6, 5, dtype=torch.complex64)
    changes = [
        lambda t: t,
        lambda t: t.t(),
        lambda t: t[1::2, 2:],
        lambda t: t.conj(),
        lambda t: t.conj().imag,
        lambda t: t[2].expand(4, 5),
        lambda t: t[3:3],
        lambda t: t[2, 3],
    ]
    for change in changes:
        expected = change(values)
        assert_close(change(values.to(source)).to(target, copy=True).cpu(), expected)
        frame = torch.zeros(*expected.shape, 3, dtype=torch.complex128, device=target)
        frame[..., 1] = change(values.to(source))
        assert_close(frame.cpu()[..., 1], expected, check_dtype=False)
        assert not frame.cpu()[..., ::2].any()


def test_resizing_keeps_the_data(device):
    values = torch.arange(6.0, device=device)
    values.resize_(100_000)
    assert values[:6].tolist() == [0, 1, 2, 3, 4, 5]
    values.untyped_storage().resize_(8)
    assert values[:2].tolist() == [0, 1]
    with pytest.raises(RuntimeError, match="storage"):
        values.sum()
    out = torch.empty(0, device=device)
    torch.nonzero(torch.tensor([0, 1, 1], device=device), out=(out := out.long()))
    assert out.tolist() == [[1], [2]]


@pytest.mark.parametrize("dtype", [torch.float16, torch.complex64, torch.int32, torch.bool])
def test_new_memory_is_filled_as_the_cpus_is_in_deterministic_mode(device, dtype):
    def made_on(device_name):
        zeros = torch.zeros(3, dtype=dtype, device=device_name)
        return [
            zeros.new_empty(5),
            torch.empty_like(zeros),
            torch.empty_strided((2, 3), (1, 4), dtype=dtype, device=device_name),
            zeros.clone().resize_(1000),
        ]

    torch.use_deterministic_algorithms(True)
    try:
        assert_close(made_on(device), made_on("cpu"), equal_nan=True, check_device=False)
    finally:
        torch.use_deterministic_algorithms(False)


def test_factories_follow_the_default_device_and_type_and_inference_mode(device):
    torch.set_default_dtype(torch.float64)
    try:
        with device, torch.inference_mode():
            made = [torch.empty(2), torch.empty_strided((2,), (2,)), torch.randn(2), torch.eye(2)]
            assert torch.yoke.get_rng_state().is_cpu
            with pytest.raises(RuntimeError, match="pinned"):
                torch.empty(2, pin_memory=True)
    finally:
        torch.set_default_dtype(torch.float32)
    assert {(one.device, one.dtype, one.is_inference()) for one in made} == {
        (device, torch.float64, True)
    }


def test_pinned_memory_is_copied_without_blocking(device):
    with torch.yoke.device(device):
        pinned = torch.arange(1e5).pin_memory()
        assert pinned.is_pinned()
        assert not torch.ones(1).is_pinned()
        for _ in range(10):
            # The source is freed at once, and its memory asked for again.
            there = (pinned + 1).pin_memory().to(device, non_blocking=True)
            torch.zeros(100_000, pin_memory=True)
            back = there.to("cpu", non_blocking=True)
            torch.accelerator.synchronize()
            assert back.is_pinned()
            assert_close(back, pinned + 1)


def test_synchronize_leaves_no_work_on_the_device(device):
    with torch.yoke.device(device):
        pinned = torch.ones(1 << 22).pin_memory()
        there = torch.empty_like(pinned, device=device)
        for synchronize in (torch.accelerator.synchronize, torch.yoke.synchronize):
            for _ in range(20):
                there.copy_(pinned, non_blocking=True)
            synchronize()
            assert torch.accelerator.current_stream().query()


def test_streams_and_events_order_work(device):
    side = torch.Stream(device, priority=-1)
    assert side != torch.accelerator.current_stream(device) == torch.yoke.default_stream(device)
    start, end = (torch.Event(device, enable_timing=True) for _ in range(2))
    assert end.query()
    for value in range(20):
        with side:
            start.record()
            data = torch.empty(1 << 18, device=device).fill_(value).clone()
            end.record()
        torch.accelerator.current_stream(device).wait_event(end)
        data.record_stream(torch.accelerator.current_stream(device))
        assert data.clone()[-1].item() == value
        assert 0 < start.elapsed_time(end) < 60_000
    side.wait_stream(torch.accelerator.current_stream(device))
    side.synchronize()
    assert side.query()


def test_slow_work_on_a_stream_holds_up_neither_the_host_nor_other_elements():
    script = """if True:
        import torch, torch_yoke
        main, side = torch.accelerator.current_stream(), torch.Stream("yoke")
        pinned, room = torch.ones(8).pin_memory(), torch.empty(8, device="yoke")
        with side:
            data = torch.empty(1 << 20, device="yoke")
        for _ in range(200):
            room.copy_(pinned, non_blocking=True)
        data.record_stream(main)
        address = data.data_ptr()
        del data
        with side:
            assert torch.empty(1 << 20, device="yoke").data_ptr() != address
        assert not main.query()
        main.synchronize()

        grid = torch.ones(3, 8, device="yoke")
        row = grid[1]
        for value in range(2, 12):
            main.synchronize()
            with side:
                row.fill_(value)
            grid[::2].add_(1)
            side.synchronize()
            assert grid.tolist() == [[value] * 8] * 3
    """
    python(script, env={"YOKE_DEVICES": "sim", "YOKE_SIM_DELAY": "50000"})


def test_saving_keeps_the_device_and_what_is_shared(device):
    whole = torch.arange(12.0, device=device)
    file = io.BytesIO()
    torch.save({"whole": whole, "part": whole[4:].view(2, 4).t()}, file)
    for where, expected in ((None, device), ("cpu", torch.device("cpu")), (OTHER_SIM, OTHER_SIM)):
        loaded = torch.load(io.BytesIO(file.getvalue()), map_location=where)
        assert loaded["part"].device == expected
        loaded["part"].zero_()
        assert loaded["whole"].tolist() == [0, 1, 2, 3] + [0] * 8


def test_moving_a_module_keeps_tied_weights(device):
    model = nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2))
    weight = model[1].weight = model[0].weight
    model.to(device)
    assert model[0].weight is model[1].weight is weight
    assert weight.device == device


def test_a_forked_loader_feeds_the_device(device):
    torch.ones(1, device=device)
    loader = torch.utils.data.DataLoader(range(8), 4, num_workers=1, pin_memory=True, timeout=120)
    assert [batch.to(device, non_blocking=True).sum().item() for batch in loader] == [6, 22]


def test_the_host_copies_no_input_that_it_can_address():
    data = torch.ones(1 << 20, device="yoke:0")
    tail = data[-1:]
    seen = []
    with torch.library._scoped_library("yoke_test", "FRAGMENT") as library:
        library.define("look(Tensor a) -> Tensor")
        library.impl(
            "look", lambda a: seen.extend([a.data_ptr(), (b := a + 1).data_ptr()]) or b, "CPU"
        )
        torch_yoke.fallback_report(reset=True)
        assert torch.ops.yoke_test.look(tail).tolist() == [2]
    assert seen[0] == tail.data_ptr()
    assert [row.operator for row in torch_yoke.fallback_report()] == ["yoke_test::look"]
