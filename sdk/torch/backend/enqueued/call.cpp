#include "backend/enqueued/call.hpp"

#include "device/devices.hpp"

namespace torch_yoke {

void LastAwaited::note(std::uint64_t number, const yoke::Request& request) {
  const std::lock_guard lock(mutex_);
  if (number <= number_) return;
  number_ = number;
  request_ = request;
}

yoke::Request LastAwaited::request() const {
  const std::lock_guard lock(mutex_);
  return request_;
}

EnqueuedCall::EnqueuedCall(c10::Stream stream, yoke::Request request, bool is_captured,
                           std::vector<at::Tensor> tensors, std::uint64_t number,
                           std::shared_ptr<LastAwaited> last_awaited)
    : stream_(stream),
      request_(std::move(request)),
      is_captured_(is_captured),
      number_(number),
      last_awaited_(std::move(last_awaited)),
      end_(stream.device_type()),
      tensors_(std::move(tensors)) {
  if (!is_captured || stream.device_type() != kYoke) end_.record(stream);
}

std::optional<c10::Stream> EnqueuedCall::stream() const {
  return end_.was_marked_for_recording() ? std::optional(stream_) : std::nullopt;
}

bool EnqueuedCall::has_ended() const { return is_captured_ || (request_.ready() && end_.query()); }

void EnqueuedCall::block_current_stream() {
  check();
  note_awaited();
  end_.block(c10::impl::getDeviceGuardImpl(stream_.device_type())->getStream(stream_.device()));
  // Dropping a tensor may need Python, so it happens outside the lock.
  std::vector<at::Tensor> dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(tensors_);
}

}  // namespace torch_yoke
