// The tests that are tagged [vendor] also run on the stand-ins for NCCL and RCCL.
#include <csignal>
#include <latch>

#include "support/collectives.hpp"
#include "support/file_store.hpp"
#include "support/hosts.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// The device of a rank, which no other has.
std::string vendor_device(int rank) {
  setenv("YOKE_BACKEND", "vendor", 1);
  setenv("YOKE_SIM_DEVICES", "4", 0);
  const char* plugin = std::getenv("TEST_DEVICE");
  return std::string(plugin != nullptr ? plugin : "sim") + ":" + std::to_string(rank);
}

void on_vendor_threads(int ranks, const Body& body) {
  if (is_rank()) return;
  std::vector<Device> devices;
  for (int rank = 0; rank < ranks; ++rank) devices.push_back(device(vendor_device(rank)));
  on_each_thread(devices, [&](Communicator& world) {
    ENSURE(world.backend() == Backend::vendor);
    body(world);
  });
}

void on_vendor_processes(const Job& job, const Body& body) {
  on_each_process(job, [&](int rank) {
    Communicator world = join("120", vendor_device(rank));
    ENSURE(world.backend() == Backend::vendor);
    body(world);
  });
}

// A rank's part of an all_reduce of floats in its device's memory.
struct VendorSum {
  explicit VendorSum(Communicator& world, std::size_t elements = 1000, DType of = DType::f32)
      : count(elements),
        type(of),
        ranks(world.size()),
        mine(long_data(type, count, world.rank())),
        buffer(holding(world.device().allocate(mine.size()), mine)) {}

  View view() const { return {buffer.data(), count, type}; }
  Data result() const { return read(buffer.data(), mine.size()); }
  bool is_untouched() const { return result() == mine; }
  bool has_the_trees_bits(ReduceOp op = Op::sum) const {
    return difference(type, long_reduction(type, op, count, 0, ranks), result()).empty();
  }

  std::size_t count;
  DType type;
  int ranks;
  Data mine;
  Buffer buffer;
};

void ensure_sums(Communicator& world) {
  ENSURE(world.backend() == Backend::vendor);
  const VendorSum sum(world);
  world.all_reduce(sum.view(), Op::sum);
  ENSURE(sum.has_the_trees_bits());
}

void make_random_vendor_calls(Communicator& world, int calls) {
  const std::string own = vendor_device(world.rank());
  require_random_calls(world, {own}, 1, calls, 66'000);
  require_random_calls(world, {own}, 2, calls / 8, 2 << 20);
  require_random_calls(world, {own, own, own, "malloc"}, 3, calls / 2, 66'000);
}

// Rank 1 dies with a call on its device, which has not come to it yet.
void survive_a_death(Communicator& world) {
  ensure_sums(world);
  const Stream stream = world.device().create_stream();
  const VendorSum sum(world);
  std::optional<Gate> gate;
  if (world.rank() == 1) gate.emplace(stream.native_handle());
  const Request request = world.all_reduce(stream, sum.view(), Op::sum);
  // The native handle is handed out once the call has gone to the device.
  stream.native_handle();
  if (world.rank() == 1) std::raise(SIGKILL);
  const Error error = require_error(ErrorCode::peer_failed, {"all_reduce #2", "rank 1 died"},
                                    [&] { request.wait(); });
  ENSURE(error.ranks() == Ranks{1});
  world = world.shrink();
  stream.synchronize();
  ENSURE(world.size() == 2);
  ensure_sums(world);
}

}  // namespace

TEST_CASE("the vendor backend gives every collective's bits on threads", "[vendor]") {
  on_vendor_threads(3, [](Communicator& world) { make_random_vendor_calls(world, 200); });
}

TEST_CASE("the vendor backend gives every collective's bits on processes", "[vendor]") {
  on_vendor_processes({2}, [](Communicator& world) { make_random_vendor_calls(world, 80); });
}

TEST_CASE("the vendor backend gives every collective's bits on two hosts") {
  on_vendor_processes({.ranks = 3, .hosts = {0, 1, 0}},
                      [](Communicator& world) { make_random_vendor_calls(world, 80); });
}

TEST_CASE("the vendor backend keeps to the hooks interface, with only handles and no f64") {
  setenv("YOKE_VALIDATE", "1", 1);
  setenv("YOKE_SIM_DISABLE", "addresses,f64,signals", 1);
  on_vendor_threads(4, [](Communicator& world) { make_random_vendor_calls(world, 120); });
}

TEST_CASE("the vendor backend takes no data through the host, at any size",
          "[full under sanitizers]") {
  setenv("YOKE_SIM_DELAY", "0", 1);
  std::latch counted(2);
  on_vendor_threads(2, [&](Communicator& world) {
    // These are longer than the scratch memory.
    constexpr std::size_t kCount = (40 << 20) / 4 + 6;
    const VendorSum all(world, kCount);
    const VendorSum rooted(world, kCount);
    const VendorSum scattered(world, kCount);
    const Buffer block = world.device().allocate(kCount * 2);
    const VendorSum three(world, 3, DType::u8);
    world.barrier();
    const std::uint64_t before = sim_runtime().host_traffic();
    world.all_reduce(all.view(), Op::sum);
    world.reduce(rooted.view(), rooted.view(), Op::sum, 1);
    world.reduce_scatter(scattered.view(), {block.data(), kCount / 2, DType::f32}, Op::sum);
    // Sim's library declines this one.
    world.broadcast(three.view(), 1);
    const std::uint64_t after = sim_runtime().host_traffic();
    counted.arrive_and_wait();
    ENSURE(after == before);

    ENSURE(all.has_the_trees_bits());
    ENSURE(world.rank() == 1 ? rooted.has_the_trees_bits() : rooted.is_untouched());
    const Data sums = all.result();
    const auto own = sums.begin() + static_cast<long>(world.rank() * block.size());
    ENSURE(read(block.data(), block.size()) == Data(own, own + static_cast<long>(block.size())));
    ENSURE(three.result() == long_data(DType::u8, 3, 1));
  });
}

TEST_CASE("the vendor backend has the tree's bits with more ranks than a kernel takes", "[full]") {
  std::vector<int> hosts(66);
  std::fill(hosts.begin() + 33, hosts.end(), 1);
  on_each_process({.ranks = 66, .hosts = hosts}, [](int /*rank*/) {
    Communicator world = join("200", vendor_device(0));
    for (const std::size_t count : {100, 20'000}) {
      const VendorSum sum(world, count, DType::bf16);
      world.all_reduce(sum.view(), Op::avg);
      ENSURE(sum.has_the_trees_bits(Op::avg));
    }
  });
}

TEST_CASE("a sum has the library's order only if the communicator allows any", "[vendor]") {
  on_vendor_threads(3, [](Communicator& world) {
    world.set_reduction_order(ReductionOrder::any);
    Communicator child = world.duplicate();
    // Both libraries add from the last rank to the first.
    std::vector<Data> backwards;
    for (int rank = 3; rank-- > 0;) backwards.push_back(long_data(DType::f32, 1000, rank));
    for (const Op op : {Op::sum, Op::avg}) {
      const VendorSum sum(child);
      child.all_reduce(sum.view(), op);
      ENSURE(!sum.has_the_trees_bits(op));
      ENSURE(difference(DType::f32, reference_reduce(DType::f32, op, backwards), sum.result()) ==
             "");
    }
    // The library would drop a NaN from the first, and might overflow in the second.
    for (const auto& [type, op] : {std::pair(DType::f32, Op::max), {DType::f16, Op::avg}}) {
      const VendorSum sum(child, 1000, type);
      child.all_reduce(sum.view(), op);
      ENSURE(sum.has_the_trees_bits(op));
    }

    const Stream stream = world.device().create_stream();
    const VendorSum earlier(world);
    {
      const Gate gate(stream);
      world.all_reduce(stream, earlier.view(), Op::sum);
      world.set_reduction_order(ReductionOrder::tree);
    }
    ensure_sums(world);
    ENSURE(!earlier.has_the_trees_bits());
    require_error(ErrorCode::invalid_argument, {"ReductionOrder"},
                  [&] { world.set_reduction_order(static_cast<ReductionOrder>(2)); });
  });
}

TEST_CASE("with the vendor backend a mismatch is named, writes nothing and spares earlier calls",
          "[vendor]") {
  const Body body = [](Communicator& parent) {
    const Stream stream = parent.device().create_stream();
    const bool is_odd = parent.rank() == 2;
    using Call = std::function<Request(Communicator&, View)>;
    const auto ensure_named = [&](const std::string& words, const Ranks& ranks, const Call& call) {
      Communicator world = parent.duplicate();
      const VendorSum earlier(world);
      const VendorSum sum(world, 1002);
      const Request first = world.all_reduce(stream, earlier.view(), Op::sum);
      const Request second = call(world, sum.view());
      ENSURE(require_error(ErrorCode::mismatch, {"#2", words}, [&] { second.wait(); }).ranks() ==
             ranks);
      first.wait();
      ENSURE(earlier.has_the_trees_bits() && sum.is_untouched());
    };
    ensure_named("rank 2 passed 1001 elements", {2}, [&](Communicator& world, View data) {
      data.count -= is_odd ? 1 : 0;
      return world.all_reduce(stream, data, Op::sum);
    });
    ensure_named("rank 2 called barrier", {2}, [&](Communicator& world, View data) {
      return is_odd ? world.barrier(stream) : world.all_reduce(stream, data, Op::sum);
    });
    ensure_named("order differs: rank 2 has any", {2}, [&](Communicator& world, View data) {
      if (is_odd) world.set_reduction_order(ReductionOrder::any);
      return world.all_reduce(stream, data, Op::sum);
    });
    const VendorSum input(parent, 1002);
    ensure_named("for rank 2, which expects", {0, 2}, [&](Communicator& world, View data) {
      data.count -= is_odd ? 1 : 0;
      return world.all_to_all(stream, input.view(), data, {334, 334, 334},
                              {is_odd ? 333U : 334U, 334, 334});
    });
  };
  on_vendor_threads(3, body);
  if (std::getenv("TEST_DEVICE") == nullptr)
    on_vendor_processes({.ranks = 3, .hosts = {0, 1, 1}}, body);
}

TEST_CASE("with the vendor backend a refusal and a rank that makes no call are named") {
  on_vendor_threads(3, [](Communicator& world) {
    const VendorSum sum(world);
    require_error(ErrorCode::invalid_argument, {"the root"},
                  [&] { world.broadcast(sum.view(), 7); });
    ensure_sums(world);

    Communicator other = world.duplicate();
    require_error(ErrorCode::invalid_argument, {"broadcast #1", "rank 1", "the root"},
                  [&] { other.broadcast(sum.view(), world.rank() == 1 ? 7 : 0); });

    other = world.duplicate();
    other.set_timeout(0.2);
    if (world.rank() != 2) {
      const Error error = require_error(ErrorCode::timeout, {"broadcast #1", "rank 2"},
                                        [&] { other.broadcast(sum.view(), 0); });
      ENSURE(error.ranks() == Ranks{2});
    }
    world.barrier();
    ENSURE(sum.is_untouched());
  });
}

TEST_CASE("the vendor backend's calls wait for no device, and keep their order across streams") {
  on_vendor_threads(2, [](Communicator& world) {
    const Stream first = world.device().create_stream();
    const Stream owner = world.device().create_stream();
    const Stream wrapped = world.device().wrap_stream(owner.native_handle());
    int value = world.rank() + 1;
    const Buffer buffer = world.device().allocate(sizeof value);
    const View data{buffer.data(), 1, DType::i32};
    yoke::copy(data.data, &value, sizeof value);
    Request last;
    {
      const Gate gate(first.native_handle());
      // A call on a wrapped stream returns only when it has gone to the device.
      for (int round = 0; round < 10; ++round) {
        world.all_reduce(first, data, Op::sum);
        last = world.all_reduce(wrapped, data, round == 0 ? Op::product : Op::max);
      }
      ENSURE(!last.ready());
    }
    last.wait();
    yoke::copy(&value, data.data, sizeof value);
    ENSURE(value == 9 << 9);
  });
}

TEST_CASE("a rank that dies in the vendor's library is named, and the others shrink") {
  on_vendor_processes({.ranks = 3, .lost = 1}, survive_a_death);
  on_vendor_processes({.ranks = 3, .lost = 1, .hosts = {0, 1, 1}}, survive_a_death);
}

TEST_CASE("a rank whose device never comes to the vendor's collective is named") {
  const Body body = [](Communicator& parent) {
    Communicator world = parent.duplicate();
    ensure_sums(world);
    const Stream stream = world.device().create_stream();
    const VendorSum sum(world);
    std::optional<Gate> gate;
    if (world.rank() == 1) gate.emplace(stream.native_handle());
    parent.barrier();
    world.set_timeout(1);
    // The late rank's host runs ahead, and waits for the others in its second call.
    const Error error =
        require_error(ErrorCode::timeout, {"all_reduce #2", "device of rank 1"}, [&] {
          const Request request = world.all_reduce(stream, sum.view(), Op::sum);
          if (world.rank() == 1) world.all_reduce(stream, sum.view(), Op::sum).wait();
          request.wait();
        });
    ENSURE(error.ranks() == Ranks{1});
  };
  on_vendor_threads(3, body);
  on_vendor_processes({.ranks = 3, .hosts = {0, 1, 1}}, body);
}

TEST_CASE("an abort releases the device from the vendor's library, and shrink works") {
  std::latch launched(2);
  std::latch released(2);
  on_vendor_threads(2, [&](Communicator& world) {
    ensure_sums(world);
    const Stream stream = world.device().create_stream();
    const VendorSum sum(world);
    std::optional<Gate> gate;
    if (world.rank() == 1) gate.emplace(stream.native_handle());
    world.all_reduce(stream, sum.view(), Op::sum);
    stream.native_handle();
    launched.arrive_and_wait();
    if (world.rank() == 1) world.abort("a test");
    const auto synchronize = [&] { stream.synchronize(); };
    if (world.rank() == 0) require_error(ErrorCode::aborted, {"rank 1: a test"}, synchronize);
    released.arrive_and_wait();
    gate.reset();
    if (world.rank() == 1) require_error(ErrorCode::aborted, {"rank 1: a test"}, synchronize);
    world = world.shrink();
    ENSURE(world.first_unfinished() == 2);
    ensure_sums(world);
  });
}

TEST_CASE("a failure of the vendor's library names its rank, and shrink works", "[vendor fault]") {
  const bool is_sim = std::getenv("TEST_DEVICE") == nullptr;
  for (const char* fault : {"link", "enqueue_collective", "reduce", "work"}) {
    on_each_process({2}, [&](int rank) {
      if (rank == 1) setenv("YOKE_SIM_FAULT", fault, 1);
      if (rank == 0) unsetenv("STAND_IN_NCCL_FAULT");
      Communicator world = join("120", vendor_device(rank));
      const VendorSum sum(world, 200'000);
      const Error error =
          require_error(ErrorCode::device_failed,
                        {"all_reduce", "rank 1 failed", is_sim ? fault : "remote process"},
                        [&] { world.all_reduce(sum.view(), Op::sum); });
      ENSURE(error.ranks() == Ranks{1});
      world = world.shrink();
      ensure_sums(world);
    });
    if (!is_sim) break;
  }
}

TEST_CASE("a call that a rank has finished before its error ends well on the others too") {
  on_vendor_threads(2, [](Communicator& parent) {
    for (int round = 0; round < 20; ++round) {
      Communicator world = parent.duplicate();
      ensure_sums(world);
      if (world.rank() == round % 2) world.abort("it is done");
    }
  });
}

TEST_CASE("if one rank can't have the vendor backend, all say why") {
  const std::vector<std::array<std::string, 3>> causes = {
      {"YOKE_SIM_FAULT", "create_communicator", "injected into create_communicator"},
      {"YOKE_SIM_FAULT", "progress", "injected into progress"},
      {"YOKE_SIM_MEMORY", "1M", "out of memory"},
      {"YOKE_SIM_THREADS", "serial", ""},
      {"YOKE_SIM_DISABLE", "collectives", ""}};
  for (const auto& cause : causes) {
    on_each_process({3}, [&](int rank) {
      if (rank == 1) setenv(cause[0].c_str(), cause[1].c_str(), 1);
      const Error error =
          require_error(ErrorCode::unsupported, {"YOKE_BACKEND", "rank 1", cause[2]},
                        [&] { join("120", vendor_device(rank)); });
      ENSURE(error.ranks() == Ranks{1});
    });
  }
}

TEST_CASE("a communicator without a device has the vendor backend from its first call on one") {
  on_each_process({.ranks = 2, .hosts = {0, 1}}, [](int rank) {
    const std::string own = vendor_device(rank);
    FileStore store(std::getenv("HOSTS_STORE"), "join");
    Communicator world = Communicator::from_store(store, rank, 2);
    require_all_reduce(world, DType::f32, Op::sum, 100);
    ENSURE(world.backend() == Backend::host);
    require_all_reduce(world, DType::f32, Op::sum, 100, {own});
    ensure_sums(world);
    require_all_reduce(world, DType::f32, Op::sum, 100);
  });
}

TEST_CASE("splits and plans work with the vendor backend, and one rank alone needs no library") {
  on_vendor_threads(3, [](Communicator& world) {
    Communicator part = world.split(world.rank() / 2, 0);
    ENSURE(part.backend() == (part.size() == 1 ? Backend::host : Backend::vendor));
    if (part.size() == 2) ensure_sums(part);

    const Stream stream = world.device().create_stream();
    const VendorSum sum(world);
    Plan plan(world);
    plan.all_reduce(stream, sum.view(), Op::sum);
    plan.distribute();
    for (int replay = 0; replay < 2; ++replay) {
      yoke::copy(sum.buffer.data(), sum.mine.data(), sum.mine.size());
      plan.replay();
      ENSURE(sum.has_the_trees_bits());
    }
  });
}
