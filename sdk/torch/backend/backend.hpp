// The process-group backend "yoke".
#pragma once

#include <torch/csrc/distributed/c10d/Backend.hpp>
#include <torch/csrc/distributed/c10d/Store.hpp>

#include <set>
#include <yoke/reducer.hpp>

#include "backend/executor.hpp"

namespace torch_yoke {

// Where PyTorch has renamed a method, this class overrides the old name, since the new one calls
// it.
class YOKE_API Backend final : public c10d::Backend {
 public:
  using Tensors = std::vector<at::Tensor>;
  using Lists = std::vector<Tensors>;
  using Result = c10::intrusive_ptr<c10d::Work>;
  // This holds PyTorch's `group_name` and `group_desc`.
  using GroupName = std::pair<std::string, std::string>;

  // This is collective. The names of the profiler's events begin with `name`. A rank that knows its
  // `device` passes that, and the group's backend is then set up before the first call.
  static c10::intrusive_ptr<Backend> join(c10d::Store& store, int rank, int size, Timeout timeout,
                                          const std::vector<std::int64_t>& global_ranks,
                                          const GroupName& group, std::string name,
                                          std::optional<c10::Device> device);
  // This meets no other rank. The group has no members until `reconfigure`, which uses the store.
  static c10::intrusive_ptr<Backend> make_reconfigurable(c10::intrusive_ptr<c10d::Store> store,
                                                         int rank, int size, Timeout timeout,
                                                         std::string name,
                                                         std::optional<c10::Device> device);
  Backend(int rank, int size, std::shared_ptr<Executor> executor, Timeout timeout, std::string name,
          std::optional<c10::Device> device);
  ~Backend() override;

  // Throws if the group is waiting for `reconfigure`.
  std::shared_ptr<Executor> executor() const;

  // backend.cpp defines the methods that manage the group.
  const std::string getBackendName() const override { return "yoke"; }
  c10::intrusive_ptr<Options> getBackendOptions() override;
  void setTimeout(std::chrono::milliseconds timeout) override;
  void setSequenceNumberForGroup() override {}
  std::uint64_t getSequenceNumberForGroup() override { return sequence_; }
  bool supportsSplitting() const override { return true; }
  c10::intrusive_ptr<c10d::Backend> split(const c10::intrusive_ptr<c10d::Store>& store,
                                          const std::vector<int>& ranks,
                                          const c10::intrusive_ptr<Options>& options) override;
  void startCoalescing() override;
  Result endCoalescing() override;
  c10d::ErrorType getError() override;
  void abort() override;
  void shutdown() override;

  // recovery/shrink.cpp defines these.
  bool supportsShrinking() const override { return true; }
  c10::intrusive_ptr<c10d::Backend> shrink(const std::vector<std::int64_t>& excluded, int flags,
                                           const c10::intrusive_ptr<Options>& options) override;
  // After `shrink`, this gives each rank's number in the group that was shrunk.
  std::vector<int> parent_ranks() const;

  // recovery/reconfigure.cpp defines these.
  bool is_reconfigurable() const { return reconfiguration_ != nullptr; }
#ifdef C10D_BACKEND_HAS_RECONFIGURE
  bool supportsReconfigure() const override { return is_reconfigurable(); }
  c10d::ReconfigureHandle get_reconfigure_handle() const override;
  Result reconfigure(const c10d::ReconfigureOptions& options) override;
#endif

  // reductions.cpp defines these.
  Result allreduce(Tensors& tensors, const c10d::AllreduceOptions& options) override;
  Result allreduce_sparse(Tensors& tensors, const c10d::AllreduceOptions& options) override;
  Result allreduce_coalesced(Tensors& tensors,
                             const c10d::AllreduceCoalescedOptions& options) override;
  Result reduce(Tensors& tensors, const c10d::ReduceOptions& options) override;
  Result reduce_scatter(Tensors& outputs, Lists& inputs,
                        const c10d::ReduceScatterOptions& options) override;
  Result _reduce_scatter_base(at::Tensor& output, at::Tensor& input,
                              const c10d::ReduceScatterOptions& options) override;
  Result reduce_scatter_tensor_coalesced(Tensors& outputs, Tensors& inputs,
                                         const c10d::ReduceScatterOptions& options) override;
  // Averages a bucket of gradients with Yoke's hook for at::kHalf or at::kBFloat16.
  Result reduce_bucket(const at::Tensor& bucket, at::ScalarType narrow);

  // moves.cpp defines these.
  Result broadcast(Tensors& tensors, const c10d::BroadcastOptions& options) override;
  Result allgather(Lists& outputs, Tensors& inputs, const c10d::AllgatherOptions& options) override;
  Result _allgather_base(at::Tensor& output, at::Tensor& input,
                         const c10d::AllgatherOptions& options) override;
  Result allgather_coalesced(Lists& outputs, Tensors& inputs,
                             const c10d::AllgatherOptions& options) override;
  Result allgather_into_tensor_coalesced(Tensors& outputs, Tensors& inputs,
                                         const c10d::AllgatherOptions& options) override;
  Result gather(Lists& outputs, Tensors& inputs, const c10d::GatherOptions& options) override;
  // NOLINTNEXTLINE(modernize-use-override): PyTorch 2.11 has nothing to override.
  Result gather_into_tensor(at::Tensor& output, at::Tensor& input,
                            const c10d::GatherOptions& options);
  Result scatter(Tensors& outputs, Lists& inputs, const c10d::ScatterOptions& options) override;
  Result alltoall_base(at::Tensor& output, at::Tensor& input,
                       std::vector<std::int64_t>& output_rows,
                       std::vector<std::int64_t>& input_rows,
                       const c10d::AllToAllOptions& options) override;
  Result alltoall(Tensors& outputs, Tensors& inputs, const c10d::AllToAllOptions& options) override;
  Result barrier(const c10d::BarrierOptions& options) override;
  void monitoredBarrier(const c10d::BarrierOptions& options, bool name_all) override;

  // messages.cpp defines these.
  Result send(Tensors& tensors, int destination, int tag) override;
  Result recv(Tensors& tensors, int source, int tag) override;
  Result recvAnysource(Tensors& tensors, int tag) override;

 private:
  // What a reconfigurable group keeps through all changes of its members.
  struct Reconfiguration {
    c10::intrusive_ptr<c10d::Store> store;
    std::string handle;
    std::set<std::int64_t> used_uuids = {};
  };

  // This is collective. The ranks meet through the store, within the timeout.
  static std::shared_ptr<Executor> connect(c10d::Store& store, int rank, int size, Timeout timeout,
                                           const char* timeout_name,
                                           const std::vector<std::int64_t>& global_ranks,
                                           const std::string& name_in_errors,
                                           std::optional<c10::Device> device);
  std::shared_ptr<Executor> executor_or_null() const;
  Reconfiguration& reconfiguration() const;

  c10::intrusive_ptr<Work> make_work(c10d::OpType type, const char* name, const Tensors& inputs,
                                     Tensors outputs);
  c10::intrusive_ptr<Work> make_collective_work(c10d::OpType type, const char* name,
                                                const Tensors& inputs, Tensors outputs);
  // As with NCCL, these return no work for a blocking call that has succeeded or is on the current
  // stream. Its handle would cost Python more than a short collective.
  Result submit(Call call, bool blocking);
  Result collective(c10d::OpType type, const char* name, const Tensors& inputs, Tensors outputs,
                    bool blocking, Timeout timeout, CollectiveTask task);
  // Runs a blocking call on CPU tensors at once, and makes its work only if it fails. This returns
  // nothing if the call needs a work first: to be queued, coalesced or shown by the profiler.
  std::optional<Result> try_without_work(c10d::OpType type, at::TensorList inputs,
                                         at::TensorList outputs, Timeout timeout,
                                         const CollectiveTask& task);
  template <class CallOptions, class CallTask>
  Result collective(c10d::OpType type, const char* name, at::TensorList inputs,
                    at::TensorList outputs, const CallOptions& options, CallTask&& task) {
    if (!options.asyncOp) {
      if (auto result = try_without_work(type, inputs, outputs, options.timeout, std::cref(task)))
        return std::move(*result);
    }
    return collective(type, name, inputs.vec(), outputs.vec(), !options.asyncOp, options.timeout,
                      std::forward<CallTask>(task));
  }
  Result receive(Tensors& tensors, int source, int tag);
  yoke::Stream hook_stream_on(c10::Device device);

  const std::string name_;
  const std::optional<c10::Device> device_;
  std::atomic<std::uint64_t> sequence_{0};
  std::atomic<Timeout> timeout_;
  std::shared_ptr<Reconfiguration> reconfiguration_;  // Null unless the group is reconfigurable.
  // The user has aborted such a group, which is a step towards `reconfigure` and no fault.
  std::atomic<bool> awaits_reconfigure_{false};

  mutable std::mutex mutex_;
  std::shared_ptr<Executor> executor_;  // Null while the group is waiting for `reconfigure`.
  std::optional<std::vector<c10::intrusive_ptr<Work>>> coalesced_;
  std::unordered_map<c10::Device, yoke::Stream> hook_streams_;
};

// These throw unless the list has one entry, or one for each rank.
template <class List>
const typename List::value_type& only(const List& list) {
  TORCH_CHECK_VALUE(list.size() == 1, "this call takes one tensor or list from each rank, but got ",
                    list.size());
  return list[0];
}

template <class List>
const List& one_for_each(const List& list, const TaskCommunicator& communicator) {
  TORCH_CHECK_VALUE(std::ssize(list) == communicator.size(), "a list has ", list.size(),
                    " entries, but needs one for each of the ", communicator.size(), " ranks");
  return list;
}

inline void check_paired(const Backend::Tensors& outputs, const Backend::Tensors& inputs) {
  TORCH_CHECK_VALUE(outputs.size() == inputs.size(), "there are ", outputs.size(), " outputs for ",
                    inputs.size(), " inputs");
}

inline Backend::Tensors flattened(const Backend::Lists& lists) {
  Backend::Tensors all;
  for (const Backend::Tensors& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

}  // namespace torch_yoke
