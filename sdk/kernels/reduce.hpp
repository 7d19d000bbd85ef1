// Reduction on the host, with the bits that <yoke/element.h> defines.
#pragma once

#include <yoke/view.hpp>

#include <span>

#include "kernels/kernel_table.hpp"

namespace yoke::detail {

struct Reduction {
  DType source_type;
  DType destination_type;  // May differ from the source's only among f32 and narrower floats.
  Op op;                   // Never avg, which is written as a sum with a divisor.
  std::uint32_t divisor = 1;
  double scale = 1;  // Multiplies each input, and must be 1 unless the type is a float.

  // Describes `op` over `sources` inputs of `type`. `has_meaning(type, op)` must hold.
  static Reduction of(DType type, Op op, int sources) {
    if (op == Op::avg) return {type, type, Op::sum, static_cast<std::uint32_t>(sources)};
    return {type, type, op};
  }
};

// Reduces 1 to 64 sources of `count` elements, at any alignment, in the fixed tree order of
// <yoke/element.h>. The result goes to `destination` and, unless it is null, to `mirror`. Each of
// the two must be one of the sources, or overlap none. This allocates nothing.
void reduce(const Reduction& reduction, std::span<const std::byte* const> sources,
            std::byte* destination, std::byte* mirror, std::size_t count,
            const KernelTable& kernels = best_kernels());

// Gives the same result one element at a time, with the scalar functions of <yoke/element.h>. Other
// implementations are checked against it.
void reduce_by_element(const Reduction& reduction, std::span<const std::byte* const> sources,
                       std::byte* destination, std::size_t count);

// Returns whether two elements have the same bits. All NaNs count as the same.
bool same_element(DType type, const std::byte* first, const std::byte* second);

// Returns the hooks interface's code for `op`, which must not be avg.
int hook_code(Op op);

}  // namespace yoke::detail
