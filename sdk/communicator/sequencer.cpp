#include "communicator/sequencer.hpp"

namespace yoke::detail {

thread_local const OpSequencer* OpSequencer::replaying = nullptr;

// Returns false as soon as `gives_up` says so, which it is asked on every tick.
bool OpSequencer::wait(Ticket ticket, const std::function<bool()>& gives_up) {
  ++interested_;
  std::unique_lock lock(mutex_);
  while (!is_due(ticket) && !gives_up()) changed_.wait_for(lock, Deadline::kTick);
  --interested_;
  return is_due(ticket);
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
  changed_.notify_all();
}

void OpSequencer::wait_blocking(Ticket ticket, bool even_after_error) {
  const auto deadlock = [this](const char* cause) {
    group_.errors.publish_own(group_.describe(), {ErrorCode::failed_precondition, cause});
    return group_.errors.take();
  };
  if (replaying == this) throw deadlock("a plan's kernel made a blocking call behind that plan");
  if (running_stream != nullptr) {
    const std::lock_guard lock(streams_mutex_);
    for (const StreamUse& use : streams_) {
      const auto stream = use.stream.lock();
      if (use.reserved.empty() || !stream || !stream->is_own_thread()) continue;
      throw deadlock("a callback made a blocking call behind one on its own stream");
    }
  }
  // After an error, a call that has not begun never will, however long its stream takes.
  const auto gives_up = [&] {
    return group_.errors.any() && (!even_after_error || is_turn_reserved());
  };
  if (!wait(ticket, gives_up) && !even_after_error) throw group_.errors.take();
}

bool OpSequencer::is_turn_reserved() {
  const std::lock_guard lock(streams_mutex_);
  return std::ranges::any_of(streams_, [this](const StreamUse& use) {
    return !use.reserved.empty() && is_due(use.reserved.front());
  });
}

OpSequencer::StreamUse& OpSequencer::use_of(const std::shared_ptr<StreamImpl>& stream) {
  for (StreamUse& use : streams_) {
    if (is_same_stream(use.stream, stream)) return use;
  }
  std::erase_if(streams_, [](const StreamUse& use) { return use.stream.expired(); });
  return streams_.emplace_back(StreamUse{stream, 0, std::pmr::deque<Ticket>(&memory_)});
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
      use_of(stream).reserved.push_back(ticket);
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
  for (StreamUse& use : streams_) {
    const auto found = std::ranges::lower_bound(use.reserved, ticket);
    if (found != use.reserved.end() && *found == ticket) use.reserved.erase(found);
  }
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
  std::uint64_t& last_task = use_of(stream).last_task;
  last_task = std::max(last_task, task);
}

void OpSequencer::forget_failures() {
  std::unique_lock lock(streams_mutex_);
  const std::vector<StreamUse> streams = streams_;
  lock.unlock();
  for (const StreamUse& use : streams) {
    if (const auto stream = use.stream.lock()) stream->forget_failures(source_, use.last_task);
  }
}

}  // namespace yoke::detail
