#include "plan/replayer.hpp"

#include "base/text.hpp"
#include "runtime/copy.hpp"

namespace yoke::detail {
namespace {

// This lock puts two plans that share streams in the same order on all of them.
std::mutex plan_order_mutex;

std::size_t chosen_label(const task::Branch& branch) {
  if (branch.selector.address == nullptr) return branch.labels[0];
  const std::size_t bytes = element_size(branch.type);
  std::uint64_t choice = 0;
  copy(PointerInfo{reinterpret_cast<std::byte*>(&choice)}, branch.selector, bytes);
  if (branch.type == DType::boolean) choice = choice != 0 ? 1 : 0;
  const std::size_t spare = 64 - 8 * bytes;
  const bool negative =
      is_signed_integer(branch.type) && static_cast<std::int64_t>(choice << spare) < 0;
  if (!negative && choice < branch.labels.size()) return branch.labels[choice];
  fail(ErrorCode::invalid_argument, "a branch's selector is {}, but its labels are 0 to {}",
       negative ? std::to_string(static_cast<std::int64_t>(choice << spare) >> spare)
                : std::to_string(choice),
       branch.labels.size() - 1);
}

}  // namespace

void Replayer::run_kernel(const task::Kernel& kernel, const OpSequencer& sequencer,
                          const std::function<void()>& launch) {
  OpSequencer::replaying = &sequencer;
  try {
    launch();
  } catch (...) {
    OpSequencer::replaying = nullptr;
    const Error error = current_error();
    throw Error(error.code(),
                fmt::format("the kernel \"{}\": {}", abridge(kernel.name), error.what()),
                error.ranks());
  }
  OpSequencer::replaying = nullptr;
}

// Runs one worker's tasks in one replay.
class Replayer::Interpreter {
 public:
  Interpreter(Worker& worker, OpSequencer::Ticket turn)
      : owner_(worker.replayer), worker_(worker), stream_(worker.direct), turn_(turn) {}

  void run(bool blocking) {
    const std::vector<Task>& tasks = owner_.recording_.tasks;
    stream_.resume();
    for (const Worker& other : owner_.workers_) {
      const End& before = other.ends[(worker_.replays - 1) % 2];
      if (&other != &worker_ && before.is_pending) stream_.wait(before.event);
    }
    for (; at_ < tasks.size(); ++at_) {
      const Task& task = tasks[at_];
      const Prepared& prepared = owner_.prepared_[at_];
      const bool communicates = prepared.call != nullptr || prepared.batch;
      if (!communicates && std::holds_alternative<task::Collective>(task.work)) continue;
      if (task.stream == worker_.index || task.stream == Task::kAllStreams)
        std::visit(*this, task.work);
      if (communicates) last_collective_ = at_;
    }
    if (blocking || owner_.needs_host_) return drain();
    End& end = worker_.ends[worker_.replays % 2];
    stream_.record(end.event);
    end.is_pending = true;
  }

  void operator()(const task::Collective& /*collective*/) {
    const Prepared& prepared = owner_.prepared_[at_];
    // In a trace it lasts until the device has done it, as any task does.
    const bool launches = prepared.enqueueing != Enqueueing::never && !tracing();
    if (!launches) drain();
    if (last_collective_) wait_for(*last_collective_);
    CommunicatorState& communicator = owner_.communicator_;
    if (owner_.turn_is_ == TurnIs::ahead) communicator.sequencer().begin(turn_);
    owner_.turn_is_ = TurnIs::held;
    if (launches) {
      stream_.resume();
      Launch launch = communicator.launch_in_turn(*prepared.call, {stream_.impl(), task_id()});
      if (launch.log) last_launch_ = std::move(launch);
      // While this worker has the stream, nobody else can find out if the launch will never run.
      if (prepared.host_collective_follows) drain();
    } else if (prepared.batch) {
      prepared.batch->run(communicator, stream_);
    } else {
      communicator.run_in_turn(*prepared.call);
    }
    if (at_ == owner_.last_to_communicate_) {
      communicator.sequencer().end(turn_);
      owner_.turn_is_ = TurnIs::over;
    }
    mark_done();
  }

  void operator()(const task::Copy& copy) {
    traced([&] { return copy_event(copy.to, copy.from, copy.bytes); },
           [&] { stream_.copy(copy.to, copy.from, copy.bytes); });
  }

  void operator()(const task::Fill& fill) {
    traced([&] { return TraceEvent{"kernel", "fill", "", fill.count * fill.element_bytes}; },
           [&] { stream_.fill(fill.to, fill.element, fill.element_bytes, fill.count); });
  }

  void operator()(const task::Kernel& kernel) {
    traced([&] { return TraceEvent{"kernel", kernel.name}; },
           [&] {
             run_kernel(kernel, owner_.communicator_.sequencer(),
                        [&] { stream_.launch(kernel.launch); });
           });
  }

  void operator()(const task::Record& /*record*/) {
    stream_.record(*owner_.prepared_[at_].event);
    owner_.prepared_[at_].launch = last_launch_;
    mark_done();
  }

  // All work of earlier phases is done.
  void operator()(const task::Wait& wait) {
    if (wait.record < begin_) return;
    wait_for(wait.record);
    const Prepared& record = owner_.prepared_[wait.record];
    stream_.wait(*record.event);
    if (!record.launch.log) return;
    if (record.launch.number > last_launch_.number) last_launch_ = record.launch;
    stream_.impl()->add_launch(record.launch, owner_.communicator_.sequencer().source(), task_id());
    // Such a stream has waited on the host, and its next task runs at once.
    if (stream_.impl()->plugin_stream() == nullptr) check_launches();
  }

  void operator()(const task::Mark& mark) {
    traced([&] { return TraceEvent{"mark", mark.name}; }, [] {});
  }

  void operator()(const task::Label& /*label*/) {}

  void operator()(const task::Branch& branch) {
    drain();
    std::unique_lock lock(owner_.mutex_);
    if (++owner_.at_branch_ == owner_.workers_.size()) {
      // This check lets `abort` end a loop.
      Group& group = owner_.communicator_.group();
      if (group.errors.any()) throw group.errors.take();
      owner_.phase_begins_ = owner_.recording_.labels[chosen_label(branch)];
      owner_.at_branch_ = 0;
      ++owner_.phase_;
      owner_.changed_.notify_all();
    } else {
      wait_until(lock, [&, phase = owner_.phase_] { return owner_.phase_ != phase; });
    }
    at_ = begin_ = owner_.phase_begins_;
    last_collective_.reset();
  }

 private:
  std::uint64_t task_id() {
    if (worker_.task_with_launches == 0)
      worker_.task_with_launches = stream_.impl()->running_task();
    return worker_.task_with_launches;
  }

  void drain() {
    stream_.drain();
    if (stream_.impl()->plugin_stream() != nullptr) check_launches();
  }

  // A launch that fails leaves the plugin's stream intact. It may be from before the replay.
  void check_launches() {
    if (const auto failure = stream_.impl()->failure_so_far())
      throw owner_.note_failure(failure->error, true);
  }

  // In a trace, a task lasts until the device has done it.
  template <class Describe, class Work>
  void traced(const Describe& describe, const Work& work) {
    if (!tracing()) return work();
    stream_.drain();
    const Span span(describe);
    work();
    stream_.drain();
  }

  template <class Condition>
  void wait_until(std::unique_lock<std::mutex>& lock, const Condition& met) {
    owner_.changed_.wait(lock, [&] { return owner_.failure_ || met(); });
    if (owner_.failure_) throw Error(*owner_.failure_);
  }

  void wait_for(std::size_t task) {
    if (owner_.recording_.tasks[task].stream == worker_.index) return;
    std::unique_lock lock(owner_.mutex_);
    wait_until(lock, [&] { return owner_.prepared_[task].done_in == owner_.phase_; });
  }

  void mark_done() {
    if (owner_.workers_.size() == 1) return;
    const std::lock_guard lock(owner_.mutex_);
    owner_.prepared_[at_].done_in = owner_.phase_;
    owner_.changed_.notify_all();
  }

  Replayer& owner_;
  Worker& worker_;
  DirectStream& stream_;
  const OpSequencer::Ticket turn_;
  Launch last_launch_;  // This is the latest that the stream has made or waits for.
  std::size_t at_ = 0;
  std::size_t begin_ = 0;                       // This is the index of the phase's first task.
  std::optional<std::size_t> last_collective_;  // This is the latest collective of the phase.
};

bool Replayer::is_on_own_stream() const {
  return std::ranges::any_of(
      workers_, [](const Worker& worker) { return worker.direct.impl()->is_own_thread(); });
}

void Replayer::wait_until_idle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return finished_ == started_; });
}

void Replayer::wait_for_replays() {
  wait_until_idle();
  for (const Worker& worker : workers_) {
    const End& last = worker.ends[worker.replays % 2];
    if (last.is_pending) last.event.wait_until_passed();
  }
}

void Replayer::replay() {
  if (OpSequencer::replaying != nullptr || is_on_own_stream()) {
    fail(ErrorCode::failed_precondition,
         "replay: a callback or a kernel would wait for its own stream for ever");
  }
  communicator_.group().check_process();
  start(true);
  wait_until_idle();
  // A stream whose host thread is still busy would not notice a capture that begins next.
  for (Worker& worker : workers_) {
    if (const std::uint64_t task = std::exchange(worker.blocking_task, 0); task != 0)
      worker.direct.impl()->wait_until_finished(task);
  }
  if (!last_failure_) return;
  // The caller gets the failure, so the streams must not keep that of the launches.
  for (const Worker& worker : workers_) {
    if (worker.task_with_launches != 0)
      worker.direct.impl()->forget_failures(communicator_.sequencer().source(),
                                            worker.task_with_launches);
  }
  throw Error(*last_failure_);
}

void Replayer::enqueue() {
  communicator_.group().check_process();
  for (Worker& worker : workers_) {
    if (worker.direct.impl()->is_capturing()) return capture(worker);
  }
  start(false);
  // In a callback on one of the plan's streams, the replay can't even begin before this has
  // returned.
  if (OpSequencer::replaying != nullptr || is_on_own_stream()) return;
  for (const Worker& worker : workers_) worker.direct.impl()->wait_if_shared();
}

void Replayer::refuse(const Error& error) {
  if (first_to_communicate_ == nullptr) throw Error(error);
  communicator_.enqueue_refusal(first_to_communicate_->direct.impl(), Kind::barrier, "a plan",
                                error);
}

void Replayer::start(bool blocking) {
  if (workers_.empty()) return;
  try {
    recording_.memory.check();
    for (const Worker& worker : workers_) {
      if (blocking) worker.direct.impl()->refuse_if_capturing("a plan's blocking replay");
    }
  } catch (const Error& error) {
    refuse(error);
  }

  Worker* inline_worker = nullptr;
  OpSequencer::Ticket own_turn = 0;
  const auto add = [&](OpSequencer::Ticket turn) {
    const std::lock_guard lock(plan_order_mutex);
    own_turn = turn;
    for (Worker& worker : workers_) {
      if (blocking && inline_worker == nullptr && worker.direct.impl()->try_begin_inline()) {
        inline_worker = &worker;
      } else {
        submit(worker, turn, blocking);
      }
    }
  };
  ++started_;
  if (first_to_communicate_ != nullptr) {
    communicator_.sequencer().reserve(first_to_communicate_->direct.impl(), "a plan",
                                      std::cref(add));
  } else {
    add(0);
  }
  if (inline_worker == nullptr) return;
  inline_worker->direct.impl()->run_inline(
      [inline_worker, own_turn](const StreamImpl::EarlierFailure& earlier) {
        inline_worker->replayer.run(*inline_worker, own_turn, true, earlier);
      });
}

// Queues the worker's part of a replay on its stream. A blocking replay throws its failure to its
// caller, so only one that was enqueued leaves the failure on the stream.
void Replayer::submit(Worker& worker, OpSequencer::Ticket turn, bool blocking) {
  const std::shared_ptr<StreamImpl>& stream = worker.direct.impl();
  if (blocking) {
    worker.blocking_task =
        stream->enqueue_exclusive(0, [&worker, turn](const StreamImpl::EarlierFailure& earlier) {
          worker.replayer.run(worker, turn, true, earlier);
        });
    return;
  }
  const Progress::Source source =
      first_to_communicate_ != nullptr ? communicator_.sequencer().source() : 0;
  communicator_.sequencer().note_task(
      stream,
      stream->enqueue_exclusive(source, [&worker, turn](const StreamImpl::EarlierFailure& earlier) {
        if (const auto failure = worker.replayer.run(worker, turn, false, earlier))
          throw Error(*failure);
      }));
}

// Records the error unless the replay has failed already, and returns the replay's failure.
Error Replayer::note_failure(const Error& error, bool inherited) {
  Group& group = communicator_.group();
  const std::string call = fmt::format("a plan on \"{}\"", group.name());
  const bool communicates = first_to_communicate_ != nullptr;
  if (communicates && inherited) {
    group.errors.publish_inherited(call, error);
  } else if (communicates) {
    group.errors.publish_own(call, error);
  }
  const Error first = communicates ? group.errors.take() : error;
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = first;
  changed_.notify_all();
  return *failure_;
}

std::optional<Error> Replayer::run(Worker& worker, OpSequencer::Ticket turn, bool blocking,
                                   const StreamImpl::EarlierFailure& earlier) {
  std::optional<Error> failure;
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return finished_ == worker.replays; });
    failure = failure_;
  }
  ++worker.replays;
  worker.ends[worker.replays % 2].is_pending = false;
  worker.task_with_launches = 0;
  if (earlier && !failure) failure = note_failure(earlier->error, true);
  try {
    if (!failure) Interpreter(worker, turn).run(blocking);
  } catch (...) {
    failure = note_failure(current_error(), false);
  }
  if (failure) worker.direct.abandon();

  const std::lock_guard lock(mutex_);
  if (++at_end_ < workers_.size()) return failure;
  if (first_to_communicate_ != nullptr && std::exchange(turn_is_, TurnIs::ahead) != TurnIs::over)
    communicator_.sequencer().end(turn);
  last_failure_ = std::exchange(failure_, std::nullopt);
  at_end_ = at_branch_ = 0;
  ++phase_;
  ++finished_;
  changed_.notify_all();
  return failure;
}

}  // namespace yoke::detail
