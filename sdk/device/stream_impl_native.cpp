// The part of StreamImpl that deals with others' use of the vendor's stream: their launches, and
// their captures of it into a graph.
#include "base/fail.hpp"
#include "device/stream_impl.hpp"

namespace yoke::detail {
namespace {

[[noreturn]] void fail_in_capture(const Driver& driver, const char* what) {
  fail(ErrorCode::failed_precondition,
       "{}: the stream is being captured into a graph, which is not supported for {}; "
       "make the call outside the capture",
       driver.name(), what);
}

}  // namespace

void* StreamImpl::native_handle() {
  driver_.init();
  if (plugin_stream_ == nullptr) return nullptr;
  native_handed_out_ = true;
  {
    const std::lock_guard lock(submit_mutex_);
    last_event_ = nullptr;
  }
  wait_until_plugin_stream_is_free();
  return native_;
}

void StreamImpl::add_wrapper() {
  ++wrappers_;
  wait_until_plugin_stream_is_free();
}

void StreamImpl::wait_if_shared() {
  if (is_shared()) wait_until_plugin_stream_is_free();
}

void StreamImpl::wait_until_plugin_stream_is_free() {
  if (is_own_thread()) return;
  std::unique_lock lock(progress_->mutex);
  const std::uint64_t task_id = exclusive_until_;
  const auto waits_for_caller = [&](const Dependency& dependency) {
    // Only the calling thread advances its own stream, so that stream's lock isn't needed.
    return dependency.stream == running_stream && dependency.task_id > running_stream->finished &&
           dependency.waiting_task > progress_->finished && dependency.waiting_task <= task_id;
  };
  may_have_waiters_ = true;
  while (progress_->finished < std::max(task_id, is_shared() ? last_added_by_callback_ : 0)) {
    if (std::ranges::any_of(dependencies_, waits_for_caller)) {
      fail(ErrorCode::failed_precondition,
           "{}: a callback would wait for its own stream for ever, since the call blocks on a "
           "wrapped stream that waits for it",
           driver_.name());
    }
    progress_->changed.wait(lock);
  }
}

// Work that goes into a graph doesn't run now, so it needn't be waited for.
void StreamImpl::note_work() {
  if (!may_have_work_) may_have_work_ = !is_wrapper_ || native_state() != YOKE_STREAM_CAPTURING;
}

// Returns nothing if the plugin can't tell, if nobody else has the vendor's stream, or if the host
// thread is using it. In the last case no capture can have begun, since whoever got the native
// handle has waited for the host thread. The caller holds `submit_mutex_`.
std::optional<YokeStreamState> StreamImpl::native_state() {
  const auto& hook = driver_.tables().streams.query_stream;
  if (hook == nullptr || closed_ || !(is_shared() || native_handed_out_) ||
      !plugin_stream_is_free()) {
    return std::nullopt;
  }
  YokeStreamState state = YOKE_STREAM_BUSY;
  driver_.call(hook, plugin_stream_, &state).check(driver_.name(), "asking for a stream's state");
  return state;
}

bool StreamImpl::is_capturing() {
  driver_.init();
  const std::lock_guard lock(submit_mutex_);
  return unfinished_work_ || native_state() == YOKE_STREAM_CAPTURING;
}

void StreamImpl::follow_in_graph(StreamImpl& other) {
  const std::lock_guard lock(other.submit_mutex_);
  if (other.native_state() != YOKE_STREAM_CAPTURING) return;
  EventImpl event(driver_, other.progress_, false);
  other.record_now(event);
  driver_.call(driver_.tables().streams.wait_event, plugin_stream_, event.plugin_event_)
      .check(driver_.name(), "joining two streams in a graph");
}

void StreamImpl::checkpoint() {
  if (driver_.tables().streams.query_stream == nullptr || is_capturing()) return;
  // It is declared before the lock, so that the old checkpoint is destroyed outside it.
  std::shared_ptr<EventImpl> event = record_event();
  const std::lock_guard lock(submit_mutex_);
  if (!checkpoint_ || checkpoint_->task_id_ <= event->task_id_) checkpoint_.swap(event);
}

void StreamImpl::wait_for_earlier_work() noexcept {
  try {
    if (!is_capturing()) return record_event()->wait_until_passed();
  } catch (const std::exception& error) {
    // The stream has failed, or a capture has just begun.
    log(Level::debug, "{}", error.what());
  }
  if (!driver_.plugin().usable() || is_own_thread()) return;
  std::shared_ptr<EventImpl> event;
  std::uint64_t issued = 0;
  {
    const std::scoped_lock lock(submit_mutex_, progress_->mutex);
    event = checkpoint_;
    issued = progress_->issued;
    may_have_waiters_ = true;
  }
  wait_until_finished(issued);
  if (event) event->wait_until_passed();
}

void StreamImpl::refuse_if_capturing(const char* what) {
  driver_.init();
  const std::lock_guard lock(submit_mutex_);
  check_not_capturing(what);
}

void StreamImpl::check_not_capturing(const char* what) {
  if (native_state() == YOKE_STREAM_CAPTURING) fail_in_capture(driver_, what);
}

// Returns whether the work that others have launched since the last event has finished.
bool StreamImpl::others_have_finished() {
  // Without query_stream, only a new event can tell. This wait is ample for an idle stream to reach
  // it. A busy stream costs the wait only once, since later calls query the same event.
  constexpr std::chrono::milliseconds kLongestWait{20};
  // It is declared before the lock, so that it is destroyed outside it.
  std::shared_ptr<EventImpl> replaced;
  {
    const std::lock_guard lock(submit_mutex_);
    const std::optional<YokeStreamState> state = native_state();
    if (state == YOKE_STREAM_IDLE) return true;
    if (state == YOKE_STREAM_CAPTURING) fail_in_capture(driver_, "an event or a wait");
    replaced = std::exchange(last_event_, nullptr);
    if (state) return false;
  }
  const auto event = record_event();
  const auto end = std::chrono::steady_clock::now() + kLongestWait;
  while (!event->passed() && std::chrono::steady_clock::now() < end) std::this_thread::yield();
  return wait_and_report(*event, [&] { return event->ready(); });
}

}  // namespace yoke::detail
