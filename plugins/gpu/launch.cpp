#include "gpu/launch.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "common/strided.hpp"
#include "gpu/kernels.hpp"

namespace yoke::gpu {
namespace {

// This is many times what any device runs at once. Threads loop over the rest.
constexpr std::uint64_t kMostBlocks = 1 << 16;

std::span<const WideReduction> wide_reductions() {
  return {kernels().wide_reductions, kernels().wide_reduction_count};
}

std::span<const WideRandom> wide_randoms() {
  return {kernels().wide_randoms, kernels().wide_random_count};
}

void launch(const void* kernel, NativeStream stream, std::uint64_t threads, void* arguments,
            std::uint64_t most_blocks = kMostBlocks) {
  if (threads == 0) return;
  const auto blocks =
      static_cast<unsigned>(std::min((threads - 1) / kThreadsPerBlock + 1, most_blocks));
  GPU_CHECK(LaunchKernel, kernel, dim3(blocks), dim3(kThreadsPerBlock), &arguments, 0, stream);
}

bool is_known(YokeType type) { return type >= YOKE_BOOLEAN && type <= YOKE_C128; }
bool is_held_as_f32(YokeType type) { return type >= YOKE_F8E4M3 && type <= YOKE_F32; }
bool matches(int offered, int wanted) { return offered == kAny || offered == wanted; }
std::uintptr_t number(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

// Returns the range of whole packs of `lanes` elements that are aligned at the destination.
Body body_of(const void* destination, std::uint64_t count, unsigned size, unsigned lanes) {
  const std::uint64_t head = -number(destination) % (size * lanes);
  if (head % size != 0 || head / size >= count) return {0, 0};
  return {head / size, count - (count - head / size) % lanes};
}

const WideReduction* wide_kernel_for(const YokeReduction& task) {
  if (task.source_type <= YOKE_U64 && task.divisor != 1) return nullptr;
  for (const WideReduction& wide : wide_reductions()) {
    if (wide.source_type == task.source_type && matches(wide.op, task.op) &&
        matches(wide.destination_type, task.destination_type)) {
      return &wide;
    }
  }
  return nullptr;
}

}  // namespace

bool load_kernels() {
  const Kernels others = kernels();
  std::vector<const void*> all = {others.reduce_edges, others.random_edges, others.fill,
                                  others.copy_strided};
  if (can_trap()) all.push_back(others.trap);
  for (const WideReduction& wide : wide_reductions()) all.push_back(wide.kernel);
  for (const WideRandom& wide : wide_randoms()) all.push_back(wide.kernel);
  for (const void* kernel : all) {
    GPU(FuncAttributes) attributes{};
    const Code code = clear_last_error(GPU(FuncGetAttributes)(&attributes, kernel));
    if (vendor::lacks_code(code)) return false;
    check(code, GPU_PREFIX "FuncGetAttributes");
  }
  return true;
}

bool launch_reduce(NativeStream stream, const YokeReduction& task, unsigned most_blocks) {
  const bool types_fit =
      task.source_type == task.destination_type
          ? is_known(task.source_type)
          : is_held_as_f32(task.source_type) && is_held_as_f32(task.destination_type);
  if (!types_fit || task.op < YOKE_SUM || task.op > YOKE_BIT_XOR || task.source_count == 0 ||
      task.source_count > kMostSources) {
    return false;
  }
  ReduceArguments arguments{static_cast<std::byte*>(task.destination->address),
                            task.count,
                            {0, 0},
                            task.scale,
                            task.source_count,
                            task.divisor,
                            task.source_type,
                            task.destination_type,
                            task.op,
                            {}};
  const std::span sources(arguments.sources, task.source_count);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    sources[i] = static_cast<const std::byte*>(task.sources[i]->address);
  }
  if (const WideReduction* wide = wide_kernel_for(task)) {
    const Body body = body_of(arguments.destination, task.count,
                              yoke_size_of(task.destination_type), wide->lanes);
    const unsigned size = yoke_size_of(task.source_type);
    const auto is_aligned = [&](const std::byte* source) {
      return (number(source) + body.begin * size) % (size * wide->lanes) == 0;
    };
    if (std::ranges::all_of(sources, is_aligned)) arguments.body = body;
    launch(wide->kernel, stream, (arguments.body.end - arguments.body.begin) / wide->lanes,
           &arguments, most_blocks);
  }
  launch(kernels().reduce_edges, stream, task.count - (arguments.body.end - arguments.body.begin),
         &arguments, most_blocks);
  return true;
}

bool launch_fill(NativeStream stream, void* destination, const void* pattern,
                 std::uint32_t pattern_bytes, std::uint64_t count) {
  if (pattern_bytes == 0 || kPackBytes % pattern_bytes != 0) return false;
  const std::uint64_t bytes = count * pattern_bytes;
  FillArguments arguments{
      static_cast<std::byte*>(destination), bytes, body_of(destination, bytes, 1, kPackBytes), {}};
  std::array<std::byte, kPackBytes> pack{};
  for (std::size_t i = 0; i < pack.size(); ++i) {
    pack[(number(destination) + i) % pack.size()] =
        static_cast<const std::byte*>(pattern)[i % pattern_bytes];
  }
  std::memcpy(arguments.pattern, pack.data(), pack.size());
  const std::uint64_t wide = arguments.body.end - arguments.body.begin;
  launch(kernels().fill, stream, std::max(wide / kPackBytes, bytes - wide), &arguments);
  return true;
}

bool launch_random(NativeStream stream, const YokeRandomFill& task) {
  if (!is_known(task.type) || task.distribution < YOKE_RANDOM_BITS ||
      task.distribution > YOKE_RANDOM_INTEGERS) {
    return false;
  }
  RandomArguments arguments{static_cast<std::byte*>(task.destination->address), task.count, 0,
                            YOKE_RANDOM_OF(&task)};
  const unsigned lanes = sizeof(yoke_block) / yoke_random_stride(&arguments.random);
  const auto candidates = wide_randoms();
  const auto wide = std::ranges::find_if(candidates, [&](const WideRandom& candidate) {
    return candidate.distribution == task.distribution && matches(candidate.type, task.type);
  });
  const bool is_aligned = number(arguments.destination) % (lanes * yoke_size_of(task.type)) == 0;
  if (wide != candidates.end() && is_aligned) {
    arguments.wide_blocks = task.count / lanes;
    launch(wide->kernel, stream, arguments.wide_blocks, &arguments);
  }
  launch(kernels().random_edges, stream, (task.count + lanes - 1) / lanes - arguments.wide_blocks,
         &arguments);
  return true;
}

void launch_strided(NativeStream stream, const YokeStridedCopy& task) {
  static_assert(kStridedAxes == YOKE_STRIDED_AXES);
  StridedArguments arguments{};
  arguments.destination = static_cast<std::byte*>(task.destination->address);
  arguments.source = static_cast<const std::byte*>(task.source->address);
  if (task.mask != nullptr) arguments.mask = static_cast<const std::byte*>(task.mask->address);
  arguments.word_bytes = plugin::word_bytes_of(task);
  arguments.run_words = task.run_bytes / arguments.word_bytes;
  arguments.words = plugin::runs_of(task) * arguments.run_words;
  std::ranges::copy(task.counts, arguments.counts);
  std::ranges::copy(task.destination_strides, arguments.destination_strides);
  std::ranges::copy(task.source_strides, arguments.source_strides);
  launch(kernels().copy_strided, stream, arguments.words, &arguments);
}

bool can_trap() { return kernels().trap != nullptr; }

void launch_trap(NativeStream stream) { launch(kernels().trap, stream, 1, nullptr); }

}  // namespace yoke::gpu
