// Runs a plan that has been distributed.
#pragma once

#include <yoke/plan.hpp>

#include "plan/batch.hpp"
#include "plan/recording.hpp"
#include "plan/schedule.hpp"

namespace yoke::detail {

// Each of the plan's streams has a worker, which goes through all tasks on the stream's thread and
// runs its own. A replay is a series of phases. Each phase ends at a branch, which is a barrier
// among the workers. Within a phase, a worker waits for another only at an event, and to keep the
// collectives in order.
//
// If no task needs the host, an enqueued replay is over for the workers once they have submitted
// their tasks, and events make the next replay follow it on the device.
//
// Only one thread at a time may call the methods.
class Replayer {
 public:
  // Allocates all that a replay needs. The communicator and the recording must outlive the
  // replayer.
  Replayer(CommunicatorState& communicator, Recording& recording, std::span<const FusedOp> ops);

  const PlanSummary& summary() const { return summary_; }

  void replay();
  void enqueue();
  // Waits for the device too.
  void wait_for_replays();
  bool is_on_own_stream() const;

 private:
  // The end of a worker's tasks in one replay.
  struct End {
    explicit End(Driver& driver) : event(driver) {}

    const DeviceEvent event;
    bool is_pending = false;  // The worker has recorded the event, and has not waited for it.
  };
  struct Worker {
    Worker(Replayer& owner, std::size_t number, const Stream& main)
        : replayer(owner),
          index(number),
          direct(Access::impl(main)),
          thread(direct.impl()->reserve_thread()),
          ends{End(direct.impl()->driver()), End(direct.impl()->driver())} {}

    Replayer& replayer;
    const std::size_t index;
    DirectStream direct;
    const StreamImpl::ThreadReservation thread;
    // Replays take these in turn, since a worker may end one before another has begun it.
    std::array<End, 2> ends;
    Buffer workspace;
    std::uint64_t blocking_task = 0;       // This is the last task that `replay` has queued.
    std::uint64_t task_with_launches = 0;  // It is 0 if the last replay had none on this stream.
    std::uint64_t replays = 0;             // This counts the replays that the worker has begun.
  };
  // The resources that were prepared for one task.
  struct Prepared {
    // A collective has a call or a batch, or neither if it is fused into an earlier one.
    const Operation* call = nullptr;
    std::unique_ptr<Batch> batch;
    Enqueueing enqueueing = Enqueueing::never;
    bool host_collective_follows = false;
    std::unique_ptr<DeviceEvent> event;
    Launch launch;              // This is the last launch before the event.
    std::uint64_t done_in = 0;  // This is the phase in which it last ran. The mutex guards it.
  };
  class Interpreter;
  class Capturer;

  static void run_kernel(const task::Kernel& kernel, const OpSequencer& sequencer,
                         const std::function<void()>& launch);
  // These three and the constructor are in replayer_prepare.cpp.
  void prepare_collectives(std::span<const FusedOp> ops);
  void attach_workspaces(std::span<const FusedOp> ops);
  // Describes the first task that a device can't do alone, if there is one.
  std::optional<std::string> find_host_task() const;

  // Throws `error`, and lets the other ranks know if they may be waiting.
  [[noreturn]] void refuse(const Error& error);
  // This is in replayer_capture.cpp.
  void capture(Worker& captured);
  void wait_until_idle();
  void start(bool blocking);
  void submit(Worker& worker, OpSequencer::Ticket turn, bool blocking);
  std::optional<Error> run(Worker& worker, OpSequencer::Ticket turn, bool blocking,
                           const StreamImpl::EarlierFailure& earlier);
  Error note_failure(const Error& error, bool inherited);

  CommunicatorState& communicator_;
  Recording& recording_;
  std::deque<Worker> workers_;
  std::vector<Prepared> prepared_;
  Worker* first_to_communicate_ = nullptr;
  // No collective can follow this task. It is SIZE_MAX if a loop leaves that open.
  std::size_t last_to_communicate_ = SIZE_MAX;
  bool needs_host_ = true;
  PlanSummary summary_;
  std::uint64_t started_ = 0;

  // Only the worker that is running a collective uses this.
  enum class TurnIs { ahead, held, over } turn_is_ = TurnIs::ahead;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t finished_ = 0;
  std::uint64_t phase_ = 1;
  std::size_t phase_begins_ = 0;  // This is the index of the phase's first task.
  // These two count the workers that have reached the branch, and the end.
  std::size_t at_branch_ = 0;
  std::size_t at_end_ = 0;
  std::optional<Error> failure_;       // This belongs to the replay that is running.
  std::optional<Error> last_failure_;  // This belongs to the replay that finished last.
};

}  // namespace yoke::detail
