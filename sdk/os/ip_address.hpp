// An IPv4 or IPv6 address with a port. It is trivially copyable, so it can be sent to another
// process.
#pragma once

#include <netinet/in.h>

#include <cstring>

#include "os/handles.hpp"

namespace yoke::detail {

class IpAddress {
 public:
  IpAddress() = default;
  explicit IpAddress(const sockaddr& address) {
    std::memcpy(&storage_, &address, length_of(address.sa_family));
  }
  static IpAddress local_end(const Descriptor& socket) { return end_of(socket, getsockname); }
  static IpAddress remote_end(const Descriptor& socket) { return end_of(socket, getpeername); }

  int family() const { return storage_.sin6_family; }
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&storage_); }
  socklen_t length() const { return length_of(family()); }
  // Both families keep the port in the same place.
  IpAddress without_port() const {
    IpAddress result = *this;
    result.storage_.sin6_port = 0;
    return result;
  }

  bool operator==(const IpAddress& other) const {
    return std::memcmp(get(), other.get(), length()) == 0;
  }

 private:
  static socklen_t length_of(int family) {
    return family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
  }
  static IpAddress end_of(const Descriptor& socket, int (*ask)(int, sockaddr*, socklen_t*)) {
    IpAddress result;
    socklen_t length = sizeof result.storage_;
    ask(socket.get(), reinterpret_cast<sockaddr*>(&result.storage_), &length);
    return result;
  }

  sockaddr_in6 storage_{};
};

}  // namespace yoke::detail
