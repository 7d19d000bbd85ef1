#include "support/sockets.hpp"

#include <filesystem>

namespace yoke::test {

int OwnSocket::option(int level, int name) const {
  int value = 0;
  socklen_t length = sizeof value;
  getsockopt(descriptor, level, name, &value, &length);
  return value;
}

OwnSockets::OwnSockets() {
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    OwnSocket socket{std::stoi(entry.path().filename()), {}};
    socklen_t length = sizeof socket.address;
    if (getsockname(socket.descriptor, reinterpret_cast<sockaddr*>(&socket.address), &length) !=
            0 ||
        (socket.address.sin_family != AF_INET && socket.address.sin_family != AF_INET6)) {
      continue;
    }
    auto& list = socket.option(SOL_SOCKET, SO_ACCEPTCONN) != 0 ? listening : connected;
    list.push_back(socket);
  }
}

}  // namespace yoke::test
