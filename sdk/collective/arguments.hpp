// The checks that collectives share. Each throws `invalid_argument`.
#pragma once

#include <cmath>

#include "base/fail.hpp"
#include "base/rank_mask.hpp"
#include "base/settings.hpp"
#include "base/types.hpp"
#include "collective/operation.hpp"
#include "kernels/reduce.hpp"

namespace yoke::detail {

// `role` is such as "the root".
inline void check_rank(int rank, int ranks, const char* role) {
  if (rank >= 0 && rank < ranks) return;
  fail(ErrorCode::invalid_argument, "{} is {}, but the ranks are 0 to {}", role, rank, ranks - 1);
}

[[noreturn]] void refuse_op(ReduceOp op, DType type);
inline void check_op(ReduceOp op, DType type) {
  if (!has_meaning(type, op.op) || op.scale != 1) [[unlikely]] {
    const bool scalable = op.op == Op::sum && (is_real_float(type) || is_complex(type));
    if (is_known(type) && (!scalable || std::isnan(op.scale))) refuse_op(op, type);
  }
}

// The two have the same count and type, and are the same memory or apart.
void check_twins(ConstView input, ConstView output);

// `whole` has a block for each rank, by `counts` or else of `even` elements each.
void check_blocks(ConstView whole, const char* role, std::span<const std::size_t> counts,
                  std::size_t even, int ranks);

// For a call in which `block` is this rank's block of `whole`, or apart from it. `whole` is null if
// this rank has none. Sets the call's count and type.
void check_block_of(Operation& call, ConstView block, const char* block_role,
                    const ConstView* whole, const char* whole_role, int rank, int ranks);

bool overlap(ConstView first, ConstView second);

inline Reduction reduction_of(const Operation& call, int ranks) {
  Reduction reduction = Reduction::of(call.type, call.op.op, ranks);
  reduction.scale = call.op.scale;
  return reduction;
}

inline Seconds checked_timeout(double seconds) {
  if (!(seconds > 0)) {
    fail(ErrorCode::invalid_argument, "the timeout is {} s, but must be above 0", seconds);
  }
  return Seconds(seconds);
}

}  // namespace yoke::detail
