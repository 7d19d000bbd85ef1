// What a Communicator points to. It checks each call's arguments, puts it in order with the others,
// and hands it to its algorithm or to the courier.
#pragma once

#include "collective/shm/backend.hpp"
#include "communicator/sequencer.hpp"
#include "p2p/engine.hpp"
#include "runtime/contexts.hpp"
#include "runtime/trace.hpp"

namespace yoke::detail {

// The communicator whose turn a plan holds while this thread runs a kernel of that plan's.
extern thread_local const CommunicatorState* replaying;

class CommunicatorState : public std::enable_shared_from_this<CommunicatorState> {
 public:
  static Communicator make(std::shared_ptr<Group> group, DeviceContext& device);
  static CommunicatorState& of(const Communicator& communicator) { return communicator.state(); }

  CommunicatorState(std::shared_ptr<Group> group, DeviceContext& device);
  CommunicatorState(const CommunicatorState&) = delete;
  CommunicatorState& operator=(const CommunicatorState&) = delete;

  // Another handle to it.
  Communicator share() { return Communicator(shared_from_this()); }
  Group& group() const { return *group_; }
  DeviceContext& device() const { return device_; }
  P2pEngine& p2p() const { return *p2p_; }

  void run(Operation& call);
  // `succeeded` runs before the request ends.
  Request enqueue(const Stream& stream, Operation call,
                  const std::function<void()>& succeeded = nullptr);
  void stand_down(const std::string& reason);
  // Refuses a call in its turn on `queue`, and throws at once. `name` is what the error calls it.
  [[noreturn]] void enqueue_refusal(const std::shared_ptr<StreamImpl>& queue, Kind kind,
                                    const char* name, const Error& error);
  Communicator shrink();
  // Checks the arguments and finds their memory.
  void check(StoredOperation& call) const;

  // A plan's collectives share one turn. `add(ticket)` puts them on their streams, the first on
  // `queue`, and tells `note_work` of each. Then come `begin_turn` and `run_in_turn` for as many
  // calls as there are, and in any case `end_turn`. After the first time these allocate nothing.
  void book(const std::shared_ptr<StreamImpl>& queue, const char* name,
            const std::function<void(OpSequencer::Ticket)>& add);
  void note_work(const std::shared_ptr<StreamImpl>& queue, std::uint64_t ticket);
  void begin_turn(OpSequencer::Ticket ticket);
  void run_in_turn(const Operation& call);
  void end_turn(OpSequencer::Ticket ticket);
  // Collective. Opens the other ranks' buffers for a checked call, and moves no data. Returns
  // whether all ranks could.
  bool rehearse(const Operation& call);
  std::uint64_t next_plan_number() { return ++plans_; }
  Progress::Source source() const { return source_; }

  // Fills in a transfer from the user's arguments. Bad ones fail the communicator, since the other
  // end would wait.
  void prepare(Transfer& transfer, bool sends, ConstView data, int peer, std::int64_t tag);
  // Runs `work`, which throws the call's failure, in its turn on `stream`. `name` is what an error
  // calls it. After a failure on the stream, `withdraw` may throw an error that stays with the
  // call.
  Request on_stream(const Stream& stream, std::span<const Transfer> transfers, const char* name,
                    std::function<void(RequestState&)> work,
                    std::function<void()> withdraw = nullptr);

 private:
  // A stream that has had calls of this communicator.
  struct StreamUse {
    std::weak_ptr<StreamImpl> queue;
    std::uint64_t last_ticket;
    std::pmr::deque<OpSequencer::Ticket> unbegun;  // Collectives.
  };
  using Work = std::function<void(RequestState&, const StreamImpl::Earlier&)>;

  ~CommunicatorState();
  Request submit(const std::shared_ptr<StreamImpl>& queue, Work work, bool uses_stream = true);
  StreamUse& use_of(const std::shared_ptr<StreamImpl>& queue);
  void strike_off(OpSequencer::Ticket ticket);
  void await_turn(OpSequencer::Ticket ticket, bool even_after_error = false) {
    if (!turns_.is_due(ticket)) [[unlikely]]
      wait_for_turn(ticket, even_after_error);
  }
  void wait_for_turn(OpSequencer::Ticket ticket, bool even_after_error);
  bool turn_is_unbegun();
  [[noreturn]] void inherit(const std::string& call, const RequestState& request,
                            const Progress::Failure& earlier);
  void open(Kind kind);
  void perform(const Operation& call) {
    may_be_tracing() ? perform_traced(call) : perform_untraced(call);
  }
  [[gnu::cold]] void perform_traced(const Operation& call);
  void perform_untraced(const Operation& call);
  [[noreturn]] void fail_here();
  [[noreturn]] void refuse(const Error& error);

  const std::shared_ptr<Group> group_;
  DeviceContext& device_;
  const std::shared_ptr<P2pEngine> p2p_;
  const Progress::Source source_;

  OpSequencer turns_;
  // For whoever has the turn.
  Workspace workspace_;
  PointerCache places_;

  SpinLock transfer_places_mutex_;
  PointerCache transfer_places_;

  // Held while a call joins a stream, so that its order there is that of its ticket.
  std::mutex submit_mutex_;
  std::mutex streams_mutex_;
  std::pmr::unsynchronized_pool_resource stream_memory_;
  std::vector<StreamUse> streams_;
  std::atomic<std::uint64_t> plans_{0};
};

}  // namespace yoke::detail
