#include "collective/group.hpp"

#include <thread>

#include "base/fail.hpp"
#include "base/log.hpp"

namespace yoke::detail {
namespace {

std::int64_t clock_now() { return std::chrono::steady_clock::now().time_since_epoch().count(); }

std::string format_set(RankSet ranks) { return format_ranks(ranks_in(ranks)); }

}  // namespace

Group::Group(std::shared_ptr<Commons> commons, Roster roster, int rank, Seconds timeout)
    : commons_(std::move(commons)),
      roster_(std::move(roster)),
      rank_(rank),
      size_(static_cast<int>(roster_.processes.size())),
      board_(commons_->open_board(roster_.board, size_)),
      control_(board_->control()),
      timeout_(timeout.count()),
      memory_(*commons_, roster_.processes, timeout_) {}

Group::~Group() {
  if (commons_->inherited()) return;
  leave();
  const RankSet done = control_.done.fetch_or(only(rank_)) | only(rank_);
  if ((done | dead(others())) == first_ranks(size_)) commons_->discard_board(roster_.board, size_);
}

std::shared_ptr<Group> Group::derive(const std::string& suffix, std::uint64_t board,
                                     const std::vector<int>& members,
                                     std::uint64_t first_unfinished) const {
  // A job that shrinks again and again keeps a short name.
  const bool repeats = roster_.name.ends_with(suffix);
  Roster roster{
      repeats ? roster_.name : roster_.name + suffix, board, {}, members, first_unfinished};
  for (const int member : members) roster.processes.push_back(process_of(member));
  const auto rank = static_cast<int>(std::ranges::find(members, rank_) - members.begin());
  return std::make_shared<Group>(commons_, std::move(roster), rank, timeout());
}

void Group::leave() noexcept {
  if (contains(control_.left.fetch_or(only(rank_)), rank_)) return;
  wake_all();
  wait_for_readers();
}

void Group::wake_all() const {
  control_.bell.ring();
  for (int rank = 0; rank < size_; ++rank) board_->seat(rank).bell.ring();
}

// Another process reads through a mapping of its own, and finds out afterwards.
void Group::wait_for_readers() const {
  for_each_rank(memory_.neighbours() & others(), [&](int rank) {
    while (board_->seat(rank).reading.load() != 0) std::this_thread::yield();
  });
}

RankSet Group::dead(RankSet ranks) const {
  RankSet found = 0;
  for_each_rank(ranks, [&](int rank) {
    if (commons_->pulse(process_of(rank)) == Pulse::State::dead) found |= only(rank);
  });
  return found;
}

RankSet Group::gone(RankSet ranks) const {
  RankSet found = control_.left.load() & ranks;
  for_each_rank(ranks, [&](int rank) {
    if (commons_->pulse(process_of(rank)) != Pulse::State::beating) found |= only(rank);
  });
  return found;
}

bool Group::publish(const Error& error) {
  const std::lock_guard lock(publishing_);
  if (has_error()) return false;
  seat().error = ErrorRecord::of(error);
  std::uint32_t none = 0;
  const bool first =
      control_.reporter.compare_exchange_strong(none, static_cast<std::uint32_t>(rank_) + 1);
  if (first) log(Level::error, "{}", error.what());
  wake_all();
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
  const RankSet died = dead(others()) & ~control_.left.load();
  if (earlier.code() == ErrorCode::peer_failed && died != 0) return publish_loss(call, died);
  return publish(
      {ErrorCode::aborted, fmt::format("{}: rank {} gave up after {}", call, rank_, cause)});
}

bool Group::publish_loss(const std::string& call, RankSet lost) {
  const RankSet died = dead(lost) & ~control_.left.load();
  std::vector<std::string> fates;
  if (died != 0) fates.push_back(format_set(died) + " died or exited");
  if (died != lost) fates.push_back(format_set(lost & ~died) + " left the communicator");
  return publish(
      {ErrorCode::peer_failed, fmt::format("{}: {}", call, format_list(fates)), ranks_in(lost)});
}

void Group::note_wait(LongWait::In in, RankSet ranks, Seconds waited) const {
  if (waited < timeout() / 2) return;
  seat().waits[in].seen = clock_now();
  seat().waits[in].ranks = ranks;
}

// A rank that has been stopped in a wait is taken to wait for nobody.
RankSet Group::awaited_by(int rank) const {
  RankSet ranks = 0;
  for (const LongWait& wait : board_->seat(rank).waits) {
    const RankSet awaited = wait.ranks.load();
    const std::chrono::steady_clock::duration age(clock_now() - wait.seen.load());
    if (age < timeout() / 2) ranks |= awaited;
  }
  return ranks;
}

void Group::publish_timeout(const std::string& call, RankSet absent) {
  // The fault lies with the ranks at the ends of the chains of waiting, unless all chains are
  // loops.
  RankSet culprits = 0;
  std::string chains;
  for (RankSet visited = only(rank_), next = absent & ~visited; next != 0; next &= ~visited) {
    const int rank = std::countr_zero(next);
    visited |= only(rank);
    const RankSet awaited = awaited_by(rank);
    next |= awaited;
    if (awaited == 0) culprits |= only(rank);
    if (awaited != 0) chains += fmt::format("; rank {} waits for {}", rank, format_set(awaited));
  }
  if (culprits == 0) culprits = absent;

  std::map<std::uint64_t, RankSet> by_progress;
  for_each_rank(culprits,
                [&](int rank) { by_progress[board_->seat(rank).finished] |= only(rank); });
  std::string message = fmt::format("{}: timed out after {} s (YOKE_TIMEOUT) waiting for {}", call,
                                    timeout().count(), format_set(absent));
  for (const auto& [finished, ranks] : by_progress) {
    message += finished == 0 ? fmt::format("; {} finished no collective", format_set(ranks))
                             : fmt::format("; {} last finished #{}", format_set(ranks), finished);
  }
  publish({ErrorCode::timeout, message + chains, ranks_in(culprits)});
}

Error Group::first_error() {
  Error error = board_->seat(static_cast<int>(control_.reporter.load()) - 1).error.error();
  if (error.code() != ErrorCode::mismatch && !error.ranks().empty() && !blamed_.exchange(true)) {
    commons_->blame(process_of(error.ranks().front()));
  }
  wait_for_readers();
  return error;
}

void Group::fail_in_child() const {
  fail(ErrorCode::failed_precondition,
       "this process was forked from rank {}, and can't use its communicator", rank_);
}

}  // namespace yoke::detail
