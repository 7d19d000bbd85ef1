// The operators yoke::all_reduce and yoke::all_reduce_, which call a group's backend without the
// layers of torch.distributed. torch_yoke/_direct.py tells the compiler to keep them in order.
#include <ATen/ops/empty_like.h>
#include <ATen/ops/view_as_real.h>
#include <torch/csrc/autograd/custom_function.h>
#include <torch/library.h>

#include <torch/csrc/distributed/c10d/GroupRegistry.hpp>

#include "backend/direct/default_group.hpp"

namespace torch_yoke {
namespace {

using at::Tensor;
using c10d::ReduceOp;
using GroupName = std::optional<std::string_view>;
using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

// These are the names that PyTorch's functional collectives take.
ReduceOp::RedOpType reduction_named(std::string_view name) {
  using Entry = std::pair<std::string_view, ReduceOp::RedOpType>;
  static constexpr std::array<Entry, 8> kReductions = {{{"sum", ReduceOp::SUM},
                                                        {"avg", ReduceOp::AVG},
                                                        {"product", ReduceOp::PRODUCT},
                                                        {"min", ReduceOp::MIN},
                                                        {"max", ReduceOp::MAX},
                                                        {"band", ReduceOp::BAND},
                                                        {"bor", ReduceOp::BOR},
                                                        {"bxor", ReduceOp::BXOR}}};
  const auto* const found = std::ranges::find(kReductions, name, &Entry::first);
  TORCH_CHECK_VALUE(found != kReductions.end(), "yoke::all_reduce has no reduction \"", name,
                    "\"; it takes sum, avg, product, min, max, band, bor or bxor");
  return found->second;
}

bool is_linear(ReduceOp::RedOpType reduction) {
  return reduction == ReduceOp::SUM || reduction == ReduceOp::AVG;
}

// The backend is recognized by its name, since TORCH_DISTRIBUTED_DEBUG puts a wrapper round it.
c10::intrusive_ptr<c10d::Backend> backend_for(const Tensor& tensor, GroupName group_name) {
  const std::string name = group_name ? std::string(*group_name) : default_group_name();
  auto backend = c10d::resolve_process_group(name)->getBackend(tensor.device().type());
  TORCH_CHECK_VALUE(backend->getBackendName() == "yoke",
                    "yoke::all_reduce needs the backend \"yoke\", but ",
                    group_name ? "group " + name : "the default group", " has \"",
                    backend->getBackendName(), "\" for tensors on ", tensor.device());
  return backend;
}

Tensor& reduce_in_place(Tensor& self, std::string_view reduce_op, GroupName group_name) {
  c10d::AllreduceOptions options;
  options.reduceOp = reduction_named(reduce_op);
  options.asyncOp = false;
  TORCH_CHECK_VALUE(!self.is_complex() || is_linear(options.reduceOp.op_),
                    "yoke::all_reduce takes sum or avg for complex tensors, but got ", reduce_op);
  // Another rank may be in dist.all_reduce, which passes complex numbers as pairs of real ones.
  std::vector<Tensor> tensors = {self.is_complex() ? at::view_as_real(self) : self};
  if (const auto work = backend_for(self, group_name)->allreduce(tensors, options)) work->wait();
  return self;
}

Tensor reduce_copy(const Tensor& self, std::string_view reduce_op, GroupName group_name) {
  Tensor result = self.is_sparse() ? self.clone() : self.clone(at::MemoryFormat::Contiguous);
  reduce_in_place(result, reduce_op, group_name);
  return result;
}

Tensor reduce_meta(const Tensor& self, std::string_view /*reduce_op*/, GroupName /*group_name*/) {
  return at::empty_like(self, {}, at::MemoryFormat::Contiguous);
}

const auto& copying_operator() {
  static const auto op = c10::Dispatcher::singleton()
                             .findSchemaOrThrow("yoke::all_reduce", "")
                             .typed<decltype(reduce_copy)>();
  return op;
}

const auto& in_place_operator() {
  static const auto op = c10::Dispatcher::singleton()
                             .findSchemaOrThrow("yoke::all_reduce_", "")
                             .typed<decltype(reduce_in_place)>();
  return op;
}

// Autograd and the compiler see the in-place form as this, since only an operator that writes to no
// argument can be declared to have an effect.
Tensor& reduce_and_copy_back(Tensor& self, std::string_view reduce_op, GroupName group_name) {
  return self.copy_(copying_operator().call(self, reduce_op, group_name));
}

// Each rank's input goes into every rank's result, so its gradient is the same reduction of theirs.
struct YokeAllReduce : torch::autograd::Function<YokeAllReduce> {
  static constexpr bool is_traceable = true;  // NOLINT(readability-identifier-naming)

  static Tensor forward(AutogradContext* context, const Tensor& self, std::string_view reduce_op,
                        GroupName group_name) {
    TORCH_CHECK_NOT_IMPLEMENTED(is_linear(reduction_named(reduce_op)),
                                "yoke::all_reduce has a gradient for sum and avg, but not for ",
                                reduce_op, "; detach the tensor first");
    context->saved_data["reduce_op"] = reduce_op;
    context->saved_data["group_name"] = group_name;
    const at::AutoDispatchBelowADInplaceOrView below;
    return copying_operator().call(self, reduce_op, group_name);
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const c10::IValue& name = context->saved_data["group_name"];
    return {copying_operator().call(gradients[0], context->saved_data["reduce_op"].toStringView(),
                                    name.isNone() ? GroupName() : name.toStringView()),
            Tensor(), Tensor()};
  }
};

// A tensor with a forward gradient counts, so that PyTorch refuses it and doesn't drop that.
bool is_differentiated(const Tensor& tensor) {
  return (tensor.requires_grad() && at::GradMode::is_enabled()) || tensor._fw_grad(0).defined();
}

Tensor reduce_copy_with_autograd(c10::DispatchKeySet keys, const Tensor& self,
                                 std::string_view reduce_op, GroupName group_name) {
  if (is_differentiated(self)) return YokeAllReduce::apply(self, reduce_op, group_name);
  const at::AutoDispatchBelowADInplaceOrView below;
  return copying_operator().redispatch(keys & c10::after_ADInplaceOrView_keyset, self, reduce_op,
                                       group_name);
}

Tensor& reduce_in_place_with_autograd(c10::DispatchKeySet keys, Tensor& self,
                                      std::string_view reduce_op, GroupName group_name) {
  if (is_differentiated(self)) return reduce_and_copy_back(self, reduce_op, group_name);
  const at::AutoDispatchBelowAutograd below;
  return in_place_operator().redispatch(keys & c10::after_autograd_keyset, self, reduce_op,
                                        group_name);
}

// The version lets a backward pass find out that a tensor which it needs has been overwritten.
Tensor& reduce_and_bump_version(c10::DispatchKeySet keys, Tensor& self, std::string_view reduce_op,
                                GroupName group_name) {
  if (!self.is_inference()) self.unsafeGetTensorImpl()->bump_version();
  const at::AutoDispatchBelowADInplaceOrView below;
  return in_place_operator().redispatch(keys & c10::after_ADInplaceOrView_keyset, self, reduce_op,
                                        group_name);
}

}  // namespace

TORCH_LIBRARY_FRAGMENT(yoke, library) {
  using Key = c10::DispatchKey;
  using torch::dispatch;
  // The second tag says that a result depends on more than the arguments. Without it, a tracer
  // would call the operator on a constant tensor, when the other ranks expect no call.
  const std::vector<at::Tag> tags = {at::Tag::pt2_compliant_tag, at::Tag::nondeterministic_seeded};

  library.def(R"(all_reduce(Tensor self, str reduce_op="sum", str? group_name=None) -> Tensor)",
              tags);
  // A graph of the device yoke records only operators that have a kernel for that very device.
  for (const Key key : {Key::CompositeExplicitAutograd, Key::PrivateUse1})
    library.impl("all_reduce", dispatch(key, TORCH_FN(reduce_copy)));
  library.impl("all_reduce", dispatch(Key::Meta, TORCH_FN(reduce_meta)));
  library.impl("all_reduce", dispatch(Key::Autograd, TORCH_FN(reduce_copy_with_autograd)));

  library.def(
      R"(all_reduce_(Tensor(a!) self, str reduce_op="sum", str? group_name=None) -> Tensor(a!))",
      tags);
  for (const Key key : {Key::CompositeImplicitAutograd, Key::Functionalize})
    library.impl("all_reduce_", dispatch(key, TORCH_FN(reduce_and_copy_back)));
  for (const Key key : {Key::CPU, Key::CUDA, Key::XPU, Key::PrivateUse1})
    library.impl("all_reduce_", dispatch(key, TORCH_FN(reduce_in_place)));
  library.impl("all_reduce_", dispatch(Key::Autograd, TORCH_FN(reduce_in_place_with_autograd)));
  library.impl("all_reduce_", dispatch(Key::ADInplaceOrView, TORCH_FN(reduce_and_bump_version)));
}

}  // namespace torch_yoke
