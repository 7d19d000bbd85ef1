// Keyed transfers: meeting by key, and the ways in which one that waits can be taken back.
//
// On one host the receiver does the matching. A waiting send has a claim in shared memory, which
// the receiver swaps out to match it and the sender to withdraw it, so the two never disagree.
#include <set>

#include "base/fail.hpp"
#include "os/thread.hpp"
#include "p2p/engine.hpp"

namespace yoke::detail {
namespace {

// An aborted step is kept without a Rendezvous too, so that all ranks agree on its state.
constexpr std::size_t kMostSteps = 4096;
constexpr std::size_t kLongestReason = 2000;

std::string_view text_in(const MessageHeader& letter, const std::byte* payload) {
  return {reinterpret_cast<const char*>(payload), letter.key_bytes};
}

}  // namespace

// That of the receive which the letter is for.
Label P2pEngine::label_in(int peer, const MessageHeader& letter, const std::byte* payload) {
  return {letter.tag, false, peer, text_in(letter, payload)};
}

std::shared_ptr<Step>& P2pEngine::step_of(std::int64_t number) {
  std::shared_ptr<Step>& step = steps_[number];
  if (!step) step = std::make_shared<Step>(Step{number});
  return step;
}

void P2pEngine::forget_old_step() {
  if (steps_.size() <= kMostSteps) return;
  const auto unused = std::ranges::find_if(steps_, [](auto& one) { return !one.second->open; });
  if (unused != steps_.end()) steps_.erase(unused);
}

std::shared_ptr<Step> P2pEngine::open_step(std::int64_t number) {
  const Lock lock(mutex_);
  const std::shared_ptr<Step>& step = step_of(number);
  if (std::exchange(step->open, true)) {
    fail(ErrorCode::failed_precondition, "rank {} has a Rendezvous for step {} of \"{}\" already",
         group_->rank(), number, group_->roster().name);
  }
  return step;
}

void P2pEngine::start_thread_once() {
  if (thread_.joinable()) return;
  thread_ = start_thread("yoke-courier", [self = shared_from_this()] { self->serve(); });
}

void P2pEngine::start(const std::shared_ptr<KeyedTransfer>& transfer, const std::stop_token& stop) {
  {
    Lock lock(mutex_);
    guarded([&] {
      start_thread_once();
      drain();
    });
    if (auto refusal = refusal_for(*transfer, lock)) {
      transfer->request->settle(std::move(refusal));
      return;
    }
    transfer->stoppable = stop.stop_possible();
    launch(transfer);
  }
  if (!stop.stop_possible()) return;
  transfer->on_stop.emplace(stop, [p2p = weak_from_this(), weak = std::weak_ptr(transfer)] {
    const auto waiting = weak.lock();
    const auto self = p2p.lock();
    if (waiting && self) self->cancel(*waiting);
  });
}

Error P2pEngine::cancellation_of(const KeyedTransfer& transfer) const {
  return {ErrorCode::cancelled, describe(transfer) + " was cancelled"};
}

void P2pEngine::throw_if_withdrawn(const KeyedTransfer& transfer, const std::stop_token& stop) {
  const Lock lock(mutex_);
  if (transfer.step->error) throw Error(*transfer.step->error);
  if (stop.stop_requested()) throw cancellation_of(transfer);
}

std::optional<Error> P2pEngine::refusal_for(const KeyedTransfer& transfer, Lock& lock) {
  const Label label = transfer.label();
  if (transfer.sends && keyed_waiting_.find(label) != nullptr)
    let_peers_match({transfer.peer}, lock);
  if (transfer.step->error) return transfer.step->error;
  if (group_->has_error()) return group_->first_error();
  KeyedTransfer* first = keyed_waiting_.find(label);
  if (first == nullptr) return std::nullopt;
  if (transfer.sends && claim_of(*first).load() == 0) {
    stop_waiting(*first);
    return std::nullopt;
  }
  return Error(ErrorCode::failed_precondition,
               describe(transfer) + ": the same call is waiting already", {group_->rank()});
}

void P2pEngine::open_claim(KeyedTransfer& transfer) {
  if (++serial_ == 0) ++serial_;
  claim_of(transfer) = transfer.serial = serial_;
  start_waiting(transfer);
}

bool P2pEngine::claim(int sender, const MessageHeader& letter) {
  std::uint32_t serial = letter.serial;
  return group_->board()
      .claim(group_->seat_of(sender), letter.writer_slot)
      .compare_exchange_strong(serial, 0);
}

void P2pEngine::post_keyed_receive(KeyedTransfer& transfer) {
  const std::unique_ptr<Arrival> sent = keyed_arrivals_.take(transfer.label());
  const bool far = is_far(transfer.peer);
  if (sent && !far && claim(transfer.peer, sent->letter)) {
    return accept(transfer, transfer.peer, sent->letter, sent->payload.data());
  }
  start_waiting(transfer);
  if (sent && far) bid(transfer, sent->letter);
}

void P2pEngine::read_keyed(int peer, const MessageHeader& letter, const std::byte* payload) {
  if (letter.kind == MessageHeader::kAbort) {
    const std::shared_ptr<Step> step = step_of(letter.tag);
    forget_old_step();
    return fail_step(
        *step,
        {static_cast<ErrorCode>(letter.count), std::string(text_in(letter, payload)), {peer}});
  }

  const Label label = label_in(peer, letter, payload);
  KeyedTransfer* waiting = keyed_waiting_.find(label);
  if (letter.kind == MessageHeader::kWithdraw) {
    const bool was_unmatched = keyed_arrivals_.take(label) != nullptr;
    if (!was_unmatched && waiting != nullptr && waiting->bidding) lose_bid(*waiting);
  } else if (waiting == nullptr || waiting->bidding) {
    keyed_arrivals_.put(std::make_unique<Arrival>(
        Arrival{peer, letter, Bytes(payload, payload + letter.payload_bytes)}));
  } else if (is_far(peer)) {
    bid(*waiting, letter);
  } else if (claim(peer, letter)) {
    stop_waiting(*waiting);
    accept(*waiting, peer, letter, payload);
  }
}

void P2pEngine::start_waiting(KeyedTransfer& transfer) {
  std::vector<KeyedTransfer*>& waiting = transfer.step->waiting;
  waiting.push_back(&transfer);
  transfer.place_in_step = waiting.size() - 1;
  transfer.order = ++waits_begun_;
  if (!transfer.sends) ++group_->seat().listening;
  keyed_waiting_.put(&transfer);
}

void P2pEngine::stop_waiting(KeyedTransfer& transfer) {
  if (!transfer.place_in_step) return;
  keyed_waiting_.take(transfer.label());
  std::vector<KeyedTransfer*>& waiting = transfer.step->waiting;
  waiting[*transfer.place_in_step] = waiting.back();
  waiting.back()->place_in_step = transfer.place_in_step;
  waiting.pop_back();
  transfer.place_in_step.reset();
  if (!transfer.sends) --group_->seat().listening;
}

// A send whose receive was made first has met it, as the user sees things. So before one is taken
// back, peers with waiting receives get a moment to read their letters. Lets go of the lock
// meanwhile.
void P2pEngine::let_peers_match(const Ranks& peers, Lock& lock) {
  const auto is_behind = [&](int peer) {
    if (group_->ledger().is_gone(peer)) return false;
    if (is_far(peer)) return !port_->is_flushed(peer);
    return seat_of(peer).listening.load() != 0 &&
           (is_backlogged(peer) || !link(peer).mailbox.all_read());
  };
  for (const int peer : peers) {
    if (is_far(peer)) port_->start_flush(peer);
  }
  Deadline deadline(Seconds(0.25));
  for (const int peer : peers) {
    while (is_behind(peer) && !group_->has_error() && !deadline.expired()) {
      poll();
      lock.unlock();
      std::this_thread::yield();
      lock.lock();
    }
  }
  guarded([this] { drain(); });
}

// Ends the transfer with `error`, unless it has met the other end.
void P2pEngine::withdraw(KeyedTransfer& transfer, const Error& error) {
  if (!transfer.place_in_step) return;
  if (transfer.bidding) {
    if (!transfer.taken_back) transfer.taken_back = error;
    return;
  }
  if (transfer.sends) {
    if (claim_of(transfer).exchange(0) == 0) return;
    if (!unsend(transfer)) {
      send(transfer.peer, {MessageHeader::kWithdraw, nullptr, transfer.tag, 0, transfer.key});
    }
  }
  transfer.error = error;
  end(transfer);
}

void P2pEngine::cancel(KeyedTransfer& transfer) {
  Lock lock(mutex_);
  if (transfer.ended) return;
  let_peers_match(transfer.sends ? Ranks{transfer.peer} : Ranks(), lock);
  guarded([&] { withdraw(transfer, cancellation_of(transfer)); });
  run_callbacks(lock);
}

void P2pEngine::fail_step(Step& step, const Error& error) {
  if (step.error) return;
  step.error = error;
  // In the order of the calls, so that an unsent one is at the front of its backlog.
  std::vector<KeyedTransfer*> waiting = step.waiting;
  std::ranges::sort(waiting, {}, &KeyedTransfer::order);
  for (KeyedTransfer* transfer : waiting) withdraw(*transfer, error);
}

Ranks P2pEngine::destinations_in(const Step& step) {
  std::set<int> peers;
  for (const KeyedTransfer* transfer : step.waiting) {
    if (transfer->sends) peers.insert(transfer->peer);
  }
  return {peers.begin(), peers.end()};
}

void P2pEngine::abort_step(Step& step, const Error& error) {
  Lock lock(mutex_);
  let_peers_match(destinations_in(step), lock);
  guarded([&] {
    if (step.error) return;
    fail_step(step, error);
    start_thread_once();
    const std::string reason = abridge(error.what(), kLongestReason);
    for (int peer = 0; peer < group_->size(); ++peer) {
      if (peer == group_->rank() || (is_far(peer) && group_->ledger().is_gone(peer))) continue;
      send(peer, {MessageHeader::kAbort, nullptr, step.number,
                  static_cast<std::uint64_t>(error.code()), reason});
    }
  });
  run_callbacks(lock);
}

void P2pEngine::close_step(Step& step) {
  Lock lock(mutex_);
  let_peers_match(destinations_in(step), lock);
  const bool aborted = step.error.has_value();
  guarded([&] {
    fail_step(step, {ErrorCode::cancelled,
                     fmt::format("rank {} destroyed its Rendezvous for step {} of \"{}\"",
                                 group_->rank(), step.number, group_->roster().name)});
  });
  step.open = false;
  aborted ? forget_old_step() : void(steps_.erase(step.number));
  run_callbacks(lock);
}

}  // namespace yoke::detail
