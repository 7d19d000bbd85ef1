#include "p2p/tag_matcher.hpp"

namespace yoke::detail {

const P2pMessage* TagMatcher::match(Transfer& receive) {
  const Envelope wanted{receive.peer, receive.tag};
  Send* const send =
      receive.peer == kAnySource ? sends_by_tag_.front(wanted) : sends_by_source_.front(wanted);
  if (send == nullptr) {
    receives_from(receive.peer).push_back(wanted, receive);
    receive.posted_as = ++ever_posted_;
    ++posted_;
    return nullptr;
  }
  sends_by_source_.remove({send->from, receive.tag}, *send);
  sends_by_tag_.remove({kAnySource, receive.tag}, *send);
  --unexpected_from_[send->from];
  if (spare_.size() == kMaxRanks) spare_.pop_back();
  spare_.splice(spare_.begin(), unexpected_, send->position);
  return send;
}

Transfer* TagMatcher::match(const P2pMessage& send) {
  Transfer* receive = receives_from_one_.front({send.from, send.header.tag});
  Transfer* const from_any = receives_from_any_.front({kAnySource, send.header.tag});
  if (receive == nullptr || (from_any != nullptr && from_any->posted_as < receive->posted_as))
    receive = from_any;
  if (receive != nullptr) {
    remove(*receive);
  } else {
    keep(send);
  }
  return receive;
}

bool TagMatcher::remove(Transfer& transfer) {
  if (transfer.posted.next == nullptr) return false;
  receives_from(transfer.peer).remove({transfer.peer, transfer.tag}, transfer);
  --posted_;
  return true;
}

void TagMatcher::keep(const P2pMessage& send) {
  if (spare_.empty()) spare_.emplace_back();
  Send& copy = spare_.front();
  copy.assign(send);
  copy.position = spare_.begin();
  unexpected_.splice(unexpected_.end(), spare_, copy.position);
  sends_by_source_.push_back({send.from, send.header.tag}, copy);
  sends_by_tag_.push_back({kAnySource, send.header.tag}, copy);
  ++unexpected_from_[send.from];
}

}  // namespace yoke::detail
