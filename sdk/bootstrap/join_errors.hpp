// The errors that several ways of joining have in common.
#pragma once

#include <yoke/error.hpp>

#include <string_view>
#include <vector>

#include "base/rank_mask.hpp"
#include "base/settings.hpp"

namespace yoke::detail {

// More than any job has. It bounds what a bad setting can make a rank allocate.

// Throws `invalid_argument` unless a world can have this rank and size.
void check_rank_and_size(int rank, int size);

Error absence_error(const std::vector<int>& absent, Seconds timeout);
// For a launcher that can't tell which of `suspects` are absent.
Error ambiguous_absence_error(std::string_view launcher, const std::vector<int>& candidates,
                              Seconds timeout);
// `first` is the lower rank.
Error size_mismatch_error(int first, int first_size, int second, int second_size);
// `claimants` says who they are.
Error duplicate_rank_error(int rank, std::string_view processes);

}  // namespace yoke::detail
