// The descriptor of one call of a collective, and the list of all collectives.
#pragma once

#include <yoke/view.hpp>

#include <span>

#include "base/types.hpp"
#include "kernels/reduce.hpp"
#include "memory/pointer_info.hpp"

namespace yoke::detail {

class Group;

// Each collective and its Pattern. Their numbers go between ranks, so new ones come last.
#define YOKE_COLLECTIVES(X)    \
  X(barrier, none, none)       \
  X(all_reduce, all, all)      \
  X(reduce, all, root)         \
  X(broadcast, root, all)      \
  X(all_gather, each, all)     \
  X(gather, each, root)        \
  X(scatter, root, each)       \
  X(reduce_scatter, all, each) \
  X(all_to_all, each, each)
// No backend sees these three, which are made of all_gathers. In the last, the ranks of a new
// communicator agree on its backend.
#define YOKE_KINDS(X) \
  X(split, none, none) X(duplicate, none, none) X(creation, none, none) YOKE_COLLECTIVES(X)

// Where a collective's data comes from and goes to. What comes from `all` is reduced. With `each`,
// the buffer at the other end has a block for each rank.
struct Pattern {
  enum End : std::uint8_t { none, root, all, each };
  End sources;
  End targets;
};

#define YOKE_KIND(kind, ...) kind,
#define YOKE_NAME(kind, ...) #kind,
#define YOKE_PATTERN(kind, sources, targets) Pattern{Pattern::sources, Pattern::targets},
enum class Kind : std::uint8_t { YOKE_KINDS(YOKE_KIND) };
inline constexpr std::array kKindNames = {YOKE_KINDS(YOKE_NAME)};
inline constexpr auto kPatterns = std::to_array({YOKE_KINDS(YOKE_PATTERN)});
#undef YOKE_KIND
#undef YOKE_NAME
#undef YOKE_PATTERN

inline const char* name_of_kind(Kind kind) { return kKindNames[static_cast<std::size_t>(kind)]; }
constexpr Pattern pattern_of(Kind kind) { return kPatterns[static_cast<std::size_t>(kind)]; }

// The arguments and the result of `split` or `duplicate`.
struct Split {
  int colour = 0;
  int key = 0;
  std::shared_ptr<Group> result = nullptr;
};

struct Operation {
  Kind kind;
  // These are the user's arguments. `validate` empties those that this rank doesn't use.
  ConstView input = {};
  View output = {};
  ReduceOp op = Op::sum;
  int root = 0;
  std::span<const std::size_t> counts = {};
  std::span<const std::size_t> output_counts = {};
  Split* split = nullptr;

  // `validate` sets these. The count is that of one block, or 0 if the blocks are uneven.
  std::size_t count = 0;
  DType type = DType::u8;
  const PointerInfo* from = nullptr;
  const PointerInfo* to = nullptr;
  // In a plan, this has the plan's number in its upper half and the collective's in its lower.
  std::uint64_t site = 0;
  // Whether the communicator had ReductionOrder::any when the call was made.
  bool allows_any_order = false;

  std::size_t block_bytes() const { return count * element_size(type); }
  std::size_t output_bytes() const { return output.count * element_size(type); }
};

// An operation that outlives its caller's arguments.
struct StoredOperation : Operation {
  explicit StoredOperation(const Operation& call)
      : Operation(call),
        own_counts(counts.begin(), counts.end()),
        own_output_counts(output_counts.begin(), output_counts.end()) {
    counts = own_counts;
    output_counts = own_output_counts;
    if (from != nullptr) from = &(pointers[0] = *from);
    if (to != nullptr) to = call.to == call.from ? from : &(pointers[1] = *to);
  }
  StoredOperation(const StoredOperation&) = delete;
  StoredOperation& operator=(const StoredOperation&) = delete;

  std::vector<std::size_t> own_counts;
  std::vector<std::size_t> own_output_counts;
  std::array<PointerInfo, 2> pointers = {};  // `from` and `to` point to these.
};

// A part of a buffer.
struct Range {
  std::size_t begin;
  std::size_t size;

  std::size_t end() const { return begin + size; }
  // Up to `length` bytes of it, from `at` on.
  Range piece(std::size_t at, std::size_t length) const {
    const std::size_t done = std::min(at, size);
    return {begin + done, std::min(length, size - done)};
  }
};

inline Reduction reduction_of(const Operation& call, int ranks) {
  Reduction reduction = Reduction::of(call.type, call.op.op, ranks);
  reduction.scale = call.op.scale;
  return reduction;
}

// The part of `whole` that one stage does. Inputs are widened and scaled once, and only the last
// stage divides and rounds; everything between has the accumulator's type.
inline Reduction stage_of(const Reduction& whole, bool takes_inputs, bool is_last) {
  const DType between = accumulator_of(whole.source_type);
  return {takes_inputs ? whole.source_type : between, is_last ? whole.destination_type : between,
          whole.op, is_last ? whole.divisor : 1, takes_inputs ? whole.scale : 1};
}

}  // namespace yoke::detail
