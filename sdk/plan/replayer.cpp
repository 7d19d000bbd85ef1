#include "plan/replayer.hpp"

#include "base/text.hpp"
#include "runtime/copy.hpp"

namespace yoke::detail {
namespace {

// Two plans that share streams are in the same order on all of them.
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

// One lane's way through one replay.
class Replayer::Walk {
 public:
  Walk(Lane& lane, OpSequencer::Ticket turn)
      : owner_(lane.replayer), lane_(lane), stream_(lane.stream), turn_(turn) {}

  void run() {
    const std::vector<Task>& tasks = owner_.recording_.tasks;
    stream_.resume();
    for (; at_ < tasks.size(); ++at_) {
      const Task& task = tasks[at_];
      const Prepared& prepared = owner_.prepared_[at_];
      const bool communicates = prepared.call != nullptr || prepared.batch;
      if (!communicates && std::holds_alternative<task::Collective>(task.work)) continue;
      if (task.lane == lane_.index || task.lane == Task::kAllLanes) std::visit(*this, task.work);
      if (communicates) last_collective_ = at_;
    }
    stream_.drain();
  }

  void operator()(const task::Collective& /*collective*/) {
    stream_.drain();
    if (last_collective_) wait_for(*last_collective_);
    CommunicatorState& communicator = owner_.communicator_;
    if (owner_.turn_is_ == TurnIs::ahead) communicator.sequencer().begin(turn_);
    owner_.turn_is_ = TurnIs::held;
    const Prepared& prepared = owner_.prepared_[at_];
    prepared.batch ? prepared.batch->run(communicator, stream_)
                   : communicator.run_in_turn(*prepared.call);
    if (at_ == owner_.last_to_communicate_) {
      communicator.sequencer().end(turn_);
      owner_.turn_is_ = TurnIs::over;
    }
    announce();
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
             OpSequencer::replaying = &owner_.communicator_.sequencer();
             try {
               stream_.launch(kernel.launch);
             } catch (...) {
               OpSequencer::replaying = nullptr;
               const Error error = current_error();
               throw Error(error.code(),
                           fmt::format("the kernel \"{}\": {}", abridge(kernel.name), error.what()),
                           error.ranks());
             }
             OpSequencer::replaying = nullptr;
           });
  }

  void operator()(const task::Record& /*record*/) {
    stream_.record(*owner_.prepared_[at_].event);
    announce();
  }

  // All work of earlier stretches is done.
  void operator()(const task::Wait& wait) {
    if (wait.record < begin_) return;
    wait_for(wait.record);
    stream_.wait(*owner_.prepared_[wait.record].event);
  }

  void operator()(const task::Mark& mark) {
    traced([&] { return TraceEvent{"mark", mark.name}; }, [] {});
  }

  void operator()(const task::Label& /*label*/) {}

  void operator()(const task::Branch& branch) {
    stream_.drain();
    std::unique_lock lock(owner_.mutex_);
    if (++owner_.at_branch_ == owner_.lanes_.size()) {
      // So that `abort` ends a loop.
      Group& group = owner_.communicator_.group();
      if (group.errors.any()) throw group.errors.take();
      owner_.stretch_begins_ = owner_.recording_.labels[chosen_label(branch)];
      owner_.at_branch_ = 0;
      ++owner_.stretch_;
      owner_.changed_.notify_all();
    } else {
      wait_until(lock, [&, stretch = owner_.stretch_] { return owner_.stretch_ != stretch; });
    }
    at_ = begin_ = owner_.stretch_begins_;
    last_collective_.reset();
  }

 private:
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
    if (owner_.recording_.tasks[task].lane == lane_.index) return;
    std::unique_lock lock(owner_.mutex_);
    wait_until(lock, [&] { return owner_.prepared_[task].done_in == owner_.stretch_; });
  }

  void announce() {
    if (owner_.lanes_.size() == 1) return;
    const std::lock_guard lock(owner_.mutex_);
    owner_.prepared_[at_].done_in = owner_.stretch_;
    owner_.changed_.notify_all();
  }

  Replayer& owner_;
  Lane& lane_;
  DirectStream& stream_;
  const OpSequencer::Ticket turn_;
  std::size_t at_ = 0;
  std::size_t begin_ = 0;                       // Of this stretch,
  std::optional<std::size_t> last_collective_;  // and in it.
};

Replayer::Replayer(CommunicatorState& communicator, Recording& recording,
                   std::span<const Passage> passages)
    : communicator_(communicator), recording_(recording), prepared_(recording.tasks.size()) {
  for (const Stream& stream : recording.streams) {
    const auto& queue = lanes_.emplace_back(*this, lanes_.size(), stream).stream.queue();
    queue->start_thread_early();
    communicator.sequencer().note_task(queue, 0);
  }
  for (const Passage& passage : passages) {
    Prepared& prepared = prepared_[passage.task];
    if (passage.rounds == 0) {
      prepared.call = passage.members[0];
    } else {
      prepared.batch = std::make_unique<Batch>(passage.members, communicator.group().size(),
                                               passage.rounds, passage.piece);
    }
    summary_.algorithms.insert(summary_.algorithms.end(), passage.members.size(),
                               passage.algorithm());
  }
  if (!passages.empty()) {
    first_to_communicate_ = &lanes_[recording.tasks[passages.front().task].lane];
    last_to_communicate_ = passages.back().task;
  }
  for (std::size_t index = 0; const Task& task : recording.tasks) {
    if (std::holds_alternative<task::Record>(task.work)) {
      prepared_[index].event =
          std::make_unique<DeviceEvent>(lanes_[task.lane].stream.queue()->driver());
    } else if (const auto* copy = std::get_if<task::Copy>(&task.work)) {
      // The first time, this enables peers and notes the use of registered memory.
      stream_can_copy(lanes_[task.lane].stream.queue(), copy->to, copy->from, copy->bytes);
    } else if (const auto* branch = std::get_if<task::Branch>(&task.work)) {
      for (const std::size_t label : branch->labels) {
        if (recording.labels[label] == Recording::kUnplaced) {
          fail(ErrorCode::invalid_argument, "a branch goes to label {}, which was never placed",
               label);
        }
        if (index > last_to_communicate_ && recording.labels[label] < last_to_communicate_)
          last_to_communicate_ = SIZE_MAX;
      }
    }
    ++index;
  }
  attach_workspaces(passages);
}

// A lane's tasks take turns, so they share one.
void Replayer::attach_workspaces(std::span<const Passage> passages) {
  std::vector<std::size_t> sizes(lanes_.size());
  for (std::size_t index = 0; const Task& task : recording_.tasks) {
    const auto& batch = prepared_[index++].batch;
    const auto* copy = std::get_if<task::Copy>(&task.work);
    const auto* fill = std::get_if<task::Fill>(&task.work);
    if (batch) sizes[task.lane] = std::max(sizes[task.lane], batch->workspace_bytes());
    if ((copy != nullptr && DirectStream::needs_scratch(copy->to, copy->from)) ||
        (fill != nullptr && DirectStream::needs_scratch(fill->to))) {
      sizes[task.lane] = std::max(sizes[task.lane], DirectStream::kScratchBytes);
    }
  }
  std::vector<PointerInfo> places;
  for (Lane& lane : lanes_) {
    lane.workspace = recording_.streams[lane.index].device().allocate_pinned(sizes[lane.index]);
    lane.stream.set_scratch(
        places.emplace_back(locate(lane.workspace.data(), lane.workspace.size(), "the workspace")));
    summary_.workspace_bytes += lane.workspace.size();
  }

  SecondaryPool pool;
  for (const Passage& passage : passages) {
    const Task& task = recording_.tasks[passage.task];
    if (const auto& batch = prepared_[passage.task].batch) {
      const int priority = std::get<task::Collective>(task.work).priority;
      batch->attach(places[task.lane], pool.take(recording_.streams[task.lane],
                                                 batch->secondaries_needed(), priority));
    }
  }
  summary_.secondary_streams = pool.streams();
}

bool Replayer::is_on_own_stream() const {
  return std::ranges::any_of(lanes_,
                             [](const Lane& lane) { return lane.stream.queue()->is_own_thread(); });
}

void Replayer::wait_until_idle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return finished_ == started_; });
}

void Replayer::replay() {
  if (OpSequencer::replaying != nullptr || is_on_own_stream()) {
    fail(ErrorCode::failed_precondition,
         "replay: a callback or a kernel would wait for its own stream for ever");
  }
  start(true);
  wait_until_idle();
  if (last_failure_) throw Error(*last_failure_);
}

void Replayer::enqueue() {
  start(false);
  // From a callback on one of the lanes, the replay can't even begin before this has returned.
  if (OpSequencer::replaying != nullptr || is_on_own_stream()) return;
  for (const Lane& lane : lanes_) lane.stream.queue()->wait_if_shared();
}

void Replayer::start(bool blocking) {
  communicator_.group().check_process();
  if (lanes_.empty()) return;
  try {
    recording_.memory.check();
    for (const Lane& lane : lanes_) lane.stream.queue()->refuse_if_capturing("a plan");
  } catch (const Error& error) {
    if (first_to_communicate_ == nullptr) throw;
    communicator_.enqueue_refusal(first_to_communicate_->stream.queue(), Kind::barrier, "a plan",
                                  error);
  }

  Lane* borrowed = nullptr;
  OpSequencer::Ticket own_turn = 0;
  const auto add = [&](OpSequencer::Ticket turn) {
    const std::lock_guard lock(plan_order_mutex);
    own_turn = turn;
    for (Lane& lane : lanes_) {
      const std::shared_ptr<StreamImpl>& queue = lane.stream.queue();
      if (blocking && borrowed == nullptr && queue->borrow()) {
        borrowed = &lane;
      } else if (blocking) {
        queue->occupy(0, [&lane, turn](const StreamImpl::Earlier& earlier) {
          lane.replayer.run(lane, turn, earlier);
        });
      } else {
        const Progress::Source source =
            first_to_communicate_ != nullptr ? communicator_.sequencer().source() : 0;
        communicator_.sequencer().note_task(
            queue, queue->occupy(source, [&lane, turn](const StreamImpl::Earlier& earlier) {
              if (const auto failure = lane.replayer.run(lane, turn, earlier))
                throw Error(*failure);
            }));
      }
    }
  };
  ++started_;
  first_to_communicate_ != nullptr
      ? communicator_.sequencer().reserve(first_to_communicate_->stream.queue(), "a plan",
                                          std::cref(add))
      : add(0);
  if (borrowed == nullptr) return;
  borrowed->stream.queue()->run_borrowed([borrowed, own_turn](const StreamImpl::Earlier& earlier) {
    borrowed->replayer.run(*borrowed, own_turn, earlier);
  });
}

// Makes it the replay's failure unless there is one, and returns that.
Error Replayer::note_failure(const Error& error, bool inherited) {
  Group& group = communicator_.group();
  const std::string call = fmt::format("a plan on \"{}\"", group.name());
  const bool communicates = first_to_communicate_ != nullptr;
  if (communicates)
    inherited ? group.errors.publish_inherited(call, error) : group.errors.publish_own(call, error);
  const Error first = communicates ? group.errors.take() : error;
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = first;
  changed_.notify_all();
  return *failure_;
}

std::optional<Error> Replayer::run(Lane& lane, OpSequencer::Ticket turn,
                                   const StreamImpl::Earlier& earlier) {
  std::optional<Error> failure;
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return finished_ == lane.replays; });
    failure = failure_;
  }
  ++lane.replays;
  if (earlier && !failure) failure = note_failure(earlier->error, true);
  try {
    if (!failure) Walk(lane, turn).run();
  } catch (...) {
    failure = note_failure(current_error(), false);
    lane.stream.abandon();
  }

  const std::lock_guard lock(mutex_);
  if (++at_end_ < lanes_.size()) return failure;
  if (first_to_communicate_ != nullptr && std::exchange(turn_is_, TurnIs::ahead) != TurnIs::over)
    communicator_.sequencer().end(turn);
  last_failure_ = std::exchange(failure_, std::nullopt);
  at_end_ = at_branch_ = 0;
  ++stretch_;
  ++finished_;
  changed_.notify_all();
  return failure;
}

}  // namespace yoke::detail
