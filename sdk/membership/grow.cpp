#include "membership/grow.hpp"

#include "bootstrap/join_errors.hpp"

namespace yoke::detail {

Invitation invitation_to(const Group& group, int size) {
  const GroupInfo& info = group.ranks.info;
  const int least = info.original_rank(group.size() - 1) + 1;
  if (size < least || size > kLargestWorld) {
    fail(ErrorCode::invalid_argument,
         "the size is {}, but must be from {} to {} for each rank to have its original number",
         size, least, kLargestWorld);
  }
  const PeerInfo& first = group.job().processes.peer(group.ranks.process_of(0));
  Invitation invitation{{0, first.device_use, group.allows_any_order ? 1U : 0U},
                        info.original_name,
                        std::vector(static_cast<std::size_t>(size), kNewcomer)};
  for (int rank = 0; rank < group.size(); ++rank)
    invitation.parent_ranks[info.original_rank(rank)] = rank;
  return invitation;
}

RunningRank::RunningRank(Group& group, KeyValueStore& store, Invitation invitation,
                         AskLauncher ask_launcher)
    : group_(group),
      store_(store),
      ask_launcher_(std::move(ask_launcher)),
      attempt_(store, std::move(invitation), [this] { check(); }) {}

std::shared_ptr<Group> RunningRank::join(ShmArena::SegmentBytes segment_bytes,
                                         std::shared_ptr<RunClient> run) {
  try {
    await_roster();
    const ProcessTable& processes = group_.job().processes;
    auto grown =
        attempt_.join({group_.ranks.info.original_rank(group_.rank()), group_.view.timeout(),
                       processes.peer(processes.own).device_use, segment_bytes, std::move(run)});
    // A store's `set` may return early. After a read, the other ranks can see this rank's last key.
    attempt_.outcome();
    grown->copy_settings(group_);
    return grown;
  } catch (...) {
    const Error error = current_error();
    if (!attempt_.is_over()) report_overdue(error);
    publish(error);
    return nullptr;
  }
}

// A newcomer that is stopped or hung would otherwise fail every later attempt too.
void RunningRank::report_overdue(const Error& error) const noexcept try {
  if (!ask_launcher_ || error.code() != ErrorCode::timeout) return;
  const Ranks free = attempt_.invitation().free_ranks();
  for (const int rank : error.ranks()) {
    if (std::ranges::binary_search(free, rank)) ask_launcher_(rank, group_.view.timeout());
  }
} catch (...) {
  // The next attempt finds out that no newcomer will come.
}

// The ranks all wait here, so that they begin the join at the same moment as the last newcomer.
void RunningRank::await_roster() {
  const Seconds timeout = group_.view.timeout();
  if (is_leader()) {
    attempt_.invitation().publish(store_);
    StoreWaiter waiter(timeout, Seconds(0.1), 1);
    for (const int rank : attempt_.invitation().free_ranks()) {
      std::optional<Claim> claim = attempt_.claim(rank);
      while (!claim && !waiter.expired()) claim = attempt_.claim(rank, waiter.sleep_time());
      if (!claim) throw absence_error(unclaimed(), timeout);
      claims_.push_back(*claim);
    }
    return attempt_.set_roster(claims_);
  }
  auto roster = attempt_.roster(timeout);
  if (const Ranks absent = roster ? Ranks() : unclaimed(); !absent.empty())
    throw absence_error(absent, timeout);
  // The last newcomer may only just have come.
  if (!roster) roster = attempt_.roster(timeout / 4);
  if (!roster) throw absence_error({group_.ranks.info.original_rank(0)}, timeout);
  claims_ = std::move(*roster);
}

Ranks RunningRank::unclaimed() {
  Ranks ranks = attempt_.invitation().free_ranks();
  std::erase_if(ranks, [this](int rank) { return attempt_.claim(rank).has_value(); });
  return ranks;
}

void RunningRank::check() {
  // An error is published before its rank leaves, so exits are read first.
  const Ranks gone = group_.ranks.where([this](int rank) { return group_.view.is_gone(rank); });
  if (!gone.empty()) group_.errors.publish_loss(group_.describe("grow"), gone);
  const Ranks cut_off =
      group_.ranks.where([this](int rank) { return group_.view.is_unreachable(rank); });
  if (!cut_off.empty()) group_.errors.publish_timeout(group_.describe("grow"), cut_off);
  if (group_.errors.any()) throw group_.errors.take();
  // These errors aren't published here, so that `Job::join` can replace them with their cause.
  for (const Claim& claim : claims_) check_newcomer(claim);
  if (!is_leader()) return;
  try {
    if (!attempt_.invitation().is_latest(store_)) {
      fail(ErrorCode::failed_precondition, "another grow is using the same store and secret");
    }
    if (!ask_launcher_) return;
    const Ranks free = attempt_.invitation().free_ranks();
    for (const int rank : std::span(free).subspan(claims_.size())) ask_launcher_(rank, Seconds(0));
  } catch (...) {
    publish(current_error());
    throw;
  }
}

// Each rank looks at the newcomers of its own host, and the leader also at the store.
void RunningRank::check_newcomer(const Claim& claim) {
  const auto lost = [&](const char* how) {
    return Error(ErrorCode::peer_failed,
                 fmt::format("the newcomer for rank {} {}", claim.rank, how), {claim.rank});
  };
  if (attempt_.is_known_dead(claim)) throw lost("died or exited");
  if (!is_leader()) return;
  const Claim latest = attempt_.claim(claim.rank).value_or(claim);
  if (latest.incarnation != claim.incarnation) throw lost("has been replaced by another");
  if (latest.is_withdrawn != 0) throw lost("has given up");
}

// `error` has the new numbers, and newcomers have none in `group_`.
void RunningRank::publish(const Error& error) {
  if (group_.errors.any()) return;
  const Invitation& invitation = attempt_.invitation();
  Ranks ranks;
  for (const int rank : error.ranks()) {
    if (rank < invitation.size() && invitation.parent_ranks[rank] != kNewcomer)
      ranks.push_back(invitation.parent_ranks[rank]);
  }
  // An error that names nobody comes from this rank's store, unless the launcher has given it.
  if (error.ranks().empty() && error.code() != ErrorCode::unavailable) ranks = {group_.rank()};
  group_.errors.publish(
      {error.code(),
       fmt::format("{}: {}", group_.describe("grow"),
                   with_names(error, invitation.name, group_.view.timeout_name()).what()),
       ranks});
}

void RunningRank::announce(bool is_committed) noexcept {
  try {
    attempt_.set_outcome(is_committed);
    for (const Claim& claim : claims_) {
      if (!is_committed && attempt_.is_known_dead(claim)) distrust(claim.public_key);
    }
  } catch (...) {
    // A newcomer that hears from no rank leaves, which the next call finds out.
  }
}

}  // namespace yoke::detail
