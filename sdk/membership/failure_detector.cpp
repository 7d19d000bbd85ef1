#include "membership/failure_detector.hpp"

namespace yoke::detail {
namespace {

// A leader or a contact that has shown no life for this long is passed over.
constexpr Seconds kLongestPause = HostMonitor::kLongestPause;
// This is long enough to see that a leader or a contact has stopped before passing news on.
constexpr Seconds kFollowUp{2};
// A contact that has been quiet for this long is pinged.
constexpr Seconds kLongestIdle{0.5};
// What a process has sent before its death gets this long to arrive.
constexpr Seconds kWaitForLastPackets{0.25};
// After a connection breaks, the rank's own host gets this long to show that it has died.
constexpr Seconds kWaitForDeath{0.5};
constexpr Seconds kLongestRequestInterval{0.25};

// The digest changes with whatever other hosts have to hear at once, and is never 0.
std::uint64_t digest_of(const StatusReport& report) {
  std::uint64_t digest = mix(report.error ? 1 : 2, report.proposal ? report.proposal->ballot : 0);
  for (const RankStatus& one : report.statuses) {
    digest = mix(mix(mix(mix(mix(digest, one.flags), one.promised), one.accepted), one.refused),
                 one.lost);
  }
  if (report.to_exclude) {
    for (const std::uint64_t word : report.to_exclude->words) digest = mix(digest, word);
  }
  return digest | 1;
}

}  // namespace

FailureDetector::FailureDetector(Transport& transport, const MembershipView& view,
                                 ErrorState& errors, const ConsensusState& consensus)
    : transport_(transport),
      ranks_(transport.ranks),
      port_(*transport.port()),
      view_(view),
      errors_(errors),
      consensus_(consensus),
      contacts_(ranks_.topology.hosts()),
      no_news_(digest_of({.statuses = std::vector<RankStatus>(ranks_.shape.local_ranks)})),
      digest_(no_news_) {
  view_.own_local().has_detector = true;
  port_.on_tick([this](bool exiting) { return tick(exiting); });
  port_.wake();
}

// Returns whether there is more to do.
bool FailureDetector::tick(bool exiting) {
  read_reports();
  if (exiting) {
    view_.own().flags |= kDead;
    transport_.announce();
    send_final_reports();
    return false;
  }
  if (const std::uint64_t losses = port_.network().losses(); losses != losses_seen_) {
    losses_seen_ = losses;
    suspects_ = ranks_.where([this](int rank) {
      return !ranks_.is_local(rank) && !view_.is_gone(rank) && !is_reachable(rank);
    });
  }
  std::erase_if(suspects_, [this](int rank) { return classify(rank); });
  StatusReport own = report();
  if (const std::uint64_t digest = digest_of(own); std::exchange(digest_, digest) != digest)
    following_up_ = Deadline(kFollowUp);
  if (is_leader()) lead(std::move(own));

  if (!following_up_.expired() || !suspects_.empty() || view_.wants_reports()) return true;
  for (Contact& contact : contacts_) contact.unanswered = {};
  return false;
}

bool FailureDetector::is_leader() const {
  for (const LocalRank local : ranks_.local()) {
    if (local == ranks_.own_local) break;
    if (!view_.is_gone(ranks_.rank_of(local)) && view_.since_heartbeat(local) < kLongestPause)
      return false;
  }
  return true;
}

// The proposal is read after the votes, so it is at least as high as any of them.
StatusReport FailureDetector::report() const {
  StatusReport report = view_.report();
  if (errors_.any()) {
    report.error = errors_.first();
    if (const Ranks ranks = view_.to_exclude(); !ranks.empty())
      report.to_exclude = RankMask::of(ranks);
  }
  report.proposal = consensus_.best();
  return report;
}

void FailureDetector::read_reports() {
  const Topology& topology = ranks_.topology;
  bool any = false;
  while (const Packet packet = port_.take(TrafficClass::control)) {
    const int from = packet.header().from;
    const int host = topology.host_of(from);
    const auto theirs =
        StatusReport::unpack(packet.payload(), topology.members(host).size(), topology.ranks());
    if (!theirs) {
      errors_.publish(malformed(from));
      continue;
    }
    // An excluded rank may answer the error with a `shrink` of its own, so it is excluded first.
    if (theirs->to_exclude) view_.exclude(theirs->to_exclude->ranks());
    // The error comes before the statuses, so that nobody blames a rank that left because of it.
    if (theirs->error) errors_.publish_remote(*theirs->error);
    if (theirs->proposal) consensus_.enter(*theirs->proposal);
    view_.merge(host, *theirs);
    Contact& contact = contacts_[host];
    if (theirs->is_leader && contact.rank != from) contact = {from};
    if (theirs->wants_reply) send(from, report().pack());
    any = true;
  }
  if (any) transport_.wake_local_ranks();
  unfence_informed();
}

void FailureDetector::unfence_when_informed(Ranks fenced) {
  const std::lock_guard lock(mutex_);
  fenced_ = std::move(fenced);
}

void FailureDetector::unfence_informed() {
  const std::lock_guard lock(mutex_);
  std::erase_if(fenced_, [this](int rank) {
    const bool is_informed = (view_.flags(rank) & kKnowsDecision) != 0;
    if (is_informed) port_.unfence(rank);
    return is_informed;
  });
}

// Returns whether the suspect has a flag now. One that is unreachable may be found dead later.
bool FailureDetector::classify(int rank) {
  if (view_.is_gone(rank)) return true;
  const Connection::Health health = port_.health(rank);
  if (health.time_of_death) {
    // Nothing more arrives on a connection that has broken.
    const bool has_read_all = health.broken() && port_.waiting(TrafficClass::control) == 0;
    if (!has_read_all && age_of(*health.time_of_death) < kWaitForLastPackets) return false;
    view_.shared_status(rank).flags |= kDead;
  } else {
    if (age_of(health.since) < kWaitForDeath) return false;
    view_.own().lost = static_cast<std::uint32_t>(rank) + 1;
    view_.shared_status(rank).flags |= kUnreachable;
  }
  transport_.wake_local_ranks();
  return true;
}

bool FailureDetector::is_reachable(int rank) const {
  const Connection::Health health = port_.health(rank);
  return !health.broken() && !health.time_of_death;
}

// Returns a rank of that host that may be listening, or -1. It goes round from the rank `first` on.
int FailureDetector::reachable_on(int host, int first) const {
  const Ranks& members = ranks_.topology.members(host);
  const std::size_t start = std::ranges::lower_bound(members, first) - members.begin();
  for (std::size_t index = start; index < start + members.size(); ++index) {
    const int rank = members[index % members.size()];
    if (!view_.is_gone(rank) && is_reachable(rank)) return rank;
  }
  return -1;
}

// Pings the contact on that host, replaces it if it has stopped, and returns its rank.
int FailureDetector::keep_contact(int host) {
  Contact& contact = contacts_[host];
  const bool is_paused = contact.unanswered != Time() && age_of(contact.unanswered) > kLongestPause;
  const int rank = reachable_on(host, contact.rank + (is_paused ? 1 : 0));
  if (rank != contact.rank) contact = {rank};
  if (rank < 0) return rank;

  const Connection::Health health = port_.health(rank);
  if (health.answered >= health.pinged) {
    contact.unanswered = {};
    if (age_of(health.heard) > kLongestIdle) port_.ping(rank);
  } else if (contact.unanswered == Time()) {
    contact.unanswered = now();
  }
  return rank;
}

void FailureDetector::lead(StatusReport own) {
  const Topology& topology = ranks_.topology;
  own.is_leader = true;
  own.wants_reply = age_of(requested_) > std::min(kLongestRequestInterval, view_.timeout() / 16) &&
                    view_.wants_reports().exchange(false);
  if (own.wants_reply) requested_ = now();

  Bytes packed;
  for (int host = 0; host < topology.hosts(); ++host) {
    const int contact = host != topology.host_of(ranks_.own) ? keep_contact(host) : -1;
    if (contact < 0) continue;
    const bool is_new = std::exchange(told_[contact], digest_) != digest_;
    if (!is_new && !(own.wants_reply && port_.has_room(TrafficClass::control, contact))) continue;
    if (packed.empty()) packed = own.pack();
    for (const int rank : topology.members(host)) {
      std::atomic<Time>& asked = view_.shared_status(rank).asked;
      if (Time never; own.wants_reply) asked.compare_exchange_strong(never, requested_);
    }
    send(contact, packed);
    if (own.wants_reply || digest_ != no_news_) following_up_ = Deadline(kFollowUp);
  }
  if (own.error) errors_.mark_reported();
}

// Whoever has a connection to this process hears of the rank's end there, and so before it closes.
Bytes FailureDetector::send_final_reports() {
  const Topology& topology = ranks_.topology;
  const bool leads = is_leader();
  // The ranks that `shrink` has kept still need what is on its way to them.
  const bool failed = errors_.any() && (view_.own().flags & (kShrinking | kGaveUp)) != kShrinking;
  port_.network().allow_at_exit(view_.timeout());
  Bytes packed = report().pack();
  for (int host = 0; host < topology.hosts(); ++host) {
    if (host == topology.host_of(ranks_.own)) continue;
    const int contact = leads ? reachable_on(host, contacts_[host].rank) : -1;
    for (const int rank : topology.members(host)) {
      if (view_.is_gone(rank)) continue;
      if (failed) port_.network().abandon_user_data(port_.connection(rank));
      if (rank == contact || port_.health(rank).state == Connection::State::open)
        send(rank, packed);
    }
  }
  return packed;
}

void FailureDetector::leave() noexcept {
  port_.on_tick(nullptr);
  try {
    read_reports();
    port_.close(send_final_reports());
  } catch (const std::exception& error) {
    log(Level::warning, "cannot tell other hosts that rank {} has left: {}", ranks_.own,
        error.what());
  }
}

bool FailureDetector::is_drained(int rank) {
  const Connection::Health health = port_.health(rank);
  if (health.broken()) return true;
  const std::lock_guard lock(mutex_);
  const auto ping = drain_pings_.find(rank);
  if (ping == drain_pings_.end()) {
    drain_pings_[rank] = {port_.ping(rank), now()};
    return false;
  }
  // A large process closes its sockets long after it has died.
  return health.answered >= ping->second.number ||
         (view_.has_died(rank) && age_of(ping->second.sent) > kWaitForLastPackets);
}

}  // namespace yoke::detail
