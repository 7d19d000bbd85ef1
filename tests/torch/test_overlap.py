"""Tensors that share memory within one of the backend's calls."""

import random

import pytest
import torch
import torch.distributed as dist
from programs import on_ranks
from torch.testing import assert_close

DEVICE_NAMES = ["cpu", "yoke:1"]


def assert_group_works():
    dist.all_reduce(data := torch.ones(1))
    assert data.item() == dist.get_world_size()


def broadcasts(rank, device_name):
    def of(who):
        return torch.arange(6.0, device=device_name) + 10 * who

    for shape in (lambda data: data.expand(3, 6), lambda data: data.unfold(0, 3, 1)):
        dist.broadcast(shape(data := of(rank)), 0)
        assert_close(data, of(0))
        data = shape(of(0)) if rank == 0 else shape(of(1)).contiguous()
        dist.broadcast(data, 0)
        assert_close(data, shape(of(0)))
    if rank == 0:
        dist.broadcast(of(0), 0)
    else:
        with pytest.raises(ValueError, match=r"strides \[0\].*overlap"):
            dist.broadcast(torch.ones(1, device=device_name).expand(6), 0)
    assert_group_works()


@pytest.mark.parametrize("device_name", DEVICE_NAMES)
def test_a_broadcast_fills_an_expanded_tensor_if_the_values_fit(device_name):
    on_ranks(2, broadcasts, device_name)


def coalesced(call, *arguments):
    with dist._coalescing_manager():
        for one in arguments:
            call(*one)


def refusals(rank, device_name):
    def dense(length=4):
        return torch.ones(length, device=device_name)

    def batch(*operations):
        dist.batch_isend_irecv([dist.P2POp(call, data, 1 - rank) for call, data in operations])

    expanded, data = dense(1).expand(4), dense(8)
    for call in (
        lambda: dist.all_reduce(expanded),
        lambda: dist.all_reduce(data.unfold(0, 3, 2)),
        lambda: dist.reduce(expanded, 0),
        lambda: dist.all_gather([dense(), expanded], dense()),
        lambda: dist.all_gather([data[:4], data[3:7]], dense()),
        lambda: dist.all_gather_into_tensor(expanded, dense(2)),
        lambda: dist.reduce_scatter_tensor(expanded, dense(8)),
        lambda: dist.scatter(expanded, [dense(), dense()] if rank == 0 else None),
        lambda: dist.all_to_all_single(expanded, dense()),
        lambda: dist.all_to_all([data, data], [dense(8), dense(8)]),
        lambda: coalesced(dist.all_reduce, [data], [data[2:]]),
        lambda: coalesced(dist.all_gather_into_tensor, [data, dense()], [data[4:], dense(2)]),
        lambda: dist.irecv(expanded, 1 - rank),
        lambda: batch((dist.isend, data), (dist.irecv, data)),
        lambda: batch((dist.irecv, data[:4]), (dist.isend, data[3:7])),
        lambda: batch((dist.irecv, data), (dist.irecv, data)),
    ):
        with pytest.raises(ValueError, match="overlap"):
            call()
        assert_group_works()
    assert data.tolist() == [1] * 8
    with pytest.raises(ValueError if rank == 0 else dist.DistBackendError, match="overlap"):
        dist.gather(dense(), [dense(), expanded] if rank == 0 else None)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("device_name", DEVICE_NAMES)
def test_outputs_that_overlap_are_refused_before_anything_moves(device_name):
    on_ranks(2, refusals, device_name)


def shared_inputs(rank, device_name):
    def gather(output, block):
        dist.gather(block, list(output.chunk(2)) if rank == 0 else None)

    def both(call):
        return lambda *pairs: coalesced(call, *zip(pairs[::2], pairs[1::2], strict=True))

    # Each has a call, and the ranges of its outputs and inputs in turn.
    for call, ranges in (
        (dist.all_to_all_single, [(0, 4), (0, 4)]),
        (dist.all_to_all_single, [(1, 5), (0, 4)]),
        (dist.all_gather_into_tensor, [(0, 4), (1, 3)]),
        (dist.all_gather_into_tensor, [(0, 4), (2 * rank, 2 * rank + 2)]),
        (dist.reduce_scatter_tensor, [(0, 2), (0, 4)]),
        (dist.reduce_scatter_tensor, [(3, 5), (0, 4)]),
        (gather, [(0, 4), (1, 3)]),
        (both(dist.all_gather_into_tensor), [(0, 2), (4, 5), (2, 4), (0, 1)]),
        (both(dist.reduce_scatter_tensor), [(0, 1), (3, 5), (2, 3), (0, 2)]),
    ):
        for width in (1, 300_000):
            data = torch.randn(5, width).to(device_name)
            expected = data.clone()
            views = [data[begin:end] for begin, end in ranges]
            apart = [view.clone() for view in views]
            apart[::2] = [expected[begin:end] for begin, end in ranges[::2]]
            call(*apart)
            call(*views)
            assert torch.equal(data, expected), ranges

    grid = torch.full((3, 4), rank, device=device_name)
    swap = [(dist.isend, grid[:, 0]), (dist.irecv, grid[:, 1])]
    for work in dist.batch_isend_irecv([dist.P2POp(*one, 1 - rank) for one in swap]):
        work.wait()
    dist.all_gather([grid[:, 2], grid[:, 3]], grid[:, 0])
    assert grid.tolist() == 3 * [[rank, 1 - rank, 0, 1]]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("device_name", DEVICE_NAMES)
def test_an_input_may_overlap_an_output_and_columns_may_interleave(device_name):
    on_ranks(2, shared_inputs, device_name)


def random_views(rank):
    draw = random.Random(0).randrange
    places = torch.arange(200)
    for _ in range(2000):
        views = [
            places.as_strided(
                [draw(1, 4) for _ in range(3)], [draw(16) for _ in range(3)], draw(40)
            )
            for _ in range(draw(1, 3))
        ]
        used = torch.cat([view.flatten() for view in views]).tolist()
        try:
            dist.group.WORLD.allreduce_coalesced(views).wait()
        except ValueError:
            assert len(set(used)) < len(used), views
        else:
            assert len(set(used)) == len(used), views


def test_views_are_refused_exactly_if_they_share_an_element():
    on_ranks(1, random_views)
