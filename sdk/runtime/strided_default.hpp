// Strided and masked copies for a device that has no kernel for them. They block. They may read the
// gaps between runs, but never write them.
#pragma once

#include "kernels/strided.hpp"
#include "memory/pointer_info.hpp"

namespace yoke::detail {

// A destination in device memory takes one copy for each run.
void copy_strided_by_host(const PointerInfo& destination, const PointerInfo& source,
                          const Strided& shape);

// This makes one copy for each series of adjacent elements that the mask selects.
void copy_masked_by_host(const PointerInfo& destination, const PointerInfo& source,
                         const PointerInfo& mask, std::size_t element_bytes, std::size_t count);

}  // namespace yoke::detail
