#include "collective/shm/rounds.hpp"

#include "collective/absence.hpp"

namespace yoke::detail {
namespace {

std::size_t slot_stride(GroupShape shape) {
  return sizeof(Slot) + (shape.ranks == 2 ? 256 : 512) * kKiB;
}
std::size_t all_slots_bytes(GroupShape shape) {
  return (shape.ranks == 2 ? 2 : 2 * shape.ranks) * slot_stride(shape);
}

}  // namespace

std::size_t Rounds::shared_bytes(GroupShape shape) {
  return ShmSegment::bytes_for<std::atomic<std::uint64_t>>() +
         ShmSegment::bytes_for<std::array<Details, 2>>(shape.ranks) +
         ShmSegment::bytes_for<std::atomic<int>>(shape.ranks) + all_slots_bytes(shape);
}

Rounds::Rounds(CollectiveContext& context)
    : context_(context),
      group_(context.group),
      signature_(context.signature),
      bell_(group_.transport.group_bell()),
      rank_(group_.rank()),
      size_(group_.size()),
      is_oversubscribed_(group_.job().is_oversubscribed()),
      stride_(slot_stride(group_.ranks.shape)),
      last_round_(*group_.transport.segment.take<std::atomic<std::uint64_t>>()),
      details_(group_.transport.segment.take<std::array<Details, 2>>(group_.ranks.shape.ranks)),
      processors_(group_.transport.segment.take<std::atomic<int>>(group_.ranks.shape.ranks)),
      slots_(group_.transport.segment.take<std::byte>(all_slots_bytes(group_.ranks.shape))) {
  for (int distance = 1; distance < size_; ++distance) peers_.push_back((rank_ + distance) % size_);
}

void Rounds::write_details(const Operation& call) {
  Details& details = details_[rank_][(round_ + 1) % 2];
  details.scale = call.op.scale;
  details.site = call.site;
  details.uneven = !call.counts.empty();
  std::ranges::copy(call.counts, details.counts.begin());
  std::ranges::copy(call.output_counts, details.output_counts.begin());
}

void Rounds::refuse(const std::string& reason) {
  store_text(details_[rank_][(round_ + 1) % 2].refusal, reason);
  outbox().signature = signature_;
  outbox().signature.note = Signature::kRefused;
  post();
}

// Returns only if the signatures differ in nothing but which ranks are discrete.
void Rounds::compare_signatures() {
  std::vector<RankCall> all;
  Ranks refusers;
  discrete_ranks_ = 0;
  for (int rank = 0; rank < size_; ++rank) {
    RankCall& one = all.emplace_back(RankCall{rank == rank_ ? signature_ : inbox(rank).signature});
    const Signature::Note note = std::exchange(one.signature.note, Signature::kNone);
    if (note == Signature::kRefused) refusers.push_back(rank);
    if (note == Signature::kDiscrete) ++discrete_ranks_;
    if (one.signature.checksum == 0) continue;
    one.scale = details(rank).scale;
    one.site = details(rank).site;
    if (details(rank).uneven) one.counts = details(rank).counts;
  }
  if (!refusers.empty()) {
    context_.fail_with(
        describe_refusal(context_.describe(), refusers, load_text(details(refusers[0]).refusal)));
  }
  if (const auto mismatch = find_mismatch(all, group_.name())) context_.fail_with(*mismatch);
}

// An oversubscribed rank gives up its processor only for a rank that needs it. If it yielded to one
// that has posted too, the two would take turns at waiting, and each task switch takes longer than
// a short collective.
bool Rounds::spin_if_awaited_elsewhere() {
  const int own = sched_getcpu();
  if (processors_[rank_].load(std::memory_order_relaxed) != own)
    processors_[rank_].store(own, std::memory_order_relaxed);
  for (int rank = missing_; rank < size_; ++rank) {
    if (processors_[rank].load(std::memory_order_relaxed) == own && !has_posted(rank, round_))
      return false;
  }
  return spin_briefly([this] { return all_posted(); });
}

void Rounds::wait_longer() {
  const auto done = [this] {
    return all_posted() || (is_oversubscribed_ && spin_if_awaited_elsewhere());
  };
  if (done()) return;
  const auto check = [this, timeout = group_.view.timeout()](Seconds waited) {
    if (!group_.errors.any()) look_for_failure(waited, timeout);
    if (group_.errors.any()) throw_unless_round_counts();
    return all_posted();
  };
  if (wait_until(group_.transport, bell_, done, check)) group_.view.end_wait(WaitingIn::collective);
}

void Rounds::look_for_failure(Seconds waited, Seconds timeout) {
  const RankTable& ranks = group_.ranks;
  const LocalRankSet gone = group_.view.gone_local();
  const LocalRankSet absent = absent_among(ranks.other_local());
  if (absent.empty()) return;
  // A rank that posted this round and died waiting is lost too, unless it had refused and gone on.
  const auto died_waiting = [this](LocalRank local) {
    const auto rank = static_cast<int>(local);
    return group_.view.has_died(rank) && inbox(rank).signature.note != Signature::kRefused;
  };
  const LocalRankSet lost = (gone & absent).empty() ? gone.where(died_waiting) : gone & absent;
  judge_absence(group_, {absent, lost, waited, timeout}, [this] { return context_.describe(); });
}

LocalRankSet Rounds::absent_among(LocalRankSet ranks) const {
  return ranks.where([&](LocalRank rank) { return !has_posted(static_cast<int>(rank), round_); });
}

// This follows an error. Any round that a rank saw complete before that error counts.
void Rounds::throw_unless_round_counts() {
  std::uint64_t newest = 0;
  for (int rank = 0; rank < size_; ++rank) {
    newest = std::max({newest, slot(rank, 0).round.load(), slot(rank, 1).round.load()});
  }
  bool complete = true;
  for (int rank = 0; rank < size_; ++rank) complete = complete && has_posted(rank, newest);
  // Whoever posted the newest round had seen the one before it complete.
  std::uint64_t none = 0;
  last_round_.compare_exchange_strong(none, complete ? newest + 1 : newest);
  if (round_ >= last_round_.load()) throw group_.errors.take();
}

void Rounds::give_up() {
  context_.fail_with(group_.errors.describe_loss(context_.describe(),
                                                 group_.ranks.ranks_of(group_.view.gone_local())));
}

}  // namespace yoke::detail
