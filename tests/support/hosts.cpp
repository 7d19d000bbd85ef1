#include "support/hosts.hpp"

#include <fmt/ranges.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <numeric>

#include "base/format.hpp"
#include "support/catch.hpp"
#include "support/file_store.hpp"

namespace yoke::test {
namespace {

std::string job_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) throw std::logic_error("FAILED: this needs a job that has hosts");
  return value;
}

FileStore job_notes() { return {job_variable("HOSTS_STORE"), "note"}; }

void change_network(const std::string& action) {
  const std::string command = R"("$TEST_PYTHON" "$TEST_ON_HOSTS" )" + action;
  ensure(std::system(command.c_str()) == 0, "on_hosts.py " + action, __FILE__, __LINE__);
}

}  // namespace

void cut_off(const std::vector<int>& hosts, How how) {
  constexpr std::array kWords = {"silently", "link_down", "reset"};
  change_network(
      fmt::format("cut {} {}", kWords.at(static_cast<std::size_t>(how)), fmt::join(hosts, ",")));
}

void mend() { change_network("mend"); }

std::string address_of_host(int host) { return fmt::format("10.77.0.{}", host + 1); }

long bytes_sent() {
  long bytes = 0;
  ENSURE(std::ifstream("/sys/class/net/eth0/statistics/tx_bytes") >> bytes);
  return bytes;
}

void leave_note(const std::string& name, const std::string& text) { job_notes().set(name, text); }

std::string await_note(const std::string& name) {
  const auto text = job_notes().get(name, 60);
  if (!text) throw std::logic_error(fmt::format("FAILED: nobody left the note \"{}\"", name));
  return *text;
}

void meet(const std::string& name, std::vector<int> ranks) {
  if (ranks.empty()) {
    ranks.resize(std::stoul(job_variable("YOKE_WORLD_SIZE")));
    std::iota(ranks.begin(), ranks.end(), 0);
  }
  const auto arrival = [&](const auto& rank) { return fmt::format("rank {} at {}", rank, name); };
  leave_note(arrival(job_variable("YOKE_RANK")));
  for (const int rank : ranks) await_note(arrival(rank));
}

}  // namespace yoke::test
