"""The fused operators that torch.nn's attention and encoder layer choose in inference.

The modules avoid them under CUDA's autocast, but know nothing of this device's. So under autocast
these kernels do what the modules would have done. They also take the nested tensors into which
nn.TransformerEncoder packs a padded batch.
"""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from .nested import PaddedBatch

_KEY_PADDING_MASK = 1
aten = torch.ops.aten


def _attention_under_autocast(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    embed_dim: int,
    heads: int,
    qkv_weight: Tensor,
    qkv_bias: Tensor,
    proj_weight: Tensor,
    proj_bias: Tensor,
    mask: Tensor | None = None,
    need_weights: bool = True,
    average_weights: bool = True,
    mask_type: int | None = None,
) -> tuple[Tensor, Tensor | None]:
    if query.is_nested:
        parameters = embed_dim, heads, qkv_weight, qkv_bias, proj_weight, proj_bias
        return _nested_attention(
            query, key, value, *parameters, mask, need_weights, average_weights
        )
    if mask is not None:
        mask = mask.bool().flatten(0, 1) if mask.dim() == 4 else mask.bool()
    output, weights = F.multi_head_attention_forward(
        query.transpose(0, 1),
        key.transpose(0, 1),
        value.transpose(0, 1),
        embed_dim,
        heads,
        qkv_weight,
        qkv_bias,
        bias_k=None,
        bias_v=None,
        add_zero_attn=False,
        dropout_p=0.0,
        out_proj_weight=proj_weight,
        out_proj_bias=proj_bias,
        training=False,
        key_padding_mask=mask if mask_type == _KEY_PADDING_MASK else None,
        need_weights=need_weights,
        attn_mask=None if mask_type == _KEY_PADDING_MASK else mask,
        average_attn_weights=average_weights,
    )
    return output.transpose(0, 1), weights


def _encoder_layer_under_autocast(source: Tensor, *arguments: Any) -> Tensor:
    if source.is_nested:
        return _nested_encoder_layer(source, *arguments)
    attention, (use_gelu, norm_first, eps), rest = arguments[:6], arguments[6:9], arguments[9:]
    first_norm, second_norm, expand, contract = rest[0:2], rest[2:4], rest[4:6], rest[6:8]
    mask, mask_type = (*rest[8:], None, None)[:2]

    def attend(x: Tensor) -> Tensor:
        given: tuple[Any, ...] = (*attention, mask, False, False, mask_type)
        return _attention_under_autocast(x, x, x, *given)[0]

    def feed_forward(x: Tensor) -> Tensor:
        hidden = F.linear(x, *expand)
        return F.linear(F.gelu(hidden) if use_gelu else F.relu(hidden), *contract)

    x, shape = source, source.shape[-1:]
    for sublayer, (weight, bias) in ((attend, first_norm), (feed_forward, second_norm)):
        if norm_first:
            x = x + sublayer(F.layer_norm(x, shape, weight, bias, eps))
        else:
            x = F.layer_norm(x + sublayer(x), shape, weight, bias, eps)
    return x


def _refuse_mask(mask: Tensor | None) -> None:
    if mask is not None:
        raise ValueError("attention on a nested tensor takes no mask")


def _nested_attention(
    query: Tensor, key: Tensor, value: Tensor, *arguments: Any
) -> tuple[Tensor, Tensor | None]:
    parameters, given = arguments[:6], arguments[6:9]
    defaults: tuple[Any, ...] = (None, True, True)
    mask, need_weights, average = given + defaults[len(given) :]
    _refuse_mask(mask)
    queries = PaddedBatch(query)
    keys, values = (queries if other is query else PaddedBatch(other) for other in (key, value))
    tensors = queries.tensor, keys.tensor, values.tensor
    output, weights = aten._native_multi_head_attention(
        *tensors, *parameters, keys.is_padding, need_weights, average, _KEY_PADDING_MASK
    )
    if not need_weights:
        return queries.nest(output), None
    is_padding = queries.is_padding[:, :, None] if average else queries.is_padding[:, None, :, None]
    return queries.nest(output), weights.masked_fill(is_padding, 0)


def _nested_encoder_layer(source: Tensor, *arguments: Any) -> Tensor:
    parameters, mask = arguments[:17], (*arguments[17:], None)[0]
    _refuse_mask(mask)
    batch = PaddedBatch(source)
    return batch.nest(
        aten._transformer_encoder_layer_fwd(
            batch.tensor, *parameters, batch.is_padding, _KEY_PADDING_MASK
        )
    )


def _never_nest(batch: Tensor, mask: Tensor) -> bool:
    return False


def register(library: torch.library.Library) -> None:
    autocast, nested = "AutocastPrivateUse1", "NestedTensorPrivateUse1"
    library.impl("_native_multi_head_attention", _attention_under_autocast, autocast)
    library.impl("_transformer_encoder_layer_fwd", _encoder_layer_under_autocast, autocast)
    library.impl("_nested_tensor_from_mask_left_aligned", _never_nest, autocast)
    library.impl("_native_multi_head_attention", _nested_attention, nested)
    library.impl("_transformer_encoder_layer_fwd", _nested_encoder_layer, nested)
