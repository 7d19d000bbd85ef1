"""Times a training step with AdamW, and prints its median in milliseconds.

Usage: YOKE_DEVICES=cpu python torch_step.py distilgpt2|convolutions|perceptron DEVICE
"""

import statistics
import sys
import time

import torch
from torch import nn

name, device = sys.argv[1:]
if device == "yoke":
    import torch_yoke  # noqa: F401


def block(inputs: int, outputs: int) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, padding=1)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(), nn.MaxPool2d(2))


torch.manual_seed(0)
model: nn.Module
if name == "distilgpt2":
    from transformers import AutoModelForCausalLM

    model = AutoModelForCausalLM.from_pretrained("distilbert/distilgpt2")
    inputs = targets = torch.randint(50257, (2, 64))
elif name == "convolutions":
    model = nn.Sequential(
        block(3, 32), block(32, 64), block(64, 128), nn.Flatten(), nn.Linear(2048, 10)
    )
    inputs, targets = torch.randn(64, 3, 32, 32), torch.randint(10, (64,))
else:
    model = nn.Sequential(
        nn.Linear(784, 512), nn.ReLU(), nn.Linear(512, 512), nn.ReLU(), nn.Linear(512, 10)
    )
    inputs, targets = torch.randn(128, 784), torch.randint(10, (128,))
model.to(device).train()
inputs, targets = inputs.to(device), targets.to(device)
optimizer = torch.optim.AdamW(model.parameters(), 1e-5)

times: list[float] = []
while len(times) < 5 or sum(times) < 2:
    start = time.perf_counter()
    optimizer.zero_grad()
    if name == "distilgpt2":
        loss = model(input_ids=inputs, labels=targets).loss
    else:
        loss = nn.functional.cross_entropy(model(inputs), targets)
    loss.backward()
    optimizer.step()
    loss.item()
    times.append(time.perf_counter() - start)
print(1e3 * statistics.median(times[2:]))
