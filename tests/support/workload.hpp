// Calls of every kind, for a fault to interrupt.
#pragma once

#include <cstring>
#include <random>

#include "support/collectives.hpp"

namespace yoke::test {

class Workload {
 public:
  explicit Workload(const std::string& memory)
      : input_(memory, Data(kBytes)),
        output_(memory, Data(kBytes)),
        stream_(device(memory == "sim" ? "sim" : "cpu").create_stream()) {}

  // Makes calls until one fails, checking every result that is reported as good. Returns the error.
  Error until_failure(Communicator& world, ErrorCode code, unsigned seed) {
    std::mt19937 random(seed);
    collectives_ = 0;
    Rendezvous step(world, 0);
    return require_error(code, {}, [&] {
      for (;;) call(world, step, random);
    });
  }

  std::uint64_t collectives() const { return collectives_; }

 private:
  static constexpr std::size_t kBytes = 5 << 20;

  enum Kind {
    kAllReduce,
    kOnStream,
    kReduce,
    kBroadcast,
    kReduceScatter,
    kScatter,
    kAllGather,
    kGather,
    kAllToAll,
    kBarrier,
    kSplit,
    kExchange,
    kKeyed,
    kKinds
  };

  void call(Communicator& world, Rendezvous& step, std::mt19937& random) {
    const int ranks = world.size();
    const int rank = world.rank();
    const int next = (rank + 1) % ranks;
    const int previous = (rank + ranks - 1) % ranks;
    const std::size_t block = (std::size_t{80} << random() % 5 * 4) / ranks;
    const int base = static_cast<int>(random() % 7);
    const int sum = ranks * base + ranks * (ranks - 1) / 2;
    const int root = static_cast<int>(random() % ranks);
    const auto kind = random() % kKinds;
    const View part{input_.data(), block, DType::u8};
    const View all{input_.data(), block * ranks, DType::u8};
    const View to_part{output_.data(), block, DType::u8};
    const View to_all{output_.data(), block * ranks, DType::u8};
    set(all, base + rank);
    try {
      switch (kind) {
        case kAllReduce: world.all_reduce(all, Op::sum); break;
        case kOnStream: world.all_reduce(stream_, all, Op::sum).wait(); break;
        case kReduce: world.reduce(all, to_all, Op::sum, root); break;
        case kBroadcast: world.broadcast(all, root); break;
        case kReduceScatter: world.reduce_scatter(all, to_part, Op::sum); break;
        case kScatter: world.scatter(all, to_part, root); break;
        case kAllGather: world.all_gather(part, to_all); break;
        case kGather: world.gather(part, to_all, root); break;
        case kAllToAll: world.all_to_all(all, to_all); break;
        case kBarrier: world.barrier(); break;
        case kSplit: ENSURE(world.split(0, -rank).rank() == ranks - 1 - rank); break;
        case kExchange: world.exchange({{all, next}}, {{to_all, previous}}); break;
        default: {
          const Request post = step.post_to_peer(next, "k", all);
          const Request receive = step.recv_from_peer(previous, "k", to_all);
          post.then([](const Error* /*failure*/) {}).wait();
          receive.wait();
          post.wait();
        }
      }
    } catch (const Error&) {
      set(all, 0xee);  // A late reader must not take this for data.
      throw;
    }
    if (kind < kExchange) ++collectives_;
    if (kind == kAllReduce || kind == kOnStream) expect(all, sum);
    if (kind == kReduce && rank == root) expect(to_all, sum);
    if (kind == kBroadcast) expect(all, base + root);
    if (kind == kReduceScatter) expect(to_part, sum);
    if (kind == kScatter) expect(to_part, base + root);
    const bool gathered =
        kind == kAllGather || kind == kAllToAll || (kind == kGather && rank == root);
    for (int from = 0; from < ranks && gathered; ++from) {
      expect({output_.data() + from * block, block, DType::u8}, base + from);
    }
    if (kind >= kExchange) expect(to_all, base + previous);
  }

  void set(View view, int value) {
    std::memset(scratch_.data(), value, view.count);
    yoke::copy(view.data, scratch_.data(), view.count);
  }

  void expect(View view, int value) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(scratch_.data());
    yoke::copy(scratch_.data(), view.data, view.count);
    ENSURE(data[0] == value && std::memcmp(data, data + 1, view.count - 1) == 0);
  }

  Data scratch_ = Data(kBytes);
  Placed input_;
  Placed output_;
  Stream stream_;
  std::uint64_t collectives_ = 0;
};

}  // namespace yoke::test
