// Matches sends with receives by source and tag. As in MPI, each takes the oldest that fits.
#pragma once

#include <list>

#include "p2p/message_header.hpp"
#include "p2p/transfer.hpp"

namespace yoke::detail {

// No method's time depends on how many sends and receives are waiting. A send waits in two queues:
// that of its own source, and that of kAnySource. A receive waits in one of them, so an arriving
// send takes the older of those two queues' first receives.
class TagMatcher {
 public:
  explicit TagMatcher(int ranks) : unexpected_from_(ranks) {}

  // Returns the receive's send, which lasts until the next call. Without one, the receive is kept.
  const P2pMessage* match(Transfer& receive);
  // Returns the send's receive. Without one, a copy of the send is kept.
  Transfer* match(const P2pMessage& send);
  // Returns false if the transfer is no receive that waits here.
  bool remove(Transfer& transfer);

  std::size_t posted() const { return posted_; }
  std::size_t unexpected_from(int rank) const { return unexpected_from_[rank]; }

 private:
  struct Send : UnexpectedMessage {
    QueueLink<Send> of_source;
    QueueLink<Send> of_any;
    std::list<Send>::iterator position;
  };
  using Receives = TagQueues<Transfer, &Transfer::posted>;

  Receives& receives_from(int source) {
    return source == kAnySource ? receives_from_any_ : receives_from_one_;
  }
  void keep(const P2pMessage& send);

  Receives receives_from_one_;
  Receives receives_from_any_;
  std::size_t posted_ = 0;
  std::uint64_t ever_posted_ = 0;

  TagQueues<Send, &Send::of_source> sends_by_source_;
  TagQueues<Send, &Send::of_any> sends_by_tag_;
  std::vector<std::uint32_t> unexpected_from_;
  std::list<Send> unexpected_;
  std::list<Send> spare_;  // These are reused, to avoid allocating.
};

}  // namespace yoke::detail
