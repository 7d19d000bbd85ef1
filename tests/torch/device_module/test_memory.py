"""The statistics, limits and pools of the caching allocator."""

import gc
import pickle
import random
import threading

import pytest
import torch
import torch_yoke  # noqa: F401
from programs import python
from torch.cuda._memory_viz import segsum

SIM = torch.device("yoke:1")
MIB = 1 << 20


def empty(size, device):
    return torch.empty(size, dtype=torch.uint8, device=device)


@pytest.fixture(autouse=True)
def _no_collection():
    """The collector would free other tests' tensors between two readings."""
    gc.disable()
    yield
    gc.enable()


def test_memory_is_counted_and_running_out_is_an_error(device):
    accelerator = torch.accelerator
    before = accelerator.memory_allocated(device)
    accelerator.reset_peak_memory_stats(device)
    accelerator.reset_accumulated_memory_stats(device)
    data = torch.empty(1 << 22, dtype=torch.uint8, device=device)
    assert accelerator.memory_stats(device)["allocation.all.allocated"] == 1
    assert 1 << 22 <= accelerator.memory_allocated(device) - before < 1 << 23
    del data
    assert accelerator.memory_allocated(device) == before
    assert accelerator.max_memory_allocated(device) >= before + (1 << 22)
    reserved = accelerator.memory_reserved(device)
    accelerator.empty_cache()
    assert accelerator.memory_reserved(device) < reserved
    with pytest.raises(torch.OutOfMemoryError, match="out of memory"):
        torch.empty(1 << 58, dtype=torch.uint8, device=device)


def test_a_plugin_may_say_how_much_memory_it_has():
    free, total = torch.accelerator.get_memory_info(SIM)
    assert 0 < free <= total == 16 << 30


def test_the_statistics_follow_each_allocation(device):
    torch.yoke.synchronize(device)
    torch.yoke.empty_cache()
    torch.yoke.reset_max_memory_allocated(device)
    torch.yoke.reset_accumulated_memory_stats(device)
    before = torch.yoke.memory_stats(device)
    small, large = empty(1001, device), empty(9 * MIB + 1, device)
    del large
    with pytest.raises(torch.yoke.OutOfMemoryError):
        empty(1 << 58, device)
    after = torch.yoke.memory_stats(device)
    change = {key: after[key] - before[key] for key in after}
    metrics = ("current", "peak", "allocated", "freed")
    both = 9 * MIB + 1002
    assert [change[f"requested_bytes.all.{one}"] for one in metrics] == [
        small.numel(),
        both,
        both,
        9 * MIB + 1,
    ]
    for kind in ("allocation", "active"):
        assert [change[f"{kind}.small_pool.{one}"] for one in metrics] == [1, 1, 1, 0]
        assert [change[f"{kind}.large_pool.{one}"] for one in metrics] == [0, 1, 1, 1]
    assert both < change["allocated_bytes.all.peak"] == change["active_bytes.all.peak"]
    assert change["num_ooms"] == 1
    assert change["num_device_alloc"] == change["segment.all.allocated"] >= 1
    assert after == torch.accelerator.memory_stats(device)
    nested = torch.yoke.memory_stats_as_nested_dict(device)
    assert nested["reserved_bytes"]["all"]["peak"] == torch.yoke.max_memory_reserved(device)

    summary = torch.yoke.memory_summary(device)
    assert f"{device}\nOut of memory: 1;" in summary
    assert "9.0 MiB" in summary
    assert "large pool" in summary
    assert "large pool" not in torch.yoke.memory_summary(device, abbreviated=True)


def test_the_statistics_and_the_snapshot_agree(device, tmp_path):
    choices = random.Random(1)
    side = torch.yoke.Stream(device)
    live = {}
    for step in range(300):
        tensor = empty(choices.choice([100, 5000, 200_000, 300_000, 3 * MIB]), device)
        if step % 5 == 0:
            tensor.record_stream(side)
        live[choices.randrange(40)] = tensor
    live.popitem()[1].record_stream(side)
    stats = torch.yoke.memory_stats(device)
    segments = [one for one in torch.yoke.memory_snapshot() if one["device"] == device.index]
    blocks = [block for one in segments for block in one["blocks"]]
    split = [
        block["size"]
        for one in segments
        for block in one["blocks"]
        if block["state"] == "inactive" and len(one["blocks"]) > 1
    ]
    for kind, expected in {
        "allocated_bytes": sum(one["allocated_size"] for one in segments),
        "active_bytes": sum(one["active_size"] for one in segments),
        "requested_bytes": sum(one["requested_size"] for one in segments),
        "allocation": sum(block["state"] == "active_allocated" for block in blocks),
        "inactive_split_bytes": sum(split),
        "inactive_split": len(split),
    }.items():
        assert stats[f"{kind}.all.current"] == expected != 0, kind
        assert expected == stats[f"{kind}.small_pool.current"] + stats[f"{kind}.large_pool.current"]
    assert stats["active_bytes.all.current"] > stats["allocated_bytes.all.current"]
    assert stats["reserved_bytes.all.current"] >= sum(one["total_size"] for one in segments)
    sizes = {block["address"]: block["requested_size"] for block in blocks}
    assert all(sizes[tensor.data_ptr()] == tensor.numel() for tensor in live.values())

    torch.yoke.memory._dump_snapshot(tmp_path / "snapshot")
    assert "total_allocated" in segsum(pickle.loads((tmp_path / "snapshot").read_bytes()))


def test_pinned_memory_has_statistics_of_its_own():
    torch.yoke.synchronize()
    torch.yoke.empty_cache()
    torch.yoke.reset_accumulated_host_memory_stats()
    torch.yoke.reset_peak_host_memory_stats()
    before = torch.yoke.host_memory_stats()
    torch.empty(64 * MIB, dtype=torch.uint8, pin_memory=True)
    after = torch.yoke.host_memory_stats()
    assert after["active_bytes.current"] == before["active_bytes.current"]
    assert after["active_bytes.peak"] == before["active_bytes.current"] + 64 * MIB
    assert after["active_requests.freed"] == after["num_host_alloc"] == 1


def test_every_plugin_has_free_and_total_memory(device):
    free, total = torch.yoke.mem_get_info(device)
    assert 64 * MIB < free <= total == torch.yoke.get_device_properties(device).total_memory
    assert torch.accelerator.get_memory_info(device)[1] == total


def test_the_memory_of_a_plugin_that_doesnt_say_is_measured():
    script = """if True:
        import torch, torch_yoke
        kept = torch.empty(30 << 20, dtype=torch.uint8, device="yoke")
        free, total = torch.yoke.mem_get_info()
        assert 99 <= total >> 20 <= 100
        assert (total - free) >> 20 == torch.yoke.device_memory_used() >> 20 == 30
        assert torch.yoke.memory_stats()["num_ooms"] == 0
        assert torch.yoke.max_memory_reserved() >> 20 == 30
        torch.empty(free - (1 << 20), dtype=torch.uint8, device="yoke")
    """
    settings = {"YOKE_SIM_MEMORY": "100M", "YOKE_SIM_DISABLE": "memory_use"}
    python(script, env={"YOKE_DEVICES": "sim"} | settings)


def test_the_fraction_of_memory_is_enforced(device):
    torch.yoke.synchronize(device)
    torch.yoke.empty_cache()
    _, total = torch.yoke.mem_get_info(device)
    fraction = (torch.yoke.memory_reserved(device) + 40 * MIB) / total
    try:
        torch.yoke.set_per_process_memory_fraction(fraction, device)
        assert torch.yoke.get_per_process_memory_fraction(str(device)) == fraction
        assert torch.yoke.get_per_process_memory_fraction(3) == 1
        empty(30 * MIB, device)
        retries = torch.yoke.memory_stats(device)["num_alloc_retries"]
        for limit in (fraction, 0.0):
            torch.yoke.set_per_process_memory_fraction(limit, device)
            with pytest.raises(torch.OutOfMemoryError, match="limit"):
                empty(total // 4, device)
        assert torch.yoke.memory_stats(device)["num_alloc_retries"] == retries + 2
    finally:
        torch.yoke.set_per_process_memory_fraction(1.0, device)
    empty(50 * MIB, device)
    for wrong, error in ((1.5, ValueError), (float("nan"), ValueError), ("1", TypeError)):
        with pytest.raises(error, match="fraction"):
            torch.yoke.set_per_process_memory_fraction(wrong, device)


def test_raw_memory_lasts_until_it_is_deleted(device):
    before = torch.yoke.memory_allocated(device)
    address = torch.yoke.caching_allocator_alloc(MIB, device, torch.yoke.Stream(device))
    assert torch.yoke.memory_allocated(device) >= before + MIB
    assert empty(MIB, device).data_ptr() != address
    torch.yoke.caching_allocator_delete(address)
    assert torch.yoke.memory_allocated(device) == before
    with pytest.raises(ValueError, match="freed already"):
        torch.yoke.caching_allocator_delete(address)


def test_a_pool_keeps_its_memory_to_itself_until_it_is_gone(device):
    pool, inner = torch.yoke.MemPool(), torch.yoke.MemPool()
    elsewhere = []
    with torch.yoke.use_mem_pool(pool, device):
        address = empty(5 * MIB, device).data_ptr()
        with torch.yoke.use_mem_pool(inner, device):
            assert empty(5 * MIB, device).data_ptr() != address
        thread = threading.Thread(target=lambda: elsewhere.append(empty(5 * MIB, device)))
        thread.start()
        thread.join(60)
        assert pool.use_count() == 2
    elsewhere.append(empty(5 * MIB, device))
    assert address not in [tensor.data_ptr() for tensor in elsewhere]
    torch.yoke.synchronize(device)
    torch.yoke.empty_cache()
    assert [one["address"] for one in pool.snapshot()] == [address]
    with torch.yoke.use_mem_pool(pool, device):
        survivor = empty(5 * MIB, device).fill_(7)
    assert survivor.data_ptr() == address
    del pool
    assert survivor[-1].item() == 7
    del survivor
    torch.yoke.empty_cache()
    assert address not in [one["address"] for one in torch.yoke.memory_snapshot()]
    with pytest.raises(NotImplementedError, match="use_on_oom"):
        torch.yoke.MemPool(use_on_oom=True)
