// What one host knows about every rank of a communicator.
#pragma once

#include "topology/topology.hpp"
#include "transport/process_table.hpp"

namespace yoke::detail {

// By the steady clock, which the processes of a host share.
inline std::int64_t clock_now() {
  return std::chrono::steady_clock::now().time_since_epoch().count();
}
inline Seconds age_of(std::int64_t time) {
  return std::chrono::steady_clock::duration(clock_now() - time);
}

// A view of the board, for any thread. It sees this host's ranks as they are, and the others as
// last reported.
class MembershipView {
 public:
  // `processes` has the process of each rank. `timeout` is in seconds. All outlive this.
  MembershipView(const ProcessTable& commons, const ShmSegment& board, const Topology& topology,
                 const std::vector<int>& processes, int rank, const std::atomic<double>& timeout);

  std::uint32_t marks(int rank) const;
  bool is_gone(int rank) const { return (marks(rank) & (kLeft | kDead)) != 0; }
  bool has_died(int rank) const { return (marks(rank) & (kLeft | kDead)) == kDead; }
  std::uint64_t finished(int rank) const;
  // Those that a rank has long been waiting for. One that was stopped in a wait waits for nobody.
  Ranks awaited_by(int rank) const;

  template <class Test>
  Ranks ranks_where(const Test& test) const {
    Ranks found;
    for (int rank = 0; rank < topology_.ranks(); ++rank) {
      if (test(rank)) found.push_back(rank);
    }
    return found;
  }

  // The rest is for a communicator across hosts.

  StatusReport::Entry entry(int rank) const;
  // Whether its host has left an inquiry unanswered, or the way there has broken.
  bool is_silent(int rank) const;
  // Those that keep that collective from finishing.
  Ranks blockers(std::uint64_t sequence) const;

  std::string excuse(int rank) const;
  void set_excuse(int rank, std::string_view text) const;

  // The one with the highest ballot.
  std::optional<Proposal> motion() const;
  std::uint32_t best_ballot() const {
    return static_cast<std::uint32_t>(board_.minutes().best_motion.load() >> 32);
  }
  void enter(const Proposal& motion) const;

  StatusReport report() const;
  // All of it but the alarm.
  void enter(int host, const StatusReport& report) const;

 private:
  const Seat* seat_of(int rank) const {
    return topology_.together(rank, rank_) ? &board_.seat(topology_.seat_of(rank)) : nullptr;
  }
  std::uint64_t long_wait(const Seat& seat, LongWait::In in) const;
  Seconds longest_silence() const;

  const ProcessTable& commons_;
  const ShmSegment& board_;
  const Topology& topology_;
  const std::vector<int>& processes_;
  const int rank_;
  const std::atomic<double>& timeout_;
  const std::int64_t opened_ = clock_now();
};

}  // namespace yoke::detail
