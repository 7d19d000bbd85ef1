// Evaluates the tree of a reduction in stages, with the bits of doing it at once.
#pragma once

#include <deque>

#include "base/bytes.hpp"
#include "base/types.hpp"
#include "collective/operation.hpp"
#include "topology/topology.hpp"

namespace yoke::detail {

class TreeReducer {
 public:
  // One rank's input as it is, or the partial result of several.
  struct Term {
    Subtree of;
    const std::byte* data;
  };

  explicit TreeReducer(const Reduction& whole) : whole_(whole) {}

  std::size_t element_size_of(Subtree term) const {
    return element_size(term.ranks == 1 ? whole_.source_type : accumulator_of(whole_.source_type));
  }

  // `terms` are in rank order, and make up one subtree.
  void evaluate(std::span<const Term> terms, std::size_t count, std::byte* out, bool is_last,
                std::size_t depth = 0) {
    std::array<const std::byte*, kMaxRanks> sources;
    if (are_alike(terms)) {
      std::ranges::transform(terms, sources.begin(), &Term::data);
      return reduce(stage_of(whole_, terms[0].of.ranks == 1, is_last),
                    std::span(sources.data(), terms.size()), out, nullptr, count);
    }

    const int first = terms.front().of.first;
    const auto ranks = static_cast<unsigned>(terms.back().of.end() - first);
    const int middle = first + static_cast<int>(std::bit_floor(ranks - 1));
    const auto right =
        std::ranges::find_if(terms, [&](const Term& term) { return term.of.first == middle; });
    const std::array<std::span<const Term>, 2> sides = {
        {{terms.begin(), right}, {right, terms.end()}}};
    if (scratch_.size() < depth + 2) scratch_.resize(depth + 2);
    for (std::size_t side = 0; side < 2; ++side) {
      sources[side] = sides[side][0].data;
      if (sides[side].size() == 1 && sides[side][0].of.ranks > 1) continue;
      Bytes& partial = scratch_[depth + side];
      partial.resize(count * element_size(accumulator_of(whole_.source_type)));
      evaluate(sides[side], count, partial.data(), false, depth + 2);
      sources[side] = partial.data();
    }
    reduce(stage_of(whole_, false, is_last), std::span(sources.data(), 2), out, nullptr, count);
  }

 private:
  // Whether the tree over these terms is the kernel's own tree over that many sources.
  bool are_alike(std::span<const Term> terms) const {
    const int ranks = terms.front().of.ranks;
    const int last = terms.back().of.ranks;
    const bool inputs_are_partial_results =
        !is_narrow_float(whole_.source_type) && whole_.scale == 1;
    return terms.size() <= kMaxRanks && last <= ranks &&
           (last > 1 || ranks == 1 || inputs_are_partial_results) &&
           std::all_of(terms.begin(), terms.end() - 1,
                       [&](const Term& term) { return term.of.ranks == ranks; });
  }

  Reduction whole_;
  std::deque<Bytes> scratch_;
};

}  // namespace yoke::detail
