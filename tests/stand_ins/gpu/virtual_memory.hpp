// Addresses that a program reserves, and the pieces of memory that it maps there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace stand_in::gpu {

struct Extent {
  std::byte* address;
  std::uint64_t bytes;
};

// Each reservation follows the one before. They are all cut from one allocation of the device that
// was current at the first, and are never freed.
void* reserve_addresses(std::uint64_t bytes);
void map_piece(void* address, std::uint64_t bytes);
// Until this call, no device can use the pieces.
void grant_access(void* address, std::uint64_t bytes);

// Whether `address` is among those that are set aside for reservations.
bool is_virtual(const void* address);
std::optional<Extent> reservation_at(const void* address);
std::optional<Extent> piece_at(const void* address);
// Whether access was granted to all of the range. That is always so for memory that isn't virtual.
bool is_accessible(const void* address, std::uint64_t bytes);

}  // namespace stand_in::gpu
