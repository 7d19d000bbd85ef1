// Keyed transfers: meeting by key, and the ways in which one that waits can be taken back.
//
// The receiver does the matching. A waiting send has a claim in shared memory, which the receiver
// swaps out to match it and the sender to withdraw it, so the two never disagree.
#include "base/fail.hpp"
#include "base/thread.hpp"
#include "collective/courier.hpp"

namespace yoke::detail {
namespace {

// An aborted step is kept without a Rendezvous too, so that all ranks agree on its state.
constexpr std::size_t kMostSteps = 4096;
constexpr std::size_t kLongestReason = 2000;

std::string text_in(const Letter& letter, const std::byte* payload) {
  return {reinterpret_cast<const char*>(payload), letter.key_bytes};
}

}  // namespace

Courier::Label Courier::label_of(const KeyedTransfer& transfer) {
  return {transfer.tag, transfer.sends, transfer.peer, transfer.key};
}

std::shared_ptr<Step>& Courier::step_of(std::int64_t number) {
  std::shared_ptr<Step>& step = steps_[number];
  if (!step) step = std::make_shared<Step>(Step{number});
  return step;
}

void Courier::forget_old_step() {
  if (steps_.size() <= kMostSteps) return;
  const auto unused = std::ranges::find_if(steps_, [](auto& one) { return !one.second->open; });
  if (unused != steps_.end()) steps_.erase(unused);
}

std::shared_ptr<Step> Courier::open_step(std::int64_t number) {
  const Lock lock(mutex_);
  const std::shared_ptr<Step>& step = step_of(number);
  if (std::exchange(step->open, true)) {
    fail(ErrorCode::failed_precondition, "rank {} has a Rendezvous for step {} of \"{}\" already",
         group_->rank(), number, group_->roster().name);
  }
  return step;
}

void Courier::start_thread_once() {
  if (thread_.joinable()) return;
  thread_ = start_thread("yoke-courier", [self = shared_from_this()] { self->serve(); });
}

void Courier::start(const std::shared_ptr<KeyedTransfer>& transfer, const std::stop_token& stop) {
  transfer->request->help = [courier = weak_from_this()](const RequestState& request) {
    if (const auto self = courier.lock()) self->wait_for(request);
  };
  {
    Lock lock(mutex_);
    guarded([&] {
      start_thread_once();
      drain(first_ranks(group_->size()));
    });
    if (auto refusal = refusal_for(*transfer, lock)) {
      return transfer->request->settle(std::move(refusal));
    }
    transfer->self = transfer;
    ++keyed_;
    post(*transfer);
    rouse_thread();
  }
  if (!stop.stop_possible()) return;
  transfer->on_stop.emplace(stop, [courier = weak_from_this(), weak = std::weak_ptr(transfer)] {
    const auto waiting = weak.lock();
    const auto self = courier.lock();
    if (waiting && self) self->cancel(*waiting);
  });
}

Error Courier::cancellation_of(const KeyedTransfer& transfer) const {
  return {ErrorCode::cancelled, describe(transfer) + " was cancelled"};
}

void Courier::throw_if_withdrawn(const KeyedTransfer& transfer, const std::stop_token& stop) {
  const Lock lock(mutex_);
  if (transfer.step->error) throw Error(*transfer.step->error);
  if (stop.stop_requested()) throw cancellation_of(transfer);
}

std::optional<Error> Courier::refusal_for(const KeyedTransfer& transfer, Lock& lock) {
  const Label label = label_of(transfer);
  if (transfer.sends && keyed_waiting_.contains(label)) let_peers_match(only(transfer.peer), lock);
  if (transfer.step->error) return transfer.step->error;
  if (group_->has_error()) return group_->first_error();
  const auto first = keyed_waiting_.find(label);
  if (first == keyed_waiting_.end()) return std::nullopt;
  if (transfer.sends && claim_of(*first->second).load() == 0) {
    stop_waiting(*first->second);
    return std::nullopt;
  }
  return Error(ErrorCode::failed_precondition,
               describe(transfer) + ": the same call is waiting already", {group_->rank()});
}

void Courier::open_claim(KeyedTransfer& transfer) {
  if (++serial_ == 0) ++serial_;
  claim_of(transfer) = transfer.serial = serial_;
  keyed_waiting_.emplace(label_of(transfer), &transfer);
}

bool Courier::claim(int sender, const Letter& letter) {
  std::uint32_t serial = letter.serial;
  return group_->board().claim(sender, letter.writer_slot).compare_exchange_strong(serial, 0);
}

void Courier::post_keyed_receive(KeyedTransfer& transfer) {
  Label label = label_of(transfer);
  const auto sent = keyed_arrivals_.extract(label);
  if (sent && claim(transfer.peer, sent.mapped().letter)) {
    return accept(transfer, transfer.peer, sent.mapped().letter, sent.mapped().payload.data());
  }
  keyed_waiting_.emplace(std::move(label), &transfer);
  ++group_->seat().listening;
}

void Courier::read_keyed(int peer, const Letter& letter, const std::byte* payload) {
  if (letter.kind == Letter::kAbort) {
    const std::shared_ptr<Step> step = step_of(letter.tag);
    forget_old_step();
    return fail_step(*step,
                     {static_cast<ErrorCode>(letter.count), text_in(letter, payload), {peer}});
  }

  Label label{letter.tag, false, peer, text_in(letter, payload)};
  const auto waiting = keyed_waiting_.find(label);
  if (letter.kind == Letter::kWithdraw) {
    keyed_arrivals_.erase(label);
  } else if (waiting == keyed_waiting_.end()) {
    keyed_arrivals_.insert_or_assign(
        std::move(label), Arrival{peer, letter, Bytes(payload, payload + letter.payload_bytes)});
  } else if (claim(peer, letter)) {
    KeyedTransfer& transfer = *waiting->second;
    stop_waiting(transfer);
    accept(transfer, peer, letter, payload);
  }
}

void Courier::stop_waiting(KeyedTransfer& transfer) {
  const auto entry = keyed_waiting_.find(label_of(transfer));
  if (entry == keyed_waiting_.end() || entry->second != &transfer) return;
  keyed_waiting_.erase(entry);
  if (!transfer.sends) --group_->seat().listening;
}

// A send whose receive was made first has met it, as the user sees things. So before one is taken
// back, peers with waiting receives get a moment to read their letters. Lets go of the lock
// meanwhile.
void Courier::let_peers_match(RankSet peers, Lock& lock) {
  const auto is_behind = [&](int peer) {
    return group_->board().seat(peer).listening.load() != 0 && group_->gone(only(peer)) == 0 &&
           (contains(backlogged_, peer) || !link(peer).mailbox.all_read());
  };
  Patience patience(Seconds(0.25));
  for_each_rank(peers, [&](int peer) {
    while (is_behind(peer) && !group_->has_error() && !patience.spent()) {
      poll();
      lock.unlock();
      std::this_thread::yield();
      lock.lock();
    }
  });
  guarded([this] { drain(first_ranks(group_->size())); });
}

// Ends the transfer with `error`, unless it has met the other end.
void Courier::withdraw(KeyedTransfer& transfer, const Error& error) {
  const auto entry = keyed_waiting_.find(label_of(transfer));
  if (entry == keyed_waiting_.end() || entry->second != &transfer) return;
  if (transfer.sends) {
    if (claim_of(transfer).exchange(0) == 0) return;
    std::list<Outgoing>& backlog = link(transfer.peer).backlog;
    const auto unsent = std::ranges::find(backlog, &transfer, &Outgoing::transfer);
    if (unsent == backlog.end()) {
      send(transfer.peer, {Letter::kWithdraw, nullptr, transfer.tag, 0, transfer.key});
    } else if (backlog.erase(unsent); backlog.empty()) {
      backlogged_ &= ~only(transfer.peer);
    }
  }
  transfer.error = error;
  end(transfer);
}

void Courier::cancel(KeyedTransfer& transfer) {
  Lock lock(mutex_);
  if (transfer.ended) return;
  let_peers_match(transfer.sends ? only(transfer.peer) : 0, lock);
  guarded([&] { withdraw(transfer, cancellation_of(transfer)); });
  run_callbacks(lock);
}

void Courier::fail_step(Step& step, const Error& error) {
  if (step.error) return;
  step.error = error;
  std::vector<KeyedTransfer*> waiting;
  for (auto entry = keyed_waiting_.lower_bound({step.number, false, 0, ""});
       entry != keyed_waiting_.end() && entry->first.step == step.number; ++entry) {
    waiting.push_back(entry->second);
  }
  // In the order of the calls, so that an unsent one is at the front of its backlog.
  std::ranges::sort(waiting, {}, &KeyedTransfer::serial);
  for (KeyedTransfer* transfer : waiting) withdraw(*transfer, error);
}

RankSet Courier::destinations_in(const Step& step) const {
  RankSet peers = 0;
  for (auto entry = keyed_waiting_.lower_bound({step.number, true, 0, ""});
       entry != keyed_waiting_.end() && entry->first.step == step.number; ++entry) {
    peers |= only(entry->first.peer);
  }
  return peers;
}

void Courier::abort_step(Step& step, const Error& error) {
  Lock lock(mutex_);
  let_peers_match(destinations_in(step), lock);
  guarded([&] {
    if (step.error) return;
    fail_step(step, error);
    start_thread_once();
    const std::string reason = std::string(error.what()).substr(0, kLongestReason);
    for_each_rank(group_->others(), [&](int peer) {
      send(peer, {Letter::kAbort, nullptr, step.number, static_cast<std::uint64_t>(error.code()),
                  reason});
    });
  });
  run_callbacks(lock);
}

void Courier::close_step(Step& step) {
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
