// An eager blocking send or receive between two ranks of a host, by a rank that has no other
// transfer under way. If the other end comes within a moment, it ends without entering any table.
#pragma once

#include "p2p/protocol.hpp"

namespace yoke::detail {

// It writes and reads the Protocol's own messages, so the other end may take either path. Callers
// hold the engine's lock, and publish any exception.
class FastPath {
 public:
  explicit FastPath(Protocol& protocol);

  bool takes(const Transfer& transfer) const {
    return is_enabled_ && protocol_.table.size() == 0 && !protocol_.sender.has_backlogs() &&
           transfer.peer != kAnySource && transfer.peer != group_.rank() &&
           group_.ranks.is_local(transfer.peer) && transfer.buffer.host_addressable &&
           transfer.bytes() <= protocol_.sender.largest_staged() && !group_.errors.any();
  }
  // These return true if the transfer has succeeded. Otherwise it has been posted to the Protocol.
  bool send(Transfer& send);
  bool receive(Transfer& receive);

 private:
  ShmChannel& channel_of(const Transfer& transfer) {
    return static_cast<ShmChannel&>(protocol_.channels[transfer.peer]);
  }

  Protocol& protocol_;
  Group& group_;
  const bool is_enabled_;
};

}  // namespace yoke::detail
