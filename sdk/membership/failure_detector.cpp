#include "membership/failure_detector.hpp"

#include "base/log.hpp"
#include "collective/net/fabric.hpp"
#include "membership/group.hpp"

namespace yoke::detail {
namespace {

using State = Connection::State;

// A leader or a target that has shown no life for this long is passed over.
constexpr Seconds kLongestPause{0.5};
// An idle link is pinged, so that a target which has stopped is passed over.
constexpr Seconds kLongestIdle{0.5};
// What a process has said before its end gets this long to arrive.
constexpr Seconds kWaitForWord{0.25};
// After a connection breaks, the rank's own host gets this long to show that it has died.
constexpr Seconds kWaitForWitness{0.5};
constexpr Seconds kLongestInquiryInterval{0.25};

// Changes with whatever other hosts have to hear at once. Never 0.
std::uint64_t gist_of(const StatusReport& report) {
  std::uint64_t gist = mix(report.alarm ? 1 : 2, report.motion ? report.motion->ballot : 0);
  for (const StatusReport::Entry& entry : report.entries) {
    gist = mix(mix(mix(mix(gist, entry.marks), entry.promised), entry.accepted), entry.refused);
    gist = mix(gist, entry.lost);
  }
  return gist | 1;
}

}  // namespace

FailureDetector::FailureDetector(Group& group, Port& port)
    : group_(group),
      port_(port),
      opened_(clock_now()),
      contacts_(static_cast<std::size_t>(group.topology().hosts())) {
  port_.on_tick([this](bool exiting) { tend(exiting); });
}

void FailureDetector::tend(bool exiting) {
  group_.seat().beat = clock_now();
  read_reports();
  if (exiting) {
    group_.standing().marks |= kDead;
    return void(report_going());
  }
  judge_connections();
  if (leads()) lead();
}

bool FailureDetector::leads() const {
  for (int seat = 0; seat < group_.own_seat(); ++seat) {
    const Time beat = std::max(group_.board().seat(seat).beat.load(), opened_);
    if (!group_.ledger().is_gone(group_.rank_at(seat)) && age_of(beat) < kLongestPause)
      return false;
  }
  return true;
}

void FailureDetector::read_reports() {
  const Topology& topology = group_.topology();
  bool any = false;
  while (const Packet packet = port_.take(TrafficClass::control)) {
    const int from = packet.header().from;
    const int host = topology.host_of(from);
    const auto report =
        StatusReport::unpack(packet.payload(), topology.members(host).size(), topology.ranks());
    if (!report) {
      group_.publish(malformed(from));
      continue;
    }
    // First, so that nobody blames a rank that left because of it.
    if (report->alarm) group_.adopt(*report->alarm);
    group_.ledger().enter(host, *report);
    Contact& contact = contacts_[static_cast<std::size_t>(host)];
    if (report->leads && std::exchange(contact.target, from) != from) contact.unanswered = 0;
    if (report->inquires) send(from, group_.ledger().report().pack());
    any = true;
  }
  if (any) group_.wake_all();
}

void FailureDetector::judge_connections() {
  if (const std::uint64_t losses = port_.network().losses(); losses != losses_seen_) {
    losses_seen_ = losses;
    suspects_ = group_.ledger().ranks_where([&](int rank) {
      return group_.seat_of(rank) < 0 && !group_.ledger().is_gone(rank) && !is_reachable(rank);
    });
  }
  std::erase_if(suspects_, [this](int rank) { return judge(rank); });
}

// Returns whether it has been marked. One that is marked unreachable may be found dead later.
bool FailureDetector::judge(int rank) {
  if (group_.ledger().is_gone(rank)) return true;
  const Connection::Health health = port_.network().health(port_.connection(rank));
  const auto now = Connection::Clock::now();
  if (health.time_of_death) {
    if (now - *health.time_of_death < kWaitForWord) return false;
    group_.board().standing(rank).marks |= kDead;
  } else {
    if (now - health.since < kWaitForWitness) return false;
    group_.standing().lost = static_cast<std::uint32_t>(rank) + 1;
    group_.board().standing(rank).marks |= kUnreachable;
  }
  group_.wake_all();
  return true;
}

bool FailureDetector::is_reachable(int rank) const {
  const Connection::Health health = port_.network().health(port_.connection(rank));
  return !health.broken() && !health.time_of_death;
}

// The first rank there that may be listening, from that seat round. -1 if there is none.
int FailureDetector::target_on(int host, int first_seat) const {
  const std::vector<int>& members = group_.topology().members(host);
  for (std::size_t turn = 0; turn < members.size(); ++turn) {
    const int rank = members[(static_cast<std::size_t>(first_seat) + turn) % members.size()];
    if (!group_.ledger().is_gone(rank) && is_reachable(rank)) return rank;
  }
  return -1;
}

// Keeps the link to a host alive, and returns the rank at its other end.
int FailureDetector::watch(int host) {
  Contact& contact = contacts_[static_cast<std::size_t>(host)];
  const bool pauses = contact.unanswered != 0 && age_of(contact.unanswered) > kLongestPause;
  const int seat = contact.target < 0 ? 0 : group_.topology().seat_of(contact.target);
  const int target = target_on(host, seat + (pauses ? 1 : 0));
  if (std::exchange(contact.target, target) != target) contact.unanswered = 0;
  if (target < 0) return target;

  Connection& connection = port_.connection(target);
  const Connection::Health health = port_.network().health(connection);
  if (health.answered < health.pinged) {
    if (contact.unanswered == 0) contact.unanswered = clock_now();
  } else {
    contact.unanswered = 0;
    if (Connection::Clock::now() - health.heard > kLongestIdle) port_.network().ping(connection);
  }
  return target;
}

void FailureDetector::lead() {
  const Topology& topology = group_.topology();
  ConsensusState& minutes = group_.board().minutes();
  StatusReport report = group_.ledger().report();
  report.leads = true;
  report.inquires = age_of(inquired_) > std::min(kLongestInquiryInterval, group_.timeout() / 16) &&
                    minutes.inquiry.exchange(false);
  if (report.inquires) inquired_ = clock_now();
  const std::uint64_t gist = gist_of(report);

  Bytes packed;
  for (int host = 0; host < topology.hosts(); ++host) {
    if (host == topology.host_of(group_.rank())) continue;
    const int target = watch(host);
    if (target < 0) continue;
    const bool is_news = std::exchange(told_[target], gist) != gist;
    if (!is_news && !(report.inquires && port_.has_room(TrafficClass::control, target))) continue;
    if (packed.empty()) packed = report.pack();
    for (const int rank : topology.members(host)) {
      Time none = 0;
      if (report.inquires)
        group_.board().standing(rank).asked.compare_exchange_strong(none, inquired_);
    }
    send(target, packed);
  }
  if (report.alarm && !minutes.announced.exchange(true)) group_.wake_all();
}

void FailureDetector::send(int rank, const Bytes& report) {
  port_.send(TrafficClass::control, rank, Packet::of(report));
}

// Whoever has a connection to this process hears of its going there, and so before it closes.
Bytes FailureDetector::report_going() {
  const Topology& topology = group_.topology();
  const bool is_last_word = leads();
  // The ranks that `shrink` has kept still need what is on its way to them.
  const bool has_failed =
      group_.has_error() && (group_.standing().marks & (kShrinking | kGaveUp)) != kShrinking;
  port_.network().allow_at_exit(group_.timeout());
  Bytes report = group_.ledger().report().pack();
  for (int host = 0; host < topology.hosts(); ++host) {
    if (host == topology.host_of(group_.rank())) continue;
    const int known = contacts_[static_cast<std::size_t>(host)].target;
    const int target = is_last_word ? target_on(host, known < 0 ? 0 : topology.seat_of(known)) : -1;
    for (const int rank : topology.members(host)) {
      if (group_.ledger().is_gone(rank)) continue;
      if (has_failed) port_.network().abandon_user_data(port_.connection(rank));
      const State state = port_.network().health(port_.connection(rank)).state;
      if (rank == target || state == State::open) send(rank, report);
    }
  }
  return report;
}

void FailureDetector::take_leave() noexcept {
  port_.on_tick(nullptr);
  try {
    read_reports();
    port_.close(report_going());
  } catch (const std::exception& error) {
    log(Level::warning, "cannot tell other hosts that rank {} has left: {}", group_.rank(),
        error.what());
  }
}

bool FailureDetector::has_said_all(int rank) {
  Connection& connection = port_.connection(rank);
  const Connection::Health health = port_.network().health(connection);
  if (health.broken()) return true;
  const std::lock_guard lock(mutex_);
  const auto ping = last_pings_.find(rank);
  if (ping == last_pings_.end()) {
    last_pings_[rank] = {port_.network().ping(connection), clock_now()};
    return false;
  }
  // A large process closes its sockets long after it has died.
  return health.answered >= ping->second.number ||
         (group_.ledger().has_died(rank) && age_of(ping->second.sent) > kWaitForWord);
}

}  // namespace yoke::detail
