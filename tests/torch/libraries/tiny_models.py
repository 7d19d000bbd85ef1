"""Models with random weights, and their data."""

import torch

ROWS = torch.arange(128).view(16, 8) * 7 % 47 + 3


def llama(**settings):
    """The hub has kernels for some of this model's layers, but for other devices."""
    import transformers as hf

    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    sizes |= {"vocab_size": 50, "num_hidden_layers": 2, "initializer_range": 0.3}
    return hf.LlamaForCausalLM(hf.LlamaConfig(**sizes | settings, eos_token_id=None))


def with_lora(model, **settings):
    import peft

    config = peft.LoraConfig(task_type="CAUSAL_LM", r=2, init_lora_weights=False, **settings)
    return peft.get_peft_model(model, config)


def trainer(model=None, **settings):
    import transformers as hf

    # Adam would magnify the differences of rounding.
    defaults = {"max_steps": 4, "save_steps": 2, "optim": "sgd", "learning_rate": 0.1}
    defaults |= {"per_device_train_batch_size": 2, "report_to": [], "disable_tqdm": True}
    arguments = hf.TrainingArguments("run", **defaults | settings)
    rows = [{"input_ids": row, "labels": row} for row in ROWS]
    return hf.Trainer(model or llama(), arguments, train_dataset=rows, eval_dataset=rows[:5])


def weights_of(model):
    whole = (getattr(one, "full_tensor", one.detach)() for one in model.parameters())
    return torch.cat([one.detach().cpu().flatten() for one in whole])


def output_types(layer):
    """A set that gets the device and the type of each of the layer's outputs."""
    seen = set()
    layer.register_forward_hook(lambda _, __, output: seen.add((str(output.device), output.dtype)))
    return seen


def assert_trained_alike(found, expected, start, dtype=torch.float32):
    """The weights have moved from `start`, and in the same way up to the type's rounding."""
    tolerance = {torch.float32: 1e-4, torch.float16: 0.02, torch.bfloat16: 0.15}[dtype]
    error, step = (found - expected).norm(), (expected - start).norm()
    assert error < tolerance * step, (error, step)
