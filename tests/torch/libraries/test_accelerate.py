"""Programs with a loop of their own on accelerate."""

import sys

import pytest
import torch
from jobs import NOTHING_SET, TWO_DEVICES, alone, free_port, full, needs_libraries, on_two_ranks
from tiny_models import ROWS, assert_trained_alike, llama, output_types, weights_of

pytestmark = needs_libraries


def prepare(accelerator, model):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.02, momentum=0.5)
    loader = torch.utils.data.DataLoader(ROWS[:7], batch_size=2)
    return accelerator.prepare(model, optimizer, loader)


def epoch(accelerator, model, optimizer, loader):
    seen = []
    for batch in loader:
        accelerator.backward(model(batch, labels=batch).loss)
        accelerator.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        seen.append(accelerator.gather_for_metrics(batch).cpu())
    assert torch.equal(torch.cat(seen), ROWS[:7])


def train(fsdp_version=None, options=()):
    import accelerate

    # The first version needs this setting if the optimizer is made before the model is sharded.
    sharding = {1: {"use_orig_params": True}, 2: {"fsdp_version": 2}}.get(fsdp_version)
    plugin = sharding and accelerate.FullyShardedDataParallelPlugin(**sharding)
    accelerator = accelerate.Accelerator(fsdp_plugin=plugin, **dict(options))
    types = output_types((model := llama()).lm_head)
    model, *others = prepare(accelerator, model)
    epoch(accelerator, model, *others)
    accelerator.wait_for_everyone()
    copy = llama()
    if state := accelerator.get_state_dict(model):
        copy.load_state_dict(state)
    return weights_of(copy), types, accelerator.distributed_type.name, weights_of(llama())


@pytest.fixture(scope="module")
def on_gloo():
    return on_two_ranks(train, None, {"cpu": True}, env=NOTHING_SET, imports=False)[0]


@pytest.mark.parametrize(
    ("fsdp_version", "precision", "dtype", "env"),
    [
        (None, "fp16", torch.float16, TWO_DEVICES),
        full(1, "no", torch.float32, TWO_DEVICES),
        (2, "bf16", torch.bfloat16, TWO_DEVICES | {"YOKE_DEVICES": "sim:0"}),
    ],
)
def test_two_ranks_train_as_with_gloo(on_gloo, fsdp_version, precision, dtype, env):
    options = {"mixed_precision": precision}
    weights, types, kind, start = on_two_ranks(train, fsdp_version, options, env=env)[0]
    assert (types, kind) == ({("yoke:0", dtype)}, "FSDP" if fsdp_version else "MULTI_GPU")
    assert_trained_alike(weights, on_gloo[0], start, dtype)


def whole_and_resumed():
    import accelerate

    accelerator = accelerate.Accelerator(mixed_precision="bf16")
    model, *others = prepare(accelerator, llama(attention_dropout=0.3))
    accelerate.utils.set_seed(1, device_specific=True)
    epoch(accelerator, model, *others)
    accelerator.save_state("state")
    accelerator.wait_for_everyone()
    epoch(accelerator, model, *others)
    whole = weights_of(model)
    accelerator.load_state("state")
    epoch(accelerator, model, *others)

    def draws():
        return accelerator.gather(torch.rand(1, device=accelerator.device)).unique().numel()

    before = draws()
    accelerate.utils.synchronize_rng_states(["yoke"])
    return whole, weights_of(model), (before, draws())


def test_ranks_resume_exactly_and_can_synchronise_their_generators():
    for whole, resumed, different_draws in on_two_ranks(whole_and_resumed):
        assert torch.equal(whole, resumed)
        assert different_draws == (2, 1)


def dispatch():
    import accelerate

    own = llama().eval()
    own.save_pretrained("model")
    for device_map in ({"": 1}, {"model": 1, "lm_head": 0}):
        model = accelerate.load_checkpoint_and_dispatch(llama().eval(), "model", device_map)
        assert model.device == torch.device("yoke:1")
        torch.testing.assert_close(model(ROWS.to("yoke:1")).logits.cpu(), own(ROWS).logits)


def test_a_checkpoint_is_dispatched_over_devices():
    alone(dispatch)


LAUNCHED = """
import torch, torch_yoke, test_accelerate
result = test_accelerate.train()
torch.save(result, f"{torch.distributed.get_rank()}.pt")
torch.distributed.destroy_process_group()
"""


@pytest.mark.full
def test_the_launcher_starts_a_rank_on_each_device(on_gloo, tmp_path):
    """Only here does the import of torch_yoke come before those of the libraries."""
    from programs import run

    (tmp_path / "main.py").write_text(LAUNCHED)
    words = (sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes=2")
    words += ("--mixed_precision=bf16", f"--main_process_port={free_port()}", "main.py")
    run(*words, cwd=tmp_path, env=TWO_DEVICES | {"PYTHONPATH": ":".join(sys.path)})
    for rank in range(2):
        weights, types, _, start = torch.load(tmp_path / f"{rank}.pt")
        assert types == {(f"yoke:{rank}", torch.bfloat16)}
        assert_trained_alike(weights, on_gloo[0], start, torch.bfloat16)
