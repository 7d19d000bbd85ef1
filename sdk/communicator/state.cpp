#include "communicator/state.hpp"

#include "collective/launches.hpp"
#include "collective/validate.hpp"
#include "membership/shrink.hpp"

namespace yoke::detail {

static_assert(kAnySource == any_source);

std::size_t CommunicatorState::shared_bytes(GroupShape shape) {
  return Group::shared_bytes(shape) + Protocol::shared_bytes(shape) + backends_shared_bytes(shape);
}

Communicator CommunicatorState::make(std::shared_ptr<Group> group, DeviceContext& device) {
  return Communicator({new CommunicatorState(std::move(group), device), destroy});
}

void CommunicatorState::destroy(CommunicatorState* state) {
  // A forked child has none of the threads, and may have inherited a lock that is held.
  if (state->group().job().is_inherited()) return;
  const Launches* const launches = state->launches();
  if (launches == nullptr) return delete state;
  launches->when_idle([state] { delete state; });
}

void CommunicatorState::note_progress() const {
  if (launches() != nullptr) launches()->log().update();
}

CommunicatorState::CommunicatorState(std::shared_ptr<Group> group, DeviceContext& device)
    : group_(std::move(group)),
      device_(device),
      p2p_(std::make_shared<P2pEngine>(group_, device.driver)),
      sequencer_(*group_),
      dispatcher_(*group_, device, sequencer_.source()) {}

void CommunicatorState::run(Operation& call) {
  group_->check_process();
  const OpSequencer::Turn turn(sequencer_);
  dispatcher_.open(call.kind);
  call.allows_any_order = group_->allows_any_order.load(std::memory_order_relaxed);
  try {
    detail::validate(call, group_->rank(), group_->size(),
                     [this](const void* address, std::size_t bytes, const char* role) -> auto& {
                       return pointers_.locate(address, bytes, role);
                     });
  } catch (...) {
    const Error error = current_error();
    dispatcher_.refuse(error.what());
    throw refusal_of(dispatcher_.describe(), error);
  }
  dispatcher_.run(call);
}

void CommunicatorState::run_in_turn(const Operation& call) {
  dispatcher_.open(call.kind);
  dispatcher_.run(call);
}

Launch CommunicatorState::launch_in_turn(const Operation& call, const StreamTask& task) {
  if (task.is_captured()) {
    dispatcher_.capture(call, task);
    return {};
  }
  dispatcher_.open(call.kind);
  return dispatcher_.enqueue(call, task);
}

void CommunicatorState::expect_launches(const std::shared_ptr<StreamImpl>& stream) const {
  if (launches() != nullptr) launches()->expect(stream);
}

bool CommunicatorState::warm_up(const Operation& call) {
  if (group_->spans_hosts()) return false;
  const OpSequencer::Turn turn(sequencer_);
  dispatcher_.open(call.kind);
  return dispatcher_.warm_up(call);
}

void CommunicatorState::refuse(const std::string& reason) {
  group_->check_process();
  const OpSequencer::Turn turn(sequencer_);
  dispatcher_.open(Kind::barrier);
  dispatcher_.refuse(reason);
}

Error CommunicatorState::refusal_of(const std::string& call, const Error& error) const {
  const Ranks own{group_->rank()};
  return {error.code(), describe_refusal(call, own, error.what()).what(), own};
}

Proposal CommunicatorState::end(const char* call, const Ranks& excluded) {
  const OpSequencer::Turn turn(sequencer_, /*even_after_error=*/true);
  note_progress();
  exclude_from_shrink(*group_, excluded);
  if (!group_->errors.any()) dispatcher_.publish_refusal();
  group_->errors.publish(ended_error(*group_, call));
  // The ranks compare how many collectives they have finished.
  note_progress();
  // Otherwise this communicator's failures would fail the next one's calls on the same streams.
  sequencer_.forget_failures();
  return agree_on_survivors(*group_, excluded);
}

Communicator CommunicatorState::shrink(const Ranks& excluded) {
  group_->check_process();
  for (const int rank : excluded) {
    check_rank(rank, group_->size(), "a rank that shrink is to exclude");
    if (rank != group_->rank()) continue;
    fail(ErrorCode::invalid_argument, "{}: rank {} excludes itself, but only survivors call it",
         group_->describe("shrink"), rank);
  }
  const PortsPending pending;
  std::unique_lock lock(survivors_mutex_);
  std::shared_ptr<Group> survivors = std::move(survivors_);
  lock.unlock();
  if (survivors) return make(shrink_further(*group_, std::move(survivors), excluded), device_);
  return make(apply_decision(*group_, end("shrink", excluded)), device_);
}

void CommunicatorState::validate(StoredOperation& call) const {
  call.allows_any_order = group_->allows_any_order.load(std::memory_order_relaxed);
  std::size_t found = 0;
  detail::validate(call, group_->rank(), group_->size(),
                   [&](const void* address, std::size_t bytes, const char* role) -> auto& {
                     return call.pointers[found++] = locate(address, bytes, role);
                   });
}

template <class Locate>
[[gnu::always_inline]] inline void CommunicatorState::validate(Transfer& transfer, bool sends,
                                                               const ConstView& data, int peer,
                                                               std::int64_t tag,
                                                               const Locate& locate) {
  group_->check_process();
  transfer.sends = sends;
  transfer.peer = peer;
  transfer.tag = tag;
  transfer.count = data.count;
  transfer.type = data.type;
  try {
    if (sends || peer != any_source || transfer.keyed != nullptr) {
      check_rank(peer, group_->size(), sends ? "the destination" : "the source");
    }
    if (transfer.keyed != nullptr && transfer.keyed->key.size() > kLongestKey) {
      fail(ErrorCode::invalid_argument, "the key has {} bytes, but may have {}",
           transfer.keyed->key.size(), kLongestKey);
    }
    if (const std::size_t bytes = checked_bytes(data, "the data"); bytes != 0) locate(bytes);
  } catch (...) {
    group_->errors.fail_with_current(describe_transfer(transfer, group_->name()));
  }
}

void CommunicatorState::validate(Transfer& transfer, bool sends, const ConstView& data, int peer,
                                 std::int64_t tag) {
  validate(transfer, sends, data, peer, tag, [&](std::size_t bytes) {
    const std::lock_guard lock(transfer_pointers_mutex_);
    transfer.buffer = transfer_pointers_.locate(data.data, bytes, "the data");
  });
}

int CommunicatorState::run_transfer(bool sends, const ConstView& data, int peer, int tag) {
  Transfer transfer;
  validate(transfer, sends, data, peer, tag, [](std::size_t /*bytes*/) {});
  p2p_->locate_and_run(transfer, data.data);
  return transfer.peer;
}

}  // namespace yoke::detail
