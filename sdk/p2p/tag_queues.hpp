// A first-in, first-out queue for each source and tag. Every operation takes constant time.
#pragma once

#include <tsl/robin_map.h>

#include "base/numbers.hpp"

namespace yoke::detail {

// What a message is matched by. MPI has the same word for it.
struct Envelope {
  int source;
  std::int64_t tag;

  bool operator==(const Envelope&) const = default;
};

// An item's neighbours in its queue, which is a ring. Both are null while it is in none.
template <class Item>
struct QueueLink {
  Item* previous = nullptr;
  Item* next = nullptr;
};

// The queues own no item, and allocate only when there are more of them than ever before.
template <class Item, QueueLink<Item> Item::*kLink>
class TagQueues {
 public:
  // Null if that queue is empty.
  Item* front(Envelope envelope) const {
    if (fronts_.empty()) return nullptr;
    const auto found = fronts_.find(envelope);
    return found != fronts_.end() ? found->second : nullptr;
  }

  void push_back(Envelope envelope, Item& item) {
    Item* const first = fronts_.try_emplace(envelope, &item).first->second;
    Item* const last = first == &item ? first : (first->*kLink).previous;
    item.*kLink = {last, first};
    (last->*kLink).next = (first->*kLink).previous = &item;
  }

  // The item may be anywhere in that queue.
  void remove(Envelope envelope, Item& item) {
    const auto [previous, next] = std::exchange(item.*kLink, {});
    if (next == &item) {
      fronts_.erase(envelope);
      return;
    }
    (previous->*kLink).next = next;
    (next->*kLink).previous = previous;
    if (Item*& first = fronts_.at(envelope); first == &item) first = next;
  }

 private:
  struct Hash {
    std::size_t operator()(Envelope envelope) const {
      return mix(mix(0, envelope.tag), envelope.source);
    }
  };

  tsl::robin_map<Envelope, Item*, Hash> fronts_;
};

}  // namespace yoke::detail
