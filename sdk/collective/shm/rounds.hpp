// The rounds that collectives on one host are made of, and what happens when one can't be finished.
#pragma once

#include "collective/backend.hpp"
#include "membership/wait.hpp"

namespace yoke::detail {

// What one rank posts in one round. The data follows, unless it fits in the first cache line.
struct alignas(kLinePair) Slot {
  std::atomic<std::uint64_t> round;
  Signature signature;
  std::array<std::byte, 32> small;

  std::byte* data() { return reinterpret_cast<std::byte*>(this + 1); }
  std::byte* payload(std::size_t bytes) { return bytes <= small.size() ? small.data() : data(); }
  // A payload may have a part of `width` bytes for each of its writer's peers.
  std::byte* part(std::size_t width, std::size_t peers, int writer, int reader) {
    return payload(width * peers) +
           static_cast<std::size_t>(reader > writer ? reader - 1 : reader) * width;
  }
};
static_assert(offsetof(Slot, small) + sizeof(Slot::small) == kCacheLine);

// In a round, each rank fills its outbox, posts it, and waits until all have posted. Then it may
// read every inbox until its next round. An operation is `begin`, as many rounds on every rank, and
// `end`. Its first round carries the signatures, and throws on all ranks unless they agree.
//
// When an error is published, one rank records the last round that all had posted by then.
// Operations that end by that round succeed everywhere, and later ones fail everywhere. A rank that
// reads another's buffer posts a round afterwards, so it learns if the owner had given up and
// reused it.
//
// All ranks are local here, so a rank and its LocalRank have the same value.
class Rounds {
 public:
  // What a signature has no room for.
  struct Details {
    double scale;
    std::uint64_t site;
    bool uneven;
    std::array<std::size_t, kMaxRanks> counts;
    std::array<std::size_t, kMaxRanks> output_counts;
    StatusReport::Refusal refusal;
  };

  static std::size_t shared_bytes(GroupShape shape);
  explicit Rounds(CollectiveContext& context);

  int rank() const { return rank_; }
  int size() const { return size_; }
  // The other ranks. They start after this one, so that not all read the same rank at once.
  std::span<const int> peers() const { return peers_; }
  // The bytes of data that a slot holds.
  std::size_t capacity() const { return stride_ - sizeof(Slot); }

  Slot& outbox() const { return slot(rank_, round_ + 1); }
  // With two ranks, a rank's next outbox is the other's inbox, and it must not read its own.
  Slot& inbox(int rank) const { return slot(rank, round_); }
  [[gnu::always_inline]] void prefetch_next_inboxes() const {
    for (const int peer : peers_) __builtin_prefetch(&slot(peer, round_ + 1));
  }
  // These last until the operation's second round.
  const Details& details(int rank) const { return details_[rank][round_ % 2]; }

  // A rank is `discrete` if the host can't address its memory.
  void begin(const Operation& call, bool discrete) {
    has_compared_ = false;
    if (discrete) signature_.note = Signature::kDiscrete;
    if (signature_.checksum != 0) write_details(call);
  }
  bool has_compared() const { return has_compared_; }
  bool is_discrete() const { return signature_.note == Signature::kDiscrete; }
  // This is known after the first round.
  int discrete_ranks() const { return discrete_ranks_; }

  [[gnu::noinline]] void round() {
    if (!has_compared_) return first_round();
    post();
    wait();
  }

  // A round with the data that `fill` puts in the outbox. A discrete rank uses an operation's first
  // round to describe its buffers instead, and then the data comes again in a second.
  template <class Fill>
  [[gnu::always_inline]] void round(const Fill& fill) {
    if (!has_compared_) {
      fill();
      first_round();
      if (discrete_ranks_ == 0) return;
    }
    fill();
    round();
  }

  // Runs `read` on other ranks' buffers, unless the operation has failed. A round must follow.
  template <class Read>
  void read_buffers(const Read& read) {
    if (!group_.errors.read_buffers(group_.ranks.other_local(), read)) give_up();
  }

  void end() {
    // The extra round lets a failed write to a device fail the call on all ranks.
    if (discrete_ranks_ != 0) [[unlikely]]
      round();
    if (group_.errors.any()) [[unlikely]]
      throw_unless_round_counts();
  }

  // Posts a round in place of an operation. `wait` must come before the next round.
  void refuse(const std::string& reason);
  [[gnu::always_inline]] void wait() {
    // Even the first look follows a delay, or it would often take a slot's cache line from a rank
    // that is just about to post.
    const auto is_complete = [this] { return all_posted(); };
    if (!(is_oversubscribed_ ? is_complete() : spin_for_a_moment(is_complete))) wait_longer();
    // No rank reads the next outbox until this one posts it.
    prefetch_to_write(&outbox());
  }

 private:
  // Each rank has a ring of two slots: nobody posts a round before all have posted the one before,
  // and so have finished reading the one before that.
  //
  // Two ranks share one ring and trade places in every round, so each writes to the lines that it
  // has just read and already holds. That halves the traffic between their caches.
  Slot& slot(int rank, std::uint64_t round) const {
    const auto index = static_cast<std::size_t>(rank);
    return *reinterpret_cast<Slot*>(
        slots_ + stride_ * (size_ == 2 ? (index + round) % 2 : 2 * index + round % 2));
  }
  bool has_posted(int rank, std::uint64_t round) const {
    return slot(rank, round).round.load() >= round;
  }
  bool all_posted() {
    while (missing_ < size_ && (missing_ == rank_ || has_posted(missing_, round_))) ++missing_;
    return missing_ == size_;
  }

  [[gnu::always_inline]] void first_round() {
    has_compared_ = true;
    outbox().signature = signature_;
    post();
    wait();
    discrete_ranks_ = is_discrete() ? size_ : 0;
    for (int rank = 0; rank < size_; ++rank) {
      if (rank != rank_ && inbox(rank).signature != signature_) [[unlikely]]
        return compare_signatures();
    }
  }

  [[gnu::always_inline]] void post() {
    Slot& own = outbox();
    own.round.store(++round_);
    missing_ = 0;
    // Sleepers need the whole round, so only the last rank to post wakes them.
    if (bell_.has_sleepers() && all_posted()) bell_.ring();
  }

  void write_details(const Operation& call);
  bool spin_if_awaited_elsewhere();
  void wait_longer();
  void look_for_failure(Seconds waited, Seconds timeout);
  LocalRankSet absent_among(LocalRankSet ranks) const;
  void throw_unless_round_counts();
  void compare_signatures();
  [[noreturn]] void give_up();

  const CollectiveContext& context_;
  Group& group_;
  Signature& signature_;
  Doorbell& bell_;
  const int rank_;
  const int size_;
  const bool is_oversubscribed_;
  std::vector<int> peers_;
  const std::size_t stride_;
  std::atomic<std::uint64_t>& last_round_;  // 1 + the last round that counts after an error.
  std::array<Details, 2>* const details_;   // Each rank's, by the parity of the round.
  std::atomic<int>* const processors_;      // Where each oversubscribed rank last had to wait.
  std::byte* const slots_;

  std::uint64_t round_ = 0;  // The last that this rank has posted.
  int missing_ = 0;          // The ranks below this one have posted it too.
  int discrete_ranks_ = 0;
  bool has_compared_ = false;
};

}  // namespace yoke::detail
