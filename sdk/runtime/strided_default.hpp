// Strided and masked copies with no kernel. They block, may read the gaps, and never write them.
#pragma once

#include "kernels/strided.hpp"
#include "memory/pointer_info.hpp"

namespace yoke::detail {

// A device's memory takes one copy for each run of the destination.
void copy_strided_by_host(const PointerInfo& destination, const PointerInfo& source,
                          const Strided& shape);

// It takes one copy for each series of neighbours that the mask picks.
void copy_masked_by_host(const PointerInfo& destination, const PointerInfo& source,
                         const PointerInfo& mask, std::size_t element_bytes, std::size_t count);

}  // namespace yoke::detail
