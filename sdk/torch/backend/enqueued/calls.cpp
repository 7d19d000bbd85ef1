#include "backend/enqueued/calls.hpp"

#include <c10/core/StreamGuard.h>
#include <c10/util/ScopeExit.h>

#include "backend/enqueued/failures.hpp"
#include "backend/native_device.hpp"
#include "device/streams.hpp"

namespace torch_yoke {
namespace {

// A wrapped stream has to outlive the group. PyTorch never destroys the streams that it has made,
// but the owner of an external one may. The id of such a stream is its handle.
bool is_external(c10::Stream stream) {
  return stream.device_type() != kYoke && stream.id() != 0 &&
         stream.id() == reinterpret_cast<c10::StreamId>(native_handle_of(stream));
}

}  // namespace

bool EnqueuedCalls::takes(c10::Device device) {
  if (device.is_cpu() || goes_through_host(device)) return false;
  if (const c10::Device known = device_; !known.is_cpu()) return device == known;
  try {
    const auto communicator = group_.get();
    const yoke::Backend backend = communicator->backend();
    if (backend != yoke::Backend::device && backend != yoke::Backend::vendor) return false;
    if (communicator->device() != plugin_device(device)) return false;
  } catch (const std::exception&) {
    // The call's task meets the same error, and tells the other ranks.
    return false;
  }
  device_ = device;
  return true;
}

std::exception_ptr EnqueuedCalls::enqueue(Call& call, bool blocking) {
  const auto task = [&](yoke::Communicator& communicator) {
    enqueue_task(communicator, call, blocking);
  };
  const std::exception_ptr failure = group_.run(std::cref(task), call.timeout);
  call.work->end(failure);
  return failure;
}

void EnqueuedCalls::enqueue_task(yoke::Communicator& communicator, Call& call, bool blocking) {
  const c10::Device device = call.device;
  const bool is_native = device.type() != kYoke;
  const auto check = [&] {
    communicator.check();
    // The input may be the result of another group's failed call.
    if (is_native) throw_hidden_failure();
  };
  check();
  const bool is_captured = is_capturing(device);
  if (is_captured) has_captured_ = true;
  // No event may be queried during a capture.
  if (is_native && !is_captured) drop_ended();
  const c10::Stream current = c10::impl::getDeviceGuardImpl(device.type())->getStream(device);
  const bool stays = (blocking || (is_captured && !is_native)) && !is_external(current);
  const c10::Stream stream = stays ? current : side_stream_after(current);
  const c10::OptionalStreamGuard guard(stays ? std::nullopt : std::optional(stream));

  yoke::Request request = last();
  {
    // A task may throw after its first collective.
    const auto store = c10::make_scope_exit([&] {
      const std::lock_guard lock(mutex_);
      if (!is_captured) last_ = request;
    });
    const yoke::Stream own = own_stream(stream);
    TaskCommunicator enqueuer(communicator, own, request);
    call.task(enqueuer);
  }
  ++calls_;
  if (blocking && stays) {
    last_awaited_->note(calls_, request);
  } else {
    auto enqueued = std::make_shared<EnqueuedCall>(
        stream, request, is_captured, is_native ? call.tensors() : std::vector<at::Tensor>(),
        calls_, last_awaited_);
    if (is_native) {
      const std::lock_guard lock(mutex_);
      kept_.push_back(enqueued);
    }
    if (blocking) {
      const c10::StreamGuard callers(current);
      enqueued->block_current_stream();
    } else {
      call.work->follow(std::move(enqueued), call.tensors());
    }
  }
  // The handler of a failure that came during the call may have missed that call. On the device
  // yoke, outside a capture, the stream has the failure, and would raise it a second time.
  if (is_native || is_captured) check();
}

c10::Stream EnqueuedCalls::side_stream_after(c10::Stream current) {
  const auto* const streams = c10::impl::getDeviceGuardImpl(current.device_type());
  if (!side_stream_) side_stream_ = streams->getStreamFromGlobalPool(current.device(), true);
  c10::Event inputs_ready(current.device_type());
  inputs_ready.record(current);
  inputs_ready.block(*side_stream_);
  return *side_stream_;
}

yoke::Stream EnqueuedCalls::own_stream(c10::Stream stream) {
  if (stream.device_type() == kYoke) return stream_of(stream);
  void* const native = native_handle_of(stream);
  const std::lock_guard lock(mutex_);
  if (!wrapped_.contains(native))
    wrapped_.emplace(native, plugin_device(stream.device()).wrap_stream(native));
  return wrapped_.at(native);
}

void EnqueuedCalls::drop_ended() {
  // Dropping a tensor may need Python, so it happens outside the lock.
  std::vector<std::shared_ptr<EnqueuedCall>> ended;
  const std::lock_guard lock(mutex_);
  while (!kept_.empty() && kept_.front()->has_ended()) {
    ended.push_back(std::move(kept_.front()));
    kept_.pop_front();
  }
}

yoke::Request EnqueuedCalls::last() const {
  const std::lock_guard lock(mutex_);
  return last_;
}

bool EnqueuedCalls::is_pending(const yoke::Request& call) {
  try {
    return !call.ready();
  } catch (const yoke::Error&) {
    note_hidden();
    return false;
  }
}

void EnqueuedCalls::drain() {
  try {
    last().wait();
  } catch (const yoke::Error&) {
    note_hidden();
  }
}

bool EnqueuedCalls::drain_awaited() {
  try {
    last_awaited_->request().wait();
  } catch (const yoke::Error&) {
    note_hidden();
    return false;
  }
  if (!has_captured_) return true;
  wait_for_device();
  return !group_.error();
}

// A graph may have been replayed on any stream.
void EnqueuedCalls::wait_for_device() const {
  const c10::Device device = device_;
  if (device.type() == kYoke) {
    wait_and_clear_failures(device.index());
  } else {
    c10::impl::getDeviceGuardImpl(device.type())->synchronizeDevice(device.index());
  }
}

void EnqueuedCalls::close() {
  drain();
  const c10::Device device = device_;
  if (device.is_cpu()) return;
  std::unique_lock lock(mutex_);
  const auto wrapped = std::exchange(wrapped_, {});
  const auto kept = std::exchange(kept_, {});
  const bool has_failed = error_ || is_hidden_;
  lock.unlock();
  for (const auto& [native, stream] : wrapped) wait_and_clear_failure(stream);
  if (has_captured_ || (has_failed && device.type() == kYoke)) wait_for_device();
}

void EnqueuedCalls::note_error(const yoke::Error& error) {
  {
    const std::lock_guard lock(mutex_);
    error_ = error;
  }
  if (has_captured_ || device().type() != kYoke) note_hidden();
}

void EnqueuedCalls::note_hidden() {
  is_hidden_ = true;
  expect_hidden_failure();
}

std::optional<yoke::Error> EnqueuedCalls::unreported_failure() {
  if (is_reported_) return std::nullopt;
  try {
    if (last().ready() && !has_captured_) return std::nullopt;
  } catch (const yoke::Error& error) {
    return error;
  }
  const std::lock_guard lock(mutex_);
  return error_;
}

}  // namespace torch_yoke
