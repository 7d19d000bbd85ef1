#include "communicator/sequencer.hpp"

namespace yoke::detail {

thread_local const OpSequencer* OpSequencer::replaying = nullptr;

// Returns when the turn has come or `gives_up` says so, which it is asked on every tick.
void OpSequencer::sleep(Ticket ticket, const std::function<bool()>& gives_up,
                        std::unique_lock<std::mutex>& lock) {
  const auto place = [&] {
    return std::ranges::lower_bound(sleepers_, ticket, {}, &Sleeper::ticket);
  };
  std::condition_variable woken;
  sleepers_.insert(place(), {ticket, &woken});
  ++interested_;
  while (!is_due(ticket) && !gives_up()) woken.wait_for(lock, Deadline::kTick);
  --interested_;
  sleepers_.erase(place());
}

// Returns whether the turn has come.
bool OpSequencer::wait(Ticket ticket, const std::function<bool()>& gives_up) {
  std::unique_lock lock(mutex_);
  sleep(ticket, gives_up, lock);
  return is_due(ticket);
}

// An error ends every wait, but another process may publish it, so a thread has to look. One of the
// waiting streams, the watcher, therefore keeps its thread, and the others are suspended.
bool OpSequencer::wait_or_suspend(Ticket ticket, ThreadPool::Job& stream) {
  std::unique_lock lock(mutex_);
  if (has_watcher_) {
    const auto entry = suspended_.emplace(ticket, &stream).first;
    ++interested_;
    if (!is_due(ticket) && !group_.errors.any()) return false;
    --interested_;
    suspended_.erase(entry);
    return true;
  }
  has_watcher_ = true;
  const std::unique_ptr<bool, void (*)(bool*)> watching(&has_watcher_,
                                                        [](bool* flag) { *flag = false; });
  sleep(ticket, [this] { return group_.errors.any(); }, lock);
  // The last in line takes over, since it can watch for longest.
  if (!suspended_.empty()) resume(std::prev(suspended_.end()));
  while (!suspended_.empty() && group_.errors.any()) resume(suspended_.begin());
  return true;
}

void OpSequencer::resume(std::map<Ticket, ThreadPool::Job*>::iterator stream) {
  --interested_;
  suspended_.extract(stream).mapped()->schedule();
}

// Moves on to the next ticket that hasn't been passed.
void OpSequencer::move_on(std::optional<Ticket> skipped) {
  if (skipped) ++interested_;
  const std::lock_guard lock(mutex_);
  if (skipped) skipped_.insert(*skipped);
  while (skipped_.erase(served_.load()) != 0) {
    --interested_;
    ++served_;
  }
  if (!suspended_.empty() && is_due(suspended_.begin()->first)) resume(suspended_.begin());
  for (const Sleeper& sleeper : sleepers_) {
    if (!is_due(sleeper.ticket) && !group_.errors.any()) break;
    sleeper.woken->notify_one();
  }
}

void OpSequencer::wait_blocking(Ticket ticket, bool even_after_error) {
  const auto deadlock = [this](const char* cause) {
    group_.errors.publish_own(group_.describe(), {ErrorCode::failed_precondition, cause});
    return group_.errors.take();
  };
  if (replaying == this) throw deadlock("a plan's kernel made a blocking call behind that plan");
  if (running_stream != nullptr) {
    const std::lock_guard lock(streams_mutex_);
    if (std::ranges::any_of(reserved_, &StreamImpl::is_own_thread, &Reservation::stream))
      throw deadlock("a callback made a blocking call behind one on its own stream");
  }
  // After an error, a call that has not begun never will, however long its stream takes.
  const auto gives_up = [&] {
    return group_.errors.any() && (!even_after_error || is_turn_reserved());
  };
  if (!wait(ticket, gives_up) && !even_after_error) throw group_.errors.take();
}

bool OpSequencer::is_turn_reserved() {
  const std::lock_guard lock(streams_mutex_);
  return !reserved_.empty() && is_due(reserved_.front().ticket);
}

void OpSequencer::reserve(const std::shared_ptr<StreamImpl>& stream, const char* name,
                          const std::function<void(Ticket)>& add,
                          const std::function<bool()>& at_once) {
  const std::lock_guard lock(reserve_mutex_);
  const Ticket ticket = issued_.fetch_add(1);
  try {
    if (at_once && is_due(ticket) && at_once()) return pass(ticket);
    {
      const std::lock_guard streams_lock(streams_mutex_);
      reserved_.push_back({ticket, stream.get()});
    }
    add(ticket);
  } catch (...) {
    group_.errors.publish_own(group_.describe(name), current_error());
    end(ticket);
    throw group_.errors.take();
  }
}

void OpSequencer::unreserve(Ticket ticket) {
  const std::lock_guard lock(streams_mutex_);
  const auto found = std::ranges::lower_bound(reserved_, ticket, {}, &Reservation::ticket);
  if (found != reserved_.end() && found->ticket == ticket) reserved_.erase(found);
}

void OpSequencer::begin(Ticket ticket) {
  unreserve(ticket);
  if (!is_due(ticket) && !wait(ticket, [this] { return group_.errors.any(); }))
    throw group_.errors.take();
}

void OpSequencer::end(Ticket ticket) {
  unreserve(ticket);
  pass(ticket);
}

void OpSequencer::note_task(const std::shared_ptr<StreamImpl>& stream, std::uint64_t task) {
  const std::lock_guard lock(streams_mutex_);
  std::uint64_t& last_task = last_tasks_.note(stream);
  last_task = std::max(last_task, task);
}

void OpSequencer::forget_failures() {
  std::unique_lock lock(streams_mutex_);
  const StreamMap<std::uint64_t> last_tasks = last_tasks_;
  lock.unlock();
  last_tasks.for_each([this](const auto& stream, std::uint64_t last_task) {
    stream->forget_failures(source_, last_task);
  });
}

}  // namespace yoke::detail
