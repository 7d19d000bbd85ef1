// Scaled dot product attention in memory that is linear in the length. It takes a block of queries
// at a time, and the backward pass computes each block's probabilities again. Every step is an
// operator or has one to turn to, so a kernel that doesn't compile costs only time.
#include <ATen/ExpandUtils.h>
#include <ATen/OpMathType.h>

#include "device/generator.hpp"
#include "device/target.hpp"
#include "kernels/families.hpp"
#include "kernels/table.hpp"

namespace torch_yoke {
namespace {

// The blocks decide the order of the sums in the keys' gradients, so every device has this size.
constexpr std::int64_t kQueriesInABlock = 128;

// Inside, tensors have the batch and the query's heads as one axis, and at least the precision of
// f32.
class Attention {
 public:
  explicit Attention(const Call& call)
      : call_(call),
        sizes_(call.floats("query").sizes()),
        type_(at::toOpMathType(call.floats("query").scalar_type())),
        query(flattened("query")),
        key(flattened("key")),
        value(flattened("value")),
        scale(call.has("scale") ? call.real("scale")
                                : 1 / std::sqrt(static_cast<double>(query.size(2)))),
        dropout_(call.real("dropout_p")) {
    if (call.has("attn_bias"))
      bias_ = call.floats("attn_bias").expand({sizes_[0], sizes_[1], sizes_[2], key.size(1)});
    if (call.has("philox_seed")) {
      const auto word = [&](const char* name) {
        return static_cast<std::uint64_t>(call[name].toTensor().item<std::int64_t>());
      };
      random = {word("philox_seed"), word("philox_offset")};
    } else if (dropout_ != 0) {
      random =
          generator_for({}, query.device())
              .take_blocks(yoke::tensor::divide_up(query.size(0) * query.size(1) * key.size(1), 4));
    }
  }

  // Keys and values with fewer heads are repeated.
  Tensor flattened(const char* name) const {
    Tensor given = call_.floats(name);
    require(given.dim() == 4 && given.size(0) == sizes_[0] && given.size(1) > 0 &&
            sizes_[1] % given.size(1) == 0);
    given = given.unsqueeze(2).expand({-1, -1, sizes_[1] / given.size(1), -1, -1});
    return given.to(type_, false, false, at::MemoryFormat::Contiguous).flatten(0, 2);
  }

  // Undoes that, for a result or for a gradient of the argument. Its axes lie in the argument's
  // order, as with PyTorch's own fused kernels, which callers and tracers rely on for their views.
  Tensor unflattened(const Tensor& own, const char* name) const {
    const Tensor like = call_.floats(name);
    const Tensor heads = own.unflatten(0, {sizes_[0], like.size(1), -1});
    const Tensor values = heads.size(2) == 1 ? heads.squeeze(2) : heads.sum(2);
    const auto strides = at::infer_dense_strides(values.sizes(), like.strides());
    if (values.strides() == strides) return values.to(like.scalar_type());
    return at::empty_strided(values.sizes(), strides, like.options()).copy_(values);
  }

  // One block of queries, and the keys that it can see.
  struct Block {
    Tensor rows(const Tensor& tensor) const { return tensor.narrow(-2, first, queries); }
    Tensor seen(const Tensor& tensor) const { return tensor.narrow(1, 0, keys); }
    std::int64_t first, queries, keys;
  };

  std::vector<Block> blocks() const {
    std::vector<Block> all;
    for (std::int64_t first = 0; first < query.size(1); first += kQueriesInABlock) {
      const std::int64_t end = std::min(first + kQueriesInABlock, query.size(1));
      all.push_back(
          {first, end - first, call_.flag("is_causal") ? std::min(end, key.size(1)) : key.size(1)});
    }
    return all;
  }

  Tensor with_heads(const Tensor& tensor) const {
    return tensor.unflatten(0, {sizes_[0], sizes_[1]});
  }

  // Also writes the logarithm of each row's sum of exponentials.
  Tensor probabilities(const Block& block, const Tensor& logsumexp) const {
    Tensor scores = at::empty({query.size(0), block.queries, block.keys}, query.options());
    scores.baddbmm_(block.rows(query), block.seen(key).mT(), 0, scale);
    const Tensor bias = bias_.defined() ? block.rows(bias_).narrow(3, 0, block.keys) : Tensor();
    // A key is hidden if it is more than this far to the right of the block's diagonal.
    const std::int64_t horizon = call_.flag("is_causal") ? block.first : block.keys;
    Tensor heads = with_heads(scores);
    try {
      Kernel kernel = call_.kernel(heads.sizes(), type_);
      kernel.over({3})
          .input("score", heads)
          .input_or("bias", bias, 0)
          .position("ahead", {0, 0, -1, 1})
          .integer("horizon", horizon);
      add_softmax(kernel.let("x", "ahead > horizon ? -INF : score + bias"), true)
          .output(heads, "probability");
      kernel.reduced_output(with_heads(logsumexp), "top - log(scale)").run();
    } catch (const yoke::tensor::Unsupported&) {
      if (bias.defined()) heads.add_(bias);
      scores.add_(
          at::full({block.queries, block.keys}, -INFINITY, scores.options()).triu_(horizon + 1));
      logsumexp.copy_(scores.logsumexp(2, true));
      scores = at::_safe_softmax(scores, 2);
    }
    return scores;
  }

  // Applies dropout to a block's weights, or to their gradient. The mask is the part of the one
  // that the generator would draw for all the weights, so a seed gives the same result as without
  // blocks.
  void drop(const Block& block, const Tensor& weights) const {
    if (dropout_ == 0) return;
    const at::DimVector all = {query.size(0), query.size(1), key.size(1)};
    const double factor = dropout_ == 1 ? 0 : 1 / (1 - dropout_);
    try {
      Kernel kernel = call_.kernel(weights.sizes(), type_);
      kernel.input("x", weights)
          .position("own", c10::contiguous_strides(all))
          .integer("first", block.first * all[2]);
      kernel.integer("seed", static_cast<std::int64_t>(random.seed))
          .integer("offset", static_cast<std::int64_t>(random.offset));
      kernel.integer("limit", std::llround((1 - dropout_) * 0x1p32)).number("factor", factor);
      kernel.statements(R"(
        const u64 i = first + own;
        const yoke_block drawn = yoke_philox(seed, offset + i / 4, 0);
        const u32 word = i & 2 ? (i & 1 ? drawn.word[3] : drawn.word[2]) : (i & 1 ? drawn.word[1] : drawn.word[0]);)");
      kernel.output(weights, "x * (word < limit ? factor : 0)").run();
    } catch (const yoke::tensor::Unsupported&) {
      const at::Generator generator = new_generator_on(query.get_device());
      generator_for(generator, query.device()).set_state(random);
      const Tensor kept =
          at::empty(all, call_.options(at::kBool)).bernoulli_(1 - dropout_, generator);
      weights.mul_(block.rows(kept).narrow(2, 0, block.keys)).mul_(factor);
    }
  }

 private:
  const Call& call_;
  at::DimVector sizes_;
  at::ScalarType type_;

 public:
  const Tensor query, key, value;
  const double scale;
  yoke::GeneratorState random;

 private:
  double dropout_;
  Tensor bias_;
};

void attention(Call& call) {
  const Attention own(call);
  const Tensor output =
      at::empty({own.query.size(0), own.query.size(1), own.value.size(2)}, own.query.options());
  const Tensor logsumexp = at::empty({output.size(0), output.size(1), 1}, output.options());
  for (const Attention::Block& block : own.blocks()) {
    const Tensor weights = own.probabilities(block, block.rows(logsumexp));
    own.drop(block, weights);
    block.rows(output).baddbmm_(weights, block.seen(own.value), 0, 1);
  }
  call.give(own.unflattened(output, "query"));
  call.give(own.with_heads(logsumexp).squeeze(3).to(at::kFloat));
  call.give({});
  call.give({});
  call.give_unchanged(own.query.size(1));
  call.give_unchanged(own.key.size(1));
  for (const std::uint64_t word : {own.random.seed, own.random.offset}) {
    call.give_unchanged(at::scalar_tensor(static_cast<std::int64_t>(word), at::kLong));
  }
  call.give({});
}

void attention_backward(Call& call) {
  const Attention own(call);
  const Tensor by_output = own.flattened("grad_out");
  const Tensor by_query = at::empty(own.query.sizes(), own.query.options());
  const Tensor by_key = at::zeros(own.key.sizes(), own.key.options());
  const Tensor by_value = at::zeros(own.value.sizes(), own.value.options());
  const Tensor logsumexp =
      at::empty({by_output.size(0), by_output.size(1), 1}, by_output.options());
  const bool wants_bias = call.has("attn_bias") && call["grad_input_mask"].toListRef()[3].toBool();
  const Tensor by_bias =
      wants_bias
          ? at::zeros({own.query.size(0), own.query.size(1), own.key.size(1)}, own.query.options())
          : Tensor();
  for (const Attention::Block& block : own.blocks()) {
    const Tensor weights = own.probabilities(block, block.rows(logsumexp));

    Tensor by_scores = at::bmm(block.rows(by_output), block.seen(own.value).mT());
    own.drop(block, by_scores);
    at::_softmax_backward_data_out(by_scores, by_scores, weights, 2, weights.scalar_type());
    own.drop(block, weights);
    block.seen(by_value).baddbmm_(weights.mT(), block.rows(by_output));
    block.seen(by_key).baddbmm_(by_scores.mT(), block.rows(own.query), 1, own.scale);
    block.rows(by_query).baddbmm_(by_scores, block.seen(own.key), 0, own.scale);
    if (wants_bias) block.rows(by_bias).narrow(2, 0, block.keys).copy_(by_scores);
  }
  call.give(own.unflattened(by_query, "query"));
  call.give(own.unflattened(by_key, "key"));
  call.give(own.unflattened(by_value, "value"));
  const Tensor bias = call.tensor("attn_bias");
  call.give(wants_bias ? own.with_heads(by_bias).sum_to_size(bias.sizes()).to(bias.scalar_type())
                       : Tensor());
}

}  // namespace

bool has_attention_for(const Tensor& query, const Tensor& key, const Tensor& value,
                       const std::optional<Tensor>& mask, bool is_causal, bool grouped) {
  if (!at::globalContext().userEnabledOverrideableSDP() ||
      compiler_on(query.get_device()) == nullptr)
    return false;
  for (const Tensor& tensor : {query, key, value}) {
    if (tensor.dim() != 4 || tensor.sym_numel() == 0 || !tensor.is_floating_point() ||
        tensor.is_nested() || tensor._fw_grad(0).defined())
      return false;
    if (tensor.sym_size(0) != query.sym_size(0)) return false;
    if (grouped ? query.sym_size(1) % tensor.sym_size(1) != 0
                : query.sym_size(1) != tensor.sym_size(1))
      return false;
  }
  return query.sym_size(3) == key.sym_size(3) && key.sym_size(2) == value.sym_size(2) &&
         (!mask || !mask->defined() || (!is_causal && mask->dim() <= 4));
}

DeviceOperators attention_operators() {
  return {{"_scaled_dot_product_fused_attention_overrideable", attention},
          {"_scaled_dot_product_fused_attention_overrideable_backward", attention_backward}};
}

}  // namespace torch_yoke
