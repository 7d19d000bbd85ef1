// A collective as the movement of parcels, and the choice of how to move them across hosts.
#pragma once

#include "collective/net/signature_all_reduce.hpp"

namespace yoke::detail {

struct Chunk {
  static constexpr int kAll = -1;

  int source;  // kAll for a reduction of every rank's.
  int target;
  std::size_t input;  // Where it is in its source's input.
  std::size_t output;
  std::size_t bytes;

  Chunk piece(std::size_t at, std::size_t length) const {
    const std::size_t done = std::min(at, bytes);
    return {source, target, input + done, output + done, std::min(length, bytes - done)};
  }
  bool comes_from(int rank) const { return source == kAll || source == rank; }
  bool goes_to(int rank) const { return target == kAll || target == rank; }
};

struct CollectiveSpec {
  // One parcel, or one for each rank. In an exchange, each rank lists what it receives.
  std::vector<Chunk> parcels = {};
  std::optional<Reduction> reduction = {};
  // In an exchange, what this rank sends to each. Their outputs don't matter.
  std::vector<Chunk> outgoing = {};
  // Whether the parcels of an exchange differ in length. Then their inputs are known only to their
  // sources.
  bool uneven = false;
};

// Carries out the flow if all ranks have the same `claim` and expect what the others send.
// Otherwise all return false, and no output is written.
//
// Short data is done with the tally. Longer data follows it, through the pipeline or pair by pair.
bool run_spec(Fabric& fabric, const SignatureAllReduce::Claim& claim, const CollectiveSpec& flow,
              Buffers& buffers);

}  // namespace yoke::detail
