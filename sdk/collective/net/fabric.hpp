// What the algorithms across hosts run on. They keep no other state, so a simulation can run the
// same code for any number of ranks.
#pragma once

#include <yoke/error.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>

#include "base/bytes.hpp"
#include "base/numbers.hpp"
#include "topology/topology.hpp"

namespace yoke::detail {

// The longest message between hosts.
inline constexpr std::size_t kLongestRemoteMessage = 256 * kKiB;
// Long data goes nearly twice as fast in these. With its headers, one fits two of TCP's bursts.
inline constexpr std::size_t kQuickestRemoteMessage = 124 * kKiB;

// The longest between two of a host's `seats` ranks: a quarter of their channel.
constexpr std::size_t longest_local_message(int seats) {
  return std::min(64 * kKiB, 512 * kKiB / std::bit_ceil(static_cast<std::size_t>(seats)));
}

// One rank's links to all ranks, itself included. Each delivers in order. A method that waits
// throws if the communicator fails.
class Fabric {
 public:
  Fabric(const Topology& map, int own_rank) : topology(map), rank(own_rank) {}
  Fabric(const Fabric&) = delete;
  Fabric& operator=(const Fabric&) = delete;
  virtual ~Fabric() = default;

  // Room for a message, which goes out with the next `send`. Neither waits.
  virtual std::byte* draft(int to, std::size_t bytes) = 0;
  virtual void send() = 0;
  // Waits for the next message, which lasts until `release`. Only one at a time can be held from
  // another rank of this host.
  virtual std::span<const std::byte> receive(int from) = 0;
  virtual void release() = 0;
  // Begins a new round, and waits until no message is held back here that is over `lag` rounds old.
  virtual void pace(std::size_t lag) = 0;

  // The message is `head`, which is short, and then the data.
  virtual void send_joined(int to, std::span<const std::byte> head,
                           std::span<const std::byte> data) {
    std::ranges::copy(data, std::ranges::copy(head, draft(to, head.size() + data.size())).out);
    send();
  }
  void send_copy(int to, const std::byte* data, std::size_t bytes) {
    send_joined(to, {}, {data, bytes});
  }
  // Receives a message, shows it to `use` cut after `head_bytes`, and releases all. A `use` that is
  // `brief` neither waits nor throws, and may be run where the message arrives, which saves a copy.
  using Use = std::function<void(std::span<const std::byte> head, std::span<const std::byte> data)>;
  virtual void consume(int from, std::size_t head_bytes, bool brief, const Use& use);
  // Throws unless the message has that length.
  const std::byte* receive_exactly(int from, std::size_t bytes);

  const Topology& topology;
  const int rank;
};

// A rank's input and output, wherever they are. Offsets are in bytes.
class Buffers {
 public:
  virtual ~Buffers() = default;

  // Whether no method waits or throws.
  virtual bool are_on_host() const { return false; }
  // Lasts until the next.
  virtual const std::byte* read(std::size_t offset, std::size_t bytes) = 0;
  virtual void produce(std::size_t offset, std::size_t bytes,
                       const std::function<void(std::byte*)>& fill) = 0;
  virtual void write(std::size_t offset, const std::byte* data, std::size_t bytes) = 0;
  // From the input to the output.
  virtual void keep(std::size_t from, std::size_t to, std::size_t bytes) = 0;
};

// For a message from another rank that no correct Yoke writes.
Error malformed(int from);

}  // namespace yoke::detail
