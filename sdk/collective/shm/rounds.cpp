#include "collective/shm/rounds.hpp"

#include "base/fail.hpp"
#include "membership/wait.hpp"

namespace yoke::detail {

std::string Rounds::describe() const { return describe_call(header_, group_.roster().name); }

void Rounds::make_remarks(const Operation& call) {
  Remarks& remarks = board_.seat(rank_).remarks[(step_ + 1) % 2];
  remarks.scale = call.op.scale;
  remarks.site = call.site;
  remarks.uneven = !call.counts.empty();
  std::ranges::copy(call.counts, remarks.counts.begin());
  std::ranges::copy(call.output_counts, remarks.output_counts.begin());
}

void Rounds::wait_longer() {
  if (!wait_briefly(group_.commons().crowded(), [this] { return all_posted(); })) sleep();
}

void Rounds::sleep() {
  Doorbell& bell = board_.control().bell;
  Deadline deadline(group_.timeout());
  for (;;) {
    const std::uint32_t announcement = bell.announce();
    if (all_posted()) break;
    if (!group_.has_error()) {
      const RankSet lost = lost_ranks();
      const RankSet absent = absent_among(group_.others());
      if (lost != 0) {
        group_.publish_loss(describe(), ranks_in(lost));
      } else if (absent != 0 && deadline.expired()) {
        group_.publish_timeout(describe(), ranks_in(absent));
      }
      if (deadline.elapsed() >= group_.timeout() / 2) {
        group_.note_wait(LongWait::kCollective, ranks_in(absent), deadline.elapsed());
      }
    }
    if (group_.has_error()) {
      check_step_counts();
    } else {
      bell.sleep(announcement, Deadline::kTick);
    }
  }
  group_.end_wait(LongWait::kCollective);
}

RankSet Rounds::lost_ranks() const {
  const RankSet gone = group_.gone(group_.others());
  if (const RankSet absent = absent_among(gone); absent != 0) return absent;
  if (absent_among(group_.others()) == 0) return 0;
  // These died waiting for the same step, unless they had refused the call and gone on.
  RankSet lost = group_.dead(gone) & ~board_.control().left.load();
  for_each_rank(lost, [&](int peer) {
    if (inbox(peer).header.note == Signature::kRefused) lost &= ~only(peer);
  });
  return lost;
}

RankSet Rounds::absent_among(RankSet ranks) const {
  for_each_rank(ranks, [&](int peer) {
    if (has_posted(peer, step_)) ranks &= ~only(peer);
  });
  return ranks;
}

// Only after an error. Any step that a rank saw complete before the error is at most the result.
std::uint64_t Rounds::last_step_that_counts() {
  std::uint64_t newest = 0;
  for (int peer = 0; peer < size_; ++peer) {
    newest = std::max({newest, board_.slot(peer, 0).step.load(), board_.slot(peer, 1).step.load()});
  }
  bool complete = true;
  for (int peer = 0; peer < size_; ++peer) complete = complete && has_posted(peer, newest);
  // Whoever posted the newest step had seen the one before it complete.
  const std::uint64_t proposal = complete ? newest : newest - 1;
  std::uint64_t fixed = 0;
  return board_.control().last_step.compare_exchange_strong(fixed, proposal + 1) ? proposal
                                                                                 : fixed - 1;
}

void Rounds::check_step_counts() {
  if (step_ > last_step_that_counts()) throw group_.first_error();
}

void Rounds::catch_up() {
  if (group_.has_error()) throw group_.first_error();
  wait();
  unfinished_step_ = false;
}

void Rounds::give_up() {
  if (!group_.has_error()) group_.publish_loss(describe(), ranks_in(group_.gone(group_.others())));
  throw group_.first_error();
}

void Rounds::refuse(const Error& error) {
  store_text(board_.seat(rank_).remarks[(step_ + 1) % 2].refusal, error.what());
  Slot& slot = outbox();
  slot.header = header_;
  slot.header.note = Signature::kRefused;
  post();
  unfinished_step_ = true;
}

void Rounds::publish_refusal() {
  if (!unfinished_step_) return;
  group_.publish_own(describe(), {ErrorCode::invalid_argument, load_text(remarks(rank_).refusal)});
}

// Returns only if the headers differ in nothing but their notes.
void Rounds::reconcile() {
  std::vector<Claim> claims;
  std::vector<int> refusers;
  discrete_ranks_ = 0;
  for (int peer = 0; peer < size_; ++peer) {
    Signature header = peer == rank_ ? header_ : inbox(peer).header;
    const Signature::Note note = std::exchange(header.note, Signature::kNone);
    if (note == Signature::kRefused) refusers.push_back(peer);
    if (note == Signature::kDiscrete) ++discrete_ranks_;
    Claim& claim = claims.emplace_back(Claim{header});
    if (header.checksum == 0) continue;
    claim.scale = remarks(peer).scale;
    claim.site = remarks(peer).site;
    if (remarks(peer).uneven) claim.counts = remarks(peer).counts;
  }
  if (refusers.empty()) {
    if (std::ranges::count(claims, claims[0].header, &Claim::header) == size_) return;
    group_.publish(describe_mismatch(claims, group_.roster().name));
  } else {
    group_.publish(describe_refusal(describe(), refusers, load_text(remarks(refusers[0]).refusal)));
  }
  throw group_.first_error();
}

}  // namespace yoke::detail
