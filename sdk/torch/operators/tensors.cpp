// Operators that make tensors or change their shapes, and compute nothing.
#include <ATen/EmptyTensor.h>
#include <ATen/native/Resize.h>
#include <ATen/native/ResizeCommon.h>
#include <ATen/native/TensorFactories.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/is_set_to_native.h>
#include <ATen/ops/set_native.h>
#include <ATen/ops/unfold_native.h>
#include <ATen/ops/view_as_complex_native.h>
#include <ATen/ops/view_as_real_native.h>
#include <ATen/ops/view_native.h>
#include <c10/core/DeviceGuard.h>

#include "device/memory.hpp"
#include "device/streams.hpp"
#include "operators/layout.hpp"
#include "operators/register.hpp"

namespace torch_yoke {
namespace {

using OptionalType = std::optional<at::ScalarType>;
using OptionalLayout = std::optional<at::Layout>;
using OptionalDevice = std::optional<at::Device>;
using OptionalFormat = std::optional<at::MemoryFormat>;

constexpr c10::DispatchKeySet kYokeKeys(c10::DispatchKey::PrivateUse1);

c10::Device checked_device(OptionalDevice device, std::optional<bool> pinned) {
  TORCH_CHECK(!pinned.value_or(false), "only CPU tensors can be pinned");
  return {kYoke, checked_index(device ? device->index() : c10::DeviceIndex{-1})};
}

bool fills_new_memory() {
  return at::globalContext().deterministicAlgorithms() &&
         at::globalContext().deterministicFillUninitializedMemory();
}

at::Tensor filled_if_deterministic(at::Tensor tensor) {
  if (fills_new_memory()) at::native::fill_empty_deterministic_(tensor);
  return tensor;
}

at::Tensor make_empty(at::IntArrayRef sizes, OptionalType type, OptionalLayout /*layout*/,
                      OptionalDevice device, std::optional<bool> pinned, OptionalFormat format) {
  const c10::DeviceGuard guard(checked_device(device, pinned));
  return filled_if_deterministic(at::detail::empty_generic(
      sizes, c10::GetAllocator(kYoke), kYokeKeys, c10::dtype_or_default(type), format));
}

at::Tensor make_strided(at::IntArrayRef sizes, at::IntArrayRef strides, OptionalType type,
                        OptionalLayout /*layout*/, OptionalDevice device,
                        std::optional<bool> pinned) {
  const c10::DeviceGuard guard(checked_device(device, pinned));
  return filled_if_deterministic(at::detail::empty_strided_generic(
      sizes, strides, c10::GetAllocator(kYoke), kYokeKeys, c10::dtype_or_default(type)));
}

// Forward-mode differentiation uses these zeros, which have no memory.
at::Tensor make_unbacked_zeros(at::IntArrayRef sizes, OptionalType type, OptionalLayout /*layout*/,
                               OptionalDevice device, std::optional<bool> pinned) {
  at::native::ZeroTensorAllocator allocator(checked_device(device, pinned));
  return at::detail::empty_generic(sizes, &allocator,
                                   kYokeKeys | c10::DispatchKeySet(c10::DispatchKey::ZeroTensor),
                                   c10::dtype_or_default(type), std::nullopt);
}

const at::Tensor& resize(const at::Tensor& self, at::IntArrayRef sizes, OptionalFormat format) {
  TORCH_CHECK(format != at::MemoryFormat::Preserve, "resize_ can't preserve the memory format");
  at::detail::check_size_nonnegative(sizes);
  const auto old_bytes = static_cast<std::int64_t>(self.storage().nbytes());
  if (self.sizes() != sizes) {
    const std::size_t bytes =
        at::detail::computeStorageNbytesContiguous(sizes, self.itemsize(), self.storage_offset());
    if (c10::multiply_integers(sizes) != 0 && bytes > self.storage().nbytes()) {
      resize_storage(self.storage(), bytes);
    }
    self.unsafeGetTensorImpl()->set_sizes_contiguous(sizes);
  }
  if (format) self.unsafeGetTensorImpl()->empty_tensor_restride(*format);
  if (fills_new_memory()) at::native::fill_resize_deterministic_(self, old_bytes);
  return self;
}

at::Tensor& set_storage(at::Tensor& self, at::Storage storage, std::int64_t offset,
                        at::IntArrayRef sizes, at::IntArrayRef strides) {
  at::native::checkSetStorage(self, std::move(storage), offset, sizes, strides);
  const at::DimVector plain = c10::contiguous_strides(sizes);
  lay_out(self, sizes, strides.data() != nullptr && !strides.empty() ? strides : plain, offset);
  return self;
}

at::Tensor& set_nothing(at::Tensor& self) {
  return set_storage(self, storage_with(allocate_on(self.get_device(), 0), 0), 0, {0}, {});
}

// Without this, moving a module to the device would make new parameters, and untie tied ones.
bool can_take_data_of(const at::Tensor& self, const at::Tensor& from) {
  const auto is_dense = [](const at::Tensor& tensor) {
    return tensor.key_set().has(c10::DispatchKey::Dense) &&
           (tensor.is_cpu() || tensor.is_privateuseone());
  };
  return (is_dense(self) && is_dense(from)) ||
         self.unsafeGetTensorImpl()->has_compatible_shallow_copy_type(from.key_set());
}

void record_stream(at::Tensor& self, at::Stream stream) {
  stream_of(stream).record_use(self.storage().data());
}

}  // namespace

void lay_out(const at::Tensor& tensor, at::IntArrayRef sizes, at::IntArrayRef strides,
             std::int64_t offset) {
  const std::size_t bytes =
      at::detail::computeStorageNbytes(sizes, strides, tensor.itemsize(), offset);
  if (bytes > tensor.storage().nbytes()) resize_storage(tensor.storage(), bytes);
  tensor.unsafeGetTensorImpl()->set_sizes_and_strides(sizes, strides, offset);
}

void register_tensors() {
  torch::Library& aten = library_for("aten", c10::DispatchKey::PrivateUse1);
  aten.impl("empty.memory_format", TORCH_FN(make_empty));
  aten.impl("empty_strided", TORCH_FN(make_strided));
  aten.impl("_efficientzerotensor", TORCH_FN(make_unbacked_zeros));
  aten.impl("resize_", TORCH_FN(resize));
  aten.impl("set_", TORCH_FN(set_nothing));
  aten.impl("set_.source_Storage_storage_offset", TORCH_FN(set_storage));
  aten.impl("record_stream", TORCH_FN(record_stream));
  for (torch::Library* library :
       {&aten, &library_for("aten", c10::DispatchKey::AutogradPrivateUse1)}) {
    library->impl("_has_compatible_shallow_copy_type", TORCH_FN(can_take_data_of));
  }

  // The CPU's kernels for these touch no data.
  aten.impl("set_.source_Storage",
            static_cast<at::Tensor& (*)(at::Tensor&, at::Storage)>(at::native::set_));
  aten.impl("set_.source_Tensor", TORCH_FN(at::native::set_tensor_));
  aten.impl("is_set_to", TORCH_FN(at::native::is_set_to));
  aten.impl("as_strided", TORCH_FN(at::native::as_strided_tensorimpl));
  aten.impl("view", TORCH_FN(at::native::view));
  aten.impl("_reshape_alias", TORCH_FN(at::native::_reshape_alias));
  aten.impl("unfold", TORCH_FN(at::native::unfold));
  aten.impl("view_as_real", TORCH_FN(at::native::view_as_real));
  aten.impl("view_as_complex", TORCH_FN(at::native::view_as_complex));
}

}  // namespace torch_yoke
