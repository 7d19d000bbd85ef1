#include "collective/net/specs.hpp"

#include "collective/arguments.hpp"

namespace yoke::detail {
namespace {

// `make(rank, offset, bytes)` gives the parcel that has that place in a buffer with one for each
// rank.
template <class Make>
std::vector<Chunk> parcel_for_each(const Operation& call, std::span<const std::size_t> counts,
                                   int ranks, const Make& make) {
  std::vector<Chunk> parcels;
  parcels.reserve(static_cast<std::size_t>(ranks));
  std::size_t offset = 0;
  for (int rank = 0; rank < ranks; ++rank) {
    const std::size_t count = counts.empty() ? call.count : counts[static_cast<std::size_t>(rank)];
    offset += parcels.emplace_back(make(rank, offset, count * element_size(call.type))).bytes;
  }
  return parcels;
}

}  // namespace

CollectiveSpec spec_of(const Operation& call, int rank, int ranks) {
  using Size = std::size_t;
  const Size even = call.count * element_size(call.type);
  const auto [sources, targets] = pattern_of(call.kind);
  const auto rank_at = [&](Pattern::End end) {
    return end == Pattern::each ? rank : end == Pattern::root ? call.root : Chunk::kAll;
  };
  const auto dealt = [&](int target, Size offset, Size bytes) {
    return Chunk{rank_at(sources), target, offset, 0, bytes};
  };
  const auto gathered = [&](int source, Size offset, Size bytes) {
    const Size input = targets == Pattern::each ? static_cast<Size>(rank) * even : 0;
    return Chunk{source, rank_at(targets), input, offset, bytes};
  };

  CollectiveSpec flow;
  if (sources == Pattern::each && targets == Pattern::each) {
    flow.parcels = parcel_for_each(call, call.output_counts, ranks, gathered);
    flow.outgoing = parcel_for_each(call, call.counts, ranks, dealt);
    flow.uneven = !call.counts.empty();
  } else if (sources == Pattern::each) {
    flow.parcels = parcel_for_each(call, call.counts, ranks, gathered);
  } else if (targets == Pattern::each) {
    flow.parcels = parcel_for_each(call, call.counts, ranks, dealt);
  } else if (sources != Pattern::none) {
    flow.parcels = {{rank_at(sources), rank_at(targets), 0, 0, even}};
  }
  if (sources == Pattern::all) flow.reduction = reduction_of(call, ranks);
  return flow;
}

}  // namespace yoke::detail
