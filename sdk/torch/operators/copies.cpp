// Copies and fills, which the plugin does itself wherever the bytes lie in one piece.
#include <ATen/MemoryOverlap.h>
#include <ATen/core/LegacyTypeDispatch.h>
#include <ATen/ops/empty.h>

#include <torch_yoke.hpp>

#include "device/memory.hpp"
#include "device/views.hpp"
#include "operators/host_call.hpp"
#include "operators/native.hpp"
#include "operators/register.hpp"

namespace torch_yoke {
namespace {

bool is_on_yoke(const at::Tensor& tensor) { return tensor.device().type() == kYoke; }

bool have_same_bytes(const at::Tensor& to, const at::Tensor& from) {
  return to.dtype() == from.dtype() && to.is_conj() == from.is_conj() &&
         to.is_neg() == from.is_neg() && to.sizes() == from.sizes() &&
         ((to.is_contiguous() && from.is_contiguous()) ||
          (to.is_non_overlapping_and_dense() && to.strides() == from.strides()));
}

void copy_bytes(const at::Tensor& to, const at::Tensor& from, bool non_blocking) {
  const yoke::Stream stream = current_stream((is_on_yoke(to) ? to : from).device());
  if (to.is_cpu() || from.is_cpu()) {
    if (!non_blocking || !is_pinned((to.is_cpu() ? to : from).const_data_ptr())) {
      stream.synchronize();
      return yoke::copy(to.mutable_data_ptr(), from.const_data_ptr(), to.nbytes());
    }
  }
  // Between two devices, both streams see the copy in their own order.
  const yoke::Stream source = is_on_yoke(from) ? current_stream(from.device()) : stream;
  if (source != stream) stream.wait(source.record());
  stream.copy(to.mutable_data_ptr(), from.const_data_ptr(), to.nbytes());
  if (source != stream) source.wait(stream.record());
}

void copy_on_host(const at::Tensor& to, const at::Tensor& from) {
  HostCall call((is_on_yoke(to) ? to : from).device());
  if (is_on_yoke(from)) call.add(from, HostCall::Use::read);
  if (is_on_yoke(to)) call.add(to, HostCall::Use::overwritten);
  call.begin();
  const at::AutoDispatchBelowADInplaceOrView below;
  (is_on_yoke(to) ? call.twin_of(to) : to).copy_(is_on_yoke(from) ? call.twin_of(from) : from);
  call.write_back();
  call.end();
}

at::Tensor copy_from(const at::Tensor& from, const at::Tensor& to, bool non_blocking) {
  const bool foreign = !(is_on_yoke(from) || from.is_cpu()) || !(is_on_yoke(to) || to.is_cpu());
  const bool across = is_on_yoke(from) && is_on_yoke(to) && from.device() != to.device();
  const auto is_driven = [](const at::Tensor& one) {
    return one.is_cpu() || is_host_driven(one.get_device());
  };
  if (foreign || (across && !have_same_bytes(to, from))) return to.copy_(from.cpu());
  // The CPU's own copy uses all its threads, and none of Yoke's.
  if (!have_same_bytes(to, from) || (!across && is_driven(to) && is_driven(from))) {
    copy_on_host(to, from);
  } else if (to.numel() != 0) {
    at::assert_no_partial_overlap(to, from);
    copy_bytes(to, from, non_blocking);
  }
  return to;
}

at::Scalar read_scalar(const at::Tensor& self) {
  TORCH_CHECK(self.numel() > 0, "an empty tensor has no value");
  const at::Tensor value = at::empty({}, self.options().device(at::kCPU));
  copy_from(self.as_strided({}, {}), value, false);
  return value.item();
}

}  // namespace

bool fill_natively(const at::Tensor& self, const at::Scalar& value) {
  if (is_host_driven(self.get_device()) || !self.is_non_overlapping_and_dense() || self.is_conj() ||
      self.is_neg() || !type_of(self.scalar_type())) {
    return false;
  }
  const at::Tensor element = at::empty({1}, self.options().device(at::kCPU)).fill_(value);
  current_stream(self.device()).fill(view_of(self), element.const_data_ptr());
  return true;
}

void register_copies() {
  torch::Library& aten = library_for("aten", c10::DispatchKey::PrivateUse1);
  aten.impl("_copy_from", TORCH_FN(copy_from));
  aten.impl("_local_scalar_dense", TORCH_FN(read_scalar));
  // Their fallbacks would resolve the bit with a copy, for ever.
  for (const auto key : {c10::DispatchKey::Conjugate, c10::DispatchKey::Negative}) {
    library_for("aten", key).impl("_copy_from", torch::CppFunction::makeFallthrough());
  }
}

}  // namespace torch_yoke
