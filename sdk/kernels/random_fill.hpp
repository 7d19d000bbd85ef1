// Random numbers on the host, with the bits that <yoke/random.h> defines.
#pragma once

#include <yoke/random.h>

#include <cstddef>
#include <cstdint>

namespace yoke::detail {

// Writes the first `count` elements of a fill, at any alignment.
void fill_random(const yoke_random& random, std::byte* out, std::size_t count);

// Gives the same result one element at a time, with the scalar functions of <yoke/random.h>. Other
// implementations are checked against it.
void fill_random_by_element(const yoke_random& random, std::byte* out, std::size_t count);

// Returns the loop of `fill_random` for the best of `targets`, a mask of Highway's target bits. The
// loop needs the standard floating-point mode.
using RandomFill = void(const yoke_random* random, std::byte* out, std::size_t count);
RandomFill* choose_random_fill(std::int64_t targets);

}  // namespace yoke::detail
