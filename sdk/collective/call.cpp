#include "collective/call.hpp"

#include <algorithm>
#include <numeric>

#include "base/format.hpp"

namespace yoke::detail {
namespace {

std::string kind_of(const Header& header) {
  constexpr std::array kNames = {"barrier", "all_reduce", "broadcast"};
  return header.kind < kNames.size() ? kNames[header.kind] : "an unknown collective";
}

struct Field {
  const char* name;
  std::string (*describe)(const Header&);
};

constexpr std::array kFields = {
    Field{"kind", [](const Header& header) { return "called " + kind_of(header); }},
    Field{"sequence number",
          [](const Header& header) { return fmt::format("reached #{}", header.sequence); }},
    Field{"count",
          [](const Header& header) { return fmt::format("passed {} elements", header.count); }},
    Field{"type",
          [](const Header& header) {
            return fmt::format("passed {}", name_of(static_cast<DType>(header.type)));
          }},
    Field{"operation",
          [](const Header& header) {
            return fmt::format("passed {}", name_of(static_cast<Op>(header.op)));
          }},
    Field{"root", [](const Header& header) { return fmt::format("passed root {}", header.root); }},
};

// The ranks, grouped by what `key` gives for their headers. The largest group comes last.
template <class Key>
std::vector<std::vector<int>> group_ranks(std::span<const Header> headers, Key key) {
  std::vector<std::vector<int>> groups;
  for (std::size_t rank = 0; rank < headers.size(); ++rank) {
    auto group = std::ranges::find_if(groups, [&](const std::vector<int>& ranks) {
      return key(headers[static_cast<std::size_t>(ranks[0])]) == key(headers[rank]);
    });
    if (group == groups.end()) group = groups.emplace(group);
    group->push_back(static_cast<int>(rank));
  }
  std::ranges::stable_sort(groups, {}, &std::vector<int>::size);
  return groups;
}

}  // namespace

std::string describe_call(const Header& header) {
  return fmt::format("{} #{} on \"world\"", kind_of(header), header.sequence);
}

Error describe_mismatch(std::span<const Header> headers) {
  const auto header_of = [&](const std::vector<int>& group) -> const Header& {
    return headers[static_cast<std::size_t>(group[0])];
  };
  const std::vector<int> usual = group_ranks(headers, std::identity()).back();
  std::vector<int> at_fault(headers.size());
  std::iota(at_fault.begin(), at_fault.end(), 0);
  if (2 * usual.size() > headers.size()) {
    std::erase_if(at_fault, [&](int rank) { return std::ranges::binary_search(usual, rank); });
  }

  std::string message = describe_call(header_of(usual));
  const char* separator = ":";
  for (const Field& field : kFields) {
    const auto groups = group_ranks(headers, field.describe);
    if (groups.size() == 1) continue;
    message += fmt::format("{} the {} differs", std::exchange(separator, ";"), field.name);
    for (const auto& group : groups) {
      message += fmt::format("{} {} {}", &group == groups.data() ? ":" : ",", format_ranks(group),
                             field.describe(header_of(group)));
    }
    // Calls of different kinds have no other field in common.
    if (&field == kFields.data()) break;
  }
  return {ErrorCode::mismatch, message, at_fault};
}

}  // namespace yoke::detail
