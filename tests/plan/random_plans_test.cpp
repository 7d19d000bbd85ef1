// A replay must leave the bits that the same calls leave when they are made one by one.
#include <cstring>
#include <numeric>
#include <random>

#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

enum class Act {
  all_reduce,
  in_place,
  reduce,
  broadcast,
  barrier,
  reduce_scatter,
  all_gather,
  gather,
  scatter,
  all_to_all,
  copy,
  fill
};

// Offsets are in elements of one arena, so calls often read what their neighbours have written.
struct Line {
  Act act;
  ReduceOp op;
  int root;
  std::size_t from, inputs, to, outputs;
  Counts counts, output_counts;
};

std::vector<Line> write_program(const Communicator& world, DType type, unsigned seed,
                                std::size_t longest, std::size_t arena) {
  std::mt19937 all(seed);
  std::mt19937 own(seed * 100 + world.rank());
  const auto ranks = static_cast<std::size_t>(world.size());
  std::vector<Line> lines;
  Line line{Act::barrier, Op::sum, 0, 0, 0, 0, 0, {}, {}};
  while (lines.size() < 24) {
    if (all() % 3 == 0) {
      line.act = static_cast<Act>(all() % 12);
      line.op = std::array<ReduceOp, 4>{
          Op::sum, Op::avg, Op::max, {Op::sum, type == DType::i32 ? 1 : 0.3}}[all() % 4];
      line.root = static_cast<int>(all() % ranks);
    }
    const std::size_t most = all() % 8 == 0 ? longest : 40;
    const std::size_t count = all() % most;
    line.counts = line.output_counts = {};
    if (line.act >= Act::reduce_scatter && line.act <= Act::all_to_all && all() % 4 == 0) {
      Counts table(ranks * ranks);
      for (std::size_t& one : table) one = all() % 4 == 0 ? 0 : all() % most;
      const std::size_t row = line.act == Act::all_to_all ? world.rank() : 0;
      for (std::size_t rank = 0; rank < ranks; ++rank) {
        line.counts.push_back(table[row * ranks + rank]);
        if (line.act == Act::all_to_all) line.output_counts.push_back(table[rank * ranks + row]);
      }
    }
    const auto sum = [&](const Counts& counts) {
      return counts.empty() ? count * ranks : std::reduce(counts.begin(), counts.end());
    };
    line.inputs = line.outputs = line.counts.empty() ? count : line.counts[world.rank()];
    if (line.act == Act::reduce_scatter || line.act == Act::scatter || line.act == Act::all_to_all)
      line.inputs = sum(line.counts);
    if (line.act == Act::all_gather || line.act == Act::gather) line.outputs = sum(line.counts);
    if (line.act == Act::all_to_all) line.outputs = sum(line.output_counts);

    const std::size_t room =
        std::min(arena, line.inputs + line.outputs + 2000) - line.inputs - line.outputs;
    line.from = own() % (room / 2);
    line.to = line.from + line.inputs + own() % (room / 2);
    if (own() % 2 == 0) line.from = std::exchange(line.to, line.from) - line.inputs + line.outputs;
    lines.push_back(line);
  }
  return lines;
}

// `target` is a communicator or a plan, and `on` nothing or a stream.
template <class Target, class... On>
void call_collective(const Line& line, ConstView in, View out, Target& target, const On&... on) {
  switch (line.act) {
    case Act::all_reduce: return target.all_reduce(on..., in, out, line.op);
    case Act::in_place: return target.all_reduce(on..., out, line.op);
    case Act::reduce: return target.reduce(on..., in, out, line.op, line.root);
    case Act::broadcast: return target.broadcast(on..., out, line.root);
    case Act::reduce_scatter: return target.reduce_scatter(on..., in, out, line.op, line.counts);
    case Act::all_gather: return target.all_gather(on..., in, out, line.counts);
    case Act::gather: return target.gather(on..., in, out, line.root, line.counts);
    case Act::scatter: return target.scatter(on..., in, out, line.root, line.counts);
    case Act::all_to_all: return target.all_to_all(on..., in, out, line.counts, line.output_counts);
    default: return target.barrier(on...);
  }
}

// Adds the algorithms that the plan has used.
void require_same_as_calls(Communicator& world, const std::string& memory, unsigned seed,
                           std::string& algorithms) {
  const DType type = std::array{DType::f32, DType::bf16, DType::i32, DType::f64}[seed % 4];
  const std::size_t size = size_of(type);
  const std::size_t longest = seed % 3 == 0 ? (2 << 20) / size / world.size() : 3000;
  const std::size_t arena = 2 * longest * world.size() + 2000;
  Data expected = long_data(type, arena, seed * 10 + world.rank());
  const Placed found(memory, expected, seed % 2 * size);
  const Data element = random_elements(type, 1, seed);
  const std::vector<Line> lines = write_program(world, type, seed, longest, arena);

  const bool on_device = memory != "malloc" && memory != "foreign";
  const std::array streams = {(on_device ? device(memory) : world.device()).create_stream(),
                              device("sim").create_stream()};
  Plan plan(world);
  std::mt19937 random(seed + world.rank());
  std::size_t lane = 0;
  for (const Line& line : lines) {
    if (seed % 2 == 1 && random() % 8 == 0) {
      plan.wait(streams[1 - lane], plan.record(streams[lane]));
      lane = 1 - lane;
    }
    const ConstView in{found.data() + line.from * size, line.inputs, type};
    const View out{found.data() + line.to * size, line.outputs, type};
    if (line.act == Act::copy) {
      plan.copy(streams[lane], out.data, in.data, in.count * size);
    } else if (line.act == Act::fill) {
      plan.fill(streams[lane], out, element.data());
    } else {
      call_collective(line, in, out, plan, streams[lane]);
    }
  }
  plan.distribute();
  for (const std::string& algorithm : plan.summary().algorithms) algorithms += algorithm;
  plan.enqueue();
  plan.replay();

  for (int replay = 0; replay < 2; ++replay) {
    for (const Line& line : lines) {
      const ConstView in{expected.data() + line.from * size, line.inputs, type};
      std::byte* const out = expected.data() + line.to * size;
      if (line.act == Act::copy) {
        yoke::copy(out, in.data, in.count * size);
      } else if (line.act == Act::fill) {
        for (std::size_t i = 0; i < line.outputs; ++i)
          std::memcpy(out + i * size, element.data(), size);
      } else {
        call_collective(line, in, {out, line.outputs, type}, world);
      }
    }
  }
  const std::string wrong = difference(type, expected, found.read());
  ensure(wrong.empty(), "seed " + std::to_string(seed) + " in " + memory + ": " + wrong, __FILE__,
         __LINE__);
}

void require_random_plans(Communicator& world, unsigned seeds) {
  const std::vector<std::vector<std::string>> mixes = {
      {"cpu"}, {"sim"}, {"cpu", "sim", "minimal"}, {"malloc", "cpu"}, {"foreign", "sim:1"}};
  std::string algorithms;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const auto& mix = mixes[seed % mixes.size()];
    require_same_as_calls(world, mix[world.rank() % mix.size()], seed, algorithms);
  }
  for (const char* wanted : {"direct", "fused", "pipelined"})
    ENSURE(algorithms.find(wanted) != std::string::npos);
}

void run_random_plans(unsigned seeds) {
  setenv("YOKE_SIM_DELAY", "20", 1);
  load_plugin(MINIMAL_LIBRARY);
  const auto body = [seeds](Communicator& world) { require_random_plans(world, seeds); };
  on_each_thread({device("cpu")}, body);
  on_threads_and_processes(2, body);
  on_each_rank({3}, body);
}

}  // namespace

TEST_CASE("a replay leaves the same bits as its calls, on any mix of devices") {
  run_random_plans(20);
}
TEST_CASE("many more random plans", "[full]") { run_random_plans(600); }

TEST_CASE("a replay leaves the same bits as its calls across hosts") {
  setenv("YOKE_SIM_DELAY", "20", 1);
  load_plugin(MINIMAL_LIBRARY);
  on_each_rank({.ranks = 3, .hosts = {0, 1, 1}},
               [](Communicator& world) { require_random_plans(world, 10); });
}
