#include "cli/run/job.hpp"

#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

#include "base/fail.hpp"
#include "cli/output.hpp"
#include "cli/run/binding.hpp"

namespace yoke::cli {
namespace {

// After a failure, the other ranks have this long to report it, and as long again after SIGTERM.
constexpr std::chrono::milliseconds kGrace{1000};
// What the ranks leave running has this long to end by itself, as the tail of a pipeline does.
constexpr std::chrono::milliseconds kStragglerGrace{200};

// A program under a script that SIGTERM has ended has this long to save its work.
constexpr std::chrono::seconds kTerminationGrace{5};

// A launcher that is stopped sends no echo.
constexpr std::chrono::milliseconds kLongestEcho{5000};

bool ends_job(int signal) {
  return signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGQUIT;
}

int milliseconds_until(std::chrono::steady_clock::time_point deadline) {
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
  return static_cast<int>(std::max<std::int64_t>(left.count(), 0));
}

}  // namespace

Job::Job(const RunOptions& options, const InheritedState& inherited, detail::Descriptor signal_pipe)
    : options_(options),
      inherited_(inherited),
      signal_pipe_(std::move(signal_pipe)),
      server_(options.ranks, options.respawns),
      shares_(options.bind ? partition_cpus(options.ranks) : std::vector<cpu_set_t>()),
      ranks_(static_cast<std::size_t>(options.ranks)) {
  sigset_t child;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  child_signals_ = detail::Descriptor(signalfd(-1, &child, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!child_signals_) detail::fail_system("watch child processes");
}

void Job::run() {
  for (int rank = 0; rank < options_.ranks; ++rank) start_rank(rank);
  relay_.start();
  try {
    while (!std::ranges::all_of(ranks_, [](auto& rank) { return rank.wait_status.has_value(); })) {
      wait_for_events();
      reap();
      end_dropped_ranks();
      if (deadline_ && Clock::now() >= *deadline_) escalate();
    }
    for (const auto ended = Clock::now(); reap() && stragglers_have_time(ended);) wait_for_events();
  } catch (const std::exception& error) {
    // This exits without unwinding, since the relay's thread uses this object.
    end_descendants();
    fmt::print(stderr, "yoke run: {}\n", error.what());
    _exit(1);
  }
  finish();
}

bool Job::stragglers_have_time(Clock::time_point since) {
  const bool signalled_ones_remain = std::ranges::any_of(
      ranks_, [](const Rank& rank) { return rank.leads_group && kill(-rank.pid, 0) == 0; });
  deadline_ =
      since + kStragglerGrace + (signalled_ones_remain ? signalled_grace_ : Clock::duration());
  return Clock::now() < *deadline_;
}

// Each rank leads a process group, so that a signal reaches what it has started too, and only once.
// But a terminal's input goes only to the user's group.
void Job::start_rank(int rank) {
  const auto index = static_cast<std::size_t>(rank);
  const detail::Descriptor output = relay_.open_source(2 * index, options_.output);
  const detail::Descriptor errors = relay_.open_source(2 * index + 1, STDERR_FILENO);
  const bool leads_group = rank != 0 || isatty(STDIN_FILENO) == 0;
  const Started started =
      start_process({.command = options_.command,
                     .variables = server_.variables(rank),
                     .processors = shares_.empty() ? std::nullopt : std::optional(shares_[index]),
                     .inherited = inherited_,
                     .reads_input = rank == 0,
                     .leads_group = leads_group,
                     .output = output.get(),
                     .errors = errors.get()});
  // A replacement that can't be run exits with 127, and so counts as another failure.
  if (started.error != 0) {
    const std::string message = fmt::format("cannot run \"{}\": {}", printable(options_.command[0]),
                                            std::strerror(started.error));
    if (server_.respawner().count(rank) == 0) {
      end_descendants();
      fmt::print(stderr, "yoke run: {}\n", message);
      _exit(started.error == ENOENT ? 127 : 126);
    }
    server_.respawner().stop();
    relay_.log(message);
  }
  ranks_[index] = {started.pid, leads_group, {}};
}

// The other ranks wait for its replacement, and it may be stopped or hung.
void Job::end_dropped_ranks() {
  for (const int rank : server_.respawner().dropped())
    ranks_[static_cast<std::size_t>(rank)].signal(SIGKILL);
}

void Job::wait_for_events() {
  std::vector<pollfd> watched{{signal_pipe_.get(), POLLIN, 0}, {child_signals_.get(), POLLIN, 0}};
  server_.watch(watched);
  poll(watched.data(), watched.size(), deadline_ ? milliseconds_until(*deadline_) : -1);
  if (watched[0].revents != 0) forward_signal();
  signalfd_siginfo ignored{};
  while (read(child_signals_.get(), &ignored, sizeof ignored) > 0) {
  }
  server_.serve();
}

// Passes one signal on, and returns it.
int Job::forward_signal() {
  SignalNotice notice{};
  if (read(signal_pipe_.get(), &notice, sizeof notice) != sizeof notice) {
    end_descendants();
    _exit(1);
  }
  if (notice.number == kEchoSignal) return notice.number;
  signal_ranks(notice.number, notice.from_terminal != 0);
  if (ends_job(notice.number)) server_.respawner().stop();
  if (notice.number == SIGINT) signalled_grace_ = kGrace;
  if (notice.number == SIGTERM) signalled_grace_ = kTerminationGrace;
  // A stopped rank would not act on it.
  if (notice.number == SIGINT || notice.number == SIGTERM) signal_ranks(SIGCONT);
  return notice.number;
}

// Returns whether any child is left.
bool Job::reap() {
  int status = 0;
  pid_t child = 0;
  while ((child = waitpid(-1, &status, WNOHANG)) > 0) {
    const auto rank = std::ranges::find(ranks_, child, &Rank::pid);
    if (rank != ranks_.end() && !rank->wait_status) {
      note_end(static_cast<int>(rank - ranks_.begin()), status);
    }
  }
  return child == 0;
}

void Job::note_end(int rank, int wait_status) {
  Rank& record = ranks_[static_cast<std::size_t>(rank)];
  record.wait_status = wait_status;
  record.ended_by_us =
      last_kill_signal_ != 0 && WIFSIGNALED(wait_status) &&
      (WTERMSIG(wait_status) == SIGTERM || WTERMSIG(wait_status) == last_kill_signal_);
  // The terminal signals this rank directly, so a Ctrl-C may end it before the notice has come.
  if (record.failed() && !record.leads_group && server_.respawner().has_any_left())
    forward_pending_signals();
  if (server_.rank_ended(rank, describe_end(wait_status), record.failed())) {
    // What a script has started would go on as that rank.
    if (record.leads_group) {
      kill(-record.pid, SIGKILL);
    } else {
      end_children_in(inherited_.group != 0 ? inherited_.group : getpgrp());
    }
    start_rank(rank);
    relay_.log(fmt::format("rank {} {}, and has been replaced", rank, describe_end(wait_status)));
    return;
  }
  if (!record.failed()) return;
  if (options_.keep_going) relay_.log(fmt::format("rank {} {}", rank, describe_end(wait_status)));
  if (first_failure_) return;
  first_failure_ = rank;
  if (!options_.keep_going) deadline_ = Clock::now() + kGrace;
}

void Job::forward_pending_signals() {
  kill(getppid(), kEchoSignal);
  pollfd notice{signal_pipe_.get(), POLLIN, 0};
  while (poll(&notice, 1, kLongestEcho.count()) > 0 && forward_signal() != kEchoSignal) {
  }
}

void Job::escalate() {
  last_kill_signal_ = last_kill_signal_ == 0 ? SIGTERM : SIGKILL;
  signal_ranks(last_kill_signal_);
  signal_ranks(SIGCONT);
  deadline_ = Clock::now() + kGrace;
}

void Job::signal_ranks(int number, bool from_terminal) const {
  for (const Rank& rank : ranks_) {
    if (rank.wait_status || (from_terminal && !rank.leads_group)) continue;
    rank.signal(number);
  }
}

void Job::Rank::signal(int number) const {
  if (!leads_group || kill(-pid, number) != 0) kill(pid, number);
}

// The first to exit may only have been quick to notice another's failure.
int Job::rank_at_fault() const {
  int rank = first_failure_.value_or(0);
  for (int hops = 0; hops < options_.ranks; ++hops) {
    const auto blamed = server_.blamed_by(rank);
    if (!blamed || !ranks_[static_cast<std::size_t>(*blamed)].failed()) break;
    rank = *blamed;
  }
  return rank;
}

void Job::finish() {
  end_descendants();
  int status = 0;
  if (first_failure_) {
    const int rank = rank_at_fault();
    const int wait_status = ranks_[static_cast<std::size_t>(rank)].wait_status.value_or(0);
    status = exit_status_of(wait_status);
    if (!options_.keep_going) {
      const auto blamed = server_.blamed_by(rank);
      relay_.log(fmt::format("rank {} {}{}{}", rank, describe_end(wait_status),
                             blamed && blamed != rank
                                 ? fmt::format(" after an error that named rank {}", *blamed)
                                 : "",
                             last_kill_signal_ != 0 ? ", so the other ranks were ended" : ""));
    }
  }

  // Nobody may be reading, so the user can still interrupt this.
  std::array watched{pollfd{relay_.finish(), POLLIN, 0}, pollfd{signal_pipe_.get(), POLLIN, 0}};
  while (poll(watched.data(), watched.size(), -1) < 0 || watched[0].revents == 0) {
    const int number = watched[1].revents != 0 ? forward_signal() : 0;
    if (number != SIGINT && number != SIGTERM) continue;
    if (poll(watched.data(), 1, kGrace.count()) <= 0) _exit(128 + number);
  }
  if (relay_.write_error() != 0) {
    dprintf(STDERR_FILENO, "yoke run: output was lost: %s\n", std::strerror(relay_.write_error()));
    if (status == 0) status = 1;
  }
  _exit(status);
}

}  // namespace yoke::cli
