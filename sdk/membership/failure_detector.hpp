// Keeps the hosts of a communicator informed about each other.
#pragma once

#include "transport/net/port.hpp"

namespace yoke::detail {

class Group;

// One rank's part, which runs on the network's thread.
//
// A host's leader is its lowest rank that is there and running. It keeps a link to one rank of each
// other host, and reports whenever a rank of its own leaves, dies, fails or shrinks. How far each
// has come is sent only on inquiry, so a healthy job's links carry nothing but pings.
class FailureDetector {
 public:
  FailureDetector(Group& group, Port& port);
  FailureDetector(const FailureDetector&) = delete;
  FailureDetector& operator=(const FailureDetector&) = delete;
  ~FailureDetector() { port_.on_tick(nullptr); }

  // Makes the rank's last report, and closes its port.
  void take_leave() noexcept;

  // For any thread, about a rank of another host that is gone: whether all that it sent has
  // arrived. The news of its going takes another way, and may be here first.
  bool has_said_all(int rank);

 private:
  using Time = std::int64_t;
  // This rank's link to another host, while it leads.
  struct Contact {
    int target = -1;
    Time unanswered = 0;  // Since when the target has owed a pong.
  };
  struct LastPing {
    std::uint64_t number;
    Time sent;
  };

  void tend(bool exiting);
  bool leads() const;
  void read_reports();
  void judge_connections();
  bool judge(int rank);
  void lead();
  bool is_reachable(int rank) const;
  int target_on(int host, int first_seat) const;
  int watch(int host);
  void send(int rank, const Bytes& report);
  Bytes report_going();

  Group& group_;
  Port& port_;
  const Time opened_;
  std::vector<Contact> contacts_;
  std::map<int, std::uint64_t> told_;  // The gist of the last report to each rank.
  std::vector<int> suspects_;          // Their connections have broken, or their processes ended.
  std::uint64_t losses_seen_ = 0;
  Time inquired_ = 0;

  std::mutex mutex_;
  std::map<int, LastPing> last_pings_;
};

}  // namespace yoke::detail
