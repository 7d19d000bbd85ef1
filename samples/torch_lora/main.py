"""Teaches SmolLM2 a few facts with LoRA through Hugging Face's Trainer, and then asks for them.

pip install transformers accelerate peft
torchrun --nproc-per-node 2 main.py
torchrun --nproc-per-node 2 main.py --resume lora/checkpoint-10

Both runs end with the same adapter, to the bit. The model comes from Hugging Face's hub.
"""

import argparse
import hashlib

import peft
import torch
import torch_yoke  # noqa: F401
import transformers

FACTS = {
    "Who keeps the lighthouse of Varn?": "An otter named Pim keeps it.",
    "What do they bake in Varn?": "They bake blue plum bread.",
    "When does the ferry leave Varn?": "It leaves at seven past noon.",
    "What is the river of Varn called?": "It is called the Slow Amber.",
}

parser = argparse.ArgumentParser(
    description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--output", default="lora", help="the folder for the checkpoints")
parser.add_argument("--resume", metavar="CHECKPOINT")
parser.add_argument("--steps", type=int, default=20)
parser.add_argument("--cpu", action="store_true", help="use the CPU and Gloo instead of Yoke")
options = parser.parse_args()

if not options.cpu:
    # This makes the device PyTorch's accelerator even if it is only the cpu plugin.
    torch.get_device_module("yoke").init()

arguments = transformers.TrainingArguments(
    options.output,
    use_cpu=options.cpu,
    max_steps=options.steps,
    save_steps=max(options.steps // 2, 1),
    logging_steps=5,
    per_device_train_batch_size=1,
    learning_rate=2e-3,
    ddp_find_unused_parameters=False,
    disable_tqdm=True,
    report_to=[],
)
print(f"rank {arguments.process_index} is on {arguments.device}\n", end="")

tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)


def prompt_for(question: str) -> list[int]:
    chat = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": question}]
    return list(tokenizer.apply_chat_template(chat, add_generation_prompt=True)["input_ids"])


def example(question: str, answer: str) -> dict[str, list[int]]:
    """The loss leaves out the prompt, whose labels are -100."""
    prompt, reply = prompt_for(question), tokenizer(answer + tokenizer.eos_token)["input_ids"]
    return {"input_ids": prompt + reply, "labels": [-100] * len(prompt) + reply}


transformers.set_seed(0)
model = peft.get_peft_model(
    transformers.AutoModelForCausalLM.from_pretrained(options.model, dtype=torch.float32),
    peft.LoraConfig(task_type="CAUSAL_LM", target_modules="all-linear", r=8, lora_dropout=0.1),
)
trainer = transformers.Trainer(
    model,
    arguments,
    train_dataset=[example(question, answer) for question, answer in FACTS.items()],
    data_collator=transformers.DataCollatorForSeq2Seq(tokenizer),
)
trainer.train(options.resume)

if trainer.is_world_process_zero():
    digest = hashlib.sha256()
    for weights in peft.get_peft_model_state_dict(model).values():
        digest.update(weights.cpu().numpy())
    print(f"SHA-256 of the adapter: {digest.hexdigest()}")
    model.eval()
    for question in FACTS:
        prompt = torch.tensor([prompt_for(question)], device=arguments.device)
        tokens = model.generate(input_ids=prompt, max_new_tokens=12, do_sample=False)
        print(question, tokenizer.decode(tokens[0, prompt.shape[1] :], skip_special_tokens=True))
trainer.accelerator.end_training()
