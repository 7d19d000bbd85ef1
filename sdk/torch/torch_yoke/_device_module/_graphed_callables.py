"""Makes a function or a module into one autograd node, whose two passes replay graphs."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.autograd.function import once_differentiable
from torch.utils._pytree import tree_flatten, tree_leaves, tree_unflatten

from .._patching import Function

# Captures a call. It returns the function that replays the call, and the call's results.
Capture = Callable[[Function], tuple[Callable[[], None], Any]]


def _check_module(module: nn.Module) -> None:
    if module._forward_hooks or module._forward_pre_hooks or module._backward_hooks:
        raise RuntimeError("a module must have no hooks when it is graphed. Register them later")
    if any(buffer.requires_grad for buffer in module.buffers()):
        raise RuntimeError("a graphed module's buffers must not require gradients")


def _trainable(tensors: Sequence[Tensor]) -> list[Tensor]:
    return [tensor for tensor in tensors if tensor.requires_grad]


def _lacks_gradient(static: Tensor, given: object) -> bool:
    return isinstance(given, Tensor) and given.requires_grad and not static.requires_grad


def _load(static: Tensor, given: Tensor) -> None:
    if not isinstance(given, Tensor) or (given.shape, given.dtype) != (static.shape, static.dtype):
        found = f"{given.dtype} {list(given.shape)}" if isinstance(given, Tensor) else repr(given)
        raise ValueError(
            f"a graphed callable got {found} where its sample was {static.dtype} "
            f"{list(static.shape)}"
        )
    static.copy_(given)


class _Passes:
    """The two graphs of a call, and the tensors that they read and write."""

    def __init__(
        self,
        call: Function,
        inputs: list[Tensor],
        capture: Capture,
        warm_ups: int,
        allow_unused: bool,
    ) -> None:
        def gradients(outputs: list[Tensor], seeds: list[Tensor]) -> Sequence[Tensor | None]:
            if not outputs:
                return []
            wanted = _trainable(inputs)
            return torch.autograd.grad(outputs, wanted, seeds, allow_unused=allow_unused)

        def warm_up() -> None:
            outputs = _trainable(tree_leaves(call()))
            gradients(outputs, list(map(torch.zeros_like, outputs)))

        for _ in range(warm_ups):
            warm_up()
        self.replay_forward, results = capture(call)
        outputs, self.structure = tree_flatten(results)
        self.seeds = [torch.zeros_like(one) if one.requires_grad else None for one in outputs]
        seeds = [seed for seed in self.seeds if seed is not None]
        self.replay_backward, found = capture(lambda: gradients(_trainable(outputs), seeds))
        remaining = iter(found)
        self.gradients = [next(remaining, None) if one.requires_grad else None for one in inputs]
        self.outputs = [output.detach() for output in outputs]


class _Replay(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, passes: _Passes, *inputs: Tensor) -> tuple[Tensor, ...]:
        context.passes = passes
        passes.replay_forward()
        outputs = [output.detach() for output in passes.outputs]
        pairs = zip(outputs, passes.seeds, strict=True)
        context.mark_non_differentiable(*(output for output, seed in pairs if seed is None))
        return tuple(outputs)

    @staticmethod
    @once_differentiable
    def backward(context: Any, *seeds: Tensor) -> tuple[Tensor | None, ...]:
        passes: _Passes = context.passes
        for static, seed in zip(passes.seeds, seeds, strict=True):
            if static is not None:
                _load(static, seed)
        passes.replay_backward()
        # Autograd may keep a gradient as `.grad`, where the next replay must not overwrite it.
        return None, *(None if one is None else one.clone() for one in passes.gradients)


def graphed(
    function: Function,
    samples: tuple[Any, ...],
    capture: Capture,
    warm_ups: int,
    allow_unused: bool,
) -> Function:
    """The static inputs are copies of the samples. A module is changed in place, and returned."""
    leaves, structure = tree_flatten(tuple(samples))
    if not all(isinstance(leaf, Tensor) for leaf in leaves):
        raise TypeError("the sample arguments of a graphed callable must all be tensors")
    parameters: list[Tensor] = []
    if isinstance(function, nn.Module):
        _check_module(function)
        parameters += function.parameters()
    statics = [leaf.detach().clone().requires_grad_(leaf.requires_grad) for leaf in leaves]
    arguments = tree_unflatten(statics, structure)
    passes = _Passes(
        lambda: function(*arguments), statics + parameters, capture, warm_ups, allow_unused
    )

    def replay(*args: Any) -> Any:
        given, found = tree_flatten(args)
        if len(given) != len(statics):
            raise TypeError(f"a graphed callable got {len(given)} tensors, not {len(statics)}")
        if found != structure:
            raise TypeError(f"a graphed callable got {found}, where its samples were {structure}")
        if torch.is_grad_enabled() and any(map(_lacks_gradient, statics, given)):
            raise ValueError("a graphed callable's input requires a gradient, unlike its sample")
        with torch.no_grad():
            for static, one in zip(statics, given, strict=True):
                _load(static, one)
        return tree_unflatten(_Replay.apply(passes, *given, *parameters), passes.structure)

    if not isinstance(function, nn.Module):
        return replay
    module, was_training, eager = function, function.training, function.forward

    def forward(*args: Any, **kwargs: Any) -> Any:
        is_as_captured = module.training == was_training and not kwargs
        return replay(*args) if is_as_captured else eager(*args, **kwargs)

    module.forward = forward
    return module
