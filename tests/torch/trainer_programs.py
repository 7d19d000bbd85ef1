"""The programs of test_hugging_face.py.

Usage: python trainer_programs.py CHECK FOLDER
"""

import os
import sys

import pytest
import torch
import torch.distributed as dist
from import_programs import in_child


def trainer(device_name="cpu", **settings):
    import transformers as hf

    torch.manual_seed(0)
    config = hf.GPT2Config(vocab_size=50, n_positions=8, n_embd=8, n_layer=1, n_head=2)
    arguments = hf.TrainingArguments(
        sys.argv[2],
        max_steps=4,
        save_steps=2,
        per_device_train_batch_size=2,
        learning_rate=0.01,
        report_to=[],
        disable_tqdm=True,
        **settings,
    )
    rows = [{"input_ids": row, "labels": row} for row in torch.arange(128).view(16, 8) * 7 % 50]
    return hf.Trainer(hf.GPT2LMHeadModel(config).to(device_name), arguments, train_dataset=rows)


def resumed_weights(**settings):
    """They must be those of a run with no break, although the model has dropout."""
    whole, resumed = trainer(**settings), trainer(**settings)
    whole.train()
    resumed.train(f"{sys.argv[2]}/checkpoint-2")
    assert torch.equal(whole.model.lm_head.weight, resumed.model.lm_head.weight)
    return resumed.model.lm_head.weight.detach()


def on_two_ranks():
    import torch_yoke  # noqa: F401

    own = f"yoke:{os.environ['LOCAL_RANK']}"
    for named, settings, expected in (
        (None, {}, own),
        ("yoke:0", {"ddp_backend": "yoke"}, "yoke:0"),
        (None, {"ddp_backend": "yoke", "use_cpu": True}, "cpu"),
    ):
        os.environ.pop("ACCELERATE_TORCH_DEVICE", None)
        if named:
            os.environ["ACCELERATE_TORCH_DEVICE"] = named
        weights = resumed_weights(**settings)
        assert weights.device == torch.device(expected)
        assert dist.get_backend() == "yoke"
        dist.all_gather_object(both := [None, None], weights.cpu())
        assert torch.equal(*both)
    dist.destroy_process_group()


def named_after_the_arguments():
    import torch_yoke  # noqa: F401

    with pytest.raises(RuntimeError, match=r"train alone.*torch.yoke.init"):
        trainer("yoke").train()
    dist.destroy_process_group()


def named_or_not():
    import torch_yoke  # noqa: F401

    assert resumed_weights().is_cpu
    os.environ["ACCELERATE_TORCH_DEVICE"] = "yoke"
    assert resumed_weights().is_yoke


def loaded_onto_the_device():
    import torch_yoke  # noqa: F401
    import transformers as hf

    # The hub has kernels for some of this model's layers, but for other devices.
    config = hf.LlamaConfig(
        vocab_size=50,
        hidden_size=8,
        intermediate_size=8,
        num_hidden_layers=1,
        num_attention_heads=2,
    )
    own, prompt = hf.LlamaForCausalLM(config).eval(), torch.tensor([[3, 4, 5]])
    own.save_pretrained(sys.argv[2])
    loaded = hf.LlamaForCausalLM.from_pretrained(sys.argv[2], device_map="yoke:0")
    torch.testing.assert_close(loaded(prompt.yoke()).logits.cpu(), own(prompt).logits)


def unsuitable(change, reason):
    change()
    import torch_yoke  # noqa: F401

    trainer()
    os.environ["ACCELERATE_TORCH_DEVICE"] = "yoke"
    with pytest.raises(RuntimeError, match=f"torch_yoke can't adapt {reason}"):
        trainer()


def alone():
    # Here the libraries come before torch_yoke, and on two ranks after it.
    import accelerate
    from transformers import GPT2LMHeadModel, Trainer  # noqa: F401

    def with_other_parameters():
        original = accelerate.PartialState._prepare_backend
        accelerate.PartialState._prepare_backend = lambda *arguments: original(*arguments)

    in_child(named_or_not)
    in_child(loaded_onto_the_device)
    in_child(unsuitable, with_other_parameters, "accelerate .*_prepare_backend")
    in_child(unsuitable, lambda: delattr(Trainer, "_load_rng_state"), "transformers .*_load_rng")
    in_child(unsuitable, lambda: setattr(accelerate, "__version__", "2.0.0"), "accelerate 2.0.0")


if __name__ == "__main__":
    globals()[sys.argv[1]]()
