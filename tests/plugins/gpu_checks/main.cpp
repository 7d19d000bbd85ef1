// With a check's name, runs it. With none, lists them.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <map>

#include "checks.hpp"

namespace {

// Several of the checks fail by waiting for ever.
constexpr unsigned kDeadline = 60;

std::map<std::string_view, void (*)()>& all() {
  static std::map<std::string_view, void (*)()> instance;
  return instance;
}

}  // namespace

bool checks::add(const char* name, void (*check)()) { return all().emplace(name, check).second; }

void checks::require(bool holds, const char* condition, const char* file, int line) {
  if (holds) return;
  std::fprintf(stderr, "%s:%d: false: %s\n", file, line, condition);
  _exit(1);
}

int checks::status_of(int child) {
  int status = 0;
  REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
  return status;
}

int main(int argc, char** argv) {
  if (argc == 1) {
    for (const auto& [name, check] : all()) std::puts(name.data());
    return 0;
  }
  alarm(kDeadline);
  all().at(argv[1])();
}
