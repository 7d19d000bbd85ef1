"""transformers' Trainer on the device, on the backend, and beside both."""

import os
import sys
from pathlib import Path

import pytest
import torch
import torch.distributed as dist
from jobs import NOTHING_SET, TWO_DEVICES, WITH_PROGRAMS, alone, full, needs_libraries, on_two_ranks
from tiny_models import assert_trained_alike, llama, output_types, trainer, weights_of, with_lora

pytestmark = needs_libraries


def train(settings):
    job = trainer(**settings)
    start, types = weights_of(job.model), output_types(job.model.lm_head)
    job.train()
    scaler = job.accelerator.scaler
    return {
        "start": start,
        "weights": weights_of(job.model),
        "loss": job.evaluate()["eval_loss"],
        "types": types,
        "backend": dist.get_backend() if dist.is_initialized() else None,
        "scale": scaler and (scaler._scale.device.type, scaler.get_scale()),
    }


def assert_like(expected, found, dtype=torch.float32):
    assert_trained_alike(found["weights"], expected["weights"], expected["start"], dtype)
    assert found["loss"] == pytest.approx(expected["loss"], rel=10 * torch.finfo(dtype).eps)


@pytest.fixture(scope="module")
def on_the_cpu():
    return alone(train, {}, env=NOTHING_SET, imports=False)


@pytest.fixture(scope="module")
def on_gloo():
    return on_two_ranks(train, {"use_cpu": True}, env=NOTHING_SET, imports=False)[0]


def test_a_program_that_never_names_the_device_trains_as_without_the_import(on_the_cpu):
    found = alone(train, {}, env=NOTHING_SET)
    assert found["types"] == {("cpu", torch.float32)}
    assert torch.equal(found["weights"], on_the_cpu["weights"])


def bf16_is_refused():
    with pytest.raises(ValueError, match="doesn't support bf16"):
        trainer(bf16=True)


def test_bf16_doesnt_name_the_device():
    alone(bf16_is_refused, env=NOTHING_SET)


def test_bf16_runs_under_autocast_on_the_device_that_the_variable_names(on_the_cpu):
    found = alone(train, {"bf16": True}, env=NOTHING_SET | {"ACCELERATE_TORCH_DEVICE": "yoke"})
    assert found["types"] == {("yoke:0", torch.bfloat16)}
    assert_like(on_the_cpu, found, torch.bfloat16)


@pytest.mark.parametrize("env", [TWO_DEVICES, full(WITH_PROGRAMS)])
def test_fp16_scales_its_gradients_on_the_device(on_the_cpu, env):
    found = alone(train, {"fp16": True}, env=env)
    assert found["types"] == {("yoke:0", torch.float16)}
    assert found["scale"] == ("yoke", 65536)
    assert_like(on_the_cpu, found, torch.float16)


@pytest.mark.parametrize(
    ("settings", "env", "devices"),
    [
        ({"gradient_checkpointing": True}, TWO_DEVICES, ["yoke:0", "yoke:1"]),
        ({}, NOTHING_SET | {"ACCELERATE_TORCH_DEVICE": "yoke"}, ["yoke:0"] * 2),
        (
            {"ddp_backend": "yoke"},
            TWO_DEVICES | {"ACCELERATE_TORCH_DEVICE": "yoke:1"},
            ["yoke:1"] * 2,
        ),
        ({"ddp_backend": "yoke", "use_cpu": True}, TWO_DEVICES, ["cpu"] * 2),
        ({"ddp_backend": "yoke"}, NOTHING_SET, ["cpu"] * 2),
    ],
    ids=["own devices", "too few devices", "a named device", "use_cpu", "no accelerator"],
)
def test_two_ranks_train_as_with_gloo(on_gloo, settings, env, devices):
    ranks = on_two_ranks(train, settings, env=env)
    assert torch.equal(ranks[0]["weights"], ranks[1]["weights"])
    for found, device in zip(ranks, devices, strict=True):
        assert (found["types"], found["backend"]) == ({(device, torch.float32)}, "yoke")
        assert_like(on_gloo, found)


def train_after_joining():
    dist.init_process_group("yoke")
    return train({"ddp_backend": "yoke", "use_cpu": True})


@pytest.mark.parametrize("call", [(train, {"ddp_backend": "yoke"}), (train_after_joining,)])
def test_the_backend_needs_no_import(on_gloo, call):
    for found in on_two_ranks(*call, env=NOTHING_SET, imports=False):
        assert found["backend"] == "yoke"
        assert_like(on_gloo, found)


def parsed_backend():
    import transformers as hf

    class Arguments(hf.TrainingArguments):
        def __post_init__(self):
            """A single process can't have a backend."""

    parser = hf.HfArgumentParser(Arguments)
    return parser.parse_args_into_dataclasses(["--ddp_backend=yoke"])[0].ddp_backend


def test_the_command_line_can_name_the_backend():
    assert alone(parsed_backend) == "yoke"


FSDP = {"fsdp": True, "fsdp_config": {"version": 2}}


def sharded():
    (job := trainer(**FSDP)).train()
    return job.model.lm_head.weight.to_local().shape, weights_of(job.model)


@pytest.mark.full
def test_fsdp_trains_as_ddp_on_gloo(on_gloo):
    for shape, weights in on_two_ranks(sharded):
        assert shape == (25, 16)
        assert_trained_alike(weights, on_gloo["weights"], on_gloo["start"])


def whole_and_resumed(lora, settings):
    results = []
    for checkpoint in (None, "run/checkpoint-2"):
        model = llama(attention_dropout=0.3)
        model = with_lora(model, lora_dropout=0.3) if lora else model
        job = trainer(model, optim="adamw_torch_fused", **settings)
        job.train(checkpoint)
        assert model.device.type == "yoke"
        results.append(weights_of(model))
    return results


def test_one_process_resumes_exactly_with_dropout():
    assert torch.equal(*alone(whole_and_resumed, False, {"fp16": True}))


@pytest.mark.parametrize(
    ("lora", "settings", "env"),
    [
        (True, {"bf16": True}, TWO_DEVICES),
        full(True, {"bf16": True}, WITH_PROGRAMS),
        full(False, FSDP, TWO_DEVICES),
    ],
)
def test_two_ranks_resume_exactly_with_dropout(lora, settings, env):
    for whole, resumed in on_two_ranks(whole_and_resumed, lora, settings, env=env):
        assert torch.equal(whole, resumed)


def resume_without_the_generator():
    trainer().train()
    Path("run/checkpoint-2/rng_state_yoke_0.pth").unlink()
    with pytest.warns(UserWarning, match="random numbers start anew"):
        trainer().train("run/checkpoint-2")


def test_a_checkpoint_without_the_devices_generator_gets_a_warning():
    alone(resume_without_the_generator)


def named_after_the_arguments():
    job = trainer()
    torch.ones(1, device="yoke")
    if "RANK" in os.environ:
        expectation = pytest.raises(RuntimeError, match=r"train alone.*torch.yoke.init")
    else:
        expectation = pytest.warns(UserWarning, match=r"runs on the CPU.*torch.yoke.init")
    with expectation:
        job.train()


@pytest.mark.parametrize("start", [alone, on_two_ranks])
def test_a_job_is_told_if_it_names_the_device_after_the_arguments(start):
    start(named_after_the_arguments, env=NOTHING_SET)


def unsuitable(change, reason):
    accelerate, hf = sys.modules["accelerate"], sys.modules["transformers"]
    original = accelerate.PartialState._prepare_backend
    if change == "parameters":
        accelerate.PartialState._prepare_backend = lambda *arguments: original(*arguments)
    elif change == "method":
        del hf.Trainer._load_rng_state
    else:
        accelerate.__version__ = "2.0.0"
    import torch_yoke  # noqa: F401

    trainer()
    os.environ["ACCELERATE_TORCH_DEVICE"] = "yoke"
    with pytest.raises(RuntimeError, match=f"torch_yoke can't adapt {reason}"):
        trainer()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("parameters", "accelerate .*_prepare_backend"),
        ("method", "transformers .*_load_rng"),
        ("version", "accelerate 2.0.0"),
    ],
)
def test_an_unsuitable_version_is_refused_only_on_the_device(change, reason):
    alone(unsuitable, change, reason, env=NOTHING_SET, imports=False)
