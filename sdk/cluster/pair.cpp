// Each message has the form of a tally, which is what a rank that made another call expects.
#include "cluster/pair.hpp"

#include "base/types.hpp"

namespace yoke::detail {
namespace {

struct PairHead {
  Tally::Summary summary;
  Tally::PartHead part;
};

}  // namespace

bool suits_pair(const Flow& flow, const Topology& topology) {
  return topology.ranks() == 2 && flow.reduction && flow.parcels.size() == 1 &&
         flow.parcels[0].bytes != 0 && flow.parcels[0].bytes <= kLongestFarMessage / 2;
}

bool run_pair(Fabric& fabric, const Tally::Claim& claim, const Flow& flow, Buffers& buffers) {
  const Parcel& parcel = flow.parcels[0];
  const int peer = 1 - fabric.rank;
  const std::byte* input = buffers.read(0, parcel.bytes);
  const PairHead head{{claim, 0, 0, 0}, {{fabric.rank, 1}, parcel.bytes}};
  std::byte* draft = fabric.draft(peer, sizeof head + parcel.bytes);
  std::memcpy(draft, &head, sizeof head);
  std::memcpy(draft + sizeof head, input, parcel.bytes);
  fabric.send();

  const std::span<const std::byte> message = fabric.receive(peer);
  const auto theirs = record_from<Tally::Summary>(message);
  const bool agree = theirs && theirs->claim == claim;
  if (!theirs || (agree && message.size() != sizeof head + parcel.bytes)) throw malformed(peer);
  if (agree && parcel.goes_to(fabric.rank)) {
    std::array sources = {input, message.data() + sizeof head};
    if (peer == 0) std::swap(sources[0], sources[1]);
    const auto fill = [&](std::byte* out) {
      reduce(*flow.reduction, sources, out, nullptr,
             elements_in(parcel.bytes, flow.reduction->source_type));
    };
    buffers.produce(0, parcel.bytes, std::cref(fill));
  }
  fabric.release();
  return agree;
}

}  // namespace yoke::detail
