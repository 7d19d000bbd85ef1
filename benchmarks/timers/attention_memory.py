"""Prints the peak MiB on the device yoke during causal attention's forward and backward passes.

Usage: attention_memory.py TOKENS...
"""

import sys

import torch
import torch_yoke

HEADS, HEAD_WIDTH = 4, 64


def peak_bytes(tokens: int) -> int:
    """This includes the inputs, the output and the gradients of both."""
    torch.accelerator.reset_peak_memory_stats()
    shape = 1, HEADS, tokens, HEAD_WIDTH
    q, k, v = (torch.randn(shape, device="yoke", requires_grad=True) for _ in range(3))
    output = torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
    output.backward(torch.randn_like(output))
    torch.accelerator.synchronize()
    return int(torch.accelerator.max_memory_allocated())


for length in sys.argv[1:]:
    print(length, peak_bytes(int(length)) / 2**20)
if fallbacks := torch_yoke.fallback_report():
    sys.exit(f"these ran on the host, whose memory isn't counted: {fallbacks}")
