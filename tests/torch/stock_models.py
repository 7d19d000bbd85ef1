"""Small stock models of Hugging Face and PyTorch, and the work that people do with them."""

import copy
import sys

import torch
import torch_yoke
import transformers as hf
from torch import nn

SIZES = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2}
SIZES |= {"num_attention_heads": 4}
TEXT = SIZES | {"vocab_size": 128, "pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}
DECODER = TEXT | {"num_key_value_heads": 2}
PAIR = {"vocab_size": 128, "d_model": 32, "decoder_start_token_id": 1}
LAYERS = {
    f"{side}_{name}": value
    for side in ("encoder", "decoder")
    for name, value in (("layers", 1), ("attention_heads", 4), ("ffn_dim", 64))
}
WHISPER = {"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2, "num_mel_bins": 8}
WHISPER |= {"max_source_positions": 16, "begin_suppress_tokens": None}


def tokens():
    ids = torch.randint(3, 128, (2, 16))
    mask = torch.ones_like(ids)
    mask[1, :3] = 0
    return {"input_ids": ids, "attention_mask": mask, "labels": ids.masked_fill(mask == 0, -100)}


def images():
    return {"pixel_values": torch.randn(4, 3, 32, 32), "labels": torch.arange(4) % 2}


def speech():
    return {"input_features": torch.randn(2, 8, 32), "labels": torch.randint(3, 128, (2, 8))}


class Classifier(nn.Module):
    """Gives a torch.nn module the interface of the others."""

    def __init__(self, *layers):
        super().__init__()
        self.layers = nn.Sequential(*layers)

    def forward(self, pixel_values, labels):
        loss = nn.functional.cross_entropy(self.layers(pixel_values), labels, label_smoothing=0.1)
        return hf.modeling_outputs.ImageClassifierOutput(loss=loss)


def decoder(kind, **more):
    return lambda: hf.AutoModelForCausalLM.from_config(
        hf.AutoConfig.for_model(kind, **more)
    ), tokens


def masked(kind, **more):
    return lambda: hf.AutoModelForMaskedLM.from_config(
        hf.AutoConfig.for_model(kind, **more)
    ), tokens


def translator(kind, **more):
    config = lambda: hf.AutoConfig.for_model(kind, **PAIR, **more)  # noqa: E731
    return lambda: hf.AutoModelForSeq2SeqLM.from_config(config()), tokens


def vision(kind, **more):
    config = lambda: hf.AutoConfig.for_model(kind, **more)  # noqa: E731
    return lambda: hf.AutoModelForImageClassification.from_config(config()), images


def hourglass():
    return Classifier(
        *(nn.Conv2d(3, 8, 3, padding=1, padding_mode="reflect"), nn.GroupNorm(2, 8), nn.SiLU()),
        *(nn.AvgPool2d(2), nn.Dropout2d(0.1), nn.ConvTranspose2d(8, 8, 2, 2), nn.PReLU()),
        *(nn.InstanceNorm2d(8), nn.Upsample(scale_factor=1.5, mode="bilinear"), nn.PixelShuffle(2)),
        *(nn.AdaptiveAvgPool2d(5), nn.Flatten(), nn.Linear(50, 2)),
    )


def encoder():
    layer = nn.TransformerEncoderLayer(32, 4, 64, batch_first=True)
    return Classifier(nn.Flatten(1, 2), layer, nn.RMSNorm(32), nn.Flatten(), nn.Linear(3072, 2))


MODELS = {
    "llama": decoder("llama", **DECODER),
    "gpt2": decoder("gpt2", **TEXT),
    "resnet": vision("resnet", embedding_size=8, hidden_sizes=[16, 32], depths=[1, 1]),
    "bert": masked("bert", **TEXT),
    "roberta": masked("roberta", **TEXT),
    "distilbert": masked("distilbert", vocab_size=128, dim=32, n_layers=1, n_heads=4),
    "deberta": masked("deberta-v2", **TEXT, relative_attention=True, pos_att_type=["c2p", "p2c"]),
    "t5": translator("t5", d_kv=8, d_ff=64, num_layers=1, num_heads=4),
    "bart": translator("bart", **LAYERS),
    "mistral": decoder("mistral", **DECODER, sliding_window=8),
    "mixtral": decoder("mixtral", **DECODER, num_local_experts=4),
    "llama4": decoder(
        "llama4_text", **DECODER, head_dim=8, intermediate_size_mlp=64, num_local_experts=2
    ),
    "qwen3": decoder("qwen3", **DECODER, head_dim=8),
    "gemma2": decoder("gemma2", **DECODER, head_dim=8),
    "opt": decoder("opt", **TEXT, ffn_dim=64, word_embed_proj_dim=32),
    "bloom": decoder("bloom", **TEXT),
    "gpt_neox": decoder("gpt_neox", **TEXT),
    "whisper": (
        lambda: hf.WhisperForConditionalGeneration(hf.WhisperConfig(**PAIR, **LAYERS, **WHISPER)),
        speech,
    ),
    "vit": vision("vit", **SIZES, image_size=32, patch_size=8),
    "dinov2": vision("dinov2", hidden_size=32, num_hidden_layers=1, num_attention_heads=4),
    "swin": vision(
        "swin", image_size=32, embed_dim=8, depths=[2, 1], num_heads=[2, 2], window_size=4
    ),
    "convnext": vision("convnext", num_stages=2, hidden_sizes=[8, 16], depths=[1, 1]),
    "mobilenet": vision("mobilenet_v2", depth_multiplier=0.25, image_size=32),
    "regnet": vision(
        "regnet", embedding_size=8, hidden_sizes=[8, 16], depths=[1, 1], groups_width=4
    ),
    "hourglass": (hourglass, images),
    "encoder": (encoder, images),
}

GENERATIONS = (
    {},
    {"num_beams": 2},
    {"do_sample": True, "top_k": 20, "top_p": 0.9, "temperature": 0.7, "repetition_penalty": 1.2},
)


def train(model, batch, optimizer, narrow=False):
    device = next(model.parameters()).device
    losses = []
    for _ in range(2):
        optimizer.zero_grad()
        with torch.autocast(device.type, torch.bfloat16, enabled=narrow):
            loss = model(**batch).loss
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        losses.append(loss.detach())
    return torch.stack(losses).cpu()


def generate(model, batch, **options):
    prompt = {name: value for name, value in batch.items() if name != "labels"}
    return model.generate(**prompt, max_new_tokens=4, min_new_tokens=3, **options).cpu()


def exercise(name, device):
    """Trains and generates, checks the results against the CPU's, and returns what fell back."""
    torch.manual_seed(0)
    make, inputs = MODELS[name]
    on_cpu, batch = make().eval(), inputs()
    model = copy.deepcopy(on_cpu).to(device)
    own = {name: value.to(device) for name, value in batch.items()}
    torch_yoke.fallback_report(reset=True)

    # Without dropout, the device must agree with the CPU.
    with torch.no_grad():
        torch.testing.assert_close(model(**own).loss.cpu(), on_cpu(**batch).loss)
    generates = hasattr(model, "generate")
    for options in GENERATIONS if generates else ():
        got = generate(model, own, **options)
        assert options.get("do_sample") or torch.equal(got, generate(on_cpu, batch, **options))
    losses = [
        train(which, data, torch.optim.SGD(which.parameters(), 0.05, momentum=0.9))
        for which, data in ((model, own), (on_cpu, batch))
    ]
    torch.testing.assert_close(*losses, atol=1e-4, rtol=1e-4)
    close = {"check_device": False, "atol": 1e-4, "rtol": 1e-3}
    torch.testing.assert_close(model.state_dict(), on_cpu.state_dict(), **close)

    for narrow in (False, True):
        assert (
            train(model.train(), own, torch.optim.AdamW(model.parameters()), narrow)
            .isfinite()
            .all()
        )
    if generates:
        with torch.autocast("yoke", torch.bfloat16):
            generate(model.eval(), own)
    return [row.operator for row in torch_yoke.fallback_report()]


if __name__ == "__main__":
    for name in sys.argv[1:] or MODELS:
        print(name, flush=True)
        fallen_back = exercise(name, "yoke:0")
        assert not fallen_back, fallen_back
