"""Trains a small network with DDP, and goes on without any rank that dies.

torchrun --nproc-per-node 3 --no-python sh -c '"$@"; true' sh python samples/torch_recover/main.py

Each rank prints its process id, so kill any of them. The shell keeps torchrun from then killing the
others. The survivors share each batch among fewer ranks, so the job learns what it would have.
"""

import argparse
import gc
import hashlib
import io
import os

import torch
import torch.distributed as dist
import torch_yoke  # noqa: F401
from torch import nn
from torch.nn.parallel import DistributedDataParallel

BATCH = 96
FEATURES = 32


def say(text: str) -> None:
    print(f"{text}\n", end="", flush=True)


class Training:
    """All that a rank has learnt. It changes only by whole steps, whenever a failure comes."""

    def __init__(self, device: torch.device) -> None:
        torch.manual_seed(0)
        self.device = device
        self.model = nn.Sequential(nn.Linear(FEATURES, 64), nn.Tanh(), nn.Linear(64, 1)).to(device)
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.01, momentum=0.9)
        self.step = 0

    def batch(self) -> tuple[torch.Tensor, torch.Tensor]:
        """The step's whole batch, which doesn't depend on the number of ranks."""
        inputs = torch.randn(BATCH, FEATURES, generator=torch.Generator().manual_seed(self.step))
        return inputs.to(self.device), inputs[:, :4].sum(1, keepdim=True).sin().to(self.device)

    def catch_up(self) -> None:
        """Across hosts, a failed step may have succeeded on some ranks. The others copy theirs."""
        steps = [0] * dist.get_world_size()
        dist.all_gather_object(steps, self.step)
        if min(steps) == max(steps):
            return
        # A failed broadcast leaves its output undefined, so it must not write into the model.
        saved = io.BytesIO()
        torch.save((self.model.state_dict(), self.optimizer.state_dict(), self.step), saved)
        message = [saved.getvalue()]
        dist.broadcast_object_list(message, src=steps.index(max(steps)))
        weights, momentum, self.step = torch.load(io.BytesIO(message[0]), map_location="cpu")
        self.model.load_state_dict(weights)
        self.optimizer.load_state_dict(momentum)

    def run(self, steps: int) -> None:
        self.catch_up()
        # The ranks have the same weights, and DDP's own broadcast would write into the model.
        parallel = DistributedDataParallel(self.model, init_sync=False)
        rank, size = dist.get_rank(), dist.get_world_size()
        while self.step < steps:
            inputs, targets = (whole[rank::size] for whole in self.batch())
            self.optimizer.zero_grad()
            loss = (parallel(inputs) - targets).square().sum() * size / BATCH
            loss.backward()
            # On a device, a collective can fail after it has returned. Reading the loss waits for
            # the gradients, and so raises that failure before the optimizer uses them.
            value = loss.item()
            self.optimizer.step()
            self.step += 1
            if rank == 0 and self.step % 10 == 0:
                say(f"step {self.step} on {size} ranks: loss {value:.4f}")
        # No rank leaves while another may still need its weights.
        dist.barrier()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cpu", type=torch.device, help="such as yoke:0")
    parser.add_argument("--steps", type=int, default=20_000)
    options = parser.parse_args()

    training = Training(options.device)
    dist.init_process_group("yoke")
    say(f"rank {dist.get_rank()} is process {os.getpid()}")
    while True:
        try:
            training.run(options.steps)
            break
        except dist.DistBackendError as error:
            say(f"after step {training.step}: {error}")
            at_fault: list[int] = error.ranks  # type: ignore[attr-defined]
            if not at_fault or dist.get_rank() in at_fault:
                raise
        # The old DDP has hooks on the parameters until it has been collected.
        gc.collect()
        dist.shrink_group(at_fault, shrink_flags=dist.distributed_c10d.SHRINK_ABORT)

    inputs, targets = training.batch()
    loss = (training.model(inputs) - targets).square().mean().item()
    weights = nn.utils.parameters_to_vector(training.model.parameters()).detach().cpu()
    digest = hashlib.sha256(bytes(weights.view(torch.uint8).tolist())).hexdigest()
    say(f"done on {dist.get_world_size()} ranks: loss {loss:.6f}, SHA-256 of the weights {digest}")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
