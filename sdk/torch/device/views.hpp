// Tensors as Yoke's views.
#pragma once

#include <ATen/core/TensorBase.h>

#include <yoke/view.hpp>

namespace torch_yoke {

inline std::optional<yoke::DType> type_of(at::ScalarType type) {
  using yoke::DType;
  switch (type) {
    case at::kBool: return DType::boolean;
    case at::kChar: return DType::i8;
    case at::kByte: return DType::u8;
    case at::kShort: return DType::i16;
    case at::kUInt16: return DType::u16;
    case at::kInt: return DType::i32;
    case at::kUInt32: return DType::u32;
    case at::kLong: return DType::i64;
    case at::kUInt64: return DType::u64;
    case at::kFloat8_e4m3fn: return DType::f8e4m3;
    case at::kFloat8_e5m2: return DType::f8e5m2;
    case at::kHalf: return DType::f16;
    case at::kBFloat16: return DType::bf16;
    case at::kFloat: return DType::f32;
    case at::kDouble: return DType::f64;
    case at::kComplexFloat: return DType::c64;
    case at::kComplexDouble: return DType::c128;
    default: return std::nullopt;
  }
}

// Whether its elements are just the bytes at its address, in order.
inline bool is_plain(const at::TensorBase& tensor) {
  return tensor.is_contiguous() && !tensor.is_conj() && !tensor.is_neg();
}

// The tensor must have no gaps. A type that Yoke doesn't have is viewed as bytes.
inline yoke::View view_of(const at::TensorBase& tensor) {
  const auto type = type_of(tensor.scalar_type());
  return type ? yoke::View(tensor.data_ptr(), tensor.numel(), *type)
              : yoke::View(tensor.data_ptr(), tensor.nbytes(), yoke::DType::u8);
}

}  // namespace torch_yoke
