// How ranks check that they have made the same call. Each backend carries the signatures with its
// first data, and comes here only when they differ.
#pragma once

#include <cstring>

#include "collective/operation.hpp"

namespace yoke::detail {

struct Signature {
  // A backend may add a note. Ranks that agree can still differ in that.
  enum Note : std::uint8_t {
    kNone,
    kRefused,   // The rank's own arguments are bad.
    kDiscrete,  // The host can't address the rank's memory.
  };

  std::uint64_t count;
  std::uint32_t sequence;
  std::int32_t root;
  Kind kind;
  DType type;
  Op op;
  Note note;
  std::uint32_t checksum;  // It covers the rest of a RankCall, and is 0 if that has its defaults.

  bool operator==(const Signature& other) const {
    return std::memcmp(this, &other, sizeof other) == 0;
  }
};
static_assert(sizeof(Signature) == 24 && std::has_unique_object_representations_v<Signature>);

// One rank's signature, and what that has no room for.
struct RankCall {
  Signature signature;
  double scale = 1;
  std::uint64_t site = 0;
  std::span<const std::size_t> counts = {};  // Empty unless the blocks are uneven.
};

// Two ranks of an all_to_all that disagree on the count of a block.
struct UnevenPair {
  int from;
  int to;
  std::uint64_t sent;
  std::uint64_t expected;
};

std::uint32_t checksum_of(const Operation& call);

// Sets all but the kind and the sequence number. It goes field by field, because copying a struct
// right after writing its fields stalls the processor for longer than a small call takes.
inline void sign(Signature& signature, const Operation& call) {
  signature.count = call.count;
  signature.root = call.root;
  signature.type = call.type;
  signature.op = call.op.op;
  signature.note = Signature::kNone;
  const bool has_details = call.op.scale != 1 || !call.counts.empty() || call.site != 0;
  signature.checksum = has_details ? checksum_of(call) : 0;
}

// Gives such as `all_reduce #12 on "world"`.
std::string describe_call(const Signature& signature, const std::string& communicator);

// Returns the error for signatures, one for each rank, unless all are the same.
std::optional<Error> find_mismatch(std::span<const RankCall> all, const std::string& communicator);
// Compares the count that each rank has `sent` to rank `to` with what that has `expected` of it.
std::optional<UnevenPair> find_uneven_pair(int to, std::span<const std::size_t> sent,
                                           std::span<const std::size_t> expected);
Error describe_uneven_pair(const std::string& call, const UnevenPair& pair);
// Gives such as `<what> differs: rank 2 has <value>, ranks 0 and 1 have <value>`.
Error describe_difference(const std::string& what, std::span<const std::string> values);

}  // namespace yoke::detail
