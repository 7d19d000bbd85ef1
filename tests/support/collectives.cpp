#include "support/collectives.hpp"

#include <fmt/format.h>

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

namespace {

// Ranks may be threads, and Catch's own macros are safe on only one.
void ensure_none(const std::string& difference, const std::string& call, int line) {
  ensure(difference.empty(), fmt::format("{}: {}", call, difference), __FILE__, line);
}

}  // namespace

void require_all_reduce(Communicator& world, DType type, Op op, std::size_t count,
                        const Placement& placement) {
  const std::string call =
      fmt::format("{} of {} on rank {} of {}, from {} + {} to {}", name_of(op), count, world.rank(),
                  world.size(), placement.input, placement.offset, placement.output);
  const std::size_t bytes = count * size_of(type);
  const Data mine = long_data(type, count, count * 64 + world.rank());
  const Data expected = long_reduction(type, op, count, count * 64, world.size());
  const Placed input(placement.input, mine, placement.offset);
  if (placement.output == "in place") {
    world.all_reduce(View{input.data(), count, type}, op);
    ensure_none(difference(type, expected, input.read()), call, __LINE__);
    return;
  }
  const Placed output(placement.output, Data(bytes), placement.offset * 3);
  world.all_reduce(ConstView{input.data(), count, type}, View{output.data(), count, type}, op);
  ensure_none(difference(type, expected, output.read()), call, __LINE__);
  ensure_none(difference(DType::u8, mine, input.read()), call, __LINE__);
}

void require_broadcast(Communicator& world, std::size_t bytes, int root,
                       const Placement& placement) {
  const std::string call =
      fmt::format("{} bytes from {} to {} on {}", bytes, root, placement.input, world.rank());
  const auto data_of = [&](int rank) {
    return repeat(random_elements(DType::u8, kPeriod, bytes + rank), bytes);
  };
  const Placed data(placement.input, data_of(world.rank()), placement.offset);
  world.broadcast(View{data.data(), bytes, DType::u8}, root);
  ensure_none(difference(DType::u8, data_of(root), data.read()), call, __LINE__);
}

}  // namespace yoke::test
