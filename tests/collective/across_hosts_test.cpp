// Every operation, with network namespaces as hosts.
#include <unistd.h>

#include "support/collectives.hpp"
#include "support/hosts.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

void on_hosts(const Ranks& hosts, const Body& body) {
  on_each_rank({.ranks = static_cast<int>(hosts.size()), .hosts = hosts}, body);
}

void require_calls_on(const Ranks& hosts, unsigned seed, int calls) {
  on_hosts(hosts, [&](Communicator& world) {
    require_random_calls(world, {"cpu", "malloc"}, seed, calls, 1500000);
    require_random_calls(world, {"cpu"}, seed + 1, 2 * calls, 100000);
  });
}

}  // namespace

TEST_CASE("random calls give the reference's bits on 2 hosts of 2", "[full under TSan]") {
  require_calls_on({0, 0, 1, 1}, 1, 40);
}
TEST_CASE("random calls give the reference's bits on 3 uneven hosts", "[full under TSan]") {
  require_calls_on({0, 0, 0, 1, 2, 2}, 3, 30);
}
TEST_CASE("random calls give the reference's bits on 8 hosts of 1", "[full under TSan]") {
  require_calls_on({0, 1, 2, 3, 4, 5, 6, 7}, 5, 20);
}
TEST_CASE("random calls give the reference's bits with ranks placed round-robin",
          "[full under TSan]") {
  require_calls_on({0, 1, 0, 1, 0}, 7, 30);
}
TEST_CASE("many more random calls across hosts", "[full]") {
  for (unsigned seed = 10; seed < 20; seed += 2) {
    for (const Ranks& hosts : {Ranks{0, 1}, {0, 1, 2}, {0, 0, 1, 1}, {0, 1, 1, 1, 1, 2, 0}}) {
      require_calls_on(hosts, seed, 100);
    }
  }
}

TEST_CASE("messages longer than a connection's window cross hosts whole", "[full under TSan]") {
  on_hosts({0, 1},
           [](Communicator& world) { require_random_calls(world, {"cpu"}, 3, 25, 20 << 20); });
}

TEST_CASE("two hosts of one rank reduce in slices, and find a mismatch in the first") {
  on_hosts({0, 1}, [](Communicator& world) {
    const Placement placement{world.rank() == 0 ? "sim" : "cpu"};
    for (const std::size_t count : {31744, 31745, 63489, 700001}) {
      require_all_reduce(world, DType::f32, Op::sum, count, placement);
      require_all_reduce(world, DType::bf16, Op::avg, count, {"malloc", "cpu", 2});
    }
    const Data before = random_elements(DType::f32, 400001, world.rank());
    const Placed buffer("cpu", before);
    require_error(ErrorCode::mismatch, {"rank 1 passed 400001"}, [&] {
      world.all_reduce({buffer.data(), 400000 + world.rank(), DType::f32}, Op::sum);
    });
    REQUIRE(difference(DType::u8, before, buffer.read()) == "");
  });
}

TEST_CASE("device memory of several plugins crosses hosts") {
  setenv("YOKE_SIM_DELAY", "20", 1);
  load_plugin(MINIMAL_LIBRARY);
  on_each_process({.ranks = 3, .hosts = {0, 1, 1}}, [](int rank) {
    const std::string own = std::array{"sim", "minimal", "sim:1"}[rank];
    Communicator world = join("120", own);
    require_random_calls(world, {own, own, "pinned"}, 1, 40, 1200000);
  });
}

TEST_CASE("split makes communicators within a host and across hosts") {
  on_hosts({0, 0, 1, 1}, [](Communicator& world) {
    Communicator within_host = world.split(world.rank() / 2);
    Communicator across_hosts = world.split(world.rank() % 2, -world.rank());
    Communicator all = world.duplicate();
    REQUIRE(within_host.rank() == world.rank() % 2);
    REQUIRE(across_hosts.rank() == 1 - world.rank() / 2);
    for (Communicator* one : {&within_host, &across_hosts, &all, &world}) {
      require_random_calls(*one, {"cpu"}, 1, 10, 500000);
    }
    if (world.rank() == 0) across_hosts.abort("enough");
    if (world.rank() % 2 == 0)
      require_error(ErrorCode::aborted, {"enough"}, [&] { across_hosts.barrier(); });
    if (world.rank() % 2 == 1) across_hosts.barrier();
    world.barrier();
  });
}

TEST_CASE("keyed transfers cross hosts, and so do their cancellations and aborts") {
  on_hosts({0, 1}, [](Communicator& world) {
    const bool posts = world.rank() == 0;
    Rendezvous step(world, 1);
    const auto transfer = [&](const char* key, View view, const std::stop_token& stop = {}) {
      return posts ? step.post_to_peer(1, key, view, stop)
                   : step.recv_from_peer(0, key, view, stop);
    };
    for (const int first : {0, 1}) {
      for (const std::size_t bytes : {0, 4, 6000001}) {
        const Data data = long_data(DType::u8, bytes, first);
        const Placed buffer("sim", posts ? data : Data(bytes));
        Request request;
        if (world.rank() == first) request = transfer("k", {buffer.data(), bytes, DType::u8});
        world.barrier();
        if (world.rank() != first) request = transfer("k", {buffer.data(), bytes, DType::u8});
        request.wait();
        REQUIRE(difference(DType::u8, data, buffer.read()) == "");
      }
    }

    std::array<int, 2> values{};
    require_error(ErrorCode::mismatch, {"\"odd\""},
                  [&] { transfer("odd", {values.data(), posts ? 1U : 2U, DType::i32}).wait(); });
    std::stop_source stop;
    const Request cancelled = transfer(posts ? "a" : "b", one(values[0]), stop.get_token());
    const Request aborted = transfer(posts ? "c" : "d", one(values[1]));
    stop.request_stop();
    require_error(ErrorCode::cancelled, {}, [&] { cancelled.wait(); });
    check_peer_health(world, 1 - world.rank(), 60);
    world.barrier();
    if (posts) step.start_abort({ErrorCode::aborted, "bad step"});
    require_error(ErrorCode::aborted, {"bad step"}, [&] { aborted.wait(); });
    world.barrier();
  });
}

TEST_CASE("a mismatch across hosts is named on every rank, and no output is written") {
  on_hosts({0, 0, 1, 2}, [](Communicator& world) {
    for (const auto& [usual, odd] :
         {std::pair<std::size_t, std::size_t>{3, 4}, {3, 400000}, {400000, 3}, {400000, 400001}}) {
      const Data before = random_elements(DType::f32, 400001, world.rank());
      const Placed buffer("cpu", before);
      const View view{buffer.data(), world.rank() == 1 ? odd : usual, DType::f32};
      const Error error = require_error(ErrorCode::mismatch,
                                        {"count", "rank 1 passed " + std::to_string(odd) + " "},
                                        [&] { world.all_reduce(view, Op::sum); });
      REQUIRE(error.ranks() == Ranks{1});
      REQUIRE(difference(DType::u8, before, buffer.read()) == "");
      world = world.shrink();
      REQUIRE(world.size() == 4);
    }

    Data input(8);
    Data output(8);
    const Counts expected = {1, 1, 1, world.rank() == 0 ? 2U : 1U};
    require_error(ErrorCode::mismatch, {"rank 3", "rank 0"}, [&] {
      world.all_to_all({input.data(), 4, DType::u8}, {output.data(), 3 + expected[3], DType::u8},
                       {1, 1, 1, 1}, expected);
    });
  });
}

TEST_CASE("one rank's bad argument is named on other hosts, and that of all changes nothing") {
  on_hosts({0, 1, 1}, [](Communicator& world) {
    int value = 1;
    require_error(ErrorCode::invalid_argument, {"root"}, [&] { world.broadcast(one(value), 9); });
    world.all_reduce(one(value), Op::sum);
    REQUIRE(value == 3);
    REQUIRE(require_error(ErrorCode::invalid_argument, {"root"}, [&] {
              world.broadcast(one(value), world.rank() == 2 ? 9 : 0);
            }).ranks() == Ranks{2});
    REQUIRE(world.shrink().size() == 3);
  });
}

TEST_CASE("hosts with one name are told apart") {
  on_each_process({.ranks = 4, .hosts = {0, 1, 0, 1}}, [](int /*rank*/) {
    REQUIRE(sethostname("same", 4) == 0);
    meet("named");
    Communicator world = join();
    require_all_reduce(world, DType::f32, Op::sum, 1 << 18);
    REQUIRE(bytes_sent() > 1 << 19);
  });
}

TEST_CASE("a long all_reduce sends its bytes once for each of two hosts, not for each rank",
          "[full under TSan]") {
  on_hosts({0, 0, 0, 0, 1, 1, 1, 1}, [](Communicator& world) {
    constexpr long kCount = 1 << 20;
    require_all_reduce(world, DType::f32, Op::sum, kCount);
    meet("warm");
    const long before = bytes_sent();
    meet("counted");
    require_all_reduce(world, DType::f32, Op::sum, kCount);
    meet("done");
    REQUIRE(bytes_sent() - before >= 4 * kCount);
    REQUIRE(bytes_sent() - before <= 4 * kCount * 12 / 10);
  });
}

TEST_CASE("packets on both sides of the longest short one arrive whole, and in order") {
  on_hosts({0, 1}, [](Communicator& world) {
    for (std::size_t bytes = 1850; bytes < 2100; ++bytes)
      require_all_reduce(world, DType::u8, Op::max, bytes);

    // In a burst, most short packets find no receive posted, and longer ones overtake them.
    std::vector<std::vector<std::uint8_t>> sent;
    for (int message = 0; message < 300; ++message)
      sent.emplace_back(message % 3 == 0 ? 1850 + message : 1, static_cast<std::uint8_t>(message));
    auto received = sent;
    std::vector<Send> sends;
    std::vector<Recv> recvs;
    for (std::size_t i = 0; i < sent.size(); ++i) {
      std::ranges::fill(received[i], ~sent[i][0]);
      sends.push_back({{sent[i].data(), sent[i].size(), DType::u8}, 1 - world.rank()});
      recvs.push_back({{received[i].data(), received[i].size(), DType::u8}, 1 - world.rank()});
    }
    world.exchange(sends, recvs);
    ENSURE(received == sent);
  });
}
