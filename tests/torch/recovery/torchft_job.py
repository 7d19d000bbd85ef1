"""Two replicas train with torchft. One is killed in a backward pass, and is started again.

Usage: torchft_job.py DEVICE
"""

import multiprocessing
import os
import signal
import sys
from datetime import timedelta

import torch
import torch.distributed as dist
import torchft
from torch import nn
from torch_yoke.torchft import ProcessGroupYoke
from torchft.coordination import LighthouseServer

TIMEOUT = timedelta(seconds=60)
LAST_STEP_OF_VICTIM = 5
STEPS_TOGETHER = 5


def replica(name, lighthouse, device, alone, results):
    model = nn.Linear(4, 1).to(device)
    # The replicas stop together when this shows that they have trained together again.
    state = {"steps together": 0}
    inner = torch.optim.SGD(model.parameters(), lr=0.05, momentum=0.9)

    def load(saved):
        model.load_state_dict(saved["model"])
        inner.load_state_dict(saved["optimizer"])
        state.update(saved["state"])

    store = dist.TCPStore("localhost", 0, is_master=True, wait_for_workers=False)
    manager = torchft.Manager(
        ProcessGroupYoke(TIMEOUT),
        load,
        lambda: {"model": model.state_dict(), "optimizer": inner.state_dict(), "state": state},
        min_replica_size=1,
        use_async_quorum=False,
        rank=0,
        world_size=1,
        store_addr="localhost",
        store_port=store.port,
        lighthouse_addr=lighthouse,
        replica_id=name,
    )
    parallel = torchft.DistributedDataParallel(manager, model)
    optimizer = torchft.Optimizer(manager, inner)
    shared, errors = 0, []
    while state["steps together"] < STEPS_TOGETHER:
        optimizer.zero_grad()
        inputs = torch.randn(8, 4).to(device)
        loss = (parallel(inputs) - inputs.sum(1, keepdim=True)).square().mean()
        if name == "victim" and shared == LAST_STEP_OF_VICTIM:
            loss.register_hook(lambda _: os.kill(os.getpid(), signal.SIGKILL))
        loss.backward()
        loss.item()
        step = manager.current_step()
        optimizer.step()
        if manager.current_step() == step:
            errors.append(str(manager.errored()))
        elif manager.num_participants() == 1:
            if errors:
                alone.set()
        else:
            shared += 1
            state["steps together"] += alone.is_set()
    results.put((name, manager.current_step(), model.weight.tolist(), errors))
    manager.shutdown()


def main():
    lighthouse = LighthouseServer("127.0.0.1:0", 1, join_timeout_ms=100, heartbeat_timeout_ms=2000)
    context = multiprocessing.get_context("spawn")
    alone, results = context.Event(), context.Queue()

    def start(name):
        arguments = (name, lighthouse.address(), sys.argv[1], alone, results)
        process = context.Process(target=replica, args=arguments, daemon=True)
        process.start()
        return process

    survivor, victim = start("survivor"), start("victim")
    victim.join(200)
    assert victim.exitcode == -signal.SIGKILL
    assert alone.wait(100), "the survivor has made no step by itself"
    replacement = start("replacement")
    theirs, its = sorted(results.get(timeout=200) for _ in range(2))
    assert theirs[1:3] == its[1:3], (theirs, its)
    assert "yoke peer_failed error" in its[3][0], its
    for process in (survivor, replacement):
        process.join(60)
        assert process.exitcode == 0
    lighthouse.shutdown()
    print(f"both replicas have the same weights after step {its[1]}")


if __name__ == "__main__":
    main()
