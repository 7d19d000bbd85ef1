#include "collective/validate.hpp"

#include <cmath>
#include <numeric>

#include "base/rank_mask.hpp"

namespace yoke::detail {
namespace {

void check_count_list(std::span<const std::size_t> counts, int ranks) {
  if (std::ssize(counts) != ranks) {
    fail(ErrorCode::invalid_argument, "there are {} counts, but {} ranks", counts.size(), ranks);
  }
  for (const std::size_t& count : counts) {
    if (count <= SIZE_MAX / 16 / kLargestWorld) continue;
    fail(ErrorCode::invalid_argument, "the count for rank {} is {}; was it negative?",
         &count - counts.data(), count);
  }
}

void check_op(ReduceOp op, DType type) {
  if ((has_meaning(type, op.op) && op.scale == 1) || !is_known(type)) return;
  if (!is_known(op.op)) fail(ErrorCode::invalid_argument, "{} is no Op", static_cast<int>(op.op));
  if (!has_meaning(type, op.op)) {
    fail(ErrorCode::invalid_argument, "{} has no meaning for {}", name_of(op.op), name_of(type));
  }
  if (std::isnan(op.scale)) fail(ErrorCode::invalid_argument, "the scale is not a number");
  if (op.op == Op::sum && (is_real_float(type) || is_complex(type))) return;
  fail(ErrorCode::invalid_argument, "only a sum of floats can be scaled, not {} of {}",
       name_of(op.op), name_of(type));
}

// The two must have the same count and type, and be the same memory or apart.
void check_alike(ConstView input, ConstView output) {
  if (input.count != output.count || input.type != output.type) {
    fail(ErrorCode::invalid_argument, "the input is {} of {}, but the output is {} of {}",
         input.count, name_of(input.type), output.count, name_of(output.type));
  }
  if (input.data == output.data) return;
  checked_bytes(input, "the input");
  if (overlap(input, output)) {
    fail(ErrorCode::invalid_argument, "the input and the output overlap without being the same");
  }
}

// `whole` must have a block for each rank, by `counts` or else of `even` elements each.
[[gnu::always_inline]] inline void check_blocks(ConstView whole, const char* role,
                                                std::span<const std::size_t> counts,
                                                std::size_t even, int ranks) {
  checked_bytes(whole, role);
  if (counts.empty()) {
    if (even <= SIZE_MAX / kLargestWorld && whole.count == even * static_cast<std::size_t>(ranks))
      return;
    fail(ErrorCode::invalid_argument, "{} has {} elements, which is not {} for each of {} ranks",
         role, whole.count, even, ranks);
  }
  check_count_list(counts, ranks);
  const std::size_t total = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  if (whole.count != total) {
    fail(ErrorCode::invalid_argument, "{} has {} elements, but its counts add up to {}", role,
         whole.count, total);
  }
}

// In a gather the input is one block of the output, and in a scatter the output is one of the
// input. A rank without `has_whole` has only its block.
[[gnu::always_inline]] inline void check_block_of(Operation& call, bool gathers, bool has_whole,
                                                  int rank, int ranks) {
  const ConstView block = gathers ? call.input : ConstView(call.output);
  const ConstView whole = gathers ? ConstView(call.output) : call.input;
  const char* const block_role = gathers ? "the input" : "the output";
  const char* const whole_role = gathers ? "the output" : "the input";
  std::span<const std::size_t>& counts = call.counts;
  checked_bytes(block, block_role);
  const auto index = static_cast<std::size_t>(rank);
  std::size_t before = index * block.count;
  if (!counts.empty()) {
    check_count_list(counts, ranks);
    if (counts[index] != block.count) {
      fail(ErrorCode::invalid_argument, "{} has {} elements, but the count for rank {} is {}",
           block_role, block.count, rank, counts[index]);
    }
    before = std::accumulate(counts.begin(), counts.begin() + rank, std::size_t{0});
    if (std::ranges::count(counts, block.count) == ranks) counts = {};
  }
  call.count = counts.empty() ? block.count : 0;
  call.type = block.type;
  if (!has_whole) return;

  if (whole.type != block.type) {
    fail(ErrorCode::invalid_argument, "{} is of {}, but {} is of {}", block_role,
         name_of(block.type), whole_role, name_of(whole.type));
  }
  check_blocks(whole, whole_role, counts, block.count, ranks);
  const bool in_place =
      address_of(block.data) == address_of(whole.data) + before * element_size(block.type);
  if (!in_place && overlap(block, whole)) {
    fail(ErrorCode::invalid_argument, "{} overlaps {} without being this rank's block of it",
         block_role, whole_role);
  }
}

void check_all_to_all(Operation& call, int ranks) {
  const ConstView input = call.input;
  const ConstView output = call.output;
  if (call.counts.empty() != call.output_counts.empty()) {
    fail(ErrorCode::invalid_argument, "there are counts for only one of the input and the output");
  }
  if (input.type != output.type) {
    fail(ErrorCode::invalid_argument, "the input is of {}, but the output is of {}",
         name_of(input.type), name_of(output.type));
  }
  call.type = input.type;
  if (call.counts.empty()) call.count = input.count / static_cast<std::size_t>(ranks);
  check_blocks(input, "the input", call.counts, call.count, ranks);
  check_blocks(output, "the output", call.output_counts, call.count, ranks);
  if (overlap(input, output)) fail(ErrorCode::invalid_argument, "the input and the output overlap");
}

template <Pattern::End sources, Pattern::End targets>
void check_pattern(Operation& call, int rank, int ranks) {
  if (sources == Pattern::root || targets == Pattern::root)
    check_rank(call.root, ranks, "the root");
  const bool has_input = sources != Pattern::root || rank == call.root;
  const bool has_output = targets != Pattern::root || rank == call.root;
  if (!has_input) call.input = {};
  if (!has_output) call.output = {};

  if (sources == Pattern::each && targets == Pattern::each) {
    check_all_to_all(call, ranks);
  } else if (sources == Pattern::each || targets == Pattern::each) {
    check_block_of(call, sources == Pattern::each, has_input && has_output, rank, ranks);
  } else if (sources == Pattern::all) {
    if (has_output) check_alike(call.input, call.output);
    call.count = call.input.count;
    call.type = call.input.type;
  } else if (sources == Pattern::root) {
    // A broadcast has one buffer, which on the root is the input.
    call.count = call.output.count;
    call.type = call.output.type;
    if (has_input) call.input = std::exchange(call.output, {});
  }
  if (sources == Pattern::all) check_op(call.op, call.type);
}

}  // namespace

bool overlap(ConstView first, ConstView second) {
  const std::size_t first_bytes = first.count * element_size(first.type);
  const std::size_t second_bytes = second.count * element_size(second.type);
  return first_bytes != 0 && second_bytes != 0 &&
         (address_of(first.data) - address_of(second.data) < second_bytes ||
          address_of(second.data) - address_of(first.data) < first_bytes);
}

void check_arguments(Operation& call, int rank, int ranks) {
#define YOKE_CHECK(kind, sources, targets) check_pattern<Pattern::sources, Pattern::targets>,
  static constexpr std::array kChecks = {YOKE_KINDS(YOKE_CHECK)};
#undef YOKE_CHECK
  kChecks[static_cast<std::size_t>(call.kind)](call, rank, ranks);
}

}  // namespace yoke::detail
