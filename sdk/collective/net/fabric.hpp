// What the algorithms across hosts run on. They keep no other state, so a simulation can run the
// same code for any number of ranks.
#pragma once

#include <functional>

#include "transport/transport.hpp"

namespace yoke::detail {

// One rank's links to all ranks, itself included. Each delivers in order. A method that waits
// throws if the communicator fails.
class Fabric {
 public:
  Fabric(const Topology& map, int own_rank) : topology(map), rank(own_rank) {}
  Fabric(const Fabric&) = delete;
  virtual ~Fabric() = default;

  // Returns room for a message, which goes out with the next `send`. Neither waits.
  virtual std::byte* reserve(int to, std::size_t bytes) = 0;
  virtual void send() = 0;
  // Waits for the next message, which lasts until `release`. Only one at a time can be held from
  // another rank of this host.
  virtual ByteSpan receive(int from) = 0;
  virtual void release() = 0;
  // Begins a new round, and waits until no message that is over `lag` rounds old is still unsent.
  virtual void next_round(std::size_t lag) = 0;

  // Moves messages on without waiting, for a caller that waits for something else.
  virtual void progress() {}

  // Sends one message of `head`, which is short, and then `data`.
  virtual void send_joined(int to, ByteSpan head, ByteSpan data) {
    std::ranges::copy(data, std::ranges::copy(head, reserve(to, head.size() + data.size())).out);
    send();
  }
  void send_copy(int to, const std::byte* data, std::size_t bytes) {
    send_joined(to, {}, {data, bytes});
  }

  // As `send_joined`, but `data` may be read where it is, until `reclaim` or the collective's end.
  // With an `output` offset, the receiver may find it in its output already.
  virtual void send_in_place(int to, ByteSpan head, ByteSpan data,
                             std::optional<std::size_t> /*output*/) {
    send_joined(to, head, data);
  }
  virtual bool is_sending(int /*to*/, ByteSpan /*data*/) { return false; }
  // Waits until `is_sending` is false.
  virtual void reclaim(int /*to*/, ByteSpan /*data*/) {}

  // Receives at least one message, shows each to `use` cut after `head_bytes`, and releases all. Up
  // to `brief` of them may be shown where they arrive, which saves a copy. For those, `use` neither
  // waits nor throws.
  using Use = Consumer::Use;
  virtual void consume(int from, std::size_t head_bytes, std::size_t /*brief*/, const Use& use) {
    const ByteSpan message = receive(from);
    const std::size_t cut = std::min(head_bytes, message.size());
    use(message.first(cut), message.subspan(cut));
    release();
  }

  const std::byte* receive_exactly(int from, std::size_t bytes) {
    const ByteSpan message = receive(from);
    if (message.size() != bytes) throw malformed(from);
    return message.data();
  }

  const Topology& topology;
  const int rank;
};

}  // namespace yoke::detail
