// An asynchronous collective that is on a device's stream.
#pragma once

#include <ATen/core/ivalue.h>
#include <c10/core/Event.h>

#include <yoke/request.hpp>

namespace torch_yoke {

// Any thread may call any method.
class EnqueuedCall {
 public:
  // The call is the last work on `stream`. It holds the `tensors` until a stream waits for it.
  EnqueuedCall(c10::Stream stream, yoke::Request request, bool is_captured,
               std::vector<at::Tensor> tensors);

  // The stream is none if the call went into a graph of the device yoke, which has no events. It is
  // then on the caller's own stream.
  std::optional<c10::Stream> stream() const;

  // These three throw a yoke::Error if the call has ended with a failure. A call in a graph counts
  // as having ended.
  void check() const { request_.ready(); }
  bool has_ended() const;
  // Makes the device's current stream wait for the call.
  void block_current_stream();

 private:
  const c10::Stream stream_;
  const yoke::Request request_;
  const bool is_captured_;
  c10::Event end_;

  std::mutex mutex_;
  std::vector<at::Tensor> tensors_;
};

}  // namespace torch_yoke
