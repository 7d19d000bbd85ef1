// Operators that make a tensor from numbers alone.
#include <ATen/MemoryOverlap.h>
#include <ATen/native/RangeUtils.h>

#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

void arange(Call& call) {
  const at::ScalarType type = call.given_result().scalar_type();
  const at::Scalar start = call["start"].toScalar();
  const at::Scalar end = call["end"].toScalar();
  const at::Scalar step = call["step"].toScalar();
  const auto is_integer = [](const at::Scalar& value) {
    return value.isIntegral(false) || (std::abs(value.toDouble()) < 0x1p53 &&
                                       std::trunc(value.toDouble()) == value.toDouble());
  };
  const bool is_whole = is_integer(start) && is_integer(step);
  require(type != at::kBool && (at::isFloatingType(type) || (is_whole && is_integer(end))));
  const std::int64_t size = type == at::kLong
                                ? at::native::compute_arange_size<std::int64_t>(start, end, step)
                                : at::native::compute_arange_size<double>(start, end, step);
  Kernel kernel = call.kernel({size}, type);
  kernel.index_along("i", {0});
  if (is_whole) {
    kernel.integer("start", start.toLong())
        .integer("step", step.toLong())
        .let("value", "start + step * i");
  } else {
    // The CPU computes in f64. In f32, what each number loses in rounding is added afterwards.
    const auto lost = [&](double value) {
      return type == at::kDouble ? 0 : value - static_cast<float>(value);
    };
    kernel.number("start", start)
        .number("step", step)
        .number("start_lost", lost(start.toDouble()))
        .number("step_lost", lost(step.toDouble()));
    kernel.let("value", "fma(step, i, start) + fma(step_lost, i, start_lost)");
  }
  kernel.output(call.result({size}, type), "value").run();
}

// Each half counts from its own end, so that both ends are exact.
auto spaced(const char* code) {
  return [=](Call& call) {
    const at::ScalarType type = call.given_result().scalar_type();
    const std::int64_t steps = call.integer("steps");
    require(at::isFloatingType(type) && steps >= 0 && call["start"].isScalar() &&
            call["end"].isScalar());
    Kernel kernel = call.kernel({steps}, type);
    kernel.index_along("i", {0})
        .integer("steps", steps)
        .number("start", call.real("start"))
        .number("end", call.real("end"));
    kernel.number("base", call.has("base") ? call.real("base") : 0)
        .let("step", "steps == 1 ? 0 : divide(end - start, steps - 1)");
    kernel.let(
        "value",
        "i < steps / 2 || steps == 1 ? fma(step, i, start) : fma(-step, steps - 1 - i, end)");
    kernel.output(call.result({steps}, type), code).run();
  };
}

void eye(Call& call) {
  const std::array sizes = {call.integer("n"), call.integer(call.has("m") ? "m" : "n")};
  require(sizes[0] >= 0 && sizes[1] >= 0);
  call.result(sizes, call.given_result().scalar_type()).zero_().diagonal().fill_(1);
}

void fill_from_tensor(Call& call) {
  const Tensor self = call.tensor("self");
  require(at::has_internal_overlap(self) != at::MemOverlap::Yes && call["value"].isTensor() &&
          call.tensor("value").dim() == 0);
  self.copy_(call.tensor("value").clone());
  call.give_unchanged(self);
}

}  // namespace

DeviceOperators factory_operators() {
  return {{"arange", arange},
          {"linspace", spaced("value")},
          {"logspace", spaced("pow(base, value)")},
          {"eye", eye},
          {"fill", fill_from_tensor}};
}

}  // namespace torch_yoke
