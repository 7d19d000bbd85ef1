#include "backend/enqueued/call.hpp"

#include "device/devices.hpp"

namespace torch_yoke {

EnqueuedCall::EnqueuedCall(c10::Stream stream, yoke::Request request, bool is_captured,
                           std::vector<at::Tensor> tensors)
    : stream_(stream),
      request_(std::move(request)),
      is_captured_(is_captured),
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
  end_.block(c10::impl::getDeviceGuardImpl(stream_.device_type())->getStream(stream_.device()));
  // Dropping a tensor may need Python, so it happens outside the lock.
  std::vector<at::Tensor> dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(tensors_);
}

}  // namespace torch_yoke
