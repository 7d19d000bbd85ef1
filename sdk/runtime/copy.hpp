// Blocking copies between any two places.
#pragma once

#include "memory/place.hpp"

namespace yoke::detail {

// The ranges have been checked, and don't overlap.
void copy(const Place& destination, const Place& source, std::size_t bytes);

}  // namespace yoke::detail
