// Where a tensor's elements lie in its storage.
#pragma once

#include <ATen/EmptyTensor.h>
#include <ATen/core/Tensor.h>

namespace torch_yoke {

// The bytes from the first element to the end of the last.
struct Span {
  std::size_t begin;
  std::size_t end;

  explicit Span(const at::Tensor& tensor)
      : begin(tensor.storage_offset() * tensor.itemsize()),
        end(begin + at::detail::computeStorageNbytes(tensor.sizes(), tensor.strides(),
                                                     tensor.itemsize())) {}
  std::size_t size() const { return end - begin; }
};

// Whether the spans of two tensors on one device have a byte in common.
inline bool extents_overlap(const at::Tensor& one, const at::Tensor& other) {
  const auto begin = [](const at::Tensor& tensor) {
    return reinterpret_cast<std::uintptr_t>(tensor.const_data_ptr());
  };
  return one.numel() != 0 && other.numel() != 0 && begin(one) < begin(other) + Span(other).size() &&
         begin(other) < begin(one) + Span(one).size();
}

// A storage may have been resized under its tensors.
inline void check_within_storage(const at::Tensor& tensor) {
  const Span span(tensor);
  TORCH_CHECK(span.size() == 0 || span.end <= tensor.storage().nbytes() || tensor._is_zerotensor(),
              "a tensor on ", tensor.device(), " reaches to byte ", span.end,
              " of a storage that has ", tensor.storage().nbytes());
}

// Gives a yoke tensor that shape, and more storage if it needs it.
void lay_out(const at::Tensor& tensor, at::IntArrayRef sizes, at::IntArrayRef strides,
             std::int64_t offset);

}  // namespace torch_yoke
