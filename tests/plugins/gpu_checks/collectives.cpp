// The device backend on memory and streams that belong to other code, and in that code's graphs.
#include <vector>

#include "sdk.hpp"

namespace checks {
namespace {

// One thread makes every rank's calls, so a call that blocked would never return.
struct NativeRank {
  explicit NativeRank(yoke::Communicator communicator) : world(std::move(communicator)) {
    REQUIRE(world.backend() == yoke::Backend::device);
    SUCCEEDS(SetDevice, world.device().index());
    native = native_stream();
    memory = native_memory(kBytes);
    host = reinterpret_cast<float*>(native_pinned(2 * sizeof(float)));
    stream = world.device().wrap_stream(native);
    fill(*stream, memory, 0);
  }

  // Sums the ranks' host[0] into host[1], with the runtime's own copies on both sides.
  void upload() const { copy(last(), host); }
  void sum(const yoke::Stream& on) {
    world.all_reduce(on, {memory, kCount, DType::f32}, yoke::Op::sum);
  }
  void download() const { copy(host + 1, last()); }
  void step() {
    upload();
    sum(*stream);
    download();
  }
  float result() const {
    SUCCEEDS(StreamSynchronize, native);
    return host[1];
  }

  std::byte* last() const { return memory + kBytes - sizeof(float); }
  void copy(void* to, const void* from) const {
    SUCCEEDS(MemcpyAsync, to, from, sizeof(float), API(MemcpyDefault), native);
  }

  yoke::Communicator world;
  NativeStream native;
  std::optional<yoke::Stream> stream;
  std::byte* memory;
  float* host;
};

// There are four, on two devices.
std::vector<NativeRank> native_ranks() {
  const yoke::Device first = yoke::hooks(kPlugin).device(0);
  const yoke::Device second = yoke::hooks(kPlugin).device(1);
  std::vector<NativeRank> ranks;
  for (auto& world : yoke::Communicator::for_threads({first, second, first, second})) {
    ranks.emplace_back(std::move(world));
  }
  return ranks;
}

// The tree adds the two ones first. From left to right, each would be rounded away.
float large_input(int turn) { return 0x1p24F + 4 * static_cast<float>(turn); }

void set_inputs(const std::vector<NativeRank>& ranks, int turn) {
  const float inputs[] = {large_input(turn), 0, 1, 1};
  for (const NativeRank& rank : ranks) rank.host[0] = inputs[rank.world.rank()];
}

void require_results(const std::vector<NativeRank>& ranks, int turn) {
  for (const NativeRank& rank : ranks) REQUIRE(rank.result() == large_input(turn) + 2);
}

API(GraphExec_t) capture(const NativeRank& rank, const std::function<void()>& calls) {
  SUCCEEDS(StreamBeginCapture, rank.native, API(StreamCaptureModeGlobal));
  calls();
  return end_and_instantiate(rank.native);
}

CHECK_THAT(backend_queues_calls_on_a_wrapped_stream_behind_a_late_rank) {
  std::vector<NativeRank> ranks = native_ranks();
  set_inputs(ranks, 1);
  for (NativeRank& rank : ranks) {
    if (rank.world.rank() != 0) GIVES(ErrorNotReady, StreamQuery, ranks[0].native);
    for (int step = 0; step < 100; ++step) rank.step();
  }
  require_results(ranks, 1);
}

CHECK_THAT(backend_replays_graphs_among_eager_calls) {
  std::vector<NativeRank> ranks = native_ranks();
  // An eager call is still pending on all ranks but the last while they capture.
  set_inputs(ranks, 0);
  std::vector<API(GraphExec_t)> graphs;
  for (NativeRank& rank : ranks) {
    rank.step();
    graphs.push_back(capture(rank, [&] { rank.step(); }));
  }
  require_results(ranks, 0);

  // Each bit of the turn says whether that rank replays its graph.
  for (int turn = 15; turn >= 0; --turn) {
    set_inputs(ranks, turn);
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
      if ((turn >> rank & 1) != 0) {
        SUCCEEDS(GraphLaunch, graphs[rank], ranks[rank].native);
      } else {
        ranks[rank].step();
      }
      SUCCEEDS(GraphLaunch, graphs[rank], ranks[rank].native);
    }
    require_results(ranks, turn);
  }
  for (auto* graph : graphs) SUCCEEDS(GraphExecDestroy, graph);
  for (const NativeRank& rank : ranks) rank.world.check();
}

CHECK_THAT(backend_joins_a_graph_from_a_stream_of_its_own) {
  std::vector<NativeRank> ranks = native_ranks();
  std::vector<API(GraphExec_t)> graphs;
  for (NativeRank& rank : ranks) {
    SUCCEEDS(SetDevice, rank.world.device().index());
    NativeStream branch = native_stream();
    NativeEvent event = native_event();
    const yoke::Stream side = rank.world.device().wrap_stream(branch);
    const auto follow = [&](NativeStream later, NativeStream earlier) {
      SUCCEEDS(EventRecord, event, earlier);
      SUCCEEDS(StreamWaitEvent, later, event, 0);
    };
    graphs.push_back(capture(rank, [&] {
      rank.upload();
      follow(branch, rank.native);
      rank.sum(side);
      follow(rank.native, branch);
      rank.download();
    }));
  }
  for (int turn = 0; turn < 5; ++turn) {
    set_inputs(ranks, turn);
    for (const NativeRank& rank : ranks) {
      SUCCEEDS(GraphLaunch, graphs[rank.world.rank()], rank.native);
    }
    require_results(ranks, turn);
  }
}

CHECK_THAT(backend_names_the_ranks_that_a_replay_waits_for_and_ends_it) {
  std::vector<NativeRank> ranks = native_ranks();
  NativeRank& first = ranks[0];
  auto* graph = capture(first, [&] { first.step(); });
  first.world.set_timeout(0.1);
  first.host[0] = 7;
  for (int replay = 0; replay < 3; ++replay) SUCCEEDS(GraphLaunch, graph, first.native);
  REQUIRE(first.result() == 7);
  require_error(ErrorCode::timeout, "ranks 1", [&] { first.world.check(); });
}

CHECK_THAT(backend_leaves_a_capture_intact_if_a_call_needs_the_host) {
  std::vector<NativeRank> ranks = native_ranks();
  NativeRank& first = ranks[0];
  SUCCEEDS(StreamBeginCapture, first.native, API(StreamCaptureModeGlobal));
  require_error(ErrorCode::failed_precondition, "captured", [&] {
    first.world.all_reduce(*first.stream, {first.host, 1, DType::f32}, yoke::Op::sum);
  });
  REQUIRE(ends_well(first.native));
}

}  // namespace
}  // namespace checks
