// What every stand-in runtime is made of: devices with memory and streams, and no vendor's rules.
//
//   STAND_IN_DEVICES      how many devices there are (2)
//   STAND_IN_MEMORY_MIB   the memory of each (2048)
#pragma once

#include <array>
#include <string_view>

#include "engine/memory.hpp"
#include "engine/streams.hpp"

namespace stand_in {

struct Engine {
  const int devices;
  Memory memory;
  Streams streams;

  // Enqueues a copy between two ranges that Memory has checked.
  void copy(Stream& stream, const Span& destination, const Span& source, std::uint64_t bytes);
};

// The engine is made at the first call, and never destroyed. Each library that links it has its
// own.
Engine& engine();

// The UUID is the same in every process, and different for each vendor and device.
std::array<std::uint8_t, 16> uuid_of(std::string_view vendor, int device);

// The number in the environment variable `name`.
std::uint64_t setting(const char* name, std::uint64_t otherwise);

}  // namespace stand_in
