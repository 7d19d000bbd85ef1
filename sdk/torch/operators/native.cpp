#include "operators/native.hpp"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/MemoryOverlap.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/native_dropout_native.h>

#include <torch_yoke.hpp>

#include "device/generator.hpp"
#include "device/views.hpp"
#include "operators/sampling.hpp"
#include "profiler/recorder.hpp"

namespace torch_yoke {
namespace {

using torch::jit::Stack;

// Runs an in-place operator whose last argument is a generator. `draw` is given the generator, the
// output, the arguments and the stream. Element i in row-major order gets value i, whatever the
// strides.
template <std::size_t kArguments, class Draw>
bool draw_into(Stack& stack, const Draw& draw) {
  const auto arguments = torch::jit::last(stack, kArguments);
  const at::Tensor& self = arguments[0].toTensor();
  // The CPU's kernel handles the cases that Yoke doesn't, and reports any invalid argument.
  if (!type_of(self.scalar_type()) || at::has_internal_overlap(self) == at::MemOverlap::Yes)
    return false;
  yoke::Generator generator =
      generator_for(arguments.back().toOptional<at::Generator>(), self.device());
  const at::Tensor out = is_plain(self) ? self : at::empty(self.sizes(), self.options());
  std::optional<yoke::Stream> stream = current_stream(self.device());
  if (is_host_driven(self.get_device())) std::exchange(stream, std::nullopt)->synchronize();
  try {
    std::optional<HostWork> profiled;
    if (!stream) profiled.emplace(self.device(), yoke::WorkKind::kernel, "random fill");
    draw(generator, view_of(out), arguments, stream);
  } catch (const yoke::Error& error) {
    if (error.code() == yoke::ErrorCode::invalid_argument) return false;
    throw;
  }
  if (!out.is_same(self)) self.copy_(out);
  torch::jit::drop(stack, kArguments - 1);
  return true;
}

bool uniform(Stack& stack) {
  return draw_into<4>(stack, [](auto& generator, yoke::View out, auto arguments, const auto& on) {
    generator.uniform(out, arguments[1].toDouble(), arguments[2].toDouble(), on);
  });
}

bool normal(Stack& stack) {
  return draw_into<4>(stack, [](auto& generator, yoke::View out, auto arguments, const auto& on) {
    generator.normal(out, arguments[1].toDouble(), arguments[2].toDouble(), on);
  });
}

bool bernoulli(Stack& stack) {
  return draw_into<3>(stack, [](auto& generator, yoke::View out, auto arguments, const auto& on) {
    generator.bernoulli(out, arguments[1].toDouble(), on);
  });
}

bool integers(Stack& stack) {
  // The generator has only integer types, and ranges with an end.
  if (torch::jit::peek(stack, 2, 4).isNone() ||
      !at::isIntegralType(torch::jit::peek(stack, 0, 4).toTensor().scalar_type(), false)) {
    return sampling_kernel_of("aten::random_.from")(stack);
  }
  return draw_into<4>(stack, [](auto& generator, yoke::View out, auto arguments, const auto& on) {
    generator.integers(out, arguments[1].toInt(), arguments[2].toInt(), on);
  });
}

// Dropout takes no generator. The CPU's kernel calls other operators, and those use the device's.
bool dropout(Stack& stack) {
  const auto [input, probability, train] =
      std::tuple(torch::jit::peek(stack, 0, 3).toTensor(), torch::jit::peek(stack, 1, 3).toDouble(),
                 stack.back().toOptional<bool>());
  auto [output, mask] = at::native::native_dropout_cpu(input, probability, train);
  torch::jit::drop(stack, 3);
  torch::jit::push(stack, std::move(output), std::move(mask));
  return true;
}

bool fill(Stack& stack) {
  if (!fill_natively(torch::jit::peek(stack, 0, 2).toTensor(), stack.back().toScalar()))
    return false;
  stack.pop_back();
  return true;
}

bool zero(Stack& stack) { return fill_natively(stack.back().toTensor(), 0); }

}  // namespace

NativeKernel native_kernel_of(const c10::OperatorName& name) {
  static const auto* const kernels =
      new std::unordered_map<std::string, NativeKernel>{{"aten::uniform_", uniform},
                                                        {"aten::normal_", normal},
                                                        {"aten::bernoulli_.float", bernoulli},
                                                        {"aten::random_.from", integers},
                                                        {"aten::native_dropout", dropout},
                                                        {"aten::fill_.Scalar", fill},
                                                        {"aten::zero_", zero}};
  const auto found = kernels->find(c10::toString(name));
  return found != kernels->end() ? found->second : sampling_kernel_of(c10::toString(name));
}

at::Generator host_generator_from(yoke::Generator generator) {
  at::mt19937 engine;
  at::mt19937_data_pod data = engine.data();
  generator.bits({data.state_.data(), data.state_.size(), yoke::DType::u32});
  // Some kernels start a generator of their own from the seed.
  data.seed_ = data.state_[0];
  engine.set_data(data);
  at::Generator on_host = at::detail::createCPUGenerator();
  on_host.get<at::CPUGeneratorImpl>()->set_engine(engine);
  return on_host;
}

}  // namespace torch_yoke
