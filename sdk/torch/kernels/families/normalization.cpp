// Softmax and the normalisation layers, with their gradients.
#include <ATen/OpMathType.h>

#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

// ---- Softmax ----

auto softmax_of(bool is_log) {
  return [=](Call& call) {
    const Tensor x = call.floats("self");
    require(!call.flag("half_to_float"));
    Kernel kernel = call.kernel(x.sizes(), x.scalar_type());
    kernel.over({call.axis_of(x)}).input("x", x);
    if (is_log) {
      kernel.reduce("top", Op::max, "x").reduce("rest", Op::sum, "exp(x - top)", "log(rest)");
    } else {
      add_softmax(kernel, false);
    }
    kernel
        .output(call.result(x.sizes(), x.scalar_type()), is_log ? "x - top - rest" : "probability")
        .run();
  };
}

auto softmax_backward(const char* term, const char* result) {
  return [=](Call& call) {
    const Tensor y = call.floats("output");
    const Tensor g = call.floats("grad_output");
    require(g.sizes() == y.sizes() && g.scalar_type() == y.scalar_type() &&
            call["input_dtype"].toScalarType() == y.scalar_type());
    Kernel kernel = call.kernel(y.sizes(), y.scalar_type());
    kernel.over({call.axis_of(y)}).input("y", y).input("g", g).reduce("total", Op::sum, term);
    kernel.output(call.result_like(g, y.scalar_type()), result).run();
  };
}

// ---- What the layers share ----

// Returns a parameter with that shape, or an undefined tensor if there is none.
Tensor parameter(const Call& call, const char* name, at::IntArrayRef shape) {
  if (!call.has(name)) return {};
  const Tensor tensor = call.floats(name);
  require(tensor.numel() == c10::multiply_integers(shape));
  return tensor.reshape(shape);
}

// Adds `mean` and `rstd` of x along the reduced axes.
Kernel& add_moments(Kernel& kernel, const Call& call, const Tensor& x) {
  kernel.input("x", x).number("eps", call.real("eps"));
  kernel.reduce("mean", Op::sum, "x", "count == 0 ? 0 : divide(mean, count)");
  return kernel.reduce("rstd", Op::sum, "(x - mean) * (x - mean)",
                       "rsqrt(divide(rstd, count) + eps)");
}

// The tensors of a layer, with shapes that broadcast to the input's.
struct Normalized {
  Tensor x;
  at::DimVector axes;  // The statistics are taken along these.
  Tensor weight, bias;
  Tensor mean = {}, rstd = {};
};

void normalize(const Call& call, const Normalized& layer, const Tensor& y) {
  Kernel kernel = call.kernel(layer.x.sizes(), layer.x.scalar_type());
  add_moments(kernel.over(layer.axes), call, layer.x)
      .input_or("weight", layer.weight, 1)
      .input_or("bias", layer.bias, 0);
  kernel.output(y, "fma((x - mean) * rstd, weight, bias)");
  kernel.reduced_output(layer.mean, "mean").reduced_output(layer.rstd, "rstd").run();
}

Kernel gradient_kernel(const Call& call, const Normalized& layer, const Tensor& g,
                       at::IntArrayRef axes) {
  require(g.sizes() == layer.x.sizes());
  Kernel kernel = call.kernel(layer.x.sizes(), layer.x.scalar_type());
  kernel.over(axes)
      .input("x", layer.x)
      .input("g", g)
      .input("mean", layer.mean)
      .input("rstd", layer.rstd);
  kernel.let("normal", "(x - mean) * rstd");
  return kernel;
}

// Adds the three gradients as results. Those of the parameters have `parameter_sizes`, and are sums
// along `parameter_axes`. With fixed statistics, the input has no gradient through them.
void give_gradients(Call& call, const Normalized& layer, const Tensor& g, const Tensor& input,
                    at::IntArrayRef parameter_sizes, at::IntArrayRef parameter_axes,
                    bool has_fixed_statistics = false) {
  const Tensor by_input = call.wants(0) ? at::empty_like(layer.x) : Tensor();
  if (by_input.defined()) {
    Kernel kernel =
        gradient_kernel(call, layer, g, has_fixed_statistics ? at::IntArrayRef() : layer.axes);
    kernel.input_or("weight", layer.weight, 1).let("scaled", "g * weight");
    if (!has_fixed_statistics) {
      kernel.reduce("shift", Op::sum, "scaled", "divide(shift, count)");
      kernel.reduce("slope", Op::sum, "scaled * normal", "divide(slope, count)");
    }
    kernel
        .output(by_input,
                has_fixed_statistics ? "scaled * rstd" : "(scaled - shift - normal * slope) * rstd")
        .run();
  }
  call.give(by_input.defined() ? by_input.reshape(input.sizes()) : by_input);
  if (!call.wants(1) && !call.wants(2)) {
    call.give({});
    return call.give({});
  }
  at::DimVector kept(layer.x.sizes());
  for (const std::int64_t axis : parameter_axes) kept[axis] = 1;
  const Tensor& like = layer.weight.defined() ? layer.weight
                       : layer.bias.defined() ? layer.bias
                                              : layer.x;
  const Tensor by_weight = at::empty(parameter_sizes, like.options());
  const Tensor by_bias = at::empty(parameter_sizes, like.options());
  Kernel kernel = gradient_kernel(call, layer, g, parameter_axes);
  kernel.reduce("by_weight", Op::sum, "g * normal").reduce("by_bias", Op::sum, "g");
  kernel.reduced_output(by_weight.view(kept), "by_weight")
      .reduced_output(by_bias.view(kept), "by_bias")
      .run();
  call.give(call.wants(1) ? by_weight : Tensor());
  call.give(call.wants(2) ? by_bias : Tensor());
}

// ---- Layer normalisation ----

Normalized layer_of(const Call& call) {
  const Tensor x = call.floats("input");
  const at::DimVector shape = call.integers("normalized_shape");
  const std::int64_t first = x.dim() - std::ssize(shape);
  require(!shape.empty() && first >= 0 && x.sizes().slice(first) == at::IntArrayRef(shape));
  for (const char* name : {"weight", "bias"})
    require(!call.has(name) || call.floats(name).sizes() == at::IntArrayRef(shape));
  return {x, axes_between(first, x.dim()), call.tensor("weight"), call.tensor("bias")};
}

at::DimVector statistics_sizes(const Normalized& layer) {
  at::DimVector sizes(layer.x.sizes());
  for (const std::int64_t axis : layer.axes) sizes[axis] = 1;
  return sizes;
}

void layer_norm(Call& call) {
  Normalized layer = layer_of(call);
  const Tensor y = call.result(layer.x.sizes(), layer.x.scalar_type());
  layer.mean = call.result(statistics_sizes(layer), at::toOpMathType(y.scalar_type()));
  layer.rstd = call.result(statistics_sizes(layer), at::toOpMathType(y.scalar_type()));
  normalize(call, layer, y);
}

void layer_norm_backward(Call& call) {
  Normalized layer = layer_of(call);
  layer.mean = parameter(call, "mean", statistics_sizes(layer));
  layer.rstd = parameter(call, "rstd", statistics_sizes(layer));
  give_gradients(call, layer, call.floats("grad_out"), layer.x, call.integers("normalized_shape"),
                 axes_between(0, layer.axes[0]));
}

// ---- Group normalisation ----

// The input is seen as batch x groups x channels of a group x positions.
Normalized groups_of(const Call& call) {
  const std::int64_t groups = call.integer("group");
  require(groups > 0 && call.integer("C") % groups == 0);
  const std::int64_t width = call.integer("C") / groups;
  const at::DimVector each = {groups, width, 1};
  return {parameter(call, "input", {call.integer("N"), groups, width, call.integer("HxW")}),
          {2, 3},
          parameter(call, "weight", each),
          parameter(call, "bias", each)};
}

void group_norm(Call& call) {
  Normalized layer = groups_of(call);
  const Tensor input = call.floats("input");
  const Tensor y = call.result(input.sizes(), input.scalar_type(), input.suggest_memory_format());
  // Unlike those of the other layers, these statistics have the parameters' type in PyTorch.
  const Tensor& like = layer.weight.defined() ? layer.weight
                       : layer.bias.defined() ? layer.bias
                                              : input;
  layer.mean = call.result(layer.x.sizes().slice(0, 2), like.scalar_type());
  layer.rstd = call.result(layer.x.sizes().slice(0, 2), like.scalar_type());
  normalize(call, layer, y.view(layer.x.sizes()));
}

void group_norm_backward(Call& call) {
  Normalized layer = groups_of(call);
  layer.mean = parameter(call, "mean", statistics_sizes(layer));
  layer.rstd = parameter(call, "rstd", statistics_sizes(layer));
  give_gradients(call, layer, parameter(call, "grad_out", layer.x.sizes()), call.floats("input"),
                 {call.integer("C")}, {0, 3});
}

// ---- Batch normalisation ----

Normalized channels_of(const Call& call) {
  const Tensor x = call.floats("input");
  require(x.dim() >= 2 && x.numel() != 0 && call.has("running_mean") == call.has("running_var"));
  Normalized layer{x, axes_between(0, x.dim()), {}, {}};
  layer.axes.erase(layer.axes.begin() + 1);
  layer.weight = parameter(call, "weight", statistics_sizes(layer));
  layer.bias = parameter(call, "bias", statistics_sizes(layer));
  return layer;
}

void use_running_statistics(const Call& call, Normalized& layer) {
  require(call.has("running_mean"));
  const at::DimVector sizes = statistics_sizes(layer);
  layer.mean = parameter(call, "running_mean", sizes);
  layer.rstd = at::empty(sizes, call.options(at::toOpMathType(layer.x.scalar_type())));
  Kernel kernel = call.kernel(sizes, layer.x.scalar_type());
  kernel.input("variance", parameter(call, "running_var", sizes)).number("eps", call.real("eps"));
  kernel.output(layer.rstd, "rsqrt(variance + eps)").run();
}

void batch_norm(Call& call) {
  Normalized layer = channels_of(call);
  const bool is_training = !call.has("training") || call.flag("training");
  const Tensor y =
      call.result(layer.x.sizes(), layer.x.scalar_type(), layer.x.suggest_memory_format());
  const Tensor mean =
      call.result({is_training ? layer.x.size(1) : 0}, at::toOpMathType(y.scalar_type()));
  const Tensor rstd = call.result(mean.sizes(), mean.scalar_type());
  if (call.schema().returns().size() == 4) call.result({0}, at::kByte);
  const Tensor running_mean = parameter(call, "running_mean", statistics_sizes(layer));
  const Tensor running_var = parameter(call, "running_var", statistics_sizes(layer));

  Kernel kernel = call.kernel(y.sizes(), y.scalar_type());
  kernel.input("x", layer.x).input_or("weight", layer.weight, 1).input_or("bias", layer.bias, 0);
  if (is_training) {
    kernel.over(layer.axes)
        .number("eps", call.real("eps"))
        .reduce("mean", Op::sum, "x", "divide(mean, count)");
    kernel.reduce("squares", Op::sum, "(x - mean) * (x - mean)")
        .let("rstd", "rsqrt(divide(squares, count) + eps)");
    kernel.reduced_output(mean, "mean").reduced_output(rstd, "rstd");
  } else {
    use_running_statistics(call, layer);
    kernel.input("mean", layer.mean).input("rstd", layer.rstd);
  }
  if (is_training && running_mean.defined()) {
    require(running_mean.is_alias_of(call.tensor("running_mean")) &&
            running_var.is_alias_of(call.tensor("running_var")));
    kernel.input("old_mean", running_mean)
        .input("old_variance", running_var)
        .number("momentum", call.real("momentum"));
    kernel.reduced_output(running_mean, "momentum * mean + (1 - momentum) * old_mean");
    kernel.reduced_output(running_var,
                          "momentum * divide(squares, count - 1) + (1 - momentum) * old_variance");
  }
  kernel.output(y, "fma((x - mean) * rstd, weight, bias)").run();
}

void batch_norm_backward(Call& call) {
  Normalized layer = channels_of(call);
  const bool is_training = call.flag("train") || call.flag("update");
  if (is_training) {
    layer.mean = parameter(call, "save_mean", statistics_sizes(layer));
    layer.rstd =
        parameter(call, call.has("save_var") ? "save_var" : "save_invstd", statistics_sizes(layer));
    require(layer.mean.defined() && layer.rstd.defined());
  } else {
    use_running_statistics(call, layer);
  }
  give_gradients(call, layer, call.floats("grad_out"), layer.x, {layer.x.size(1)}, layer.axes,
                 !is_training);
}

// ---- Weight normalisation ----

// Returns a kernel over v, along all axes but "dim", with the magnitude g.
Kernel weight_norm_kernel(const Call& call, const Tensor& v, const Tensor& g) {
  require(v.dim() > 0);
  at::DimVector axes = axes_between(0, v.dim());
  axes.erase(axes.begin() + call.axis_of(v));
  require(g.dim() == v.dim() && g.numel() == v.size(call.axis_of(v)));
  Kernel kernel = call.kernel(v.sizes(), v.scalar_type());
  kernel.over(axes).input("v", v).input("g", g);
  return kernel;
}

void weight_norm(Call& call) {
  const Tensor v = call.floats("v");
  const Tensor g = call.floats("g");
  Kernel kernel = weight_norm_kernel(call, v, g);
  kernel.reduce("norm", Op::sum, "v * v", "sqrt(norm)")
      .output(call.result(v.sizes(), v.scalar_type()), "v * divide(g, norm)");
  kernel.reduced_output(call.result(g.sizes(), at::toOpMathType(g.scalar_type())), "norm").run();
}

void weight_norm_backward(Call& call) {
  const Tensor v = call.floats("saved_v");
  const Tensor g = call.floats("saved_g");
  Kernel kernel = weight_norm_kernel(call, v, g);
  kernel.input("by_w", call.floats("grad_w")).input("norm", call.floats("saved_norms"));
  kernel.reduce("by_g", Op::sum, "by_w * v", "divide(by_g, norm)");
  kernel.output(call.result(v.sizes(), v.scalar_type()),
                "divide(g, norm) * (by_w - v * divide(by_g, norm))");
  kernel.reduced_output(call.result(g.sizes(), g.scalar_type()), "by_g").run();
}

}  // namespace

Kernel& add_softmax(Kernel& kernel, bool is_safe) {
  kernel.reduce("top", Op::max, "x", is_safe ? "top == -INF ? 0 : top" : "");
  kernel.reduce("scale", Op::sum, "exp(x - top)", "scale == 0 ? 1 : divide(1, scale)");
  return kernel.let("probability", "exp(x - top) * scale");
}

DeviceOperators normalization_operators() {
  return {
      {"_softmax", softmax_of(false)},
      {"_log_softmax", softmax_of(true)},
      {"_softmax_backward_data", softmax_backward("g * y", "y * (g - total)")},
      {"_log_softmax_backward_data", softmax_backward("g", "g - exp(y) * total")},
      {"native_layer_norm", layer_norm},
      {"native_layer_norm_backward", layer_norm_backward},
      {"native_group_norm", group_norm},
      {"native_group_norm_backward", group_norm_backward},
      {"native_batch_norm", batch_norm},
      {"_native_batch_norm_legit", batch_norm},
      {"_batch_norm_with_update", batch_norm},
      {"native_batch_norm_backward", batch_norm_backward},
      {"batch_norm_backward", batch_norm_backward},
      {"_weight_norm_interface", weight_norm},
      {"_weight_norm_interface_backward", weight_norm_backward},
  };
}

}  // namespace torch_yoke
