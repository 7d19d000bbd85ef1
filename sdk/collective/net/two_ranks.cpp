// Each rank sends all its data and reduces the other's, which between two is no more traffic than
// sharing the work, and has no step that waits for a result. The first message has the form of a
// tally, which is what a rank that made another call expects. The rest follow in slices.
#include "collective/net/two_ranks.hpp"

#include "base/types.hpp"

namespace yoke::detail {
namespace {

struct PairHead {
  SignatureAllReduce::Summary summary;
  SignatureAllReduce::PartHead part;
};

constexpr std::size_t kSlicesAhead = 2;

}  // namespace

bool suits_pair(const CollectiveSpec& flow, const Topology& topology) {
  if (topology.ranks() != 2 || !flow.reduction || flow.parcels.size() != 1) return false;
  const Chunk& parcel = flow.parcels[0];
  return parcel.bytes != 0 &&
         (parcel.bytes <= kQuickestRemoteMessage || parcel.target == Chunk::kAll);
}

bool run_pair(Fabric& fabric, const SignatureAllReduce::Claim& claim, const CollectiveSpec& flow,
              Buffers& buffers) {
  const Chunk& parcel = flow.parcels[0];
  const int peer = 1 - fabric.rank;
  const std::size_t slices = divide_up(parcel.bytes, kQuickestRemoteMessage);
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
  fabric.send_joined(peer, bytes_of(head), {input, first});

  bool agree = false;
  bool sound = false;
  const auto use_first = [&](std::span<const std::byte> start, std::span<const std::byte> data) {
    const auto theirs = record_from<SignatureAllReduce::Summary>(start);
    agree = theirs && theirs->claim == claim;
    sound = theirs && (!agree || data.size() == first);
    if (agree && sound) combine(0, input, data.data());
  };
  fabric.consume(peer, sizeof head, buffers.are_on_host(), std::cref(use_first));

  for (std::size_t at = width, sent = width; agree && sound && at < parcel.bytes; at += width) {
    for (; sent < std::min(parcel.bytes, at + kSlicesAhead * width); sent += width) {
      fabric.send_copy(peer, buffers.read(sent, length_at(sent)), length_at(sent));
    }
    const auto use = [&](std::span<const std::byte> /*start*/, std::span<const std::byte> data) {
      sound = data.size() == length_at(at);
      if (sound) combine(at, buffers.read(at, data.size()), data.data());
    };
    fabric.consume(peer, 0, buffers.are_on_host(), std::cref(use));
  }
  if (!sound) throw malformed(peer);
  return agree;
}

}  // namespace yoke::detail
