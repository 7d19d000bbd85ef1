#include "device/event_impl.hpp"

#include "base/fail.hpp"

namespace yoke::detail {

thread_local const Progress* running_stream = nullptr;

void Progress::finish_task() {
  ++finished;
  while (!suspended.empty() && suspended.begin()->first <= finished)
    suspended.extract(suspended.begin()).mapped()->schedule();
}

Progress::Launches& Progress::launches_of(const std::shared_ptr<LaunchLog>& log, Source source) {
  for (Launches& some : launches) {
    if (some.log == log && some.source == source) return some;
  }
  return launches.emplace_back(Launches{log, source, decltype(Launches::list)(&launch_memory)});
}

void Progress::add_launch(const Launch& launch, Source source, std::uint64_t task_id) {
  auto& list = launches_of(launch.log, source).list;
  if (!list.empty() && list.back().task_id == task_id) {
    list.back().number = std::max(list.back().number, launch.number);
  } else if (list.empty() || list.back().number < launch.number) {
    list.push_back({task_id, launch.number, launch.number});
  }
}

void Progress::collect_launches() {
  for (auto& [log, source, list] : launches) {
    const std::uint64_t ended = log->last_ended();
    for (; !list.empty() && log->has_failed(list.back().number); list.pop_back()) {
      const std::uint64_t task_id = list.back().task_id;
      failures.insert(std::ranges::upper_bound(failures, task_id, {}, &Failure::task_id),
                      {task_id, source, log->error()});
    }
    while (!list.empty() && list.front().number <= ended) list.pop_front();
  }
  std::erase_if(launches,
                [](const Launches& some) { return some.list.empty() && some.log->is_detached(); });
}

std::uint64_t Progress::last_known() const {
  std::uint64_t last = finished;
  for (const Launches& some : launches) {
    if (!some.list.empty()) last = std::min(last, some.list.front().task_id - 1);
  }
  return last;
}

void Progress::drop_reported_failures() {
  const auto first = std::ranges::upper_bound(failures, dropped_through_, {}, &Failure::task_id);
  if (first == failures.end() || first->task_id > reported.all) return;
  earlier_.push_back({std::exchange(reported.copies, std::make_shared<char>()),
                      std::exchange(dropped_through_, reported.all), issued});
  std::erase_if(earlier_, [](const EarlierCopies& some) { return some.copies.expired(); });
  std::erase_if(failures, [this](const Failure& failure) {
    const auto may_throw = [&](const EarlierCopies& some) {
      return failure.task_id > some.after && failure.task_id <= some.last;
    };
    return failure.task_id <= reported.all && std::ranges::none_of(earlier_, may_throw);
  });
}

const Progress::Failure* Progress::first_failure(const Reported& known) {
  collect_launches();
  const auto is_new = [&](const Failure& failure) {
    return !known.by_source || !known.by_source->contains(failure.source) ||
           failure.task_id > known.by_source->at(failure.source);
  };
  const auto first = std::find_if(
      std::ranges::upper_bound(failures, known.all, {}, &Failure::task_id), failures.end(), is_new);
  return first != failures.end() ? &*first : nullptr;
}

EventImpl::~EventImpl() {
  if (plugin_event_ != nullptr) driver_.recycle_event(plugin_event_, timed_);
}

bool EventImpl::host_done() const {
  driver_.plugin().check_usable();
  const std::lock_guard lock(progress_->mutex);
  return progress_->finished >= task_id_;
}

bool EventImpl::host_done_or_suspend(ThreadPool::Job& waiting) const {
  const std::lock_guard lock(progress_->mutex);
  if (progress_->finished >= task_id_) return true;
  progress_->suspended.emplace(task_id_, &waiting);
  return false;
}

std::optional<Progress::Failure> EventImpl::host_failure() const {
  const std::lock_guard lock(progress_->mutex);
  const Progress::Failure* first = progress_->first_failure(reported_);
  if (first == nullptr || first->task_id > task_id_) return std::nullopt;
  return *first;
}

void EventImpl::note_device_failure(const Error& error) const {
  for (const PendingLaunches& some : launches_) {
    if (some.are_own) some.log->note_stream_failure(some.first, some.last, error);
  }
}

template <class Ask>
bool EventImpl::with_launches(const Ask& ask) const {
  try {
    if (plugin_event_ != nullptr && !ask()) return false;
  } catch (const Error& error) {
    note_device_failure(error);
    throw;
  }
  for (const PendingLaunches& some : launches_) {
    if (!some.log->has_ended(some.last)) some.log->update();
  }
  return true;
}

bool EventImpl::query_device() const {
  return with_launches([this] { return driver_.query(plugin_event_); });
}

bool EventImpl::ready() const {
  if (!host_done() || !query_device()) return false;
  if (const auto failure = host_failure()) throw Error(failure->error);
  return true;
}

void EventImpl::wait_for_host() const {
  if (host_done()) return;
  if (running_stream == progress_.get()) {
    fail(ErrorCode::failed_precondition, "{}: a callback would wait for its own stream for ever",
         driver_.name());
  }
  std::unique_lock lock(progress_->mutex);
  progress_->changed.wait(lock, [&] { return progress_->finished >= task_id_; });
}

void EventImpl::wait_for_device() const {
  with_launches([this] {
    driver_.synchronize(plugin_event_);
    return true;
  });
}

void EventImpl::wait() const {
  wait_for_host();
  wait_for_device();
  if (const auto failure = host_failure()) throw Error(failure->error);
}

bool EventImpl::passed() const noexcept {
  try {
    return ready();
  } catch (const std::exception&) {
    return true;
  }
}

void EventImpl::wait_until_passed() const noexcept {
  try {
    wait();
  } catch (const std::exception&) {
    // The failure is left for the stream's owner to see.
  }
}

double EventImpl::seconds_since(const EventImpl& start) const {
  if (!timed_ || !start.timed_) {
    fail(ErrorCode::invalid_argument,
         "seconds_since: both events must be recorded with Timing::on");
  }
  if (&driver_ != &start.driver_) {
    fail(ErrorCode::invalid_argument, "seconds_since: one event is {}'s and the other {}'s",
         start.driver_.name(), driver_.name());
  }
  start.wait();
  wait();
  if (plugin_event_ == nullptr) return std::chrono::duration<double>(time_ - start.time_).count();
  double seconds = 0;
  driver_.call(driver_.tables().streams.elapsed, start.plugin_event_, plugin_event_, &seconds)
      .check(driver_.name(), "timing two events");
  return seconds;
}

}  // namespace yoke::detail
