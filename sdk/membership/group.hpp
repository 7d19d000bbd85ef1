// One rank's seat in a communicator: who the others are, and the first error.
#pragma once

#include "membership/failure_detector.hpp"
#include "membership/membership_view.hpp"
#include "transport/ipc/peer_memory.hpp"
#include "transport/process_table.hpp"

namespace yoke::detail {

// What all ranks of a communicator know about it.
struct GroupInfo {
  std::string name;
  std::uint64_t id;            // Tells its packets from those of all others.
  std::uint64_t board;         // On this host.
  std::vector<int> processes;  // Of each rank.
  std::vector<int> parent_ranks = {};
  std::uint64_t first_unfinished = 0;
};

// The ranks of this host have seats on a board. A RankSet holds seats, which are the ranks
// themselves unless the communicator spans hosts.
//
// Any thread may call any method.
class Group {
 public:
  Group(std::shared_ptr<ProcessTable> commons, GroupInfo roster, int rank, Seconds timeout);
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;
  ~Group();

  // A place on this host for a new communicator of `members`, which are ranks of this one.
  std::uint64_t reserve_board(const std::vector<int>& members) const {
    return commons_->reserve_board(shape_for(members));
  }
  // For such a place that no rank will use.
  void release_board(std::uint64_t place, const std::vector<int>& members) const {
    commons_->release_board(place, shape_for(members));
  }
  // The seat of this rank in it. No two that derive from this one have the same `suffix`.
  std::shared_ptr<Group> derive(const std::string& suffix, std::uint64_t board,
                                const std::vector<int>& members,
                                std::uint64_t first_unfinished = 0) const;

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool spans() const { return seats_ != size_; }
  int seats() const { return seats_; }
  int own_seat() const { return own_seat_; }
  // -1 for a rank of another host.
  int seat_of(int rank) const {
    if (!spans()) return rank;
    return topology_.together(rank, rank_) ? topology_.seat_of(rank) : -1;
  }
  int rank_at(int seat) const {
    return spans() ? topology_.members(topology_.host_of(rank_))[static_cast<std::size_t>(seat)]
                   : seat;
  }
  RankSet others() const { return first_ranks(seats_) & ~only(own_seat_); }
  const Topology& topology() const { return topology_; }
  const MembershipView& ledger() const { return ledger_; }
  // Null unless it spans hosts.
  Port* port() const { return port_.get(); }
  const GroupInfo& roster() const { return roster_; }
  ProcessTable& commons() const { return *commons_; }
  const PeerInfo& card(int rank) const { return commons_->card(process_of(rank)); }
  const ShmSegment& board() const { return *board_; }
  Seat& seat() const { return board_->seat(own_seat_); }
  RankStatus& standing() const { return board_->standing(rank_); }
  PeerMemory& memory() { return memory_; }
  Seconds timeout() const { return Seconds(timeout_.load(std::memory_order_relaxed)); }
  void set_timeout(Seconds timeout) { timeout_ = timeout.count(); }

  // Throws in a forked child.
  void check_process() const {
    if (commons_->inherited()) [[unlikely]]
      fail_in_child();
  }

  bool has_error() const { return control_.reporter.load() != 0; }
  // Makes `error` the first, unless there is one, and wakes all who wait. An error is on the board
  // before any rank returns it, so a survivor that then exits isn't blamed.
  // Returns whether it was the first.
  bool publish(const Error& error);
  // From now on, an error that is published on either of the two is on both. All ranks tie them,
  // and are numbered alike in both.
  void tie(Group& other);
  // As `publish`, for another host's.
  bool adopt(const FirstError& alarm);
  // `call` says what this rank was doing, as in `all_reduce #12 on "world"`.
  bool publish_own(const std::string& call, const Error& error);
  // For the failure of earlier work on the call's stream.
  bool publish_inherited(const std::string& call, const Error& earlier);
  bool publish_loss(const std::string& call, const Ranks& lost);
  void publish_timeout(const std::string& call, const Ranks& absent);
  // Once there is one. By the time it returns, no thread of this process reads this rank's buffers.
  Error first_error();
  const FirstError& alarm() const {
    return board_->seat(static_cast<int>(control_.reporter.load()) - 1).alarm;
  }

  // Those of `ranks` whose process has ended, and those that have also merely left. A rank may do
  // its last part and go at once, so the caller looks for that part again afterwards.
  RankSet dead(RankSet ranks) const;
  RankSet gone(RankSet ranks) const;
  // Whether all that a rank which is gone has sent is here.
  bool has_said_all(int rank) const { return seat_of(rank) >= 0 || detector_->has_said_all(rank); }

  // Whether a wait for `rank`, or for any if that is negative, has lasted too long. If it
  // `needs_all` hosts, the silence of any counts. Called on every tick of a wait.
  bool is_overdue(int rank, Seconds waited, bool needs_all) const;

  // Lets a timeout on another rank look past this one, to those that it waits for itself. Called on
  // every tick of a wait.
  void note_wait(LongWait::In in, std::span<const int> ranks, Seconds waited) const;
  void end_wait(LongWait::In in) const {
    if (seat().waits[in].ranks.load(std::memory_order_relaxed) != 0) seat().waits[in].ranks = 0;
  }

  // Runs `read`, which reads the buffers of `owners`, unless they may have given those up. Returns
  // whether what it read can be trusted.
  template <class Read>
  bool read_buffers(RankSet owners, const Read& read) {
    {
      const Reading reading(seat());
      if (!buffers_hold(owners)) return false;
      read();
    }
    return buffers_hold(owners);
  }

  // Tells the others that this rank has left. By the time it returns, no thread of this process
  // reads its buffers.
  void leave() noexcept;

  // Wakes all who wait on this host.
  void wake_all() const;
  // The same, and has other hosts hear soon what this rank has written on the board.
  void spread_news() const;

 private:
  class Reading {
   public:
    explicit Reading(Seat& seat) : count_(seat.reading) { ++count_; }
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;
    ~Reading() { --count_; }

   private:
    std::atomic<std::uint32_t>& count_;
  };

  int process_of(int rank) const { return roster_.processes[static_cast<std::size_t>(rank)]; }
  bool buffers_hold(RankSet owners) const {
    return !has_error() && (control_.left.load() & owners) == 0;
  }
  SegmentShape shape_for(const std::vector<int>& members) const;
  std::vector<PublicKey> local_keys() const;
  LocalRankSet in_process() const;
  void tell_tied();
  void wait_for_announcement() const;
  void wait_for_readers() const;
  [[noreturn]] void fail_in_child() const;

  const std::shared_ptr<ProcessTable> commons_;
  const GroupInfo roster_;
  const int rank_;
  const int size_;
  const Topology topology_;
  const int seats_;
  const int own_seat_;
  const std::shared_ptr<const ShmSegment> board_;
  Control& control_;
  std::atomic<double> timeout_;
  PeerMemory memory_;
  std::mutex publishing_;
  std::vector<Group*> tied_;  // Under a lock that all groups share.
  std::atomic<bool> blamed_{false};
  const MembershipView ledger_;
  std::unique_ptr<Port> port_;
  std::unique_ptr<FailureDetector> detector_;
};

}  // namespace yoke::detail
