"""The operators of PyTorch's own database, with their gradients, inside a graph."""

import functools
from unittest import mock

import operator_database as database
import pytest
import torch
from torch.utils._pytree import tree_leaves, tree_map


@pytest.mark.full
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("index", [1, 2], ids=["sim", "minimal"])
def test_each_operator_is_replayed_with_the_bits_of_eager_mode_or_is_refused(index):
    def call(op, arguments):
        first, args, kwargs = arguments
        results = tree_leaves(op.op(first, *args, **kwargs))
        outputs, inputs = (
            [one for one in values if torch.is_tensor(one) and one.requires_grad]
            for values in (results, tree_leaves(arguments))
        )
        if outputs and inputs:
            seeds = [torch.rand_like(output) for output in outputs]
            results += torch.autograd.grad(outputs, inputs, seeds, allow_unused=True)
        return [one.detach().clone() for one in results if torch.is_tensor(one) and one.is_yoke]

    replayed, refused = [], []
    for op in database.database.op_db:
        if not op.supports_dtype(torch.float32, "cpu") or op.name in database.UNDEFINED:
            continue
        # Some entries wrap the operator in a call that seeds the generators.
        with torch.yoke.device(index), mock.patch("torch.manual_seed"):
            try:
                sample = next(iter(op.sample_inputs("cpu", torch.float32, op.supports_autograd)))
                move = functools.partial(database.move, device=f"yoke:{index}", storages={})
                arguments = tree_map(move, (sample.input, sample.args, sample.kwargs))
                with torch.random.fork_rng([index], device_type="yoke"):
                    expected = call(op, arguments)
            except Exception:
                continue  # test_op_db.py has the operators that fail in eager mode.
            try:
                graph = torch.yoke.YokeGraph()
                with torch.yoke.graph(graph):
                    results = call(op, arguments)
            except RuntimeError as error:
                assert "is not permitted while a graph" in str(error), op.full_name
                refused.append(op.full_name)
                continue
            for result in results:
                result.fill_(3)
            graph.replay()
            torch.testing.assert_close(
                results, expected, rtol=0, atol=0, equal_nan=True, msg=op.full_name
            )
            replayed.append(op.full_name)
    print(f"{len(replayed)} operators are replayed, and these are refused: {refused}")
    assert len(replayed) >= 550
