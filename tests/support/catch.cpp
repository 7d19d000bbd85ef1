#include "support/catch.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

namespace yoke::test {

Error require_error(ErrorCode code, std::initializer_list<std::string> words,
                    const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    const std::string message = error.what();
    INFO(message);
    REQUIRE(std::string(name_of(error.code())) == name_of(code));
    for (const std::string& word : words) {
      INFO("expected in it: " << word);
      REQUIRE(message.find(word) != std::string::npos);
    }
    return error;
  }
  FAIL("nothing was thrown; expected " << name_of(code));
  std::abort();
}

void skip(const std::string& reason) {
  std::printf("TEST SKIPPED: %s\n", reason.c_str());
  std::fflush(stdout);
  _exit(0);
}

void require_in_child(const std::function<bool()>& action) {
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
