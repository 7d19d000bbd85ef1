#include "kernels/call.hpp"

#include <ATen/MemoryOverlap.h>
#include <ATen/native/Resize.h>
#include <ATen/native/TypeProperties.h>

#include "device/target.hpp"
#include "operators/layout.hpp"

namespace torch_yoke {
namespace {

bool is_same_view(const Tensor& one, const Tensor& other) {
  return one.const_data_ptr() == other.const_data_ptr() && one.itemsize() == other.itemsize() &&
         one.sizes() == other.sizes() && one.strides() == other.strides();
}

// Views that interleave, such as two columns of a matrix, share no element. This finds that out
// where both step by a common stride.
bool may_share_elements(const Tensor& one, const Tensor& other) {
  if (!extents_overlap(one, other)) return false;
  if (one.itemsize() != other.itemsize()) return true;
  for (const std::int64_t period : one.strides()) {
    if (period <= 1) continue;
    const auto width = [&](const Tensor& tensor) {
      std::int64_t last = 0;
      for (std::int64_t axis = 0; axis < tensor.dim(); ++axis) {
        last += (tensor.size(axis) - 1) * (tensor.stride(axis) % period);
      }
      return last + 1;
    };
    const std::int64_t gap =
        ((other.storage_offset() - one.storage_offset()) % period + period) % period;
    if (one.is_alias_of(other) && width(one) <= gap && gap + width(other) <= period) return false;
  }
  return true;
}

}  // namespace

Call::Call(const c10::FunctionSchema& schema, at::ArrayRef<c10::IValue> arguments,
           c10::Device device)
    : schema_(schema),
      arguments_(arguments),
      device_(device),
      target_(current_target(device.index())) {}

at::TensorOptions Call::options(at::ScalarType type) const {
  return at::device(device_).dtype(type);
}

const c10::IValue& Call::operator[](std::string_view name) const {
  static const c10::IValue none;
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    if (schema_.arguments()[i].name() != name) continue;
    return arguments_[i].isTensor() && !arguments_[i].toTensor().defined() ? none : arguments_[i];
  }
  return none;
}

Tensor Call::tensor(std::string_view name) const {
  if (!has(name)) return {};
  require((*this)[name].isTensor());
  const Tensor& tensor = (*this)[name].toTensor();
  if (!tensor.is_cpu()) return tensor;
  require(tensor.dim() == 0);
  return at::full({}, tensor.item(), options(tensor.scalar_type()));
}

Tensor Call::floats(std::string_view name) const {
  Tensor found = tensor(name);
  require(found.defined() && found.is_floating_point());
  return found;
}

std::pair<Tensor, Tensor> Call::promoted(std::string_view one, std::string_view other) const {
  at::native::ResultTypeState state;
  for (const c10::IValue& value : {(*this)[one], (*this)[other]}) {
    state = value.isTensor() ? at::native::update_result_type_state(value.toTensor(), state)
                             : at::native::update_result_type_state(value.toScalar(), state);
  }
  const at::ScalarType type = at::native::result_type(state);
  const auto converted = [&](std::string_view name) {
    return (*this)[name].isTensor() ? tensor(name).to(type)
                                    : at::full({}, (*this)[name].toScalar(), options(type));
  };
  return {converted(one), converted(other)};
}

at::DimVector Call::integers(std::string_view name) const {
  const c10::IValue& value = (*this)[name];
  if (value.isNone()) return {};
  return value.isInt() ? at::DimVector{value.toInt()} : value.toDimVector();
}

std::int64_t Call::axis_of(const Tensor& tensor) const {
  return c10::maybe_wrap_dim(integer("dim"), tensor.dim());
}

bool Call::wants(std::size_t result) const {
  return (*this)["output_mask"].toListRef()[result].toBool();
}

Tensor Call::given_result() const {
  const std::size_t next = results_.size();
  if (next >= schema_.returns().size()) return {};
  const c10::AliasInfo* alias = schema_.returns()[next].alias_info();
  for (std::size_t i = 0; alias != nullptr && i < arguments_.size(); ++i) {
    const c10::AliasInfo* own = schema_.arguments()[i].alias_info();
    if (own != nullptr && own->beforeSets() == alias->beforeSets()) return arguments_[i].toTensor();
  }
  return {};
}

Tensor Call::take_given(at::IntArrayRef sizes, const Tensor& model, std::size_t most_aliases) {
  Tensor given = given_result();
  require(at::has_internal_overlap(given) != at::MemOverlap::Yes);
  c10::SmallVector<Tensor, 4> inputs;
  const auto add_input = [&](const c10::IValue& value) {
    if (value.isTensor() && value.toTensor().is_privateuseone()) inputs.push_back(value.toTensor());
  };
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    if (schema_.arguments()[i].is_out()) continue;
    add_input(arguments_[i]);
    if (arguments_[i].isList()) std::ranges::for_each(arguments_[i].toListRef(), add_input);
  }
  if (given.sizes() != sizes) {
    // Resizing would change an input that shares the storage.
    for (const Tensor& input : inputs) require(!input.is_alias_of(given));
    at::native::resize_output(given, sizes);
    if (model.defined()) given.as_strided_(sizes, at::infer_dense_strides(sizes, model.strides()));
  }
  for (const c10::IValue& earlier : results_) {
    require(!earlier.isTensor() || !may_share_elements(given, earlier.toTensor()));
  }
  for (const Tensor& input : inputs) {
    if (may_share_elements(given, input)) require(is_same_view(given, input) && most_aliases-- > 0);
  }
  results_.emplace_back(given);
  return given;
}

Tensor Call::result(at::IntArrayRef sizes, at::ScalarType type, at::MemoryFormat format) {
  if (const Tensor given = given_result(); given.defined()) {
    require(given.scalar_type() == type);
    const bool is_resized = given.sizes() != sizes;
    take_given(sizes, {}, 0);
    return is_resized ? given.resize_(sizes, format) : given;
  }
  return results_.emplace_back(at::empty(sizes, options(type), format)).toTensor();
}

Tensor Call::result_like(const Tensor& like, at::ScalarType type) {
  if (const Tensor given = given_result(); given.defined()) {
    require(given.scalar_type() == type);
    return take_given(like.sizes(), like, is_same_view(given, like) ? 1 : 0);
  }
  return results_.emplace_back(at::empty_like(like, options(type))).toTensor();
}

Tensor Call::result_starting_as(const Tensor& values) {
  Tensor out = result_like(values, values.scalar_type());
  if (!out.is_same(values)) out.copy_(values);
  return out;
}

void Call::give(const Tensor& values) {
  const Tensor given = given_result();
  if (!given.defined()) return give_unchanged(values);
  require(given.scalar_type() == values.scalar_type());
  take_given(values.sizes(), values, kAnyAliases).copy_(values);
}

}  // namespace torch_yoke
