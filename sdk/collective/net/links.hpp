// The fabric of a real communicator: channels on the board to this host's ranks, and packets to the
// others.
#pragma once

#include <deque>

#include "collective/net/fabric.hpp"
#include "collective/net/waiter.hpp"

namespace yoke::detail {

// For one thread at a time.
class Links final : public Fabric {
 public:
  Links(Group& group, Vigil& vigil);

  std::byte* draft(int to, std::size_t bytes) override;
  void send() override;
  void send_joined(int to, std::span<const std::byte> head,
                   std::span<const std::byte> data) override;
  std::span<const std::byte> receive(int from) override;
  void release() override;
  void consume(int from, std::size_t head_bytes, bool brief, const Use& use) override;
  void pace(std::size_t lag) override;

  // Waits until nothing more is needed of this rank for its messages to arrive.
  void flush();

 private:
  struct HeldBack {
    std::uint64_t round;
    Packet packet;
  };

  Mailbox& mailbox(int seat) { return mailboxes_[static_cast<std::size_t>(seat)]; }
  void post(int seat, std::size_t bytes);
  bool try_to_send(int to, Packet& packet);
  void send_held_back();
  template <class Condition>
  void wait(int rank, const Condition& met);

  Group& group_;
  Port& port_;
  Vigil& vigil_;
  std::vector<Mailbox> mailboxes_;
  std::map<int, std::deque<HeldBack>> held_back_;  // For want of room. None is empty.
  std::deque<Packet> to_self_;
  std::uint64_t round_ = 0;
  std::size_t sent_far_ = 0;  // Bytes since the last flush.

  int draft_to_ = 0;
  std::size_t draft_bytes_ = 0;
  Packet draft_;  // Unless it is in a channel already.
  std::vector<Packet> taken_;
  RankSet peeked_ = 0;
};

}  // namespace yoke::detail
