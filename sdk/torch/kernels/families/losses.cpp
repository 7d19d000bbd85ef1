// The negative log likelihood. The pointwise losses are among the formulas.
#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

// The scores have their classes along axis 1, or along their only one. The kernel's shape is
// theirs, with `classes` as the size of that axis.
Kernel likelihood_kernel(const Call& call, const Tensor& scores, std::int64_t classes) {
  const Tensor target = call.tensor("target");
  const std::int64_t axis = scores.dim() > 1 ? 1 : 0;
  at::DimVector shape(scores.sizes());
  shape[axis] = 1;
  require(target.scalar_type() == at::kLong || target.scalar_type() == at::kByte);
  require(scores.dim() == 1 ? target.numel() == 1
                            : target.dim() + 1 == scores.dim() &&
                                  target.unsqueeze(1).sizes() == at::IntArrayRef(shape));
  const Tensor labels = target.reshape(shape);
  shape[axis] = classes;

  Kernel kernel = call.kernel(shape, scores.scalar_type());
  kernel.input("label", labels, Kind::integer).integer("classes", scores.size(axis));
  kernel.integer("ignored", call.integer("ignore_index"));
  if (call.has("weight")) {
    const Tensor weight = call.floats("weight");
    require(weight.numel() == scores.size(axis) && weight.scalar_type() == scores.scalar_type());
    kernel.table("weights", weight.contiguous());
  }
  kernel.let("weight",
             call.has("weight") ? "label >= 0 && label < classes ? weights(label) : 0" : "1");
  return kernel;
}

bool is_unreduced(const Call& call) { return call.integer("reduction") == at::Reduction::None; }
bool is_averaged(const Call& call) { return call.integer("reduction") == at::Reduction::Mean; }

void nll_loss(Call& call) {
  const Tensor scores = call.floats("self");
  require(scores.dim() > 0);
  const std::int64_t axis = scores.dim() > 1 ? 1 : 0;
  Kernel kernel = likelihood_kernel(call, scores, 1);
  kernel.table("scores", scores)
      .position("row", scores.strides())
      .integer("stride", scores.stride(axis));
  kernel.checks(call.schema().name())
      .let("counts", "label != ignored && in_range(label, 0, classes)", Kind::integer);
  kernel.let("loss", "counts ? -weight * scores(row + label * stride) : 0");
  if (is_unreduced(call) && scores.dim() > 1) {
    const Tensor losses = call.result(call.tensor("target").sizes(), scores.scalar_type());
    call.result({}, scores.scalar_type()).zero_();
    return kernel.output(losses.unsqueeze(1), "loss").run();
  }
  kernel.over_all()
      .reduce("total", Op::sum, "loss")
      .reduce("total_weight", Op::sum, "counts ? weight : 0");
  kernel.reduced_output(call.result({}, scores.scalar_type()),
                        is_averaged(call) ? "divide(total, total_weight)" : "total");
  kernel.reduced_output(call.result({}, scores.scalar_type()), "total_weight").run();
}

// A label that is out of range matches no class, and the forward pass has reported it.
void nll_loss_backward(Call& call) {
  const Tensor scores = call.floats("self");
  const Tensor g = call.floats("grad_output");
  require(scores.dim() > 0);
  const std::int64_t axis = scores.dim() > 1 ? 1 : 0;
  const bool has_one_each = is_unreduced(call) && axis == 1;
  require(has_one_each ? g.sizes() == call.tensor("target").sizes() : g.numel() == 1);
  Kernel kernel = likelihood_kernel(call, scores, scores.size(axis));
  kernel.input("g", has_one_each ? g.unsqueeze(1) : g.view(at::IntArrayRef()))
      .index_along("own", {axis});
  kernel.input_or("total_weight", is_averaged(call) ? call.floats("total_weight") : Tensor(), 1);
  kernel.output(call.result(scores.sizes(), scores.scalar_type()),
                "own == label && label != ignored ? -weight * divide(g, total_weight) : 0");
  kernel.run();
}

}  // namespace

DeviceOperators loss_operators() {
  return {{"nll_loss_forward", nll_loss},
          {"nll_lossNd_forward", nll_loss},
          {"nll_loss_backward", nll_loss_backward},
          {"nll_lossNd_backward", nll_loss_backward}};
}

}  // namespace torch_yoke
