"""Compares PyTorch's operators and modules on a device with the CPU, in the types that CUDA has.

Usage: type_sweep.py operators|modules TYPE,TYPE... [NAME...]
A type is a name such as float16, or autocast-float16. It runs on yoke:0, with yoke:1 for random
operators to be compared with. Prints as JSON the cases that match, and the failures.

The values come from the CPU, in a wider type where it lacks the type. The types of the results come
from fake CUDA tensors, which pass through CUDA's own autocast and need no GPU.
"""

import contextlib
import dataclasses
import functools
import json
import logging
import sys
import warnings
from collections.abc import Callable

import operator_database
import torch
import torch_yoke  # noqa: F401
from torch._subclasses import FakeTensorMode
from torch.nn.utils.rnn import PackedSequence
from torch.testing._internal import common_methods_invocations, common_modules
from torch.utils._pytree import tree_leaves, tree_map

SAMPLES = 3
DEVICE, TWIN = torch.device("yoke", 0), torch.device("yoke", 1)
TOLERANCES = operator_database.TOLERANCES | {torch.complex32: 1e-2, torch.complex128: 1e-7}
# The order of equal elements decides their indices or their gradients.
TIES = operator_database.TIES | {"msort"}
# These gradients are computed, but their values aren't compared.
UNSTABLE_GRADIENTS = {
    # PyTorch's formulas have intermediate values that overflow 16 bits.
    ("logaddexp", torch.complex32),
    ("pow", torch.complex32),
    # Large terms cancel, which leaves twice the tolerated error after a sum in another order.
    ("linalg.householder_product", torch.complex64),
    # A rounding error takes an input of ReLU across zero, in a layer that has only four features.
    ("nn.TransformerEncoder", torch.bfloat16),
    ("nn.TransformerDecoderLayer", torch.bfloat16),
}


@dataclasses.dataclass
class Case:
    name: str
    function: Callable
    arguments: tuple
    precision: torch.dtype  # It decides the tolerance.
    autocast: bool = False
    gradients: bool = False
    has_new_results: bool = True  # Otherwise the caller has chosen their types.


def is_narrow(dtype):
    return dtype.itemsize < (8 if dtype.is_complex else 4 if dtype.is_floating_point else 0)


def converted(value, change):
    """Gives a tensor the type `change(type)`, and changes an argument that is a type likewise."""
    if isinstance(value, torch.dtype):
        return change(value)
    if not torch.is_tensor(value) or change(value.dtype) == value.dtype:
        return value
    return value.detach().to(change(value.dtype)).requires_grad_(value.requires_grad)


def wide(dtype):
    if not is_narrow(dtype):
        return dtype
    return torch.complex64 if dtype.is_complex else torch.float32


@contextlib.contextmanager
def autocast(case, device_type):
    """Unlike torch.autocast, this also works for CUDA on a machine that has no GPU."""
    torch.set_autocast_enabled(device_type, case.autocast and device_type != "cpu")
    if case.autocast:
        torch.set_autocast_dtype(device_type, case.precision)
    try:
        yield
    finally:
        torch.set_autocast_enabled(device_type, False)
        torch.clear_autocast_cache()


@dataclasses.dataclass
class Outcome:
    results: list
    others: list  # These are the gradients, and the inputs as the call has left them.
    is_random: bool


def outcome(case, device, change=lambda dtype: dtype):
    storages = {}
    given = tree_map(lambda value: converted(value, change), case.arguments)
    moved = tree_map(lambda value: operator_database.move(value, device, storages), given)
    torch.yoke.manual_seed_all(0)
    before = torch.default_generator.manual_seed(0).get_state()
    with autocast(case, torch.device(device).type):
        results = tree_leaves(case.function(*moved))
    inputs = list(filter(torch.is_tensor, tree_leaves(moved)))
    gradients = operator_database.gradients(results, inputs) if case.gradients else []
    return Outcome(results, gradients + inputs, not torch.equal(before, torch.get_rng_state()))


def types_of(values):
    return [value.dtype for value in values if torch.is_tensor(value)]


def types_on_cuda(case):
    """Returns None if the call needs a real GPU or the tensors' values."""

    def fake(value, device):
        if not torch.is_tensor(value):
            return device if isinstance(value, str) and value == "cpu" else value
        return torch.empty_strided(value.shape, value.stride(), dtype=value.dtype, device=device)

    # Some fake calls ask for CUDA's driver. The meta device has CUDA's types, but no autocast.
    for device in ["cuda"] if case.autocast else ["cuda", "meta"]:
        mode = FakeTensorMode(allow_non_fake_inputs=True)
        with contextlib.suppress(Exception), mode, autocast(case, "cuda"), torch.no_grad():
            arguments = tree_map(functools.partial(fake, device=device), case.arguments)
            return types_of(tree_leaves(case.function(*arguments)))
    return None


def compare_values(case, got, expected):
    if case.name in operator_database.UNDEFINED:
        return
    pairs = list(zip(got.results + got.others, expected.results + expected.others, strict=True))
    if case.name in TIES:
        pairs = pairs[:1]
    if (case.name, case.precision) in UNSTABLE_GRADIENTS:
        pairs = pairs[: len(got.results)]
    tolerance = TOLERANCES.get(case.precision, 1e-4)
    for index, (ours, theirs) in enumerate(pairs):
        options = {"rtol": tolerance, "atol": tolerance}
        if torch.is_tensor(theirs):
            ours = ours.detach().cpu()
            theirs = theirs.detach().cpu().to(ours.dtype)
            ours, theirs = converted(ours, wide), converted(theirs, wide)
            if not (ours.is_floating_point() or ours.is_complex()):
                options = {}
            elif is_narrow(case.precision) and theirs.numel():
                # The error of a sum is relative to its largest terms.
                options["atol"] *= max(1, theirs.abs().nan_to_num(0, 0, 0).max().item())
        torch.testing.assert_close(
            ours, theirs, equal_nan=True, msg=lambda text, i=index: f"value {i}: {text}", **options
        )


def references(case):
    """Yields the CPU's outcomes, and whether each has the case's own types."""
    changes = [lambda dtype: dtype, wide]
    if not (case.precision.is_floating_point or case.precision.is_complex):
        changes[1] = lambda dtype: torch.float64 if dtype == case.precision else dtype
    for change in changes:
        with contextlib.suppress(RuntimeError, TypeError, ValueError):
            yield outcome(case, "cpu", change), change is changes[0]


def check(case):
    try:
        got = outcome(case, DEVICE)
    except RuntimeError as error:
        # The loss depends on the phase of a singular vector or an eigenvector.
        if not (case.gradients and "ill-defined" in str(error)):
            raise
        return check(dataclasses.replace(case, gradients=False))
    assert not got.is_random, "it drew from the CPU's generator"
    on_cuda = types_on_cuda(case) if is_narrow(case.precision) and case.has_new_results else None
    failure = AssertionError("it runs, but the CPU has nothing to compare it with")
    for expected, has_own_types in references(case):
        if on_cuda is not None:
            assert types_of(got.results) == on_cuda, f"{types_of(got.results)} is not {on_cuda}"
        elif has_own_types and case.has_new_results and not case.autocast:
            assert types_of(got.results) == types_of(expected.results)
        try:
            return compare_values(
                case, got, outcome(case, TWIN) if expected.is_random else expected
            )
        except AssertionError as error:
            # The CPU's narrow kernels round more often than the device's, so either may match.
            failure = error
    raise failure


def spread(samples):
    samples = list(samples)
    return samples[:: -(-len(samples) // SAMPLES) or 1]


def other_forms(op, case, call):
    """Yields the case again in place and with `out`, where the CPU can do that in a wide type."""
    given = tree_map(lambda x: x.detach() if torch.is_tensor(x) else x, case.arguments)

    def in_place(first, rest, named):
        return op.inplace_variant(first, *rest, **named)

    def with_out(first, rest, named):
        out = tree_map(lambda result: result.new_empty(0), call(first, rest, named))
        call(first, rest, named | {"out": out})
        return out

    for function in [in_place] * bool(op.inplace_variant) + [with_out] * op.supports_out:
        form = Case(case.name, function, given, case.precision, has_new_results=False)
        try:
            outcome(form, "cpu", wide)
        except Exception:
            continue
        yield form


def operator_cases(op, dtype, is_autocast):
    def call(first, rest, named):
        if op.name == "tensor_split":  # Its indices stay on the CPU, as for CUDA.
            rest = [x.cpu() if torch.is_tensor(x) else x for x in rest]
        if op.name in ("sort", "argsort") and not rest:
            named = named | {"stable": True}
        return op(first, *rest, **named)

    for own in [torch.float32, dtype] if is_autocast else [dtype]:
        if own not in op.supported_dtypes("cuda"):
            continue
        gradients = op.supports_autograd and own in op.supported_backward_dtypes("cuda")
        gradients &= own.is_floating_point or own.is_complex
        samples = spread(op.sample_inputs("cpu", own, requires_grad=gradients, set_seed=False))
        for sample in samples[-1:] if is_autocast else samples:
            arguments = (sample.input, sample.args, sample.kwargs)
            case = Case(op.name, call, arguments, dtype, is_autocast, gradients)
            yield case
        if samples and not is_autocast:
            yield from other_forms(op, case, call)


def module_call(module, is_training, has_gradients):
    def call(state, rest, named):
        # The lengths of a packed sequence stay on the CPU, as for CUDA.
        rest = [PackedSequence(x[0], x[1].cpu(), *x[2:]) if is_packed(x) else x for x in rest]
        with torch.set_grad_enabled(has_gradients):
            result = torch.func.functional_call(module.train(is_training), state, (*rest,), named)
        return tree_map(lambda x: x.data if is_packed(x) else x, result, is_leaf=is_packed)

    return call


def is_packed(value):
    return isinstance(value, PackedSequence)


def module_cases(info, dtype, is_autocast):
    """Under autocast, the parameters are float32 and the inputs have either type."""
    # The database names the 16-bit types for few modules, though CUDA has them for nearly all.
    if dtype not in (*info.dtypes, torch.float16, torch.bfloat16):
        return
    own = torch.float32 if is_autocast else dtype
    for is_training, has_gradients in [(True, True), (False, True), (False, False)]:
        samples = info.module_inputs_func(
            info, device="cpu", dtype=own, requires_grad=has_gradients, training=is_training
        )
        for sample in spread(x for x in samples if x.forward_input is not None):
            built, given = sample.constructor_input, sample.forward_input
            module = info.module_cls(*built.args, **built.kwargs)
            if info.is_lazy:
                module.initialize_parameters(*given.args)
                module._initialize_hook.remove()
            module.to(own)
            state = dict(module.named_parameters()) | dict(module.named_buffers())
            call = module_call(module, is_training, has_gradients)
            inputs = [given.args]
            if is_autocast and given.args:
                narrowed = tree_map(
                    lambda x: converted(x, lambda t: dtype if t == own else t), given.args[0]
                )
                inputs.append((narrowed, *given.args[1:]))
            for rest in inputs:
                arguments = (state, rest, given.kwargs)
                yield Case(info.name, call, arguments, dtype, is_autocast, has_gradients)


def sweep(kind, types, names=()):
    """Returns the cases that match, as "NAME TYPE", and the error of each that doesn't."""
    operator_database.expose_random_operators()
    if kind == "operators":
        entries = [(op.full_name, op, operator_cases) for op in common_methods_invocations.op_db]
    else:
        entries = [(info.name, info, module_cases) for info in common_modules.module_db]
    passed, failed = [], {}
    for type_name in types:
        dtype = getattr(torch, type_name.removeprefix("autocast-"))
        for name, entry, cases_of in entries:
            if names and name not in names:
                continue
            torch.default_generator.manual_seed(0)
            label, count = f"{name} {type_name}", 0
            try:
                for case in cases_of(entry, dtype, type_name.startswith("autocast-")):
                    check(case)
                    count += 1
            except Exception as error:
                failed[label] = f"case {count}: {type(error).__name__}: {str(error)[:300]}"
                print(label, repr(failed[label]), file=sys.stderr)
            else:
                passed += [label] if count else []
    return passed, failed


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable()
    # Fake tensors would ask cuDNN about a GPU.
    with torch.backends.cudnn.flags(enabled=False):
        print(json.dumps(sweep(sys.argv[1], sys.argv[2].split(","), sys.argv[3:])))
