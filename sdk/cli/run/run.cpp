// A killed process can't clean up, so `yoke run` is two processes that each clean up after the
// other. The launcher, which the user started, only forwards signals through a pipe. Its child, the
// supervisor (`rank-keeper` in ps), is the ranks' parent, and kills them all when that pipe closes.
// Both are subreapers, so a rank's own children can't escape.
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

[[noreturn]] void supervise(const RunOptions& options, InheritedState inherited,
                            detail::Descriptor signal_pipe) {
  try {
    prctl(PR_SET_NAME, "rank-keeper");  // With this name, `pkill -9 yoke` spares the supervisor.
    adopt_orphans();
    // The supervisor leaves the user's process group, so that it survives to clean up if that group
    // is killed. It stays if the group is outside this PID namespace, since a rank that reads the
    // terminal could not join that again.
    if (inherited.group != 0) setpgid(0, 0);
    Job(options, inherited, std::move(signal_pipe)).run();
  } catch (const std::exception& error) {
    end_descendants();
    fmt::print(stderr, "yoke run: {}\n", error.what());
  }
  _exit(1);
}

int pass_signals(pid_t supervisor, const sigset_t& signals, const detail::Descriptor& signal_pipe) {
  for (;;) {
    siginfo_t info{};
    const int number = sigwaitinfo(&signals, &info);
    if (number == SIGCHLD) {
      for (int status = 0; const pid_t child = std::max(waitpid(-1, &status, WNOHANG), 0);) {
        if (child != supervisor) continue;
        if (WIFSIGNALED(status)) end_descendants();
        return exit_status_of(status);
      }
    } else if (number > 0) {
      const SignalNotice notice{number, info.si_code == SI_KERNEL && number != SIGHUP};
      [[maybe_unused]] const ssize_t written = write(signal_pipe.get(), &notice, sizeof notice);
      if (number == SIGTSTP) raise(SIGSTOP);
    }
  }
}

}  // namespace

int run_job(const RunOptions& options) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGTSTP, SIGCONT,
                           SIGCHLD, kEchoSignal}) {
    sigaddset(&signals, number);
  }
  sigset_t blocked = signals;
  sigaddset(&blocked, SIGPIPE);
  sigaddset(&blocked, SIGTTOU);
  InheritedState inherited{{}, getpgrp()};
  signal(SIGCHLD, SIG_DFL);
  pthread_sigmask(SIG_BLOCK, &blocked, &inherited.signal_mask);
  adopt_orphans();

  Pipe signal_pipe = make_pipe();
  const pid_t supervisor = fork();
  if (supervisor < 0) detail::fail_system("start a process");
  if (supervisor == 0) {
    signal_pipe.write_end = {};
    supervise(options, inherited, std::move(signal_pipe.read_end));
  }
  signal_pipe.read_end = {};
  return pass_signals(supervisor, signals, signal_pipe.write_end);
}

std::string own_executable() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace yoke::cli
