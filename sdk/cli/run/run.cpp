// A killed process can't clean up, so the launcher is two processes that each clean up after the
// other. The one that the user started only passes signals down a pipe. Its child, the keeper, is
// the ranks' parent, and ends them all when that pipe closes. Both adopt orphans, so a rank's own
// children can't slip away.
#include "cli/run/run.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "base/fail.hpp"
#include "cli/run/job.hpp"

namespace yoke::cli {
namespace {

[[noreturn]] void keep(const RunOptions& options, Inheritance inheritance,
                       detail::Descriptor lifeline) {
  try {
    prctl(PR_SET_NAME, "rank-keeper");  // So that `pkill -9 yoke` spares it.
    adopt_orphans();
    // Out of the user's group, so that killing the group leaves the keeper to clean up. A group
    // from outside this PID namespace could not be joined again by a rank that reads the terminal.
    if (inheritance.group != 0) setpgid(0, 0);
    Job(options, inheritance, std::move(lifeline)).run();
  } catch (const std::exception& error) {
    end_descendants();
    fmt::print(stderr, "yoke run: {}\n", error.what());
  }
  _exit(1);
}

int pass_signals(pid_t keeper, const sigset_t& signals, const detail::Descriptor& lifeline) {
  for (;;) {
    siginfo_t info{};
    const int number = sigwaitinfo(&signals, &info);
    if (number == SIGCHLD) {
      for (int status = 0; const pid_t child = std::max(waitpid(-1, &status, WNOHANG), 0);) {
        if (child != keeper) continue;
        if (WIFSIGNALED(status)) end_descendants();
        return exit_status_of(status);
      }
    } else if (number > 0) {
      const SignalNotice notice{number, info.si_code == SI_KERNEL && number != SIGHUP};
      [[maybe_unused]] const ssize_t written = write(lifeline.get(), &notice, sizeof notice);
      if (number == SIGTSTP) raise(SIGSTOP);
    }
  }
}

}  // namespace

int run_job(const RunOptions& options) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number :
       {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGTSTP, SIGCONT, SIGCHLD}) {
    sigaddset(&signals, number);
  }
  sigset_t blocked = signals;
  sigaddset(&blocked, SIGPIPE);
  sigaddset(&blocked, SIGTTOU);
  Inheritance inheritance{{}, getpgrp()};
  signal(SIGCHLD, SIG_DFL);
  pthread_sigmask(SIG_BLOCK, &blocked, &inheritance.signal_mask);
  adopt_orphans();

  Pipe lifeline = make_pipe();
  const pid_t keeper = fork();
  if (keeper < 0) detail::fail_system("start a process");
  if (keeper == 0) {
    lifeline.write_end = {};
    keep(options, inheritance, std::move(lifeline.read_end));
  }
  lifeline.read_end = {};
  return pass_signals(keeper, signals, lifeline.write_end);
}

std::string own_executable() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace yoke::cli
