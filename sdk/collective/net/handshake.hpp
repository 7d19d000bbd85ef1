// The first phase of every collective across hosts, in which each rank learns whether all have made
// the same call. Short data is piggybacked.
#pragma once

#include "collective/net/fabric.hpp"
#include "collective/signature.hpp"

namespace yoke::detail {

// The message of that phase, which sums up what some of the ranks have said.
struct Handshake {
  struct Summary {
    Signature signature;
    std::uint64_t differs;  // If their signatures differ, this isn't 0 and there are no parts.
    std::uint64_t sum;      // It adds up hashes of an all_to_all's counts.
    std::uint64_t largest;
    std::uint64_t on_devices;  // It is 1 if all their data is on devices, and otherwise 0.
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
  // Returns nothing unless the bytes are such a message for a communicator of that size.
  static std::optional<Handshake> unpack(ByteSpan bytes, int ranks);
};

// Returns the message that sums up all ranks. With a `reduction`, its parts are reduced to one.
//
// The lowest rank of each host collects that host's, these ranks exchange theirs by recursive
// doubling, and each hands the result back: 2 + log2(hosts) rounds, and two more if the number of
// hosts is no power of two.
Handshake run_handshake(Fabric& fabric, Handshake own, const Reduction* reduction = nullptr);

}  // namespace yoke::detail
