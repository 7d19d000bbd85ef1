// What the allocator has set aside until a stream has come far enough.
#pragma once

#include <list>
#include <unordered_map>

#include "device/stream_impl.hpp"

namespace yoke::detail {

// There is a queue for each stream. A stream works in order, so only the first entry of its queue
// has to be asked about, and the queues are asked in turn.
template <class Entry>
class StreamQueues {
 public:
  bool empty() const { return queues_.empty(); }

  // The stream is only a key, and may be destroyed meanwhile.
  void push(const StreamImpl* stream, Entry entry) {
    auto known = by_stream_.find(stream);
    if (known == by_stream_.end())
      known = by_stream_.emplace(stream, queues_.insert(queues_.end(), {stream, {}})).first;
    known->second->entries.push_back(std::move(entry));
  }

  // Removes each entry for which `take` returns true. It stops when `take` has returned false for
  // `most_busy` queues or for all, and the next call goes on from there.
  template <class Take>
  void poll(std::size_t most_busy, const Take& take) {
    for (std::size_t busy = 0; busy < std::min(most_busy, queues_.size());) {
      auto& [stream, entries] = queues_.front();
      while (!entries.empty() && take(entries.front())) entries.pop_front();
      if (entries.empty()) {
        by_stream_.erase(stream);
        queues_.pop_front();
      } else {
        queues_.splice(queues_.end(), queues_, queues_.begin());
        ++busy;
      }
    }
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Queue& queue : queues_) std::ranges::for_each(queue.entries, visit);
  }

 private:
  struct Queue {
    const StreamImpl* stream;
    std::list<Entry> entries;
  };

  std::list<Queue> queues_;
  std::unordered_map<const StreamImpl*, typename std::list<Queue>::iterator> by_stream_;
};

}  // namespace yoke::detail
