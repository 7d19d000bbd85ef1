"""Times an AdamW training step of the same small GPT in tinygrad or PyTorch.

Usage: gpt_step.py tinygrad|cpu|cuda|yoke [--deterministic] [--steps N]

It prints the milliseconds of the first step, and the median of those after the fourth. tinygrad
runs on the first OpenCL device, with its JIT.
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import torch

LAYERS, WIDTH, HEADS, WORDS, BATCH, LENGTH = 2, 256, 4, 2048, 2, 128
WARM_UP_STEPS = 4
STEPS = 9

# A step returns its loss, so it waits for the device.
Step = Callable[[], float]


def layers_of_a_block(nn: Any) -> list[Any]:
    attention = [nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)]
    perceptron = [nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)]
    return attention + perceptron


def split_heads(packed: Any) -> list[Any]:
    return [t.reshape(BATCH, LENGTH, HEADS, -1).transpose(1, 2) for t in packed.chunk(3, -1)]


def with_tinygrad() -> Step:
    os.environ["DEV"] = "CL"
    from tinygrad import Context, Tensor, TinyJit, nn

    embed, head = nn.Embedding(WORDS, WIDTH), nn.Linear(WIDTH, WORDS)
    blocks = [layers_of_a_block(nn) for _ in range(LAYERS)]
    optimizer = nn.optim.AdamW(nn.state.get_parameters([embed, head, blocks]))
    tokens = Tensor.randint(BATCH, LENGTH, high=WORDS).realize()

    def train() -> Any:
        x = embed(tokens)
        for norm1, qkv, out, norm2, up, down in blocks:
            q, k, v = split_heads(qkv(norm1(x)))
            attended = q.scaled_dot_product_attention(k, v, is_causal=True)
            x = x + out(attended.transpose(1, 2).reshape(x.shape))
            x = x + down(up(norm2(x)).gelu())
        loss = head(x).reshape(-1, WORDS).sparse_categorical_crossentropy(tokens.flatten())
        optimizer.zero_grad()
        loss.backward()
        return loss.realize(*optimizer.schedule_step())

    compiled = TinyJit(train)

    def step() -> float:
        with Context(TRAINING=1):
            return float(compiled().item())

    return step


def with_torch(device: str) -> tuple[Step, "torch.nn.Module"]:
    """The weights and the tokens are drawn on PyTorch's default device, and then moved."""
    import torch
    from torch import nn
    from torch.nn import functional

    embed, head = nn.Embedding(WORDS, WIDTH), nn.Linear(WIDTH, WORDS)
    blocks = [nn.ModuleList(layers_of_a_block(nn)) for _ in range(LAYERS)]
    model = nn.ModuleList([embed, head, *blocks]).to(device)
    optimizer = torch.optim.AdamW(model.parameters())
    tokens = torch.randint(WORDS, (BATCH, LENGTH)).to(device)

    def step() -> float:
        x = embed(tokens)
        for norm1, qkv, out, norm2, up, down in blocks:
            q, k, v = split_heads(qkv(norm1(x)))
            attended = functional.scaled_dot_product_attention(q, k, v, is_causal=True)
            x = x + out(attended.transpose(1, 2).reshape(x.shape))
            x = x + down(functional.gelu(up(norm2(x)), approximate="tanh"))
        loss = functional.cross_entropy(head(x).reshape(-1, WORDS), tokens.flatten())
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return loss.item()

    return step, model


def milliseconds_of(step: Step, steps: int) -> dict[str, float]:
    times, losses = [], []
    for _ in range(steps):
        start = time.perf_counter()
        losses.append(step())
        times.append((time.perf_counter() - start) * 1e3)
    if not losses[-1] < losses[0]:
        raise SystemExit(f"the model didn't learn: its losses are {losses}")
    return {"first": times[0], "later": statistics.median(times[WARM_UP_STEPS:])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("where", choices=["tinygrad", "cpu", "cuda", "yoke"])
    parser.add_argument("--deterministic", action="store_true", help="PyTorch's mode of that name")
    parser.add_argument("--steps", type=int, default=STEPS)
    options = parser.parse_args()
    if options.steps <= WARM_UP_STEPS:
        parser.error(f"--steps must be over {WARM_UP_STEPS}")

    if options.where == "yoke":
        import torch_yoke
    if options.deterministic:
        import torch

        torch.use_deterministic_algorithms(True)
    step = with_tinygrad() if options.where == "tinygrad" else with_torch(options.where)[0]
    for name, value in milliseconds_of(step, options.steps).items():
        print(name, value)
    if options.where == "yoke":
        print("fallbacks", len(torch_yoke.fallback_report()))


if __name__ == "__main__":
    main()
