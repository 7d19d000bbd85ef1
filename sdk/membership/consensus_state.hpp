// What the ranks of one host know about the outcome of `shrink`. It is in shared memory.
#pragma once

#include "membership/status_report.hpp"
#include "transport/shm/arena.hpp"

namespace yoke::detail {

// Any thread of any local rank may call any method.
class ConsensusState {
 public:
  static std::size_t shared_bytes(GroupShape shape) {
    return ShmSegment::bytes_for<Shared>() + ShmSegment::bytes_for<Proposal>(capacity_for(shape));
  }

  ConsensusState(ShmSegment& segment, GroupShape shape)
      : capacity_(capacity_for(shape)),
        shared_(*segment.take<Shared>()),
        proposals_(segment.take<Proposal>(capacity_)) {}

  // The first proposal that was entered with the highest ballot.
  std::optional<Proposal> best() const {
    const std::uint64_t best = shared_.best.load();
    return best != 0 ? std::optional(proposals_[best & UINT32_MAX]) : std::nullopt;
  }

  // Only a rising ballot takes an entry of the table, so none is reused while it is being read.
  void enter(const Proposal& proposal) const {
    std::uint64_t best = shared_.best.load();
    if (proposal.ballot <= best >> 32) return;
    const std::size_t index = shared_.entered++ % capacity_;
    proposals_[index] = proposal;
    while (proposal.ballot > best >> 32 &&
           !shared_.best.compare_exchange_weak(best, proposal.ballot << 32 | index)) {
    }
  }

  // The offset of the survivors' segment on this host, or 0 until one of them has reserved it.
  std::atomic<std::uint64_t>& next_segment() const { return shared_.next_segment; }

 private:
  struct Shared {
    std::atomic<std::uint64_t> best;  // The ballot in the upper half, and its index in the lower.
    std::atomic<std::uint64_t> entered;
    std::atomic<std::uint64_t> next_segment;
  };

  // On one host, each rank proposes at most once.
  static std::size_t capacity_for(GroupShape shape) {
    return shape.spans_hosts() ? 256 : shape.ranks;
  }

  const std::size_t capacity_;
  Shared& shared_;
  Proposal* const proposals_;
};

}  // namespace yoke::detail
