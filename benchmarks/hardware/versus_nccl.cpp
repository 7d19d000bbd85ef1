// Compares Yoke's all_reduce with NCCL's, with rank i on cuda:i, and times both. Each batch of
// calls is queued on a stream, and waited for once. With `one` in place of `each`, all ranks are on
// cuda:0 and only the sums are compared. Usage: yoke run -n N -- yoke_versus_nccl one|each MIB
#include <nccl.h>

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

// NCCL's ranks then take turns on the device and talk through sockets, which is slow.
constexpr std::size_t kLargestOnOneDevice = 4 << 20;
// A time that is level with NCCL's differs by no more than the noise.
constexpr double kMostOverNccl = 1.1;

}  // namespace

int main(int argc, char** argv) try {
  const char* rank = std::getenv("YOKE_RANK");
  if (argc != 3 || rank == nullptr) {
    std::fputs("usage: yoke run -n N -- yoke_versus_nccl one|each MIB\n", stderr);
    return kBadUsage;
  }
  write_whole_lines();
  print_library_of("ncclAllReduce");
  const bool shared = std::string_view(argv[1]) == "one";
  // NCCL refuses two ranks on one device of one host.
  if (shared) setenv("NCCL_HOSTID", (std::string("rank-") + rank).c_str(), 1);
  const yoke::Device device = yoke::hooks("cuda").device(shared ? 0 : std::stoi(rank));
  const yoke::Stream stream = device.create_stream();
  auto* const native = static_cast<cudaStream_t>(stream.native_handle());
  yoke::Communicator world = yoke::Communicator::from_environment(device);

  ncclUniqueId id{};
  ncclComm_t nccl = nullptr;
  CHECK(cudaSetDevice, device.index());
  if (world.rank() == 0) CHECK(ncclGetUniqueId, &id);
  world.broadcast(yoke::View{&id, sizeof id, DType::u8}, 0);
  CHECK(ncclCommInitRank, &nccl, world.size(), id, world.rank());

  const std::size_t largest = std::min(mebibytes(argv[2]), shared ? kLargestOnOneDevice : SIZE_MAX);
  const yoke::Buffer input = device.allocate(largest);
  const std::array outputs = {device.allocate(largest), device.allocate(largest)};
  // Whole numbers add up exactly in any order.
  yoke::Generator(world.rank()).bernoulli({input.data(), largest / sizeof(float), DType::f32}, 0.5);
  const auto wait = [&] { stream.synchronize(); };
  bool met = true;
  for (const std::size_t bytes : {std::size_t{8}, std::size_t{64} << 10, largest / 16, largest}) {
    const std::size_t count = bytes / sizeof(float);
    const auto by_yoke = [&] {
      world.all_reduce(stream, yoke::View{input.data(), count, DType::f32},
                       yoke::View{outputs[0].data(), count, DType::f32}, yoke::Op::sum);
    };
    const auto by_nccl = [&] {
      CHECK(ncclAllReduce, input.data(), outputs[1].data(), count, ncclFloat, ncclSum, nccl,
            native);
    };
    by_yoke();
    wait();
    by_nccl();
    wait();
    require_same(outputs[1].data(), outputs[0].data(), bytes, "Yoke's sum against NCCL's");
    if (world.rank() == 0) std::printf("the sums of %zu bytes are NCCL's\n", bytes);
    if (shared) continue;
    const double ours = microseconds_of(world, by_yoke, wait);
    const double theirs = microseconds_of(world, by_nccl, wait);
    if (world.rank() != 0) continue;
    std::printf("all_reduce of %10zu bytes: %10.1f us, %.2f times NCCL's %.1f us (target %g)\n",
                bytes, ours, ours / theirs, theirs, kMostOverNccl);
    met &= ours <= kMostOverNccl * theirs;
  }
  CHECK(ncclCommDestroy, nccl);
  world.barrier();
  return met ? 0 : kBelowTarget;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
