#include "collective/net/spec.hpp"

#include "collective/net/pairwise.hpp"
#include "collective/net/pipeline.hpp"
#include "collective/net/tree_reducer.hpp"
#include "collective/net/two_ranks.hpp"

namespace yoke::detail {
namespace {

// The data that a tally may carry.
constexpr std::size_t kLargestTally = 16 * kKiB;
// What each rank may add to it in any case.
constexpr std::size_t kTinyInput = 64;

std::size_t input_bytes(const CollectiveSpec& flow, int rank) {
  if (!flow.outgoing.empty()) return flow.outgoing.back().input + flow.outgoing.back().bytes;
  std::size_t bytes = 0;
  for (const Chunk& parcel : flow.parcels) bytes += parcel.comes_from(rank) ? parcel.bytes : 0;
  return bytes;
}

bool fits_tally(const CollectiveSpec& flow, const Topology& topology) {
  if (flow.uneven) return false;
  const auto ranks = static_cast<std::size_t>(topology.ranks());
  std::size_t bytes = 0;
  for (const Chunk& parcel : flow.parcels) bytes += parcel.bytes;
  if (!flow.reduction) {
    const std::size_t copies = flow.outgoing.empty() ? 1 : ranks;
    return bytes <= std::max(kLargestTally, kTinyInput * ranks) / copies;
  }
  // Subtrees that are scattered over the hosts meet late, and travel side by side until then.
  const std::size_t parts = topology.in_blocks() ? 1 : topology.subtrees().size();
  return bytes <= std::max(kTinyInput, kLargestTally / parts);
}

Bytes contribution(const CollectiveSpec& flow, int rank, Buffers& buffers) {
  const std::size_t bytes = input_bytes(flow, rank);
  if (bytes == 0) return {};
  const std::byte* input = buffers.read(0, bytes);
  if (!flow.reduction) return {input, input + bytes};
  const Reduction first = stage_of(*flow.reduction, true, false);
  const std::size_t count = elements_in(bytes, first.source_type);
  Bytes partial(count * element_size(first.destination_type));
  reduce(first, {&input, 1}, partial.data(), nullptr, count);
  return partial;
}

void take_from(const SignatureAllReduce& tally, const CollectiveSpec& flow, const Fabric& fabric,
               Buffers& buffers) {
  const auto data_of = [&](Subtree of, std::size_t offset, std::size_t bytes) {
    const auto part =
        std::ranges::lower_bound(tally.parts, of.first, {},
                                 [](const SignatureAllReduce::Part& one) { return one.of.first; });
    if (part == tally.parts.end() || part->of.first != of.first || part->of.ranks != of.ranks ||
        offset + bytes > part->data.size()) {
      throw malformed(of.first);
    }
    return part->data.data() + offset;
  };
  for (const Chunk& parcel : flow.parcels) {
    if (parcel.bytes == 0 || !parcel.goes_to(fabric.rank)) continue;
    if (parcel.source == fabric.rank) {
      buffers.keep(parcel.input, parcel.output, parcel.bytes);
    } else if (!flow.reduction) {
      buffers.write(parcel.output, data_of({parcel.source, 1}, parcel.input, parcel.bytes),
                    parcel.bytes);
    } else {
      const Reduction last = stage_of(*flow.reduction, false, true);
      const std::size_t growth =
          element_size(last.source_type) / element_size(last.destination_type);
      const std::byte* partial =
          data_of({0, fabric.topology.ranks()}, parcel.input * growth, parcel.bytes * growth);
      buffers.produce(parcel.output, parcel.bytes, [&](std::byte* out) {
        reduce(last, {&partial, 1}, out, nullptr, elements_in(parcel.bytes, last.destination_type));
      });
    }
  }
}

// Over all ranks, the sum is 0 if each expects what the others have for it.
void balance_exchange(const CollectiveSpec& flow, SignatureAllReduce::Summary& summary) {
  const auto mark_of = [](const Chunk& parcel) {
    return mix(mix(mix(1, static_cast<std::uint64_t>(parcel.source)),
                   static_cast<std::uint64_t>(parcel.target)),
               parcel.bytes);
  };
  for (const Chunk& parcel : flow.outgoing) {
    summary.sum += mark_of(parcel);
    summary.largest = std::max<std::uint64_t>(summary.largest, parcel.bytes);
  }
  for (const Chunk& parcel : flow.parcels) summary.sum -= mark_of(parcel);
}

}  // namespace

bool run_spec(Fabric& fabric, const SignatureAllReduce::Claim& claim, const CollectiveSpec& flow,
              Buffers& buffers) {
  if (suits_pair(flow, fabric.topology)) return run_pair(fabric, claim, flow, buffers);
  const bool is_short = fits_tally(flow, fabric.topology);
  SignatureAllReduce tally{{claim, 0, 0, 0}};
  if (!flow.outgoing.empty()) balance_exchange(flow, tally.summary);
  if (Bytes data = is_short ? contribution(flow, fabric.rank, buffers) : Bytes(); !data.empty()) {
    tally.parts.push_back({{fabric.rank, 1}, std::move(data)});
  }
  const Reduction between = flow.reduction ? stage_of(*flow.reduction, false, false) : Reduction{};
  tally = tally_all(fabric, std::move(tally), flow.reduction ? &between : nullptr);
  if (tally.summary.differs != 0 || tally.summary.sum != 0) return false;

  if (is_short) {
    take_from(tally, flow, fabric, buffers);
  } else if (flow.outgoing.empty()) {
    run_pipeline(fabric, flow, buffers);
  } else {
    run_exchange(fabric, flow, tally.summary.largest, buffers);
  }
  return true;
}

}  // namespace yoke::detail
