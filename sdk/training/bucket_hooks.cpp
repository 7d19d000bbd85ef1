#include "training/bucket_hooks.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/float_mode.hpp"
#include "base/rank_mask.hpp"
#include "runtime/contexts.hpp"
#include "runtime/operations.hpp"

namespace yoke {
namespace detail {
namespace {

// Magnitudes are the bits of an f32 without its sign, which are in the order of their values.
constexpr std::int32_t kInfiniteMagnitude = 0x7f800000;
// Copying this many elements to the host takes no longer than folding them once more.
constexpr std::size_t kMostFetched = 16384;

std::int32_t largest_magnitude(const std::byte* data, std::size_t count, std::int32_t below) {
  std::int32_t largest = 0;
  for (std::size_t i = 0; i < count; ++i) {
    std::int32_t bits = 0;
    std::memcpy(&bits, data + i * sizeof bits, sizeof bits);
    bits &= INT32_MAX;
    largest = std::max(largest, bits & (bits <= below ? -1 : 0));
  }
  return largest;
}

std::int32_t fetch_largest_magnitude(ConstView data, std::int32_t below) {
  const PointerInfo pointer = locate(data, "a bucket");
  if (pointer.host_addressable) return largest_magnitude(pointer.address, data.count, below);
  std::vector<std::byte> piece(std::min(data.count * sizeof(float), kMiB));
  std::int32_t largest = 0;
  for (std::size_t at = 0; at < data.count * sizeof(float); at += piece.size()) {
    const std::size_t bytes = std::min(piece.size(), data.count * sizeof(float) - at);
    yoke::copy(piece.data(), pointer.address + at, bytes);
    largest = std::max(largest, largest_magnitude(piece.data(), bytes / sizeof(float), below));
  }
  return largest;
}

// Returns a thirty-second as many elements, with the same maximum and minimum. The hooks have no
// kernel that reduces along a buffer, but its slices can be the sources of one that reduces across
// them.
Buffer fold(const Stream& stream, ConstView data) {
  const std::size_t length = divide_up(data.count, kMaxRanks);
  std::vector<ConstView> slices;
  for (std::size_t at = 0; at < data.count; at += length) {
    slices.emplace_back(static_cast<const float*>(data.data) + std::min(at, data.count - length),
                        length, DType::f32);
  }
  Buffer folded = stream.allocate(2 * length * sizeof(float));
  stream.reduce({folded.data(), length, DType::f32}, slices, Op::max);
  stream.reduce({static_cast<float*>(folded.data()) + length, length, DType::f32}, slices, Op::min);
  return folded;
}

std::int32_t largest_finite_magnitude(const Bucket& bucket) {
  const Driver& driver = Access::impl(bucket.stream)->driver();
  ConstView rest = bucket.data;
  Buffer folded;
  while (rest.count > kMostFetched && !driver.info().host_addressable &&
         driver.tables().kernels.reduce != nullptr) {
    folded = fold(bucket.stream, rest);
    rest = {folded.data(), folded.size() / sizeof(float), DType::f32};
  }
  bucket.stream.synchronize();
  if (folded.size() != 0) {
    const std::int32_t largest = fetch_largest_magnitude(rest, INT32_MAX);
    if (largest < kInfiniteMagnitude) return largest;
  }
  return fetch_largest_magnitude(bucket.data, kInfiniteMagnitude - 1);
}

Request send_narrow(const Bucket& bucket, DType type, double scale, ReduceOp op) {
  const Buffer memory = bucket.stream.allocate(bucket.data.count * size_of(type));
  const View narrow{memory.data(), bucket.data.count, type};
  bucket.stream.convert(narrow, bucket.data, scale);
  Request reduced = bucket.communicator.all_reduce(bucket.stream, narrow, op);
  bucket.stream.convert(bucket.data, narrow, 1 / scale);
  return reduced;
}

ReduceOp scaled_sum(const Bucket& bucket) {
  const StandardFloatMode mode;
  // It is volatile so that the division stays in that mode.
  const volatile double scale = 1.0 / bucket.communicator.size();
  return {Op::sum, scale};
}

}  // namespace

Request default_hook(const Bucket& bucket) {
  return bucket.communicator.all_reduce(bucket.stream, bucket.data, scaled_sum(bucket));
}

}  // namespace detail

Request all_reduce_hook(const Bucket& bucket) {
  const View& data = bucket.data;
  // Dividing narrow floats before the sum would round them, and lose the small ones.
  if (detail::is_narrow_float(data.type)) return detail::default_hook(bucket);
  const detail::PointerInfo pointer = detail::locate(data, "a bucket");
  const auto division = detail::Reduction::of(data.type, Op::avg, bucket.communicator.size());
  detail::reduce(detail::Access::impl(bucket.stream), division, pointer, {pointer}, data.count);
  return bucket.communicator.all_reduce(bucket.stream, data, Op::sum);
}

Request fp16_hook(const Bucket& bucket) {
  if (bucket.data.type != DType::f32) return detail::default_hook(bucket);
  std::int32_t largest = detail::largest_finite_magnitude(bucket);
  bucket.communicator.all_reduce({&largest, 1, DType::i32}, Op::max);
  // The scale brings the largest magnitude into [2^14, 2^15), where rounding can't overflow. Both
  // the scale and its inverse are normal f32 values.
  const int exponent = (largest >> 23) - 127;
  return detail::send_narrow(bucket, DType::f16, std::ldexp(1.0, std::min(14 - exponent, 126)),
                             Op::avg);
}

Request bf16_hook(const Bucket& bucket) {
  if (bucket.data.type != DType::f32) return detail::default_hook(bucket);
  return detail::send_narrow(bucket, DType::bf16, 1, detail::scaled_sum(bucket));
}

}  // namespace yoke
