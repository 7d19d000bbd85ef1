#include "collective/launches.hpp"

#include "collective/launch_monitor.hpp"
#include "os/backoff.hpp"

namespace yoke::detail {
namespace {

// On such a device, a kernel must not start and then wait for an earlier one of its own rank.
bool may_run_one_kernel_at_a_time(const Driver& driver) {
  return driver.description().dialect == YOKE_DIALECT_OPENCL;
}

}  // namespace

Launches::Launches(CollectiveContext& context, Driver& driver, Watcher& watcher)
    : group_(context.group),
      source_(context.source),
      driver_(driver),
      watcher_(watcher),
      log_(std::make_shared<LaunchLog>([this] { update(); })),
      context_(context) {
  LaunchMonitor::instance().add(*this);
}

Launches::~Launches() {
  LaunchMonitor::instance().remove(*this);
  log_->detach();
  if (last_event_ != nullptr) driver_.recycle_event(last_event_, false);
}

void Launches::fail_all_from(std::uint64_t launch) {
  log_->fail_from(launch, group_.errors.first().error.error());
  log_->end_through(issued_);
}

void Launches::update() {
  const auto failure = log_->stream_failure();
  if (failure && !group_.errors.any())
    group_.errors.publish_inherited(group_.describe(last_name_.load()), failure->error);
  try {
    const std::lock_guard lock(watcher_mutex_);
    watcher_.update(*log_, issued_);
  } catch (const Error& error) {
    // Nothing more can be found out about any launch.
    group_.errors.publish_own(group_.describe(last_name_.load()), error);
    fail_all_from(log_->last_ended() + 1);
  }
  if (failure && log_->has_ended(failure->launch - 1)) fail_all_from(failure->launch);
  const std::lock_guard lock(gate_mutex_);
  if (log_->has_ended(issued_)) parked_ = nullptr;
}

void Launches::tick() {
  const std::lock_guard lock(watcher_mutex_);
  if (may_release_) {
    if (context_.on_failure.run(log_->error())) watcher_.release_device(*log_);
  } else if (!group_.errors.any()) {
    watcher_.look_for_failure();
  }
}

bool Launches::has_news() {
  const std::pair now(group_.view.gone_local(), group_.errors.any());
  return std::exchange(last_news_, now) != now && !log_->has_ended(issued_);
}

bool Launches::is_idle() const {
  if (!log_->has_ended(issued_)) log_->update();
  return log_->has_ended(issued_);
}

void Launches::when_idle(const std::function<void()>& last) const {
  const auto wait_and_run = [this, last] {
    wait_until_idle();
    last();
  };
  const auto stream = is_idle() ? nullptr : last_stream_.lock();
  if (!stream || !stream->call_aside(wait_and_run)) wait_and_run();
}

void Launches::wait_unless_failed() const {
  log_->wait(issued_, [this] { return group_.errors.any(); });
  if (group_.errors.any()) throw group_.errors.take();
}

// An event that is recorded now is in the same graph, if the other stream is still being captured.
void Launches::order_in_graph(const std::shared_ptr<StreamImpl>& stream) {
  const auto last = std::exchange(last_captured_, stream).lock();
  if (last && last != stream) stream->follow_in_graph(*last);
}

void Launches::note_stream(const std::shared_ptr<StreamImpl>& stream) {
  const std::lock_guard lock(streams_mutex_);
  streams_.note(stream);
}

void Launches::expect(const std::shared_ptr<StreamImpl>& stream) {
  note_stream(stream);
  stream->expect_launches(log_, source_);
}

bool Launches::would_wait(const std::shared_ptr<StreamImpl>& stream) const {
  return may_run_one_kernel_at_a_time(driver_) && last_event_ == nullptr &&
         !is_same_stream(last_stream_, stream) && !is_idle();
}

// Returns the next launch's number. The device counts as parked until that launch has ended.
std::uint64_t Launches::issue() {
  std::unique_lock lock(gate_mutex_);
  if (!parked_) {
    lock.unlock();
    ParkGate::Parked parked = driver_.park_gate().park();
    lock.lock();
    parked_ = std::move(parked);
  }
  return ++issued_;
}

Launches::Place Launches::begin(const StreamTask& task) {
  if (task.is_captured()) {
    order_in_graph(task.stream);
    return {{}, true};
  }
  bool is_ordered = true;
  if (!is_same_stream(last_stream_, task.stream)) {
    if (!is_idle()) {
      is_ordered = last_event_ != nullptr && driver_
                                                 .call(driver_.tables().streams.wait_event,
                                                       task.stream->plugin_stream(), last_event_)
                                                 .ok();
      if (last_event_ == nullptr) last_event_ = driver_.obtain_event(false);
    }
    if (!is_ordered && may_run_one_kernel_at_a_time(driver_)) {
      wait_unless_failed();
      is_ordered = true;
    }
    last_stream_ = task.stream;
    note_stream(task.stream);
  }

  last_name_.store(name_of_kind(context_.signature.kind), std::memory_order_relaxed);
  Launch launch{log_, issue()};
  // The monitor may have passed a failure on just before the launch was added.
  if (task.stream->add_launch(launch, source_, task.id)) inherit_failure(*task.stream);
  return {std::move(launch), is_ordered};
}

void Launches::end(const StreamTask& task) {
  const YokeStreamHooks& hooks = driver_.tables().streams;
  YokeStream stream = task.stream->plugin_stream();
  if (last_event_ != nullptr && !task.is_captured()) {
    driver_.call(hooks.record_event, last_event_, stream)
        .check(driver_.name(), "recording an event");
  }
  driver_.call(hooks.flush, stream).check(driver_.name(), "launching a collective");
}

Launch Launches::add(const StreamTask& task, const std::function<void(const Place&)>& enqueue) {
  Place place = begin(task);
  try {
    enqueue(place);
    end(task);
  } catch (...) {
    // The launch may never run, so nobody must wait for it.
    const Error error = current_error();
    group_.errors.publish_own(context_.describe(), error);
    if (place.launch.log) log_->note_stream_failure(issued_, issued_, error);
    throw;
  }
  return std::move(place.launch);
}

void Launches::append_streams(std::vector<std::shared_ptr<StreamImpl>>& live) {
  const std::lock_guard lock(streams_mutex_);
  streams_.for_each([&](const auto& stream, auto /*nothing*/) { live.push_back(stream); });
}

bool Launches::inherit_failure(StreamImpl& stream) {
  if (group_.errors.any()) return false;
  const auto earlier = stream.failure_before(*log_);
  if (!earlier) return false;
  if (group_.errors.publish_inherited(group_.describe(last_name_.load()), earlier->error))
    stream.hand_over_failure(earlier->task_id, source_);
  return true;
}

}  // namespace yoke::detail
