// One call of a collective, and the list of all collectives.
#pragma once

#include <yoke/communicator.hpp>

#include <span>

#include "memory/pointer_info.hpp"

namespace yoke::detail {

class Group;
class Workspace;

// Each collective: its kind, its algorithm on one host, and the two ends of its Pattern, which is
// all that ranks on several hosts need. A kind's number goes over the wire, so new ones come last.
#define YOKE_COLLECTIVES(X)                    \
  X(barrier, kBarrier, none, none)             \
  X(all_reduce, kAllReduce, all, all)          \
  X(reduce, kReduce, all, root)                \
  X(broadcast, kBroadcast, root, all)          \
  X(all_gather, kAllGather, each, all)         \
  X(gather, kGather, each, root)               \
  X(scatter, kScatter, root, each)             \
  X(reduce_scatter, kReduceScatter, all, each) \
  X(all_to_all, kAllToAll, each, each)         \
  X(split, kSplit, none, none)                 \
  X(duplicate, kDuplicate, none, none)

#define YOKE_KIND(kind, ...) kind,
enum class Kind : std::uint8_t { YOKE_COLLECTIVES(YOKE_KIND) };
#undef YOKE_KIND

// Where a collective's data comes from and goes to. What comes from `all` is reduced. With `each`,
// the buffer at the other end has a block for each rank.
struct Pattern {
  enum End : std::uint8_t { none, root, all, each };
  End sources;
  End targets;
};

inline Pattern pattern_of(Kind kind) {
#define YOKE_PATTERN(kind, algorithm, sources, targets) Pattern{Pattern::sources, Pattern::targets},
  static constexpr std::array kPatterns = {YOKE_COLLECTIVES(YOKE_PATTERN)};
#undef YOKE_PATTERN
  return kPatterns[static_cast<std::size_t>(kind)];
}

// What a call that makes a communicator asks for, and gets.
struct SplitResult {
  int colour = 0;
  int key = 0;
  std::shared_ptr<Group> group = nullptr;
};

struct Operation {
  Kind kind;
  // The user's arguments. A collective's `check` empties those that this rank doesn't use.
  ConstView input = {};
  View output = {};
  ReduceOp op = Op::sum;
  int root = 0;
  std::span<const std::size_t> counts = {};
  std::span<const std::size_t> output_counts = {};
  SplitResult* offspring = nullptr;

  // From `check`: what the ranks compare. The count is one block's, and 0 if they are uneven.
  std::size_t count = 0;
  DType type = DType::u8;
  // Where the input and the output are.
  const PointerInfo* from = nullptr;
  const PointerInfo* to = nullptr;
  // In a plan: the plan's number in the upper half, and the collective's in the lower.
  std::uint64_t site = 0;
};

// A call that outlives its caller's arguments.
struct StoredOperation : Operation {
  explicit StoredOperation(const Operation& call)
      : Operation(call),
        own_counts(call.counts.begin(), call.counts.end()),
        own_output_counts(call.output_counts.begin(), call.output_counts.end()) {
    counts = own_counts;
    output_counts = own_output_counts;
  }
  StoredOperation(const StoredOperation&) = delete;
  StoredOperation& operator=(const StoredOperation&) = delete;
  ~StoredOperation() = default;

  Counts own_counts;
  Counts own_output_counts;
  std::array<PointerInfo, 2> places = {};  // That `from` and `to` point to.
};

struct Collective {
  const char* name;
  // Throws `invalid_argument`.
  void (*check)(Operation& call, int rank, int ranks);
  // Takes the steps of a call that is open.
  void (*run)(Workspace& workspace, const Operation& call);
};

#define YOKE_DECLARATION(kind, algorithm, ...) extern const Collective algorithm;
YOKE_COLLECTIVES(YOKE_DECLARATION)
#undef YOKE_DECLARATION

#define YOKE_ADDRESS(kind, algorithm, ...) &(algorithm),
inline constexpr std::array kCollectives = {YOKE_COLLECTIVES(YOKE_ADDRESS)};
#undef YOKE_ADDRESS

inline const Collective& collective_of(Kind kind) {
  return *kCollectives[static_cast<std::size_t>(kind)];
}

}  // namespace yoke::detail
