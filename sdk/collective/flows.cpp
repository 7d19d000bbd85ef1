#include "collective/flows.hpp"

#include "collective/arguments.hpp"

namespace yoke::detail {
namespace {

// `make(rank, offset, bytes)` gives the parcel that has that place in a buffer with one for each
// rank.
template <class Make>
std::vector<Parcel> parcel_for_each(const Call& call, std::span<const std::size_t> counts,
                                    int ranks, const Make& make) {
  std::vector<Parcel> parcels;
  parcels.reserve(static_cast<std::size_t>(ranks));
  std::size_t offset = 0;
  for (int rank = 0; rank < ranks; ++rank) {
    const std::size_t count = counts.empty() ? call.count : counts[static_cast<std::size_t>(rank)];
    offset += parcels.emplace_back(make(rank, offset, count * element_size(call.type))).bytes;
  }
  return parcels;
}

}  // namespace

Flow flow_of(const Call& call, int rank, int ranks) {
  using Size = std::size_t;
  const Size even = call.count * element_size(call.type);
  const auto gathered = [&](int target) {
    return parcel_for_each(call, call.counts, ranks, [&](int source, Size offset, Size bytes) {
      return Parcel{source, target, 0, offset, bytes};
    });
  };
  const auto dealt = [&](int source) {
    return parcel_for_each(call, call.counts, ranks, [&](int target, Size offset, Size bytes) {
      return Parcel{source, target, offset, 0, bytes};
    });
  };
  switch (call.kind) {
    case Kind::all_reduce:
      return {{{Parcel::kAll, Parcel::kAll, 0, 0, even}}, reduction_of(call, ranks)};
    case Kind::reduce: return {{{Parcel::kAll, call.root, 0, 0, even}}, reduction_of(call, ranks)};
    case Kind::broadcast: return {{{call.root, Parcel::kAll, 0, 0, even}}};
    case Kind::all_gather: return {gathered(Parcel::kAll)};
    case Kind::gather: return {gathered(call.root)};
    case Kind::scatter: return {dealt(call.root)};
    case Kind::reduce_scatter: return {dealt(Parcel::kAll), reduction_of(call, ranks)};
    case Kind::all_to_all: {
      const auto incoming = [&](int source, Size offset, Size bytes) {
        return Parcel{source, rank, static_cast<Size>(rank) * even, offset, bytes};
      };
      return {.parcels = parcel_for_each(call, call.output_counts, ranks, incoming),
              .outgoing = dealt(rank),
              .uneven = !call.counts.empty()};
    }
    case Kind::barrier:
    case Kind::split:
    case Kind::duplicate: break;
  }
  return {};
}

}  // namespace yoke::detail
