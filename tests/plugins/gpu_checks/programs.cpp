// Programs that NVRTC and hipRTC compile.
#include <numeric>
#include <vector>

#include "sdk.hpp"

namespace checks {
namespace {

constexpr std::uint32_t kGroupSize = 256;
constexpr std::uint32_t kGroups = 3;

std::string kernel_with(const std::string& body) {
  return R"(struct Parameters { unsigned long offset, number; };
      extern "C" __global__ void run(char* memory, Parameters parameters) {
        float* data = (float*)(memory + parameters.offset) + blockIdx.x * 256;
        __shared__ float tile[256];
        const unsigned item = threadIdx.x;
      )" +
         body + "}";
}

// Runs the body on 0, 1, 2 and so on, with the number 5.
std::vector<float> results_of(const std::string& body, int index = 0) {
  const yoke::Device device = yoke::hooks(kPlugin).device(index);
  const yoke::Program program(device, kernel_with(body), "run", kGroupSize);
  std::vector<float> values(kGroups * kGroupSize);
  std::iota(values.begin(), values.end(), 0.F);
  const yoke::Buffer buffer = device.allocate(values.size() * sizeof(float));
  yoke::copy(buffer.data(), values.data(), buffer.size());
  const yoke::Stream stream = device.create_stream();
  program.launch(stream, kGroups, std::array<const void*, 1>{buffer.data()},
                 std::array<std::uint64_t, 1>{5});
  stream.synchronize();
  yoke::copy(values.data(), buffer.data(), buffer.size());
  return values;
}

CHECK_THAT(programs_share_memory_across_barriers) {
  const auto sums = results_of(R"(
      tile[item] = data[item];
      for (unsigned half = 128; half > 0; half /= 2) {
        __syncthreads();
        if (item < half) tile[item] += tile[item + half];
      }
      __syncthreads();
      data[item] = tile[0] + parameters.number;)",
                               1);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const std::size_t group = i / kGroupSize;
    REQUIRE(sums[i] == static_cast<float>(group * 256 * 256 + 255 * 128 + 5));
  }
}

CHECK_THAT(programs_round_a_product_before_they_add_to_it) {
  const auto errors = results_of(R"(
      const float near_one = 1 + (item + 1) * 0x1p-20F;
      data[item] = near_one * near_one - (1 + (item + 1) * 0x1p-19F);)");
  REQUIRE(errors[0] == 0);
}

CHECK_THAT(programs_are_judged_by_the_real_compiler) {
  const yoke::Device device = yoke::device(kPlugin);
  // The host's compiler takes this, since to it every function is the host's.
  const std::string source =
      "__host__ int only_here() { return 1; }" + kernel_with("*data = only_here();");
  require_error(ErrorCode::invalid_argument, "only_here",
                [&] { const yoke::Program program(device, source, "run", kGroupSize); });
  require_error(ErrorCode::invalid_argument, "no kernel \"walk\"",
                [&] { const yoke::Program program(device, kernel_with(""), "walk", kGroupSize); });
  SUCCEEDS(GetLastError, );
}

CHECK_THAT(programs_compile_during_a_capture) {
  REQUIRE(yoke::compiler_of(yoke::device(kPlugin)).has_value());
  NativeStream captured = native_stream();
  SUCCEEDS(StreamBeginCapture, captured, API(StreamCaptureModeGlobal));
  REQUIRE(results_of("data[item] *= parameters.number;").back() == 767 * 5);
  REQUIRE(ends_well(captured));
}

CHECK_THAT(target_runs_a_program) { REQUIRE(results_of("data[item] += 1;").back() == 768); }

CHECK_THAT(without_a_compiler) { REQUIRE(!yoke::compiler_of(yoke::device(kPlugin))); }

CHECK_THAT(groups_expose_a_missing_barrier) {
  const auto values = results_of("tile[item] = 1; data[item] = tile[item == 0 ? 0 : item - 1];");
  REQUIRE(std::accumulate(values.begin(), values.end(), 0.F) != static_cast<float>(values.size()));
}

CHECK_THAT(groups_fail_the_device_if_only_some_items_reach_a_barrier) {
  require_error(ErrorCode::device_failed, "", [] { results_of("if (item < 7) __syncthreads();"); });
}

}  // namespace
}  // namespace checks
