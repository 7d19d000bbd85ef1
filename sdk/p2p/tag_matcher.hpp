// Matches sends with receives by source and tag. As in MPI, each takes the oldest that fits.
#pragma once

#include <deque>
#include <list>
#include <memory_resource>

#include "p2p/message_header.hpp"
#include "p2p/transfer.hpp"

namespace yoke::detail {

class TagMatcher {
 public:
  explicit TagMatcher(std::pmr::memory_resource& memory) : posted_(&memory) {}

  // Returns the receive's send, which lasts until the next call. Without one, the receive is kept.
  const P2pMessage* match(Transfer& receive) {
    const auto found = std::ranges::find_if(
        unexpected_, [&](const P2pMessage& one) { return fits(receive, one); });
    if (found == unexpected_.end()) {
      posted_.push_back(&receive);
      return nullptr;
    }
    if (spare_.size() == kMaxRanks) spare_.pop_back();
    spare_.splice(spare_.begin(), unexpected_, found);
    return &*found;
  }

  // Returns the send's receive. Without one, a copy of the send is kept.
  Transfer* match(const P2pMessage& send) {
    const auto found = std::ranges::find_if(posted_, [&](auto* one) { return fits(*one, send); });
    if (found != posted_.end()) {
      Transfer* const receive = *found;
      if (found == posted_.begin()) {
        posted_.pop_front();  // This is the usual case, and much cheaper than erasing.
      } else {
        posted_.erase(found);
      }
      return receive;
    }
    if (spare_.empty()) spare_.emplace_back();
    spare_.front().assign(send);
    unexpected_.splice(unexpected_.end(), spare_, spare_.begin());
    return nullptr;
  }

  // Returns false if the receive has been matched.
  bool remove(const Transfer& receive) { return std::erase(posted_, &receive) != 0; }
  void remove_all() { posted_.clear(); }

  std::size_t posted() const { return posted_.size(); }
  std::size_t unexpected_from(int rank) const {
    return static_cast<std::size_t>(std::ranges::count(unexpected_, rank, &P2pMessage::from));
  }

 private:
  static bool fits(const Transfer& receive, const P2pMessage& send) {
    return receive.tag == send.header.tag &&
           (receive.peer == send.from || receive.peer == kAnySource);
  }

  std::pmr::deque<Transfer*> posted_;
  std::list<UnexpectedMessage> unexpected_;
  std::list<UnexpectedMessage> spare_;  // These are reused, to avoid allocating.
};

}  // namespace yoke::detail
