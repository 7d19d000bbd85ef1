// Copies and fills, by the plugin's hooks or Yoke's own kernels.
#include <ATen/ExpandUtils.h>
#include <ATen/MemoryOverlap.h>
#include <ATen/core/LegacyTypeDispatch.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>

#include <torch_yoke.hpp>

#include "device/memory.hpp"
#include "device/streams.hpp"
#include "device/target.hpp"
#include "device/views.hpp"
#include "operators/operator_info.hpp"
#include "operators/register.hpp"
#include "operators/strided.hpp"

namespace torch_yoke {
namespace {

bool is_on_yoke(const at::Tensor& tensor) { return tensor.device().type() == kYoke; }

OperatorInfo& info_of_copy() {
  static OperatorInfo& info =
      info_of(c10::Dispatcher::singleton().findSchemaOrThrow("aten::copy_", ""));
  return info;
}

bool have_same_type(const at::Tensor& to, const at::Tensor& from) {
  return to.dtype() == from.dtype() && to.is_conj() == from.is_conj() &&
         to.is_neg() == from.is_neg();
}

bool have_same_dense_layout(const at::Tensor& to, const at::Tensor& from) {
  return to.sizes() == from.sizes() &&
         ((to.is_contiguous() && from.is_contiguous()) ||
          (to.is_non_overlapping_and_dense() && to.strides() == from.strides()));
}

// On a CPU, a plugin's kernels have a work item for each word, and Yoke's own are several times as
// fast.
bool prefers_own_kernel(const at::Tensor& to, const char* hook) {
  return devices()[to.get_device()].info().runs_on_host || !has_hook(to.get_device(), hook);
}

// A short upload goes through pinned memory, so that it need not wait for the device's operators.
bool is_staged(const at::Tensor& to, const at::Tensor& from) {
  constexpr std::size_t kMostBytes = 1 << 20;
  return from.is_cpu() && has_hook(to.get_device(), "programs") && to.nbytes() <= kMostBytes &&
         to.numel() != 0 && to.is_non_overlapping_and_dense() && !to.is_conj() && !to.is_neg();
}

// Copies between the CPU and a device, in either direction.
void transfer(const at::Tensor& to, const at::Tensor& from, bool non_blocking) {
  const c10::Device device = (is_on_yoke(to) ? to : from).device();
  const yoke::Stream stream = current_stream(device);
  if (!have_same_dense_layout(to, from)) {
    copy_elements(stream, to, from);
    wait_for_current_stream(device);
  } else if (non_blocking && is_pinned((to.is_cpu() ? to : from).const_data_ptr())) {
    stream.copy(to.mutable_data_ptr(), from.const_data_ptr(), to.nbytes());
  } else if (is_staged(to, from)) {
    const yoke::Buffer staged = stream.device().allocate_pinned(from.nbytes());
    std::memcpy(staged.data(), from.const_data_ptr(), from.nbytes());
    stream.copy(to.mutable_data_ptr(), staged.data(), from.nbytes());
    if (!non_blocking && !order_before_all_streams(device.index())) wait_for_current_stream(device);
  } else {
    wait_for_current_stream(device);
    const HostWork profiled(device, yoke::WorkKind::copy, to.is_cpu() ? "download" : "upload");
    yoke::copy(to.mutable_data_ptr(), from.const_data_ptr(), to.nbytes());
  }
}

void copy_with_strides(const yoke::Stream& stream, const at::Tensor& to, const at::Tensor& from) {
  if (to.device() == from.device() && prefers_own_kernel(to, "copy_strided") &&
      try_copy_kernel(to, from))
    return;
  copy_elements(stream, to, from);
}

// Returns false if the device has no kernel for the two types.
bool convert_on_device(const at::Tensor& to, const at::Tensor& from) {
  if (compiler_on(from.get_device()) == nullptr ||
      (to.dtype() == from.dtype() && to.is_conj() == from.is_conj()))
    return false;
  check_within_storage(to);
  check_within_storage(from);
  if (to.device() == from.device() && !extents_overlap(to, from)) return try_copy_kernel(to, from);
  at::assert_no_partial_overlap(to, from);
  const at::Tensor converted = at::empty_like(from, to.scalar_type());
  if (!try_copy_kernel(converted, from)) return false;
  to.copy_(converted);
  return true;
}

void copy_on_devices(const at::Tensor& to, const at::Tensor& from) {
  if (to.const_data_ptr() == from.const_data_ptr() && to.sizes() == from.sizes() &&
      to.strides() == from.strides()) {
    return;
  }
  const yoke::FallbackScope scope(info_of_copy());
  const yoke::Stream stream = current_stream(to.device());
  // Between two devices, both streams see the copy in their own order.
  const yoke::Stream source = current_stream(from.device());
  if (source != stream) stream.wait(source.record());
  if (have_same_dense_layout(to, from)) {
    stream.copy(to.mutable_data_ptr(), from.const_data_ptr(), to.nbytes());
  } else if (extents_overlap(to, from)) {
    const at::Tensor temporary = at::empty(from.sizes(), to.options());
    copy_with_strides(stream, temporary, from);
    copy_with_strides(stream, to, temporary);
  } else {
    copy_with_strides(stream, to, from);
  }
  if (source != stream) source.wait(stream.record());
}

void copy_on_host(const at::Tensor& to, const at::Tensor& from) {
  HostCall call((is_on_yoke(to) ? to : from).device());
  if (is_on_yoke(from)) call.add(from, HostCall::Use::read);
  if (is_on_yoke(to)) call.add(to, HostCall::Use::overwritten);
  call.begin(yoke::WorkKind::copy);
  const at::AutoDispatchBelowADInplaceOrView below;
  const at::Tensor target = is_on_yoke(to) ? call.host_tensor_of(to) : to;
  target.copy_(is_on_yoke(from) ? call.host_tensor_of(from) : from);
  call.write_back();
  call.end();
}

// Whether PyTorch's CPU kernel is the faster way to copy. It uses all of PyTorch's threads, and
// none of Yoke's.
bool suits_host(const at::Tensor& to, const at::Tensor& from) {
  if (is_on_yoke(to) && is_on_yoke(from)) {
    return to.device() == from.device() && is_host_driven(to.get_device());
  }
  const at::Tensor& own = is_on_yoke(to) ? to : from;
  return is_host_driven(own.get_device()) ||
         (own.is_non_overlapping_and_dense() && !have_same_dense_layout(to, from));
}

at::Tensor copy_from(const at::Tensor& from, const at::Tensor& to, bool non_blocking) {
  const bool is_transfer = to.is_cpu() || from.is_cpu();
  // The CPU's kernel does any conversion that the device can't, and reports any invalid argument.
  const bool is_valid = (is_transfer || (is_on_yoke(to) && is_on_yoke(from))) &&
                        at::is_expandable_to(from.sizes(), to.sizes()) &&
                        at::has_internal_overlap(to) != at::MemOverlap::Yes;
  const bool only_moves = is_valid && have_same_type(to, from);
  if (!is_transfer && !only_moves) {
    if (is_valid && convert_on_device(to, from)) return to;
    const auto start = std::chrono::steady_clock::now();
    if (to.device() == from.device()) {
      copy_on_host(to, from);
    } else {
      to.copy_(from.cpu());
    }
    info_of_copy().record_fallback(start);
  } else if (is_valid && is_staged(to, from) && !(only_moves && have_same_dense_layout(to, from))) {
    check_within_storage(to);
    transfer(to, at::empty_like(to, at::device(at::kCPU)).copy_(from), non_blocking);
  } else if (!only_moves || suits_host(to, from)) {
    copy_on_host(to, from);
  } else if (to.numel() != 0) {
    check_within_storage(to);
    check_within_storage(from);
    at::assert_no_partial_overlap(to, from);
    if (is_transfer) {
      transfer(to, from, non_blocking);
    } else {
      copy_on_devices(to, from);
    }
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
  if (is_host_driven(self.get_device()) || self.is_conj() || self.is_neg() ||
      !type_of(self.scalar_type())) {
    return false;
  }
  check_within_storage(self);
  const yoke::Stream stream = current_stream(self.device());
  const at::Tensor element = at::empty({}, self.options().device(at::kCPU)).fill_(value);
  if (prefers_own_kernel(self, self.is_non_overlapping_and_dense() ? "fill" : "copy_strided") &&
      try_fill_kernel(self, element))
    return true;
  if (self.is_non_overlapping_and_dense()) {
    stream.fill(view_of(self), element.const_data_ptr());
  } else {
    // Copying a filled row lets the kernel use wider words than copying a single element would.
    constexpr std::int64_t kLongestRow = 1 << 20;
    const bool has_rows = self.stride(-1) == 1 && self.size(-1) <= kLongestRow;
    const at::Tensor row = at::empty({has_rows ? self.size(-1) : 1}, self.options());
    stream.fill(view_of(row), element.const_data_ptr());
    copy_elements(stream, self, row);
  }
  return true;
}

void register_copies() {
  torch::Library& aten = library_for("aten", c10::DispatchKey::PrivateUse1);
  aten.impl("_copy_from", TORCH_FN(copy_from));
  aten.impl("_local_scalar_dense", TORCH_FN(read_scalar));
  // These keys' fallbacks would resolve the bit with another copy, and so recurse without end.
  for (const auto key : {c10::DispatchKey::Conjugate, c10::DispatchKey::Negative}) {
    library_for("aten", key).impl("_copy_from", torch::CppFunction::makeFallthrough());
  }
}

}  // namespace torch_yoke
