// The part of StreamImpl that deals with collectives which go straight to the plugin's stream. Each
// takes a task ID, so that its failure has a place among those of the host thread's tasks.
#include "device/stream_impl.hpp"

namespace yoke::detail {

// The caller holds `submit_mutex_`.
std::uint64_t StreamImpl::take_task_id() {
  {
    const std::lock_guard lock(progress_->mutex);
    if (progress_->finished == progress_->issued) return progress_->finished = ++progress_->issued;
  }
  return push({.work = [] {}, .is_aside = true});
}

bool StreamImpl::try_launch(const std::function<void(std::uint64_t task_id)>& launch) {
  driver_.init();
  const std::lock_guard lock(submit_mutex_);
  {
    const std::lock_guard progress_lock(progress_->mutex);
    if (progress_->finished < ordered_until_ || running_inline_) return false;
    if (progress_->first_failure(progress_->reported) != nullptr) return false;
  }
  last_event_ = nullptr;
  const bool is_captured = native_state() == YOKE_STREAM_CAPTURING;
  const ParkGate::Parked parked = driver_.park_gate().try_to_park();
  if (!parked && !is_captured) return false;
  may_have_work_ = may_have_work_ || !is_captured;
  launch(is_captured ? 0 : take_task_id());
  return true;
}

std::uint64_t StreamImpl::running_task() const {
  const std::lock_guard lock(progress_->mutex);
  return progress_->finished + 1;
}

bool StreamImpl::add_launch(const Launch& launch, Progress::Source source, std::uint64_t task_id) {
  const std::lock_guard lock(progress_->mutex);
  progress_->add_launch(launch, source, task_id);
  return !progress_->failures.empty() ||
         std::ranges::any_of(progress_->launches, [](const Progress::Launches& some) {
           return some.log->has_any_failed();
         });
}

void StreamImpl::expect_launches(const std::shared_ptr<LaunchLog>& log, Progress::Source source) {
  const std::lock_guard lock(progress_->mutex);
  progress_->launches_of(log, source);
}

// Returns whether any launch is still pending.
bool StreamImpl::update_launches() {
  std::unique_lock lock(progress_->mutex);
  const auto& all = progress_->launches;
  // A log is updated without the lock, so the search goes on from its address.
  for (const LaunchLog* done = nullptr;;) {
    std::shared_ptr<LaunchLog> next;
    for (const Progress::Launches& some : all) {
      if (some.list.empty() || !std::less<>()(done, some.log.get())) continue;
      if (!next || some.log < next) next = some.log;
    }
    if (!next) break;
    lock.unlock();
    next->update();
    lock.lock();
    done = next.get();
  }
  progress_->collect_launches();
  return std::ranges::any_of(all,
                             [](const Progress::Launches& some) { return !some.list.empty(); });
}

StreamImpl::EarlierFailure StreamImpl::failure_so_far() {
  update_launches();
  const std::lock_guard lock(progress_->mutex);
  const Progress::Failure* first = progress_->first_failure(progress_->reported);
  return first != nullptr ? EarlierFailure(*first) : std::nullopt;
}

StreamImpl::EarlierFailure StreamImpl::failure_before(const LaunchLog& log) const {
  const std::lock_guard lock(progress_->mutex);
  const Progress::Failure* first = progress_->first_failure(progress_->reported);
  for (const Progress::Launches& pending : progress_->launches) {
    if (first == nullptr || pending.log.get() != &log || pending.source == 0) continue;
    if (!pending.list.empty() && first->task_id < pending.list.back().task_id) return *first;
  }
  return std::nullopt;
}

// A task ID of 0 stands for a new one. The caller then holds `submit_mutex_`.
void StreamImpl::inherit_launches(const EventImpl& event, std::uint64_t task_id) {
  if (event.launches_.empty()) return;
  if (task_id == 0) task_id = take_task_id();
  for (const auto& some : event.launches_) add_launch({some.log, some.last}, 0, task_id);
}

bool StreamImpl::call_aside(HostWork work) {
  const std::lock_guard lock(submit_mutex_);
  if (closed_) return false;
  last_event_ = nullptr;
  push({.work = std::move(work), .is_aside = true});
  return true;
}

void StreamImpl::probe() noexcept {
  // It is declared before the lock, so that it is destroyed outside it.
  std::shared_ptr<EventImpl> event;
  // A thread that holds the lock is about to add work, and may be blocked until the stream goes on.
  const std::unique_lock lock(submit_mutex_, std::try_to_lock);
  if (!lock || closed_ || !plugin_stream_is_free()) return;
  event = std::exchange(probe_, nullptr);
  try {
    const auto& query = driver_.tables().streams.query_stream;
    YokeStreamState state = YOKE_STREAM_IDLE;
    if (query != nullptr && !driver_.call(query, plugin_stream_, &state).ok()) {
      state = YOKE_STREAM_IDLE;
    }
    if (state != YOKE_STREAM_IDLE || !update_launches()) return;
    if (!event) {
      event = std::make_shared<EventImpl>(driver_, progress_, false);
      record_now(*event);
    }
    if (!event->query_device()) probe_ = std::move(event);
  } catch (const std::exception&) {
    // The event has told the logs of the failure.
  }
}

}  // namespace yoke::detail
