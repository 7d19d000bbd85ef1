// The keeper's work: start the ranks, introduce them, and see the job to its end.
#pragma once

#include <chrono>

#include "bootstrap/run_server.hpp"
#include "cli/run/relay.hpp"
#include "cli/run/run.hpp"

namespace yoke::cli {

// What comes down the lifeline.
struct SignalNotice {
  int number;
  int from_terminal;  // Then a rank in the user's group has had it already.
};

class Job {
 public:
  Job(const RunOptions& options, const Inheritance& inheritance, detail::Descriptor lifeline);

  // Exits the process with the job's status.
  [[noreturn]] void run();

 private:
  using Clock = std::chrono::steady_clock;
  struct Rank {
    pid_t pid;
    bool leads_group;
    std::optional<int> wait_status;
    bool ended_by_us = false;

    bool failed() const { return wait_status.value_or(0) != 0 && !ended_by_us; }
  };

  void start_ranks();
  void wait_for_events();
  int read_lifeline();
  bool reap();
  void note_end(int rank, int wait_status);
  void escalate();
  void signal_ranks(int number, bool from_terminal = false) const;
  bool stragglers_have_time(Clock::time_point since);
  int rank_at_fault() const;
  [[noreturn]] void finish();

  const RunOptions& options_;
  Inheritance inheritance_;
  detail::Descriptor lifeline_;
  detail::Descriptor child_signals_;
  detail::RunServer server_;
  Relay relay_;

  std::vector<Rank> ranks_;
  Clock::duration
      signalled_grace_{};  // For what the ranks started, once that has been told to end.
  std::optional<int> first_failure_;
  std::optional<Clock::time_point> deadline_;  // Of the next signal to ranks that linger.
  int last_resort_ = 0;                        // The last such signal.
};

}  // namespace yoke::cli
