// The handle of one of the backend's calls.
#pragma once

#include <torch/csrc/distributed/c10d/Work.hpp>
#include <yoke/request.hpp>

#include "backend/futures.hpp"

namespace torch_yoke {

// A work completes when the results are in their tensors, on a device too. So `wait` blocks the
// thread, and not just a stream, and can report the call's failure.
class YOKE_API Work final : public c10d::Work {
 public:
  // `title` is for the profiler, and may be null.
  Work(int rank, c10d::OpType type, const char* title, std::uint64_t sequence,
       const std::vector<at::Tensor>& inputs, std::vector<at::Tensor> outputs);

  // Call this before any other thread can see the work.
  void set_dependencies(Dependencies dependencies) { dependencies_ = std::move(dependencies); }
  const Dependencies& dependencies() const { return dependencies_; }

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
  void blockCurrentStream() override { wait(); }
  int sourceRank() const override;
  std::vector<at::Tensor> result() override { return outputs_; }
  c10::intrusive_ptr<c10::ivalue::Future> getFuture() override;
  std::uint64_t getSequencenumber() const override { return sequence_; }

 private:
  void fulfil(c10::ivalue::Future& future) const;

  const std::uint64_t sequence_;
  const std::vector<at::Tensor> outputs_;
  Dependencies dependencies_;
  // The base class's mutex guards the members below. The future is made on demand, since few
  // callers ask for it.
  c10::intrusive_ptr<c10::ivalue::Future> future_;
  bool ending_ = false;
  bool owes_future_ = false;  // The future was made before the result was set.
  std::exception_ptr failure_;
  int source_ = -1;
};

}  // namespace torch_yoke
