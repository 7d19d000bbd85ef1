#include "support/ranks.hpp"

#if __has_include(<catch2/interfaces/catch_interfaces_capture.hpp>)
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#endif

#include <fmt/ranges.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <filesystem>
#include <numeric>
#include <thread>

#include "base/format.hpp"
#include "support/file_store.hpp"

namespace yoke::test {
namespace {

constexpr const char* kDone = "<rank finished>";
constexpr int kNoNamespaces = 77;  // An exit status of on_hosts.py.

// This test's name as Catch's command line takes it.
std::string own_test_name() {
  std::string name;
  for (const char letter : Catch::getResultCapture().getCurrentTestName()) {
    if (letter == ',' || letter == '[' || letter == ']') name += '\\';
    name += letter;
  }
  return name;
}

int occurrences(const std::string& text, const std::string& word) {
  int count = 0;
  for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
  return count;
}

int number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return std::stoi(text != nullptr ? text : "");
}

// The shell's words for what starts the ranks.
std::string launcher_of(const Job& job) {
  if (job.hosts.empty()) {
    setenv("TEST_LAUNCHER", YOKE_COMMAND, 1);
    return fmt::format(
        R"($TEST_EMULATOR "$TEST_LAUNCHER" run -n {} --keep-going --respawn {} -- $TEST_EMULATOR)",
        job.ranks, job.respawns);
  }
  REQUIRE(std::ssize(job.hosts) == job.ranks);
  setenv("TEST_PYTHON", PYTHON_COMMAND, 1);
  setenv("TEST_ON_HOSTS", TEST_FILES "/../scripts/on_hosts.py", 1);
  return fmt::format(R"("$TEST_PYTHON" "$TEST_ON_HOSTS" ranks {})", fmt::join(job.hosts, ","));
}

FILE* launch(const Job& job, int number) {
  setenv("TEST_PROGRAM", std::filesystem::read_symlink("/proc/self/exe").c_str(), 1);
  if (std::getenv("TEST_OVER_UCX") != nullptr) {
    setenv("YOKE_TRANSPORT", "ucx", 1);
    setenv("YOKE_INTERFACE", "lo", 1);
  }
  setenv("TEST_NAME", own_test_name().c_str(), 1);
  const std::string command = fmt::format(
      R"(TEST_JOB={} exec timeout -k 5 {} {} "$TEST_PROGRAM" "$TEST_NAME" 2>&1 </dev/null)", number,
      job.seconds, launcher_of(job));
  FILE* pipe = popen(command.c_str(), "r");
  REQUIRE(pipe != nullptr);
  return pipe;
}

void judge(const Job& job, int number, FILE* pipe) {
  std::string output;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
  const int status = pclose(pipe);
  if (std::getenv("TEST_SHOW_OUTPUT") != nullptr) std::fputs(output.c_str(), stdout);
  if (!job.hosts.empty() && WEXITSTATUS(status) == kNoNamespaces) skip(output);
  if (output.find("was built without it") != std::string::npos) skip("this build has no UCX");

  INFO("job " << number << " of " << job.ranks << " ranks:\n" << output);
  REQUIRE(occurrences(output, "FAILED") + occurrences(output, "Sanitizer") == 0);
  REQUIRE(occurrences(output, kDone) == job.ranks - job.lost);
  if (job.lost == 0) REQUIRE(status == 0);
}

}  // namespace

void on_each_process(const Job& job, const std::function<void(int rank)>& body) {
  on_jobs_at_once({job}, body);
}

void on_jobs_at_once(const std::vector<Job>& jobs, const std::function<void(int rank)>& body) {
  static std::string current_test;
  static int calls = 0;
  if (current_test != own_test_name()) calls = 0;
  current_test = own_test_name();
  const int number = calls++;

  const char* wanted = std::getenv("TEST_JOB");
  if (wanted == nullptr) {
    std::vector<FILE*> pipes(jobs.size());
    std::ranges::transform(jobs, pipes.begin(),
                           [&](const Job& job) { return launch(job, number); });
    for (std::size_t i = 0; i < jobs.size(); ++i) judge(jobs[i], number, pipes[i]);
    return;
  }
  if (std::stoi(wanted) != number) return;
  body(number_in("YOKE_RANK"));
  std::puts(kDone);
  std::fflush(stdout);
}

void on_each_rank(const Job& job, const std::function<void(Communicator& world)>& body) {
  on_each_process(job, [&](int rank) {
    Communicator world = join();
    REQUIRE(world.rank() == rank);
    REQUIRE(world.size() == job.ranks);
    body(world);
  });
}

bool is_rank() { return std::getenv("TEST_JOB") != nullptr; }

bool is_replacement() { return number_in("YOKE_RESPAWN_COUNT") != 0; }

void on_each_thread(std::vector<Communicator> ranks, const Body& body) {
  std::vector<std::string> failures(ranks.size());
  std::vector<std::thread> threads;
  threads.reserve(ranks.size());
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    threads.emplace_back([&, i] {
      try {
        Communicator world = std::move(ranks[i]);
        body(world);
      } catch (const std::exception& error) {
        failures[i] = fmt::format("thread {}: {}\n", i, error.what());
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  REQUIRE(std::accumulate(failures.begin(), failures.end(), std::string()) == "");
}

void on_each_thread(const std::vector<Device>& devices, const Body& body) {
  if (is_rank()) return;
  setenv("YOKE_TIMEOUT", "120", 1);
  on_each_thread(Communicator::for_threads(devices), body);
}

void on_threads_and_processes(int ranks, const Body& body) {
  on_each_thread(std::vector(ranks, device("cpu")), body);
  on_each_rank({ranks}, body);
}

JobFolder::JobFolder() {
  if (!is_rank()) {
    path = std::filesystem::temp_directory_path() / fmt::format("yoke-test-{}", getpid());
    std::filesystem::create_directory(path);
    setenv("TEST_JOB_FOLDER", path.c_str(), 1);
  }
  if (const char* folder = std::getenv("TEST_JOB_FOLDER")) path = folder;
}

JobFolder::~JobFolder() {
  std::error_code ignored;
  if (!is_rank()) std::filesystem::remove_all(path, ignored);
}

void kill_rank(Communicator& world, int victim) {
  char nothing = 0;
  const View message{&nothing, 1, DType::u8};
  if (world.rank() == victim) {
    for (int others = 1; others < world.size(); ++others) world.recv(message, any_source);
    raise(SIGKILL);
  }
  try {
    world.send(message, victim);
  } catch (const Error& error) {
    // The victim may die before it has acknowledged the message.
    if (error.code() != ErrorCode::peer_failed) throw;
  }
}

void raise_after(int signal, long microseconds) {
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = signal;
  timer_t timer{};
  REQUIRE(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
  const itimerspec when{{}, {microseconds / 1000000, microseconds % 1000000 * 1000}};
  timer_settime(timer, 0, &when, nullptr);
}

Communicator join(const char* timeout, const std::string& on) {
  setenv("YOKE_TIMEOUT", timeout, 1);
  const char* folder = std::getenv("HOSTS_STORE");
  if (folder == nullptr) return Communicator::from_environment(device(on));
  FileStore store(folder, "join");
  return Communicator::from_store(device(on), store, number_in("YOKE_RANK"),
                                  number_in("YOKE_WORLD_SIZE"));
}

}  // namespace yoke::test
