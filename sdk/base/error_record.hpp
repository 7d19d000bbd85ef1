// An Error as a record of fixed size, for shared memory and for messages between processes.
#pragma once

#include <yoke/error.hpp>

#include <array>
#include <cstdint>

#include "base/rank_mask.hpp"
#include "base/text.hpp"

namespace yoke::detail {

inline bool is_known(ErrorCode code) {
  return static_cast<unsigned>(code) <= static_cast<unsigned>(ErrorCode::system);
}

struct ErrorRecord {
  ErrorCode code;
  RankMask ranks;
  std::array<char, 2032> message;

  static ErrorRecord of(const Error& error) {
    ErrorRecord record{error.code(), RankMask::of(error.ranks()), {}};
    store_text(record.message, error.what());
    return record;
  }

  Error error() const { return {code, load_text(message), ranks.ranks()}; }
};

}  // namespace yoke::detail
