// A replay must leave the bits that the same calls leave when they are made one by one.
#include <cstring>
#include <numeric>
#include <random>

#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

enum class TaskKind {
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

// Offsets are in elements of one arena, so calls often read what adjacent calls have written.
struct TaskSpec {
  TaskKind kind;
  ReduceOp op;
  int root;
  std::size_t from, inputs, to, outputs;
  Counts counts, output_counts;
};

std::vector<TaskSpec> write_program(const Communicator& world, DType type, unsigned seed,
                                    std::size_t longest, std::size_t arena) {
  std::mt19937 all(seed);
  std::mt19937 own(seed * 100 + world.rank());
  const auto ranks = static_cast<std::size_t>(world.size());
  std::vector<TaskSpec> tasks;
  TaskSpec task{TaskKind::barrier, Op::sum, 0, 0, 0, 0, 0, {}, {}};
  while (tasks.size() < 24) {
    if (all() % 3 == 0) {
      task.kind = static_cast<TaskKind>(all() % 12);
      task.op = std::array<ReduceOp, 4>{
          Op::sum, Op::avg, Op::max, {Op::sum, type == DType::i32 ? 1 : 0.3}}[all() % 4];
      task.root = static_cast<int>(all() % ranks);
    }
    const std::size_t most = all() % 8 == 0 ? longest : 40;
    const std::size_t count = all() % most;
    task.counts = task.output_counts = {};
    if (task.kind >= TaskKind::reduce_scatter && task.kind <= TaskKind::all_to_all &&
        all() % 4 == 0) {
      Counts table(ranks * ranks);
      for (std::size_t& one : table) one = all() % 4 == 0 ? 0 : all() % most;
      const std::size_t row = task.kind == TaskKind::all_to_all ? world.rank() : 0;
      for (std::size_t rank = 0; rank < ranks; ++rank) {
        task.counts.push_back(table[row * ranks + rank]);
        if (task.kind == TaskKind::all_to_all)
          task.output_counts.push_back(table[rank * ranks + row]);
      }
    }
    const auto sum = [&](const Counts& counts) {
      return counts.empty() ? count * ranks : std::reduce(counts.begin(), counts.end());
    };
    task.inputs = task.outputs = task.counts.empty() ? count : task.counts[world.rank()];
    if (task.kind == TaskKind::reduce_scatter || task.kind == TaskKind::scatter ||
        task.kind == TaskKind::all_to_all)
      task.inputs = sum(task.counts);
    if (task.kind == TaskKind::all_gather || task.kind == TaskKind::gather)
      task.outputs = sum(task.counts);
    if (task.kind == TaskKind::all_to_all) task.outputs = sum(task.output_counts);

    const std::size_t room =
        std::min(arena, task.inputs + task.outputs + 2000) - task.inputs - task.outputs;
    task.from = own() % (room / 2);
    task.to = task.from + task.inputs + own() % (room / 2);
    if (own() % 2 == 0) task.from = std::exchange(task.to, task.from) - task.inputs + task.outputs;
    tasks.push_back(task);
  }
  return tasks;
}

// `target` is a communicator or a plan, and `on` nothing or a stream.
template <class Target, class... On>
void call_collective(const TaskSpec& task, ConstView in, View out, Target& target,
                     const On&... on) {
  switch (task.kind) {
    case TaskKind::all_reduce: return target.all_reduce(on..., in, out, task.op);
    case TaskKind::in_place: return target.all_reduce(on..., out, task.op);
    case TaskKind::reduce: return target.reduce(on..., in, out, task.op, task.root);
    case TaskKind::broadcast: return target.broadcast(on..., out, task.root);
    case TaskKind::reduce_scatter:
      return target.reduce_scatter(on..., in, out, task.op, task.counts);
    case TaskKind::all_gather: return target.all_gather(on..., in, out, task.counts);
    case TaskKind::gather: return target.gather(on..., in, out, task.root, task.counts);
    case TaskKind::scatter: return target.scatter(on..., in, out, task.root, task.counts);
    case TaskKind::all_to_all:
      return target.all_to_all(on..., in, out, task.counts, task.output_counts);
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
  const std::vector<TaskSpec> tasks = write_program(world, type, seed, longest, arena);

  const bool on_device = memory != "malloc" && memory != "foreign";
  const std::array streams = {(on_device ? device(memory) : world.device()).create_stream(),
                              device("sim").create_stream()};
  Plan plan(world);
  std::mt19937 random(seed + world.rank());
  std::size_t current = 0;
  for (const TaskSpec& task : tasks) {
    if (seed % 2 == 1 && random() % 8 == 0) {
      plan.wait(streams[1 - current], plan.record(streams[current]));
      current = 1 - current;
    }
    const ConstView in{found.data() + task.from * size, task.inputs, type};
    const View out{found.data() + task.to * size, task.outputs, type};
    if (task.kind == TaskKind::copy) {
      plan.copy(streams[current], out.data, in.data, in.count * size);
    } else if (task.kind == TaskKind::fill) {
      plan.fill(streams[current], out, element.data());
    } else {
      call_collective(task, in, out, plan, streams[current]);
    }
  }
  plan.distribute();
  for (const std::string& algorithm : plan.summary().algorithms) algorithms += algorithm;
  plan.enqueue();
  plan.replay();

  for (int replay = 0; replay < 2; ++replay) {
    for (const TaskSpec& task : tasks) {
      const ConstView in{expected.data() + task.from * size, task.inputs, type};
      std::byte* const out = expected.data() + task.to * size;
      if (task.kind == TaskKind::copy) {
        yoke::copy(out, in.data, in.count * size);
      } else if (task.kind == TaskKind::fill) {
        for (std::size_t i = 0; i < task.outputs; ++i)
          std::memcpy(out + i * size, element.data(), size);
      } else {
        call_collective(task, in, {out, task.outputs, type}, world);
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

TEST_CASE("a replay leaves the same bits as its calls across hosts", "[full under TSan]") {
  setenv("YOKE_SIM_DELAY", "20", 1);
  load_plugin(MINIMAL_LIBRARY);
  on_each_rank({.ranks = 3, .hosts = {0, 1, 1}},
               [](Communicator& world) { require_random_plans(world, 10); });
}
