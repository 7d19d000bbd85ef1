#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

#include <deque>
#include <latch>

#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

constexpr int kManyStreams = 400;
// A thread that the system interrupts looks like one that blocks, so a few more may start.
constexpr int kFewThreads = 80;

std::vector<Stream> many_streams(const Device& on, int count = kManyStreams) {
  std::vector<Stream> streams;
  while (std::ssize(streams) < count) streams.push_back(on.create_stream());
  return streams;
}

long times_threads_have_slept() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_nvcsw;
}

// While this lives no thread can start, since its stack would not fit in the address space.
class NoMoreThreads {
 public:
  NoMoreThreads() {
    pthread_attr_t huge;
    pthread_getattr_default_np(&usual_);
    pthread_attr_init(&huge);
    pthread_attr_setstacksize(&huge, std::size_t{1} << 60);
    pthread_setattr_default_np(&huge);
    pthread_attr_destroy(&huge);
  }
  ~NoMoreThreads() {
    pthread_setattr_default_np(&usual_);
    pthread_attr_destroy(&usual_);
  }

 private:
  pthread_attr_t usual_{};
};

}  // namespace

TEST_CASE("a stream's host work runs on the processors of the thread that first gave it some") {
  cpu_set_t allowed;
  REQUIRE(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
  // These stay open, so that the pool keeps its threads.
  std::vector<Stream> streams;
  for (int processor = 0; processor < CPU_SETSIZE && streams.size() < 4; ++processor) {
    if (!CPU_ISSET(processor, &allowed)) continue;
    cpu_set_t one{};
    CPU_SET(processor, &one);
    cpu_set_t seen{};
    const Stream& stream = streams.emplace_back(device("cpu").create_stream());
    sched_setaffinity(0, sizeof one, &one);
    stream.call([&] { sched_getaffinity(0, sizeof seen, &seen); });
    sched_setaffinity(0, sizeof allowed, &allowed);
    stream.synchronize();
    REQUIRE(CPU_EQUAL(&seen, &one));
  }
}

TEST_CASE("a stream that waits for another's event holds no thread") {
  for (const char* name : {"cpu", "sim"}) {
    const int threads = running_threads();
    const std::vector<Stream> streams = many_streams(device(name));
    const Gate gate(streams[0]);
    std::vector<int> order;
    for (int i = 1; i < kManyStreams; ++i) {
      streams[i].wait(streams[i - 1].record());
      streams[i].call([&order, i] { order.push_back(i); });
    }
    wait_until([&] { return running_threads() < threads + kFewThreads; });
    CHECK(order.empty());
    gate.open();
    streams.back().synchronize();
    CHECK(std::ssize(order) == kManyStreams - 1);
    CHECK(std::ranges::is_sorted(order));
  }
}

TEST_CASE("any number of streams may block at once, and their threads end when they are idle") {
  constexpr int kBlocking = 100;
  const int threads = running_threads();
  const std::vector<Stream> streams = many_streams(device("sim"), kBlocking);
  for (const bool in_kernels : {false, true}) {
    std::latch all_run(kBlocking);
    const auto meet = [](void* latch) { static_cast<std::latch*>(latch)->arrive_and_wait(); };
    // All streams can go on at the same moment, so that the threads have to start each other.
    const Gate gate = in_kernels ? Gate(streams[0].native_handle()) : Gate(streams[0]);
    const Event opened = streams[0].record();
    for (const Stream& stream : streams) {
      stream.wait(opened);
      if (in_kernels) {
        sim_runtime().launch(stream.native_handle(), meet, &all_run);
      } else {
        stream.call([&] { meet(&all_run); });
      }
    }
    gate.open();
    for (const Stream& stream : streams) stream.synchronize();
  }
  // Yoke and sim each keep a few.
  wait_until([&] { return running_threads() <= threads + 16; });
}

TEST_CASE("if no thread can start, a call that needs one fails, and enqueued work still runs") {
  const std::vector<Stream> streams = many_streams(device("cpu"), 20);
  const Gate gate(streams[0]);
  std::atomic<int> calls = 0;
  for (const Stream& stream : streams) {
    stream.wait(streams[0].record());
    stream.call([&] { ++calls; });
  }
  const NoMoreThreads limit;
  {
    std::vector<Stream> others;
    std::deque<Gate> gates;
    require_error(ErrorCode::system, {"cannot start the thread yoke-stream"}, [&] {
      wait_until([&] {
        gates.emplace_back(others.emplace_back(device("cpu").create_stream()));
        return false;
      });
    });
    gate.open();
  }
  // The other gates are open by now. Until then, they may have held all threads.
  for (const Stream& stream : streams) stream.synchronize();
  CHECK(calls == 20);
}

TEST_CASE("collectives that wait for their turn hold no thread, and are woken one by one",
          "[full under TSan]") {
  setenv("YOKE_SIM_DELAY", "0", 1);
  for (const auto& [name, backend] :
       {std::pair{"cpu", "host"}, {"sim", "host"}, {"sim", "device"}}) {
    setenv("YOKE_BACKEND", backend, 1);
    std::vector<Communicator> ranks = Communicator::for_threads({device(name), device(name)});
    const int threads = running_threads();
    const std::array streams = {many_streams(device(name)), many_streams(device(name))};
    const std::array data = {device(name).allocate(kManyStreams * sizeof(int)),
                             device(name).allocate(kManyStreams * sizeof(int))};
    const auto enqueue = [&](int rank) {
      for (int i = 0; i < kManyStreams; ++i) {
        const View value{static_cast<int*>(data[rank].data()) + i, 1, DType::i32};
        streams[rank][i].fill(value, &i);
        ranks[rank].all_reduce(streams[rank][i], value, Op::sum);
      }
    };
    enqueue(0);
    wait_until([&] { return running_threads() < threads + kFewThreads; });

    const long sleeps = times_threads_have_slept();
    enqueue(1);
    device(name).synchronize();
    // Waking all that wait after each collective would make this hundreds.
    CHECK((times_threads_have_slept() - sleeps) / kManyStreams < 80);
    std::vector<int> sums(kManyStreams);
    yoke::copy(sums.data(), data[0].data(), data[0].size());
    for (int i = 0; i < kManyStreams; ++i) REQUIRE(sums[i] == 2 * i);
  }
}

TEST_CASE("another rank's error ends all collectives that wait behind one that has not begun") {
  on_threads_and_processes(2, [](Communicator& world) {
    Communicator control = world.duplicate();
    const std::vector<Stream> streams = many_streams(world.device(), 20);
    const std::array gates = {Gate(streams[0]), Gate(streams[10])};
    std::vector<Request> requests;
    for (const Stream& stream : streams) requests.push_back(world.barrier(stream));
    // The stream that has looked for errors so far has its turn, and another has to take over.
    gates[0].open();
    requests[9].wait();
    control.barrier();
    if (world.rank() == 1) world.abort("enough");
    for (std::size_t i = 11; i < requests.size(); ++i)
      require_error(ErrorCode::aborted, {"enough"}, [&] { requests[i].wait(); });
    ENSURE(!requests[10].ready());
  });
}

// A sanitizer has a heap of its own, which mallinfo2 doesn't see.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("memory that outlives the streams which have used it keeps nothing of theirs") {
  constexpr std::size_t kStreams = 300;
  // A stream takes several KiB.
  constexpr std::size_t kMostForEach = 200;
  const Device on = device("sim");
  const Buffer buffer = on.allocate(4);
  const Buffer pinned = on.allocate_pinned(4);
  std::vector<float> host(1);
  const HostRegistration registration = on.register_host(host.data(), 4);
  const auto use_once = [&] {
    const Stream stream = on.create_stream();
    stream.copy(buffer.data(), host.data(), 4);
    stream.copy(pinned.data(), buffer.data(), 4);
    stream.synchronize();
  };
  for (int warm_up = 0; warm_up < 20; ++warm_up) use_once();
  const std::size_t heap = mallinfo2().uordblks;
  for (std::size_t count = 0; count < kStreams; ++count) use_once();
  REQUIRE(mallinfo2().uordblks < heap + kStreams * kMostForEach);
}
#endif
