// The description of a collective call that ranks compare.
#pragma once

#include <yoke/view.hpp>

#include <span>
#include <string>

#include "transport/board.hpp"

namespace yoke::detail {

enum class Kind : std::uint8_t { barrier, all_reduce, broadcast };

inline Header make_header(Kind kind, std::size_t count = 0, DType type = DType::u8, Op op = Op::sum,
                          int root = 0) {
  Header header{};
  header.count = count;
  header.root = root;
  header.kind = static_cast<std::uint8_t>(kind);
  header.type = static_cast<std::uint8_t>(type);
  header.op = static_cast<std::uint8_t>(op);
  return header;
}

// `all_reduce #12 on "world"`.
std::string describe_call(const Header& header);

// The error for headers, one for each rank, that are not all the same.
Error describe_mismatch(std::span<const Header> headers);

}  // namespace yoke::detail
