// Facts about element types and operations.
#pragma once

#include <yoke/view.hpp>

#include <array>
#include <bit>

namespace yoke::detail {

inline constexpr std::size_t kTypeCount = 17;
inline constexpr std::size_t kOpCount = 8;

constexpr bool is_known(DType type) { return static_cast<std::size_t>(type) < kTypeCount; }
constexpr bool is_known(Op op) { return static_cast<std::size_t>(op) < kOpCount; }

inline constexpr std::array<std::uint8_t, kTypeCount> kElementSizes = {1, 1, 1, 2, 2, 4, 4, 8, 8,
                                                                       1, 1, 2, 2, 4, 8, 8, 16};
constexpr std::size_t element_size(DType type) {
  return is_known(type) ? kElementSizes[static_cast<std::size_t>(type)] : 0;
}

constexpr std::size_t elements_in(std::size_t bytes, DType type) {
  return bytes >> std::countr_zero(element_size(type));
}

constexpr bool is_integer(DType type) { return type >= DType::i8 && type <= DType::u64; }
constexpr bool is_signed_integer(DType type) {
  return type == DType::i8 || type == DType::i16 || type == DType::i32 || type == DType::i64;
}
constexpr bool is_narrow_float(DType type) { return type >= DType::f8e4m3 && type <= DType::bf16; }
constexpr bool is_real_float(DType type) { return type >= DType::f8e4m3 && type <= DType::f64; }
constexpr bool is_complex(DType type) { return type == DType::c64 || type == DType::c128; }

// Returns the type that a reduction of `type` is computed in.
constexpr DType accumulator_of(DType type) { return is_narrow_float(type) ? DType::f32 : type; }

constexpr bool has_meaning(DType type, Op op) {
  switch (op) {
    case Op::sum:
    case Op::product: return is_known(type);
    case Op::min:
    case Op::max: return is_known(type) && !is_complex(type);
    case Op::avg: return is_known(type) && type != DType::boolean;
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: return type == DType::boolean || is_integer(type);
  }
  return false;
}

}  // namespace yoke::detail
