// Times Yoke's all_reduce against NCCL's, with rank i on cuda:i. Each call is waited for.
// Usage: yoke run -n N -- yoke_versus_nccl MIB
#include <nccl.h>

#include <chrono>
#include <cstdlib>

#include "measure.hpp"

namespace {

using namespace hardware;
using yoke::DType;

void check(ncclResult_t result, const char* call) {
  if (result != ncclSuccess)
    throw std::runtime_error(call + (": " + std::string(ncclGetErrorString(result))));
}
void check(cudaError_t code, const char* call) {
  if (code != cudaSuccess)
    throw std::runtime_error(call + (": " + std::string(cudaGetErrorName(code))));
}
#define CHECK(function, ...) check(function(__VA_ARGS__), #function)

// The median of five batches, each the slowest rank's mean.
double microseconds_of(yoke::Communicator& world, std::size_t bytes,
                       const std::function<void()>& call) {
  const int calls = bytes < (1 << 20) ? 50 : 3;
  std::array<double, 5> batches{};
  for (double& batch : batches) {
    world.barrier();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) call();
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    batch = time.count() / calls;
  }
  world.all_reduce(yoke::View{batches.data(), batches.size(), DType::f64}, yoke::Op::max);
  std::sort(batches.begin(), batches.end());
  return batches[batches.size() / 2];
}

}  // namespace

int main(int argc, char** argv) try {
  const char* rank = std::getenv("YOKE_RANK");
  if (argc != 2 || rank == nullptr) {
    std::fputs("usage: yoke run -n N -- yoke_versus_nccl MIB\n", stderr);
    return kBadUsage;
  }
  const yoke::Device device = yoke::device(std::string("cuda:") + rank);
  const yoke::Stream stream = device.create_stream();
  auto* const native = static_cast<cudaStream_t>(stream.native_handle());
  yoke::Communicator world = yoke::Communicator::from_environment(device);

  ncclUniqueId id{};
  ncclComm_t nccl = nullptr;
  CHECK(cudaSetDevice, device.index());
  if (world.rank() == 0) CHECK(ncclGetUniqueId, &id);
  world.broadcast(yoke::View{&id, sizeof id, DType::u8}, 0);
  CHECK(ncclCommInitRank, &nccl, world.size(), id, world.rank());

  const std::size_t largest = mebibytes(argv[1]);
  const yoke::Buffer input = device.allocate(largest);
  const std::array outputs = {device.allocate(largest), device.allocate(largest)};
  // Whole numbers add up exactly in any order.
  const auto value = static_cast<float>(world.rank() + 1);
  stream.fill({input.data(), largest / sizeof value, DType::f32}, &value);
  stream.synchronize();
  for (const std::size_t bytes : {std::size_t{8}, std::size_t{64} << 10, largest / 16, largest}) {
    const std::size_t count = bytes / sizeof value;
    const auto by_yoke = [&] {
      world.all_reduce(yoke::View{input.data(), count, DType::f32},
                       yoke::View{outputs[0].data(), count, DType::f32}, yoke::Op::sum);
    };
    const auto by_nccl = [&] {
      CHECK(ncclAllReduce, input.data(), outputs[1].data(), count, ncclFloat, ncclSum, nccl,
            native);
      CHECK(cudaStreamSynchronize, native);
    };
    by_yoke();
    by_nccl();
    require_same(outputs[1].data(), outputs[0].data(), bytes, "Yoke's sum against NCCL's");
    const double ours = microseconds_of(world, bytes, by_yoke);
    const double theirs = microseconds_of(world, bytes, by_nccl);
    if (world.rank() != 0) continue;
    std::printf("all_reduce of %10zu bytes: %10.1f us, %.2f times NCCL's %.1f us\n", bytes, ours,
                ours / theirs, theirs);
  }
  CHECK(ncclCommDestroy, nccl);
  world.barrier();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
