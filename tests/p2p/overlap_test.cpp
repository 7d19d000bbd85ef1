// Memory that overlaps within one call.
#include <cstring>
#include <numeric>

#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// The first is eager, the second is sent in pieces, and the third is read by zero-copy in pieces.
constexpr std::array<std::size_t, 3> kMessageSizes = {100, 70001, (5 << 20) + 3};

// What memory that held `before` holds once `arrived` is at `offset`.
Data overwritten(Data before, std::size_t offset, const Data& arrived, std::size_t first,
                 std::size_t bytes) {
  std::memcpy(&before[offset], &arrived[first], bytes);
  return before;
}

// Calls `check(memory, bytes, from, to)` with two offsets of ranges that overlap.
void for_each_overlap(
    const std::function<void(const std::string&, std::size_t, std::size_t, std::size_t)>& check) {
  for (const char* memory : {"cpu", "malloc", "sim"}) {
    for (const std::size_t bytes : kMessageSizes) {
      for (const auto& [from, to] : {std::pair{0, 0}, {0, 33}, {33, 0}}) {
        check(memory, bytes, from, to);
      }
    }
  }
}

}  // namespace

TEST_CASE("an exchange sends what a buffer held before its receive overwrote it",
          "[over UCX][full under TSan]") {
  on_threads_and_processes(2, [](Communicator& world) {
    const int other = 1 - world.rank();
    const Stream stream = world.device().create_stream();
    bool on_stream = false;
    for_each_overlap([&](const auto& memory, auto bytes, auto from, auto to) {
      const Data mine = long_data(DType::u8, bytes + 33, world.rank());
      const Placed placed(memory, mine);
      const std::vector<Send> sends = {{{placed.data() + from, bytes, DType::u8}, other}};
      const std::vector<Recv> recvs = {{{placed.data() + to, bytes, DType::u8}, other}};
      on_stream = !on_stream;
      if (on_stream) {
        world.exchange(stream, sends, recvs).wait();
      } else {
        world.exchange(sends, recvs);
      }
      const Data theirs = long_data(DType::u8, bytes + 33, other);
      ENSURE(placed.read() == overwritten(mine, to, theirs, from, bytes));
    });
  });
}

TEST_CASE("an exchange of many pieces reverses a buffer in place", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    constexpr int kPieces = 3000;
    const int other = 1 - world.rank();
    std::vector<int> values(kPieces);
    std::iota(values.begin(), values.end(), world.rank() * kPieces);
    std::vector<Send> sends;
    std::vector<Recv> recvs;
    for (int piece = 0; piece < kPieces; ++piece) {
      sends.push_back({one(values[piece]), other});
      recvs.push_back({one(values[kPieces - 1 - piece]), other});
    }
    world.exchange(sends, recvs);
    for (int piece = 0; piece < kPieces; ++piece) {
      ENSURE(values[kPieces - 1 - piece] == other * kPieces + piece);
    }
  });
}

TEST_CASE("an exchange in place works when the device has no room for a copy") {
  const Device sim = device("sim");
  constexpr std::size_t kBytes = 3 << 20;
  const std::array buffers = {holding(sim.allocate(kBytes), long_data(DType::u8, kBytes, 0)),
                              holding(sim.allocate(kBytes), long_data(DType::u8, kBytes, 1))};
  sim.set_memory_limit(sim.memory_stats().reserved);
  on_each_thread({sim, sim}, [&](Communicator& world) {
    const int other = 1 - world.rank();
    const View view{buffers[world.rank()].data(), kBytes, DType::u8};
    world.exchange({{view, other}}, {{view, other}});
    ENSURE(read(view.data, kBytes) == long_data(DType::u8, kBytes, other));
  });
  sim.set_memory_limit(0);
}

TEST_CASE("two receives of an exchange that overlap are named on both ranks", "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    std::array<int, 6> values{};
    const auto part = [&](int first, int count) { return View{&values[first], count, DType::i32}; };
    const auto call = [&] {
      if (world.rank() == 0) return world.send(part(0, 2), 1);
      world.exchange({}, {{part(3, 2), 0}, {part(3, 0), 0}, {part(0, 2), 0}, {part(2, 2), 0}});
    };
    const Error error =
        require_error(ErrorCode::invalid_argument, {"receives 0 and 3", "overlap"}, call);
    ENSURE(error.ranks() == Ranks{1});
  });
}

TEST_CASE("a message to oneself may overlap its receive, tagged or keyed", "[full under TSan]") {
  on_each_thread({device("cpu")}, [](Communicator& world) {
    Rendezvous step(world, 1);
    for_each_overlap([&](const auto& memory, auto bytes, auto from, auto to) {
      for (const bool keyed : {false, true}) {
        const Data data = long_data(DType::u8, bytes + 33, 1);
        const Placed placed(memory, data);
        const ConstView source{placed.data() + from, bytes, DType::u8};
        const View target{placed.data() + to, bytes, DType::u8};
        const Request send =
            keyed ? step.post_to_peer(0, "key", source) : world.start_send(source, 0);
        const Request receive =
            keyed ? step.recv_from_peer(0, "key", target) : world.start_recv(target, 0);
        receive.wait();
        send.wait();
        ENSURE(placed.read() == overwritten(data, to, data, from, bytes));
      }
    });
  });
}

TEST_CASE("every collective refuses an overlap that is not its in-place form") {
  Communicator world = std::move(Communicator::for_threads({device("cpu")})[0]);
  const Stream stream = world.device().create_stream();
  Plan plan(world);
  std::array<float, 5> values{};
  const auto require_refusals = [&](View input, View output, auto& target, const auto&... on) {
    for (const auto& call : std::vector<std::function<void()>>{
             [&] { target.all_reduce(on..., input, output, Op::sum); },
             [&] { target.reduce(on..., input, output, Op::sum, 0); },
             [&] { target.reduce_scatter(on..., input, output, Op::sum); },
             [&] { target.all_gather(on..., input, output); },
             [&] { target.gather(on..., input, output, 0); },
             [&] { target.scatter(on..., input, output, 0); },
             [&] { target.all_to_all(on..., input, output); }}) {
      require_error(ErrorCode::invalid_argument, {"overlap"}, call);
    }
  };
  for (const int first : {0, 1}) {
    const View input{&values[first], 4, DType::f32};
    const View output{&values[1 - first], 4, DType::f32};
    require_refusals(input, output, world);
    require_refusals(input, output, world, stream);
    require_refusals(input, output, plan, stream);
  }
  world.barrier();
}

TEST_CASE("a kernel's destination may be any of its sources, whatever their type", "[device]") {
  constexpr std::size_t kCount = 70001;
  const Stream stream = subject().create_stream();
  const std::string memory = subject().name();
  for (const DType type : {DType::f16, DType::bf16}) {
    for (const std::size_t count : {1, 2, 11}) {
      std::vector<Placed> placed;
      std::vector<ConstView> sources;
      for (std::size_t i = 0; i < count; ++i) {
        placed.emplace_back(memory, long_data(DType::f16, kCount, i));
        sources.emplace_back(placed.back().data(), kCount, DType::f16);
      }
      const Placed apart(memory, Data(2 * kCount));
      for (const Placed* destination : {&apart, &std::as_const(placed[count / 2])}) {
        const View view{destination->data(), kCount, type};
        if (count == 1) {
          stream.convert(view, sources[0], 0.5);
        } else {
          stream.reduce(view, sources, Op::sum);
        }
      }
      stream.synchronize();
      REQUIRE(difference(type, apart.read(), placed[count / 2].read()) == "");
    }
  }
}

TEST_CASE("a reducer refuses gradients that overlap, and names them on all ranks") {
  on_each_thread({device("cpu"), device("cpu")}, [](Communicator& world) {
    std::array<float, 30> memory{};
    const std::vector<Parameter> parameters = {
        {"first", 10, DType::f32, &memory[10]},
        {"in its bucket", 10},
        {"second", 10, DType::f32, memory.data()},
        {"third", 10, DType::f32, &memory[world.rank() == 1 ? 19 : 20]}};
    const Error error = require_error(ErrorCode::invalid_argument, {"first", "third", "overlap"},
                                      [&] { return Reducer(world, parameters); });
    ENSURE(error.ranks() == Ranks{1});
  });
}
