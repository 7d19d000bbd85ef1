// The steps that collectives on one host are made of, and what happens when one can't be finished.
#pragma once

#include "collective/signature.hpp"
#include "membership/group.hpp"

namespace yoke::detail {

// In a step, each rank fills its outbox, posts it, and waits until all have posted. Then it may
// read every inbox until its next step. A call is `open`, `declare`, one or more steps, as many on
// every rank, and `end`. Its first step carries the header, and throws on all unless all agree.
//
// A call counts if all ranks posted its last step. When an error is published, one rank fixes the
// last step that all had posted by then. Calls that end by that step succeed everywhere, and later
// ones fail everywhere. A rank that reads another's buffer posts a step afterwards, so it learns if
// the owner had given up and reused it.
//
// For one thread at a time.
class Rounds {
 public:
  explicit Rounds(Group& group)
      : group_(group), board_(group.board()), rank_(group.own_seat()), size_(group.seats()) {}

  int rank() const { return rank_; }
  int size() const { return size_; }
  std::uint64_t sequence() const { return sequence_; }
  std::string describe() const;
  bool any_crowded() const { return group_.commons().any_crowded(); }
  std::size_t capacity() const { return board_.capacity(); }

  Slot& outbox() const { return board_.slot(rank_, step_ + 1); }
  // With two ranks, this rank's next outbox is the other's inbox, and its own inbox is not to be
  // read.
  Slot& inbox(int rank) const { return board_.slot(rank, step_); }
  // Until the call's second step.
  const Remarks& remarks(int rank) const { return board_.seat(rank).remarks[step_ % 2]; }

  // Starts after this rank, so that not all read the same one at once.
  template <class Visit>
  void for_each_peer(const Visit& visit) const {
    for (int rank = rank_ + 1; rank < size_; ++rank) visit(rank);
    for (int rank = 0; rank < rank_; ++rank) visit(rank);
  }

  // Throws the communicator's error if it has one.
  void open(Kind kind) {
    header_.sequence = static_cast<std::uint32_t>(++sequence_);
    header_.kind = static_cast<std::uint8_t>(kind);
    begun_ = false;
    if (unfinished_step_ || group_.has_error()) [[unlikely]]
      catch_up();
  }

  void declare(const Operation& call, bool discrete) {
    detail::declare(header_, call);
    header_.note = discrete ? Signature::kDiscrete : Signature::kNone;
    if (header_.checksum != 0) make_remarks(call);
  }

  bool begun() const { return begun_; }
  // Whether the host can't address this rank's memory, and once begun, how many ranks that holds
  // for.
  bool discrete() const { return header_.note == Signature::kDiscrete; }
  int discrete_ranks() const { return discrete_ranks_; }

  void step() {
    if (!begun_) return begin();
    post();
    wait();
  }

  // A step with the data that `fill` puts in the outbox. If that would be the first step, and a
  // discrete rank has used it to offer its buffers instead, the data comes again in a second.
  template <class Fill>
  void step(const Fill& fill) {
    for (bool again = true; again;) {
      again = !begun_;
      fill();
      step();
      again = again && discrete_ranks_ != 0;
    }
  }

  // Runs `read`, which reads other ranks' buffers, unless the call has failed. A step must follow.
  template <class Read>
  void read_buffers(const Read& read) {
    if (!group_.read_buffers(group_.others(), read)) give_up();
  }

  void end() {
    // Otherwise the others would have succeeded by the time that a device's last write failed.
    if (discrete_ranks_ != 0) [[unlikely]]
      step();
    if (group_.has_error()) [[unlikely]]
      check_step_counts();
    board_.seat(rank_).finished.store(sequence_, std::memory_order_relaxed);
  }

  // Takes the place of `declare`, the steps and `end` for a call whose arguments are bad, and waits
  // for nobody. If all ranks refuse the call, nothing more happens. Otherwise the others fail,
  // naming this one.
  void refuse(const Error& error);
  // If the last call was refused, makes that the communicator's error without waiting for the
  // others to come across it.
  void publish_refusal();

 private:
  bool has_posted(int rank, std::uint64_t step) const {
    return board_.slot(rank, step).step.load() >= step;
  }
  bool all_posted() {
    while (missing_ < size_ && (missing_ == rank_ || has_posted(missing_, step_))) ++missing_;
    return missing_ == size_;
  }

  void begin() {
    begun_ = true;
    outbox().header = header_;
    post();
    wait();
    discrete_ranks_ = discrete() ? size_ : 0;
    for (int peer = 0; peer < size_; ++peer) {
      if (peer != rank_ && inbox(peer).header != header_) [[unlikely]]
        return reconcile();
    }
  }

  void post() {
    Slot& slot = outbox();
    slot.step.store(++step_);
    missing_ = 0;
    // Sleepers need the whole step, so only the last to post wakes them.
    if (board_.control().bell.has_sleepers() && all_posted()) board_.control().bell.ring();
  }

  void wait() {
    if (!all_posted()) wait_longer();
    // Nobody else will read that line until they have posted again.
    prefetch_to_write(&outbox());
  }

  void make_remarks(const Operation& call);
  void wait_longer();
  void sleep();
  RankSet lost_ranks() const;
  RankSet absent_among(RankSet ranks) const;
  void catch_up();
  void check_step_counts();
  std::uint64_t last_step_that_counts();
  void reconcile();
  [[noreturn]] void give_up();

  Group& group_;
  const ShmSegment& board_;
  const int rank_;
  const int size_;

  Signature header_{};
  std::uint64_t sequence_ = 0;
  std::uint64_t step_ = 0;  // The last that this rank posted.
  int missing_ = 0;         // The ranks below this one have posted it.
  int discrete_ranks_ = 0;
  bool begun_ = false;
  bool unfinished_step_ = false;  // It was posted by `refuse`, and not waited for.
};

}  // namespace yoke::detail
