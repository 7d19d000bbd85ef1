// The fill, copy and random kernels, and the list of all that are compiled. Both nvcc and hipcc
// take this file, with contraction off and subnormals kept.
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#include "gpu/reduce.cuh"

namespace yoke::gpu {

__global__ void __launch_bounds__(kThreadsPerBlock) fill(const FillArguments task) {
  const Pack<1, kPackBytes> pack = {
      {task.pattern[0], task.pattern[1], task.pattern[2], task.pattern[3]}};
  for (std::uint64_t index = task.body.begin + first_index() * kPackBytes; index < task.body.end;
       index += index_step() * kPackBytes) {
    pack.store(task.destination, index);
  }
  // The edges are shorter than a block.
  const std::uint64_t edge = first_index();
  const std::uint64_t index =
      edge < task.body.begin ? edge : edge - task.body.begin + task.body.end;
  if (index < task.bytes) {
    const auto lane = reinterpret_cast<std::uintptr_t>(task.destination + index) % kPackBytes;
    // Indexing by a variable would move the pack from registers to memory.
    const std::uint32_t word = lane < 8 ? (lane < 4 ? pack.word[0] : pack.word[1])
                                        : (lane < 12 ? pack.word[2] : pack.word[3]);
    task.destination[index] = static_cast<std::byte>(word >> lane % 4 * 8 & 0xff);
  }
}

// Takes the lowest digit, in the base `count`, off `rest`. A division is slow, and few need one.
YOKE_DEVICE std::uint64_t take_digit(std::uint64_t& rest, std::uint64_t count) {
  if (count == 1) return 0;
  const std::uint64_t all = rest;
  rest = all < count ? 0 : all / count;
  return all - rest * count;
}

__global__ void __launch_bounds__(kThreadsPerBlock) copy_strided(const StridedArguments task) {
#pragma unroll 1
  for (std::uint64_t word = first_index(); word < task.words; word += index_step()) {
    std::uint64_t run = word;
    const std::uint64_t byte = take_digit(run, task.run_words) * task.word_bytes;
    if (task.mask != nullptr && task.mask[run] == std::byte{0}) continue;
    std::byte* to = task.destination + byte;
    const std::byte* from = task.source + byte;
#pragma unroll
    for (int axis = 0; axis < kStridedAxes; ++axis) {
      const std::uint64_t index = take_digit(run, task.counts[axis]);
      to += index * task.destination_strides[axis];
      from += index * task.source_strides[axis];
    }
    const auto size = static_cast<unsigned>(task.word_bytes);
    if (size == kPackBytes) {
      Pack<1, kPackBytes>::load(from, 0).store(to, 0);
    } else {
      store_element(to, size, load_element(from, size));
    }
  }
}

// Each element takes `Stride` bytes of its block.
template <int Distribution, int Type, unsigned Stride>
__global__ void __launch_bounds__(kThreadsPerBlock) random_wide(const RandomArguments task) {
  constexpr unsigned kLanes = sizeof(yoke_block) / Stride;
  yoke_random random = task.random;
  random.distribution = Distribution;
  random.type = Type;
#pragma unroll 1
  for (std::uint64_t block = first_index(); block < task.wide_blocks; block += index_step()) {
    const yoke_block words = yoke_philox(random.seed, random.offset + block, 0);
    Pack<kSizeOf<Type>, kLanes> pack{};
#pragma unroll
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      pack.set(lane, yoke_random_in_block(&random, words, lane * Stride));
    }
    pack.store(task.destination, block * kLanes);
  }
}

__global__ void __launch_bounds__(kThreadsPerBlock) random_edges(const RandomArguments task) {
  const yoke_random random = task.random;
  const unsigned size = yoke_size_of(random.type);
  const unsigned stride = yoke_random_stride(&random);
  const unsigned lanes = sizeof(yoke_block) / stride;
#pragma unroll 1
  for (std::uint64_t block = task.wide_blocks + first_index(); block * lanes < task.count;
       block += index_step()) {
    const std::uint64_t first = block * lanes;
    const yoke_block words = yoke_philox(random.seed, random.offset + block, 0);
#pragma unroll 1
    for (unsigned lane = 0; lane < lanes && first + lane < task.count; ++lane) {
      store_element(task.destination + (first + lane) * size, size,
                    yoke_random_in_block(&random, words, lane * stride));
    }
  }
}

// On AMD's devices a trap ends the process.
#ifndef __HIP__
__global__ void trap() { __trap(); }
#endif

namespace {

template <class... Arguments>
const void* address_of(void (*kernel)(Arguments...)) {
  return reinterpret_cast<const void*>(kernel);
}

template <int Source, int Destination, int Op, unsigned Lanes, unsigned Group>
WideReduction reduction() {
  return {Source, Destination, Op, Lanes,
          address_of(reduce_wide<Source, Destination, Op, Lanes, Group>)};
}

template <int Type>
WideReduction any_op() {
  return reduction < Type, Type, kAny, kSizeOf<Type> == 1 ? 8 : kPackBytes / kSizeOf<Type>, 1 > ();
}

template <int Distribution, int Type, unsigned Stride = 4>
WideRandom random() {
  return {Distribution, Type, address_of(random_wide<Distribution, Type, Stride>)};
}

}  // namespace

Kernels kernels() {
  static const WideReduction reductions[] = {
      // Training spends its time on these: gradient sums, and the conversions around them.
      reduction<YOKE_F32, YOKE_F32, YOKE_SUM, 4, 8>(),
      reduction<YOKE_BF16, YOKE_BF16, YOKE_SUM, 8, 4>(),
      reduction<YOKE_F16, YOKE_F16, YOKE_SUM, 8, 4>(),
      reduction<YOKE_F64, YOKE_F64, YOKE_SUM, 2, 4>(),
      reduction<YOKE_F32, kAny, YOKE_SUM, 4, 2>(),
      reduction<YOKE_BF16, kAny, kAny, 4, 1>(),
      reduction<YOKE_F16, kAny, kAny, 4, 1>(),
      reduction<YOKE_F32, kAny, kAny, 4, 1>(),
      reduction<YOKE_F8E4M3, kAny, kAny, 4, 1>(),
      reduction<YOKE_F8E5M2, kAny, kAny, 4, 1>(),
      any_op<YOKE_BOOLEAN>(),
      any_op<YOKE_I8>(),
      any_op<YOKE_U8>(),
      any_op<YOKE_I16>(),
      any_op<YOKE_U16>(),
      any_op<YOKE_I32>(),
      any_op<YOKE_U32>(),
      any_op<YOKE_I64>(),
      any_op<YOKE_U64>(),
      any_op<YOKE_F64>(),
      any_op<YOKE_C64>(),
      any_op<YOKE_C128>(),
  };
  static const WideRandom randoms[] = {
      // Bits are the same bytes in every type.
      {YOKE_RANDOM_BITS, kAny, random<YOKE_RANDOM_BITS, YOKE_C128, 16>().kernel},
      random<YOKE_RANDOM_UNIFORM, YOKE_F32>(),
      random<YOKE_RANDOM_UNIFORM, YOKE_BF16>(),
      random<YOKE_RANDOM_UNIFORM, YOKE_F16>(),
      random<YOKE_RANDOM_UNIFORM, YOKE_F64, 8>(),
      random<YOKE_RANDOM_NORMAL, YOKE_F32>(),
      random<YOKE_RANDOM_NORMAL, YOKE_BF16>(),
      random<YOKE_RANDOM_NORMAL, YOKE_F16>(),
      random<YOKE_RANDOM_BERNOULLI, YOKE_BOOLEAN>(),
      random<YOKE_RANDOM_BERNOULLI, YOKE_F32>(),
  };
  Kernels all = {reductions,
                 sizeof reductions / sizeof *reductions,
                 randoms,
                 sizeof randoms / sizeof *randoms,
                 address_of(reduce_edges),
                 address_of(random_edges),
                 address_of(fill),
                 address_of(copy_strided),
                 nullptr};
#ifndef __HIP__
  all.trap = address_of(trap);
#endif
  return all;
}

}  // namespace yoke::gpu
