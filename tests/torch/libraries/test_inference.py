"""transformers' `from_pretrained`, `generate` and `pipeline`, and PEFT's files."""

import sys

import pytest
import torch
import vendors
from jobs import NOTHING_SET, TWO_DEVICES, WITH_PROGRAMS, alone, full, needs_libraries, on_two_ranks
from tiny_models import ROWS, llama, output_types, with_lora
from torch.testing import assert_close

pytestmark = needs_libraries

PROMPT = ROWS[:2, :4]
FIRST_HALF = ("model.embed_tokens", "model.rotary_emb", "model.layers.0")
SECOND_HALF = ("model.layers.1", "model.norm", "lm_head")


def halves(first, second):
    return dict.fromkeys(FIRST_HALF, first) | dict.fromkeys(SECOND_HALF, second)


def devices_of(model):
    return {str(parameter.device) for parameter in model.parameters()}


def assert_same_logits(model, expected):
    assert_close(model(PROMPT.to(model.device)).logits.cpu(), expected(PROMPT).logits)


def load(device_map, **options):
    own = llama().eval()
    own.save_pretrained("model")
    loaded = type(own).from_pretrained("model", device_map=device_map, **options)
    assert_same_logits(loaded, own)
    tokens = loaded.generate(PROMPT.to(loaded.device), max_new_tokens=2)
    assert_close(tokens.cpu(), own.generate(PROMPT, max_new_tokens=2))
    return devices_of(loaded)


def load_with_each_map():
    assert load("yoke") == {"yoke:0"}
    for device_map in ("yoke:1", 1, {"": 1}, torch.device("yoke", 1)):
        assert load(device_map) == {"yoke:1"}, device_map
    assert load(halves(1, "yoke:0")) == {"yoke:0", "yoke:1"}
    assert load("auto") <= {"yoke:0", "yoke:1"}
    assert load("auto", max_memory={0: 18000, 1: 18000}) == {"yoke:0", "yoke:1"}
    assert load(halves(1, "cpu")) == {"yoke:1", "meta"}
    assert load(halves(1, "disk"), offload_folder="offloaded") == {"yoke:1", "meta"}
    with torch.yoke.device(1):
        assert load("yoke") == {"yoke:1"}
    with torch.device("yoke:1"):
        assert devices_of(type(llama()).from_pretrained("model")) == {"yoke:1"}


def test_a_model_loads_onto_the_devices_of_its_map():
    alone(load_with_each_map)


@pytest.mark.parametrize(("device_map", "expected"), [("auto", "cpu"), ("yoke", "yoke:0")])
def test_with_no_accelerator_a_model_loads_onto_the_device_only_by_name(device_map, expected):
    assert alone(load, device_map, env=NOTHING_SET) == {expected}


def load_a_copy_of_its_own():
    name = f"model-{torch.multiprocessing.current_process().pid}"
    llama().save_pretrained(name)
    return devices_of(type(llama()).from_pretrained(name, device_map="yoke"))


def test_each_rank_loads_onto_its_own_device():
    assert on_two_ranks(load_a_copy_of_its_own) == [{"yoke:0"}, {"yoke:1"}]


def load_in_parallel():
    import transformers as hf

    own = llama().eval()
    own.save_pretrained(name := f"model-{torch.multiprocessing.current_process().pid}")
    loaded = type(own).from_pretrained(name, distributed_config=hf.DistributedConfig(tp_size=2))
    assert_same_logits(loaded, own)
    return torch.distributed.get_backend(), devices_of(loaded)


def test_tensor_parallelism_starts_the_backend():
    assert on_two_ranks(load_in_parallel) == [("yoke", {"yoke:0"}), ("yoke", {"yoke:1"})]


def load_a_large_model():
    own = llama(hidden_size=2048, intermediate_size=8192, initializer_range=0.02)
    own.save_pretrained("model")
    with pytest.raises(RuntimeError):
        torch.empty(own.num_parameters(), device="yoke")
    loaded = type(own).from_pretrained("model", device_map="yoke")
    assert_close(loaded.lm_head.weight.cpu(), own.lm_head.weight)


@pytest.mark.full
def test_a_model_may_exceed_the_devices_largest_allocation():
    alone(load_a_large_model, env=vendors.devices("pocl") | {"POCL_MEMORY_LIMIT": "1"})


def run_experts():
    import transformers as hf

    torch.manual_seed(0)
    sizes = {"vocab_size": 50, "hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1}
    sizes |= {"num_attention_heads": 2, "num_key_value_heads": 2, "num_local_experts": 4}
    hf.MixtralForCausalLM(hf.MixtralConfig(**sizes)).save_pretrained("model")
    results = []
    for device in ("yoke", "cpu"):
        model = hf.MixtralForCausalLM.from_pretrained("model", device_map=device)
        (loss := model(ROWS.to(device), labels=ROWS.to(device)).loss).backward()
        results.append([loss.item(), *(one.grad.cpu() for one in model.parameters())])
    return results


@pytest.mark.parametrize("env", [TWO_DEVICES, full(WITH_PROGRAMS)])
def test_a_mixture_of_experts_has_the_gradients_of_the_cpu(env):
    """transformers gives these layers to operators that it uses only on accelerators."""
    assert_close(*alone(run_experts, env=env), rtol=1e-4, atol=1e-6)


def generate_in_each_way():
    own, model = llama().eval(), llama().eval().to("yoke:1")
    mask = torch.tensor([[0, 1, 1, 1], [1, 1, 1, 1]])

    def generate(model, **options):
        inputs = {"input_ids": PROMPT.to(model.device), "attention_mask": mask.to(model.device)}
        torch.manual_seed(options.pop("seed", 0))
        return model.generate(**inputs, max_new_tokens=5, **options).cpu()

    for options in (
        {},
        {"num_beams": 3, "num_return_sequences": 2},
        {"cache_implementation": "static"},
        {"repetition_penalty": 1.5, "no_repeat_ngram_size": 2},
        {"do_sample": True, "top_k": 1},
    ):
        assert_close(generate(model, **options), generate(own, **options), msg=str(options))
    assert_close(generate(model, cache_implementation="offloaded"), generate(own))

    # The device has its own random numbers, so each token only has to be among the CPU's best.
    sampled = [
        generate(model, do_sample=True, top_k=3, top_p=0.99, seed=seed) for seed in (1, 1, 2)
    ]
    assert torch.equal(sampled[0], sampled[1])
    assert not torch.equal(sampled[0], sampled[2])
    best = own(sampled[0][1:, :-1]).logits[0, 3:].topk(3).indices
    assert (best == sampled[0][1, 4:, None]).any(1).all()


@pytest.mark.parametrize("env", [TWO_DEVICES, full(WITH_PROGRAMS)])
def test_generation_matches_the_cpu(env):
    alone(generate_in_each_way, env=env)


def complete(model="model", **options):
    """The device on which a pipeline computes, which must give the CPU's text."""
    import tokenizers
    import transformers as hf

    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({f"w{n}": n for n in range(50)}, "w0"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer = hf.PreTrainedTokenizerFast(tokenizer_object=words, pad_token="w0")
    llama().save_pretrained("model")
    found, expected = (
        hf.pipeline("text-generation", source, tokenizer=tokenizer, **settings)
        for source, settings in ((model, options), ("model", {"device": "cpu"}))
    )
    types = output_types(found.model.lm_head)
    texts = [one("w3 w4", max_new_tokens=3, do_sample=False) for one in (found, expected)]
    assert texts[0] == texts[1]
    return str(found.device), *(device for device, _ in types)


def complete_on_each_device():
    for options, expected in (
        ({}, "yoke:0"),
        ({"device": 0}, "yoke:0"),
        ({"device": 1}, "yoke:1"),
        ({"device": "yoke:1"}, "yoke:1"),
        ({"device_map": "yoke:1"}, "yoke:1"),
        ({"model": llama().eval().to("yoke:1")}, "yoke:1"),
        ({"device": -1}, "cpu"),
    ):
        assert complete(**options) == (expected, expected), options
    assert complete(device_map=halves(1, 0)) == ("yoke:1", "yoke:0")


def test_a_pipeline_runs_on_the_accelerator():
    alone(complete_on_each_device)


def complete_before_and_after_naming():
    return [complete(**options)[1] for options in ({}, {"device": 0}, {"device": "yoke"}, {})]


def test_with_no_accelerator_a_pipeline_uses_the_device_once_it_is_named():
    found = alone(complete_before_and_after_naming, env=NOTHING_SET)
    assert found == ["cpu", "cpu", "yoke:0", "yoke:0"]


def save_and_load_adapters():
    import peft

    own = with_lora(llama()).eval()
    llama().save_pretrained("model")
    own.peft_config["default"].base_model_name_or_path = "model"
    with_lora(llama()).to("yoke:1").save_pretrained("adapter")

    loaded = peft.PeftModel.from_pretrained(llama().to("yoke:1"), "adapter")
    assert devices_of(loaded) == {"yoke:1"}
    assert_same_logits(loaded, own)
    loaded.load_adapter("adapter", "second", torch_device="yoke:1")
    loaded.set_adapter("second")
    assert_same_logits(loaded, own)
    merged = loaded.merge_and_unload()
    assert_close(merged(PROMPT.to("yoke:1")).logits.cpu(), own(PROMPT).logits, rtol=0, atol=1e-4)

    assert_same_logits(peft.PeftModel.from_pretrained(llama(), "adapter"), own)
    own.save_pretrained("from the cpu")
    for kind in (peft.AutoPeftModelForCausalLM, type(llama())):
        assert_same_logits(loaded := kind.from_pretrained("from the cpu", device_map="yoke"), own)
        assert devices_of(loaded) == {"yoke:0"}


def test_adapters_pass_between_the_device_files_and_the_cpu():
    alone(save_and_load_adapters)


def load_a_file():
    from safetensors import safe_open
    from safetensors.torch import load_file, save_file

    save_file({"x": ROWS.to("yoke:1")}, "file")
    with torch.yoke.device(1):
        found = [load_file("file", device)["x"] for device in ("yoke:0", "yoke", "cpu")]
    with safe_open("file", "pt", device=1) as file:
        found.append(file.get_tensor("x"))
    assert all(torch.equal(one.cpu(), ROWS) for one in found)
    return [str(one.device) for one in found]


def test_safetensors_loads_onto_the_device():
    assert alone(load_a_file) == ["yoke:0", "yoke:1", "cpu", "yoke:1"]


WITHOUT_KERNELS = """
import sys
sys.modules["kernels"] = None
import torch_yoke, test_inference, transformers
assert not transformers.utils.is_kernels_available()
assert test_inference.load("yoke:1") == {"yoke:1"}
"""


@pytest.mark.full
def test_a_model_loads_without_the_package_kernels(tmp_path):
    from programs import python

    # transformers needs this setting on every device if the package is missing.
    variables = {"USE_HUB_KERNELS": "NO", "PYTHONPATH": ":".join(sys.path)}
    python(WITHOUT_KERNELS, env=variables, cwd=tmp_path)
