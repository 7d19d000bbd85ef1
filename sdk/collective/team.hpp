// The steps that collectives are made of, and what happens when one can't be finished.
#pragma once

#include "collective/call.hpp"
#include "transport/host_group.hpp"

namespace yoke::detail {

// In a step, each rank fills its outbox, posts it, and waits until all have posted. Then it may
// read every inbox until its next step. A call is one `begin`, any number of `step`s, the same on
// all ranks, and `end`.
//
// A call counts if all ranks posted its last step. When an error is published, one rank fixes the
// last step that all had posted by then. Calls that end by that step succeed everywhere, and later
// ones fail everywhere. A rank that reads another's buffer posts a step afterwards, so it learns if
// the owner had given up and reused it.
//
// For one thread at a time.
class Team {
 public:
  // Collective.
  Team(std::unique_ptr<Launcher> launcher, Seconds timeout);

  int rank() const { return rank_; }
  int size() const { return size_; }
  const Header& call() const { return call_; }
  const HostGroup& group() const { return group_; }
  std::size_t capacity() const { return board_.capacity(); }

  Slot& outbox() const { return board_.slot(rank_, step_ + 1); }
  // With two ranks, this rank's next outbox is the other's inbox, and its own inbox is not to be
  // read.
  Slot& inbox(int rank) const { return board_.slot(rank, step_); }

  // Comes before the outbox is filled. Throws the communicator's error if it has one.
  void open(const Call& call) {
    advance(call_, call);
    if (unfinished_step_ || has_error()) [[unlikely]]
      catch_up();
  }

  // Comes before `begin` on a rank whose output goes through a plugin. Without it, the others would
  // have succeeded by the time that its last write failed.
  void add_closing_step() { call_.note = Header::kMayFailAtEnd; }

  // The first step, which carries the header. Throws on all ranks unless all agree.
  void begin() {
    outbox().header = call_;
    step();
    for (int peer = 0; peer < size_; ++peer) {
      if (peer != rank_ && inbox(peer).header != call_) [[unlikely]]
        return reconcile();
    }
  }

  void step() {
    post();
    wait();
  }

  void end() {
    if (call_.note == Header::kMayFailAtEnd) [[unlikely]]
      step();
    if (has_error()) [[unlikely]]
      check_step_counts();
    board_.seat(rank_).finished.store(call_.sequence, std::memory_order_relaxed);
  }

  // Takes the place of begin and end for a call whose arguments are bad, and waits for nobody. If
  // all ranks refuse the call, nothing more happens. Otherwise the others fail, naming this one.
  void refuse(const Error& error);

  // Fails the communicator because of this rank's own `error`, unless it has failed already.
  [[noreturn]] void fail_here(const Error& error);

 private:
  bool has_error() const { return board_.control().reporter.load() != 0; }
  bool has_posted(int rank, std::uint64_t step) const {
    return board_.slot(rank, step).step.load() >= step;
  }
  bool all_posted() {
    while (missing_ < size_ && (missing_ == rank_ || has_posted(missing_, step_))) ++missing_;
    return missing_ == size_;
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
  }

  void wait_longer();
  void sleep();
  void look_for_losses();
  void catch_up();
  void check_step_counts();
  std::uint64_t last_step_that_counts();
  std::vector<int> absent_ranks() const;
  void publish(const Error& error);
  void publish_timeout();
  void reconcile();
  [[noreturn]] void throw_first_error();

  std::unique_ptr<Launcher> launcher_;
  HostGroup group_;
  const Board& board_;
  const int rank_;
  const int size_;
  const Seconds timeout_;

  Header call_{};
  std::uint64_t step_ = 0;        // The last that this rank posted.
  int missing_ = 0;               // The ranks below this one have posted it.
  bool unfinished_step_ = false;  // It was posted by `refuse`, and not waited for.
  bool blamed_ = false;
};

}  // namespace yoke::detail
