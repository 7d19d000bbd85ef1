"""The checks of scripts/check-hardware that train a small GPT with Yoke's kernels, on yoke:0.

check_operators.py results
check_operators.py bits            YOKE_DEVICES names the device, and then sim
check_operators.py times PLUGIN
"""

import faulthandler
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import torch
import torch_yoke
from torch.testing import assert_close

sys.path.append(str(Path(__file__).resolve().parents[1]))
from timers import gpt_step

CHECKED_STEPS = 3
# A GPU's step is so short that a median needs more of them.
STEPS_ON_A_GPU = 100
MOST_OVER_NATIVE = 1.5
BELOW_TARGET = 3


def require_no_fallback() -> None:
    if report := torch_yoke.fallback_report():
        sys.exit(f"these ran on the host: {', '.join(row.operator for row in report)}")


def results() -> None:
    """The weights aren't compared, since AdamW magnifies the rounding of a gradient near zero."""

    def train(device: str) -> dict[str, torch.Tensor]:
        torch.manual_seed(0)
        step, model = gpt_step.with_torch(device)
        losses = [step()]
        found = {}
        for name, weight in model.named_parameters():
            assert weight.grad is not None
            found[f"gradient of {name}"] = weight.grad.to("cpu", copy=True)
        losses += [step() for _ in range(CHECKED_STEPS - 1)]
        return found | {"losses": torch.tensor(losses)}

    found = train("yoke")
    require_no_fallback()
    assert_close(found, train("cpu"), rtol=1e-3, atol=1e-6)
    print(f"the gradients and the losses {found['losses'].tolist()} agree with the CPU's")


def bits() -> None:
    def train(device: str) -> dict[str, torch.Tensor]:
        torch.manual_seed(0)
        # So Yoke's generator draws the weights and the tokens.
        with torch.device(device):
            step, model = gpt_step.with_torch(device)
        for _ in range(CHECKED_STEPS):
            step()
        return {name: value.cpu().view(torch.int32) for name, value in model.state_dict().items()}

    torch.use_deterministic_algorithms(True)
    found, expected = train("yoke:0"), train("yoke:1")
    require_no_fallback()
    if different := [name for name in found if not torch.equal(found[name], expected[name])]:
        sys.exit(f"after {CHECKED_STEPS} steps, these differ from sim's: {', '.join(different)}")
    print(f"after {CHECKED_STEPS} steps, all {len(found)} tensors have sim's bits")


def native_milliseconds() -> float:
    """This takes another process, since PyTorch has only one accelerator at a time."""
    command = [sys.executable, gpt_step.__file__, "cuda", f"--steps={STEPS_ON_A_GPU}"]
    output = subprocess.check_output(command, env=os.environ | {"YOKE_DEVICES": "none"}, text=True)
    return float(dict(map(str.split, output.splitlines()))["later"])


def times(plugin: str) -> None:
    has_native = (
        plugin in ("cuda", "hip") and getattr(torch.version, plugin) and torch.cuda.is_available()
    )

    def milliseconds(deterministic: bool) -> float:
        torch.use_deterministic_algorithms(deterministic)
        step, _ = gpt_step.with_torch("yoke")
        steps = STEPS_ON_A_GPU if has_native else gpt_step.STEPS
        return gpt_step.milliseconds_of(step, steps)["later"]

    usual = milliseconds(False)
    print(f"a step with Yoke's kernels: {usual:.2f} ms")
    print(f"a step in deterministic mode: {milliseconds(True):.2f} ms")
    require_no_fallback()
    if not has_native:
        print(f"PyTorch {torch.__version__} has no device of its own to compare with {plugin}")
        return
    native = native_milliseconds()
    print(f"a step on PyTorch's own device: {native:.2f} ms")
    print(f"that is {usual / native:.2f} times PyTorch's, and the target is {MOST_OVER_NATIVE}")
    if usual > MOST_OVER_NATIVE * native:
        sys.exit(BELOW_TARGET)


if __name__ == "__main__":
    # A check that is ended for lack of time shows where it was.
    faulthandler.enable()
    faulthandler.register(signal.SIGTERM, chain=True)
    checks: list[Callable[..., None]] = [results, bits, times]
    {check.__name__: check for check in checks}[sys.argv[1]](*sys.argv[2:])
