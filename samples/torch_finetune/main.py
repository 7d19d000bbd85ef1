"""Fine-tunes distilgpt2 for a few steps with DDP, on a device of each rank's own.

YOKE_DEVICES=sim,cpu torchrun --nproc-per-node 2 samples/torch_finetune/main.py

The model is Hugging Face's, and comes from their hub. `--backend gloo --device cpu` uses no Yoke.
"""

import argparse
import hashlib
import os
import time
from pathlib import Path

import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel
from transformers import AutoModelForCausalLM, AutoTokenizer

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--backend", default="yoke")
parser.add_argument("--device", default="yoke", choices=["yoke", "cpu"])
parser.add_argument(
    "--model", default="distilbert/distilgpt2", help="a name on the hub, or a folder"
)
parser.add_argument("--text", type=Path, default=Path(__file__).resolve().parents[2] / "LICENSE")
parser.add_argument("--steps", type=int, default=4)
parser.add_argument("--tokens", type=int, default=64, help="for each rank and step")
parser.add_argument("--dropout", action="store_true")
parser.add_argument(
    "--deterministic", action="store_true", help="the same bits on every device with a compiler"
)
options = parser.parse_args()

device = torch.device("cpu")
if "yoke" in (options.backend, options.device):
    import torch_yoke  # noqa: F401
if options.device == "yoke":
    count = torch.get_device_module("yoke").device_count()
    device = torch.device("yoke", int(os.environ["LOCAL_RANK"]) % count)
    torch.accelerator.set_device_index(device.index)
dist.init_process_group(options.backend)
rank, ranks = dist.get_rank(), dist.get_world_size()
torch.manual_seed(rank)
torch.use_deterministic_algorithms(options.deterministic)
if device.type == "yoke":
    print(f"rank {rank} is on {torch.get_device_module(device).get_device_name(device)}\n", end="")

text = " ".join(options.text.read_text(encoding="utf-8-sig").split())
tokens = AutoTokenizer.from_pretrained(options.model)(text, verbose=False)["input_ids"]
needed = options.steps * ranks * options.tokens
if len(tokens) < needed:
    parser.error(f"{options.text} has {len(tokens)} tokens, but these steps need {needed}")
batches = torch.tensor(tokens[:needed]).view(options.steps, ranks, 1, options.tokens)[:, rank]

network: torch.nn.Module = AutoModelForCausalLM.from_pretrained(options.model)
model = DistributedDataParallel(network.to(device)).train()
if not options.dropout:
    network.eval()
optimizer = torch.optim.SGD(model.parameters(), lr=2e-3)

for step, batch in enumerate(batches.to(device), 1):
    start = time.perf_counter()
    optimizer.zero_grad()
    loss = model(input_ids=batch, labels=batch).loss
    loss.backward()
    optimizer.step()
    total = loss.detach().clone()
    dist.all_reduce(total)
    if rank == 0:
        print(
            f"step {step}: loss {total.item() / ranks:.6f} in {time.perf_counter() - start:.3f} s"
        )
if rank == 0:
    digest = hashlib.sha256()
    for parameter in model.parameters():
        digest.update(parameter.detach().cpu().numpy())
    print(f"SHA-256 of the weights: {digest.hexdigest()}")
dist.destroy_process_group()
