// A library's operator whose CPU kernel writes its arguments and draws random numbers before it
// finds that it lacks a type.
#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
#include <torch/library.h>

namespace {

void late_refusal(const at::Tensor& values, const at::Tensor& counts,
                  const std::optional<at::Generator>& generator) {
  counts.add_(1);
  values.add_(counts.clone().uniform_(0, 1, generator));
  AT_DISPATCH_FLOATING_TYPES(values.scalar_type(), "late_refusal",
                             [&] { values.mul_(scalar_t{2}); });
}

}  // namespace

TORCH_LIBRARY(other, library) {
  library.def("late_refusal(Tensor(a!) values, Tensor(b!) counts, Generator? generator) -> ()");
  library.impl("late_refusal", c10::DispatchKey::CPU, late_refusal);
}
