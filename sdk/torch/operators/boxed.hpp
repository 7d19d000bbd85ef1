// The arguments and results of an operator, as the dispatcher passes them to a boxed kernel.
#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/core/stack.h>

#include <span>

namespace torch_yoke {

using Values = std::span<c10::IValue>;

inline Values last_of(torch::jit::Stack& stack, std::size_t count) {
  return Values(stack).last(count);
}

template <class Visit>
void for_each_tensor(const c10::IValue& value, const Visit& visit) {
  if (value.isList()) {
    for (const c10::IValue& element : value.toListRef()) for_each_tensor(element, visit);
  } else if (value.isTensor() && value.toTensor().defined()) {
    visit(value.toTensor());
  }
}

// Replaces each tensor with `change(tensor)`. A list is the caller's, so it is replaced too.
template <class Change>
void map_tensors(c10::IValue& value, const Change& change) {
  if (value.isTensorList() || value.isOptionalTensorList()) {
    c10::impl::GenericList list(value.toList().elementType());
    for (c10::IValue element : value.toListRef()) {
      map_tensors(element, change);
      list.push_back(std::move(element));
    }
    value = list;
  } else if (value.isTensor() && value.toTensor().defined()) {
    value = change(std::move(value).toTensor());
  }
}

}  // namespace torch_yoke
