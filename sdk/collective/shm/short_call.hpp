// Any collective whose blocks are short, even, and in memory that the host can address.
//
// Its data takes one round, as in the collective's own algorithm at this length, and lies in the
// slot in the same way. So a rank with other memory can use that algorithm in the same call. What
// it leaves out is the pieces, the staging and the choice of algorithm, which would slow it by a
// fifth.
#pragma once

#include "base/prefetch.hpp"
#include "collective/shm/backend.hpp"

namespace yoke::detail {

static_assert(kLargestShortCall <
              std::min({kLargestOneShotOfTwo, kLargestOneShotOfMany, kLongestAlwaysStaged}));

class ShortCall {
 public:
  // This follows Rounds::begin.
  ShortCall(ShmBackend& backend, const Operation& call)
      : backend_(backend), rounds_(backend.rounds), call_(call) {}

  bool is_possible() const {
    const std::size_t for_peers = block_ * rounds_.peers().size();
    return for_peers != 0 && for_peers <= kLargestShortCall && !rounds_.is_discrete() &&
           backend_.tuning.forced == Algorithm::automatic;
  }

  [[gnu::always_inline]] void run() const {
    if (pattern_.targets == Pattern::root && rank_ == call_.root) {
      // The other ranks have less to do in such a call, so they have probably posted already.
      rounds_.prefetch_next_inboxes();
      rounds_.round([] {});
      prefetch(block_from(rounds_.peers().front()), std::min(block_, kMostPrefetched));
    } else {
      rounds_.round([this] { fill_outbox(); });
    }
    if (call_.output.count == 0) return prefetch_outbox();
    std::byte* const output = call_.to->address;
    if (pattern_.sources == Pattern::all) {
      backend_.reduce_on_host(reduction_of(call_, rounds_.size()), output, nullptr, block_,
                              own_block(), [this](int rank) { return block_from(rank); });
    } else if (pattern_.sources == Pattern::root) {
      copy_block(output, rank_ == call_.root ? own_block() : block_from(call_.root));
    } else {
      copy_block(output + offset_of(rank_), own_block());
      for (const int peer : rounds_.peers()) copy_block(output + offset_of(peer), block_from(peer));
    }
  }

 private:
  // Whether an input has a block for each rank.
  bool scatters() const { return pattern_.targets == Pattern::each; }
  std::size_t offset_of(int block) const { return static_cast<std::size_t>(block) * block_; }

  [[gnu::always_inline]] void fill_outbox() const {
    if (call_.input.count == 0) return;
    const std::byte* const input = call_.from->address;
    if (!scatters()) return copy_block(rounds_.outbox().payload(block_), input);
    for (const int peer : rounds_.peers())
      copy_block(part(rounds_.outbox(), rank_, peer), input + offset_of(peer));
  }
  // A rank that only sends gets its next payload's cache lines while it would otherwise be idle.
  [[gnu::always_inline]] void prefetch_outbox() const {
    std::byte* const payload = rounds_.outbox().payload(block_);
    for (std::size_t at = 0; at < std::min(block_, kMostPrefetched); at += kCacheLine)
      prefetch_to_write(payload + at);
  }
  const std::byte* block_from(int peer) const {
    Slot& inbox = rounds_.inbox(peer);
    return scatters() ? part(inbox, peer, rank_) : inbox.payload(block_);
  }
  const std::byte* own_block() const {
    return call_.from->address + (scatters() ? offset_of(rank_) : 0);
  }
  std::byte* part(Slot& slot, int writer, int reader) const {
    return slot.part(block_, rounds_.peers().size(), writer, reader);
  }
  void copy_block(std::byte* to, const std::byte* from) const {
    if (to != from) std::memcpy(to, from, block_);
  }

  ShmBackend& backend_;
  Rounds& rounds_;
  const Operation& call_;
  const int rank_ = rounds_.rank();
  const Pattern pattern_ = pattern_of(call_.kind);
  const std::size_t block_ = call_.block_bytes();
};

}  // namespace yoke::detail
