"""Makes `torch.compile` work on the device. Inductor has no code generator for it."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.utils._pytree import tree_leaves

from . import _device_module
from ._patching import Function, wrap


def _device_in(values: object) -> torch.device | None:
    for value in tree_leaves(values):
        device = value.device if isinstance(value, torch.Tensor) else value
        if isinstance(device, torch.device) and device.type == "yoke":
            return device
    return None


def _run_and_save_state(device: torch.device, op: Function, /, *args: Any, **kwargs: Any) -> Any:
    return _device_module.get_rng_state(device), op(*args, **kwargs)


def _run_with_state(
    device: torch.device, state: torch.Tensor, op: Function, /, *args: Any, **kwargs: Any
) -> Any:
    current = _device_module.get_rng_state(device)
    _device_module.set_rng_state(state, device)
    try:
        return op(*args, **kwargs)
    finally:
        _device_module.set_rng_state(current, device)


def _use_own_generator(graph: torch.fx.Graph) -> None:
    """Activation checkpointing repeats dropout with two operators that know only some devices."""
    own: dict[object, Function] = {
        torch._prims.rng_prims.run_and_save_rng_state: _run_and_save_state,
        torch._prims.rng_prims.run_with_rng_state: _run_with_state,
    }
    for node in graph.nodes:
        if node.target not in own:
            continue
        values = [source.meta.get("val") for source in node.all_input_nodes]
        if device := _device_in([node.kwargs.get("device"), values]):
            node.target, node.args = own[node.target], (device, *node.args)


def backend(graph: torch.fx.GraphModule, inputs: Sequence[Any], **settings: Any) -> Function:
    """The backend "yoke". It ignores `mode` and `options`, which are Inductor's."""
    # These take seconds to import, so only a program that compiles pays for them.
    from torch._dynamo.backends.common import aot_autograd
    from torch._dynamo.backends.debugging import boxed_nop
    from torch._functorch.partitioners import min_cut_rematerialization_partition

    from ._fusion import DECOMPOSITIONS, fuse

    def compile_part(part: torch.fx.GraphModule, examples: list[torch.Tensor]) -> Function:
        _use_own_generator(part.graph)
        return boxed_nop(fuse(part), examples)

    return aot_autograd(
        fw_compiler=compile_part,
        decompositions=DECOMPOSITIONS,
        partition_fn=min_cut_rematerialization_partition,
        keep_inference_input_mutations=True,
    )(graph, inputs)


def _route(
    inductor: Function, self: object, graph: torch.fx.GraphModule, inputs: Any, **settings: Any
) -> Any:
    graphs = [part.graph for part in graph.modules() if isinstance(part, torch.fx.GraphModule)]
    values = [node.meta.get("example_value") for part in graphs for node in part.nodes]
    if _device_in([inputs, values]):
        return backend(graph, inputs)
    return inductor(self, graph, inputs, **settings)


def register() -> None:
    # `torch.compile` makes this class itself for the name "inductor", and asks no registry.
    wrap(torch._TorchCompileInductorWrapper, "__call__", _route)
