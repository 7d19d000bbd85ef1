// The stand-in hosts themselves, tried with plain TCP.
#include "support/hosts.hpp"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "os/handles.hpp"
#include "support/collectives.hpp"
#include "support/memory.hpp"
#include "support/ranks.hpp"

namespace yoke::test {
namespace {

using detail::Descriptor;

// A rank's own port on a host.
struct TcpPort {
  TcpPort(int host, int rank) {
    address.sin_family = AF_INET;
    address.sin_port = htons(7000 + rank);
    inet_pton(AF_INET, address_of_host(host).c_str(), &address.sin_addr);
  }
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&address); }
  sockaddr_in address{};
};

Descriptor listen_at(const TcpPort& port) {
  Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  REQUIRE(bind(listener.get(), port.get(), sizeof port.address) == 0);
  REQUIRE(listen(listener.get(), 64) == 0);
  return listener;
}

// 0 or an errno, which is EINPROGRESS if nothing at all came back in that time.
int dial(const TcpPort& port, long milliseconds = 60000, const std::string& message = "") {
  const Descriptor caller(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const timeval limit{milliseconds / 1000, milliseconds % 1000 * 1000};
  setsockopt(caller.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
  if (connect(caller.get(), port.get(), sizeof port.address) != 0) return errno;
  REQUIRE(write(caller.get(), message.data(), message.size()) == std::ssize(message));
  return 0;
}

}  // namespace

TEST_CASE("a silent cut drops what crosses it and nothing else, until it is mended") {
  on_each_process({.ranks = 4, .hosts = {0, 1, 2, 3}}, [](int rank) {
    const Descriptor listener = listen_at({rank, rank});
    const TcpPort same_side(rank ^ 1, rank ^ 1);
    const TcpPort other_side(rank ^ 2, rank ^ 2);
    meet("listening");
    REQUIRE(dial(other_side) == 0);
    meet("connected");
    if (rank == 0) cut_off({2, 3}, How::silently);
    meet("cut");
    REQUIRE(dial(same_side) == 0);
    REQUIRE(dial(other_side, 200) == EINPROGRESS);
    meet("tried");
    if (rank == 3) mend();
    meet("mended");
    REQUIRE(dial(other_side) == 0);
    meet("done");
  });
}

TEST_CASE("a host whose link is down is told so, and the others hear nothing") {
  on_each_process({.ranks = 2, .hosts = {0, 1}}, [](int rank) {
    const Descriptor listener = listen_at({rank, rank});
    const TcpPort other(1 - rank, 1 - rank);
    meet("listening");
    if (rank == 1) cut_off({1}, How::link_down);
    meet("cut");
    REQUIRE(dial(other, 200) == (rank == 1 ? ENETUNREACH : EINPROGRESS));
    meet("tried");
    if (rank == 1) mend();
    meet("mended");
    REQUIRE(dial(other) == 0);
    meet("done");
  });
}

TEST_CASE("a host's counter shows what it sent to other hosts, and not to itself") {
  on_each_process({.ranks = 3, .hosts = {0, 1, 0}}, [](int rank) {
    const std::string message(1 << 20, 'x');
    if (rank == 0) {
      meet("listening");
      REQUIRE(dial({0, 2}, 60000, message) == 0);
      await_note("read by 2");
      REQUIRE(bytes_sent() == 0);
      REQUIRE(dial({1, 1}, 60000, message) == 0);
      await_note("read by 1");
      REQUIRE(bytes_sent() > std::ssize(message));
      REQUIRE(bytes_sent() < 2 * std::ssize(message));
      return;
    }
    const Descriptor listener = listen_at({rank % 2, rank});
    meet("listening");
    pollfd waiting{listener.get(), POLLIN, 0};
    REQUIRE(poll(&waiting, 1, 60000) == 1);
    const Descriptor caller(accept(listener.get(), nullptr, nullptr));
    std::string received(message.size(), ' ');
    REQUIRE(recv(caller.get(), received.data(), received.size(), MSG_WAITALL) ==
            std::ssize(message));
    leave_note("read by " + std::to_string(rank));
  });
}

TEST_CASE("a job on hosts outlives a killed rank, and doesn't wait for a stopped one") {
  on_each_process({.ranks = 3, .lost = 2, .hosts = {0, 1, 2}}, [](int rank) {
    leave_note("process " + std::to_string(rank), std::to_string(getpid()));
    if (rank != 0) raise(rank == 1 ? SIGKILL : SIGSTOP);
    const int killed = std::stoi(await_note("process 1"));
    const int stopped = std::stoi(await_note("process 2"));
    wait_until([&] { return kill(killed, 0) != 0 && is_stopped(stopped); });
    REQUIRE(kill(stopped, 0) == 0);
  });
}

TEST_CASE("ranks on a stand-in host join through its store, more than once") {
  on_each_rank({.ranks = 2, .hosts = {1, 1}}, [](Communicator& world) {
    Communicator second = join();
    require_all_reduce(world, DType::i32, Op::sum, 1000);
    require_all_reduce(second, DType::i32, Op::sum, 1000);
  });
}

}  // namespace yoke::test
