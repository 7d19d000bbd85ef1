// Saying how the ranks' calls differ.
#pragma once

#include <span>
#include <string>

#include "collective/operation.hpp"
#include "transport/shm/segment.hpp"

namespace yoke::detail {

// What one rank said about its call.
struct Claim {
  Signature header;
  double scale = 1;
  std::uint64_t site = 0;
  std::span<const std::size_t> counts = {};  // If they are uneven.
};

// In an all_to_all.
struct UnevenPair {
  int from;
  int to;
  std::uint64_t sent;
  std::uint64_t wanted;
};

// Of what a header has no room for. Never 0.
std::uint32_t checksum_of(const Operation& call);

// Field by field, because copying a struct right after writing its fields stalls the processor for
// longer than the rest of a small call takes.
inline void declare(Signature& header, const Operation& call) {
  header.count = call.count;
  header.root = call.root;
  header.type = static_cast<std::uint8_t>(call.type);
  header.op = static_cast<std::uint8_t>(call.op.op);
  header.checksum =
      call.op.scale != 1 || !call.counts.empty() || call.site != 0 ? checksum_of(call) : 0;
}

// `all_reduce #12 on "world"`.
std::string describe_call(const Signature& header, const std::string& communicator);

// The error for claims, one for each rank, that are not all the same.
Error describe_mismatch(std::span<const Claim> claims, const std::string& communicator);
// The same for values of any kind, as in `<what> differs: rank 2 has <value>, ranks 0 and 1
// have...`.
Error describe_difference(const std::string& what, std::span<const std::string> values);
// In these, `call` is what `describe_call` gives.
Error describe_uneven_pair(const std::string& call, const UnevenPair& pair);
Error describe_refusal(const std::string& call, const Ranks& refusers, const std::string& reason);

}  // namespace yoke::detail
