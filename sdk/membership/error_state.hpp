// A communicator's first error. Once a rank has published it, every call of every rank returns it.
#pragma once

#include "membership/membership_view.hpp"

namespace yoke::detail {

// An error is in shared memory before any rank returns it, so a rank that then exits isn't blamed.
// Any thread may call any method.
class ErrorState {
 public:
  static std::size_t shared_bytes(GroupShape shape) {
    return ShmSegment::bytes_for<Shared>() + ShmSegment::bytes_for<Readers>(shape.local_ranks) +
           ShmSegment::bytes_for<FirstError>(shape.local_ranks);
  }

  ErrorState(Transport& transport, const MembershipView& view);

  bool any() const { return shared_.reporter.load() != 0; }
  // Call these two only if `any`. By the time `take` returns it, other hosts are being told of it,
  // and no thread of this process reads this rank's buffers.
  const FirstError& first() const { return errors_[shared_.reporter.load() - 1]; }
  Error take();

  // Each of these makes an error the first, unless there is one, wakes all who wait, and returns
  // whether it did. `call` says what this rank was doing, as in `all_reduce #12 on "world"`.
  bool publish(const Error& error);
  bool publish_remote(const FirstError& error);
  bool publish_own(const std::string& call, const Error& error);
  bool publish_inherited(const std::string& call, const Error& earlier_on_stream);

  bool publish_loss(const std::string& call, const Ranks& lost) {
    return publish(describe_loss(call, lost));
  }
  bool publish_timeout(const std::string& call, const Ranks& absent);
  // Publishes the current exception as this rank's failure, and throws the first error.
  [[noreturn]] void fail_with_current(const std::string& call);

  Error describe_loss(const std::string& call, const Ranks& lost) const;
  // Called once the error is on its way to the other hosts.
  void mark_reported();

  // From now on, an error that is published on either of the two is on both. All ranks must tie
  // them, and have the same numbers in both.
  void tie(ErrorState& other);
  void untie_all();

  // Runs `read` on the buffers of `owners`, unless there is an error or one of them has left.
  // Returns whether the data can be trusted.
  template <class Read>
  bool read_buffers(LocalRankSet owners, const Read& read) {
    const auto buffers_hold = [&] { return !any() && (view_.left().load() & owners).empty(); };
    {
      const std::unique_ptr<Readers, EndRead> reading(readers_ + index_of(ranks_.own_local));
      ++reading->threads;
      if (!buffers_hold()) return false;
      read();
    }
    return buffers_hold();
  }
  // Waits for such reads by the other ranks of this process. Another process reads through a
  // mapping of its own, and finds out afterwards.
  void wait_for_readers() const;

 private:
  struct Shared {
    std::atomic<std::uint32_t> reporter;  // 1 + the local rank that holds the first error.
    std::atomic<bool> is_reported;
  };
  struct alignas(kLinePair) Readers {
    std::atomic<std::uint32_t> threads;  // Those of one rank that are in `read_buffers`.
  };
  struct EndRead {
    void operator()(Readers* readers) const { --readers->threads; }
  };

  void tell_tied();

  Transport& transport_;
  const RankTable& ranks_;
  const MembershipView& view_;
  Shared& shared_;
  Readers* const readers_;
  FirstError* const errors_;  // One for each local rank, which writes only its own.
  std::mutex publishing_;
  std::vector<ErrorState*> tied_;  // Guarded by a lock that all communicators share.
  std::atomic<bool> blamed_{false};
};

// The error for ranks whose arguments to `call` were bad.
Error describe_refusal(const std::string& call, const Ranks& ranks, const std::string& reason);

}  // namespace yoke::detail
