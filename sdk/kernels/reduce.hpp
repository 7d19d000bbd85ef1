// Reduction on the host, with the bits that <yoke/element.h> defines.
#pragma once

#include <yoke/view.hpp>

#include <span>

#include "kernels/kernel_table.hpp"

namespace yoke::detail {

struct Reduction {
  DType source_type;
  DType destination_type;  // Differs only among f32 and the narrow floats.
  Op op;                   // Never avg, which is a sum with a divisor.
  std::uint32_t divisor = 1;
  double scale = 1;  // Multiplies each input. Only for floats.

  // What `op` means over `sources` inputs of `type`. The pair has a meaning.
  static Reduction of(DType type, Op op, int sources) {
    if (op == Op::avg) return {type, type, Op::sum, static_cast<std::uint32_t>(sources)};
    return {type, type, op};
  }
};

// Reduces 1 to 64 sources of `count` elements, at any alignment, by the fixed tree. The result goes
// to `destination` and, unless it is null, to `mirror`. Each of the two is one of the sources, or
// overlaps none. Allocates nothing.
void reduce(const Reduction& reduction, std::span<const std::byte* const> sources,
            std::byte* destination, std::byte* mirror, std::size_t count,
            const KernelTable& kernels = best_kernels());

// The same result, straight from the element math and one element at a time. It is what other
// results are checked against.
void reduce_by_element(const Reduction& reduction, std::span<const std::byte* const> sources,
                       std::byte* destination, std::size_t count);

// Whether two elements have the same bits, a NaN's sign and payload aside.
bool same_element(DType type, const std::byte* first, const std::byte* second);

// The hooks interface's name for `op`, which is not avg.
int hook_code(Op op);

}  // namespace yoke::detail
