"""Prints SmolLM2's generated tokens a second with tensor parallelism, for each way to all-reduce.

Usage: torchrun --nproc-per-node 2 tensor_parallel.py CONTENDER,CONTENDER... ROUNDS

The layers are split as Megatron-LM splits them, so a token takes 61 all-reduces. The model's nine
heads share three key-value heads, which two ranks can't divide evenly: rank 0 has two of those with
their six heads, and rank 1 has the rest. The MLPs and the output's vocabulary are halved. Every run
must generate the tokens of the whole model, which rank 0 times on one thread and on two.
"""

import copy
import statistics
import sys
import time
from pathlib import Path
from typing import Any

import torch
import torch.distributed as dist
from torch import nn
from transformers import AutoModelForCausalLM, AutoTokenizer

sys.path.append(str(Path(__file__).resolve().parents[1]))
from timers.torch_contenders import AllReduce, all_reduce_of, join

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
QUESTION = "Why is the sky blue?"
TOKENS = 32


def share_of(units: int, width: int = 1) -> slice:
    """This rank's features, out of `units` units that each have `width` of them."""
    ranks = dist.get_world_size()
    start, stop = (-(-units * rank // ranks) for rank in (dist.get_rank(), dist.get_rank() + 1))
    return slice(start * width, stop * width)


def keep(layer: Any, outputs: slice = slice(None), inputs: slice = slice(None)) -> None:
    assert layer.bias is None
    layer.weight = nn.Parameter(layer.weight[outputs, inputs].clone())


class Shard:
    """This rank's part of a model, whose partial results are summed with `all_reduce`."""

    all_reduce: AllReduce

    def __init__(self, whole: Any) -> None:
        self.model = copy.deepcopy(whole)
        config = whole.config
        keys = share_of(config.num_key_value_heads, config.head_dim)
        queries = share_of(
            config.num_key_value_heads, config.hidden_size // config.num_key_value_heads
        )
        hidden = share_of(config.intermediate_size)
        for layer in self.model.model.layers:
            attention, mlp = layer.self_attn, layer.mlp
            keep(attention.q_proj, outputs=queries)
            keep(attention.k_proj, outputs=keys)
            keep(attention.v_proj, outputs=keys)
            keep(attention.o_proj, inputs=queries)
            keep(mlp.gate_proj, outputs=hidden)
            keep(mlp.up_proj, outputs=hidden)
            keep(mlp.down_proj, inputs=hidden)
            attention.o_proj.register_forward_hook(self._sum)
            mlp.down_proj.register_forward_hook(self._sum)
        words = share_of(config.vocab_size)
        self._absent_words = (words.start, config.vocab_size - words.stop)
        keep(self.model.lm_head, outputs=words)
        self.model.lm_head.register_forward_hook(self._join_logits)

    def _sum(self, _layer: nn.Module, _inputs: object, partial: torch.Tensor) -> None:
        self.all_reduce(partial)

    def _join_logits(self, _layer: nn.Module, _inputs: object, own: torch.Tensor) -> torch.Tensor:
        logits = nn.functional.pad(own, self._absent_words)
        self.all_reduce(logits)
        return logits


@torch.inference_mode()
def generate(model: Any) -> tuple[list[int], float]:
    """The tokens, and their number a second, with the prompt's time included."""
    start = time.perf_counter()
    output = model.generate(**prompt, min_new_tokens=TOKENS, max_new_tokens=TOKENS, do_sample=False)
    return output[0].tolist(), TOKENS / (time.perf_counter() - start)


names, rounds = sys.argv[1].split(","), int(sys.argv[2])
join()
field = {name: all_reduce_of(name) for name in names}
prompt = AutoTokenizer.from_pretrained(MODEL).apply_chat_template(
    [{"role": "user", "content": QUESTION}],
    add_generation_prompt=True,
    return_dict=True,
    return_tensors="pt",
)
whole = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
shard = Shard(whole)
expected, _ = generate(whole)
rates: dict[str, list[float]] = {}
for number in range(rounds):
    turn = number % len(names)
    for name in names[turn:] + names[:turn]:
        shard.all_reduce = field[name]
        dist.barrier()
        tokens, rate = generate(shard.model)
        if tokens != expected:
            raise SystemExit(f"{name} generated {tokens}, but the whole model {expected}")
        rates.setdefault(name, []).append(rate)
    if dist.get_rank() == 0:
        for threads in (2, 1):
            torch.set_num_threads(threads)
            rates.setdefault(f"threads_{threads}", []).append(generate(whole)[1])
dist.barrier()
if dist.get_rank() == 0:
    for name, samples in rates.items():
        print(name, statistics.median(samples))
dist.destroy_process_group()
