// Runs a plan that has been distributed.
#pragma once

#include <yoke/plan.hpp>

#include "plan/batch.hpp"
#include "plan/recording.hpp"
#include "plan/schedule.hpp"

namespace yoke::detail {

// Each stream is a lane, which walks all tasks on the stream's thread and carries out its own. A
// replay is a series of stretches, each of which ends at a branch, where all lanes meet. Within a
// stretch, a lane waits for another only at an event, and to keep the collectives in order.
//
// For one thread at a time.
class Replayer {
 public:
  // Takes all that a replay needs. The first two outlive it.
  Replayer(CommunicatorState& communicator, Recording& recording,
           std::span<const Passage> passages);

  const PlanSummary& summary() const { return summary_; }

  void replay();
  void enqueue();
  void wait_until_idle();
  bool is_on_own_stream() const;

 private:
  struct Lane {
    Lane(Replayer& owner, std::size_t number, const Stream& main)
        : replayer(owner), index(number), stream(Access::impl(main)) {}

    Replayer& replayer;
    const std::size_t index;
    DirectStream stream;
    Buffer workspace;
    std::uint64_t replays = 0;  // That it has begun.
  };
  // What a task has been given.
  struct Prepared {
    const Operation* call =
        nullptr;  // Or a batch. Neither for a collective that an earlier one includes.
    std::unique_ptr<Batch> batch;
    std::unique_ptr<DeviceEvent> event;
    std::uint64_t done_in = 0;  // The stretch, under the mutex.
  };
  class Walk;

  void attach_workspaces(std::span<const Passage> passages);
  void start(bool blocking);
  std::optional<Error> run(Lane& lane, OpSequencer::Ticket turn,
                           const StreamImpl::Earlier& earlier);
  Error note_failure(const Error& error, bool inherited);

  CommunicatorState& communicator_;
  Recording& recording_;
  std::deque<Lane> lanes_;
  std::vector<Prepared> prepared_;
  Lane* first_to_communicate_ = nullptr;
  std::size_t last_to_communicate_ = SIZE_MAX;  // The task after which none can, if there is one.
  PlanSummary summary_;
  std::uint64_t started_ = 0;

  // For the lane that is at a collective.
  enum class TurnIs { ahead, held, over } turn_is_ = TurnIs::ahead;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t finished_ = 0;
  std::uint64_t stretch_ = 1;
  std::size_t stretch_begins_ = 0;  // At this task.
  std::size_t at_branch_ = 0;       // Lanes.
  std::size_t at_end_ = 0;
  std::optional<Error> failure_;       // Of the replay under way,
  std::optional<Error> last_failure_;  // and of the last.
};

}  // namespace yoke::detail
