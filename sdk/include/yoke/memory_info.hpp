// What Yoke reports about a device's caches, in more detail than MemoryStats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace yoke {

// An amount over time. Device::reset_peak_stats sets `peak` to `current`, and
// `reset_accumulated_stats` sets the two sums to 0.
struct MemoryCounter {
  std::uint64_t current = 0;
  std::uint64_t peak = 0;
  std::uint64_t added = 0;
  std::uint64_t removed = 0;
};

struct BlockCounters {
  MemoryCounter count;
  MemoryCounter bytes;
};

struct CacheCounters {
  BlockCounters allocated;        // The blocks of live buffers.
  MemoryCounter requested_bytes;  // The sizes of those buffers, before rounding.
  BlockCounters active;           // Those blocks, and freed ones that wait for another stream.
  BlockCounters inactive_split;   // Free blocks that share their segment, and so can't be released.
  BlockCounters reserved;         // The segments, which are the plugin's allocations.
};

// Small blocks, of up to 256 KiB, have segments of their own.
struct CacheStats {
  CacheCounters all;
  CacheCounters small;
  CacheCounters large;
  std::uint64_t retries = 0;   // How often the cache was released because memory ran out.
  std::uint64_t failures = 0;  // How many allocations have failed with `out_of_memory`.
};

struct BlockInfo {
  enum class State : std::uint8_t { allocated, awaiting_stream, free };
  State state = State::free;
  std::size_t size = 0;
  std::size_t requested = 0;  // 0 unless the block is allocated.
};

struct SegmentInfo {
  const void* address = nullptr;
  bool is_small = false;
  std::uint64_t pool = 0;         // The id of its MemoryPool, or 0.
  const void* stream = nullptr;   // Tells the streams apart. Null if the segment is for any stream.
  std::vector<BlockInfo> blocks;  // They fill the segment, in the order of their addresses.
};

}  // namespace yoke
