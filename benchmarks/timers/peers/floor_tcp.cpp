// The floor of an all_reduce between two hosts: one TCP socket, no library and no checks. Each rank
// polls the socket, sends all its data in pieces, and adds each of the other's as it arrives. It is
// timed as mpi_collective.c times MPI.
// Usage: scripts/on_hosts.py ranks 0,1 floor_tcp BYTES...
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "core_latency.h"
#include "turns.h"

namespace {

[[noreturn]] void fail(const char* what) {
  std::perror(what);
  std::exit(1);
}

void require(bool holds, const char* what) {
  if (!holds) fail(what);
}

int connect_hosts(bool is_first) {
  sockaddr_in first_host{.sin_family = AF_INET, .sin_port = htons(7000), .sin_addr{}, .sin_zero{}};
  inet_pton(AF_INET, "10.77.0.1", &first_host.sin_addr);
  const auto* address = reinterpret_cast<const sockaddr*>(&first_host);
  int link = socket(AF_INET, SOCK_STREAM, 0);
  if (link < 0) fail("socket");
  if (is_first) {
    require(bind(link, address, sizeof first_host) == 0 && listen(link, 1) == 0, "listen");
    link = accept(link, nullptr, nullptr);
  }
  while (!is_first && connect(link, address, sizeof first_host) != 0) {
    require(errno == ECONNREFUSED, "connect");
    usleep(1000);
  }
  if (link < 0) fail("accept");
  const int on = 1;
  require(setsockopt(link, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0, "setsockopt");
  return link;
}

std::size_t moved(ssize_t result) {
  require(result > 0 || (result < 0 && errno == EAGAIN), "the connection");
  return result > 0 ? static_cast<std::size_t>(result) : 0;
}

template <class Element, class Combine>
void all_reduce(int link, std::vector<Element>& data, std::vector<Element>& piece,
                const Combine& combine) {
  const std::size_t bytes = data.size() * sizeof(Element);
  const std::size_t piece_bytes = piece.size() * sizeof(Element);
  const auto* own = reinterpret_cast<const char*>(data.data());
  auto* theirs = reinterpret_cast<char*>(piece.data());
  for (std::size_t at = 0, sent = 0; at < bytes; at += piece_bytes) {
    const std::size_t length = std::min(piece_bytes, bytes - at);
    const std::size_t ahead = std::min(bytes, at + 2 * piece_bytes);
    for (std::size_t received = 0; received < length || sent < ahead;) {
      if (sent < ahead) sent += moved(send(link, own + sent, ahead - sent, MSG_DONTWAIT));
      if (received < length)
        received += moved(recv(link, theirs + received, length - received, MSG_DONTWAIT));
    }
    Element* const out = &data[at / sizeof(Element)];
    for (std::size_t i = 0; i < length / sizeof(Element); ++i) out[i] = combine(out[i], piece[i]);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const char* rank = std::getenv("YOKE_RANK");
  if (argc < 2 || rank == nullptr) return 2;
  const bool is_first = std::strcmp(rank, "0") == 0;
  const int link = connect_hosts(is_first);
  // This fits two of TCP's bursts. Half as much and four times as much were no faster.
  std::vector<float> piece((124 << 10) / 4);
  std::vector<double> short_piece(16);
  const auto sum = [&](std::vector<float>& data) {
    all_reduce(link, data, piece, [](float a, float b) { return a + b; });
  };
  const auto largest = [&](std::vector<double>& data) {
    all_reduce(link, data, short_piece, [](double a, double b) { return std::max(a, b); });
  };

  for (int argument = 1; argument < argc; ++argument) {
    const std::size_t bytes = std::stoul(argv[argument]);
    const std::size_t calls = (32 << 20) / (bytes + 8192) + 1;
    std::vector<float> data(bytes / 4);
    std::vector<double> batches(10);
    for (double& batch : batches) {  // The first warms up.
      await_turn();
      std::vector<double> barrier(1);
      largest(barrier);
      const auto start = std::chrono::steady_clock::now();
      for (std::size_t call = 0; call < calls; ++call) {
        std::memset(data.data(), 0x3c, bytes);
        sum(data);
      }
      const std::chrono::duration<double, std::micro> time =
          std::chrono::steady_clock::now() - start;
      batch = time.count() / static_cast<double>(calls);
      print_core_latency(is_first ? 0 : 1);
    }
    std::ranges::fill(data, is_first ? 1.0F : 2.0F);
    sum(data);
    require(std::ranges::count(data, 3.0F) == std::ssize(data), "the sum is wrong");
    largest(batches);
    std::sort(batches.begin() + 1, batches.end());
    if (is_first) std::printf("%zu %.3f\n", bytes, batches[5]);
  }
}
