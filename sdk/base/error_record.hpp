// An Error in a form that crosses between processes.
#pragma once

#include <yoke/error.hpp>

#include <array>
#include <cstdint>

#include "base/text.hpp"

namespace yoke::detail {

// The most ranks on one host: a set of them is one 64-bit word.
inline constexpr int kMaxRanks = 64;

struct ErrorRecord {
  ErrorCode code;
  std::uint64_t ranks;
  std::array<char, 2032> message;

  static ErrorRecord of(const Error& error) {
    ErrorRecord record{error.code(), 0, {}};
    for (const int rank : error.ranks()) record.ranks |= std::uint64_t{1} << rank;
    store_text(record.message, error.what());
    return record;
  }

  Error error() const {
    std::vector<int> list;
    for (int rank = 0; rank < kMaxRanks; ++rank) {
      if ((ranks >> rank & 1) != 0) list.push_back(rank);
    }
    return {code, load_text(message), std::move(list)};
  }
};

}  // namespace yoke::detail
