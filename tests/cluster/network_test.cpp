// When a job uses the network, on which interface, and whom it lets in.
#include <arpa/inet.h>
#include <sys/socket.h>

#include <filesystem>
#include <random>

#include "base/handles.hpp"
#include "support/collectives.hpp"
#include "support/file_store.hpp"
#include "support/hosts.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// This process's own IPv4 sockets, in the network's byte order.
struct OwnSockets {
  OwnSockets() {
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
      const int descriptor = std::stoi(entry.path().filename());
      sockaddr_storage name{};
      socklen_t length = sizeof name;
      if (getsockname(descriptor, reinterpret_cast<sockaddr*>(&name), &length) != 0) continue;
      if (name.ss_family != AF_INET && name.ss_family != AF_INET6) continue;
      int listens = 0;
      length = sizeof listens;
      getsockopt(descriptor, SOL_SOCKET, SO_ACCEPTCONN, &listens, &length);
      (listens != 0 ? listening : connected).push_back(reinterpret_cast<sockaddr_in&>(name));
    }
  }
  std::vector<sockaddr_in> listening;
  std::vector<sockaddr_in> connected;
};

}  // namespace

TEST_CASE("a job on one host opens no port and loads no UCX") {
  on_each_rank({2}, [](Communicator& world) {
    require_random_calls(world, {"cpu"}, 1, 10, 100000);
    const OwnSockets sockets;
    REQUIRE(sockets.listening.size() + sockets.connected.size() == 0);
    REQUIRE(mappings("libuc") == 0);
  });
}

TEST_CASE("YOKE_TRANSPORT forces UCX on one host, on the interface that YOKE_INTERFACE names") {
  on_each_process({3}, [](int /*rank*/) {
    setenv("YOKE_TRANSPORT", "ucx", 1);
    setenv("YOKE_INTERFACE", "lo", 1);
    Communicator world = join();
    require_random_calls(world, {"cpu"}, 1, 20, 1000000);
    const OwnSockets sockets;
    REQUIRE(sockets.listening.size() == 1);
    REQUIRE(sockets.listening[0].sin_addr.s_addr == htonl(INADDR_LOOPBACK));
    REQUIRE(sockets.connected.size() >= 2);
    world.barrier();
  });
}

TEST_CASE("a transport or an interface that doesn't exist is named on every rank") {
  on_each_process({.ranks = 2, .hosts = {0, 1}}, [](int rank) {
    if (rank == 1) setenv("YOKE_TRANSPORT", "pigeon", 1);
    require_error(ErrorCode::invalid_argument, {"rank 1", "pigeon", "auto or ucx"}, [] { join(); });
    unsetenv("YOKE_TRANSPORT");
    if (rank == 1) setenv("YOKE_INTERFACE", "eth7", 1);
    require_error(ErrorCode::unavailable, {"rank 1", "YOKE_INTERFACE=eth7"}, [] { join(); });
  });
}

TEST_CASE("hosts that can't reach each other on their interface say so when they join") {
  on_each_process({.ranks = 2, .hosts = {0, 1}}, [](int /*rank*/) {
    setenv("YOKE_INTERFACE", "lo", 1);
    require_error(ErrorCode::peer_failed, {"cannot reach", "YOKE_INTERFACE"}, [] { join("20"); });
  });
}

TEST_CASE("a rank that doesn't lead its host connects only once it has data for another") {
  on_each_rank({.ranks = 4, .hosts = {0, 0, 1, 1}}, [](Communicator& world) {
    const bool leads = world.rank() % 2 == 0;
    require_all_reduce(world, DType::f32, Op::sum, 10);
    REQUIRE(OwnSockets().connected.empty() != leads);
    meet("counted");
    require_all_reduce(world, DType::f32, Op::sum, 1000000);
    REQUIRE(!OwnSockets().connected.empty());
    meet("done");
  });
}

TEST_CASE("strangers that connect and say nothing, or garbage, don't disturb a job") {
  on_each_rank({.ranks = 2, .hosts = {0, 1}}, [](Communicator& world) {
    std::mt19937 random(world.rank());
    std::vector<detail::Descriptor> strangers;
    for (const sockaddr_in& port : OwnSockets().listening) {
      for (const std::size_t bytes : {0, 1, 7, 8, 9, 100, 100000, 0, 5, 64}) {
        detail::Descriptor stranger(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        REQUIRE(connect(stranger.get(), reinterpret_cast<const sockaddr*>(&port), sizeof port) ==
                0);
        const Data garbage = random_elements(DType::u8, bytes, random());
        send(stranger.get(), garbage.data(), bytes, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (random() % 2 == 0) strangers.push_back(std::move(stranger));
      }
    }
    REQUIRE(!strangers.empty());
    require_random_calls(world, {"cpu"}, 1, 30, 1000000);
  });
}

TEST_CASE("a process that has a rank's address but not its secret is turned away") {
  // Spoils the secret, which follows the incarnation, in all that it hands out.
  class Spoiler final : public KeyValueStore {
   public:
    Spoiler(KeyValueStore& store, std::uint64_t incarnation)
        : store_(store), mark_(reinterpret_cast<char*>(&incarnation), sizeof incarnation) {}
    void set(const std::string& key, const std::string& value) override { store_.set(key, value); }
    std::optional<std::string> get(const std::string& key, double seconds) override {
      auto value = store_.get(key, seconds);
      if (const auto at = value.value_or("").find(mark_); value && at != std::string::npos) {
        (*value)[at + mark_.size()] ^= 1;
      }
      return value;
    }

   private:
    KeyValueStore& store_;
    std::string mark_;
  };

  on_each_process({.ranks = 3, .hosts = {0, 1, 2}}, [](int rank) {
    const char* folder = std::getenv("HOSTS_STORE");
    REQUIRE(folder != nullptr);
    FileStore job(folder, "job");
    FileStore other(folder, "other");
    const auto try_other = [](KeyValueStore& store, int number) {
      setenv("YOKE_TIMEOUT", "4", 1);
      require_error(ErrorCode::timeout, {"cannot reach"},
                    [&] { Communicator::from_store(device("cpu"), store, number, 2); });
    };
    if (rank == 2) {
      Spoiler spoiler(other, std::stoull(await_note("incarnation")));
      return try_other(spoiler, 1);
    }
    Communicator world = Communicator::from_store(device("cpu"), job, rank, 2);
    if (rank == 0) {
      leave_note("incarnation", std::to_string(peer_of(world, 0).incarnation));
      try_other(other, 0);
    }
    require_random_calls(world, {"cpu"}, 1, 10, 1000000);
  });
}
