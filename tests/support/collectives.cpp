#include "support/collectives.hpp"

#include <cstring>

namespace yoke::test {
namespace {

// Long data repeats with a prime period, which keeps the reference quick.
constexpr std::size_t kPeriod = 4099;

Data repeat(const Data& period, std::size_t bytes) {
  Data data(bytes);
  for (std::size_t at = 0; at < bytes; at += period.size()) {
    std::memcpy(&data[at], period.data(), std::min(period.size(), bytes - at));
  }
  return data;
}

}  // namespace

Data long_data(DType type, std::size_t count, std::uint64_t seed) {
  return repeat(random_elements(type, std::min(count, kPeriod), seed), count * size_of(type));
}

Data long_reduction(DType type, ReduceOp op, std::size_t count, std::uint64_t first_seed,
                    int ranks) {
  std::vector<Data> periods(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    periods[rank] = random_elements(type, std::min(count, kPeriod), first_seed + rank);
  }
  return repeat(reference_reduce(type, op.op, periods, op.scale), count * size_of(type));
}

void require_all_reduce(Communicator& world, DType type, Op op, std::size_t count,
                        const Placement& placement) {
  INFO(name_of(op) << " of " << count << " on rank " << world.rank() << " of " << world.size()
                   << ", from " << placement.input << " + " << placement.offset << " to "
                   << placement.output);
  const std::size_t bytes = count * size_of(type);
  const Data mine = long_data(type, count, count * 64 + world.rank());
  const Data expected = long_reduction(type, op, count, count * 64, world.size());
  const Placed input(placement.input, mine, placement.offset);
  if (placement.output == "in place") {
    world.all_reduce(View{input.data(), count, type}, op);
    REQUIRE(difference(type, expected, input.read()) == "");
    return;
  }
  const Placed output(placement.output, Data(bytes), placement.offset * 3);
  world.all_reduce(ConstView{input.data(), count, type}, View{output.data(), count, type}, op);
  REQUIRE(difference(type, expected, output.read()) == "");
  REQUIRE(difference(DType::u8, mine, input.read()) == "");
}

void require_broadcast(Communicator& world, std::size_t bytes, int root,
                       const Placement& placement) {
  INFO(bytes << " bytes from " << root << " to " << placement.input << " on " << world.rank());
  const auto data_of = [&](int rank) {
    return repeat(random_elements(DType::u8, kPeriod, bytes + rank), bytes);
  };
  const Placed data(placement.input, data_of(world.rank()), placement.offset);
  world.broadcast(View{data.data(), bytes, DType::u8}, root);
  REQUIRE(difference(DType::u8, data_of(root), data.read()) == "");
}

}  // namespace yoke::test
