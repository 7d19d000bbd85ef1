// The fused operators that torch.nn's attention and encoder layer choose by themselves in
// inference.
#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

// Returns what to add to the scores. The mask is true where a key is hidden.
std::optional<Tensor> bias_from_mask(const Call& call, const Tensor& query) {
  if (!call.has("mask")) return std::nullopt;
  constexpr std::int64_t kKeyPadding = 1;
  Tensor mask = call.tensor("mask").to(at::kBool);
  require(call.has("mask_type") && mask.dim() != 3);
  if (mask.dim() == 2 && call.integer("mask_type") == kKeyPadding)
    mask = mask.unsqueeze(1).unsqueeze(1);
  return at::zeros(mask.sizes(), query.options()).masked_fill_(mask, -INFINITY);
}

// Returns the output, and the weights of each head if they are wanted.
std::pair<Tensor, Tensor> multi_head_attention(const Call& call,
                                               const std::array<Tensor, 3>& inputs,
                                               std::int64_t heads, bool wants_weights) {
  require(heads > 0 && call.integer("embed_dim") % heads == 0);
  const std::vector<Tensor> weights = call.floats("qkv_weight").tensor_split(3);
  const std::vector<Tensor> biases = call.floats("qkv_bias").tensor_split(3);
  const auto project = [&](std::size_t i) {
    require(inputs.at(i).dim() == 3 && inputs.at(i).numel() != 0);
    return at::linear(inputs.at(i), weights[i], biases[i])
        .unflatten(2, {heads, -1})
        .transpose(1, 2);
  };
  const Tensor query = project(0);
  const std::optional<Tensor> bias = bias_from_mask(call, query);
  const auto [values, probabilities] =
      wants_weights
          ? at::_scaled_dot_product_attention_math(query, project(1), project(2), bias)
          : std::tuple(at::scaled_dot_product_attention(query, project(1), project(2), bias),
                       Tensor());
  return {at::linear(values.transpose(1, 2).flatten(2), call.floats("proj_weight"),
                     call.floats("proj_bias")),
          probabilities};
}

void attention_layer(Call& call) {
  const auto [output, weights] =
      multi_head_attention(call, {call.floats("query"), call.floats("key"), call.floats("value")},
                           call.integer("num_head"), call.flag("need_weights"));
  call.give(output);
  call.give(weights.defined() && call.flag("average_attn_weights") ? weights.mean(1) : weights);
}

void encoder_layer(Call& call) {
  // Adds a sublayer to its input, with the normalisation before or after that.
  const auto add = [&](const Tensor& x, const std::string& number, const auto& sublayer) {
    const auto normalized = [&](const Tensor& values) {
      return at::layer_norm(values, {call.integer("embed_dim")},
                            call.floats("norm_weight_" + number),
                            call.floats("norm_bias_" + number), call.real("eps"));
    };
    return call.flag("norm_first") ? x + sublayer(normalized(x)) : normalized(x + sublayer(x));
  };
  const Tensor attended = add(call.floats("src"), "1", [&](const Tensor& x) {
    return multi_head_attention(call, {x, x, x}, call.integer("num_heads"), false).first;
  });
  call.give(add(attended, "2", [&](const Tensor& x) {
    const Tensor hidden = at::linear(x, call.floats("ffn_weight_1"), call.floats("ffn_bias_1"));
    return at::linear(call.flag("use_gelu") ? at::gelu(hidden) : at::relu(hidden),
                      call.floats("ffn_weight_2"), call.floats("ffn_bias_2"));
  }));
}

}  // namespace

DeviceOperators transformer_operators() {
  return {{"_native_multi_head_attention", attention_layer},
          {"_transformer_encoder_layer_fwd", encoder_layer}};
}

}  // namespace torch_yoke
