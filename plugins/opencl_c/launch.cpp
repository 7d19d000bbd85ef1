#include "opencl_c/launch.hpp"

#include <yoke/random.h>

#include <algorithm>
#include <array>
#include <bit>

#include "common/strided.hpp"
#include "opencl_c/divide.h"

namespace yoke::opencl_c {
namespace {

using std::int32_t;
using std::uint32_t;
using std::uint64_t;

constexpr std::size_t kSourceArguments = 64;
constexpr uint32_t kPieceBytes = 16;
constexpr uint32_t kNarrowLanes = 8;
// This is few enough for every device, and many times what any runs at once.
constexpr uint64_t kMostGroups = 65535;

// These two are indexed by YokeType and by YokeDistribution.
constexpr std::array kReduceKernels = {
    "reduce_boolean", "reduce_i8",  "reduce_u8",  "reduce_i16",    "reduce_u16",    "reduce_i32",
    "reduce_u32",     "reduce_i64", "reduce_u64", "reduce_narrow", "reduce_narrow", "reduce_narrow",
    "reduce_narrow",  "reduce_f32", "reduce_f64", "reduce_c64",    "reduce_c128"};
constexpr std::array kRandomKernels = {"random_bits", "random_uniform", "random_normal",
                                       "random_bernoulli", "random_integers"};

// A newer host may have codes that these kernels don't.
bool is_known(YokeType type) { return type >= YOKE_BOOLEAN && type <= YOKE_C128; }
bool is_narrow(YokeType type) { return type >= YOKE_F8E4M3 && type <= YOKE_BF16; }
bool uses_f64(YokeType type) { return type == YOKE_F64 || type == YOKE_C128; }
bool uses_f32(YokeType type) { return type > YOKE_U64 && !uses_f64(type); }

bool is_exact(const Arithmetic& device, YokeType type) {
  return (device.f32 || !uses_f32(type)) && (device.f64 || !uses_f64(type));
}

uint64_t factor_bits(YokeType type, double factor) {
  return uses_f64(type) ? yoke_bits_f64(factor) : yoke_bits_f32(static_cast<float>(factor));
}

// The result has one extra piece, since the first may be short.
uint64_t pieces_of(uint64_t count, uint32_t lanes) { return (count + lanes - 1) / lanes + 1; }

// Returns the piece of a fill that begins `phase` bytes into the pattern.
std::array<uint64_t, 2> repeat(const void* pattern, uint32_t size, uint32_t phase) {
  std::array<std::byte, kPieceBytes> bytes{};
  for (uint32_t i = 0; i < kPieceBytes; ++i) {
    bytes[i] = static_cast<const std::byte*>(pattern)[(phase + i) % size];
  }
  return std::bit_cast<std::array<uint64_t, 2>>(bytes);
}

}  // namespace

uint32_t Launch::groups(uint32_t group_size) const {
  return static_cast<uint32_t>(std::min((pieces + group_size - 1) / group_size, kMostGroups));
}

std::vector<std::string> kernel_names(bool with_f64) {
  std::vector<std::string> names(kRandomKernels.begin(), kRandomKernels.end());
  names.emplace_back("fill");
  names.emplace_back("copy_strided");
  for (YokeType type = YOKE_BOOLEAN; type <= YOKE_C128; ++type) {
    const char* name = kReduceKernels[type];
    if ((with_f64 || !uses_f64(type)) && names.back() != name) names.emplace_back(name);
  }
  return names;
}

YokeStatus KernelHooks::reduce(int32_t device, YokeStream stream, const YokeReduction* task) {
  const YokeType from = task->source_type;
  const YokeType to = task->destination_type;
  const Arithmetic exact = arithmetic(device);
  if (!is_known(from) || !is_known(to) || task->op > YOKE_BIT_XOR ||
      task->source_count > kSourceArguments || !is_exact(exact, from)) {
    return YOKE_UNSUPPORTED;
  }
  // Dividing by a power of two rounds just as multiplying by its reciprocal does, and every device
  // multiplies exactly.
  const bool multiplies = from > YOKE_U64 && std::has_single_bit(task->divisor);
  if (task->count == 0) return YOKE_OK;

  const YokeType kind = is_narrow(to) ? to : from;
  Launch launch{
      kReduceKernels[kind],
      // Every argument needs a valid pointer, so the unused ones get the destination.
      std::vector(1 + kSourceArguments, task->destination->address),
      {task->count, task->source_count, static_cast<uint64_t>(task->op),
       factor_bits(from, task->scale), multiplies ? 1 : task->divisor,
       yoke_inverse_of(task->divisor), factor_bits(from, multiplies ? 1.0 / task->divisor : 1),
       static_cast<uint64_t>(from), static_cast<uint64_t>(to)},
      pieces_of(task->count, is_narrow(kind) ? kNarrowLanes : kPieceBytes / yoke_size_of(kind))};
  for (uint32_t i = 0; i < task->source_count; ++i) {
    launch.pointers[1 + i] = task->sources[i]->address;
  }
  return run(device, stream, launch);
}

YokeStatus KernelHooks::convert(int32_t device, YokeStream stream, const YokeReduction* task) {
  return reduce(device, stream, task);
}

YokeStatus KernelHooks::fill(int32_t device, YokeStream stream, const YokePointer* destination,
                             const void* pattern, uint32_t pattern_bytes, uint64_t count) {
  if (count == 0) return YOKE_OK;
  const uint64_t bytes = count * pattern_bytes;
  const auto lead = reinterpret_cast<std::uintptr_t>(destination->address) % kPieceBytes;
  const auto head = repeat(pattern, pattern_bytes, 0);
  const auto rest = repeat(pattern, pattern_bytes, kPieceBytes - lead);
  return run(device, stream,
             {"fill",
              {destination->address},
              {bytes, head[0], head[1], rest[0], rest[1]},
              pieces_of(bytes, kPieceBytes)});
}

YokeStatus KernelHooks::copy_strided(int32_t device, YokeStream stream,
                                     const YokeStridedCopy* task) {
  const uint64_t word_bytes = plugin::word_bytes_of(*task);
  const uint64_t run_words = task->run_bytes / word_bytes;
  const uint64_t words = plugin::runs_of(*task) * run_words;
  const bool has_mask = task->mask != nullptr;
  // Every argument needs a valid pointer.
  Launch launch{"copy_strided",
                {task->destination->address, task->source->address,
                 (has_mask ? task->mask : task->source)->address},
                {has_mask ? 1U : 0U, word_bytes, words, run_words},
                words};
  for (int axis = 0; axis < YOKE_STRIDED_AXES; ++axis) {
    launch.numbers.insert(
        launch.numbers.end(),
        {task->counts[axis], task->destination_strides[axis], task->source_strides[axis]});
  }
  return run(device, stream, launch);
}

YokeStatus KernelHooks::fill_random(int32_t device, YokeStream stream, const YokeRandomFill* task) {
  if (!is_known(task->type) || task->distribution > YOKE_RANDOM_INTEGERS) return YOKE_UNSUPPORTED;
  const Arithmetic exact = arithmetic(device);
  const bool is_normal = task->distribution == YOKE_RANDOM_NORMAL;
  // A normal value begins as an f32 in every type.
  if (is_normal && !exact.f32) return YOKE_UNSUPPORTED;
  if ((is_normal || task->distribution == YOKE_RANDOM_UNIFORM) && !is_exact(exact, task->type)) {
    return YOKE_UNSUPPORTED;
  }
  if (task->count == 0) return YOKE_OK;
  const yoke_random random = YOKE_RANDOM_OF(task);
  return run(device, stream,
             {kRandomKernels[task->distribution],
              {task->destination->address},
              {task->count * yoke_size_of(task->type), task->seed, task->offset, task->a, task->b,
               task->c, static_cast<uint64_t>(task->type)},
              (task->count * yoke_random_stride(&random) + kPieceBytes - 1) / kPieceBytes});
}

}  // namespace yoke::opencl_c
