// The first phase of every collective across hosts, in which each rank learns whether all have made
// the same call. Short data rides along.
#pragma once

#include <array>

#include "collective/net/fabric.hpp"
#include "kernels/reduce.hpp"

namespace yoke::detail {

// What some of the ranks have said.
struct SignatureAllReduce {
  using Claim = std::array<std::byte, 24>;
  struct Summary {
    Claim claim;
    std::uint64_t differs;  // Not 0 if their claims do. Then there are no parts.
    std::uint64_t sum;      // It wraps.
    std::uint64_t largest;
  };
  // One rank's data, or the reduction of a subtree's.
  struct Part {
    Subtree of;
    Bytes data;
  };
  // When packed, the summary comes first, and each part's data has one of these before it.
  struct PartHead {
    Subtree of;
    std::uint64_t bytes;
  };

  Summary summary;
  std::vector<Part> parts = {};  // In rank order.

  Bytes pack() const;
  // Nothing if the bytes are no tally of a communicator of that size.
  static std::optional<SignatureAllReduce> unpack(std::span<const std::byte> bytes, int ranks);
};

// The tally of all ranks. With a `reduction`, its parts are reduced to one.
//
// The lowest rank of each host collects that host's, these ranks exchange theirs by recursive
// doubling, and each hands the result back: 2 + log2(hosts) steps, and two more if the number of
// hosts is no power of two.
SignatureAllReduce tally_all(Fabric& fabric, SignatureAllReduce mine,
                             const Reduction* reduction = nullptr);

}  // namespace yoke::detail
