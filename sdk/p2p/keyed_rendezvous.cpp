#include "p2p/protocol.hpp"

namespace yoke::detail {
namespace {

// An aborted step is kept without a Rendezvous too, so that all ranks agree on its state.
constexpr std::size_t kMostClosedSteps = 4096;
constexpr std::size_t kLongestReason = 2000;

}  // namespace

KeyedRendezvous::KeyedRendezvous(Protocol& protocol)
    : protocol_(protocol),
      group_(protocol.group),
      match_words_(group_.transport.segment.take<MatchWords>(group_.ranks.shape.local_ranks)) {}

std::shared_ptr<Step>& KeyedRendezvous::step_of(std::int64_t number) {
  std::shared_ptr<Step>& step = steps_[number];
  if (!step) step = std::make_shared<Step>(Step{number});
  return step;
}

void KeyedRendezvous::keep_closed(const Step& aborted) {
  closed_steps_.insert(aborted.number);
  if (closed_steps_.size() > kMostClosedSteps)
    steps_.erase(closed_steps_.extract(closed_steps_.begin()).value());
}

std::shared_ptr<Step> KeyedRendezvous::open_step(std::int64_t number) {
  const std::shared_ptr<Step>& step = step_of(number);
  closed_steps_.erase(number);
  if (!std::exchange(step->is_open, true)) return step;
  fail(ErrorCode::failed_precondition, "rank {} has a Rendezvous for step {} of \"{}\" already",
       group_.rank(), number, group_.name());
}

void KeyedRendezvous::fail_step(Step& step, const Error& error) {
  if (step.error) return;
  step.error = error;
  const std::vector<KeyedTransfer*> unmatched = step.unmatched;
  for (KeyedTransfer* transfer : unmatched) withdraw(*transfer, error);
}

void KeyedRendezvous::abort_step(Step& step, const Error& error) {
  if (step.error) return;
  fail_step(step, error);
  const std::string reason = abridge(error.what(), kLongestReason);
  for (int peer = 0; peer < group_.size(); ++peer) {
    if (peer == group_.rank() || group_.view.is_gone(peer)) continue;
    protocol_.sender.send(
        peer, {kAbort, nullptr, step.number, static_cast<std::uint64_t>(error.code()), reason});
  }
}

void KeyedRendezvous::close_step(Step& step) {
  step.is_open = false;
  if (step.error) return keep_closed(step);
  steps_.erase(step.number);
  fail_step(step, {ErrorCode::cancelled,
                   fmt::format("rank {} destroyed its Rendezvous for step {} of \"{}\"",
                               group_.rank(), step.number, group_.name())});
}

void KeyedRendezvous::add_unmatched(KeyedTransfer& transfer) {
  std::vector<KeyedTransfer*>& unmatched = transfer.step->unmatched;
  unmatched.push_back(&transfer);
  transfer.unmatched_index = unmatched.size() - 1;
  if (!transfer.sends) ++group_.transport.keyed_receives(group_.ranks.own_local);
  unmatched_.insert(&transfer);
}

void KeyedRendezvous::remove_unmatched(KeyedTransfer& transfer) {
  if (!transfer.unmatched_index) return;
  unmatched_.erase(&transfer);
  std::vector<KeyedTransfer*>& unmatched = transfer.step->unmatched;
  unmatched[*transfer.unmatched_index] = unmatched.back();
  unmatched.back()->unmatched_index = transfer.unmatched_index;
  unmatched.pop_back();
  transfer.unmatched_index.reset();
  if (!transfer.sends) --group_.transport.keyed_receives(group_.ranks.own_local);
}

bool KeyedRendezvous::is_duplicate(const KeyedTransfer& transfer) {
  KeyedTransfer* const first = find_unmatched(&transfer);
  if (first == nullptr) return false;
  // A local receiver may have matched the first send, and not have answered yet.
  if (!transfer.sends || match_word(group_.rank(), first->id).load() != 0) return true;
  remove_unmatched(*first);
  return false;
}

void KeyedRendezvous::post(KeyedTransfer& transfer) {
  if (++serial_ == 0) ++serial_;
  transfer.serial = serial_;
  if (transfer.sends) {
    match_word(group_.rank(), transfer.id) = serial_;
    add_unmatched(transfer);
    return protocol_.sender.start(transfer);
  }
  const auto send = unexpected_.find(&transfer);
  if (send == unexpected_.end()) return add_unmatched(transfer);
  if (!try_match(transfer, **send)) add_unmatched(transfer);
  unexpected_.erase(&transfer);
}

// Returns whether the receive is matched now.
bool KeyedRendezvous::try_match(KeyedTransfer& receive, const P2pMessage& send) {
  if (!group_.ranks.is_local(send.from)) {
    receive.awaits_sender = true;
    receive.peer_id = send.header.writer_id;
    receive.peer_serial = send.header.serial;
    protocol_.sender.send(send.from, {kCts, &receive});
    return false;
  }
  auto serial = static_cast<std::uint32_t>(send.header.serial);
  if (!match_word(send.from, send.header.writer_id).compare_exchange_strong(serial, 0))
    return false;
  remove_unmatched(receive);
  protocol_.accept(receive, send);
  return true;
}

void KeyedRendezvous::read(const P2pMessage& message) {
  if (message.header.kind == kAbort) {
    const std::shared_ptr<Step> step = step_of(message.header.tag);
    if (!step->is_open) keep_closed(*step);
    return fail_step(
        *step,
        {static_cast<ErrorCode>(message.header.count), std::string(message.key()), {message.from}});
  }

  KeyedTransfer* const receive = find_unmatched(message);
  if (message.header.kind == kCancel) {
    if (unexpected_.erase(message) != 0 || receive == nullptr || !receive->awaits_sender) return;
    receive->awaits_sender = false;
    protocol_.sender.unsend(*receive);
    if (const auto error = std::exchange(receive->withdrawal, {})) withdraw(*receive, *error);
  } else if (receive != nullptr && !receive->awaits_sender) {
    try_match(*receive, message);
  } else {
    auto copy = std::make_unique<UnexpectedMessage>();
    copy->assign(message);
    unexpected_.erase(message);
    unexpected_.insert(std::move(copy));
  }
}

bool KeyedRendezvous::read_remote_reply(KeyedTransfer& transfer, const MessageHeader& reply) {
  if (std::exchange(transfer.awaits_sender, false)) remove_unmatched(transfer);
  if (reply.kind != kCts) return true;
  protocol_.table.current = &transfer;
  match_word(group_.rank(), transfer.id) = 0;
  remove_unmatched(transfer);
  transfer.peer_id = reply.writer_id;
  if (protocol_.agrees(transfer, reply)) return true;
  protocol_.sender.send(transfer.peer, {kFin, &transfer});
  return false;
}

void KeyedRendezvous::withdraw(KeyedTransfer& transfer, const Error& error) {
  if (!transfer.unmatched_index) return;
  if (transfer.awaits_sender) {
    if (!transfer.withdrawal) transfer.withdrawal = error;
    return;
  }
  if (transfer.sends) {
    if (match_word(group_.rank(), transfer.id).exchange(0) == 0) return;
    if (!protocol_.sender.unsend(transfer)) {
      protocol_.sender.send(transfer.peer, {kCancel, nullptr, transfer.tag, 0, transfer.key});
    }
  }
  transfer.error = error;
  protocol_.complete(transfer);
}

}  // namespace yoke::detail
