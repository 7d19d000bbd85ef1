// Times an operation exactly as mpi_collective.c times MPI's, and then checks a result.
// Usage: yoke_collective device|malloc OPERATION BYTES...
#include <yoke/yoke.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>

#include "core_latency.h"
#include "turns.h"

namespace {

enum Operation {
  kAllReduce,
  kAllGather,
  kReduceScatter,
  kAllToAll,
  kBroadcast,
  kReduce,
  kGather,
  kScatter,
  kBarrier,
  kPingPong,
  kBf16
};
constexpr std::array kNames = {"all_reduce", "all_gather", "reduce_scatter", "all_to_all",
                               "broadcast",  "reduce",     "gather",         "scatter",
                               "barrier",    "ping_pong",  "all_reduce_bf16"};

class Memory {
 public:
  Memory(const yoke::Device& device, bool from_malloc, long bytes)
      : buffer_(device.allocate(from_malloc ? 0 : bytes)),
        host_(from_malloc ? std::aligned_alloc(4096, (bytes + 4095) / 4096 * 4096) : nullptr,
              std::free) {}
  float* data() const { return static_cast<float*>(host_ ? host_.get() : buffer_.data()); }

 private:
  yoke::Buffer buffer_;
  std::unique_ptr<void, void (*)(void*)> host_;
};

// Small whole numbers. They and their sums are also pairs of bf16, the first of which is zero.
float value(long index, int rank) { return static_cast<float>((index * 7 + rank) % 13 - 6); }

class Timer {
 public:
  Timer(yoke::Communicator& world, Operation operation, float* input, float* output, long bytes)
      : world_(world),
        operation_(operation),
        rank_(world.rank()),
        input_(input),
        output_(output),
        count_(bytes / 4),
        block_(count_ / world.size()),
        inputs_(operation == kAllGather || operation == kGather ? block_ : count_),
        sent_(input, inputs_, yoke::DType::f32),
        data_(operation == kBroadcast && rank_ != 0 ? output : input, count_, yoke::DType::f32),
        result_(output, operation == kReduceScatter || operation == kScatter ? block_ : count_,
                yoke::DType::f32) {}

  double median_microseconds() {
    // Even a memset of no bytes can take longer than a barrier, on a page that is untouched.
    const bool has_input = operation_ != kBarrier &&
                           (rank_ == 0 || (operation_ != kBroadcast && operation_ != kScatter));
    const bool rewrite = std::getenv("REWRITE") != nullptr && has_input;
    const long calls = (32L << 20) / (4 * count_ + 8192) + 1;
    std::array<double, 10> batches{};
    for (double& batch : batches) {  // The first warms up.
      await_turn();
      fill();
      world_.barrier();
      const auto start = std::chrono::steady_clock::now();
      for (long call = 0; call < calls; ++call) {
        if (rewrite) std::memset(input_, 0x3c, 4 * inputs_);
        run();
      }
      const std::chrono::duration<double, std::micro> time =
          std::chrono::steady_clock::now() - start;
      batch = time.count() / static_cast<double>(calls);
      print_core_latency(rank_);
    }
    world_.all_reduce(yoke::View{batches.data(), batches.size(), yoke::DType::f64}, yoke::Op::max);
    std::sort(batches.begin() + 1, batches.end());
    return batches[5];
  }

  bool result_is_right() {
    fill();
    run();
    const bool in_place =
        operation_ == kAllReduce || operation_ == kBf16 || (operation_ == kBroadcast && rank_ == 0);
    const float* result = in_place ? input_ : output_;
    for (long i = 0; i < results(); ++i) {
      if (result[i] != expected(i)) return false;
    }
    return true;
  }

 private:
  long results() const {
    if (operation_ == kReduceScatter || operation_ == kScatter) return block_;
    const bool only_root = operation_ == kReduce || operation_ == kGather;
    return operation_ == kBarrier || (only_root && rank_ != 0) ? 0 : count_;
  }

  void fill() {
    for (long i = 0; i < inputs_; ++i) input_[i] = value(i, rank_);
  }

  void run() {
    switch (operation_) {
      case kAllReduce: return world_.all_reduce(data_, yoke::Op::sum);
      case kBf16: return world_.all_reduce({input_, 2 * count_, yoke::DType::bf16}, yoke::Op::sum);
      case kAllGather: return world_.all_gather(sent_, result_);
      case kReduceScatter: return world_.reduce_scatter(sent_, result_, yoke::Op::sum);
      case kAllToAll: return world_.all_to_all(sent_, result_);
      case kBroadcast: return world_.broadcast(data_, 0);
      case kReduce: return world_.reduce(sent_, result_, yoke::Op::sum, 0);
      case kGather: return world_.gather(sent_, result_, 0);
      case kScatter: return world_.scatter(sent_, result_, 0);
      case kBarrier: return world_.barrier();
      case kPingPong:
        if (rank_ == 0) world_.send(sent_, 1);
        world_.recv(result_, 1 - rank_);
        if (rank_ == 1) world_.send(sent_, 0);
    }
  }

  float expected(long i) const {
    switch (operation_) {
      case kScatter: return value(rank_ * block_ + i, 0);
      case kGather:
      case kAllGather: return value(i % block_, static_cast<int>(i / block_));
      case kAllToAll: return value(rank_ * block_ + i % block_, static_cast<int>(i / block_));
      case kBroadcast: return value(i, 0);
      case kPingPong: return value(i, 1 - rank_);
      default: break;
    }
    float sum = 0;
    for (int rank = 0; rank < world_.size(); ++rank) {
      sum += value(operation_ == kReduceScatter ? rank_ * block_ + i : i, rank);
    }
    return sum;
  }

  yoke::Communicator& world_;
  Operation operation_;
  int rank_;
  float* input_;
  float* output_;
  long count_;
  long block_;
  long inputs_;
  // The arguments are ready before the clock starts, as those of the peers and the floors are.
  yoke::ConstView sent_;
  yoke::View data_;  // It is for a call in place.
  yoke::View result_;
};

}  // namespace

int main(int argc, char** argv) {
  const auto* const name = std::ranges::find(kNames, std::string(argc > 2 ? argv[2] : ""));
  if (name == kNames.end()) return 2;
  const bool from_malloc = std::strcmp(argv[1], "malloc") == 0;
  const yoke::Device device = yoke::device("cpu");
  yoke::Communicator world = yoke::Communicator::from_environment(device);
  for (int argument = 3; argument < argc; ++argument) {
    const long bytes = std::stol(argv[argument]);
    const Memory input(device, from_malloc, bytes);
    const Memory output(device, from_malloc, bytes);
    Timer timer(world, static_cast<Operation>(name - kNames.begin()), input.data(), output.data(),
                bytes);
    const double time = timer.median_microseconds();
    if (!timer.result_is_right()) {
      std::fprintf(stderr, "rank %d has a wrong result at %ld bytes\n", world.rank(), bytes);
      return 1;
    }
    if (world.rank() == 0) std::printf("%ld %.3f\n", bytes, time);
  }
}
