// Long data between hosts is sent from the user's buffer and received into it, and a call that
// fails lets go of both.
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <future>
#include <numeric>

#include "fakes/cluster.hpp"
#include "support/collectives.hpp"
#include "support/hosts.hpp"

namespace yoke::test {
namespace {

constexpr std::size_t kLongBytes = 12 << 20;

// Over UCX's shared memory, as over RDMA, no piece can leave at once, and it goes by rendezvous.
// With short TCP segments none can leave at once either, but it is copied.
enum class Way { at_once, by_rendezvous, copied };

void on_hosts(Way way, Job job, const std::function<void(Communicator& world)>& body) {
  if (way == Way::by_rendezvous) job.hosts.clear();
  on_each_process(job, [&](int /*rank*/) {
    // This program has no libyoke beside which to find its plugins.
    setenv("YOKE_PLUGIN_PATH", std::filesystem::path(SIM_LIBRARY).parent_path().c_str(), 1);
    if (way == Way::copied) setenv("UCX_TCP_TX_SEG_SIZE", "12k", 1);
    if (way == Way::by_rendezvous) {
      setenv("YOKE_TRANSPORT", "ucx", 1);
      setenv("YOKE_INTERFACE", "lo", 1);
      setenv("UCX_TLS", "posix", 1);
      setenv("UCX_POSIX_ERROR_HANDLING", "y", 1);
      // An RDMA endpoint closes without its peer. This kind does so only if its queue has room.
      setenv("UCX_POSIX_FIFO_SIZE", "2048", 1);
      setenv("UCX_KEEPALIVE_INTERVAL", "1000s", 1);
    }
    Communicator world = join("60");
    body(world);
  });
}

class Pages {
 public:
  Pages()
      : data_(mmap(nullptr, kLongBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
                   0)) {}
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages() { munmap(data_, kLongBytes); }

  View view(int parts = 1) const {
    return {data_, kLongBytes / sizeof(int) / static_cast<std::size_t>(parts), DType::i32};
  }
  // From now on a touch ends the process, or if it is the kernel's, breaks the connection.
  void forbid() const { ENSURE(mprotect(data_, kLongBytes, PROT_NONE) == 0); }

 private:
  void* data_;
};

enum class Call { all_reduce, all_to_all, broadcast, all_gather, exchange };

struct LongBuffers {
  void run(Communicator& world, Call call) const {
    const int next = (world.rank() + 1) % world.size();
    const int previous = (world.rank() + world.size() - 1) % world.size();
    switch (call) {
      case Call::all_reduce: return world.all_reduce(input.view(), Op::max);
      case Call::all_to_all: return world.all_to_all(input.view(), output.view());
      case Call::broadcast: return world.broadcast(input.view(), 1);
      case Call::all_gather: return world.all_gather(input.view(world.size()), output.view());
      case Call::exchange: world.exchange({{input.view(), next}}, {{output.view(), previous}});
    }
  }
  void forbid() const {
    input.forbid();
    output.forbid();
  }

  Pages input;
  Pages output;
};

// Requires that no rank makes packets for more than that share of the call's data. Some is copied
// while an endpoint connects, and some terms while a rank sleeps, so it tries again. After a cut,
// TCP takes a second or more to try a connection again.
void require_share_in_packets(Communicator& world, Call call, double most = 0.02) {
  const LongBuffers buffers;
  double share = 1 + most;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  for (int is_late = 0; is_late == 0 && share > most;) {
    const std::uint64_t before = detail::Packet::bytes_made();
    buffers.run(world, call);
    share = static_cast<double>(detail::Packet::bytes_made() - before) / kLongBytes;
    world.all_reduce(View{&share, 1, DType::f64}, Op::max);
    is_late = std::chrono::steady_clock::now() > deadline ? 1 : 0;
    world.all_reduce(one(is_late), Op::max);
  }
  INFO("call " << static_cast<int>(call));
  REQUIRE(share <= most);
}

// Checks long sums on `world` until any rank is told to stop.
void keep_summing(Communicator& world, const std::atomic<bool>& stops) {
  std::vector<int> data(500000);
  for (int round = 0; data[0] == 0; ++round) {
    std::iota(data.begin(), data.end(), round);
    data[0] = stops ? 1 : 0;
    world.all_reduce(View{data.data(), data.size(), DType::i32}, Op::sum);
    int wrong = 0;
    for (int i = 1; i < std::ssize(data); i += 61) wrong += data[i] != world.size() * (round + i);
    ENSURE(wrong == 0);
  }
}

enum class Fault { abort, stop_and_abort, stop, cut };

// Both ranks repeat the call until rank 0 brings about the fault. Each then forbids its buffers,
// rank 0 before it lets the other go on. All the while, another communicator uses the same
// connection.
void require_buffers_let_go(Communicator& world, Call call, Fault fault) {
  INFO("call " << static_cast<int>(call) << ", fault " << static_cast<int>(fault));
  int process = getpid();
  world.broadcast(one(process), 1);
  Communicator failing = world.duplicate();
  const LongBuffers buffers;
  buffers.run(failing, call);

  std::atomic<bool> stops = false;
  auto bystander = std::async(std::launch::async, [&] { keep_summing(world, stops); });
  const bool aborts = fault == Fault::abort || fault == Fault::stop_and_abort;
  const bool is_stop = fault == Fault::stop || fault == Fault::stop_and_abort;
  std::atomic<int> calls = 0;
  std::atomic<bool> has_failed = false;
  auto cause = std::async(std::launch::async, [&] {
    if (world.rank() != 0) return;
    // A transfer keeps the timeout with which it began.
    if (!aborts) failing.set_timeout(0.3);
    const int earlier = calls;
    wait_until([&] { return calls > earlier + 1 || has_failed; });
    if (fault == Fault::cut) cut_off({1}, How::silently);
    if (is_stop) kill(process, SIGSTOP);
    wait_until([&] { return !is_stop || is_stopped(process); });
    if (aborts) failing.abort("enough");
  });
  require_error(aborts ? ErrorCode::aborted : ErrorCode::timeout, {}, [&] {
    for (;; ++calls) buffers.run(failing, call);
  });
  buffers.forbid();
  has_failed = true;
  cause.get();
  if (world.rank() == 0 && is_stop) kill(process, SIGCONT);
  if (world.rank() == 0 && fault == Fault::cut) mend();
  stops = true;
  bystander.get();

  if (aborts) {
    Communicator rest = failing.shrink();
    REQUIRE(rest.size() == 2);
    require_all_reduce(rest, DType::f32, Op::sum, 300000);
  }
  require_share_in_packets(world, Call::all_to_all);
}

}  // namespace

TEST_CASE("long messages between hosts aren't copied into packets", "[newest UCX]") {
  for (const Way way : {Way::at_once, Way::by_rendezvous}) {
    for (const Ranks& hosts : {Ranks{0, 1}, {0, 1, 2}}) {
      on_hosts(way, {.ranks = static_cast<int>(hosts.size()), .hosts = hosts}, [&](auto& world) {
        for (const Call call :
             {Call::all_to_all, Call::broadcast, Call::all_gather, Call::exchange})
          require_share_in_packets(world, call);
        // Only the terms of a reduction have no place of their own to arrive at.
        require_share_in_packets(world, Call::all_reduce, world.size() == 2 ? 1.02 : 0.69);
        require_random_calls(world, {"cpu", "malloc", "sim"}, 1, 15, 1000000);
      });
    }
  }
}

TEST_CASE("the packets that follow a revoked one aren't taken in its place") {
  detail::for_each_seed(25, [](unsigned seed) {
    constexpr auto kCollective = detail::TrafficClass::collective;
    detail::FakeCluster cluster(seed);
    cluster.on_send = [](detail::Packet& packet) {
      if (packet.payload().size() == 2) packet.header().kind = detail::PacketHeader::kRevoked;
    };
    const int other = cluster.rank_on_other_host(0);
    for (const std::size_t bytes : {1, 2, 3})
      cluster.group(0).transport.port()->send(kCollective, other, detail::Packet(bytes));
    cluster.run_for(detail::Seconds(0.5));
    detail::Port& port = *cluster.group(other).transport.port();
    ENSURE(port.take(kCollective, 0).payload().size() == 1);
    ENSURE(!port.take(kCollective, 0));
  });
}

TEST_CASE("two ranks reduce long data over TCP where it arrives", "[newest UCX]") {
  on_hosts(Way::at_once, {.ranks = 2, .hosts = {0, 1}},
           [](Communicator& world) { require_share_in_packets(world, Call::all_reduce, 0.5); });
}

TEST_CASE("TCP carries no rendezvous, since UCX can't close one safely", "[newest UCX]") {
  on_hosts(Way::copied, {.ranks = 2, .hosts = {0, 1}}, [](Communicator& world) {
    const LongBuffers buffers;
    for (int call = 0; call < 5; ++call) {
      const std::uint64_t before = detail::Packet::bytes_made();
      buffers.run(world, Call::all_to_all);
      REQUIRE(detail::Packet::bytes_made() - before >= kLongBytes / 2);
    }
  });
}

TEST_CASE(
    "a rank's exit doesn't wait for a peer that has ended, though the connection stays open") {
  on_hosts(Way::by_rendezvous, {.ranks = 2, .seconds = 50}, [](Communicator& world) {
    int process = getpid();
    world.broadcast(one(process), 1);
    world.barrier();
    if (world.rank() == 0) wait_until([&] { return kill(process, 0) != 0; });
  });
}

TEST_CASE("nothing touches the buffers of an aborted call, and other communicators go on",
          "[newest UCX]") {
  for (const Way way : {Way::at_once, Way::by_rendezvous}) {
    on_hosts(way, {.ranks = 2, .hosts = {0, 1}}, [](Communicator& world) {
      for (const Call call :
           {Call::all_reduce, Call::all_to_all, Call::broadcast, Call::exchange}) {
        require_buffers_let_go(world, call, Fault::abort);
        require_buffers_let_go(world, call, Fault::stop_and_abort);
      }
    });
  }
}

TEST_CASE("nothing touches the buffers of a call that timed out, when its peer or its link returns",
          "[newest UCX][full under sanitizers]") {
  for (const Way way : {Way::at_once, Way::by_rendezvous}) {
    on_hosts(way, {.ranks = 2, .hosts = {0, 1}}, [&](Communicator& world) {
      require_buffers_let_go(world, Call::all_to_all, Fault::stop);
      require_buffers_let_go(world, Call::exchange, way == Way::at_once ? Fault::cut : Fault::stop);
    });
  }
}

TEST_CASE("nothing touches the buffers of a call in which a rank died, and the rest go on",
          "[newest UCX][full under sanitizers]") {
  for (const Way way : {Way::at_once, Way::by_rendezvous}) {
    for (const Call call : {Call::all_to_all, Call::exchange}) {
      // A killed rank can block a queue in UCX's shared memory that a third rank also sends to.
      const Ranks hosts = way == Way::at_once ? Ranks{0, 1, 2} : Ranks{0, 1};
      const Job job{.ranks = static_cast<int>(hosts.size()), .lost = 1, .hosts = hosts};
      on_hosts(way, job, [&](Communicator& world) {
        const LongBuffers buffers;
        buffers.run(world, call);
        world.barrier();
        if (world.rank() == world.size() - 1) raise_after(SIGKILL, 20000);
        require_error(ErrorCode::peer_failed, {}, [&] {
          for (;;) buffers.run(world, call);
        });
        buffers.forbid();
        Communicator rest = world.shrink();
        require_all_reduce(rest, DType::f32, Op::sum, 1000000);
        if (rest.size() > 1) require_share_in_packets(rest, Call::all_to_all);
      });
    }
  }
}

}  // namespace yoke::test
