// Random numbers on the host, with the bits that <yoke/random.h> defines.
#pragma once

#include <yoke/random.h>

#include <cstddef>

namespace yoke::detail {

// Writes the first `count` elements of a fill, at any alignment.
void fill_random(const yoke_random& random, std::byte* out, std::size_t count);

// The same result, straight from the element math. It is what other results are checked against.
void fill_random_by_element(const yoke_random& random, std::byte* out, std::size_t count);

}  // namespace yoke::detail
