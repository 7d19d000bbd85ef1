"""Yoke's callbacks, such as sync_layers and the layer timer, on a module's layers."""

import functools
import itertools
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import torch
import torch.distributed as dist
from torch import nn
from torch.utils._pytree import tree_leaves

from . import _C
from ._backend import backend_of

_BOTH = '{"callbacks": ["sync_layers", "layer_timer"]}'


class LayerTimes(NamedTuple):
    """Seconds on each rank, over all training steps."""

    layer: str
    backward: bool
    compute: list[float]
    wait: list[float]
    awaited_rank: int  # The others wait for this rank. It is -1 if none stands out.


@dataclass(frozen=True)
class LayerReport:
    layers: list[LayerTimes]
    total: LayerTimes
    text: str

    def __str__(self) -> str:
        return self.text


def _tensors_in(values: Any) -> list[torch.Tensor]:
    return [leaf for leaf in tree_leaves(values) if isinstance(leaf, torch.Tensor)]


def _makers_of(values: Any) -> set[Any]:
    return {tensor.grad_fn for tensor in _tensors_in(values)} - {None}


def _is_layer(module: nn.Module) -> bool:
    if isinstance(module, torch.jit.ScriptModule):
        return False  # A scripted module takes no hooks.
    return not any(True for _ in module.children()) or bool(list(module.parameters(recurse=False)))


class Layers:
    """Tells Yoke's callbacks of each layer's passes, until `remove` or the end of a `with`.

    A layer is a module that has parameters of its own or no children. Each call of the whole module
    begins a step. Making this is collective, in a group with the backend "yoke" if there is any.
    """

    def __init__(
        self, module: nn.Module, settings: str = _BOTH, group: dist.ProcessGroup | None = None
    ) -> None:
        self._own = _C.Layers(backend_of(group) if dist.is_initialized() else None, settings)
        self._module = module
        self._in_step = False
        self._first_layer = False
        # The layers that have begun, outermost first, and the nodes that made their inputs.
        self._forward: list[tuple[str, set[Any]]] = []
        # This identifies the call whose backward pass is running.
        self._backward: object | None = None
        self._handles = [module.register_forward_pre_hook(self._begin_step, with_kwargs=True)]
        for name, layer in module.named_modules():
            if _is_layer(layer):
                name = name or type(layer).__name__
                begin = functools.partial(self._begin_forward, name)
                end = functools.partial(self._end_forward, name)
                self._handles.append(layer.register_forward_pre_hook(begin, with_kwargs=True))
                self._handles.append(layer.register_forward_hook(end))

    def report(self) -> LayerReport:
        """Returns the layer timer's report. This is collective, and gives all ranks the same."""
        rows, total, text = self._own.report()
        return LayerReport(list(map(LayerTimes._make, rows)), LayerTimes._make(total), text)

    def reset(self) -> None:
        """Forgets the times so far."""
        self._own.reset()

    def remove(self) -> None:
        for handle in self._handles:
            handle.remove()
        self._end_step()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.remove()

    def _end_step(self) -> None:
        # An exception may have ended the step inside a layer.
        if self._in_step and not self._forward and self._backward is None:
            self._own.end_step()
        self._in_step, self._forward, self._backward = False, [], None

    def _begin_step(self, module: nn.Module, args: Any, kwargs: Any) -> None:
        self._end_step()
        tensors = itertools.chain(module.parameters(), _tensors_in((args, kwargs)))
        device = next((tensor.device for tensor in tensors), torch.device("cpu"))
        self._own.begin_step(device, module.training)
        self._in_step = self._first_layer = True

    def _begin_forward(self, name: str, _layer: nn.Module, args: Any, kwargs: Any) -> None:
        # A checkpoint's second forward pass counts toward the backward one, and may stop halfway.
        if self._in_step and torch._C._current_graph_task_id() == -1:
            self._forward.append((name, _makers_of((args, kwargs))))
            self._own.begin_layer(name, False, self._first_layer)
            self._first_layer = False

    def _end_forward(self, name: str, _layer: nn.Module, _args: Any, output: Any) -> None:
        if all(begun != name for begun, _ in self._forward):
            return
        ended = None
        while ended != name:  # A layer may have caught an exception from one inside it.
            self._own.end_layer()
            ended, sources = self._forward.pop()
        # Hooks on the graph's nodes, unlike a module's backward hooks, allow operators in place.
        call = object()
        results = _makers_of(output)
        for node in results - sources:
            node.register_prehook(lambda _: self._begin_backward(name, call))
        for node in sources - results:
            node.register_prehook(lambda _: self._end_backward(call))

    def _begin_backward(self, name: str, call: object) -> None:
        if not self._in_step or self._backward is call:
            return
        self._end_backward(self._backward)
        self._backward = call
        self._own.begin_layer(name, True, False)
        torch.autograd.Variable._execution_engine.queue_callback(lambda: self._end_backward(call))

    def _end_backward(self, call: object | None) -> None:
        if call is not None and self._backward is call:
            self._own.end_layer()
            self._backward = None
