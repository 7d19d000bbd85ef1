#include "support/ranks.hpp"

#if __has_include(<catch2/interfaces/catch_interfaces_capture.hpp>)
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#endif

#include <cstdio>
#include <filesystem>

#include "base/format.hpp"

namespace yoke::test {
namespace {

constexpr const char* kDone = "<rank finished>";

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

void launch(Job job, int number) {
  setenv("TEST_LAUNCHER", YOKE_COMMAND, 1);
  setenv("TEST_PROGRAM", std::filesystem::read_symlink("/proc/self/exe").c_str(), 1);
  setenv("TEST_NAME", own_test_name().c_str(), 1);
  const std::string command =
      fmt::format(R"(TEST_JOB={} exec timeout -k 5 240 "$TEST_LAUNCHER" run -n {} --keep-going -- )"
                  R"("$TEST_PROGRAM" "$TEST_NAME" 2>&1 </dev/null)",
                  number, job.ranks);
  FILE* pipe = popen(command.c_str(), "r");
  REQUIRE(pipe != nullptr);
  std::string output;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
  const int status = pclose(pipe);

  INFO("job " << number << " of " << job.ranks << " ranks:\n" << output);
  REQUIRE(occurrences(output, "FAILED") + occurrences(output, "Sanitizer") == 0);
  REQUIRE(occurrences(output, kDone) == job.ranks - job.lost);
  if (job.lost == 0) REQUIRE(status == 0);
}

}  // namespace

void on_each_process(Job job, const std::function<void(int rank)>& body) {
  static std::string current_test;
  static int calls = 0;
  if (current_test != own_test_name()) calls = 0;
  current_test = own_test_name();
  const int number = calls++;

  const char* wanted = std::getenv("TEST_JOB");
  if (wanted == nullptr) return launch(job, number);
  if (std::stoi(wanted) != number) return;
  const char* rank = std::getenv("YOKE_RANK");
  body(std::stoi(rank != nullptr ? rank : ""));
  std::puts(kDone);
  std::fflush(stdout);
}

void on_each_rank(Job job, const std::function<void(Communicator& world)>& body) {
  on_each_process(job, [&](int rank) {
    Communicator world = join();
    REQUIRE(world.rank() == rank);
    REQUIRE(world.size() == job.ranks);
    body(world);
  });
}

Communicator join(const char* timeout) {
  setenv("YOKE_TIMEOUT", timeout, 1);
  return Communicator::from_environment(device("cpu"));
}

}  // namespace yoke::test
