#include "collective/signature.hpp"

#include <numeric>

#include "base/rank_mask.hpp"
#include "base/text.hpp"

namespace yoke::detail {
namespace {

std::string kind_of(const Signature& signature) {
  return static_cast<std::size_t>(signature.kind) < kKindNames.size() ? name_of_kind(signature.kind)
                                                                      : "an unknown collective";
}

// Of a list of counts, this names only the first that not all ranks share.
std::string counts_of(const RankCall& details, std::span<const RankCall> all) {
  const auto is_uneven = [](const RankCall& one) { return !one.counts.empty(); };
  if (!is_uneven(details)) return fmt::format("passed {} elements", details.signature.count);
  if (details.signature.kind == Kind::all_to_all) return "passed counts";
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
    const std::uint64_t count = details.counts[rank];
    const auto differs = [&](const RankCall& other) {
      return (is_uneven(other) ? other.counts[rank] : other.signature.count) != count;
    };
    if (std::ranges::any_of(all, differs)) {
      return fmt::format("passed {} elements for rank {}", count, rank);
    }
  }
  return "passed the same counts";
}

constexpr std::array kFields = {"kind", "sequence number", "place", "count",
                                "type", "operation",       "scale", "root"};

// Says what a rank has done, for each of kFields.
std::array<std::string, kFields.size()> describe_fields(const RankCall& one,
                                                        std::span<const RankCall> all) {
  return {"called " + kind_of(one.signature),
          fmt::format("reached #{}", one.signature.sequence),
          one.site == 0 ? "replayed no plan"
                        : fmt::format("reached collective {} of plan {}", one.site & UINT32_MAX,
                                      one.site >> 32),
          counts_of(one, all),
          fmt::format("passed {}", name_of(one.signature.type)),
          fmt::format("passed {}", name_of(one.signature.op)),
          fmt::format("passed {}", one.scale),
          fmt::format("passed root {}", one.signature.root)};
}

// Groups the ranks by what `key` gives for their values. The largest group comes last.
template <class Values, class Key>
std::vector<Ranks> group_ranks(const Values& all, Key key) {
  std::vector<Ranks> groups;
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
    auto group = std::ranges::find_if(groups, [&](const std::vector<int>& ranks) {
      return key(all[ranks[0]]) == key(all[rank]);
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

std::uint32_t checksum_of(const Operation& call) {
  std::uint64_t sum = mix(mix(0, call.site), std::bit_cast<std::uint64_t>(call.op.scale));
  // An all_to_all's counts differ from rank to rank, so its backend compares them.
  if (call.output_counts.empty())
    sum = std::accumulate(call.counts.begin(), call.counts.end(), sum, mix);
  return static_cast<std::uint32_t>(sum) | 1;
}

std::string describe_call(const Signature& signature, const std::string& communicator) {
  return fmt::format("{} #{} on \"{}\"", kind_of(signature), signature.sequence, communicator);
}

std::optional<Error> find_mismatch(std::span<const RankCall> all, const std::string& communicator) {
  if (std::ranges::count(all, all[0].signature, &RankCall::signature) == std::ssize(all))
    return std::nullopt;
  const Ranks usual = group_ranks(all, [](const auto& one) { return one.signature; }).back();
  std::string message = describe_call(all[usual[0]].signature, communicator);
  std::vector<std::array<std::string, kFields.size()>> fields;
  for (const RankCall& one : all) fields.push_back(describe_fields(one, all));
  const char* separator = ":";
  for (std::size_t field = 0; field < kFields.size(); ++field) {
    const auto groups = group_ranks(fields, [field](const auto& one) { return one[field]; });
    if (groups.size() == 1) continue;
    message += fmt::format("{} the {} differs", std::exchange(separator, ";"), kFields[field]);
    for (const Ranks& group : groups) {
      message += fmt::format("{} {} {}", &group == groups.data() ? ":" : ",", format_ranks(group),
                             fields[group[0]][field]);
    }
    // Calls of different kinds have no other field in common.
    if (field == 0) break;
  }
  return Error(ErrorCode::mismatch, message, at_fault(usual, all.size()));
}

Error describe_difference(const std::string& what, std::span<const std::string> values) {
  const auto groups = group_ranks(values, std::identity());
  std::string message = what + " differs";
  for (const auto& group : groups) {
    message += fmt::format("{} {} {} {}", &group == groups.data() ? ":" : ",", format_ranks(group),
                           group.size() == 1 ? "has" : "have", values[group[0]]);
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
