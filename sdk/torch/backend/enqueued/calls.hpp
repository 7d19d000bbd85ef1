// One process group's collectives that go straight to a device's streams, as NCCL's do.
#pragma once

#include <c10/core/Stream.h>

#include <deque>
#include <map>

#include "backend/call_order.hpp"

namespace torch_yoke {

// The thread that has the turn in the CallOrder calls `enqueue`, and any thread may call the rest.
class EnqueuedCalls {
 public:
  explicit EnqueuedCalls(GroupCommunicator& group) : group_(group) {}

  // Whether the communicator can enqueue calls on that device.
  bool takes(c10::Device device);
  // The device that `takes` has accepted, or else the CPU.
  c10::Device device() const { return device_; }

  // A `blocking` call goes on the current stream, and any other on a side stream that waits for the
  // current one. This completes the call's work, and returns its failure or null.
  std::exception_ptr enqueue(Call& call, bool blocking);

  yoke::Request last() const;
  // Whether that call, or else the last, has yet to end.
  bool is_pending(const yoke::Request& call);
  bool is_pending() { return is_pending(last()); }
  // Whether a kernel of the group may be on a stream. A graph's can be at any time.
  bool may_be_running() { return has_captured_ || is_pending(); }
  // Waits for the calls, and leaves their failure unreported.
  void drain();
  // Waits only for the calls whose results the program may use, and returns whether they succeeded.
  bool drain_awaited();
  // Drains, and then lets go of the streams, the tensors and the streams' copies of the failure.
  void close();

  // The rest keeps track of whether the program knows of the group's failure: see failures.hpp.

  // The communicator's error, which is given before the device goes on.
  void note_error(const yoke::Error& error);
  // Says that no wait for a stream will throw the failure by itself.
  void note_hidden();
  bool is_hidden() const { return is_hidden_; }
  void note_reported() { is_reported_ = true; }
  // Returns the failure if it leaves a result undefined, and the program hasn't been told.
  std::optional<yoke::Error> unreported_failure();

 private:
  void enqueue_task(yoke::Communicator& communicator, Call& call, bool blocking);
  c10::Stream side_stream_after(c10::Stream current);
  yoke::Stream own_stream(c10::Stream stream);
  void drop_ended();
  void wait_for_device() const;

  GroupCommunicator& group_;
  std::atomic<c10::Device> device_{c10::Device(c10::kCPU)};
  std::atomic<bool> has_captured_{false};
  std::atomic<bool> is_hidden_{false};
  std::atomic<bool> is_reported_{false};
  const std::shared_ptr<LastAwaited> last_awaited_ = std::make_shared<LastAwaited>();
  // The turn guards these two.
  std::optional<c10::Stream> side_stream_;
  std::uint64_t calls_ = 0;

  mutable std::mutex mutex_;
  yoke::Request last_;  // Calls end in their order, and all after one that has failed fail too.
  std::optional<yoke::Error> error_;
  // These two are for PyTorch's own devices. Its allocator doesn't know that the side stream uses a
  // tensor, so the calls hold theirs, even if the program drops the work.
  std::map<void*, yoke::Stream> wrapped_;
  std::deque<std::shared_ptr<EnqueuedCall>> kept_;
};

}  // namespace torch_yoke
