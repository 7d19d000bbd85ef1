#include "backend/enqueued/hooks.hpp"

#include <ATen/ops/empty.h>
#include <ATen/ops/mul.h>
#include <ATen/ops/rsub.h>
#include <ATen/ops/zeros.h>

#include "backend/outputs.hpp"

namespace torch_yoke {
namespace {

// An f32 has its exponent, with a bias of 127, above 23 other bits.
constexpr std::int64_t kExponentUnit = 1 << 23;

// Returns the bits of the largest finite magnitude on any rank.
at::Tensor agree_on_largest(TaskCommunicator& communicator, const at::Tensor& bucket) {
  const at::Tensor largest = bucket.numel() != 0 ? bucket.abs().nan_to_num_(0, 0, 0).max()
                                                 : at::zeros({}, bucket.options());
  at::Tensor bits = largest.view(at::kInt);
  communicator.all_reduce(Packed::of(bits).numbers(), yoke::Op::max);
  return bits;
}

// The scale is the power of two that brings the largest magnitude into [2^14, 2^15), but at most
// 2^126.
void average_in_fp16(TaskCommunicator& communicator, const at::Tensor& bucket) {
  const at::Tensor inverse = agree_on_largest(communicator, bucket)
                                 .bitwise_and_(255 * kExponentUnit)
                                 .clamp_min_(15 * kExponentUnit)
                                 .sub_(14 * kExponentUnit);
  const at::Tensor scale = at::rsub(inverse, 2 * 127 * kExponentUnit);
  at::Tensor sent = at::empty(bucket.sizes(), bucket.options().dtype(at::kHalf));
  at::mul_out(sent, bucket, scale.view(at::kFloat));
  communicator.all_reduce(Packed::of(sent).numbers(), yoke::Op::avg);
  bucket.copy_(sent).mul_(inverse.view(at::kFloat));
}

}  // namespace

void enqueue_average(TaskCommunicator& communicator, const at::Tensor& bucket,
                     at::ScalarType narrow) {
  const bool narrows = bucket.scalar_type() == at::kFloat;
  if (narrows && narrow == at::kHalf) return average_in_fp16(communicator, bucket);
  const at::Tensor sent = narrows ? bucket.to(narrow) : bucket;
  const Packed data = Packed::of(sent);
  communicator.all_reduce(data.numbers(), {yoke::Op::sum, 1.0 / communicator.size()});
  deliver(communicator, data);
  if (narrows) bucket.copy_(sent);
}

}  // namespace torch_yoke
