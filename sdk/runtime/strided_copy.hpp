// Strided and masked copies on a stream. The plugin's kernel takes only device memory, so other
// memory is brought to it through a scratch buffer with no gaps.
#pragma once

#include <yoke/stream.hpp>

#include "kernels/strided.hpp"
#include "memory/pointer_info.hpp"

namespace yoke::detail {

// Checks a user's axes. Returns nothing if there is nothing to copy.
std::optional<Strided> checked_shape(std::size_t run_bytes, std::span<const Axis> axes);

// The caller has checked the arguments of these two.
void copy_strided(const Stream& stream, const PointerInfo& destination, const PointerInfo& source,
                  const Strided& shape);
void copy_masked(const Stream& stream, const PointerInfo& destination, const PointerInfo& source,
                 const PointerInfo& mask, std::size_t element_bytes, std::size_t count);

}  // namespace yoke::detail
