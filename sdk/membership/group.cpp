#include "membership/group.hpp"

#include <set>
#include <thread>

#include "base/fail.hpp"
#include "base/log.hpp"

namespace yoke::detail {
namespace {

// Once a connection has broken, a wait is only to find out who else is cut off.
constexpr Seconds kWaitAfterBreak{2.5};
// So that ranks that are cut off are named within the timeout.
constexpr double kShareOfTimeoutForSilence = 0.9;
constexpr Seconds kLongestAnnouncement{0.1};

Topology topology_of(const ProcessTable& commons, std::vector<int> processes) {
  for (int& process : processes) process = commons.host_of(process);
  return Topology(processes);
}

std::recursive_mutex& ties_mutex() {
  static auto* const mutex = new std::recursive_mutex;
  return *mutex;
}

}  // namespace

Group::Group(std::shared_ptr<ProcessTable> commons, GroupInfo roster, int rank, Seconds timeout)
    : commons_(std::move(commons)),
      roster_(std::move(roster)),
      rank_(rank),
      size_(static_cast<int>(roster_.processes.size())),
      topology_(topology_of(*commons_, roster_.processes)),
      seats_(static_cast<int>(topology_.members(topology_.host_of(rank)).size())),
      own_seat_(topology_.seat_of(rank)),
      board_(commons_->open_board(roster_.board, {seats_, size_})),
      control_(board_->control()),
      timeout_(timeout.count()),
      memory_(local_keys(), in_process()),
      ledger_(*commons_, *board_, topology_, roster_.processes, rank_, timeout_) {
  if (!spans()) return;
  const auto connection_of = [this](int peer) {
    return peer >= 0 && peer < size_ ? commons_->connection(process_of(peer)) : nullptr;
  };
  port_ = std::make_unique<Port>(
      *connection_of(topology_.members(topology_.host_of(rank_) == 0 ? 1 : 0)[0])->network,
      Network::PortName(roster_.id, rank_), connection_of, seat().bell, seat().listening);
  detector_ = std::make_unique<FailureDetector>(*this, *port_);
}

Group::~Group() {
  if (commons_->inherited()) {
    // They would take locks that a thread of the parent's may hold.
    std::ignore = detector_.release();
    std::ignore = port_.release();
    return;
  }
  {
    const std::lock_guard lock(ties_mutex());
    for (Group* other : std::exchange(tied_, {})) std::erase(other->tied_, this);
  }
  leave();
  detector_ = nullptr;
  port_ = nullptr;
  // The board may be another communicator's as soon as this rank is done, so it looks before that.
  const RankSet died = dead(others());
  const RankSet done = control_.done.fetch_or(only(own_seat_)) | only(own_seat_);
  if (done == first_ranks(seats_)) {
    commons_->release_board(roster_.board, {seats_, size_});
  } else if ((done | died) == first_ranks(seats_)) {
    // A process counts as dead a moment before its last thread has stopped writing.
    commons_->discard_board(roster_.board, {seats_, size_});
  }
}

std::vector<PublicKey> Group::local_keys() const {
  std::vector<PublicKey> keys;
  for_each_rank(first_ranks(seats_),
                [&](int seat) { keys.push_back(card(rank_at(seat)).public_key); });
  return keys;
}

LocalRankSet Group::in_process() const {
  return LocalRankSet::first(seats_).where([this](LocalRank local) {
    return process_of(rank_at(static_cast<int>(local))) == commons_->process();
  });
}

SegmentShape Group::shape_for(const std::vector<int>& members) const {
  const auto seats =
      std::ranges::count_if(members, [this](int rank) { return seat_of(rank) >= 0; });
  return {static_cast<int>(seats), static_cast<int>(members.size())};
}

std::shared_ptr<Group> Group::derive(const std::string& suffix, std::uint64_t board,
                                     const std::vector<int>& members,
                                     std::uint64_t first_unfinished) const {
  const std::uint64_t id = mix_text(roster_.id, suffix);
  // A job that shrinks again and again keeps a short name.
  const bool repeats = roster_.name.ends_with(suffix);
  const std::string name = repeats ? roster_.name : abridge(roster_.name + suffix);
  GroupInfo roster{name, id, board, {}, members, first_unfinished};
  for (const int member : members) roster.processes.push_back(process_of(member));
  const auto rank = static_cast<int>(std::ranges::find(members, rank_) - members.begin());
  return std::make_shared<Group>(commons_, std::move(roster), rank, timeout());
}

void Group::leave() noexcept {
  if (contains(control_.left.fetch_or(only(own_seat_)), own_seat_)) return;
  wake_all();
  if (detector_) detector_->take_leave();
  wait_for_readers();
}

void Group::spread_news() const {
  wake_all();
  if (port_) port_->network().wake();
}

void Group::wake_all() const {
  control_.bell.ring();
  for (int seat = 0; seat < seats_; ++seat) board_->seat(seat).bell.ring();
}

// Another process reads through a mapping of its own, and finds out afterwards.
void Group::wait_for_readers() const {
  for_each_rank(memory_.in_process().bits & others(), [&](int rank) {
    while (board_->seat(rank).reading.load() != 0) std::this_thread::yield();
  });
}

RankSet Group::dead(RankSet ranks) const {
  RankSet found = 0;
  for_each_rank(ranks, [&](int rank) {
    if (commons_->pulse(process_of(rank_at(rank))) == LivenessLock::State::dead)
      found |= only(rank);
  });
  return found;
}

RankSet Group::gone(RankSet ranks) const {
  RankSet found = control_.left.load() & ranks;
  for_each_rank(ranks, [&](int rank) {
    if (commons_->pulse(process_of(rank_at(rank))) != LivenessLock::State::beating)
      found |= only(rank);
  });
  return found;
}

bool Group::publish(const Error& error) {
  if (has_error()) return false;
  const bool first = adopt({seat().finished.load(), ErrorRecord::of(error)});
  tell_tied();
  return first;
}

void Group::tell_tied() {
  const std::lock_guard lock(ties_mutex());
  for (Group* other : tied_) other->publish(alarm().error.error());
}

void Group::tie(Group& other) {
  const std::lock_guard lock(ties_mutex());
  tied_.push_back(&other);
  other.tied_.push_back(this);
  if (has_error()) tell_tied();
}

bool Group::adopt(const FirstError& alarm) {
  const std::lock_guard lock(publishing_);
  if (has_error()) return false;
  seat().alarm = alarm;
  std::uint32_t none = 0;
  const bool first =
      control_.reporter.compare_exchange_strong(none, static_cast<std::uint32_t>(own_seat_) + 1);
  if (first) log(Level::error, "{}", load_text(alarm.error.message));
  spread_news();
  return first;
}

bool Group::publish_own(const std::string& call, const Error& error) {
  const char* fault =
      error.code() == ErrorCode::invalid_argument ? "passed a bad argument" : "failed";
  return publish(
      {error.code(), fmt::format("{}: rank {} {}: {}", call, rank_, fault, error.what()), {rank_}});
}

bool Group::publish_inherited(const std::string& call, const Error& earlier) {
  const std::string cause = fmt::format("earlier work on its stream: {}", earlier.what());
  if (earlier.ranks().empty()) return publish_own(call, {earlier.code(), cause});
  // It came from another call, whose ranks may be numbered otherwise, and isn't this rank's fault.
  const Ranks died = ledger_.ranks_where([this](int rank) { return ledger_.has_died(rank); });
  if (earlier.code() == ErrorCode::peer_failed && !died.empty()) return publish_loss(call, died);
  return publish(
      {ErrorCode::aborted, fmt::format("{}: rank {} gave up after {}", call, rank_, cause)});
}

bool Group::publish_loss(const std::string& call, const Ranks& lost) {
  Ranks died;
  Ranks left;
  for (const int rank : lost) (ledger_.has_died(rank) ? died : left).push_back(rank);
  std::vector<std::string> fates;
  if (!died.empty()) fates.push_back(format_ranks(died) + " died or exited");
  if (!left.empty()) fates.push_back(format_ranks(left) + " left the communicator");
  return publish({ErrorCode::peer_failed, fmt::format("{}: {}", call, format_list(fates)), lost});
}

bool Group::is_overdue(int rank, Seconds waited, bool needs_all) const {
  if (waited >= timeout()) return true;
  if (!spans()) return false;
  const bool broken = rank >= 0 && (ledger_.marks(rank) & kUnreachable) != 0;
  const Seconds limit = broken ? std::min(timeout(), kWaitAfterBreak) : timeout();
  if (waited >= limit / 4) board_->minutes().inquiry = true;
  if (waited < kShareOfTimeoutForSilence * limit) return false;
  const auto is_silent = [&](int peer) {
    return (needs_all || peer == rank) && ledger_.is_silent(peer);
  };
  return !ledger_.ranks_where(is_silent).empty();
}

void Group::note_wait(LongWait::In in, std::span<const int> ranks, Seconds waited) const {
  if (waited < timeout() / 2) return;
  seat().waits[in].seen = clock_now();
  seat().waits[in].ranks = spans() && !ranks.empty() ? static_cast<std::uint64_t>(ranks[0]) + 1
                                                     : RankMask::of(ranks).words[0];
}

void Group::publish_timeout(const std::string& call, const Ranks& absent) {
  // The fault lies with the ranks at the ends of the chains of waiting, unless all chains are
  // loops.
  std::set<int> ends;
  std::string chains;
  std::set<int> visited{rank_};
  for (std::set<int> next(absent.begin(), absent.end()); !next.empty();) {
    const int rank = next.extract(next.begin()).value();
    if (!visited.insert(rank).second) continue;
    const Ranks awaited = ledger_.awaited_by(rank);
    next.insert(awaited.begin(), awaited.end());
    if (awaited.empty()) {
      ends.insert(rank);
    } else {
      chains += fmt::format("; rank {} waits for {}", rank, format_ranks(awaited));
    }
  }
  const Ranks culprits = ends.empty() ? absent : Ranks(ends.begin(), ends.end());

  Ranks silent;
  std::map<std::uint64_t, Ranks> by_progress;
  for (const int rank : culprits) {
    (ledger_.is_silent(rank) ? silent : by_progress[ledger_.finished(rank)]).push_back(rank);
  }
  const auto is_broken = [this](int rank) { return (ledger_.marks(rank) & kUnreachable) != 0; };
  std::string message = call + ": ";
  if (silent.empty()) {
    message += fmt::format("timed out after {} s (YOKE_TIMEOUT) waiting for {}", timeout().count(),
                           format_ranks(absent));
  } else if (std::ranges::all_of(silent, is_broken)) {
    message += format_ranks(silent) +
               " cannot be reached: the connection broke, and nothing shows a death";
  } else {
    message += fmt::format("{} cannot be reached: cut off, or stopped (YOKE_TIMEOUT is {} s)",
                           format_ranks(silent), timeout().count());
  }
  for (const auto& [finished, ranks] : by_progress) {
    message += finished == 0 ? fmt::format("; {} finished no collective", format_ranks(ranks))
                             : fmt::format("; {} last finished #{}", format_ranks(ranks), finished);
  }
  publish({ErrorCode::timeout, message + chains, culprits});
}

Error Group::first_error() {
  Error error = alarm().error.error();
  // The rank that published it may not have lived to pass it on.
  tell_tied();
  if (error.code() != ErrorCode::mismatch && !error.ranks().empty() && !blamed_.exchange(true)) {
    commons_->blame(process_of(error.ranks().front()));
  }
  if (spans()) wait_for_announcement();
  wait_for_readers();
  return error;
}

// Otherwise this host's ranks might all end over the error before others hear of it, and be blamed.
void Group::wait_for_announcement() const {
  for (Deadline deadline(kLongestAnnouncement);;) {
    const std::uint32_t announcement = control_.bell.announce();
    if (board_->minutes().announced || deadline.expired()) break;
    control_.bell.sleep(announcement, Deadline::kTick);
  }
  board_->minutes().announced = true;
}

void Group::fail_in_child() const {
  fail(ErrorCode::failed_precondition,
       "this process was forked from rank {}, and can't use its communicator", rank_);
}

}  // namespace yoke::detail
