// Keeps the hosts of a communicator informed about each other's ranks.
#pragma once

#include "membership/consensus_state.hpp"
#include "membership/error_state.hpp"

namespace yoke::detail {

// One rank's part, which runs on the network's thread.
//
// A host's leader is its lowest rank that is present and running. It keeps a connection to one rank
// of each other host, and sends it a StatusReport whenever a local rank leaves, dies, fails or
// votes. Each rank's progress is sent only on request, so a healthy job sends nothing.
// The detector runs only when its port is woken, and for a short while after there has been news.
class FailureDetector {
 public:
  FailureDetector(Transport& transport, const MembershipView& view, ErrorState& errors,
                  const ConsensusState& consensus);
  ~FailureDetector() { port_.on_tick(nullptr); }

  // Sends the rank's final report, and closes its port.
  void leave() noexcept;

  // Whether a departed remote rank's last packets have arrived. The report that it has gone
  // takes another way, and may arrive first. Any thread may call this.
  bool is_drained(int rank);
  // Takes back one fence against each of these ranks, once that has `kKnowsDecision`.
  void unfence_when_informed(Ranks fenced);

 private:
  // The rank of another host to which this one reports while it leads.
  struct Contact {
    int rank = -1;
    Time unanswered = {};  // Since when it has owed a pong.
  };
  struct DrainPing {
    std::uint64_t number;
    Time sent;
  };

  bool tick(bool exiting);
  bool is_leader() const;
  StatusReport report() const;
  void read_reports();
  void unfence_informed();
  bool classify(int rank);
  void lead(StatusReport own);
  bool is_reachable(int rank) const;
  int reachable_on(int host, int first) const;
  int keep_contact(int host);
  void send(int rank, const Bytes& report) {
    port_.send(TrafficClass::control, rank, Packet::of(report));
  }
  Bytes send_final_reports();

  Transport& transport_;
  const RankTable& ranks_;
  Port& port_;
  const MembershipView& view_;
  ErrorState& errors_;
  const ConsensusState& consensus_;
  std::vector<Contact> contacts_;      // One for each host.
  std::map<int, std::uint64_t> told_;  // The digest of the last report to each rank.
  Ranks suspects_;                     // Their connections have broken, or their processes ended.
  std::uint64_t losses_seen_ = 0;
  Time requested_ = {};          // When this rank last asked for reports.
  const std::uint64_t no_news_;  // The digest of a host on which nothing has happened.
  std::uint64_t digest_;         // Of the last tick.
  Deadline following_up_{Seconds(0)};

  std::mutex mutex_;
  std::map<int, DrainPing> drain_pings_;
  Ranks fenced_;
};

}  // namespace yoke::detail
