#include "bootstrap/join_errors.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"

namespace yoke::detail {

void check_rank_and_size(int rank, int size) {
  if (size < 1 || size > kLargestWorld) {
    fail(ErrorCode::invalid_argument, "the world size is {}, but must be from 1 to {}", size,
         kLargestWorld);
  }
  if (rank < 0 || rank >= size) {
    fail(ErrorCode::invalid_argument, "the rank is {}, but must be from 0 to {}", rank, size - 1);
  }
}

Error absence_error(const std::vector<int>& absent, Seconds timeout) {
  return {ErrorCode::timeout,
          fmt::format("joining \"world\": {} did not arrive within {} s (YOKE_TIMEOUT)",
                      format_ranks(absent), timeout.count()),
          absent};
}

Error ambiguous_absence_error(std::string_view launcher, const std::vector<int>& candidates,
                              Seconds timeout) {
  if (candidates.size() == 1) return absence_error(candidates, timeout);
  return {ErrorCode::timeout,
          fmt::format("joining \"world\": at least one of {} did not arrive within {} s "
                      "(YOKE_TIMEOUT); {} doesn't say which",
                      format_ranks(candidates), timeout.count(), launcher),
          candidates};
}

Error size_mismatch_error(int first, int first_size, int second, int second_size) {
  return {ErrorCode::mismatch,
          fmt::format("joining \"world\": the world size differs: rank {} has {}, rank {} has {}",
                      first, first_size, second, second_size),
          {first, second}};
}

Error duplicate_rank_error(int rank, std::string_view processes) {
  return {ErrorCode::mismatch,
          fmt::format("joining \"world\": rank {} is claimed twice, by {}", rank, processes),
          {rank}};
}

Error with_names(const Error& error, const std::string& communicator, const char* timeout_name) {
  std::string message = error.what();
  const auto replace = [&](std::string_view usual, const std::string& name) {
    if (const auto at = message.find(usual); at != std::string::npos) {
      message.replace(at, usual.size(), name);
    }
  };
  replace("(YOKE_TIMEOUT)", fmt::format("({})", timeout_name));
  replace("\"world\"", fmt::format("\"{}\"", abridge(communicator)));
  return {error.code(), message, error.ranks()};
}

}  // namespace yoke::detail
