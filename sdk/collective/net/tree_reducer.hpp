// Evaluates the tree of a reduction in stages, with the bits of doing it at once.
#pragma once

#include <deque>

#include "base/bytes.hpp"
#include "base/types.hpp"
#include "kernels/reduce.hpp"
#include "topology/topology.hpp"

namespace yoke::detail {

// The part of `whole` that one stage does. Inputs are widened and scaled once, and only the last
// stage divides and rounds; everything between has the accumulator's type.
inline Reduction stage_of(const Reduction& whole, bool takes_inputs, bool is_last) {
  const DType between = accumulator_of(whole.source_type);
  return {takes_inputs ? whole.source_type : between, is_last ? whole.destination_type : between,
          whole.op, is_last ? whole.divisor : 1, takes_inputs ? whole.scale : 1};
}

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
                std::size_t depth = 0);

 private:
  bool are_alike(std::span<const Term> terms) const;

  Reduction whole_;
  std::deque<Bytes> scratch_;
};

}  // namespace yoke::detail
