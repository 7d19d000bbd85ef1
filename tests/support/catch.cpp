#include "support/catch.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

#include "support/memory.hpp"

namespace yoke::test {

void ensure(bool holds, const std::string& what, const char* file, int line) {
  if (!holds) throw std::logic_error(file + (":" + std::to_string(line)) + ": FAILED: " + what);
}

Error require_error(ErrorCode code, std::initializer_list<std::string> words,
                    const std::function<void()>& action) {
  const std::string wanted = std::string("expected ") + name_of(code);
  try {
    action();
  } catch (const Error& error) {
    const std::string message = error.what();
    std::string missing;
    for (const std::string& word : words) {
      if (message.find(word) == std::string::npos) missing.append(" with \"").append(word) += '"';
    }
    ensure(error.code() == code && missing.empty(),
           wanted + missing + ", but got " + name_of(error.code()) + ": " + message, __FILE__,
           __LINE__);
    return error;
  }
  throw std::logic_error("FAILED: nothing was thrown; " + wanted);
}

void skip(const std::string& reason) {
  std::printf("TEST SKIPPED: %s\n", reason.c_str());
  std::fflush(stdout);
  _exit(0);
}

void skip_beside_tsans_thread() {
#ifdef __SANITIZE_THREAD__
  skip("TSan has a thread that wakes by itself, so no process is ever idle");
#endif
}

void require_in_child(const std::function<bool()>& action) {
  // A sanitizer's allocator stays locked in the child if another thread was in it at the fork.
  wait_until(other_threads_are_asleep);
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);
    try {
      _exit(action() ? 0 : 1);
    } catch (const std::exception& error) {
      std::fprintf(stderr, "in the child: %s\n", error.what());
      _exit(2);
    }
  }
  int status = -1;
  waitpid(child, &status, 0);
  REQUIRE(status == 0);
}

bool throws(ErrorCode code, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.code() == code;
  }
  return false;
}

}  // namespace yoke::test
