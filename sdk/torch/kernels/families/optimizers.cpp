// The fused optimizer steps, and the operators of the gradient scaler.
#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

// One parameter's step. It leaves everything as it was if the scaler has found an overflow.
class Step : public Kernel {
 public:
  Step(const Call& call, std::size_t index)
      : Step(call, index, call["self"].toListRef()[index].toTensor()) {}

  const Tensor& element(const char* list) const {
    require(index_ < call_[list].toListRef().size());
    return call_[list].toListRef()[index_].toTensor();
  }

  // Gives the list's tensor the name old_NAME, and the value NAME that `code` computes.
  void update(const char* list, const std::string& name, std::string code) {
    input("old_" + name, element(list)).let(name, std::move(code));
    output(element(list), c10::str("found_inf != 0 ? old_", name, " : ", name));
  }

 private:
  Step(const Call& call, std::size_t index, const Tensor& parameter)
      : Kernel(call.target(), parameter.sizes(), parameter.scalar_type()),
        call_(call),
        index_(index) {
    require(parameter.is_floating_point());
    const auto scalar = [&](const char* name) {
      return call.has(name) ? call[name].toTensor().view(at::IntArrayRef()) : Tensor();
    };
    input_or("found_inf", scalar("found_inf"), 0)
        .input("weight", parameter)
        .number("decay", call.real("weight_decay"));
    if (call["lr"].isTensor()) {
      input("lr", scalar("lr").to(at::kFloat));
    } else {
      number("lr", call.real("lr"));
    }
    if (call.has("grad_scale")) {
      input("grad_scale", scalar("grad_scale"));
      update("grads", "unscaled", "divide(old_unscaled, grad_scale)");
    } else {
      input("unscaled", element("grads"));
    }
    let("gradient", call.flag("maximize") ? "-unscaled" : "unscaled");
  }

  const Call& call_;
  std::size_t index_;
};

// Declining after the first step would repeat it on the CPU, so every kernel is made ready first.
template <class Describe>
auto stepping(Describe describe) {
  return [=](Call& call) {
    std::deque<Step> steps;
    for (std::size_t i = 0; i < call["self"].toListRef().size(); ++i)
      describe(call, steps.emplace_back(call, i));
    for (Step& step : steps) step.compile();
    for (Step& step : steps) step.run();
  };
}

auto adam(bool decouples_decay) {
  return stepping([=](const Call& call, Step& step) {
    step.input("steps", step.element("state_steps").view(at::IntArrayRef()))
        .number("eps", call.real("eps"));
    step.number("rate1", 1 - call.real("beta1")).number("rate2", 1 - call.real("beta2"));
    step.let("g", decouples_decay ? "gradient" : "gradient + decay * weight");
    step.update("exp_avgs", "mean", "fma(rate1, g - old_mean, old_mean)");
    step.update("exp_avg_sqs", "square", "fma(rate2, g * g - old_square, old_square)");
    if (call.flag("amsgrad"))
      step.update("max_exp_avg_sqs", "greatest", "maximum(old_greatest, square)");
    step.let("bias1", "-expm1(steps * log1p(-rate1))")
        .let("bias2", "-expm1(steps * log1p(-rate2))");
    step.let("spread", c10::str("sqrt(divide(", call.flag("amsgrad") ? "greatest" : "square",
                                ", bias2)) + eps"));
    step.update("self", "next",
                c10::str(decouples_decay ? "weight * (1 - lr * decay)" : "weight",
                         " - divide(lr * mean, bias1 * spread)"));
  });
}

void sgd(const Call& call, Step& step) {
  step.number("momentum", call.real("momentum")).number("dampening", call.real("dampening"));
  step.let("g", "gradient + decay * weight");
  const char* direction = "g";
  if (!call["momentum_buffer_list"].toListRef().empty()) {
    step.integer("is_first", call.flag("is_first_step") ? 1 : 0);
    step.update("momentum_buffer_list", "velocity",
                "is_first ? g : momentum * old_velocity + (1 - dampening) * g");
    direction = call.flag("nesterov") ? "(g + momentum * velocity)" : "velocity";
  }
  step.update("self", "next", c10::str("weight - lr * ", direction));
}

void check_and_unscale(Call& call) {
  const Tensor found = call.floats("found_inf");
  const Tensor factor = call.floats("inv_scale");
  require(found.numel() == 1 && factor.numel() == 1);
  std::deque<Kernel> kernels;
  for (const Tensor& g : call["self"].toTensorVector()) {
    require(g.is_floating_point());
    Kernel& kernel = kernels.emplace_back(call.target(), g.sizes(), g.scalar_type());
    kernel.input("g", g).input("factor", factor.view(at::IntArrayRef())).table("found", found);
    kernel.statements("if (!isfinite(g)) set_found(0, 1);").output(g, "g * factor").compile();
  }
  for (Kernel& kernel : kernels) kernel.run();
}

void update_scale(Call& call) {
  const Tensor scale = call.floats("self");
  const Tensor tracker = call.tensor("growth_tracker");
  require(scale.numel() == 1 && tracker.numel() == 1 && call.floats("found_inf").numel() == 1);
  Kernel kernel = call.kernel({1}, scale.scalar_type());
  kernel.input("scale", scale.view(1))
      .input("clean", tracker.view(1), Kind::integer)
      .input("found", call.floats("found_inf").view(1));
  kernel.number("growth", call.real("scale_growth_factor"))
      .number("backoff", call.real("scale_backoff_factor"));
  kernel.integer("interval", call.integer("growth_interval"))
      .let("is_due", "clean + 1 == interval", Kind::integer);
  kernel.output(
      scale.view(1),
      "found != 0 ? scale * backoff : is_due && isfinite(scale * growth) ? scale * growth : scale");
  kernel.output(tracker.view(1), "found != 0 || is_due ? 0 : clean + 1").run();
  call.give_unchanged(scale);
}

}  // namespace

DeviceOperators optimizer_operators() {
  return {{"_fused_adam", adam(false)},
          {"_fused_adamw", adam(true)},
          {"_fused_sgd", stepping(sgd)},
          {"_amp_foreach_non_finite_check_and_unscale", check_and_unscale},
          {"_amp_update_scale", update_scale}};
}

}  // namespace torch_yoke
