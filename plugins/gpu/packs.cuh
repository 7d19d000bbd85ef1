// How a thread finds its work, and moves elements between memory and registers.
#pragma once

#include "gpu/kernels.hpp"

#define YOKE_DEVICE static __device__ __forceinline__

namespace yoke::gpu {

YOKE_DEVICE std::uint64_t first_index() {
  return std::uint64_t{blockIdx.x} * kThreadsPerBlock + threadIdx.x;
}
YOKE_DEVICE std::uint64_t index_step() { return std::uint64_t{gridDim.x} * kThreadsPerBlock; }

// This is yoke_size_of for use in template arguments.
template <int Type>
inline constexpr unsigned kSizeOf =
    Type == YOKE_C128                                                               ? 16
    : Type == YOKE_I64 || Type == YOKE_U64 || Type == YOKE_F64 || Type == YOKE_C64  ? 8
    : Type == YOKE_I32 || Type == YOKE_U32 || Type == YOKE_F32                      ? 4
    : Type == YOKE_I16 || Type == YOKE_U16 || Type == YOKE_F16 || Type == YOKE_BF16 ? 2
                                                                                    : 1;

// Elements that one instruction loads or stores. With a constant lane, they stay in registers.
template <unsigned Size, unsigned Lanes>
struct alignas(Size* Lanes) Pack {
  std::uint32_t word[Size * Lanes / 4];

  __device__ __forceinline__ yoke_value get(unsigned lane) const {
    const std::uint32_t* at = word + lane * Size / 4;
    yoke_value value = {at[0], 0};
    if constexpr (Size < 4) value.low = at[0] >> (lane * Size % 4 * 8) & ((1U << Size * 8) - 1);
    if constexpr (Size >= 8) value.low |= std::uint64_t{at[1]} << 32;
    if constexpr (Size == 16) value.high = at[2] | std::uint64_t{at[3]} << 32;
    return value;
  }

  // The lane must still be zero.
  __device__ __forceinline__ void set(unsigned lane, yoke_value value) {
    std::uint32_t* at = word + lane * Size / 4;
    auto low = static_cast<std::uint32_t>(value.low);
    if constexpr (Size < 4) low = (low & ((1U << Size * 8) - 1)) << (lane * Size % 4 * 8);
    at[0] |= low;
    if constexpr (Size >= 8) at[1] = static_cast<std::uint32_t>(value.low >> 32);
    if constexpr (Size == 16) {
      at[2] = static_cast<std::uint32_t>(value.high);
      at[3] = static_cast<std::uint32_t>(value.high >> 32);
    }
  }

  // `index` counts elements.
  YOKE_DEVICE Pack load(const std::byte* base, std::uint64_t index) {
    return *reinterpret_cast<const Pack*>(base + index * Size);
  }
  __device__ __forceinline__ void store(std::byte* base, std::uint64_t index) const {
    *reinterpret_cast<Pack*>(base + index * Size) = *this;
  }
};

// These load and store one element, at any alignment.
YOKE_DEVICE yoke_value load_element(const std::byte* from, unsigned size) {
  const bool aligned = (reinterpret_cast<std::uintptr_t>(from) & (size - 1)) == 0;
  if (aligned && size == 2) return {*reinterpret_cast<const std::uint16_t*>(from), 0};
  if (aligned && size == 4) return {*reinterpret_cast<const std::uint32_t*>(from), 0};
  if (aligned && size == 8) return {*reinterpret_cast<const std::uint64_t*>(from), 0};
  yoke_value value = {0, 0};
#pragma unroll 1
  while (size-- > 0) {
    value = {value.low << 8 | static_cast<std::uint64_t>(from[size]),
             value.high << 8 | value.low >> 56};
  }
  return value;
}

YOKE_DEVICE void store_element(std::byte* to, unsigned size, yoke_value value) {
  const bool aligned = (reinterpret_cast<std::uintptr_t>(to) & (size - 1)) == 0;
  if (aligned && size == 2) {
    *reinterpret_cast<std::uint16_t*>(to) = static_cast<std::uint16_t>(value.low);
  } else if (aligned && size == 4) {
    *reinterpret_cast<std::uint32_t*>(to) = static_cast<std::uint32_t>(value.low);
  } else if (aligned && size == 8) {
    *reinterpret_cast<std::uint64_t*>(to) = value.low;
  } else {
#pragma unroll 1
    for (unsigned byte = 0; byte < size; ++byte) {
      to[byte] = static_cast<std::byte>(value.low & 0xff);
      value = {value.low >> 8 | value.high << 56, value.high >> 8};
    }
  }
}

}  // namespace yoke::gpu
