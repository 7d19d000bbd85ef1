#include "gpu/host_kernels.hpp"

#include <dlfcn.h>

#include <string_view>

#include "engine/grid.hpp"
#include "engine/refusal.hpp"

// What the vendors' compilers provide.
#define __global__
#define __device__
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(threads)

namespace {

struct Coordinate {
  unsigned x;
};
thread_local Coordinate threadIdx;
thread_local Coordinate blockIdx;
thread_local Coordinate gridDim;

[[noreturn]] void __trap() {
  throw stand_in::Refusal{stand_in::Reason::trapped, "a kernel trapped"};
}

}  // namespace

#include "gpu/kernels.cu"  // NOLINT(bugprone-suspicious-include)

namespace stand_in::gpu {
namespace {

using yoke::gpu::FillArguments;
using yoke::gpu::RandomArguments;
using yoke::gpu::ReduceArguments;
using yoke::gpu::StridedArguments;

void translate(ReduceArguments& task, const Reach& reach) {
  task.destination = reach(task.destination, task.count * yoke_size_of(task.destination_type));
  for (unsigned i = 0; i < task.source_count; ++i) {
    task.sources[i] = reach(task.sources[i], task.count * yoke_size_of(task.source_type));
  }
}

void translate(FillArguments& task, const Reach& reach) {
  task.destination = reach(task.destination, task.bytes);
}

void translate(StridedArguments& task, const Reach& reach) {
  std::uint64_t written = task.run_words * task.word_bytes;
  std::uint64_t read = written;
  auto alignment = reinterpret_cast<std::uintptr_t>(task.destination) |
                   reinterpret_cast<std::uintptr_t>(task.source);
  for (int axis = 0; axis < yoke::gpu::kStridedAxes; ++axis) {
    written += (task.counts[axis] - 1) * task.destination_strides[axis];
    read += (task.counts[axis] - 1) * task.source_strides[axis];
    alignment |= task.destination_strides[axis] | task.source_strides[axis];
  }
  // The host would forgive this, and a GPU doesn't.
  if (alignment % task.word_bytes != 0) throw Refusal{Reason::illegal_address, "a misaligned word"};
  task.destination = reach(task.destination, written);
  task.source = reach(task.source, read);
  if (task.mask != nullptr) task.mask = reach(task.mask, task.words / task.run_words);
}

void translate(RandomArguments& task, const Reach& reach) {
  task.destination = reach(task.destination, task.count * yoke_size_of(task.random.type));
}

template <class Arguments>
void run_on_host(void (*kernel)(Arguments), Arguments task, unsigned blocks, unsigned threads,
                 const Reach& reach) {
  translate(task, reach);
  gridDim.x = blocks;
  run_grid(blocks, threads, [&](unsigned block, unsigned thread) {
    blockIdx.x = block;
    threadIdx.x = thread;
    kernel(task);
  });
}

template <class Arguments>
Kernel taking(void* symbol) {
  const auto kernel = reinterpret_cast<void (*)(Arguments)>(symbol);
  return [kernel](void** arguments, unsigned blocks, unsigned threads) -> Launch {
    return [=, given = *static_cast<Arguments*>(arguments[0])](const Reach& reach) {
      run_on_host(kernel, given, blocks, threads, reach);
    };
  };
}

}  // namespace

Kernel find_kernel(const char* name) {
  void* symbol = dlsym(RTLD_DEFAULT, name);
  if (symbol == nullptr) return {};
  // A mangled name ends with the types of the parameters.
  const std::string_view mangled = name;
  if (mangled.ends_with("ReduceArgumentsE")) return taking<ReduceArguments>(symbol);
  if (mangled.ends_with("FillArgumentsE")) return taking<FillArguments>(symbol);
  if (mangled.ends_with("StridedArgumentsE")) return taking<StridedArguments>(symbol);
  if (mangled.ends_with("RandomArgumentsE")) return taking<RandomArguments>(symbol);
  if (!mangled.ends_with("Ev")) return {};
  return [kernel = reinterpret_cast<void (*)()>(symbol)](void**, unsigned, unsigned) -> Launch {
    return [kernel](const Reach&) { kernel(); };
  };
}

}  // namespace stand_in::gpu
