#include "device/stream_impl.hpp"

#include "base/fail.hpp"
#include "base/log.hpp"
#include "device/usable_hooks.hpp"

namespace yoke::detail {

StreamImpl::StreamImpl(Driver& driver, int priority, std::optional<void*> wrapped)
    : Job(driver.stream_threads()),
      driver_(driver),
      priority_(
          std::clamp(priority, driver.info().lowest_priority, driver.info().highest_priority)),
      is_wrapper_(wrapped.has_value()) {
  driver.init();
  const YokeStreamHooks& hooks = driver.tables().streams;
  if (!driver.tables().has_streams()) {
    if (wrapped)
      fail(ErrorCode::unsupported, "{} has no streams of its own to wrap", driver.name());
    return;
  }
  reserve_standard_descriptors();
  const Outcome made = wrapped ? driver.call(hooks.wrap_stream, *wrapped, &plugin_stream_)
                               : driver.call(hooks.create_stream, priority_, &plugin_stream_);
  made.check(driver.name(), "making a stream");
  if (plugin_stream_ == nullptr)
    fail(ErrorCode::bad_plugin, "{}: it made a null stream", driver.name());
  const Outcome outcome = driver.call(hooks.native_stream, plugin_stream_, &native_);
  if (!outcome.ok()) driver.call_quietly(hooks.destroy_stream, plugin_stream_);
  outcome.check(driver.name(), "asking for a native stream");
}

bool StreamImpl::host_done() const {
  const std::lock_guard lock(progress_->mutex);
  return progress_->finished == progress_->issued;
}

bool StreamImpl::plugin_stream_is_free() const {
  const std::lock_guard lock(progress_->mutex);
  return progress_->finished >= exclusive_until_;
}

bool StreamImpl::try_device(const char* what, const DeviceWork& work) {
  if (plugin_stream_ == nullptr || !work) return false;
  const Outcome outcome = work(plugin_stream_);
  if (outcome.declined()) return false;
  outcome.check(driver_.name(), what);
  driver_.call(driver_.tables().streams.flush, plugin_stream_).check(driver_.name(), what);
  return true;
}

void StreamImpl::record_now(EventImpl& event) {
  if (plugin_stream_ == nullptr) {
    event.time_ = std::chrono::steady_clock::now();
    return;
  }
  const YokeStreamHooks& hooks = driver_.tables().streams;
  {
    const std::lock_guard lock(progress_->mutex);
    progress_->collect_launches();
    for (const auto& [log, source, list] : progress_->launches) {
      if (!list.empty())
        event.launches_.push_back({log, list.front().first, list.back().number, source != 0});
    }
  }
  const YokeEvent plugin_event = driver_.obtain_event(event.timed_);
  Outcome outcome = driver_.call(hooks.record_event, plugin_event, plugin_stream_);
  if (outcome.ok()) outcome = driver_.call(hooks.flush, plugin_stream_);
  if (!outcome.ok()) driver_.recycle_event(plugin_event, event.timed_);
  if (outcome.status == YOKE_DEVICE_LOST)
    event.note_device_failure({ErrorCode::device_failed, driver_.name() + ": " + outcome.text()});
  outcome.check(driver_.name(), "recording an event");
  event.plugin_event_ = plugin_event;
}

void StreamImpl::drain_device() {
  EventImpl event(driver_, progress_, false);
  record_now(event);
  event.wait_for_device();
}

void StreamImpl::submit(const char* what, DeviceWork on_device, HostWork on_host) {
  add(what, std::move(on_device), std::move(on_host), true);
  wait_if_shared();
}

bool StreamImpl::try_submit(const char* what, const DeviceWork& work) {
  driver_.init();
  const std::lock_guard lock(submit_mutex_);
  if (!plugin_stream_is_free()) return false;
  last_event_ = nullptr;
  note_work();
  return try_device(what, work);
}

void StreamImpl::call(HostWork callback) {
  add("a callback", nullptr, std::move(callback), false);
  wait_if_shared();
}

// Returns the work's task ID, or 0 if it has gone straight to the plugin's stream.
std::uint64_t StreamImpl::add(const char* what, DeviceWork on_device, HostWork on_host,
                              bool may_park, Precondition precondition) {
  driver_.init();
  const std::lock_guard lock(submit_mutex_);
  last_event_ = nullptr;
  note_work();
  if (plugin_stream_is_free()) {
    if (try_device(what, on_device)) return 0;
    check_not_capturing(what);
    if (const auto before = may_park ? park() : nullptr) {
      const auto work = [before, on_host = std::move(on_host)] {
        before->wait_for_device();
        on_host();
      };
      return push({.work = work, .signal_value = signal_value_});
    }
    // Work that has declined is offered again only once a precondition has been met.
    if (!precondition) on_device = nullptr;
  }
  return push({.work =
                   [this, what, on_device = std::move(on_device), on_host = std::move(on_host)] {
                     if (try_device(what, on_device)) return;
                     drain_device();
                     on_host();
                   },
               .exclusive = true,
               .precondition = std::move(precondition)});
}

std::uint64_t StreamImpl::communicate(Progress::Source source, Communication work,
                                      HostWork afterwards, Precondition precondition) {
  driver_.init();
  const std::lock_guard lock(submit_mutex_);
  last_event_ = nullptr;
  Task task;
  task.source = source;
  task.precondition = std::move(precondition);
  std::shared_ptr<EventImpl> before = plugin_stream_is_free() ? park_for_peers() : nullptr;
  const bool parked = before != nullptr;
  if (parked) {
    task.signal_value = signal_value_;
  } else {
    before = std::make_shared<EventImpl>(driver_, progress_, false);
    task.exclusive = true;
  }
  {
    const std::lock_guard progress_lock(progress_->mutex);
    before->reported_ = progress_->reported;
    before->task_id_ = progress_->issued;
  }
  task.work = [this, before, parked, work = std::move(work)] {
    EarlierFailure earlier;
    try {
      if (!parked) record_now(*before);
      before->wait_for_device();
      earlier = before->host_failure();
    } catch (...) {
      earlier = {0, 0, current_error()};
    }
    work(earlier);
  };
  task.afterwards = [this, parked, afterwards = std::move(afterwards)] {
    if (parked) driver_.park_gate().leave(ParkGate::kParked);
    afterwards();
  };
  return push(std::move(task));
}

std::uint64_t StreamImpl::communicate_on_host(Progress::Source source, Communication work,
                                              HostWork afterwards, Precondition precondition) {
  driver_.init();
  const std::lock_guard lock(submit_mutex_);
  last_event_ = nullptr;
  return push({.work = nullptr,
               .afterwards = std::move(afterwards),
               .precondition = std::move(precondition),
               .source = source,
               .communication = std::move(work)});
}

std::uint64_t StreamImpl::enqueue_exclusive(Progress::Source source, Communication work,
                                            HostWork afterwards, Precondition precondition) {
  driver_.init();
  const std::lock_guard lock(submit_mutex_);
  last_event_ = nullptr;
  may_have_work_ = true;
  return push({.work = nullptr,
               .exclusive = true,
               .afterwards = std::move(afterwards),
               .precondition = std::move(precondition),
               .source = source,
               .communication = std::move(work)});
}

StreamImpl::ThreadReservation StreamImpl::reserve_thread() {
  const std::lock_guard lock(submit_mutex_);
  if (ThreadReservation existing = reservation_.lock()) return existing;
  join_pool();
  driver_.stream_threads().reserve_thread();
  const ThreadReservation made(&driver_, [](Driver* driver) {
    if (driver->plugin().usable()) driver->stream_threads().unreserve_thread();
  });
  reservation_ = made;
  return made;
}

void StreamImpl::wait_until_finished(std::uint64_t task_id) {
  std::unique_lock lock(progress_->mutex);
  progress_->changed.wait(lock, [&] { return progress_->finished >= task_id; });
}

bool StreamImpl::try_begin_inline() {
  driver_.init();
  const std::lock_guard lock(submit_mutex_);
  last_event_ = nullptr;
  may_have_work_ = true;
  const std::lock_guard progress_lock(progress_->mutex);
  if (progress_->finished != progress_->issued) return false;
  exclusive_until_ = ++progress_->issued;
  reported_before_inline_ = progress_->reported;
  may_have_waiters_ = false;
  running_inline_ = true;
  return true;
}

void StreamImpl::run_inline(const Communication& work) {
  const Progress* const outer = std::exchange(running_stream, progress_.get());
  work(first_failure(reported_before_inline_));
  running_stream = outer;
  const std::lock_guard lock(progress_->mutex);
  progress_->finish_task();
  running_inline_ = false;
  if (!tasks_.empty()) schedule();
  if (may_have_waiters_) progress_->changed.notify_all();
}

StreamImpl::EarlierFailure StreamImpl::first_failure(const Progress::Reported& known) const {
  const std::lock_guard lock(progress_->mutex);
  const Progress::Failure* first = progress_->first_failure(known);
  return first != nullptr ? EarlierFailure(*first) : std::nullopt;
}

void StreamImpl::forget_failures(Progress::Source source, std::uint64_t task_id) {
  // It is declared before the locks, so that it is destroyed outside them.
  std::shared_ptr<EventImpl> replaced;
  const std::scoped_lock lock(submit_mutex_, progress_->mutex);
  Progress::Reported& reported = progress_->reported;
  // The map is copied, since existing events share it.
  auto task_ids = reported.by_source ? *reported.by_source : Progress::Reported::TaskIds();
  task_ids[source] = std::max(task_ids[source], task_id);
  std::erase_if(task_ids, [&](const auto& entry) { return entry.second <= reported.all; });
  reported.by_source = std::make_shared<const Progress::Reported::TaskIds>(std::move(task_ids));
  // Advancing `all` keeps the map small and the search short.
  const Progress::Failure* first = progress_->first_failure(reported);
  const std::uint64_t known = std::max(reported.all, progress_->last_known());
  reported.all = first != nullptr ? std::min(first->task_id - 1, known) : known;
  progress_->drop_reported_failures();
  replaced = std::exchange(last_event_, nullptr);
}

void StreamImpl::hand_over_failure(std::uint64_t task_id, Progress::Source source) {
  const std::lock_guard lock(progress_->mutex);
  auto& failures = progress_->failures;
  auto failure = std::ranges::lower_bound(failures, task_id, {}, &Progress::Failure::task_id);
  for (; failure != failures.end() && failure->task_id == task_id; ++failure) {
    failure->source = source;
  }
}

// Parks the plugin's stream until `signal_value_` is released, and returns an event from just
// before that. Returns null if the plugin's signals can't be used.
std::shared_ptr<EventImpl> StreamImpl::park() {
  if (!uses_signals(driver_)) return nullptr;
  const YokeSignalHooks& hooks = driver_.tables().signals;
  if (signal_ == nullptr) {
    YokeSignal signal = nullptr;
    if (!driver_.call(hooks.create_signal, &signal).ok()) return nullptr;
    signal_ = signal;
  }
  ensure_thread();
  auto before = std::make_shared<EventImpl>(driver_, progress_, false);
  record_now(*before);
  if (!driver_.call(hooks.wait_signal, plugin_stream_, signal_, signal_value_ + 1).ok())
    return nullptr;
  ++signal_value_;
  return before;
}

// Works like `park`. Unless the result is null, the caller has entered the device's ParkGate.
std::shared_ptr<EventImpl> StreamImpl::park_for_peers() {
  ParkGate& gate = driver_.park_gate();
  if (background_ || !gate.enter(ParkGate::kParked)) return nullptr;
  try {
    if (auto before = park()) return before;
  } catch (...) {
    gate.leave(ParkGate::kParked);
    throw;
  }
  gate.leave(ParkGate::kParked);
  return nullptr;
}

std::shared_ptr<EventImpl> StreamImpl::record_event(bool timed) {
  driver_.init();
  auto event = std::make_shared<EventImpl>(driver_, progress_, timed);
  // It is declared before the locks, so that it is destroyed outside them.
  std::shared_ptr<EventImpl> replaced;
  const std::lock_guard lock(submit_mutex_);
  if (closed_) return event;
  if (plugin_stream_is_free()) {
    check_not_capturing("an event or a wait");
    record_now(*event);
  } else if (plugin_stream_ != nullptr || timed) {
    push({.work = [this, event] { record_now(*event); }, .exclusive = true});
  }
  const std::lock_guard progress_lock(progress_->mutex);
  event->reported_ = progress_->reported;
  event->task_id_ = progress_->issued;
  may_have_waiters_ = true;
  replaced = std::exchange(last_event_, event);
  return event;
}

void StreamImpl::wait_for(const std::shared_ptr<EventImpl>& event) {
  if (event->progress_ == progress_) return;
  const auto on_device = [this, event](YokeStream plugin_stream) -> Outcome {
    if (&event->driver_ != &driver_ || !event->host_done() || event->host_failure()) {
      return {YOKE_UNSUPPORTED, ""};
    }
    Outcome outcome =
        driver_.call(driver_.tables().streams.wait_event, plugin_stream, event->plugin_event_);
    if (outcome.ok()) inherit_launches(*event, plugin_stream_is_free() ? 0 : running_task());
    return outcome;
  };
  // The task's work keeps the event alive.
  const auto is_reached = [awaited = event.get()](Job& self) {
    return awaited->host_done_or_suspend(self);
  };
  const std::uint64_t task_id =
      add("waiting for an event", on_device, [event] { event->wait(); }, false, is_reached);
  if (!is_shared()) return;
  {
    const std::lock_guard lock(progress_->mutex);
    std::erase_if(dependencies_,
                  [this](const Dependency& it) { return it.waiting_task <= progress_->finished; });
    dependencies_.push_back({event->progress_.get(), event->task_id_, task_id});
    progress_->changed.notify_all();
  }
  wait_if_shared();
}

bool StreamImpl::wait_and_report(const EventImpl& event, const std::function<bool()>& wait) {
  try {
    return wait();
  } catch (const Error&) {
    const std::scoped_lock lock(submit_mutex_, progress_->mutex);
    if (progress_->finished >= event.task_id_) {
      progress_->reported.all = std::max(progress_->reported.all, event.task_id_);
      progress_->drop_reported_failures();
    }
    last_event_ = nullptr;
    throw;
  }
}

// The hooks can only query an event, and a device takes a moment to reach even one that is recorded
// on an idle stream. So the last event is reused until work is added or somebody asks for the
// native handle.
bool StreamImpl::ready() {
  driver_.init();
  std::shared_ptr<EventImpl> event;
  {
    const std::lock_guard lock(submit_mutex_);
    event = last_event_;
  }
  const bool is_new = !event;
  if (is_new) event = record_event();
  if (!wait_and_report(*event, [&] { return event->ready(); })) return false;
  return is_new || !is_shared() || others_have_finished();
}

void StreamImpl::synchronize() {
  const auto event = record_event();
  wait_and_report(*event, [&] {
    event->wait();
    return true;
  });
  const std::lock_guard lock(submit_mutex_);
  if (last_event_ == event) may_have_work_ = false;
}

// The caller of these three holds `submit_mutex_`.
void StreamImpl::join_pool() {
  if (!std::exchange(is_in_pool_, true)) driver_.stream_threads().add_job(*this);
}

void StreamImpl::ensure_thread() {
  join_pool();
  if (host_done()) driver_.stream_threads().ensure_free_thread();
}

std::uint64_t StreamImpl::push(Task task) {
  // A stream that is parked already must get the task that releases it.
  if (task.signal_value == 0) ensure_thread();
  std::unique_lock lock(progress_->mutex);
  const bool exclusive = task.exclusive;
  const bool is_aside = task.is_aside;
  if (task.communication) task.reported = progress_->reported;
  tasks_.push_back(std::move(task));
  may_have_waiters_ = true;
  ++progress_->issued;
  if (!is_aside) ordered_until_ = progress_->issued;
  if (exclusive) exclusive_until_ = progress_->issued;
  if (exclusive && is_own_thread()) last_added_by_callback_ = progress_->issued;
  const std::uint64_t task_id = progress_->issued;
  const bool was_idle = tasks_.size() == 1 && !running_inline_;
  // The thread that wakes would at once have to wait for the lock.
  lock.unlock();
  if (was_idle) schedule();
  return task_id;
}

// Once the stream is idle or suspended, another thread may run it or destroy it.
void StreamImpl::run() noexcept {
  ThreadPool& pool = driver_.stream_threads();
  running_stream = progress_.get();
  std::unique_lock lock(progress_->mutex);
  do {
    Task& task = tasks_.front();
    const std::uint64_t task_id = progress_->finished + 1;
    lock.unlock();
    if (!may_begin(task)) break;
    run_task(task, task_id);
    lock.lock();
    tasks_.pop_front();
    progress_->finish_task();
    progress_->changed.notify_all();
  } while (!tasks_.empty());
  running_stream = nullptr;
  pool.end_run();
}

bool StreamImpl::may_begin(const Task& task) noexcept try {
  return !task.precondition || task.precondition(*this);
} catch (const std::exception&) {
  return true;
}

void StreamImpl::run_task(Task& task, std::uint64_t task_id) {
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      const Error error = current_error();
      const std::lock_guard lock(progress_->mutex);
      auto& failures = progress_->failures;
      failures.insert(std::ranges::upper_bound(failures, task_id, {}, &Progress::Failure::task_id),
                      {task_id, task.source, error});
    }
  };
  attempt([&] {
    if (task.communication) {
      task.communication(first_failure(task.reported));
    } else {
      task.work();
    }
  });
  if (task.signal_value != 0) {
    attempt([&] {
      driver_.call(driver_.tables().signals.release_signal, signal_, task.signal_value)
          .check(driver_.name(), "releasing a stream");
    });
  }
  if (task.afterwards) attempt(task.afterwards);
  // Destroying the task may free a buffer or a stream that it captured, so no lock is held here.
  task = {};
}

void StreamImpl::close() noexcept {
  // Waiting for the device would end a capture.
  bool captured = false;
  try {
    captured = is_capturing();
    if (!captured) synchronize();
  } catch (const std::exception& error) {
    log(Level::warning, "a stream is destroyed with a failure: {}", error.what());
  }
  {
    // The allocator may still have recorded events for buffers that are being freed.
    const std::lock_guard lock(submit_mutex_);
    closed_ = true;
    unfinished_work_ = captured && may_have_work_;
    probe_ = nullptr;
    last_event_ = nullptr;
  }
  {
    std::unique_lock lock(progress_->mutex);
    may_have_waiters_ = true;
    progress_->changed.wait(lock, [&] { return progress_->finished == progress_->issued; });
  }
  if (const std::lock_guard lock(submit_mutex_); std::exchange(is_in_pool_, false))
    driver_.stream_threads().remove_job();
  if (plugin_stream_ == nullptr) return;
  try {
    if (!captured) drain_device();
  } catch (const std::exception&) {
    // The failure of `synchronize` has been logged already.
  }
  if (signal_ != nullptr) driver_.call_quietly(driver_.tables().signals.destroy_signal, signal_);
  driver_.call_quietly(driver_.tables().streams.destroy_stream, plugin_stream_);
}

}  // namespace yoke::detail
