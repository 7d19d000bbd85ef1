"""Replaces each chain of pointwise operators in a graph of ATen operators with one kernel.

The operators of a group all have one shape. A group waits, and can grow, until something outside it
needs one of its results. After that it still takes an operator whose other inputs were ready before
it. So no group depends on itself, and all other operators keep their order.
"""

import functools
import operator
from collections.abc import Sequence
from typing import Any, TypeGuard

import torch
from torch._ops import OpOverload
from torch.fx import Graph, GraphModule, Node
from torch.fx.node import map_arg

from . import _C
from ._patching import Function

aten = torch.ops.aten

_COPIES = (aten.clone.default, aten._to_copy.default, torch.ops.prims.convert_element_type.default)
_EXAMPLES = {torch.SymInt: 1, torch.SymFloat: 1.0, torch.SymBool: True}
# A longer kernel saves little more, and takes the device's compiler long.
_MOST_OPERATORS = 32


def _one_by_one(function: Function, *args: Any, **kwargs: Any) -> list[Any]:
    count = next(len(arg) for arg in args if isinstance(arg, list | tuple))
    columns = [arg if isinstance(arg, list | tuple) else [arg] * count for arg in args]
    return [function(*row, **kwargs) for row in zip(*columns, strict=True)]


# An optimizer's step can be fused once its operators on lists are taken apart.
DECOMPOSITIONS: dict[OpOverload, Function] = {
    getattr(packet, overload): functools.partial(_one_by_one, getattr(torch, name))
    for name in ("add", "sub", "mul", "div", "neg", "sqrt", "reciprocal", "pow", "lerp")
    for packet in [getattr(aten, f"_foreach_{name}")]
    for overload in packet.overloads()
    if not overload.endswith("out")
}


def _arguments(node: Node) -> list[Any]:
    """Returns all of an operator's arguments, in the order of its schema."""
    assert isinstance(node.target, OpOverload)
    if node.target in _COPIES:
        return [node.args[0]]
    rest = node.target._schema.arguments[len(node.args) :]
    return [*node.args, *(node.kwargs.get(each.name, each.default_value) for each in rest)]


def _hint(size: int | torch.SymInt) -> int | None:
    """Returns the size in the traced call, without a guard on it, or None if it depends on data."""
    hint = size if isinstance(size, int) else size.node.hint
    return hint if isinstance(hint, int) else None


def _is_on_device(value: object) -> TypeGuard[torch.Tensor]:
    """Returns whether it is a yoke tensor whose layout the trace knows."""
    if not isinstance(value, torch.Tensor) or value.device.type != "yoke":
        return False
    return None not in map(_hint, (*value.shape, *value.stride()))


def _axes_by_stride(tensor: torch.Tensor) -> list[int]:
    strides, sizes = (list(map(_hint, values)) for values in (tensor.stride(), tensor.shape))
    return sorted(range(tensor.dim()), key=lambda axis: (strides[axis], sizes[axis] != 1))


def _kind(node: Node) -> tuple[object, ...] | None:
    """Returns what the operators of a group have in common, or None for one that joins no group."""
    value = node.meta.get("val")
    if not isinstance(node.target, OpOverload) or not _is_on_device(value) or _is_barrier(node):
        return None
    if not all(isinstance(each, Node | int | float | str | None) for each in _arguments(node)):
        return None
    kinds = (torch.Tensor, int, float, *_EXAMPLES)
    if not all(isinstance(each.meta.get("val"), kinds) for each in node.all_input_nodes):
        return None
    return (value.device, *map(str, value.shape)) if _Group([node]).kernel else None


def _is_barrier(node: Node) -> bool:
    """Returns whether the node may write to a tensor, so that no operator may move past it."""
    if isinstance(node.target, OpOverload):
        return node.target._schema.is_mutable or node.target.namespace not in ("aten", "prims")
    is_size = isinstance(node.meta.get("val"), (int, float, *_EXAMPLES))
    return not (
        node.op in ("placeholder", "get_attr") or node.target is operator.getitem or is_size
    )


class _Group:
    """Operators in an order in which they can run. `kernel` is None if no kernel can do them."""

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        inside = set(nodes)
        sources = dict.fromkeys(source for node in nodes for source in node.all_input_nodes)
        self.inputs = [source for source in sources if source not in inside]
        self.outputs = [node for node in nodes if not node.users or node.users.keys() - inside]
        self._layouts = [_axes_by_stride(node.meta["val"]) for node in self.outputs]
        self.kernel = self._plan() if len(nodes) <= _MOST_OPERATORS else None

    def _plan(self) -> _C.Fusion | None:
        index = {node: i for i, node in enumerate(self.inputs + self.nodes)}
        values = [_EXAMPLES.get(type(node.meta["val"]), node.meta["val"]) for node in index]

        def index_of(argument: object) -> int:
            if isinstance(argument, Node):
                return index[argument]
            values.append(argument)
            return len(values) - 1

        steps = []
        for node in self.nodes:
            assert isinstance(node.target, OpOverload)
            schema = None if node.target in _COPIES else node.target._schema
            steps.append((schema, list(map(index_of, _arguments(node))), index[node]))
        outputs = list(zip(map(index.__getitem__, self.outputs), self._layouts, strict=True))
        return _C.Fusion.plan(values, len(self.inputs), steps, outputs)

    def function(self) -> Function:
        assert self.kernel
        run = self.kernel.run

        def fused(*inputs: Any) -> list[Any]:
            return run(inputs) or self._run_one_by_one(inputs)

        return fused

    def _run_one_by_one(self, inputs: Sequence[Any]) -> list[Any]:
        values = dict(zip(self.inputs, inputs, strict=True))
        for node in self.nodes:
            assert callable(node.target)
            args, kwargs = map_arg((node.args, node.kwargs), values.__getitem__)
            values[node] = node.target(*args, **kwargs)
        results = zip(self.outputs, self._layouts, strict=True)
        return [_laid_out(values[node], axes[::-1]) for node, axes in results]


class _Schedule:
    """Puts a graph's nodes in `order`, where each entry is a group or any single node."""

    def __init__(self, graph: Graph) -> None:
        self.order: list[list[Node]] = []
        self._place: dict[Node, int] = {}
        self._waiting: dict[Node, list[Node]] = {}
        self._kinds: dict[Node, object] = {}
        self._barrier = -1
        for node in graph.nodes:
            self._add(node)

    def _add(self, node: Node) -> None:
        kind = self._kinds[node] = _kind(node)
        sources = node.all_input_nodes
        group = [node]
        for source in sources:
            other = self._waiting.get(source)
            if kind and other and self._kinds[source] == kind and source not in group:
                group = other + group if _Group(other + group).kernel else group
        is_barrier = _is_barrier(node)
        for source in list(self._waiting) if is_barrier else sources:
            if source in self._waiting and source not in group:
                self._put(self._waiting[source], len(self.order))
        if not kind:
            self._put(group, len(self.order))
            self._barrier = self._place[node] if is_barrier else self._barrier
        elif not self._join_earlier(group):
            self._waiting.update(dict.fromkeys(group, group))

    def _join_earlier(self, group: list[Node]) -> bool:
        """Adds the group to the one that gives its last input, if one kernel can do both."""
        sources = {source for node in group for source in node.all_input_nodes}.difference(group)
        place = max(map(self._place.__getitem__, sources))
        earlier = self.order[place]
        if place <= self._barrier or self._kinds[earlier[0]] != self._kinds[group[0]]:
            return False
        if not _Group(earlier + group).kernel:
            return False
        self._put(group, place)
        return True

    def _put(self, nodes: list[Node], place: int) -> None:
        if place == len(self.order):
            self.order.append([])
        self.order[place] += nodes
        for node in nodes:
            self._place[node] = place
            self._waiting.pop(node, None)


def _laid_out(tensor: torch.Tensor, axes: list[int]) -> torch.Tensor:
    if tensor.permute(axes).is_contiguous():
        return tensor
    empty = torch.empty_permuted(tensor.shape, axes, dtype=tensor.dtype, device=tensor.device)
    return empty.copy_(tensor)


def _with_traced_strides(traced: Node, node: Node) -> Node:
    """Later views rely on them, but the trace only guesses those that a kernel gives."""
    value = traced.meta.get("val")
    target = (traced.all_input_nodes[0] if traced.target is operator.getitem else traced).target
    if not _is_on_device(value) or value.dim() < 2 or not isinstance(target, OpOverload):
        return node
    if target.namespace != "aten" or any(result.alias_info for result in target._schema.returns):
        return node
    axes = _axes_by_stride(value)[::-1]
    long_axes = [axis for axis in axes if _hint(value.shape[axis]) != 1]
    if long_axes == sorted(long_axes):
        return node.graph.call_method("contiguous", (node,))
    return node.graph.call_function(_laid_out, (node, axes))


def fuse(module: GraphModule) -> GraphModule:
    """Returns a module that does the same with fewer launches."""
    # Autograd has been traced already, so these would only cut chains in two.
    for node in module.graph.find_nodes(op="call_function", target=aten.detach.default):
        node.replace_all_uses_with(node.args[0], lambda user: user.op != "output")
        if not node.users:
            module.graph.erase_node(node)
    graph = Graph()
    copies: dict[Node, Node] = {}
    for nodes in _Schedule(module.graph).order:
        if len(nodes) == 1:
            copy = graph.node_copy(nodes[0], copies.__getitem__)
            copies[nodes[0]] = _with_traced_strides(nodes[0], copy)
            continue
        group = _Group(nodes)
        call = graph.call_function(group.function(), tuple(copies[node] for node in group.inputs))
        for i, node in enumerate(group.outputs):
            copies[node] = graph.call_function(operator.getitem, (call, i))
    return GraphModule(module, graph)
