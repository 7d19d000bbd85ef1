"""samples/torch_recover, whose ranks are killed wherever they are in their step."""

import importlib.util
import random
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from faults import KILLED, ON_HOSTS, require_hosts
from programs import ROOT, TORCHRUN, on_ranks, run

SAMPLE = ROOT / "samples/torch_recover/main.py"
STEPS = 40


def load_sample():
    spec = importlib.util.spec_from_file_location("torch_recover", SAMPLE)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(scope="module")
def undisturbed_loss():
    training = load_sample().Training(torch.device("cpu"))

    def loss():
        inputs, targets = training.batch()
        return (training.model(inputs) - targets).square().mean()

    for _ in range(STEPS):
        training.optimizer.zero_grad()
        loss().backward()
        training.optimizer.step()
        training.step += 1
    return pytest.approx(loss().item(), abs=1e-4)


# It runs the sample, and dies at some moment in the few steps after the given one.
VICTIM = """if True:
    import itertools, os, random, runpy, sys, threading
    from torch.optim.optimizer import register_optimizer_step_post_hook
    last, steps = int(sys.argv[1]), itertools.count(1)
    def after_step(*_):
        step = next(steps)
        if step == last:
            threading.Timer(random.uniform(0, 0.02), os.kill, (os.getpid(), 9)).start()
        if step == last + 10:
            os.kill(os.getpid(), 9)
    register_optimizer_step_post_hook(after_step)
    sys.argv = sys.argv[2:]
    runpy.run_path(sys.argv[0], run_name="__main__")
"""


def train(size, victims, device):
    """`victims` gives the step after which each of some ranks dies. Rank 0 serves the store."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        job = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": free.getsockname()[1], "WORLD_SIZE": size}

    def run_rank(rank):
        killer = ("-c", VICTIM, str(victims[rank])) if rank in victims else ()
        words = (sys.executable, *killer, SAMPLE, f"--steps={STEPS}", f"--device={device}")
        env = job | {"RANK": rank, "OMP_NUM_THREADS": 1}
        return run(*words, env=env, status=KILLED if killer else 0)

    with ThreadPoolExecutor(size) as threads:
        return "".join(threads.map(run_rank, range(size)))


def final_loss(output, survivors):
    ends = re.findall(r"done on (\d) ranks: loss (\S+), SHA-256 of the weights (\w+)", output)
    assert ends == [ends[0]] * survivors, output
    assert int(ends[0][0]) == survivors
    return float(ends[0][1])


def test_the_survivors_of_rank_0_learn_what_an_undisturbed_job_learns(undisturbed_loss):
    assert final_loss(train(3, {0: 10}, "cpu"), 2) == undisturbed_loss


@pytest.mark.full
@pytest.mark.parametrize("device", ["cpu", "yoke:1"])
@pytest.mark.parametrize("seed", range(3))
def test_any_two_ranks_may_die(seed, device, undisturbed_loss):
    choice = random.Random(seed)
    victims = {rank: choice.randint(1, 25) for rank in choice.sample(range(4), 2)}
    assert final_loss(train(4, victims, device), 2) == undisturbed_loss


@pytest.mark.full
def test_the_job_outlives_the_host_of_its_store(undisturbed_loss):
    require_hosts()
    launch = """export RANK=$YOKE_RANK
        if [ $RANK = 0 ]; then "$0" -c "$1" 10 "$2" "$3" || true; else exec "$0" "$2" "$3"; fi"""
    job = {"MASTER_ADDR": "10.77.0.1", "MASTER_PORT": 29500, "WORLD_SIZE": 3}
    words = ("sh", "-c", launch, sys.executable, VICTIM, SAMPLE, f"--steps={STEPS}")
    output = run(*ON_HOSTS, "0,1,2", *words, env=job | {"YOKE_INTERFACE": "eth0"})
    assert final_loss(output, 2) == undisturbed_loss


def one_is_ahead(rank):
    training = load_sample().Training(torch.device("cpu"))
    if rank == 1:
        training.model(training.batch()[0]).sum().backward()
        training.optimizer.step()
        training.step += 1
    training.run(3)
    everyones = [None, None]
    torch.distributed.all_gather_object(everyones, training.model.state_dict())
    torch.testing.assert_close(*everyones, rtol=0, atol=0)


def test_a_rank_whose_step_failed_catches_up_with_one_whose_step_succeeded():
    on_ranks(2, one_is_ahead)


@pytest.mark.full
def test_its_own_command_survives_a_kill():
    (command,) = re.findall(r"^torchrun .*", SAMPLE.read_text(), re.MULTILINE)
    command = command.replace(" python ", f" {sys.executable} ")
    command = command.replace("torchrun", " ".join(TORCHRUN))
    killer = """while read -r line; do
        echo "$line"
        case $line in "rank 0 is"*) victim=${line##* } ;; "step 20 "*) kill -9 "$victim" ;; esac
    done"""
    output = run("bash", "-c", f"{command} --steps=3000 | {killer}", cwd=ROOT)
    assert final_loss(output, 2) < 0.3
