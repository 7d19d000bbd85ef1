// Element types, reduction operations, and typed ranges of memory.
#pragma once

#include <yoke/error.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace yoke {

enum class DType : std::uint8_t {
  boolean,
  i8,
  u8,
  i16,
  u16,
  i32,
  u32,
  i64,
  u64,
  f8e4m3,
  f8e5m2,
  f16,
  bf16,
  f32,
  f64,
  c64,
  c128
};

enum class Op : std::uint8_t { sum, product, min, max, avg, bit_and, bit_or, bit_xor };

// An Op, or a sum whose inputs are each multiplied by `scale` first. Only floats can be scaled.
struct ReduceOp {
  constexpr ReduceOp(Op operation, double factor = 1) : op(operation), scale(factor) {}
  Op op;
  double scale;
};

// Returns the bytes in one element, or 0 for a value that is no DType.
YOKE_API std::size_t size_of(DType type) noexcept;
// These return the enumerator's name.
YOKE_API const char* name_of(DType type) noexcept;
YOKE_API const char* name_of(Op op) noexcept;

// `count` elements in host memory or in any loaded plugin's, at any byte address. A view owns
// nothing.
struct View {
  constexpr View() = default;
  template <std::integral Count>
  constexpr View(void* first, Count elements, DType element_type)
      : data(first), count(static_cast<std::size_t>(elements)), type(element_type) {}

  void* data = nullptr;
  std::size_t count = 0;
  DType type = DType::u8;
};

// A View that is only read.
struct ConstView {
  constexpr ConstView() = default;
  template <std::integral Count>
  constexpr ConstView(const void* first, Count elements, DType element_type)
      : data(first), count(static_cast<std::size_t>(elements)), type(element_type) {}
  constexpr ConstView(View view) : ConstView(view.data, view.count, view.type) {}

  const void* data = nullptr;
  std::size_t count = 0;
  DType type = DType::u8;
};

// One dimension of a strided copy. The strides are in bytes.
struct Axis {
  std::size_t count = 1;
  std::size_t destination_stride = 0;
  std::size_t source_stride = 0;
};

}  // namespace yoke
