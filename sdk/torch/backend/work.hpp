// The handle of one of the backend's calls.
#pragma once

#include <torch/csrc/distributed/c10d/Work.hpp>
#include <yoke/request.hpp>

#include "backend/enqueued/call.hpp"
#include "backend/futures.hpp"

namespace torch_yoke {

// The work of a call that the host carries out ends when the results are in their tensors, and
// `wait` blocks the thread until then. That of an enqueued call ends at once, and so does its
// future. Then `wait` makes the current stream wait, and blocks the thread only if it has a
// timeout.
class YOKE_API Work final : public c10d::Work {
 public:
  // `title` is for the profiler, and may be null.
  Work(int rank, c10d::OpType type, const char* title, std::uint64_t sequence,
       const std::vector<at::Tensor>& inputs, std::vector<at::Tensor> outputs);

  // Call this before any other thread can see the work.
  void set_dependencies(Dependencies dependencies) { dependencies_ = std::move(dependencies); }
  const Dependencies& dependencies() const { return dependencies_; }

  // Says that the results are there only once the enqueued call has ended. Streams that wait for
  // the future count as users of the `tensors`. Call this before `end`.
  void follow(std::shared_ptr<EnqueuedCall> call, const std::vector<at::Tensor>& tensors);
  // Works like `follow` with the call of a part, if that has one.
  void follow(const Work& part);

  // Completes the work, and runs its future's callbacks.
  void end(const std::exception_ptr& failure) {
    set_result(failure);
    notify();
  }
  // These are the two halves of `end`. The first returns whether the second may run callbacks.
  bool set_result(const std::exception_ptr& failure, int source = -1);
  void notify();

  // Unlike `wait`, this doesn't throw the failure, and ignores Ctrl-C.
  void wait_until_ended();
  bool wait(std::chrono::milliseconds timeout = kNoTimeout) override;
  bool isCompleted() override;
  bool isSuccess() const override { return !exception(); }
  std::exception_ptr exception() const override;
  void synchronize() override;
  void blockCurrentStream() override { wait(); }
  int sourceRank() const override;
  std::vector<at::Tensor> result() override { return outputs_; }
  c10::intrusive_ptr<c10::ivalue::Future> getFuture() override;
  std::uint64_t getSequencenumber() const override { return sequence_; }

 private:
  using Clock = std::chrono::steady_clock;

  c10::intrusive_ptr<c10::ivalue::Future> own_future();
  void fulfil(c10::ivalue::Future& future) const;
  void wait_for_host(std::chrono::milliseconds timeout, Clock::time_point start);
  void wait_for_device(std::chrono::milliseconds timeout, Clock::time_point start);
  void check_wait(std::chrono::milliseconds timeout, Clock::time_point start) const;

  const std::uint64_t sequence_;
  const std::vector<at::Tensor> outputs_;
  Dependencies dependencies_;
  std::shared_ptr<EnqueuedCall> enqueued_;
  std::vector<c10::ivalue::Future::WeakStorage> storages_;
  // The base class's mutex guards the members below. The future is made on demand, since few
  // callers ask for it, unless it has to mark an enqueued call's place in its stream.
  c10::intrusive_ptr<c10::ivalue::Future> future_;
  bool ending_ = false;
  bool owes_future_ = false;  // The future was made before the result was set.
  std::exception_ptr failure_;
  int source_ = -1;
};

}  // namespace torch_yoke
