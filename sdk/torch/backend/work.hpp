// The handle of one of the backend's calls.
#pragma once

#include <torch/csrc/distributed/c10d/Work.hpp>
#include <yoke/request.hpp>

#include "backend/futures.hpp"

namespace torch_yoke {

// It ends when the results are in their tensors, on a device too. So `wait` holds up the thread,
// and not just a stream, and can report the call's failure.
class YOKE_API Work final : public c10d::Work {
 public:
  // `title` is for the profiler, and may be null.
  Work(int rank, c10d::OpType type, const char* title, std::uint64_t sequence,
       const std::vector<at::Tensor>& inputs, std::vector<at::Tensor> outputs);

  // Before anybody else has the work.
  void set_origin(Origin origin) { origin_ = std::move(origin); }
  const Origin& origin() const { return origin_; }

  // Runs the future's callbacks.
  void end(const std::exception_ptr& failure) {
    settle(failure);
    announce();
  }
  // The same in two steps. The first says whether the second may run callbacks.
  bool settle(const std::exception_ptr& failure, int source = -1);
  void announce();

  // Neither throws nor heeds Ctrl-C.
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
  Origin origin_;
  // Under the base's mutex. Few calls are asked for their future.
  c10::intrusive_ptr<c10::ivalue::Future> future_;
  bool ending_ = false;
  bool owes_future_ = false;  // It was made before the end.
  std::exception_ptr failure_;
  int source_ = -1;
};

}  // namespace torch_yoke
