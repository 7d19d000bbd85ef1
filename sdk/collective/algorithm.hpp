// Chooses the algorithm of every collective. The thresholds are in transport/tuning.*.
#pragma once

#include "collective/operation.hpp"
#include "topology/topology.hpp"
#include "transport/tuning.hpp"

namespace yoke::detail {

// All ranks come to the same choice. Zero-copy needs buffers that every rank can open, which shows
// only during the call, so `algorithm` is what runs otherwise.
struct Choice {
  // A device's own copies and kernels beat staging at any size, if all ranks can use them.
  enum ZeroCopy : std::uint8_t { never, if_all_discrete, always };

  Algorithm algorithm;
  ZeroCopy zero_copy = never;
  bool writes_back = false;  // In two-shot, each rank puts its slice where it read the inputs.
  bool is_tunable = false;   // Whether ZeroCopyTuner may overrule `zero_copy`.
};

// `bytes` is the length of the longest block. Inlining leaves each caller only its own kind's test.
[[gnu::always_inline]] inline Choice choose_on_one_host(Kind kind, std::size_t bytes, int ranks,
                                                        const Tuning& tuning) {
  const auto [sources, targets] = pattern_of(kind);
  const bool is_sum = sources == Pattern::all && targets != Pattern::each;
  const bool has_one_reader = is_sum && targets == Pattern::root;
  const bool may_zero_copy = !has_one_reader || ranks <= kMostRanksForOneReader;
  std::size_t largest_staged = ranks == 2 ? kLargestStagedBlockOfTwo : kLongestAlwaysStaged;
  if (is_sum && !has_one_reader) largest_staged = kLargestStagedSum;
  if (!may_zero_copy) largest_staged = SIZE_MAX;
  bool is_two_shot = bytes * static_cast<std::size_t>(ranks - 1) >
                     (ranks == 2 ? kLargestOneShotOfTwo : kLargestOneShotOfMany);
  Choice::ZeroCopy zero_copy = bytes > largest_staged ? Choice::always : Choice::if_all_discrete;

  const bool is_forced =
      tuning.forced >= Algorithm::one_shot && tuning.forced <= Algorithm::zero_copy;
  if (tuning.forced == Algorithm::zero_copy) {
    zero_copy = Choice::always;
  } else if (is_forced) {
    zero_copy = Choice::never;
    is_two_shot = tuning.forced == Algorithm::two_shot && bytes != 0;
  }
  return {is_sum && is_two_shot ? Algorithm::two_shot : Algorithm::one_shot,
          ranks == 1 ? Choice::always : zero_copy,
          targets == Pattern::all && ranks > 2 && tuning.is_amd,
          may_zero_copy && ranks > 1 && !is_forced};
}

// `bytes` is the length of all blocks, or in an all_to_all of those that one rank receives.
inline Algorithm choose_across_hosts(const Operation& call, std::size_t bytes,
                                     const Topology& topology, const Tuning& tuning) {
  const auto [sources, targets] = pattern_of(call.kind);
  const bool is_all_to_all = sources == Pattern::each && targets == Pattern::each;
  const Algorithm for_long_data = is_all_to_all ? Algorithm::pairwise : Algorithm::pipeline;
  // In an uneven all_to_all, no rank knows how much the others send.
  if (!call.output_counts.empty()) return for_long_data;
  if (bytes == 0 || tuning.forced == Algorithm::recursive_doubling)
    return Algorithm::recursive_doubling;
  if (tuning.forced == Algorithm::pipeline) return for_long_data;

  const auto ranks = static_cast<std::size_t>(topology.ranks());
  std::size_t largest = std::max(kLargestDoubling, kTinyInput * ranks);
  if (is_all_to_all) largest /= ranks;
  if (sources == Pattern::all) {
    const bool suits_two =
        targets == Pattern::all || (targets == Pattern::root && bytes <= kRemotePiece);
    if (ranks == 2 && suits_two) return Algorithm::two_ranks;
    // Subtrees that are scattered over the hosts meet late, and travel side by side until then.
    largest = std::max(kTinyInput,
                       kLargestDoubling / (topology.in_blocks() ? 1 : topology.subtrees().size()));
  }
  return bytes <= largest ? Algorithm::recursive_doubling : for_long_data;
}

}  // namespace yoke::detail
