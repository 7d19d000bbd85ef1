// What a Communicator points to. It validates each call, and hands a collective to the Dispatcher
// in its turn, and a transfer to the P2pEngine.
#pragma once

#include <yoke/communicator.hpp>

#include "communicator/dispatcher.hpp"
#include "communicator/sequencer.hpp"
#include "p2p/engine.hpp"
#include "runtime/contexts.hpp"

namespace yoke::detail {

class CommunicatorState : public std::enable_shared_from_this<CommunicatorState> {
 public:
  static std::size_t shared_bytes(GroupShape shape);
  // This is collective: see Backends.
  static Communicator make(std::shared_ptr<Group> group, DeviceContext& device);
  static CommunicatorState& of(const Communicator& communicator) { return communicator.state(); }

  // Returns another handle to it.
  Communicator share() { return Communicator(shared_from_this()); }
  Group& group() const { return *group_; }
  DeviceContext& device() const { return dispatcher_.backends().device(); }
  // The device that it was made with, which its descendants begin with too.
  DeviceContext& first_device() const { return device_; }
  Backend backend() const { return dispatcher_.backends().kind(); }
  Enqueueing enqueueing(const Operation& call, const StreamImpl& stream) const {
    return dispatcher_.backends().first().enqueueing(call, stream);
  }
  // Makes the launches that have ended count, whatever error comes next.
  void note_progress() const;
  FailureHandler& on_failure() const { return dispatcher_.on_failure(); }
  P2pEngine& p2p() const { return *p2p_; }
  // A plan takes one turn for all its collectives, and calls `run_in_turn` or `launch_in_turn` for
  // each. In a capture it calls `catch_up` first, which throws the communicator's error.
  OpSequencer& sequencer() { return sequencer_; }
  Launch launch_in_turn(const Operation& call, const StreamTask& task);
  void catch_up() { dispatcher_.catch_up(); }
  // Allocates what launches on that stream need.
  void expect_launches(const std::shared_ptr<StreamImpl>& stream) const;
  std::uint64_t next_plan_number() { return ++plans_; }

  // These block.
  void run(Operation& call);
  int run_transfer(bool sends, const ConstView& data, int peer, int tag);  // Returns the peer.
  void run_in_turn(const Operation& call);
  bool warm_up(const Operation& call);
  void refuse(const std::string& reason);
  Communicator shrink(const Ranks& excluded);
  // Ends the communicator, and agrees on the ranks that go on. `call` is "shrink" or "grow".
  Proposal end(const char* call, const Ranks& excluded = {});
  // After a failed `grow`, the ranks have agreed already on what `shrink` is to return.
  void keep_for_shrink(std::shared_ptr<Group> survivors) {
    const std::lock_guard lock(survivors_mutex_);
    survivors_ = std::move(survivors);
  }

  // Checks the arguments and finds their memory.
  void validate(StoredOperation& call) const;
  // Fills in a transfer. Bad arguments fail the communicator, since the other end would wait.
  void validate(Transfer& transfer, bool sends, const ConstView& data, int peer, std::int64_t tag);

  // The rest is in stream_calls.cpp. `name` is what an error calls the work.

  // `on_success` runs before the request completes.
  Request enqueue(const Stream& stream, const Operation& arguments,
                  const std::function<void()>& on_success = nullptr);
  // Refuses a collective in its turn on `stream`, and throws at once.
  [[noreturn]] void enqueue_refusal(const std::shared_ptr<StreamImpl>& stream, Kind kind,
                                    const char* name, const Error& error);
  // `work` carries out the transfers. If earlier work on the stream has failed, `withdraw` runs
  // instead, and may throw an error that doesn't fail the communicator.
  Request enqueue(const Stream& stream, std::span<const Transfer> transfers, const char* name,
                  std::function<void(RequestState&)> work,
                  std::function<void()> withdraw = nullptr);

 private:
  // It returns the launch as which the call goes on, if any.
  using Work = std::function<Launch(RequestState&, const StreamImpl::EarlierFailure&)>;

  CommunicatorState(std::shared_ptr<Group> group, DeviceContext& device);
  ~CommunicatorState() {
    dispatcher_.backends().first().prepare_to_leave();
    p2p_->close();
  }
  static void destroy(CommunicatorState* state);
  Launches* launches() const { return dispatcher_.backends().first().launches(); }
  // `locate(bytes)` sets the buffer of a transfer that has data.
  template <class Locate>
  void validate(Transfer& transfer, bool sends, const ConstView& data, int peer, std::int64_t tag,
                const Locate& locate);
  Error refusal_of(const std::string& call, const Error& error) const;
  std::shared_ptr<RequestState> make_request(const std::shared_ptr<StreamImpl>& stream) const;
  // `add` is the method of StreamImpl that takes the work.
  using AddTask = std::uint64_t (StreamImpl::*)(Progress::Source, StreamImpl::Communication,
                                                StreamImpl::HostWork, StreamImpl::Precondition);
  Request submit(const std::shared_ptr<StreamImpl>& stream, AddTask add, Work work,
                 StreamImpl::Precondition precondition = nullptr);
  std::optional<Request> try_launch(const std::shared_ptr<StreamImpl>& stream,
                                    const Operation& call, std::optional<TraceEvent>* event);
  Request capture_in_turn(const std::shared_ptr<StreamImpl>& stream, const Operation& call,
                          OpSequencer::Ticket ticket);
  Request submit_collective(const std::shared_ptr<StreamImpl>& stream, const Operation& call,
                            Enqueueing enqueueing, OpSequencer::Ticket ticket,
                            const std::function<void()>& on_success);
  [[noreturn]] void inherit(const std::string& call, const RequestState& request,
                            const Progress::Failure& earlier);

  const std::shared_ptr<Group> group_;
  DeviceContext& device_;
  const std::shared_ptr<P2pEngine> p2p_;
  OpSequencer sequencer_;
  Dispatcher dispatcher_;
  PointerCache pointers_;  // It belongs to whichever thread has the turn.
  SpinLock transfer_pointers_mutex_;
  PointerCache transfer_pointers_;
  std::atomic<std::uint64_t> plans_{0};
  std::mutex survivors_mutex_;
  std::shared_ptr<Group> survivors_;
};

}  // namespace yoke::detail
