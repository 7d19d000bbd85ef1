// The status of every rank of a communicator, which each host keeps in shared memory. Local ranks
// write their own, and those of remote ranks are as their hosts last reported them.
#pragma once

#include "membership/status_report.hpp"
#include "transport/transport.hpp"

namespace yoke::detail {

// The processes of a host share this clock.
using Time = std::chrono::steady_clock::time_point;
inline Time now() { return std::chrono::steady_clock::now(); }
inline Seconds age_of(Time time) { return now() - time; }

// Sets the word to `value` unless it is greater already.
template <class Number>
void raise_to(std::atomic<Number>& word, Number value) {
  for (Number seen = word.load(); seen < value && !word.compare_exchange_weak(seen, value);) {
  }
}

enum class WaitingIn { collective, transfer };

// Any thread may call any method.
class MembershipView {
 public:
  struct SharedStatus : BasicRankStatus<std::atomic> {
    std::atomic<Time> asked;      // When its host was first asked for a report that it still owes.
    std::atomic<bool> has_error;  // Its host has reported that it knows the communicator's error.
    std::atomic<bool> is_to_exclude;  // Its host is being asked to set kExcluded.
  };
  // What only a local rank has, on cache lines of its own.
  struct alignas(kLinePair) LocalStatus {
    // Whom the rank has been waiting for, for at least half of its timeout.
    struct LongWait {
      std::atomic<std::uint64_t> ranks;  // A LocalRankSet, or across hosts 1 + the first rank.
      std::atomic<Time> noted;
    };
    std::atomic<std::uint64_t> finished;
    std::atomic<bool> has_detector;
    std::array<LongWait, 2> waits;
  };

  static std::size_t shared_bytes(GroupShape shape);
  MembershipView(Transport& transport, Seconds timeout);

  Seconds timeout() const { return timeout_.load(std::memory_order_relaxed); }
  // Errors say by this name which timeout has passed. It is a string literal.
  const char* timeout_name() const { return timeout_name_; }
  void set_timeout(Seconds timeout, const char* name) {
    timeout_ = timeout;
    timeout_name_ = name;
  }

  SharedStatus& shared_status(int rank) const { return statuses_[rank]; }
  SharedStatus& own() const { return statuses_[ranks_.own]; }
  LocalStatus& own_local() const { return locals_[index_of(ranks_.own_local)]; }
  // The local ranks that have destroyed the communicator.
  SharedLocalRankSet& left() const { return shared_.left; }
  // Asks for fresh reports from all hosts, which sets `wants_reports` until the request is sent.
  void request_reports() const {
    if (!shared_.wants_reports.exchange(true)) transport_.announce();
  }
  std::atomic<bool>& wants_reports() const { return shared_.wants_reports; }

  RankStatus status(int rank) const;
  std::uint32_t flags(int rank) const;
  std::uint64_t finished(int rank) const;
  // A rank may send and then exit, so a caller polls once more after seeing this.
  bool is_gone(int rank) const { return (flags(rank) & (kLeft | kDead)) != 0; }
  bool has_died(int rank) const { return (flags(rank) & (kLeft | kDead)) == kDead; }
  bool is_unreachable(int rank) const { return (flags(rank) & kUnreachable) != 0; }
  LocalRankSet gone_local() const;
  // For how long the rank's failure detector has been unable to run.
  Seconds since_heartbeat(LocalRank rank) const;
  // Whether the rank's connection has broken, or its host has left a request unanswered.
  bool is_silent(int rank) const;

  // A wait calls these two on every tick. The first says whether it has waited too long for `rank`,
  // or for any if that is negative; if it `needs_all` hosts, the silence of any counts. The second
  // lets a timeout on another rank look past this one, to the ranks that it waits for itself.
  bool is_overdue(int rank, Seconds waited, bool needs_all) const;
  void note_wait(WaitingIn in, std::span<const int> ranks, Seconds waited) const;
  void end_wait(WaitingIn in) const {
    std::atomic<std::uint64_t>& ranks = own_local().waits[static_cast<std::size_t>(in)].ranks;
    if (ranks.load(std::memory_order_relaxed) != 0) ranks = 0;
  }
  // The ranks that `rank` has long been waiting for. One that was stopped waits for nobody.
  Ranks awaited_by(int rank) const;

  // Gives kExcluded to those of the ranks that have yet to call `shrink`. Only a rank's own host
  // knows whether it has, so for a remote rank this is a request.
  void exclude(const Ranks& ranks) const;

  // The rest is for a communicator that spans hosts.

  // The remote ranks that were passed to `exclude` on this host.
  Ranks to_exclude() const;
  // The ranks that keep that collective from finishing.
  Ranks blockers(std::uint64_t sequence) const;
  // Why the rank last refused a collective.
  std::string refusal(int rank) const;
  void set_refusal(int rank, std::string_view reason) const;
  // These write and read the statuses and refusals of a report.
  StatusReport report() const;
  void merge(int host, const StatusReport& report) const;

 private:
  struct Shared {
    SharedLocalRankSet left;
    std::atomic<bool> wants_reports;
  };
  // It may be rewritten while it is read.
  using SharedRefusal = std::array<std::atomic<char>, sizeof(StatusReport::Refusal)>;

  const LocalStatus& local(int rank) const {
    return locals_[index_of(ranks_.topology.local_rank(rank))];
  }
  std::uint64_t long_wait(int rank, WaitingIn in) const;
  Seconds longest_silence() const { return std::min(Seconds(1.5), 0.4 * timeout()); }

  const Transport& transport_;
  const RankTable& ranks_;
  std::atomic<Seconds> timeout_;
  std::atomic<const char*> timeout_name_{"YOKE_TIMEOUT"};
  const Time opened_ = now();
  Shared& shared_;
  LocalStatus* const locals_;
  SharedStatus* const statuses_;
  SharedRefusal* const refusals_;
};

}  // namespace yoke::detail
