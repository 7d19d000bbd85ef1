// Checks one rank's own arguments. Every function here throws `invalid_argument` for bad ones.
#pragma once

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "collective/operation.hpp"
#include "runtime/operations.hpp"

namespace yoke::detail {

// `role` is such as "the root".
inline void check_rank(int rank, int ranks, const char* role) {
  if (rank >= 0 && rank < ranks) return;
  fail(ErrorCode::invalid_argument, "{} is {}, but the ranks are 0 to {}", role, rank, ranks - 1);
}

inline Seconds checked_timeout(double seconds) {
  if (seconds > 0) return Seconds(seconds);
  fail(ErrorCode::invalid_argument, "the timeout is {} s, but must be above 0", seconds);
}

bool overlap(ConstView first, ConstView second);
// Checks the arguments against the collective's Pattern, and sets the count and the type.
void check_arguments(Operation& call, int rank, int ranks);

// Also sets `from` and `to`, with `locate(address, bytes, role)`, whose result must last.
template <class Locate>
void validate(Operation& call, int rank, int ranks, const Locate& locate) {
  static constexpr PointerInfo kNowhere;
  check_arguments(call, rank, ranks);
  const auto find = [&](ConstView view, const char* role) {
    const std::size_t bytes = checked_bytes(view, role);
    return bytes == 0 ? &kNowhere : &locate(view.data, bytes, role);
  };
  const ConstView& input = call.input;
  const bool same = input.data == call.output.data && input.count == call.output.count;
  const bool one_buffer = same || call.kind == Kind::broadcast;
  call.from = find(input, one_buffer ? "the data" : "the input");
  call.to = same ? call.from : find(call.output, one_buffer ? "the data" : "the output");
}

}  // namespace yoke::detail
