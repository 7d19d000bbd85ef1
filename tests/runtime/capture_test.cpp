// A stream that its user is capturing into a graph.
#include <future>

#include "support/collectives.hpp"
#include "support/declared.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// Returns the copies and kernels that were captured, or -1 if the capture was spoilt.
std::int64_t capture(void* native, const std::function<void()>& calls) {
  sim_runtime().begin_capture(native);
  calls();
  return sim_runtime().end_capture(native);
}

void require_refused(const std::function<void()>& call) {
  require_error(ErrorCode::failed_precondition, {"sim:0", "captured"}, call);
}

}  // namespace

TEST_CASE("the host backend refuses a captured stream, and works after the capture") {
  setenv("YOKE_BACKEND", "host", 1);
  on_each_thread({device("sim"), device("sim")}, [](Communicator& world) {
    const Stream made = world.device().create_stream();
    void* const other = sim_runtime().create_stream(0);
    for (const Stream& stream : {made, world.device().wrap_stream(other)}) {
      void* const native = stream.native_handle();
      int value = 1;
      const View data{&value, 1, DType::i32};
      sim_runtime().begin_capture(native);
      ENSURE(stream.is_capturing() && world.device().is_capturing(native));
      require_refused([&] { world.all_reduce(stream, data, Op::sum); });
      require_refused([&] { world.barrier(stream); });
      const std::int64_t captured = sim_runtime().end_capture(native);
      ENSURE(captured == 0 && !stream.is_capturing() && !world.device().is_capturing(native));
      world.all_reduce(stream, data, Op::sum).wait();
      ENSURE(value == 2);
    }
  });
}

TEST_CASE("a rank that calls on a captured stream is named on the others") {
  std::vector<Communicator> ranks = Communicator::for_threads({device("cpu"), device("sim")});
  const Stream stream = device("sim").create_stream();
  capture(stream.native_handle(), [&] { require_refused([&] { ranks[1].barrier(stream); }); });
  const Error error =
      require_error(ErrorCode::invalid_argument, {"captured"}, [&] { ranks[0].barrier(); });
  REQUIRE(error.ranks() == Ranks{1});
}

TEST_CASE("all that needs the host is refused on a captured stream, and kernels are captured") {
  const Device sim = device("sim");
  const auto alone = [&] { return std::move(Communicator::for_threads({sim})[0]); };
  void* const native = sim_runtime().create_stream(0);
  const Stream stream = sim.wrap_stream(native);
  const Buffer buffer = sim.allocate(8);
  const View data{buffer.data(), 2, DType::i32};
  Communicator planner = alone();
  int pageable = 0;
  Plan plan(planner);
  plan.copy(stream, buffer.data(), static_cast<int*>(buffer.data()) + 1, 4);
  plan.copy(stream, &pageable, buffer.data(), sizeof pageable);
  plan.distribute();
  const auto do_nothing = [] {};
  const std::int64_t captured = capture(native, [&] {
    require_refused([&] { alone().send(stream, data, 0); });
    require_refused([&] { alone().recv(stream, data, 0); });
    require_refused([&] { plan.enqueue(); });
    require_refused([&] { plan.replay(); });
    require_refused([&] { stream.call(do_nothing); });
    require_refused([&] { stream.copy(&pageable, buffer.data(), sizeof pageable); });
    require_refused([&] { stream.record(); });
    require_refused([&] { stream.synchronize(); });
    require_refused([&] { (void)stream.ready(); });
    require_refused([&] { sim.synchronize(); });
    stream.fill(data, &pageable);
    sim.wrap_stream(native).fill(data, &pageable);
  });
  REQUIRE(captured == 2);
  plan.replay();
}

TEST_CASE("a buffer that is freed during a capture leaves it alone, and is reused after it") {
  const Device sim = device("sim");
  const Stream stream = sim.create_stream();
  Buffer buffer = sim.allocate(1 << 20);
  const void* const address = buffer.data();
  stream.record_use(address);
  const std::int64_t captured = capture(stream.native_handle(), [&] {
    buffer = {};
    REQUIRE(sim.allocate(1 << 20).data() != address);
  });
  REQUIRE(captured == 0);
  sim.empty_cache();
  REQUIRE(sim.memory_stats().reserved == 0);
}

TEST_CASE("a message that is refused on a captured stream is an error until the shrink") {
  Communicator world = std::move(Communicator::for_threads({device("sim")})[0]);
  const Stream stream = device("sim").create_stream();
  int value = 0;
  capture(stream.native_handle(),
          [&] { require_refused([&] { world.send(stream, {&value, 1, DType::i32}, 0); }); });
  require_refused([&] { world.barrier(); });
  world.shrink().barrier(stream).wait();
}

TEST_CASE("a wrapper that ends during a capture keeps its buffers until the device has finished") {
  const Device sim = device("sim");
  void* const native = sim_runtime().create_stream(0);
  const Gate kernel(native);
  std::optional<Stream> stream = sim.wrap_stream(native);
  std::vector<Buffer> buffers;
  buffers.push_back(sim.allocate(1 << 20));
  buffers.push_back(stream->allocate(1 << 20));
  std::vector<const void*> addresses;
  for (const Buffer& buffer : buffers) {
    stream->fill({buffer.data(), buffer.size(), DType::u8}, "a");
    addresses.push_back(buffer.data());
  }
  REQUIRE(capture(native, [&] { stream.reset(); }) == 0);
  buffers.clear();
  for (int count = 0; count < 4; ++count) {
    buffers.push_back(sim.allocate(1 << 20));
    CHECK(std::ranges::count(addresses, buffers.back().data()) == 0);
  }
  buffers.clear();
  kernel.open();
  sim.synchronize();
  sim.empty_cache();
  REQUIRE(sim.memory_stats().reserved == 0);
}

TEST_CASE("a registration or a declaration that ends during a capture waits for earlier work") {
  const Device sim = device("sim");
  const Buffer source = holding(sim.allocate(4096), Data(4096, std::byte{1}));
  void* const native = sim_runtime().create_stream(0);
  const Stream stream = sim.wrap_stream(native);
  for (const bool declared : {false, true}) {
    Data host(4096);
    const auto own = allocate_natively(4096);
    void* const memory = declared ? own.get() : host.data();
    std::shared_ptr<const void> claim =
        declared ? std::shared_ptr<const void>(sim.declare_memory(memory, 4096))
                 : sim.register_host(memory, 4096);
    const Gate kernel(native);
    stream.copy(memory, source.data(), 4096);
    const std::int64_t captured = capture(native, [&] {
      const auto ending = std::async(std::launch::async, [&] { claim = nullptr; });
      CHECK(ending.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout);
      kernel.open();
    });
    CHECK(captured == 0);
    require_holds(memory, Data(4096, std::byte{1}));
  }
}
