// Deaths, stops and cuts, with network namespaces as hosts.
#include <spawn.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "support/hosts.hpp"
#include "support/memory.hpp"
#include "support/sockets.hpp"
#include "support/workload.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// The namespaces share this clock.
double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Job job_on(const Ranks& hosts, int lost = 0) {
  return {.ranks = static_cast<int>(hosts.size()), .lost = lost, .hosts = hosts};
}

Ranks all_but(int size, int rank) {
  Ranks rest;
  for (int other = 0; other < size; ++other) {
    if (other != rank) rest.push_back(other);
  }
  return rest;
}

void kill_on_hosts(unsigned seed, int rounds) {
  const std::vector<Ranks> layouts = {{0, 1}, {0, 0, 1, 1}, {0, 1, 2}, {0, 1, 1, 2, 0}};
  std::mt19937 random(seed);
  for (int round = 0; round < rounds; ++round) {
    const Ranks& hosts = layouts[round % layouts.size()];
    const auto victim = static_cast<int>(random() % hosts.size());
    const long delay = 1 + static_cast<long>(random() % 50000);
    const unsigned calls = random();
    on_each_rank(job_on(hosts, 1), [&](Communicator& world) {
      Workload workload(std::array{"malloc", "cpu", "sim"}[round % 3]);
      world.barrier();
      if (world.rank() == victim) raise_after(SIGKILL, delay);
      REQUIRE(workload.until_failure(world, ErrorCode::peer_failed, calls).ranks() ==
              Ranks{victim});
      Communicator rest = world.shrink();
      REQUIRE(rest.parent_ranks() == all_but(world.size(), victim));
      REQUIRE(rest.first_unfinished() <= workload.collectives() + 2);
      require_all_reduce(rest, DType::f32, Op::sum, 100000);
    });
  }
}

void die_once_connected(std::size_t connections) {
  wait_until([&] { return OwnSockets().connected.size() >= connections; });
  raise(SIGKILL);
}

// The victim dies as soon as it has a connection or a few, and each of the others exits at its
// error.
void kill_while_joining(unsigned seed, int rounds) {
  std::mt19937 random(seed);
  for (int round = 0; round < rounds; ++round) {
    constexpr int kRanks = 4;
    const auto victim = static_cast<int>(random() % kRanks);
    const std::size_t connections = 1 + random() % 8;
    on_each_process({.ranks = kRanks, .lost = 1}, [&](int rank) {
      setenv("YOKE_TRANSPORT", "ucx", 1);
      if (rank == victim) std::thread(die_once_connected, connections).detach();
      const Error error = require_error(ErrorCode::peer_failed, {}, [] {
        for (Communicator world = join();;) world.barrier();
      });
      INFO(error.what());
      REQUIRE(error.ranks() == Ranks{victim});
    });
  }
}

// `cut_hosts` are the hosts beyond the cut, and `winners` the side that goes on.
void require_one_side_goes_on(const Ranks& hosts, const Ranks& cut_hosts, How how,
                              const Ranks& winners) {
  on_each_rank(job_on(hosts), [&](Communicator& world) {
    constexpr double kTimeout = 3;
    const auto wins = [&](int rank) { return std::ranges::binary_search(winners, rank); };
    Ranks across;
    for (int rank = 0; rank < world.size(); ++rank) {
      if (wins(rank) != wins(world.rank())) across.push_back(rank);
    }
    require_all_reduce(world, DType::f32, Op::sum, 100000);
    meet("before");
    if (world.rank() == 0) cut_off(cut_hosts, how);
    meet("cut");

    world.set_timeout(kTimeout);
    const double start = seconds_now();
    const Error error =
        require_error(ErrorCode::timeout, {"cannot be reached"}, [&] { world.barrier(); });
    REQUIRE(seconds_now() - start < kTimeout);
    REQUIRE(error.ranks() == across);
    if (wins(world.rank())) {
      Communicator rest = world.shrink();
      rest.set_timeout(120);
      REQUIRE(rest.parent_ranks() == winners);
      require_all_reduce(rest, DType::f32, Op::sum, 100000);
    } else {
      world.set_timeout(600);
      require_error(ErrorCode::timeout, {"no majority"}, [&] { std::ignore = world.shrink(); });
    }
    meet("after");
  });
}

// With a timeout beyond the job's deadline, so that nothing can wait for it.
void on_each_rank_without_timeout(Job job, const std::function<void(Communicator& world)>& body) {
  job.seconds = 60;
  on_each_rank(job, [&](Communicator& world) {
    world.set_timeout(600);
    require_all_reduce(world, DType::f32, Op::sum, 100000);
    meet("ready");
    body(world);
  });
}

}  // namespace

TEST_CASE("a rank killed on another host is named within a second, and the rest go on") {
  const std::vector<std::pair<Ranks, int>> cases = {
      {{0, 0, 1, 1}, 2}, {{0, 0, 1, 1}, 1}, {{0, 0, 0, 1, 2, 2}, 3}, {{0, 1, 2, 3, 4, 5, 6, 7}, 0}};
  for (const auto& [hosts, number] : cases) {
    const int victim = number;
    on_each_rank(job_on(hosts, 1), [&](Communicator& world) {
      world.barrier();
      meet("ready");
      if (world.rank() == victim) {
        leave_note("death", std::to_string(seconds_now()));
        raise(SIGKILL);
      }
      const Error error = require_error(ErrorCode::peer_failed, {"died"}, [&] { world.barrier(); });
      const double heard = seconds_now();
      REQUIRE(error.ranks() == Ranks{victim});
      REQUIRE(heard - std::stod(await_note("death")) < 1);
      Communicator rest = world.shrink();
      REQUIRE(rest.parent_ranks() == all_but(world.size(), victim));
      require_random_calls(rest, {"cpu"}, 1, 5, 300000);
    });
  }
}

TEST_CASE("a rank of any host that is killed at a random moment is named",
          "[full under sanitizers]") {
  kill_on_hosts(1, 8);
}
TEST_CASE("120 rounds of kills across hosts", "[full]") { kill_on_hosts(2, 120); }

TEST_CASE("a rank's children don't hide its death from other hosts", "[newest UCX]") {
  on_each_rank(job_on({0, 1}, 1), [](Communicator& world) {
    world.barrier();
    if (world.rank() == 1) {
      const int forked = fork();
      if (forked == 0) pause();
      std::array<const char*, 3> words = {"sleep", "100", nullptr};
      int spawned = 0;
      REQUIRE(posix_spawnp(&spawned, words[0], nullptr, nullptr, const_cast<char**>(words.data()),
                           environ) == 0);
      raise(SIGKILL);
    }
    world.set_timeout(10);
    REQUIRE(require_error(ErrorCode::peer_failed, {"died"}, [&] { world.barrier(); }).ranks() ==
            Ranks{1});
  });
}

TEST_CASE("a rank that leaves is named across hosts only if it is still needed") {
  on_each_rank(job_on({0, 1, 2}), [](Communicator& world) {
    require_broadcast(world, 8 << 20, 2);
    if (world.rank() == 2) return;
    REQUIRE(require_error(ErrorCode::peer_failed, {"left"}, [&] { world.barrier(); }).ranks() ==
            Ranks{2});
    REQUIRE(world.shrink().size() == 2);
  });
}

TEST_CASE("a rank that never makes the call is named across hosts, with its last collective") {
  on_each_rank(job_on({0, 0, 1, 1}), [](Communicator& world) {
    world.barrier();
    world.set_timeout(1.5);
    if (world.rank() == 3) await_note("gave up");
    REQUIRE(require_error(ErrorCode::timeout, {"rank 3 last finished #1"}, [&] {
              world.barrier();
            }).ranks() == Ranks{3});
    // Until its own host knows of the error, the late rank could still complete the barrier there.
    if (world.rank() == 2) leave_note("gave up");
    meet("done");
  });
}

TEST_CASE("a stopped rank is named and dropped across hosts, though it leads its host",
          "[full under sanitizers]") {
  for (const Ranks& hosts : {Ranks{0, 0, 1, 1}, {0, 0, 1}}) {
    on_each_rank(job_on(hosts, 1), [](Communicator& world) {
      world.barrier();
      meet("ready");
      if (world.rank() == 2) raise(SIGSTOP);
      world.set_timeout(3);
      REQUIRE(require_error(ErrorCode::timeout, {}, [&] { world.barrier(); }).ranks() == Ranks{2});
      Communicator rest = world.shrink();
      rest.set_timeout(120);
      REQUIRE(rest.parent_ranks() == all_but(world.size(), 2));
      require_all_reduce(rest, DType::f32, Op::sum, 100000);
    });
  }
}

TEST_CASE(
    "after a silent cut the ranks beyond it are named in time, and only the larger side goes on",
    "[full under sanitizers]") {
  require_one_side_goes_on({0, 1, 1, 2}, {0}, How::silently, {1, 2, 3});
}
TEST_CASE("after a cut down the middle, only the side with rank 0 goes on",
          "[full under sanitizers]") {
  require_one_side_goes_on({0, 0, 1, 1}, {1}, How::silently, {0, 1});
}
TEST_CASE("a host whose link goes down is named in time, and doesn't go on alone",
          "[full under sanitizers]") {
  require_one_side_goes_on({0, 1, 2}, {2}, How::link_down, {0, 1});
}

TEST_CASE("after a reset only one side goes on, and the other learns why without a timeout",
          "[full under sanitizers]") {
  for (const bool refuses : {false, true}) {
    on_each_rank_without_timeout(job_on({0, 1}), [&](Communicator& world) {
      // As behind a firewall, the watcher's next connection is reset too. UCX's listener, which has
      // no keep-alive, is left alone.
      for (const OwnSocket& port : OwnSockets().listening) {
        if (refuses && port.option(SOL_SOCKET, SO_KEEPALIVE) != 0)
          shutdown(port.descriptor, SHUT_RD);
      }
      meet("refusing");
      if (world.rank() == 0) cut_off({0, 1}, How::reset);
      meet("cut");
      const Error error =
          require_error(ErrorCode::timeout, {"the connection broke"}, [&] { world.barrier(); });
      REQUIRE(error.ranks() == Ranks{1 - world.rank()});
      if (world.rank() == 0) {
        REQUIRE(world.shrink().size() == 1);
      } else {
        require_error(ErrorCode::timeout, {"no majority without rank 0"},
                      [&] { std::ignore = world.shrink(); });
      }
      meet("after");
    });
  }
}

TEST_CASE("the end of the side that went on after a reset doesn't let the other go on") {
  on_each_rank_without_timeout(job_on({0, 1}), [](Communicator& world) {
    if (world.rank() == 0) {
      leave_note("process", std::to_string(getpid()));
      cut_off({0}, How::reset);
    }
    meet("cut");
    require_error(ErrorCode::timeout, {"cannot be reached"}, [&] { world.barrier(); });
    meet("failed");
    if (world.rank() == 0) {
      REQUIRE(world.shrink().size() == 1);
      return;
    }
    const int process = std::stoi(await_note("process"));
    wait_until([&] { return kill(process, 0) != 0; });
    require_error(ErrorCode::timeout, {"no majority"}, [&] { std::ignore = world.shrink(); });
  });
}

TEST_CASE("connections that a live rank closes in order are no death") {
  on_each_rank_without_timeout(job_on({0, 1}), [](Communicator& world) {
    if (world.rank() == 0) {
      for (const OwnSocket& socket : OwnSockets().connected) shutdown(socket.descriptor, SHUT_RDWR);
    }
    meet("closed");
    require_error(ErrorCode::timeout, {"cannot be reached"}, [&] { world.barrier(); });
    meet("after");
  });
}

TEST_CASE("after a reset between two ranks that both reach a third, shrink keeps one of them") {
  on_each_rank_without_timeout(job_on({0, 1, 2}), [](Communicator& world) {
    if (world.rank() == 1) {
      const std::string command = "ss -K -t dst " + address_of_host(2) + " >/dev/null 2>&1";
      REQUIRE(std::system(command.c_str()) == 0);
    }
    meet("cut");
    require_error(ErrorCode::timeout, {"cannot be reached"}, [&] {
      if (world.rank() != 0) world.recv({}, 3 - world.rank());
      world.barrier();
    });
    if (world.rank() == 2) {
      require_error(ErrorCode::failed_precondition, {"lost a connection", "ranks 0 and 1 went on"},
                    [&] { std::ignore = world.shrink(); });
    } else {
      Communicator rest = world.shrink();
      REQUIRE(rest.parent_ranks() == Ranks{0, 1});
      require_all_reduce(rest, DType::f32, Op::sum, 100000);
    }
    meet("after");
  });
}

TEST_CASE("a rank that is killed after a long stop is known to be dead",
          "[full under sanitizers]") {
  on_each_rank_without_timeout(job_on({0, 1}, 1), [](Communicator& world) {
    if (world.rank() == 0) {
      raise_after(SIGKILL, 6'000'000);
      raise(SIGSTOP);
    }
    REQUIRE(require_error(ErrorCode::peer_failed, {"died"}, [&] { world.barrier(); }).ranks() ==
            Ranks{0});
    REQUIRE(world.shrink().parent_ranks() == Ranks{1});
  });
}

TEST_CASE("one rank goes on when all three of another host are killed") {
  on_each_rank_without_timeout(job_on({0, 0, 0, 1}, 3), [](Communicator& world) {
    if (world.rank() != 3) raise(SIGKILL);
    require_error(ErrorCode::peer_failed, {"died"}, [&] { world.barrier(); });
    REQUIRE(world.shrink().parent_ranks() == Ranks{3});
  });
}

TEST_CASE("a rank that is killed while the job joins over UCX is the one that is named",
          "[full under sanitizers]") {
  kill_while_joining(1, 12);
}
TEST_CASE("300 rounds of kills while joining", "[full]") { kill_while_joining(2, 300); }

TEST_CASE("a rank that exits during a cut waits until its last packet has arrived",
          "[full under sanitizers]") {
  on_each_rank_without_timeout(job_on({0, 1}), [](Communicator& world) {
    int value = 1;
    if (world.rank() == 0) {
      leave_note("process", std::to_string(getpid()));
      await_note("cut");
      world.recv(one(value), 1);
      return;
    }
    const Request send = world.start_send(one(value), 0);
    check_peer_health(world, 0, 30);
    cut_off({1}, How::silently);
    leave_note("cut");
    require_error(ErrorCode::timeout, {}, [&] { check_peer_health(world, 0, 3); });
    REQUIRE(kill(std::stoi(await_note("process")), 0) == 0);
    mend();
    send.wait();
  });
}

TEST_CASE("a call outlasts a cut that is mended within the timeout") {
  on_each_rank(job_on({0, 1}), [](Communicator& world) {
    Communicator probe = world.duplicate();
    world.barrier();
    meet("before");
    if (world.rank() == 0) cut_off({1}, How::silently);
    meet("cut");
    int value = 1;
    const Stream stream = device("cpu").create_stream();
    const Request request = world.all_reduce(stream, one(value), Op::sum);
    require_error(ErrorCode::timeout, {}, [&] { check_peer_health(probe, 1 - world.rank(), 1); });
    REQUIRE(!request.ready());
    meet("tried");
    if (world.rank() == 0) mend();
    request.wait();
    REQUIRE(value == 2);
  });
}
