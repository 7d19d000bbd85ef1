#include "collective/signature.hpp"

#include <algorithm>
#include <numeric>

#include "base/format.hpp"
#include "base/rank_mask.hpp"
#include "base/text.hpp"

namespace yoke::detail {
namespace {

std::string kind_of(const Signature& signature) {
  return static_cast<std::size_t>(signature.kind) < kKindNames.size() ? name_of_kind(signature.kind)
                                                                      : "an unknown collective";
}

// Of a list of counts, this names only the first that not all ranks share.
std::string counts_of(const SignatureDetails& details, std::span<const SignatureDetails> all) {
  const auto is_uneven = [](const SignatureDetails& one) { return !one.counts.empty(); };
  if (!is_uneven(details)) return fmt::format("passed {} elements", details.signature.count);
  if (details.signature.kind == Kind::all_to_all) return "passed counts";
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
    const std::uint64_t count = details.counts[rank];
    const auto differs = [&](const SignatureDetails& other) {
      return (is_uneven(other) ? other.counts[rank] : other.signature.count) != count;
    };
    if (std::ranges::any_of(all, differs)) {
      return fmt::format("passed {} elements for rank {}", count, rank);
    }
  }
  return "passed the same counts";
}

struct Field {
  const char* name;
  std::string (*describe)(const SignatureDetails&, std::span<const SignatureDetails>);
};

using All = std::span<const SignatureDetails>;
constexpr std::array kFields = {
    Field{"kind", [](const SignatureDetails& details,
                     All) { return "called " + kind_of(details.signature); }},
    Field{"sequence number",
          [](const SignatureDetails& details, All) {
            return fmt::format("reached #{}", details.signature.sequence);
          }},
    Field{"place",
          [](const SignatureDetails& details, All) {
            return details.site == 0 ? "replayed no plan"
                                     : fmt::format("reached collective {} of plan {}",
                                                   details.site & UINT32_MAX, details.site >> 32);
          }},
    Field{"count", counts_of},
    Field{"type", [](const SignatureDetails& details,
                     All) { return fmt::format("passed {}", name_of(details.signature.type)); }},
    Field{"operation", [](const SignatureDetails& details,
                          All) { return fmt::format("passed {}", name_of(details.signature.op)); }},
    Field{"scale", [](const SignatureDetails& details,
                      All) { return fmt::format("passed {}", details.scale); }},
    Field{"root", [](const SignatureDetails& details,
                     All) { return fmt::format("passed root {}", details.signature.root); }},
};

// Groups the ranks by what `key` gives for their values. The largest group comes last.
template <class Value, class Key>
std::vector<std::vector<int>> group_ranks(std::span<const Value> all, Key key) {
  std::vector<std::vector<int>> groups;
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
    auto group = std::ranges::find_if(groups, [&](const std::vector<int>& ranks) {
      return key(all[static_cast<std::size_t>(ranks[0])]) == key(all[rank]);
    });
    if (group == groups.end()) group = groups.emplace(group);
    group->push_back(static_cast<int>(rank));
  }
  std::ranges::stable_sort(groups, {}, &std::vector<int>::size);
  return groups;
}

// The ranks outside the largest group are at fault, or all if that group is no majority.
Ranks at_fault(const Ranks& largest, std::size_t size) {
  Ranks ranks(size);
  std::iota(ranks.begin(), ranks.end(), 0);
  if (2 * largest.size() > size) {
    std::erase_if(ranks, [&](int rank) { return std::ranges::binary_search(largest, rank); });
  }
  return ranks;
}

}  // namespace

std::uint32_t checksum_of(const Operation& operation) {
  std::uint64_t sum = mix(mix(0, operation.site), std::bit_cast<std::uint64_t>(operation.op.scale));
  // With output counts, each rank's are its own, and the algorithm compares them.
  if (operation.output_counts.empty())
    sum = std::accumulate(operation.counts.begin(), operation.counts.end(), sum, mix);
  return static_cast<std::uint32_t>(sum) | 1;
}

std::string describe_call(const Signature& signature, const std::string& communicator) {
  return fmt::format("{} #{} on \"{}\"", kind_of(signature), signature.sequence, communicator);
}

std::optional<Error> find_mismatch(std::span<const SignatureDetails> all,
                                   const std::string& communicator) {
  if (std::ranges::count(all, all[0].signature, &SignatureDetails::signature) == std::ssize(all))
    return std::nullopt;
  const auto details_of = [&](const std::vector<int>& group) -> const SignatureDetails& {
    return all[static_cast<std::size_t>(group[0])];
  };
  const std::vector<int> usual =
      group_ranks(all, [](const SignatureDetails& details) { return details.signature; }).back();
  std::string message = describe_call(details_of(usual).signature, communicator);
  const char* separator = ":";
  for (const Field& field : kFields) {
    const auto describe = [&](const SignatureDetails& details) {
      return field.describe(details, all);
    };
    const auto groups = group_ranks(all, describe);
    if (groups.size() == 1) continue;
    message += fmt::format("{} the {} differs", std::exchange(separator, ";"), field.name);
    for (const auto& group : groups) {
      message += fmt::format("{} {} {}", &group == groups.data() ? ":" : ",", format_ranks(group),
                             describe(details_of(group)));
    }
    // Calls of different kinds have no other field in common.
    if (&field == kFields.data()) break;
  }
  return Error(ErrorCode::mismatch, message, at_fault(usual, all.size()));
}

Error describe_difference(const std::string& what, std::span<const std::string> values) {
  const auto groups = group_ranks(values, std::identity());
  std::string message = what + " differs";
  for (const auto& group : groups) {
    message +=
        fmt::format("{} {} {} {}", &group == groups.data() ? ":" : ",", format_ranks(group),
                    group.size() == 1 ? "has" : "have", values[static_cast<std::size_t>(group[0])]);
  }
  return {ErrorCode::mismatch, message, at_fault(groups.back(), values.size())};
}

Error describe_uneven_pair(const std::string& call, const UnevenPair& pair) {
  return {
      ErrorCode::mismatch,
      fmt::format("{}: the count differs: rank {} has {} elements for rank {}, which expects {}",
                  call, pair.from, pair.sent, pair.to, pair.expected),
      ranks_of_pair(pair.from, pair.to)};
}

std::optional<UnevenPair> find_uneven_pair(int to, std::span<const std::size_t> sent,
                                           std::span<const std::size_t> expected) {
  const auto [one, other] = std::ranges::mismatch(sent, expected);
  if (one == sent.end() || other == expected.end()) return std::nullopt;
  return UnevenPair{static_cast<int>(one - sent.begin()), to, *one, *other};
}

}  // namespace yoke::detail
