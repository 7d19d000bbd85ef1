// The collectives that reduce.
#include <ATen/ops/_sparse_coo_tensor_unsafe.h>
#include <ATen/ops/empty.h>
#include <c10/util/ScopeExit.h>

#include <cfenv>

#include "backend/backend.hpp"
#include "backend/enqueued/hooks.hpp"
#include "backend/native_device.hpp"
#include "backend/outputs.hpp"
#include "backend/packed.hpp"

namespace torch_yoke {
namespace {

using c10d::OpType;

yoke::ReduceOp op_of(const c10d::ReduceOp& op) {
  using Theirs = c10d::ReduceOp;
  switch (op.op_) {
    case Theirs::SUM: return yoke::Op::sum;
    case Theirs::AVG: return yoke::Op::avg;
    case Theirs::PRODUCT: return yoke::Op::product;
    case Theirs::MIN: return yoke::Op::min;
    case Theirs::MAX: return yoke::Op::max;
    case Theirs::BAND: return yoke::Op::bit_and;
    case Theirs::BOR: return yoke::Op::bit_or;
    case Theirs::BXOR: return yoke::Op::bit_xor;
    default: break;
  }
  const auto* scale = dynamic_cast<const c10d::NCCLPreMulSumSupplement*>(op.supplement_.get());
  TORCH_CHECK_VALUE(op.op_ == Theirs::PREMUL_SUM && scale != nullptr, "there is no reduction ",
                    +op.op_);
  return {yoke::Op::sum, scale->tensor_factor.defined() ? scale->tensor_factor.item<double>()
                                                        : scale->double_factor};
}

// Returns every rank's rows, in rank order.
at::Tensor gather_rows(TaskCommunicator& communicator, const at::Tensor& mine,
                       const std::vector<std::int64_t>& rows) {
  std::vector<std::int64_t> sizes = mine.sizes().vec();
  sizes[0] = c10::sum_integers(rows);
  at::Tensor all = at::empty(sizes, mine.options());
  const Packed room = Packed::for_output(all);
  communicator.all_gather(Packed::of(mine).view(), room.view(),
                          room.counts_of_rows(rows, communicator.size()));
  return all;
}

// PyTorch does this arithmetic, and all ranks must get the same bits from it in any floating-point
// mode.
void all_reduce_sparse(TaskCommunicator& communicator, const at::Tensor& tensor, yoke::ReduceOp op,
                       bool averages = false) {
  std::fenv_t callers{};
  std::fegetenv(&callers);
  const auto restore = c10::make_scope_exit([&] { std::fesetenv(&callers); });
  std::fesetenv(FE_DFL_ENV);
  TORCH_CHECK_VALUE(tensor.is_cpu() && op.op == yoke::Op::sum && op.scale == 1,
                    "sparse tensors can only be summed, on the CPU");
  if (averages) tensor.div_(communicator.size());
  const at::Tensor mine = tensor.coalesce();
  std::int64_t own_rows = mine._nnz();
  std::vector<std::int64_t> rows(communicator.size());
  communicator.all_gather({&own_rows, 1, yoke::DType::i64},
                          {rows.data(), rows.size(), yoke::DType::i64});
  const at::Tensor indices = gather_rows(communicator, mine._indices().t(), rows).t().contiguous();
  const at::Tensor values = gather_rows(communicator, mine._values(), rows);
  tensor.copy_(
      at::_sparse_coo_tensor_unsafe(indices, values, mine.sizes(), mine.options()).coalesce());
}

void all_reduce(TaskCommunicator& communicator, const at::Tensor& tensor,
                const c10d::ReduceOp& op) {
  if (tensor.is_sparse()) return all_reduce_sparse(communicator, tensor, op_of(op));
  check_outputs(tensor);
  const Packed data = Packed::of(tensor);
  communicator.all_reduce(data.numbers(), op_of(op));
  deliver(communicator, data);
}

void scatter_reduction(TaskCommunicator& communicator, const at::Tensor& output,
                       at::TensorList inputs, const c10d::ReduceOp& op) {
  check_outputs(output);
  const bool in_place = is_block_of(inputs, output, communicator.rank());
  const Packed from = in_place ? Packed::of(inputs) : packed_unaliased(inputs, output);
  const Packed to = Packed::for_output(output);
  communicator.reduce_scatter(from.numbers(), to.view(), op_of(op), from.counts_if_uneven());
  deliver(communicator, to);
}

}  // namespace

Backend::Result Backend::allreduce(Tensors& tensors, const c10d::AllreduceOptions& options) {
  return collective(OpType::ALLREDUCE, "all_reduce", tensors, tensors, options,
                    [tensors, op = options.reduceOp](auto& communicator) {
                      all_reduce(communicator, only(tensors), op);
                    });
}

Backend::Result Backend::allreduce_sparse(Tensors& tensors, const c10d::AllreduceOptions& options) {
  return allreduce(tensors, options);
}

Backend::Result Backend::allreduce_coalesced(Tensors& tensors,
                                             const c10d::AllreduceCoalescedOptions& options) {
  return collective(OpType::ALLREDUCE_COALESCED, "all_reduce", tensors, tensors, options,
                    [tensors, op = options.reduceOp](auto& communicator) {
                      check_outputs(tensors);
                      for (const at::Tensor& tensor : tensors) all_reduce(communicator, tensor, op);
                    });
}

Backend::Result Backend::reduce(Tensors& tensors, const c10d::ReduceOptions& options) {
  return collective(OpType::REDUCE, "reduce", tensors, tensors, options,
                    [tensors, options](auto& communicator) {
                      // Every rank checks, not only the root, so that the group survives if all
                      // pass a bad tensor.
                      check_outputs(tensors);
                      const Packed data = Packed::of(only(tensors));
                      const yoke::View view = data.numbers();
                      communicator.reduce(view, view, op_of(options.reduceOp),
                                          static_cast<int>(options.rootRank));
                      if (communicator.rank() == options.rootRank) deliver(communicator, data);
                    });
}

Backend::Result Backend::reduce_scatter(Tensors& outputs, Lists& inputs,
                                        const c10d::ReduceScatterOptions& options) {
  return collective(OpType::REDUCE_SCATTER, "reduce_scatter", flattened(inputs), outputs, options,
                    [outputs, inputs, op = options.reduceOp](auto& communicator) {
                      scatter_reduction(communicator, only(outputs),
                                        one_for_each(only(inputs), communicator), op);
                    });
}

Backend::Result Backend::_reduce_scatter_base(at::Tensor& output, at::Tensor& input,
                                              const c10d::ReduceScatterOptions& options) {
  return collective(OpType::_REDUCE_SCATTER_BASE, "reduce_scatter", {input}, {output}, options,
                    [output, input, op = options.reduceOp](auto& communicator) {
                      scatter_reduction(communicator, output, input, op);
                    });
}

Backend::Result Backend::reduce_scatter_tensor_coalesced(
    Tensors& outputs, Tensors& inputs, const c10d::ReduceScatterOptions& options) {
  return collective(OpType::COALESCED, "reduce_scatter", inputs, outputs, options,
                    [outputs, inputs, op = options.reduceOp](auto& communicator) {
                      check_paired(outputs, inputs);
                      check_outputs(outputs);
                      const Tensors sources = unaliased_by_other_pairs(inputs, outputs);
                      for (std::size_t i = 0; i < inputs.size(); ++i)
                        scatter_reduction(communicator, outputs[i], sources[i], op);
                    });
}

yoke::Stream Backend::hook_stream_on(c10::Device device) {
  const std::lock_guard lock(mutex_);
  if (!hook_streams_.contains(device))
    hook_streams_.emplace(device, plugin_device(device).create_stream());
  return hook_streams_.at(device);
}

Backend::Result Backend::reduce_bucket(const at::Tensor& bucket, at::ScalarType narrow) {
  const auto task = [=, stream = hook_stream_on(bucket.device())](TaskCommunicator& communicator) {
    if (bucket.is_sparse()) return all_reduce_sparse(communicator, bucket, yoke::Op::sum, true);
    if (communicator.enqueues()) return enqueue_average(communicator, bucket, narrow);
    const Packed data = Packed::of(bucket);
    const auto hook = narrow == at::kHalf ? yoke::fp16_hook : yoke::bf16_hook;
    communicator.wait_unless_enqueueing();
    const yoke::Request reduced = hook({communicator.own(), stream, data.numbers(), 0, false, {}});
    // This comes first, since the stream must be done with the memory after a failure too.
    stream.synchronize();
    reduced.wait();
    deliver(communicator, data);
  };
  return collective(OpType::ALLREDUCE, "all_reduce", {bucket}, {bucket}, c10d::AllreduceOptions(),
                    task);
}

}  // namespace torch_yoke
