// Remembers something about each of any number of streams, without keeping them alive. Its device
// keeps a stream alive for as long as it may have work.
#pragma once

#include <map>
#include <memory>
#include <variant>
#include <vector>

namespace yoke::detail {

class StreamImpl;

template <class Value = std::monostate>
class StreamMap {
 public:
  // Adds the stream if it is new. Destroyed streams are dropped whenever the map has doubled.
  Value& note(const std::shared_ptr<StreamImpl>& stream) {
    if (const auto known = entries_.find(stream); known != entries_.end()) return known->second;
    if (entries_.size() >= 2 * live_at_last_sweep_) {
      std::erase_if(entries_, [](const auto& entry) { return entry.first.expired(); });
      live_at_last_sweep_ = entries_.size();
    }
    return entries_[stream];
  }

  // Calls `visit(stream, value)` for each stream that is alive.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const auto& [known, value] : entries_) {
      if (const std::shared_ptr<StreamImpl> stream = known.lock()) visit(stream, value);
    }
  }

  std::vector<std::shared_ptr<StreamImpl>> live() const {
    std::vector<std::shared_ptr<StreamImpl>> streams;
    for_each([&](const auto& stream, const Value& /*value*/) { streams.push_back(stream); });
    return streams;
  }

 private:
  std::map<std::weak_ptr<StreamImpl>, Value, std::owner_less<>> entries_;
  std::size_t live_at_last_sweep_ = 0;
};

}  // namespace yoke::detail
