#include "kernels/table.hpp"

#include <ATen/core/LegacyTypeDispatch.h>

#include "device/target.hpp"
#include "kernels/families.hpp"
#include "operators/layout.hpp"

namespace torch_yoke {
namespace {

std::unordered_map<std::string, DeviceOperator> all_device_operators() {
  std::unordered_map<std::string, DeviceOperator> all;
  for (const auto family :
       {attention_operators, complex_operators, convolution_operators, embedding_operators,
        factory_operators, grid_sampling_operators, indexing_operators, loss_operators,
        normalization_operators, optimizer_operators, pointwise_operators, pooling_operators,
        product_operators, rearranging_operators, reduction_operators, resampling_operators,
        scan_operators, sorting_operators, transformer_operators}) {
    for (const DeviceOperator& line : family())
      all.emplace(std::string("aten::") + line.name, line);
  }
  return all;
}

// Returns where "1d", "2d" or "3d" stands in an operator's name, or npos.
std::size_t find_dimensions(const std::string& name) {
  return std::min({name.find("1d"), name.find("2d"), name.find("3d")});
}

bool is_plain_memory(const c10::IValue& value) {
  if (value.isList()) return std::ranges::all_of(value.toListRef(), is_plain_memory);
  if (!value.isTensor() || !value.toTensor().defined()) return true;
  const Tensor& tensor = value.toTensor();
  if (tensor.layout() != at::kStrided || tensor.is_conj() || tensor.is_neg() ||
      tensor._is_zerotensor()) {
    return false;
  }
  check_within_storage(tensor);
  return true;
}

}  // namespace

std::int64_t spatial_axes_of(const Call& call) {
  const std::string& name = call.schema().name();
  return name.at(find_dimensions(name)) - '0';
}

const DeviceOperator* device_operator_named(const c10::OperatorName& name) {
  static const auto* const all = new auto(all_device_operators());
  std::string general = name.name;
  if (general.ends_with('_') && !general.ends_with("__")) general.pop_back();
  if (const std::size_t at = find_dimensions(general); at != std::string::npos) general[at] = 'N';
  const auto found = all->find(general);
  return found != all->end() ? &found->second : nullptr;
}

bool try_on_device(const DeviceOperator& own, const c10::FunctionSchema& schema, c10::Device device,
                   torch::jit::Stack& stack) {
  const auto arguments = torch::jit::last(stack, schema.arguments().size());
  if (compiler_on(device.index()) == nullptr || !std::ranges::all_of(arguments, is_plain_memory))
    return false;
  const c10::impl::ExcludeDispatchKeyGuard below(
      c10::autograd_dispatch_keyset_with_ADInplaceOrView | c10::autocast_dispatch_keyset);
  Call call(schema, arguments, device);
  try {
    own.run(call);
  } catch (const yoke::tensor::Unsupported&) {
    return false;
  } catch (const yoke::Error& error) {
    TORCH_CHECK_WITH(OutOfMemoryError, error.code() != yoke::ErrorCode::out_of_memory,
                     error.what());
    throw;
  }
  TORCH_INTERNAL_ASSERT(call.results().size() == schema.returns().size(), schema);
  torch::jit::drop(stack, arguments.size());
  stack.insert(stack.end(), call.results().begin(), call.results().end());
  return true;
}

}  // namespace torch_yoke
