// The fabric of a real communicator, on its channels. It holds back what they have no room for.
#pragma once

#include <deque>

#include "collective/backend.hpp"
#include "collective/net/fabric.hpp"
#include "transport/channel.hpp"

namespace yoke::detail {

// One thread at a time may use it.
class ChannelFabric final : public Fabric {
 public:
  static constexpr int kAnyone = -1;

  explicit ChannelFabric(const CollectiveContext& context);

  std::byte* reserve(int to, std::size_t bytes) override;
  void send() override;
  void send_joined(int to, std::span<const std::byte> head,
                   std::span<const std::byte> data) override;
  std::span<const std::byte> receive(int from) override;
  void release() override;
  void consume(int from, std::size_t head_bytes, bool brief, const Use& use) override;
  void next_round(std::size_t lag) override;

  // Waits until nothing more is needed of this rank for its messages to arrive.
  void flush();
  // Waits for the communicator to fail, and throws its error.
  void await_failure();

 private:
  struct HeldBack {
    std::uint64_t round;
    Packet data;
  };

  void send_on(int to, std::size_t bytes);
  void send_held_back();
  // Waits until `done`, which `peer` is to bring about. `poll` is how it makes progress.
  template <class Poll, class Done>
  void wait(int peer, const Poll& poll, const Done& done);
  template <class Done>
  void wait(int peer, const Done& done);
  void look_for_failure(int peer, bool has_ended, Seconds waited);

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
