// The algorithms across hosts, on more layouts than namespaces could hold.
#include "simulation.hpp"

#include <random>

#include "support/collectives.hpp"

namespace yoke::detail {
namespace {

using test::Data;

std::vector<int> random_hosts(std::mt19937& random) {
  const auto hosts = static_cast<int>(2 + random() % 6);
  std::vector<int> labels = hosts_in_blocks(hosts, 1 << random() % 3);
  for (auto more = random() % 2 * (random() % 6); more != 0; --more) {
    labels.push_back(static_cast<int>(random() % hosts));
  }
  std::ranges::sort(labels);
  if (random() % 2 != 0) std::ranges::shuffle(labels, random);
  return labels;
}

Data block_of(const Data& whole, std::size_t index, std::size_t bytes) {
  return {whole.data() + index * bytes, whole.data() + (index + 1) * bytes};
}

// What a rank must get, or nothing if the call has no output for it.
Data expected_output(const Operation& call, const std::vector<Data>& inputs, const Data& reduced,
                     int rank) {
  const std::size_t bytes = call.count * element_size(call.type);
  if ((call.kind == Kind::reduce || call.kind == Kind::gather) && rank != call.root) return {};
  switch (call.kind) {
    case Kind::all_reduce:
    case Kind::reduce: return reduced;
    case Kind::reduce_scatter: return block_of(reduced, rank, bytes);
    case Kind::broadcast: return rank == call.root ? Data() : inputs[call.root];
    case Kind::scatter: return block_of(inputs[call.root], rank, bytes);
    default: break;
  }
  Data all;
  for (const Data& input : inputs) {
    append(all, block_of(input, call.kind == Kind::all_to_all ? rank : 0, bytes));
  }
  return all;
}

void simulate_random_calls(unsigned seed, int calls) {
  std::mt19937 random(seed);
  for (int round = 0; round < calls; ++round) {
    const std::vector<int> hosts = random_hosts(random);
    const auto ranks = static_cast<int>(hosts.size());
    Operation call{.kind = static_cast<Kind>(static_cast<int>(Kind::all_reduce) + round % 8),
                   .root = static_cast<int>(random() % ranks)};
    do {
      call.type = test::all_types()[random() % test::all_types().size()];
      call.op = test::all_ops()[random() % test::all_ops().size()];
    } while (!test::is_defined(call.type, call.op.op));
    const std::size_t bytes = random() % std::array{100, 20000, 400000}[random() % 3];
    call.count = bytes / element_size(call.type) / (call.kind >= Kind::all_gather ? ranks : 1);
    const std::size_t count = call.count * (call.kind >= Kind::scatter ? ranks : 1);

    std::vector<Data> inputs(ranks);
    for (int rank = 0; rank < ranks; ++rank) inputs[rank] = test::long_data(call.type, count, rank);
    const bool reduces = pattern_of(call.kind).sources == Pattern::all;
    const Data reduced =
        reduces ? test::long_reduction(call.type, call.op, count, 0, ranks) : Data();
    INFO("round " << round);
    Simulation(hosts).run([&](Fabric& fabric) {
      const Data expected = expected_output(call, inputs, reduced, fabric.rank);
      Data output(expected.size());
      Staging staging(false);
      Buffers buffers{staging, {inputs[fabric.rank].data()}, {output.data()}, output.size()};
      CollectiveSpec spec;
      specify(spec, call, fabric, Tuning{});
      ENSURE(run_spec(fabric, {}, spec, buffers));
      ENSURE(test::difference(call.type, expected, output).empty());
    });
  }
}

}  // namespace

TEST_CASE("every collective gives the reference's bits on any layout of hosts",
          "[full under TSan]") {
  simulate_random_calls(1, 120);
}
TEST_CASE("every collective gives the reference's bits on thousands of layouts", "[full]") {
  simulate_random_calls(2, 5000);
}

TEST_CASE("a short all_reduce takes a logarithmic number of steps and connections") {
  for (const int power : {1, 3, 6}) {
    for (const auto& count :
         count_call(hosts_in_blocks(1 << power, 2),
                    {.kind = Kind::all_reduce, .count = 8, .type = DType::f32})) {
      REQUIRE(static_cast<int>(count.steps) >= power);
      REQUIRE(static_cast<int>(count.steps) <= 2 + power);
      REQUIRE(static_cast<int>(count.connections) <= power);
    }
  }
}

TEST_CASE("a long all_reduce sends under twice its bytes from each host, however many ranks it has",
          "[full under TSan]") {
  constexpr std::size_t kBytes = 4 * kMiB;
  for (const int local_ranks : {1, 4}) {
    const auto counts =
        count_call(hosts_in_blocks(8, local_ranks),
                   {.kind = Kind::all_reduce, .count = kBytes / 4, .type = DType::f32});
    std::array<std::size_t, 8> of_host{};
    for (int rank = 0; rank < 8 * local_ranks; ++rank)
      of_host[rank / local_ranks] += counts[rank].remote_bytes;
    REQUIRE(std::ranges::min(of_host) > 2 * kBytes * 7 / 8 * 99 / 100);
    REQUIRE(std::ranges::max(of_host) < 2 * kBytes * 7 / 8 * 101 / 100);
  }
}

TEST_CASE("the simulation reports ranks that wait for each other") {
  const auto wait = [](Fabric& fabric) { fabric.receive(1 - fabric.rank); };
  std::string failure;
  try {
    Simulation(std::array{0, 1}).run(wait);
  } catch (const std::runtime_error& error) {
    failure = error.what();
  }
  REQUIRE(failure == "deadlock at rank 0");
}

}  // namespace yoke::detail
