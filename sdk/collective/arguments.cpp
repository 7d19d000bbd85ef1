#include "collective/arguments.hpp"

#include <numeric>

#include "runtime/operations.hpp"

namespace yoke::detail {
namespace {

void check_count_list(std::span<const std::size_t> counts, int ranks) {
  if (!counts.empty() && std::ssize(counts) != ranks) {
    fail(ErrorCode::invalid_argument, "there are {} counts, but {} ranks", counts.size(), ranks);
  }
  for (const std::size_t& count : counts) {
    if (count <= SIZE_MAX / 16 / kLargestWorld) continue;
    fail(ErrorCode::invalid_argument, "the count for rank {} is {}; was it negative?",
         &count - counts.data(), count);
  }
}

}  // namespace

void refuse_op(ReduceOp op, DType type) {
  if (!is_known(op.op)) fail(ErrorCode::invalid_argument, "{} is no Op", static_cast<int>(op.op));
  if (!has_meaning(type, op.op)) {
    fail(ErrorCode::invalid_argument, "{} has no meaning for {}", name_of(op.op), name_of(type));
  }
  if (std::isnan(op.scale)) fail(ErrorCode::invalid_argument, "the scale is not a number");
  fail(ErrorCode::invalid_argument, "only a sum of floats can be scaled, not {} of {}",
       name_of(op.op), name_of(type));
}

bool overlap(ConstView first, ConstView second) {
  const std::size_t first_bytes = first.count * element_size(first.type);
  const std::size_t second_bytes = second.count * element_size(second.type);
  return first_bytes != 0 && second_bytes != 0 &&
         (address_of(first.data) - address_of(second.data) < second_bytes ||
          address_of(second.data) - address_of(first.data) < first_bytes);
}

void check_twins(ConstView input, ConstView output) {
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

void check_blocks(ConstView whole, const char* role, std::span<const std::size_t> counts,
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

void check_block_of(Operation& call, ConstView block, const char* block_role,
                    const ConstView* whole, const char* whole_role, int rank, int ranks) {
  checked_bytes(block, block_role);
  const auto index = static_cast<std::size_t>(rank);
  std::size_t before = index * block.count;
  if (!call.counts.empty()) {
    check_count_list(call.counts, ranks);
    if (call.counts[index] != block.count) {
      fail(ErrorCode::invalid_argument, "{} has {} elements, but the count for rank {} is {}",
           block_role, block.count, rank, call.counts[index]);
    }
    before = std::accumulate(call.counts.begin(), call.counts.begin() + rank, std::size_t{0});
    if (std::ranges::count(call.counts, block.count) == ranks) call.counts = {};
  }
  call.count = call.counts.empty() ? block.count : 0;
  call.type = block.type;
  if (whole == nullptr) return;

  if (whole->type != block.type) {
    fail(ErrorCode::invalid_argument, "{} is of {}, but {} is of {}", block_role,
         name_of(block.type), whole_role, name_of(whole->type));
  }
  check_blocks(*whole, whole_role, call.counts, block.count, ranks);
  const bool in_place =
      address_of(block.data) == address_of(whole->data) + before * element_size(block.type);
  if (!in_place && overlap(block, *whole)) {
    fail(ErrorCode::invalid_argument, "{} overlaps {} without being this rank's block of it",
         block_role, whole_role);
  }
}

}  // namespace yoke::detail
