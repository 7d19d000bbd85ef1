// An asynchronous collective that is on a device's stream.
#pragma once

#include <ATen/core/ivalue.h>
#include <c10/core/Event.h>

#include <yoke/request.hpp>

namespace torch_yoke {

// The last of a group's calls whose results the program may use without asking its work again: it
// was a blocking call, a stream has waited for it, or its future is out. Any thread may call these.
class LastAwaited {
 public:
  // A group numbers its calls from 1, in their order.
  void note(std::uint64_t number, const yoke::Request& request);
  yoke::Request request() const;

 private:
  mutable std::mutex mutex_;
  std::uint64_t number_ = 0;
  yoke::Request request_;
};

// Any thread may call any method.
class EnqueuedCall {
 public:
  // The call is the last work on `stream`. It holds the `tensors` until a stream waits for it.
  EnqueuedCall(c10::Stream stream, yoke::Request request, bool is_captured,
               std::vector<at::Tensor> tensors, std::uint64_t number,
               std::shared_ptr<LastAwaited> last_awaited);

  // The stream is none if the call went into a graph of the device yoke, which has no events. It is
  // then on the caller's own stream.
  std::optional<c10::Stream> stream() const;

  // These three throw a yoke::Error if the call has ended with a failure. A call in a graph counts
  // as having ended.
  void check() const { request_.ready(); }
  bool has_ended() const;
  // Makes the device's current stream wait for the call.
  void block_current_stream();
  void note_awaited() const { last_awaited_->note(number_, request_); }

 private:
  const c10::Stream stream_;
  const yoke::Request request_;
  const bool is_captured_;
  const std::uint64_t number_;
  const std::shared_ptr<LastAwaited> last_awaited_;
  c10::Event end_;

  std::mutex mutex_;
  std::vector<at::Tensor> tensors_;
};

}  // namespace torch_yoke
