// Kernels that wait for each other, and the memory that they need.
#include <array>
#include <cstdint>

#include "hooks.hpp"
#include "sdk.hpp"

namespace checks {
namespace {

CHECK_THAT(coherent_memory_is_of_a_kind_of_its_own_on_hip_and_can_be_exported) {
  start();
  YokeMemory memory{sizeof memory, 100, nullptr, nullptr};
  YokeShare share{sizeof share, -1, {}};
  MUST(allocator, allocate, YOKE_ALLOCATE_SHAREABLE | YOKE_ALLOCATE_COHERENT, &memory);
  MUST(sharing, export_memory, &memory, &share);
#ifdef STAND_IN_HIP
  hipPointerAttribute_t attributes{};
  SUCCEEDS(PointerGetAttributes, &attributes, memory.address);
  REQUIRE(attributes.allocationFlags != hipDeviceMallocDefault);
  SUCCEEDS(PointerGetAttributes, &attributes, allocate().address);
  REQUIRE(attributes.allocationFlags == hipDeviceMallocDefault);
#endif
  MUST(allocator, release, &memory);
  REQUIRE(!is_allocated(memory));
}

// One item writes the flag while the others of its group already poll, with no barrier between.
// What it passes on has been in shared memory while the other launch ran.
constexpr const char* kExchange = R"(
    struct Parameters { unsigned long offset, side; };
    extern "C" __global__ void exchange(char* memory, Parameters parameters) {
      volatile unsigned* flags = (unsigned*)(memory + parameters.offset) + 2 * blockIdx.x;
      __shared__ unsigned own;
      for (unsigned round = 1; round <= 50; ++round) {
        if (threadIdx.x == 0) own = 2 * round + parameters.side;
        __syncthreads();
        if (threadIdx.x == 7) atomicExch((unsigned*)flags + parameters.side, own);
        while (flags[1 - parameters.side] < 2 * round) __threadfence_system();
        if (threadIdx.x == 7) flags[parameters.side] = own;
        __syncthreads();
      }
    })";

CHECK_THAT(polling_kernels_of_one_program_run_at_the_same_time) {
  const yoke::Device device = yoke::device(kPlugin);
  const yoke::Program program(device, kExchange, "exchange", 32);
  std::array<std::uint32_t, 4> flags{};
  const yoke::Buffer memory = device.allocate(sizeof flags);
  yoke::copy(memory.data(), flags.data(), sizeof flags);
  const std::array streams = {device.create_stream(), device.create_stream()};
  for (const std::uint64_t side : {0, 1}) {
    program.launch(streams.at(side), 2, std::array<const void*, 1>{memory.data()},
                   std::array{side});
  }
  for (const yoke::Stream& stream : streams) stream.synchronize();
  yoke::copy(flags.data(), memory.data(), sizeof flags);
  REQUIRE(flags == std::array<std::uint32_t, 4>{100, 101, 100, 101});
}

}  // namespace
}  // namespace checks
