// An Error in a form that crosses between processes.
#pragma once

#include <yoke/error.hpp>

#include <array>
#include <cstdint>

#include "base/rank_set.hpp"
#include "base/text.hpp"

namespace yoke::detail {

struct ErrorRecord {
  ErrorCode code;
  RankSet ranks;
  std::array<char, 2032> message;

  static ErrorRecord of(const Error& error) {
    ErrorRecord record{error.code(), 0, {}};
    for (const int rank : error.ranks()) record.ranks |= only(rank);
    store_text(record.message, error.what());
    return record;
  }

  Error error() const { return {code, load_text(message), ranks_in(ranks)}; }
};

}  // namespace yoke::detail
