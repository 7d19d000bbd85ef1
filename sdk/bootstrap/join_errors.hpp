// The errors that several ways of joining have in common.
#pragma once

#include <yoke/error.hpp>

#include <string_view>
#include <vector>

#include "base/rank_mask.hpp"
#include "base/settings.hpp"

namespace yoke::detail {

// Throws `invalid_argument` unless a world can have this rank and size.
void check_rank_and_size(int rank, int size);

Error absence_error(const std::vector<int>& absent, Seconds timeout);
// This is for a launcher that can't tell which of `candidates` are absent.
Error ambiguous_absence_error(std::string_view launcher, const std::vector<int>& candidates,
                              Seconds timeout);
// `first` must be the lower rank.
Error size_mismatch_error(int first, int first_size, int second, int second_size);
// `processes` describes the two that both say they are `rank`.
Error duplicate_rank_error(int rank, std::string_view processes);

// The launchers and the transports write "world" and YOKE_TIMEOUT. This puts the real names there.
Error with_names(const Error& error, const std::string& communicator, const char* timeout_name);

}  // namespace yoke::detail
