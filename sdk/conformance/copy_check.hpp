// The checks that blocking and asynchronous copies share.
#pragma once

#include "conformance/objects.hpp"

namespace yoke::conformance {

// Returns when the bytes have arrived.
using Copy = std::function<void(const YokePointer& to, const YokePointer& from, std::size_t bytes)>;

// Tries `copy` to the device, from it and within it, at many offsets, with `host` as the host's
// side.
void check_copies(Probe& probe, std::span<std::byte> host, std::span<const std::size_t> sizes,
                  const Copy& copy);

// These lie around the sizes at which a copy might change its method.
inline constexpr std::array<std::size_t, 12> kCopySizes = {
    1, 2, 3, 15, 64, 255, 4096, 4097, 65539, 262144, kMiB + 1, 4 * kMiB + 13};
// `host` must have this many bytes more than the largest size.
inline constexpr std::size_t kCopyMargin = 512;

}  // namespace yoke::conformance
