#include "device/launch_log.hpp"

#include "os/backoff.hpp"

namespace yoke::detail {

void LaunchLog::update() {
  const std::lock_guard lock(update_mutex_);
  if (update_) update_();
}

void LaunchLog::detach() {
  const std::lock_guard lock(update_mutex_);
  update_ = nullptr;
  is_detached_ = true;
}

void LaunchLog::fail_from(std::uint64_t launch, const Error& error) {
  if (!error_) error_ = std::make_unique<const Error>(error);
  first_failed_ = std::min(first_failed_.load(), std::max(launch, ended_ + 1));
}

void LaunchLog::end_through(std::uint64_t launch) { ended_ = std::max(ended_.load(), launch); }

void LaunchLog::wait(std::uint64_t launch, const std::function<bool()>& gives_up) {
  for (Backoff backoff; !has_ended(launch); backoff.pause()) {
    update();
    if (has_ended(launch) || (gives_up && gives_up())) return;
  }
}

void LaunchLog::note_stream_failure(std::uint64_t first, std::uint64_t last, const Error& error) {
  update();
  if (has_ended(last)) return;
  {
    const std::lock_guard lock(stream_failure_mutex_);
    // A stream that waits for the one that has failed may be the first to report.
    first = std::max(first, ended_ + 1);
    if (!stream_failure_ || first < stream_failure_->launch) stream_failure_ = {first, error};
  }
  update();
}

std::optional<LaunchLog::StreamFailure> LaunchLog::stream_failure() const {
  const std::lock_guard lock(stream_failure_mutex_);
  return stream_failure_;
}

}  // namespace yoke::detail
