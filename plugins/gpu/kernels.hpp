// The kernels of the CUDA and HIP plugins, as the host sees them. Each takes one of these structs,
// runs on a grid of one dimension and any size, and has no barrier.
#pragma once

#include <yoke/random.h>

#include <cstddef>
#include <cstdint>

namespace yoke::gpu {

inline constexpr unsigned kThreadsPerBlock = 256;
inline constexpr unsigned kMostSources = 64;
// This is the widest load or store.
inline constexpr unsigned kPackBytes = 16;
// This stands for a type or operation that a kernel reads from its arguments.
inline constexpr int kAny = -1;

// The elements that a wide kernel does, in whole and aligned packs. The others are the edges.
struct Body {
  std::uint64_t begin;
  std::uint64_t end;
};

struct ReduceArguments {
  std::byte* destination;
  std::uint64_t count;
  Body body;
  double scale;
  std::uint32_t source_count;
  std::uint32_t divisor;
  int source_type;
  int destination_type;
  int op;
  const std::byte* sources[kMostSources];
};

struct FillArguments {
  std::byte* destination;
  std::uint64_t bytes;
  Body body;
  // Every aligned pack is filled with this.
  std::uint32_t pattern[kPackBytes / 4];
};

inline constexpr int kStridedAxes = 4;

struct StridedArguments {
  std::byte* destination;
  const std::byte* source;
  const std::byte* mask;  // It may be null.
  // A thread copies one word at a time, which is aligned on both sides.
  std::uint64_t word_bytes;
  std::uint64_t words;
  std::uint64_t run_words;
  std::uint64_t counts[kStridedAxes];
  std::uint64_t destination_strides[kStridedAxes];
  std::uint64_t source_strides[kStridedAxes];
};

struct RandomArguments {
  std::byte* destination;
  std::uint64_t count;
  // The wide kernel does this many of Philox's blocks, and the other those after them.
  std::uint64_t wide_blocks;
  yoke_random random;
};

// Each thread takes `lanes` elements at a time.
struct WideReduction {
  int source_type;
  int destination_type;
  int op;
  unsigned lanes;
  const void* kernel;
};

// Each thread stores a block's elements at once.
struct WideRandom {
  int distribution;
  int type;
  const void* kernel;
};

struct Kernels {
  // The first that matches is the best.
  const WideReduction* wide_reductions;
  std::size_t wide_reduction_count;
  const WideRandom* wide_randoms;
  std::size_t wide_random_count;
  // These two take any task at any address.
  const void* reduce_edges;
  const void* random_edges;
  const void* fill;
  const void* copy_strided;
  // This kernel takes no argument, and fails. It is null where that would end the process.
  const void* trap;
};

Kernels kernels();

}  // namespace yoke::gpu
