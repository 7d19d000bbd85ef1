// Times Gloo's all-reduce exactly as mpi_collective.c times MPI's, and then checks a result.
// Usage, as each rank of scripts/on_hosts.py: gloo_all_reduce ALGORITHM thread|poll BYTES
// With "poll" the caller spins on its sockets, and Gloo's own thread is idle. The unbound
// algorithms, which PyTorch uses, can't do that.
#include <gloo/allreduce.h>
#include <gloo/allreduce_bcube.h>
#include <gloo/allreduce_halving_doubling.h>
#include <gloo/allreduce_ring.h>
#include <gloo/allreduce_ring_chunked.h>
#include <gloo/barrier_all_to_all.h>
#include <gloo/math.h>
#include <gloo/rendezvous/context.h>
#include <gloo/rendezvous/file_store.h>
#include <gloo/transport/tcp/device.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>

#include "core_latency.h"
#include "turns.h"

namespace {

using Context = std::shared_ptr<gloo::Context>;
using Call = std::function<void()>;

std::string variable(const char* name) {
  const char* text = std::getenv(name);
  if (text == nullptr) throw std::invalid_argument(std::string(name) + " is not set");
  return text;
}

Context join(bool polls) {
  gloo::transport::tcp::attr where;
  where.iface = "eth0";
  where.ai_family = AF_INET;
  auto device = gloo::transport::tcp::CreateDevice(where);
  gloo::rendezvous::FileStore store(variable("HOSTS_STORE"));
  const auto context = std::make_shared<gloo::rendezvous::Context>(
      std::stoi(variable("YOKE_RANK")), std::stoi(variable("YOKE_WORLD_SIZE")));
  context->connectFullMesh(store, device);
  for (int rank = 0; polls && rank < context->size; ++rank) {
    if (rank != context->rank) context->getPair(rank)->setSync(true, true);
  }
  return context;
}

template <class Algorithm>
Call bound(const Context& context, float* data, int count) {
  return [algorithm = std::make_shared<Algorithm>(context, std::vector{data}, count)] {
    algorithm->run();
  };
}

Call unbound(const Context& context, float* data, int count,
             gloo::AllreduceOptions::Algorithm algorithm) {
  const auto options = std::make_shared<gloo::AllreduceOptions>(context);
  options->setAlgorithm(algorithm);
  options->setOutput(data, count);
  options->setReduceFunction([](void* sum, const void* a, const void* b, std::size_t elements) {
    gloo::sum<float>(sum, a, b, elements);
  });
  return [options] { gloo::allreduce(*options); };
}

Call prepare(const std::string& name, const Context& context, float* data, int count) {
  using Unbound = gloo::AllreduceOptions::Algorithm;
  if (name == "unbound_ring") return unbound(context, data, count, Unbound::RING);
  if (name == "unbound_bcube") return unbound(context, data, count, Unbound::BCUBE);
  if (name == "ring") return bound<gloo::AllreduceRing<float>>(context, data, count);
  if (name == "ring_chunked") return bound<gloo::AllreduceRingChunked<float>>(context, data, count);
  if (name == "bcube") return bound<gloo::AllreduceBcube<float>>(context, data, count);
  if (name != "halving_doubling") throw std::invalid_argument("no algorithm is named " + name);
  return bound<gloo::AllreduceHalvingDoubling<float>>(context, data, count);
}

float value(long index, int rank) { return static_cast<float>((index * 7 + rank) % 13 - 6); }

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const Context context = join(std::strcmp(argv[2], "poll") == 0);
  const long bytes = std::stol(argv[3]);
  const int count = static_cast<int>(bytes / 4);
  const std::unique_ptr<void, void (*)(void*)> memory(
      std::aligned_alloc(4096, (bytes + 4095) / 4096 * 4096), std::free);
  auto* const data = static_cast<float*>(memory.get());
  const auto fill = [&] {
    for (long i = 0; i < count; ++i) data[i] = value(i, context->rank);
  };

  std::array<double, 10> batches{};
  const Call all_reduce = prepare(argv[1], context, data, count);
  gloo::BarrierAllToAll barrier(context);
  gloo::AllreduceRing<double> slowest(context, {batches.data()}, batches.size(),
                                      gloo::ReductionFunction<double>::max);
  const bool rewrite = std::getenv("REWRITE") != nullptr;
  const long calls = (32L << 20) / (bytes + 8192) + 1;
  for (double& batch : batches) {  // The first warms up.
    await_turn();
    fill();
    barrier.run();
    const auto start = std::chrono::steady_clock::now();
    for (long call = 0; call < calls; ++call) {
      if (rewrite) std::memset(data, 0x3c, bytes);
      all_reduce();
    }
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    batch = time.count() / static_cast<double>(calls);
    print_core_latency(context->rank);
  }
  slowest.run();
  std::sort(batches.begin() + 1, batches.end());

  fill();
  all_reduce();
  for (long i = 0; i < count; ++i) {
    float sum = 0;
    for (int rank = 0; rank < context->size; ++rank) sum += value(i, rank);
    if (data[i] == sum) continue;
    std::fprintf(stderr, "rank %d has a wrong result at %ld bytes\n", context->rank, bytes);
    return 1;
  }
  barrier.run();
  if (context->rank == 0) std::printf("%ld %.3f\n", bytes, batches[5]);
}
