#include "bootstrap/byte_stream.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <memory>
#include <system_error>
#include <thread>

#include "base/deadline.hpp"
#include "base/fail.hpp"

namespace yoke::detail {
namespace {

// This limit keeps an address that drops packets from using up the time for the host's other
// addresses.
constexpr Seconds kLongestConnect{5};

bool becomes_ready(const Descriptor& socket, short events, Seconds limit) {
  Deadline deadline(limit);
  pollfd watched{socket.get(), events, 0};
  while (poll(&watched, 1, static_cast<int>(deadline.sleep_time().count())) <= 0) {
    if (deadline.expired()) return false;
  }
  return true;
}

// Returns an errno value, or 0.
int connect_within(const Descriptor& socket, const addrinfo& address, Seconds limit) {
  if (::connect(socket.get(), address.ai_addr, address.ai_addrlen) == 0) return 0;
  if (errno != EINPROGRESS) return errno;
  if (!becomes_ready(socket, POLLOUT, limit)) return ETIMEDOUT;
  int error = 0;
  socklen_t size = sizeof error;
  getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &error, &size);
  return error;
}

}  // namespace

ByteStream::ByteStream(Descriptor socket, std::string server, Seconds timeout)
    : socket_(std::move(socket)), server_(std::move(server)), timeout_(timeout) {}

ByteStream ByteStream::connect(const std::string& host, int port, std::string server,
                               Seconds timeout) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &first)) {
    fail(ErrorCode::unavailable, "cannot find {}: {}", server, gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(first, freeaddrinfo);
  const auto start = std::chrono::steady_clock::now();
  for (;;) {
    int error = 0;
    for (const addrinfo* address = first; address != nullptr; address = address->ai_next) {
      Descriptor socket(
          ::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
      error = socket ? connect_within(socket, *address, std::min(timeout, kLongestConnect)) : errno;
      if (error != 0) continue;
      const int on = 1;
      setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
      return {std::move(socket), std::move(server), timeout};
    }
    if (std::chrono::steady_clock::now() - start >= timeout) {
      fail(ErrorCode::timeout, "cannot reach {} within {} s (YOKE_TIMEOUT): {}", server,
           timeout.count(), std::generic_category().message(error));
    }
    std::this_thread::sleep_for(std::min(timeout, Seconds(0.1)));
  }
}

void ByteStream::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent =
        send(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(sent));
    } else if (errno != EAGAIN && errno != EINTR) {
      reject("cannot be written to: " + std::generic_category().message(errno));
    } else if (!becomes_ready(socket_, POLLOUT, timeout_)) {
      fail_timeout();
    }
  }
}

bool ByteStream::receive(Seconds limit) {
  std::array<char, 4096> buffer{};
  while (becomes_ready(socket_, POLLIN, limit)) {
    const ssize_t count = recv(socket_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) continue;
    if (count <= 0) reject("has closed the connection");
    unread_.append(buffer.data(), static_cast<std::size_t>(count));
    return true;
  }
  return false;
}

bool ByteStream::await(Seconds limit) { return !unread_.empty() || receive(limit); }

std::string ByteStream::read(std::size_t count) {
  while (unread_.size() < count) {
    if (!receive(timeout_)) fail_timeout();
  }
  std::string bytes = unread_.substr(0, count);
  unread_.erase(0, count);
  return bytes;
}

std::string ByteStream::read_line(std::size_t longest) {
  for (;;) {
    const std::size_t length = std::min(unread_.find('\n'), unread_.size());
    if (length > longest) reject(fmt::format("sent a line of more than {} bytes", longest));
    if (length < unread_.size()) return read(length + 1).substr(0, length);
    if (!receive(timeout_)) fail_timeout();
  }
}

void ByteStream::reject(std::string_view fault) const {
  fail(ErrorCode::unavailable, "{} {}", server_, fault);
}

void ByteStream::fail_timeout() const {
  fail(ErrorCode::timeout, "{} did not answer within {} s (YOKE_TIMEOUT)", server_,
       timeout_.count());
}

}  // namespace yoke::detail
