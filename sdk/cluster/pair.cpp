// Each rank sends all its data and reduces the other's, which between two is no more traffic than
// sharing the work, and has no step that waits for a result. The first message has the form of a
// tally, which is what a rank that made another call expects. The rest follow in slices.
#include "cluster/pair.hpp"

#include "base/types.hpp"

namespace yoke::detail {
namespace {

struct PairHead {
  Tally::Summary summary;
  Tally::PartHead part;
};

constexpr std::size_t kSlicesAhead = 2;

}  // namespace

bool suits_pair(const Flow& flow, const Topology& topology) {
  if (topology.ranks() != 2 || !flow.reduction || flow.parcels.size() != 1) return false;
  const Parcel& parcel = flow.parcels[0];
  return parcel.bytes != 0 &&
         (parcel.bytes <= kQuickestFarMessage || parcel.target == Parcel::kAll);
}

bool run_pair(Fabric& fabric, const Tally::Claim& claim, const Flow& flow, Buffers& buffers) {
  const Parcel& parcel = flow.parcels[0];
  const int peer = 1 - fabric.rank;
  const std::size_t slices = divide_up(parcel.bytes, kQuickestFarMessage);
  const std::size_t width = round_up(divide_up(parcel.bytes, slices), kCacheLine);
  const auto length_at = [&](std::size_t at) { return std::min(width, parcel.bytes - at); };
  const auto combine = [&](std::size_t at, const std::byte* own, const std::byte* theirs) {
    const auto sources = peer == 0 ? std::array{theirs, own} : std::array{own, theirs};
    const auto fill = [&](std::byte* out) {
      reduce(*flow.reduction, sources, out, nullptr,
             elements_in(length_at(at), flow.reduction->source_type));
    };
    if (parcel.goes_to(fabric.rank)) buffers.produce(at, length_at(at), std::cref(fill));
  };

  const std::size_t first = length_at(0);
  const std::byte* input = buffers.read(0, first);
  const PairHead head{{claim, 0, 0, 0}, {{fabric.rank, 1}, first}};
  std::byte* draft = fabric.draft(peer, sizeof head + first);
  std::memcpy(draft, &head, sizeof head);
  std::memcpy(draft + sizeof head, input, first);
  fabric.send();

  const std::span<const std::byte> message = fabric.receive(peer);
  const auto theirs = record_from<Tally::Summary>(message);
  const bool agree = theirs && theirs->claim == claim;
  if (!theirs || (agree && message.size() != sizeof head + first)) throw malformed(peer);
  if (agree) combine(0, input, message.data() + sizeof head);
  fabric.release();

  for (std::size_t at = width, sent = width; agree && at < parcel.bytes; at += width) {
    for (; sent < std::min(parcel.bytes, at + kSlicesAhead * width); sent += width) {
      fabric.send_copy(peer, buffers.read(sent, length_at(sent)), length_at(sent));
    }
    const std::byte* slice = fabric.receive_exactly(peer, length_at(at));
    combine(at, buffers.read(at, length_at(at)), slice);
    fabric.release();
  }
  return agree;
}

}  // namespace yoke::detail
