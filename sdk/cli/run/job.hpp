// The supervisor process of `yoke run`. It starts the ranks, serves their bootstrap, waits for
// them, and replaces those that fail.
#pragma once

#include <chrono>

#include "bootstrap/run_server.hpp"
#include "cli/run/relay.hpp"
#include "cli/run/run.hpp"

namespace yoke::cli {

// The launcher writes one of these to the signal pipe for each signal that it gets.
struct SignalNotice {
  int number;
  // If this is set, a rank in the user's process group has had the signal already.
  int from_terminal;
};

// The supervisor sends the launcher this signal, which is otherwise harmless. Once its notice has
// come, so have those of all earlier signals that end a job, since those have lower numbers.
inline constexpr int kEchoSignal = SIGURG;

class Job {
 public:
  Job(const RunOptions& options, const InheritedState& inherited, detail::Descriptor signal_pipe);

  // Exits the process with the job's status.
  [[noreturn]] void run();

 private:
  using Clock = std::chrono::steady_clock;
  struct Rank {
    pid_t pid = 0;
    bool leads_group = false;
    std::optional<int> wait_status;
    bool ended_by_us = false;

    bool failed() const { return wait_status.value_or(0) != 0 && !ended_by_us; }
    void signal(int number) const;
  };

  void start_rank(int rank);
  void end_dropped_ranks();
  void wait_for_events();
  int forward_signal();
  bool reap();
  void note_end(int rank, int wait_status);
  void forward_pending_signals();
  void escalate();
  void signal_ranks(int number, bool from_terminal = false) const;
  bool stragglers_have_time(Clock::time_point since);
  int rank_at_fault() const;
  [[noreturn]] void finish();

  const RunOptions& options_;
  InheritedState inherited_;
  detail::Descriptor signal_pipe_;
  detail::Descriptor child_signals_;
  detail::RunServer server_;
  Relay relay_;

  const std::vector<cpu_set_t> shares_;  // Empty if the ranks aren't bound.
  std::vector<Rank> ranks_;              // The last process of each.
  // After SIGINT or SIGTERM, the processes that the ranks started have this long to end.
  Clock::duration signalled_grace_{};
  std::optional<int> first_failure_;
  // Ranks that still run at this time get the next signal.
  std::optional<Clock::time_point> deadline_;
  int last_kill_signal_ = 0;  // This is the last signal that `escalate` sent.
};

}  // namespace yoke::cli
