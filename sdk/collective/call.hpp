// The description of a collective call that ranks compare.
#pragma once

#include <yoke/view.hpp>

#include <span>
#include <string>

#include "transport/board.hpp"

namespace yoke::detail {

enum class Kind : std::uint8_t { barrier, all_reduce, broadcast };

struct Call {
  Kind kind;
  std::size_t count = 0;
  DType type = DType::u8;
  Op op = Op::sum;
  int root = 0;
};

// Turns the header of one call into that of the next. In place, because copying a struct right
// after writing its fields stalls the processor for longer than the rest of a small call takes.
inline void advance(Header& header, const Call& call) {
  ++header.sequence;
  header.note = Header::kNone;
  header.count = call.count;
  header.root = call.root;
  header.kind = static_cast<std::uint8_t>(call.kind);
  header.type = static_cast<std::uint8_t>(call.type);
  header.op = static_cast<std::uint8_t>(call.op);
}

// `all_reduce #12 on "world"`.
std::string describe_call(const Header& header);

// The error for headers, one for each rank, that are not all the same.
Error describe_mismatch(std::span<const Header> headers);

}  // namespace yoke::detail
