// Tests whose body runs on every rank of a real job.
#pragma once

#include <yoke/yoke.hpp>

#include <filesystem>
#include <functional>

#include "support/catch.hpp"

namespace yoke::test {

using Ranks = std::vector<int>;

struct Job {
  int ranks;
  int lost = 0;  // How many are expected never to reach the end of the body.
  // The host of each rank, as {0, 0, 1, 1}. Each is a network namespace: see hosts.hpp. The test
  // skips where those aren't allowed. A rank that is left stopped counts as lost.
  std::vector<int> hosts = {};
  int seconds = 240;  // Its deadline.
  int respawns = 0;   // On one host, the N of `--respawn`. A replacement runs the body too.
};

// Starts this test case again as each rank under `yoke run --keep-going` or on its host, where only
// this call's `body` runs. So a test case may call it in a loop, but has no sections and no other
// effects.
void on_each_process(const Job& job, const std::function<void(int rank)>& body);
// The same for several jobs that run side by side.
void on_jobs_at_once(const std::vector<Job>& jobs, const std::function<void(int rank)>& body);
// As the first, with a communicator on the cpu device.
void on_each_rank(const Job& job, const std::function<void(Communicator& world)>& body);

// Runs `body` on a thread for each device, as the ranks of one communicator. Catch's own macros are
// not for threads, so the body uses ENSURE.
using Body = std::function<void(Communicator& world)>;
void on_each_thread(const std::vector<Device>& devices, const Body& body);
void on_each_thread(std::vector<Communicator> ranks, const Body& body);
// Runs it on the cpu device, first with threads as ranks and then with processes.
void on_threads_and_processes(int ranks, const Body& body);
// Whether this process is a rank of a job, and not the test that starts them.
bool is_rank();

// Whether this process is a replacement that `yoke run --respawn` has started.
bool is_replacement();

// A folder that the test makes and removes, and that the ranks of its jobs find.
struct JobFolder {
  JobFolder();
  JobFolder(const JobFolder&) = delete;
  JobFolder& operator=(const JobFolder&) = delete;
  ~JobFolder();

  std::filesystem::path path;
};

// All ranks call this. The victim is killed once the others have all finished their earlier calls,
// which across hosts not even a barrier ensures. It makes no collective call.
void kill_rank(Communicator& world, int victim);
// Sends this process a signal, from a timer.
void raise_after(int signal, long microseconds);

// A further communicator, with its own timeout.
Communicator join(const char* timeout = "120", const std::string& on = "cpu");

}  // namespace yoke::test
