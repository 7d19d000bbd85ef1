// The collectives that move data without reducing it, and the barriers.
#include <ATen/ops/empty.h>

#include "backend/backend.hpp"
#include "backend/outputs.hpp"
#include "backend/overlap.hpp"
#include "backend/packed.hpp"

namespace torch_yoke {
namespace {

using c10d::OpType;

Packed gathered_input(const at::Tensor& input, at::TensorList outputs, int rank) {
  return is_block_of(outputs, input, rank) ? Packed::of(input) : packed_unaliased(input, outputs);
}

void gather_to_all(TaskCommunicator& communicator, at::TensorList outputs,
                   const at::Tensor& input) {
  check_outputs(outputs);
  const Packed from = gathered_input(input, outputs, communicator.rank());
  const Packed to = Packed::for_output(outputs);
  communicator.all_gather(from.view(), to.view(), to.counts_if_uneven());
  deliver(communicator, to);
}

// Programs pass the same kind of tensor on every rank, and the root's may be an expanded one. So a
// receiver's may be expanded too, provided that elements which share memory get equal values.
void receive_broadcast(TaskCommunicator& communicator, const at::Tensor& tensor, int root) {
  const bool is_shared = overlaps_itself(tensor);
  const at::Tensor target = is_shared ? at::empty(tensor.sizes(), tensor.options()) : tensor;
  const Packed data = Packed::for_output(target);
  communicator.broadcast(data.view(), root);
  deliver(communicator, data);
  if (is_shared) deliver_to_overlapping(tensor, target);
}

// Only the root has the list, so the other ranks couldn't learn of uneven lengths.
Packed even(Packed list) {
  TORCH_CHECK_VALUE(list.counts_if_uneven().empty(),
                    "the root's tensors must have one length, but have ", list.counts());
  return list;
}

void gather_to_root(TaskCommunicator& communicator, at::TensorList outputs, const at::Tensor& input,
                    std::int64_t root) {
  check_outputs(outputs);
  const Packed from = gathered_input(input, outputs, communicator.rank());
  const Packed to = even(Packed::for_output(outputs));
  communicator.gather(from.view(), to.view(), static_cast<int>(root));
  deliver(communicator, to);
}

// This is Gloo's wording, since programs search the error's text for it.
std::string absence_at_barrier(const yoke::Error& error, int rank, bool name_all) {
  if (rank != 0) {
    return c10::str("Rank ", rank,
                    " successfully reached monitoredBarrier, but received errors while waiting for "
                    "send/recv from rank 0");
  }
  return name_all ? c10::str("Ranks ", c10::Join(", ", error.ranks()),
                             " failed to pass monitoredBarrier")
                  : c10::str("Rank ", error.ranks()[0], " failed to pass monitoredBarrier");
}

}  // namespace

Backend::Result Backend::broadcast(Tensors& tensors, const c10d::BroadcastOptions& options) {
  return collective(OpType::BROADCAST, "broadcast", tensors, tensors, options,
                    [tensors, root = static_cast<int>(options.rootRank)](auto& communicator) {
                      if (communicator.rank() != root)
                        return receive_broadcast(communicator, only(tensors), root);
                      const Packed data = Packed::of(only(tensors));
                      communicator.broadcast(data.view(), root);
                    });
}

Backend::Result Backend::allgather(Lists& outputs, Tensors& inputs,
                                   const c10d::AllgatherOptions& options) {
  return collective(OpType::ALLGATHER, "all_gather", inputs, flattened(outputs), options,
                    [outputs, inputs](auto& communicator) {
                      gather_to_all(communicator, one_for_each(only(outputs), communicator),
                                    only(inputs));
                    });
}

Backend::Result Backend::_allgather_base(at::Tensor& output, at::Tensor& input,
                                         const c10d::AllgatherOptions& options) {
  return collective(
      OpType::_ALLGATHER_BASE, "all_gather", {input}, {output}, options,
      [output, input](auto& communicator) { gather_to_all(communicator, output, input); });
}

// `outputs` has a list for each rank, and each list has a tensor for each input.
Backend::Result Backend::allgather_coalesced(Lists& outputs, Tensors& inputs,
                                             const c10d::AllgatherOptions& options) {
  return collective(OpType::ALLGATHER_COALESCED, "all_gather", inputs, flattened(outputs), options,
                    [outputs, inputs](auto& communicator) {
                      for (const Tensors& list : one_for_each(outputs, communicator))
                        check_paired(list, inputs);
                      const Tensors all = flattened(outputs);
                      check_outputs(all);
                      Tensors sources;
                      for (const at::Tensor& input : inputs)
                        sources.push_back(unaliased(input, all));
                      for (std::size_t i = 0; i < inputs.size(); ++i) {
                        Tensors column;
                        for (const Tensors& list : outputs) column.push_back(list[i]);
                        gather_to_all(communicator, column, sources[i]);
                      }
                    });
}

Backend::Result Backend::allgather_into_tensor_coalesced(Tensors& outputs, Tensors& inputs,
                                                         const c10d::AllgatherOptions& options) {
  return collective(OpType::COALESCED, "all_gather", inputs, outputs, options,
                    [outputs, inputs](auto& communicator) {
                      check_paired(outputs, inputs);
                      check_outputs(outputs);
                      const Tensors sources = unaliased_by_other_pairs(inputs, outputs);
                      for (std::size_t i = 0; i < inputs.size(); ++i)
                        gather_to_all(communicator, outputs[i], sources[i]);
                    });
}

Backend::Result Backend::gather(Lists& outputs, Tensors& inputs,
                                const c10d::GatherOptions& options) {
  return collective(OpType::GATHER, "gather", inputs, flattened(outputs), options,
                    [outputs, inputs, root = options.rootRank](auto& communicator) {
                      gather_to_root(communicator,
                                     communicator.rank() == root
                                         ? one_for_each(only(outputs), communicator)
                                         : Tensors(),
                                     only(inputs), root);
                    });
}

Backend::Result Backend::gather_into_tensor(at::Tensor& output, at::Tensor& input,
                                            const c10d::GatherOptions& options) {
  const Tensors outputs = rank_ == options.rootRank ? Tensors{output} : Tensors();
  return collective(OpType::GATHER, "gather", {input}, outputs, options,
                    [outputs, input, root = options.rootRank](auto& communicator) {
                      gather_to_root(communicator, outputs, input, root);
                    });
}

Backend::Result Backend::scatter(Tensors& outputs, Lists& inputs,
                                 const c10d::ScatterOptions& options) {
  return collective(OpType::SCATTER, "scatter", flattened(inputs), outputs, options,
                    [outputs, inputs, root = options.rootRank](auto& communicator) {
                      check_outputs(outputs);
                      const Tensors blocks = communicator.rank() == root
                                                 ? one_for_each(only(inputs), communicator)
                                                 : Tensors();
                      const Packed from = even(packed_unaliased(blocks, outputs));
                      const Packed to = Packed::for_output(only(outputs));
                      communicator.scatter(from.view(), to.view(), static_cast<int>(root));
                      deliver(communicator, to);
                    });
}

// Counts are always passed, since one rank may give them and another leave them out.
Backend::Result Backend::alltoall_base(at::Tensor& output, at::Tensor& input,
                                       std::vector<std::int64_t>& output_rows,
                                       std::vector<std::int64_t>& input_rows,
                                       const c10d::AllToAllOptions& options) {
  return collective(OpType::ALLTOALL_BASE, "all_to_all", {input}, {output}, options,
                    [=](auto& communicator) {
                      check_outputs(output);
                      const Packed from = packed_unaliased(input, output);
                      const Packed to = Packed::for_output(output);
                      communicator.all_to_all(from.view(), to.view(),
                                              from.counts_of_rows(input_rows, communicator.size()),
                                              to.counts_of_rows(output_rows, communicator.size()));
                      deliver(communicator, to);
                    });
}

Backend::Result Backend::alltoall(Tensors& outputs, Tensors& inputs,
                                  const c10d::AllToAllOptions& options) {
  return collective(OpType::ALLTOALL, "all_to_all", inputs, outputs, options,
                    [outputs, inputs](auto& communicator) {
                      check_outputs(outputs);
                      const Packed from =
                          packed_unaliased(one_for_each(inputs, communicator), outputs);
                      const Packed to = Packed::for_output(one_for_each(outputs, communicator));
                      communicator.all_to_all(from.view(), to.view(), from.counts(), to.counts());
                      deliver(communicator, to);
                    });
}

// As with NCCL, a barrier holds up the host, until the current stream of the device on which the
// group enqueues its calls has done its work on all ranks.
Backend::Result Backend::barrier(const c10d::BarrierOptions& options) {
  const auto task = [](TaskCommunicator& communicator) { communicator.barrier(); };
  const c10::Device device = executor()->enqueued().device();
  if (!options.asyncOp && device.is_cpu()) {
    if (auto result = try_without_work(OpType::BARRIER, {}, {}, options.timeout, task))
      return std::move(*result);
  }
  return submit({.work = make_collective_work(OpType::BARRIER, "barrier", {}, {}),
                 .task = task,
                 .name = "barrier",
                 .device = device,
                 .timeout = options.timeout},
                !options.asyncOp);
}

// Yoke's ordinary barrier already names the ranks that fail to arrive.
void Backend::monitoredBarrier(const c10d::BarrierOptions& options, bool name_all) {
  TORCH_CHECK_WITH(DistBackendError, options.timeout.count() != 0, "yoke timeout error: Rank ",
                   rank_, " timed out in monitoredBarrier after 0 ms");
  const auto task = [name_all](TaskCommunicator& communicator) {
    try {
      communicator.barrier();
    } catch (const yoke::Error& error) {
      if (error.ranks().empty()) throw;
      throw yoke::Error(
          error.code(),
          absence_at_barrier(error, communicator.rank(), name_all) + ": " + error.what(),
          error.ranks());
    }
  };
  if (const Result work =
          collective(OpType::BARRIER, "barrier", {}, {}, true, options.timeout, task))
    work->wait();
}

}  // namespace torch_yoke
