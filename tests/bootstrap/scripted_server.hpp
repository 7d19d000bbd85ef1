// A launcher's server whose answers are fixed beforehand, and damage to such answers.
#pragma once

#include <sys/socket.h>

#include <array>
#include <random>

#include "os/handles.hpp"
#include "support/catch.hpp"

namespace yoke::test {

class ScriptedServer {
 public:
  enum class Then { closes, is_silent };

  explicit ScriptedServer(const std::string& answers, Then then = Then::closes) {
    std::array<int, 2> ends{};
    ENSURE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
    own_ = detail::Descriptor(ends[0]);
    client_ = detail::Descriptor(ends[1]);
    say(answers);
    if (then == Then::closes) shutdown(own_.get(), SHUT_WR);
  }

  detail::Descriptor client() { return std::move(client_); }

  void say(const std::string& bytes) const {
    ENSURE(send(own_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT) == std::ssize(bytes));
  }

  // Returns what the client has sent since the last call.
  std::string heard() const {
    std::string bytes(65536, '\0');
    bytes.resize(std::max<ssize_t>(0, recv(own_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT)));
    return bytes;
  }

 private:
  detail::Descriptor own_;
  detail::Descriptor client_;
};

// Gives `client` many damaged copies of `answers`. It may throw only Errors, and must for some.
inline void fuzz_answers(const std::string& answers,
                         const std::function<void(detail::Descriptor)>& client) {
  constexpr int kTrials = 3000;
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::string damaged = answers;
    for (auto edits = 1 + random() % 3; edits > 0 && !damaged.empty(); --edits) {
      const std::size_t at = random() % damaged.size();
      const std::array<std::string, 5> patches = {
          "", std::string(1, static_cast<char>(random())), std::string(1, "0f \n=-"[random() % 6]),
          std::string(random() % 5000, damaged[at]), answers.substr(random() % answers.size(), 40)};
      damaged.replace(at, random() % 3, patches[random() % patches.size()]);
    }
    ScriptedServer server(damaged);
    try {
      client(server.client());
    } catch (const Error& error) {
      REQUIRE(error.code() != ErrorCode::timeout);
      ++refused;
    }
  }
  REQUIRE(refused > kTrials / 4);
  REQUIRE(refused < kTrials);
}

}  // namespace yoke::test
