// When a job uses the network, on which interface, and whom it lets in.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <fstream>
#include <numeric>
#include <random>

#include "base/format.hpp"
#include "os/handles.hpp"
#include "support/collectives.hpp"
#include "support/file_store.hpp"
#include "support/hosts.hpp"
#include "support/memory.hpp"
#include "support/sockets.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// Gives this host an interface to a network that the job's hosts share but that joins none of them.
void add_dead_end(const std::string& name, const std::string& address) {
  const std::string command = fmt::format(
      "PATH=$PATH:/usr/sbin:/sbin; ip link add {0} type veth peer name {0}end && ip link set "
      "{0}end "
      "up && ip address add {1}/24 dev {0} && ip link set {0} up",
      name, address);
  REQUIRE(std::system(command.c_str()) == 0);
  wait_until([&] {
    std::string state;
    std::ifstream("/sys/class/net/" + name + "/operstate") >> state;
    return state == "up";
  });
}

void require_listens_only_on(const std::string& address) {
  const OwnSockets sockets;
  REQUIRE(!sockets.listening.empty());
  for (const OwnSocket& socket : sockets.listening) {
    REQUIRE(inet_ntoa(socket.address.sin_addr) == address);
  }
}

void require_join_cannot_reach(KeyValueStore& store, int rank) {
  setenv("YOKE_TIMEOUT", "4", 1);
  require_error(ErrorCode::timeout, {"cannot reach"},
                [&] { Communicator::from_store(device("cpu"), store, rank, 2); });
}

}  // namespace

TEST_CASE("a job on one host opens no port and loads no UCX") {
  on_each_rank({2}, [](Communicator& world) {
    require_random_calls(world, {"cpu"}, 1, 10, 100000);
    const OwnSockets sockets;
    REQUIRE(sockets.listening.size() + sockets.connected.size() == 0);
    REQUIRE(mappings("libuc") == 0);
  });
}

TEST_CASE("YOKE_TRANSPORT forces UCX on one host, where it listens on loopback alone") {
  on_each_process({.ranks = 3, .hosts = {0, 0, 0}}, [](int /*rank*/) {
    setenv("YOKE_TRANSPORT", "ucx", 1);
    Communicator world = join();
    require_random_calls(world, {"cpu"}, 1, 20, 1000000);
    require_listens_only_on("127.0.0.1");
    REQUIRE(OwnSockets().connected.size() >= 2);
    world.barrier();
  });
}

TEST_CASE("YOKE_INTERFACE and UCX_NET_DEVICES name the interface") {
  for (const char* variable : {"YOKE_INTERFACE", "UCX_NET_DEVICES"}) {
    on_each_process({.ranks = 2, .hosts = {0, 0}}, [&](int /*rank*/) {
      setenv("YOKE_TRANSPORT", "ucx", 1);
      setenv(variable, "eth0", 1);
      Communicator world = join();
      require_listens_only_on(address_of_host(0));
      world.barrier();
    });
  }
}

TEST_CASE("hosts listen only on the interface that joins them", "[newest UCX]") {
  const Ranks hosts = {0, 0, 1, 1, 2};
  on_each_process({.ranks = 5, .hosts = hosts}, [&](int rank) {
    const int host = hosts[rank];
    if (rank % 2 == 0) {
      add_dead_end("aside", fmt::format("10.88.0.{}", host + 1));
      add_dead_end("docker0", "172.17.0.1");
    }
    meet("added");
    for (int round = 0; round < 2; ++round) {
      Communicator world = join();
      require_all_reduce(world, DType::f32, Op::sum, 1000000);
      require_listens_only_on(address_of_host(host));
    }
  });
}

// UCX would turn keep-alive on, after 10 s, and end a connection in a cut that is to be outlasted.
TEST_CASE("UCX takes Yoke's TCP settings", "[newest UCX]") {
  on_each_rank({.ranks = 2, .hosts = {0, 1}}, [](Communicator& world) {
    require_all_reduce(world, DType::f32, Op::sum, 1000000);
    const char* folder = std::getenv("TEST_UCX_FOLDER");
    REQUIRE(mappings(std::string(folder != nullptr ? folder : "") + "/libucp") != 0);
    const auto is_ucx = [](const OwnSocket& socket) {
      return socket.option(IPPROTO_TCP, TCP_NODELAY) != 0;
    };
    const OwnSockets sockets;
    REQUIRE(std::ranges::any_of(sockets.connected, is_ucx));
    for (const OwnSocket& socket : sockets.connected) {
      if (is_ucx(socket)) REQUIRE(socket.option(SOL_SOCKET, SO_KEEPALIVE) == 0);
    }
    world.barrier();
  });
}

TEST_CASE("every message is kept for a rank that is still joining", "[full under sanitizers]") {
  // Counts the writes of a join, and once it knows them, stalls after the last.
  class Stalling final : public KeyValueStore {
   public:
    explicit Stalling(KeyValueStore& store) : store_(store) {}
    void set(const std::string& key, const std::string& value) override {
      store_.set(key, value);
      if (++writes != stalls_at) return;
      await_note("sent by 0");
      await_note("sent by 1");
    }
    std::optional<std::string> get(const std::string& key, double seconds) override {
      return store_.get(key, seconds);
    }
    int writes = 0;
    int stalls_at = 0;

   private:
    KeyValueStore& store_;
  };

  on_each_process({.ranks = 3, .hosts = {0, 1, 2}}, [](int rank) {
    constexpr int kMessages = 36000;
    FileStore files(std::getenv("HOSTS_STORE"), "job");
    Stalling store(files);
    Communicator::from_store(device("cpu"), store, rank, 3).barrier();
    if (rank == 2) store.stalls_at = 2 * store.writes;
    Communicator world = Communicator::from_store(device("cpu"), store, rank, 3, 30);
    std::vector<int> values(kMessages);
    if (rank == 2) {
      std::array<int, 2> received{};
      for (int count = 0; count < 2 * kMessages; ++count) {
        int value = -1;
        const int sender = world.recv(one(value), any_source);
        ENSURE(value == received[sender]++);
      }
      return;
    }
    std::iota(values.begin(), values.end(), 0);
    std::vector<Request> sends;
    sends.reserve(kMessages);
    for (int& value : values) sends.push_back(world.start_send(one(value), 2));
    // The answer follows all that was sent.
    check_peer_health(world, 2, 30);
    leave_note(fmt::format("sent by {}", rank));
    for (const Request& send : sends) send.wait();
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
    // Each rank watches the other host's two, and they watch it.
    const auto has_data_connection = [] { return OwnSockets().connected.size() > 4; };
    const bool leads = world.rank() % 2 == 0;
    require_all_reduce(world, DType::f32, Op::sum, 10);
    REQUIRE(has_data_connection() == leads);
    meet("counted");
    require_all_reduce(world, DType::f32, Op::sum, 1000000);
    REQUIRE(has_data_connection());
    meet("done");
  });
}

TEST_CASE("strangers that connect and say nothing, or garbage, don't disturb a job") {
  on_each_rank({.ranks = 2, .hosts = {0, 1}}, [](Communicator& world) {
    std::mt19937 random(world.rank());
    std::vector<detail::Descriptor> strangers;
    for (const OwnSocket& listener : OwnSockets().listening) {
      const sockaddr_in& port = listener.address;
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

TEST_CASE("silent connections to the liveness port can't use up a rank's descriptors") {
  on_each_rank({.ranks = 2, .hosts = {0, 1}}, [](Communicator& world) {
    const std::vector<OwnSocket> ports = OwnSockets().listening;
    const auto port = std::ranges::find(
        ports, 60, [](const OwnSocket& one) { return one.option(IPPROTO_TCP, TCP_KEEPIDLE); });
    REQUIRE(port != ports.end());
    std::vector<detail::Descriptor> strangers;
    while (strangers.size() < 100) {
      const int stranger = strangers.emplace_back(socket(AF_INET, SOCK_STREAM, 0)).get();
      REQUIRE(connect(stranger, reinterpret_cast<const sockaddr*>(&port->address),
                      sizeof port->address) == 0);
    }
    char byte = 0;
    wait_until([&] {
      return recv(strangers[0].get(), &byte, 1, MSG_DONTWAIT) == 0 || errno == ECONNRESET;
    });
    world.barrier();
  });
}

TEST_CASE("a process that has a rank's address but not its key is turned away") {
  // Spoils the public key, which follows the incarnation, in all that it hands out.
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
    if (rank == 2) {
      Spoiler spoiler(other, std::stoull(await_note("incarnation")));
      return require_join_cannot_reach(spoiler, 1);
    }
    Communicator world = Communicator::from_store(device("cpu"), job, rank, 2);
    if (rank == 0) {
      leave_note("incarnation", std::to_string(peer_of(world, 0).incarnation));
      require_join_cannot_reach(other, 0);
    }
    require_random_calls(world, {"cpu"}, 1, 10, 1000000);
  });
}
