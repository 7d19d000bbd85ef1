#include "collective/signature.hpp"

#include <algorithm>
#include <numeric>

#include "base/format.hpp"

namespace yoke::detail {
namespace {

std::string kind_of(const Signature& header) {
  return header.kind < kCollectives.size() ? kCollectives[header.kind]->name
                                           : "an unknown collective";
}

// Of a long list, only the first count that not all ranks share.
std::string counts_of(const Claim& claim, std::span<const Claim> all) {
  const auto is_uneven = [](const Claim& one) { return !one.counts.empty(); };
  if (!is_uneven(claim)) return fmt::format("passed {} elements", claim.header.count);
  if (claim.header.kind == static_cast<std::uint8_t>(Kind::all_to_all)) return "passed counts";
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
    const std::uint64_t count = claim.counts[rank];
    const auto differs = [&](const Claim& other) {
      return (is_uneven(other) ? other.counts[rank] : other.header.count) != count;
    };
    if (std::ranges::any_of(all, differs)) {
      return fmt::format("passed {} elements for rank {}", count, rank);
    }
  }
  return "passed the same counts";
}

struct Field {
  const char* name;
  std::string (*describe)(const Claim&, std::span<const Claim>);
};

using All = std::span<const Claim>;
constexpr std::array kFields = {
    Field{"kind", [](const Claim& claim, All) { return "called " + kind_of(claim.header); }},
    Field{"sequence number", [](const Claim& claim,
                                All) { return fmt::format("reached #{}", claim.header.sequence); }},
    Field{"place",
          [](const Claim& claim, All) {
            return claim.site == 0 ? "replayed no plan"
                                   : fmt::format("reached collective {} of plan {}",
                                                 claim.site & UINT32_MAX, claim.site >> 32);
          }},
    Field{"count", counts_of},
    Field{"type",
          [](const Claim& claim, All) {
            return fmt::format("passed {}", name_of(static_cast<DType>(claim.header.type)));
          }},
    Field{"operation",
          [](const Claim& claim, All) {
            return fmt::format("passed {}", name_of(static_cast<Op>(claim.header.op)));
          }},
    Field{"scale", [](const Claim& claim, All) { return fmt::format("passed {}", claim.scale); }},
    Field{"root",
          [](const Claim& claim, All) { return fmt::format("passed root {}", claim.header.root); }},
};

// The ranks, grouped by what `key` gives for their claims. The largest group comes last.
template <class Value, class Key>
std::vector<std::vector<int>> group_ranks(std::span<const Value> claims, Key key) {
  std::vector<std::vector<int>> groups;
  for (std::size_t rank = 0; rank < claims.size(); ++rank) {
    auto group = std::ranges::find_if(groups, [&](const std::vector<int>& ranks) {
      return key(claims[static_cast<std::size_t>(ranks[0])]) == key(claims[rank]);
    });
    if (group == groups.end()) group = groups.emplace(group);
    group->push_back(static_cast<int>(rank));
  }
  std::ranges::stable_sort(groups, {}, &std::vector<int>::size);
  return groups;
}

// Those outside the largest group, or all unless that is a majority.
Ranks at_fault(const Ranks& largest, std::size_t size) {
  Ranks ranks(size);
  std::iota(ranks.begin(), ranks.end(), 0);
  if (2 * largest.size() > size) {
    std::erase_if(ranks, [&](int rank) { return std::ranges::binary_search(largest, rank); });
  }
  return ranks;
}

}  // namespace

std::uint32_t checksum_of(const Operation& call) {
  std::uint64_t sum = mix(mix(0, call.site), std::bit_cast<std::uint64_t>(call.op.scale));
  // With output counts, each rank's are its own, and the algorithm compares them.
  if (call.output_counts.empty())
    sum = std::accumulate(call.counts.begin(), call.counts.end(), sum, mix);
  return static_cast<std::uint32_t>(sum) | 1;
}

std::string describe_call(const Signature& header, const std::string& communicator) {
  return fmt::format("{} #{} on \"{}\"", kind_of(header), header.sequence, communicator);
}

Error describe_mismatch(std::span<const Claim> claims, const std::string& communicator) {
  const auto claim_of = [&](const std::vector<int>& group) -> const Claim& {
    return claims[static_cast<std::size_t>(group[0])];
  };
  const std::vector<int> usual =
      group_ranks(claims, [](const Claim& claim) { return claim.header; }).back();
  std::string message = describe_call(claim_of(usual).header, communicator);
  const char* separator = ":";
  for (const Field& field : kFields) {
    const auto describe = [&](const Claim& claim) { return field.describe(claim, claims); };
    const auto groups = group_ranks(claims, describe);
    if (groups.size() == 1) continue;
    message += fmt::format("{} the {} differs", std::exchange(separator, ";"), field.name);
    for (const auto& group : groups) {
      message += fmt::format("{} {} {}", &group == groups.data() ? ":" : ",", format_ranks(group),
                             describe(claim_of(group)));
    }
    // Calls of different kinds have no other field in common.
    if (&field == kFields.data()) break;
  }
  return {ErrorCode::mismatch, message, at_fault(usual, claims.size())};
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
                  call, pair.from, pair.sent, pair.to, pair.wanted),
      ranks_of_pair(pair.from, pair.to)};
}

Error describe_refusal(const std::string& call, const Ranks& refusers, const std::string& reason) {
  return {ErrorCode::invalid_argument,
          fmt::format("{}: {} passed a bad argument: {}", call, format_ranks(refusers), reason),
          refusers};
}

}  // namespace yoke::detail
