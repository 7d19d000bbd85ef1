// The fabric of a real communicator, on its channels. It holds back what they have no room for.
#pragma once

#include <deque>

#include "collective/backend.hpp"
#include "collective/net/fabric.hpp"
#include "membership/wait.hpp"
#include "transport/channel.hpp"

namespace yoke::detail {

// One thread at a time may use it.
class ChannelFabric final : public Fabric {
 public:
  static constexpr int kAnyone = -1;

  explicit ChannelFabric(const CollectiveContext& context)
      : Fabric(context.group.ranks.topology, context.group.rank()),
        context_(context),
        group_(context.group),
        port_(*group_.transport.port()),
        channels_(group_.transport, TrafficClass::collective) {}

  std::byte* reserve(int to, std::size_t bytes) override {
    reserved_for_ = to;
    reserved_bytes_ = bytes;
    if (to != rank && !held_back_.contains(to)) {
      if (std::byte* room = channels_[to].reserve(bytes)) return room;
    }
    reserved_ = Packet(bytes);
    return reserved_.payload().data();
  }

  void send() override {
    if (!reserved_) return send_on(reserved_for_, reserved_bytes_);
    if (reserved_for_ == rank) return to_self_.push_back(std::exchange(reserved_, {}));
    held_back_[reserved_for_].push_back({round_, std::exchange(reserved_, {})});
  }

  [[gnu::always_inline]] void send_joined(int to, ByteSpan head, ByteSpan data) override {
    if (group_.ranks.is_local(to) || held_back_.contains(to) ||
        !port_.send_joined(TrafficClass::collective, to, head, data)) {
      return Fabric::send_joined(to, head, data);
    }
    sent_remote_ += head.size() + data.size();
  }

  void send_in_place(int to, ByteSpan head, ByteSpan data,
                     std::optional<std::size_t> output) override {
    if (data.size() < Port::kShortestInPlace || group_.ranks.is_local(to))
      return send_joined(to, head, data);
    sent_remote_ += data.size();
    const Destination where = output ? Destination{kOutput, *output} : Destination{};
    if (held_back_.contains(to) ||
        !port_.send_in_place(TrafficClass::collective, to, head, data, where)) {
      held_back_[to].push_back({round_, Packet::of(head), data, where});
    }
  }

  bool is_sending(int to, ByteSpan data) override {
    const auto is_it = [&](const HeldBack& one) { return one.in_place.data() == data.data(); };
    const auto link = held_back_.find(to);
    return (link != held_back_.end() && std::ranges::any_of(link->second, is_it)) ||
           (!port_.all_sent() && port_.is_sending(to, data));
  }

  void reclaim(int to, ByteSpan data) override {
    wait(to, [&] { return !is_sending(to, data); });
  }

  // Until the collective ends, remote ranks' data may go straight to the part of the output that
  // `memory` gives for each. None is sent before all signatures have agreed.
  void expose_output(Port::Memory memory) {
    port_.expose(TrafficClass::collective, kOutput, std::move(memory));
  }
  void withdraw_output() { port_.withdraw(TrafficClass::collective, kOutput); }

  // Lets go of the user's buffers after a failure.
  void revoke() {
    held_back_.clear();
    port_.revoke(TrafficClass::collective);
  }

  ByteSpan receive(int from) override {
    if (from == rank) {
      from_self_.push_back(std::move(to_self_.at(0)));
      to_self_.pop_front();
      return from_self_.back().payload();
    }
    Channel& channel = channels_[from];
    Channel::Message message{};
    wait(from, [&] { return (message = channel.receive()).header != nullptr; });
    unreleased_.push_back(&channel);
    return message.payload;
  }

  void release() override {
    from_self_.clear();
    for (Channel* channel : unreleased_) channel->release();
    unreleased_.clear();
  }

  void consume(int from, std::size_t head_bytes, std::size_t brief, const Use& use) override {
    if (brief == 0 || group_.ranks.is_local(from)) return Fabric::consume(from, head_bytes, 0, use);
    Consumer consumer{use, from, head_bytes, brief};
    port_.consume(consumer, quick_polls());
    if (consumer.packets == 0) await_and_consume(consumer);
    release();
  }

  void progress() override {
    if (!port_.all_sent()) port_.network().progress();
    send_held_back();
  }

  void next_round(std::size_t lag) override {
    ++round_;
    progress();
    const auto is_late = [&](const auto& link) { return link.second.front().round + lag < round_; };
    for (;;) {
      const auto late = std::ranges::find_if(held_back_, is_late);
      if (late == held_back_.end()) return;
      const int to = late->first;
      const std::size_t length = late->second.size();
      wait(to, [&] { return !held_back_.contains(to) || held_back_[to].size() < length; });
    }
  }

  // Waits until nothing more is needed of this rank for its messages to arrive.
  void wait_until_sent() {
    if (!held_back_.empty()) next_round(0);
    if (!port_.all_sent()) wait(kAnyone, [this] { return port_.all_sent(); });
    // UCX may still hold the end of a sent packet, which the network's thread then pushes out.
    if (std::exchange(sent_remote_, 0) > kSurelyTaken) port_.network().wake_soon();
  }

  // Waits for the communicator to fail, and throws its error.
  void await_failure() {
    wait(kAnyone, [] { return false; });
  }

 private:
  static constexpr int kQuickPolls = 32;
  static constexpr std::uint32_t kOutput = 1;  // The port's region.
  // More may not fit a socket's buffer.
  static constexpr std::size_t kSurelyTaken = 96 * kKiB;
  // After an error in a later call, this collective waits this long for each further message.
  static constexpr Seconds kLongestTail{0.5};

  struct HeldBack {
    std::uint64_t round;
    Packet data;
    ByteSpan in_place = {};  // This follows `data`.
    Destination where = {};
  };

  // Over TCP a poll is a system call, so these need no pause between them.
  int quick_polls() const { return group_.job().is_oversubscribed() ? 1 : kQuickPolls; }

  [[gnu::noinline]] void await_and_consume(Consumer& consumer) {
    Packet packet;
    wait(
        consumer.from, [&] { port_.consume(consumer, 1); },
        [&] {
          return consumer.packets != 0 ||
                 (packet = port_.take(TrafficClass::collective, consumer.from));
        });
    if (!packet) return;
    const std::size_t cut = std::min(consumer.head_bytes, packet.payload().size());
    consumer.use(packet.payload().first(cut), packet.payload().subspan(cut));
  }

  void send_on(int to, std::size_t bytes) {
    if (!group_.ranks.is_local(to)) sent_remote_ += bytes;
    channels_[to].send({});
  }

  bool try_to_send(int to, HeldBack& message) {
    Packet& data = message.data;
    if (!message.in_place.empty()) {
      return port_.send_in_place(TrafficClass::collective, to, data.payload(), message.in_place,
                                 message.where);
    }
    const std::size_t bytes = data.payload().size();
    if (!group_.ranks.is_local(to) && port_.has_room(TrafficClass::collective, to)) {
      sent_remote_ += bytes;
      port_.send(TrafficClass::collective, to, std::move(data));
      return true;
    }
    std::byte* room = channels_[to].reserve(bytes);
    if (room == nullptr) return false;
    std::ranges::copy(data.payload(), room);
    send_on(to, bytes);
    return true;
  }

  void send_held_back() {
    for (auto link = held_back_.begin(); link != held_back_.end();) {
      auto& [to, queue] = *link;
      while (!queue.empty() && try_to_send(to, queue.front())) queue.pop_front();
      link = queue.empty() ? held_back_.erase(link) : std::next(link);
    }
  }

  // Waits until `done`, which `peer` is to bring about. `poll` is how it makes progress.
  template <class Poll, class Done>
  [[gnu::always_inline]] void wait(int peer, const Poll& poll, const Done& done) {
    if (done()) return;
    const auto advance = [&]() __attribute__((always_inline)) {
      poll();
      send_held_back();
      return done();
    };
    for (int polls = quick_polls(); polls > 0; --polls) {
      if (advance()) return;
    }
    std::optional<Seconds> error_seen;
    wait_until(group_.transport, group_.transport.own_bell(), advance, [&](Seconds waited) {
      // A rank may send its last message and go at once, so one more look for that follows.
      const bool has_ended =
          peer != kAnyone && group_.view.is_gone(peer) && group_.is_drained(peer);
      if (has_ended && advance()) return true;
      if (!group_.errors.any()) look_for_failure(peer, has_ended, waited);
      if (!group_.errors.any()) return false;
      // A timeout may blame this rank for this very wait, and `shrink` then soon drops it.
      const bool is_timeout = group_.errors.first().error.error().code() == ErrorCode::timeout;
      if (!error_seen) error_seen = is_timeout ? Seconds(0) : waited;
      if (group_.errors.first().after < context_.sequence || waited - *error_seen > kLongestTail)
        throw group_.errors.take();
      return false;
    });
    group_.view.end_wait(WaitingIn::collective);
  }

  template <class Done>
  void wait(int peer, const Done& done) {
    wait(peer, [this] { port_.network().progress(); }, done);
  }

  void look_for_failure(int peer, bool has_ended, Seconds waited) {
    const MembershipView& view = group_.view;
    const std::uint64_t sequence = context_.sequence;
    // A rank may refuse and then exit, so refusals are read after exits.
    Ranks lost = group_.ranks.where(
        [&](int one) { return view.is_gone(one) && view.finished(one) < sequence; });
    if (lost.empty() && has_ended) lost = {peer};
    const Ranks refusers = group_.ranks.where([&](int one) {
      return view.shared_status(one).refused.load() >= sequence && view.finished(one) < sequence;
    });

    if (!refusers.empty()) {
      group_.errors.publish(
          describe_refusal(context_.describe(), refusers, view.refusal(refusers[0])));
    } else if (!lost.empty()) {
      group_.errors.publish_loss(context_.describe(), lost);
    } else if (view.is_overdue(peer, waited, true)) {
      Ranks absent = view.blockers(sequence);
      // The peer may have finished its part, and lost its connection before that has arrived.
      if (absent.empty() || (peer != kAnyone && view.is_unreachable(peer) &&
                             !std::ranges::binary_search(absent, peer)))
        absent = group_.ranks.where(
            [&](int one) { return peer == kAnyone ? one != rank : one == peer; });
      group_.errors.publish_timeout(context_.describe(), absent);
    }
    // Whoever reads this note works out which ranks hold the collective up.
    view.note_wait(WaitingIn::collective, std::array{rank}, waited);
  }

  const CollectiveContext& context_;
  Group& group_;
  Port& port_;
  ChannelSet channels_;
  std::map<int, std::deque<HeldBack>> held_back_;  // No queue here is empty.
  std::deque<Packet> to_self_;
  std::uint64_t round_ = 0;
  std::size_t sent_remote_ = 0;  // The bytes since the last flush.

  int reserved_for_ = 0;
  std::size_t reserved_bytes_ = 0;
  Packet reserved_;  // Empty if the room is in a channel.
  std::vector<Channel*> unreleased_;
  std::vector<Packet> from_self_;
};

}  // namespace yoke::detail
