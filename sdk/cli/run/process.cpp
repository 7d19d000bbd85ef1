#include "cli/run/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/text.hpp"

namespace yoke::cli {
namespace {

// Returns only if the program can't be run.
void exec_rank(const Launch& launch) {
  if (launch.leads_group || launch.inherited.group != 0)
    setpgid(0, launch.leads_group ? 0 : launch.inherited.group);
  if (launch.processors) sched_setaffinity(0, sizeof(cpu_set_t), &*launch.processors);
  const int nothing = launch.reads_input ? -1 : open("/dev/null", O_RDONLY | O_CLOEXEC);
  if (nothing >= 0) dup2(nothing, STDIN_FILENO);
  dup2(launch.output, STDOUT_FILENO);
  dup2(launch.errors, STDERR_FILENO);
  for (const auto& [name, value] : launch.variables) setenv(name.c_str(), value.c_str(), 1);
  std::vector<char*> arguments;
  arguments.reserve(launch.command.size() + 1);
  for (const std::string& word : launch.command)
    arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  pthread_sigmask(SIG_SETMASK, &launch.inherited.signal_mask, nullptr);
  execvp(arguments[0], arguments.data());
}

std::vector<pid_t> children() {
  std::vector<pid_t> found;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error); !error && entry != end(entry);
       entry.increment(error)) {
    const auto pid = detail::parse_integer(entry->path().filename().native());
    if (!pid) continue;
    std::string line;
    std::ifstream file(entry->path() / "stat");
    std::getline(file, line, '\0');
    // "pid (name) state parent ...", where the name may hold anything.
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    fields.imbue(std::locale::classic());
    char state = 0;
    pid_t parent = 0;
    if (fields >> state >> parent && parent == getpid()) found.push_back(static_cast<pid_t>(*pid));
  }
  return found;
}

// Kills and reaps the children that pass the test, and returns whether there were any. Only
// children are signalled, since their ids can't pass to another process before they are reaped.
template <class Test>
bool end_children(const Test& test) {
  std::vector<pid_t> killed = children();
  std::erase_if(killed, [&](pid_t child) { return !test(child) || kill(child, SIGKILL) != 0; });
  for (const pid_t child : killed) waitpid(child, nullptr, 0);
  return !killed.empty();
}

}  // namespace

Started start_process(const Launch& launch) {
  Pipe report = make_pipe();
  Started started{detail::fork_bound_child(), 0};
  if (started.pid == 0) {
    exec_rank(launch);
    const int error = errno;
    _exit(write(report.write_end.get(), &error, sizeof error) < 0 ? 1 : 127);
  }
  report.write_end = {};
  if (read(report.read_end.get(), &started.error, sizeof started.error) <= 0) started.error = 0;
  return started;
}

int exit_status_of(int wait_status) {
  return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

// In both of these, each death makes the next generation children.
void end_descendants() {
  for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped == 0 && !end_children([](pid_t) { return true; })) return;
  }
}

void end_children_in(pid_t group) {
  while (end_children([group](pid_t child) { return getpgid(child) == group; })) {
  }
}

}  // namespace yoke::cli
