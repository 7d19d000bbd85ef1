"""What `torch.ops.yoke.all_reduce` needs from Python: the default group, and its place in a graph.

backend/direct/all_reduce.cpp defines the operator.
"""

import contextlib
from types import ModuleType
from typing import Any

import torch
import torch.distributed as dist
from torch._higher_order_ops import effects
from torch.distributed import distributed_c10d

from . import _C
from ._patching import Function, after_import, wrap


def _note_default_group(group: dist.ProcessGroup | None) -> None:
    name = None
    # A group that the program has constructed itself may have no name.
    with contextlib.suppress(RuntimeError):
        name = getattr(group, "group_name", None)
    _C.set_default_group_name(name)


def _follow_default_group() -> None:
    world: Any = distributed_c10d._World
    original = world.default_pg

    def set_default_group(self: object, group: dist.ProcessGroup | None) -> None:
        original.fset(self, group)
        _note_default_group(group)

    world.default_pg = original.setter(set_default_group)
    _note_default_group(distributed_c10d._world.default_pg)


def _lower_as_collective(lowering: ModuleType) -> None:
    """Inductor keeps the order of its own kind of collective, which dist.all_reduce becomes too."""
    operator = torch.ops.yoke.all_reduce.default

    def lower(*args: Any, **kwargs: Any) -> Any:
        ir = lowering.ir
        return ir.TensorBox.create(
            ir._CollectiveKernel.create_out_of_place(operator, *args, **kwargs)
        )

    lowering.register_lowering(operator, type_promotion_kind=None)(lower)


def _group_size(original: Function, node: Any) -> Any:
    """Inductor's estimates of time expect each collective to name its group."""
    if getattr(node, "op_overload", None) is not torch.ops.yoke.all_reduce.default:
        return original(node)
    args, kwargs = node.unflatten_args(node.inputs, node.constant_args)
    name = args[2] if len(args) > 2 else kwargs.get("group_name")
    return dist.get_world_size() if name is None else distributed_c10d._get_group_size_by_name(name)


def register() -> None:
    _follow_default_group()
    # No pass may drop, repeat, merge or reorder calls with an effect, since other ranks wait.
    effects._register_effectful_op(torch.ops.yoke.all_reduce.default, effects._EffectType.ORDERED)
    after_import("torch._inductor.lowering", _lower_as_collective)
    after_import(
        "torch._inductor.comm_analysis",
        lambda analysis: wrap(analysis, "get_collective_group_size", _group_size),
    )
