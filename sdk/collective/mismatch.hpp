// Saying how the ranks' calls differ.
#pragma once

#include <span>
#include <string>

#include "transport/board.hpp"

namespace yoke::detail {

// What one rank said about its call.
struct Claim {
  Header header;
  const Remarks* remarks;  // Null if it made none.
};

// `all_reduce #12 on "world"`.
std::string describe_call(const Header& header, const std::string& communicator);

// The error for claims, one for each rank, that are not all the same.
Error describe_mismatch(std::span<const Claim> claims, const std::string& communicator);

}  // namespace yoke::detail
