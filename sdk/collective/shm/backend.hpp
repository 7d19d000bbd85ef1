// What an algorithm works with.
#pragma once

#include "collective/net/backend.hpp"
#include "collective/shm/peer_buffers.hpp"
#include "transport/shm/tuning.hpp"
#include "transport/staging.hpp"

namespace yoke::detail {

struct Range {
  std::size_t begin;
  std::size_t size;

  std::size_t end() const { return begin + size; }
  // Up to `length` bytes from `at` on.
  Range piece(std::size_t at, std::size_t length) const {
    const std::size_t done = std::min(at, size);
    return {begin + done, std::min(length, size - done)};
  }
};

// The block of each rank in a buffer, in bytes.
class Blocks {
 public:
  // By `counts`, or else `even` elements each.
  Blocks(std::span<const std::size_t> counts, std::size_t even, DType type)
      : uneven_(!counts.empty()), longest_(uneven_ ? 0 : even * element_size(type)) {
    starts_[0] = 0;
    for (std::size_t rank = 0; rank < counts.size(); ++rank) {
      starts_[rank + 1] = starts_[rank] + counts[rank] * element_size(type);
      longest_ = std::max(longest_, starts_[rank + 1] - starts_[rank]);
    }
  }

  Range operator[](int rank) const {
    const auto index = static_cast<std::size_t>(rank);
    if (!uneven_) return {index * longest_, longest_};
    return {starts_[index], starts_[index + 1] - starts_[index]};
  }
  std::size_t longest() const { return longest_; }

 private:
  bool uneven_;
  std::size_t longest_;
  std::array<std::size_t, kMaxRanks + 1> starts_;
};

class Workspace {
 public:
  Workspace(Group& seat, Driver& device) : group(seat), team(seat), peers(seat, team, device) {
    if (seat.spans()) cluster = std::make_unique<NetBackend>(seat, staging);
  }

  // Calls `use` with whichever team takes the communicator's calls.
  template <class Use>
  auto with_team(const Use& use) {
    return cluster ? use(*cluster) : use(team);
  }
  std::string describe() {
    return with_team([](auto& which) { return which.describe(); });
  }

  // Reduces `bytes` of every rank's: `own` for this one's, and `source_of(rank)` for the others'.
  template <class Source>
  void reduce_on_host(const Reduction& reduction, std::byte* out, std::byte* mirror,
                      std::size_t bytes, const std::byte* own, const Source& source_of) const {
    std::array<const std::byte*, kMaxRanks> sources;
    team.for_each_peer(
        [&](int rank) { sources[static_cast<std::size_t>(rank)] = source_of(rank); });
    sources[static_cast<std::size_t>(team.rank())] = own;
    reduce(reduction, std::span(sources.data(), static_cast<std::size_t>(team.size())), out, mirror,
           elements_in(bytes, reduction.source_type));
  }

  Group& group;
  Rounds team;
  PeerBuffers peers;
  Staging staging;
  RingWriter filler;
  std::unique_ptr<NetBackend> cluster;  // Across hosts, in place of `team` and `peers`.
};

}  // namespace yoke::detail
