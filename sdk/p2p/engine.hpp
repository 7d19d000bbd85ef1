// Carries one rank's sends and receives, tagged and keyed.
#pragma once

#include <deque>
#include <list>
#include <map>
#include <set>
#include <thread>

#include "membership/group.hpp"
#include "p2p/transfer.hpp"
#include "transport/shm/tuning.hpp"
#include "transport/staging.hpp"

namespace yoke::detail {

// A send writes a letter, which the receiver matches with a receive. A short message is in the
// letter. The receiver reads a long one from the sender's buffer if it can, and otherwise asks for
// it in chunks. Its receipt ends both.
//
// Any thread that waits for a transfer does the work of all. A thread of the courier's own, started
// by the first unattended transfer, does it while nobody waits, and runs their callbacks.
//
// Any thread may call any method.
class P2pEngine final : public RequestState::Helper,
                        public std::enable_shared_from_this<P2pEngine> {
 public:
  static constexpr std::size_t kLongestKey = 4096;

  P2pEngine(std::shared_ptr<Group> group, Driver& device);

  // Returns when all have ended, and throws the first failure.
  void carry(std::span<Transfer> transfers);
  // For a tagged transfer. Its request tells the rest.
  void start(const std::shared_ptr<UnattendedTransfer>& transfer);

  std::shared_ptr<Step> open_step(std::int64_t number);
  void abort_step(Step& step, const Error& error);
  void close_step(Step& step);
  // Its request tells the rest.
  void start(const std::shared_ptr<KeyedTransfer>& transfer, const std::stop_token& stop);
  // For one that can't be started: throws if its step is aborted or its token stopped.
  void throw_if_withdrawn(const KeyedTransfer& transfer, const std::stop_token& stop);

  // The rank leaves, and what is still under way fails.
  void close() noexcept;

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Ended = std::vector<std::shared_ptr<UnattendedTransfer>>;

  // A letter that waits for room in its channel.
  struct Outgoing {
    MessageHeader::Kind kind;
    Transfer* transfer;
    // For a letter about no transfer of this rank's.
    std::int64_t step = 0;
    std::uint64_t number = 0;
    std::string text = {};

    bool is_notice() const { return transfer == nullptr; }
  };
  // A send that came before its receive.
  struct Arrival {
    int from;
    MessageHeader letter;
    Bytes payload;

    Label label() const { return label_in(from, letter, payload.data()); }
  };
  struct Link {
    Mailbox mailbox;
    std::list<Outgoing> backlog = {};
    RingWriter filler = {};
    Transfer* awaits_nod = nullptr;
    const Transfer* prefilled = nullptr;
    const std::byte* prefilled_at = nullptr;

    void fill(std::byte* payload, std::size_t payload_bytes, const std::byte* from,
              std::size_t bytes) {
      mailbox.takes_ring(payload_bytes) ? filler.copy(payload, from, bytes)
                                        : void(std::memcpy(payload, from, bytes));
    }
  };

  // A rank's threads wait for transfers that only one peer can end.
  struct Blockage {
    int peer = -1;
    std::size_t sends = 0;
    const Transfer* awaited = nullptr;
    std::set<pid_t> threads;
  };
  // A time in which no transfer has begun or ended, by the courier's clock.
  struct QuietSpell {
    std::int64_t number;
    Seconds since;
    Seconds next_probe;
    bool has_looked = false;
  };

  // In courier.cpp: waiting, and how transfers end.
  template <class Condition>
  void wait(const Condition& met);
  void wait_for(const RequestState& request) override;
  bool poll();
  void audit();
  Ranks losses_of(const Transfer& transfer, const Ranks& gone) const;
  void check_losses(const Ranks& gone);
  bool spare(Transfer& transfer, const Ranks& lost);
  void check_waits(const Ranks& gone);
  void fail_here();
  void fail_all(const Error& error);
  void drop_backlog(int peer);
  void enrol(Transfer& transfer);
  void end(Transfer& transfer);
  void launch(const std::shared_ptr<UnattendedTransfer>& transfer);
  bool thread_is_needed() const { return closed_ || unattended_ != 0 || !ended_.empty(); }
  void rouse_thread();
  void serve();
  void stand_aside(Lock& lock);
  void run_callbacks(Lock& lock);

  // In courier_letters.cpp: the protocol.
  void post(Transfer& transfer);
  void send(int peer, Outgoing outgoing);
  bool suits_chunks(const Transfer& transfer);
  std::size_t next_chunk(const Transfer& transfer) const;
  std::pair<MessageHeader, std::string_view> compose(const Outgoing& outgoing);
  const std::byte* take_piece(Transfer& transfer, std::size_t bytes);
  bool write(int peer, const Outgoing& outgoing);
  bool unsend(const Transfer& transfer);
  void prefill(const Transfer& transfer);
  bool write_backlog(int peer);
  bool read_nod(int peer);
  bool read_letter(int peer);
  void read(int peer, const MessageHeader& letter, const std::byte* payload);
  void drain(RankSet seats = ~RankSet{0});
  void match(int peer, const MessageHeader& letter, const std::byte* payload);
  void accept(Transfer& transfer, int peer, const MessageHeader& letter, const std::byte* payload);
  void take_chunk(Transfer& transfer, const MessageHeader& letter, const std::byte* payload);
  void open_window(Transfer& transfer);
  void read_piece();
  void check_agreement(Transfer& transfer, const MessageHeader& theirs) const;

  // In courier_far.cpp: what differs for ranks of other hosts.
  bool write_far(int peer, const Outgoing& outgoing);
  bool poll_far();
  bool read_far_letter();
  void bid(KeyedTransfer& transfer, const MessageHeader& offer);
  void lose_bid(KeyedTransfer& transfer);

  // In courier_deadlock.cpp.
  std::optional<Blockage> find_blockage() const;
  std::optional<Blockage> confirm_blockage();
  void end_quiet_spell();
  void look_for_deadlock();
  void send_probe(const Blockage& blockage, Ranks path, std::int64_t spell);
  void read_probe(int peer, const MessageHeader& letter, const std::byte* payload);

  // In courier_keys.cpp: keys, steps and cancellation.
  static Label label_in(int peer, const MessageHeader& letter, const std::byte* payload);
  std::shared_ptr<Step>& step_of(std::int64_t number);
  void forget_old_step();
  void start_thread_once();
  Error cancellation_of(const KeyedTransfer& transfer) const;
  std::optional<Error> refusal_for(const KeyedTransfer& transfer, Lock& lock);
  void open_claim(KeyedTransfer& transfer);
  bool claim(int sender, const MessageHeader& letter);
  void post_keyed_receive(KeyedTransfer& transfer);
  void read_keyed(int peer, const MessageHeader& letter, const std::byte* payload);
  void start_waiting(KeyedTransfer& transfer);
  void stop_waiting(KeyedTransfer& transfer);
  void let_peers_match(const Ranks& peers, Lock& lock);
  void withdraw(KeyedTransfer& transfer, const Error& error);
  void cancel(KeyedTransfer& transfer);
  void fail_step(Step& step, const Error& error);
  static Ranks destinations_in(const Step& step);

  // Whatever `action` throws becomes the communicator's error.
  template <class Action>
  void guarded(const Action& action) {
    try {
      action();
    } catch (...) {
      fail_here();
    }
  }
  bool is_far(int peer) const { return group_->seat_of(peer) < 0; }
  // These two are for ranks of this host.
  Link& link(int peer) { return links_[static_cast<std::size_t>(group_->seat_of(peer))]; }
  Seat& seat_of(int peer) const { return group_->board().seat(group_->seat_of(peer)); }
  template <class Visit>
  void for_each_peer_in(RankSet seats, const Visit& visit) {
    for_each_rank(seats, [&](int seat) { visit(group_->rank_at(seat)); });
  }
  bool is_backlogged(int peer) const {
    return is_far(peer) ? far_backlogs_.contains(peer)
                        : contains(backlogged_, group_->seat_of(peer));
  }
  // The peer then counts as backlogged, until `tidy_backlog` finds that it is not.
  std::list<Outgoing>& backlog_for(int peer) {
    if (is_far(peer)) return far_backlogs_[peer];
    backlogged_ |= only(group_->seat_of(peer));
    return link(peer).backlog;
  }
  void tidy_backlog(int peer) {
    if (!backlog_for(peer).empty()) return;
    is_far(peer) ? void(far_backlogs_.erase(peer))
                 : void(backlogged_ &= ~only(group_->seat_of(peer)));
  }
  RankSet correspondents() const { return called_ | group_->seat().callers.load(); }
  bool is_enrolled(const Transfer& transfer) const {
    return transfer.slot < slots_.size() && slots_[transfer.slot] == &transfer;
  }
  std::atomic<std::uint32_t>& claim_of(const KeyedTransfer& transfer) const {
    return group_->board().claim(group_->own_seat(), transfer.slot);
  }
  std::string describe(const Transfer& transfer) const {
    return describe_transfer(transfer, group_->roster().name);
  }

  const std::shared_ptr<Group> group_;
  Port* const port_;  // Null on one host.
  Driver& device_;
  const std::size_t chunk_;

  std::mutex mutex_;
  std::vector<Link> links_;  // By seat.
  std::map<int, std::list<Outgoing>> far_backlogs_;
  RankSet called_ = 0;  // Those that this rank has ever written to.
  RankSet backlogged_ = 0;
  std::vector<Transfer*> slots_;
  std::vector<std::uint16_t> free_slots_;
  Transfer* current_ = nullptr;  // What a failure would be about.
  TransferQueue waiting_;        // Tagged receives.
  std::list<Arrival> arrivals_;
  std::list<Arrival> spare_arrivals_;
  TransferQueue reading_;  // Receives that read their sender's buffer, in turn.
  Staging staging_;

  Deadline clock_{Seconds(0)};  // Counts the time in which this rank was running.
  std::chrono::steady_clock::time_point next_audit_;
  Seconds waits_checked_{0};  // When, by that clock.
  RankSet known_gone_ = 0;    // Of this host.
  std::size_t work_ = 0;      // Since the time was last looked at, roughly in bytes.
  std::optional<QuietSpell> quiet_;
  std::int64_t quiet_spells_ = 0;

  std::map<std::int64_t, std::shared_ptr<Step>> steps_;
  LabelIndex<KeyedTransfer*> keyed_waiting_;
  LabelIndex<std::unique_ptr<Arrival>> keyed_arrivals_;
  std::uint32_t serial_ = 0;
  std::uint64_t waits_begun_ = 0;
  std::size_t unattended_ = 0;  // Unattended transfers and notices that are under way.
  Ended ended_;                 // Their callbacks have yet to run.
  Ended spent_;                 // These have none, but whoever ended them may still look at them.
  bool closed_ = false;
  std::atomic<bool> busy_{false};     // The thread has letters to see to, and nothing else.
  std::atomic<bool> visited_{false};  // Another thread has started or awaited a transfer lately.
  bool napping_ = false;
  std::condition_variable needed_;
  std::thread thread_;
  pid_t thread_id_ = 0;
  std::atomic<int> runs_callbacks_{0};
};

}  // namespace yoke::detail
