#include "graphs/recording.hpp"

#include <ATen/core/Tensor.h>
#include <ATen/record_function.h>
#include <c10/core/InferenceMode.h>

#include <torch_yoke.hpp>

#include "device/memory.hpp"
#include "device/target.hpp"
#include "operators/boxed.hpp"

namespace torch_yoke {
namespace {

using at::Tensor;
using torch::jit::Stack;

c10::IValue with_tensors_replaced(const c10::IValue& value,
                                  const std::function<Tensor(const Tensor&)>& replace) {
  if (value.isTensor() && value.toTensor().defined()) return replace(value.toTensor());
  if (!value.isList()) return value;
  c10::impl::GenericList list(value.toList().elementType());
  for (const c10::IValue& element : value.toListRef())
    list.push_back(with_tensors_replaced(element, replace));
  return list;
}

std::vector<Tensor> tensors_in(const Stack& values) {
  std::vector<Tensor> tensors;
  for (const c10::IValue& value : values)
    for_each_tensor(value, [&](const Tensor& tensor) { tensors.push_back(tensor); });
  return tensors;
}

Tensor constant_from(const Tensor& tensor) {
  Tensor constant = tensor.clone();
  if (tensor.unsafeGetTensorImpl()->is_wrapped_number())
    constant.unsafeGetTensorImpl()->set_wrapped_number(true);
  return constant;
}

void allocate_temporary(const c10::Storage& storage) {
  storage.set_data_ptr_noswap(allocate_on(storage.device().index(), storage.nbytes()));
}

}  // namespace

struct Recording::Node {
  Call call;
  Stack arguments;
  std::vector<Tensor> results;  // A result that is part of an argument is undefined here.
  // These are the temporary storages that the call is the first and the last to use.
  std::vector<c10::Storage> new_arguments;
  std::vector<c10::Storage> new_results;
  std::vector<c10::Storage> dead;

  void replay() const {
    RECORD_FUNCTION(call.name, c10::ArrayRef<const c10::IValue>());
    std::ranges::for_each(new_arguments, allocate_temporary);
    Stack stack = arguments;
    call.run(stack);
    if (!results.empty()) {
      const std::vector<Tensor> made = tensors_in(std::exchange(stack, {}));
      TORCH_CHECK(made.size() == results.size(), call.name, " gave ", made.size(),
                  " tensors in a graph's replay, but ", results.size(), " in its capture");
      for (std::size_t i = 0; i < made.size(); ++i) {
        if (results[i].defined()) store(made[i], results[i]);
      }
    }
    for (const c10::Storage& storage : dead)
      storage.set_data_ptr_noswap({nullptr, storage.device()});
  }

  void store(const Tensor& made, const Tensor& result) const {
    TORCH_CHECK(made.sizes() == result.sizes() && made.strides() == result.strides() &&
                    made.storage_offset() == result.storage_offset(),
                call.name, " gave the shape ", made.sizes(), " with strides ", made.strides(),
                " in a graph's replay, but ", result.sizes(), " with ", result.strides(),
                " in its capture. A graph can't hold shapes that depend on data");
    const c10::Storage& from = made.storage();
    const c10::Storage& to = result.storage();
    if (std::ranges::any_of(new_results, [&](const auto& one) { return one.is_alias_of(to); })) {
      if (made.use_count() == 1 && from.use_count() == 1 && from.nbytes() >= to.nbytes())
        return to.set_data_ptr_noswap(from.set_data_ptr({nullptr, from.device()}));
      allocate_temporary(to);
    }
    if (from.data() == to.data() || to.nbytes() == 0) return;
    if (result.is_cpu()) {
      result.copy_(made);
    } else {
      current_stream(to.device())
          .copy(to.mutable_data(), from.data(), std::min(from.nbytes(), to.nbytes()));
    }
  }
};

Recording::Slot& Recording::slot_of(const c10::Storage& storage) {
  const auto found = slots_.find(storage.unsafeGetStorageImpl());
  if (found != slots_.end()) return found->second;
  const bool is_new = storage.device_type() == kYoke &&
                      storage.data_ptr().get_deleter() == free_data &&
                      (storage.data() == nullptr || has_allocated(storage.data()));
  const c10::Storage stand_in(c10::Storage::use_byte_size_t(), 0, {nullptr, storage.device()},
                              storage.allocator(), storage.resizable());
  Slot slot{storage.getWeakStorageImpl(), is_new ? c10::Storage() : storage, stand_in, {}, {}, {}};
  return slots_.emplace(storage.unsafeGetStorageImpl(), std::move(slot)).first->second;
}

// Saves the contents of older memory on the host, where they don't add to the device's peak.
void Recording::prepare_write(const Tensor& tensor) {
  const c10::Storage& storage = tensor.storage();
  {
    const std::lock_guard lock(slots_mutex_);
    Slot& slot = slot_of(storage);
    if (std::exchange(slot.is_written, true) || !slot.held || storage.data() == nullptr) return;
  }
  if (storage.device_type() == kYoke) wait_for_current_stream(storage.device());
  std::vector<std::byte> saved(storage.nbytes());
  yoke::copy(saved.data(), storage.data(), saved.size());
  add_undo([storage, saved = std::move(saved)] {
    yoke::copy(storage.mutable_data(), saved.data(), std::min(saved.size(), storage.nbytes()));
  });
}

bool Recording::has_written(const Tensor& tensor) {
  if (!tensor.has_storage()) return false;
  const std::lock_guard lock(slots_mutex_);
  const auto found = slots_.find(tensor.storage().unsafeGetStorageImpl());
  return found != slots_.end() && found->second.is_written;
}

// The alias keeps the tensor's present layout, whatever the program does to the tensor later.
Tensor Recording::alias_of(const Tensor& tensor, const std::shared_ptr<Node>& node,
                           bool is_result) {
  Slot& slot = slot_of(tensor.storage());
  if (!slot.first) {
    slot.first = node;
    slot.is_first_a_result = is_result;
  }
  slot.last = node;
  slot.is_written |= is_result;
  slot.stand_in.set_nbytes(std::max(slot.stand_in.nbytes(), tensor.storage().nbytes()));

  const auto key = tensor.is_cpu() ? c10::DispatchKey::CPU : c10::DispatchKey::PrivateUse1;
  const Tensor alias = at::detail::make_tensor<c10::TensorImpl>(
      c10::Storage(slot.stand_in), c10::DispatchKeySet(key), tensor.dtype());
  alias.unsafeGetTensorImpl()->set_sizes_and_strides(tensor.sizes(), tensor.strides(),
                                                     tensor.storage_offset());
  alias._set_conj(tensor.is_conj());
  alias._set_neg(tensor.is_neg());
  alias._set_zero(tensor._is_zerotensor());
  return slot.aliases.emplace_back(alias);
}

void Recording::add(Call call, Stack& stack) {
  const Running running(*this, call.uses_other_threads);
  const auto first = stack.end() - std::ssize(call.writes);
  const Stack arguments(first, stack.end());
  stack.erase(first, stack.end());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    for_each_tensor(arguments[i], [&](const Tensor& tensor) {
      if (!tensor.has_storage() || tensor.is_nested() || tensor.is_quantized())
        refuse_in_capture(*this, call.name, "a graph holds only dense tensors");
      if (call.writes[i]) prepare_write(tensor);
    });
  }
  Stack results = arguments;
  call.run(results);
  // The arguments are noted only now, since the call may have resized its outputs.
  add_node(std::move(call), arguments, results);
  std::ranges::move(results, std::back_inserter(stack));
}

void Recording::add_node(Call call, const Stack& arguments, const Stack& results) {
  const c10::InferenceMode ordinary_tensors(false);
  const c10::impl::ExcludeDispatchKeyGuard below(
      c10::autograd_dispatch_keyset_with_ADInplaceOrView | c10::python_ks);
  const std::lock_guard lock(slots_mutex_);
  const auto node = std::make_shared<Node>();
  // Kernels compare arguments by identity, so a tensor that is passed twice gets one alias.
  std::unordered_map<const c10::TensorImpl*, Tensor> aliases;
  std::unordered_set<const c10::StorageImpl*> used;
  for (const c10::IValue& argument : arguments) {
    node->arguments.push_back(with_tensors_replaced(argument, [&](const Tensor& tensor) {
      const c10::StorageImpl* storage = tensor.storage().unsafeGetStorageImpl();
      used.insert(storage);
      Tensor& alias = aliases[tensor.unsafeGetTensorImpl()];
      if (alias.defined()) return alias;
      const bool is_constant =
          tensor.is_cpu() && !call.shares_host_memory && !slots_.contains(storage);
      return alias = is_constant ? constant_from(tensor) : alias_of(tensor, node, false);
    }));
  }
  for (const Tensor& result : tensors_in(results)) {
    const bool is_stored =
        !result.is_meta() && used.insert(result.storage().unsafeGetStorageImpl()).second;
    node->results.push_back(is_stored ? alias_of(result, node, true) : Tensor());
  }
  if (std::ranges::none_of(node->results, &Tensor::defined)) node->results.clear();
  node->call = std::move(call);
  add_step({node->call.name, [node] { node->replay(); }});
}

std::set<c10::DeviceIndex> Recording::devices_used() {
  const std::lock_guard lock(slots_mutex_);
  std::set indices{origin().device_index()};
  for (const auto& [key, slot] : slots_) {
    if (slot.stand_in.device_type() == kYoke) indices.insert(slot.stand_in.device().index());
  }
  return indices;
}

void Recording::finish() {
  const std::lock_guard lock(slots_mutex_);
  for (const auto& [key, slot] : slots_) {
    const c10::Storage original(slot.original.lock());
    const bool is_freed = !original || (!slot.held && original.nbytes() == 0);
    if (!is_freed) {
      if (original.nbytes() < slot.stand_in.nbytes())
        refuse_in_capture(*this, "shrinking a storage", "each replay would use all of it");
      for (const Tensor& alias : slot.aliases)
        alias.unsafeGetTensorImpl()->set_storage_keep_dtype(original);
    } else if (slot.first) {
      (slot.is_first_a_result ? slot.first->new_results : slot.first->new_arguments)
          .push_back(slot.stand_in);
      slot.last->dead.push_back(slot.stand_in);
    }
  }
}

}  // namespace torch_yoke
