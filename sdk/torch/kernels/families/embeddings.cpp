// Bags of embeddings, and the embeddings' gradients. An embedding itself is an index_select.
#include <ATen/OpMathType.h>

#include "kernels/families.hpp"
#include "kernels/selection.hpp"

namespace torch_yoke {
namespace {

// Adds up the rows by their indices. Narrow floats would lose small terms, so it gives at least
// f32.
Tensor summed_rows(const Call& call, const Tensor& rows, const Tensor& indices,
                   std::int64_t count) {
  const Tensor sums =
      at::zeros({count, rows.size(1)}, call.options(at::toOpMathType(rows.scalar_type())));
  Selection::by_slice(call, sums, 0, indices).scatter(rows, "old + value");
  return sums;
}

// Returns the table's gradient, from that of the row for each index.
Tensor table_gradient(const Call& call, const Tensor& rows) {
  const Tensor indices = call.tensor("indices").reshape(-1);
  const std::int64_t count = call.integer("num_weights");
  const Tensor sums = summed_rows(call, rows, indices, count);
  if (call.flag("scale_grad_by_freq")) {
    sums.div_(summed_rows(call, at::ones({indices.numel(), 1}, sums.options()), indices, count)
                  .clamp_min_(1));
  }
  const std::int64_t padding = call.integer("padding_idx");
  if (padding >= 0 && padding < count) sums[padding].zero_();
  return sums.to(rows.scalar_type());
}

void embedding_backward(Call& call) {
  const Tensor g = call.floats("grad_output");
  const std::int64_t count = call.tensor("indices").numel();
  require(g.dim() > 0 && g.numel() == count * g.size(-1));
  call.give(table_gradient(call, g.reshape({count, g.size(-1)})));
}

enum BagMode : std::uint8_t { kBagSum, kBagMean };

// Returns the bag of each index. One that lies past the last offset is in the bag after the last.
Tensor bags_of(const Call& call) {
  const Tensor indices = call.tensor("indices");
  const Tensor offsets = call.tensor("offsets");
  require(call.integer("mode") <= kBagMean && !call.flag("sparse") &&
          !call.flag("scale_grad_by_freq"));
  require(indices.dim() == 1 && offsets.dim() == 1 && offsets.numel() != 0);
  const Tensor places = at::arange(indices.numel(), offsets.options());
  return at::searchsorted(offsets, places, false, true).sub_(1);
}

Tensor times_sample_weights(const Call& call, const Tensor& rows) {
  if (!call.has("per_sample_weights")) return rows;
  const Tensor weights = call.floats("per_sample_weights");
  require(call.integer("mode") == kBagSum && weights.sizes() == rows.sizes().slice(0, 1) &&
          weights.scalar_type() == rows.scalar_type());
  return rows * weights.unsqueeze(1);
}

void embedding_bag(Call& call) {
  const Tensor table = call.floats("weight");
  const Tensor indices = call.tensor("indices");
  const Tensor bags = bags_of(call);
  require(table.dim() == 2);
  const std::int64_t spare = call.tensor("offsets").numel();
  const std::int64_t count = spare - (call.flag("include_last_offset") ? 1 : 0);
  // The padding goes to a spare bag.
  const Tensor used = bags.masked_fill(indices == call.integer("padding_idx"), spare);
  const Tensor rows = times_sample_weights(call, table.index_select(0, indices));
  const Tensor sums = summed_rows(call, rows, used, spare + 1).narrow(0, 0, count);
  const Tensor sizes =
      summed_rows(call, at::ones({used.numel(), 1}, bags.options()), used, spare + 1)
          .narrow(0, 0, count);
  if (call.integer("mode") == kBagMean) sums.div_(sizes.clamp_min(1));
  call.give(sums.to(table.scalar_type()));
  call.give(bags.to(indices.scalar_type()));
  call.give(sizes.view(-1).to(indices.scalar_type()));
  call.give(at::zeros({count}, indices.options()));
}

void embedding_bag_backward(Call& call) {
  const Tensor bags = bags_of(call);
  Tensor g = call.floats("grad");
  require(g.dim() == 2);
  if (call.integer("mode") == kBagMean)
    g = g / call.tensor("bag_size").narrow(0, 0, g.size(0)).clamp_min(1).unsqueeze(1);
  call.give(table_gradient(
      call,
      times_sample_weights(call, at::constant_pad_nd(g, {0, 0, 0, 1}).index_select(0, bags))));
}

}  // namespace

DeviceOperators embedding_operators() {
  return {{"embedding_dense_backward", embedding_backward},
          {"_embedding_bag", embedding_bag},
          {"_embedding_bag_forward_only", embedding_bag},
          {"_embedding_bag_backward", embedding_bag_backward}};
}

}  // namespace torch_yoke
