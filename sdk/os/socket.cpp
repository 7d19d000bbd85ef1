#include "os/socket.hpp"

#include <poll.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>

#include "base/fail.hpp"

namespace yoke::detail {
namespace {

Address::Token random_token() {
  Address::Token token;
  if (getentropy(token.data(), token.size()) != 0) fail_system("get random bytes");
  for (char& digit : token) digit = "0123456789abcdef"[digit & 15];
  return token;
}

class NativeAddress {
 public:
  explicit NativeAddress(const Address::Token& token) {
    const std::string name = "yoke-" + std::string(token.begin(), token.end());
    native_.sun_family = AF_UNIX;
    // The leading NUL makes the name abstract.
    length_ = offsetof(sockaddr_un, sun_path) + 1 + name.copy(native_.sun_path + 1, name.size());
  }
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&native_); }
  socklen_t length() const { return length_; }

 private:
  sockaddr_un native_{};
  socklen_t length_;
};

Descriptor open_socket() {
  reserve_standard_descriptors();
  Descriptor descriptor(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (!descriptor) fail_system("open a Unix socket");
  return descriptor;
}

// The arguments of sendmsg and recvmsg, with room for one descriptor.
struct NativeMessage {
  NativeMessage(void* data, std::size_t bytes) : body{data, bytes} {
    header.msg_iov = &body;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = CMSG_LEN(sizeof(int));
  }
  iovec body;
  msghdr header{};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
};

}  // namespace

Address Address::random() { return {random_token(), random_token()}; }

std::optional<Address> Address::parse(std::string_view text) {
  Address address{};
  const std::size_t length = address.name.size();
  if (text.size() != 2 * length + 1 || text[length] != ':') return std::nullopt;
  text.copy(address.name.data(), length);
  text.copy(address.secret.data(), length, length + 1);
  return address;
}

std::string Address::text() const {
  return std::string(name.begin(), name.end()) + ':' + std::string(secret.begin(), secret.end());
}

bool Address::admits(const Token& offered) const {
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= secret[i] ^ offered[i];
  return difference == 0;
}

std::pair<Socket, Socket> Socket::pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()) != 0) {
    fail_system("open a pair of sockets");
  }
  return {Socket(Descriptor(ends[0])), Socket(Descriptor(ends[1]))};
}

Socket Socket::listen(const Address::Token& name) {
  Descriptor descriptor = open_socket();
  const NativeAddress native(name);
  if (bind(descriptor.get(), native.get(), native.length()) != 0 ||
      ::listen(descriptor.get(), SOMAXCONN) != 0) {
    fail_system("listen on a Unix socket");
  }
  return Socket(std::move(descriptor));
}

Socket Socket::connect(const Address::Token& name, Deadline& deadline) {
  Socket result(open_socket());
  const NativeAddress native(name);
  while (::connect(result.descriptor(), native.get(), native.length()) != 0) {
    if (errno == ECONNREFUSED) return {};
    if (errno != EAGAIN && errno != EINTR) fail_system("connect a Unix socket");
    if (deadline.expired()) fail(ErrorCode::timeout, "a process of the job accepts no connection");
    poll(nullptr, 0, 1);
  }
  return result.peer_is_our_user() ? std::move(result) : Socket();
}

Socket Socket::accept() const {
  reserve_standard_descriptors();
  Socket result(Descriptor(accept4(descriptor(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)));
  if (!result && (errno == EMFILE || errno == ENFILE)) fail_system("accept a connection");
  return result && result.peer_is_our_user() ? std::move(result) : Socket();
}

bool Socket::peer_is_our_user() const {
  ucred peer{};
  socklen_t length = sizeof peer;
  return getsockopt(descriptor(), SOL_SOCKET, SO_PEERCRED, &peer, &length) == 0 &&
         peer.uid == geteuid();
}

bool Socket::send(std::span<const std::byte> bytes, int descriptor) const {
  NativeMessage native(const_cast<std::byte*>(bytes.data()), bytes.size());
  if (descriptor >= 0) {
    auto* control = reinterpret_cast<cmsghdr*>(native.control.data());
    control->cmsg_level = SOL_SOCKET;
    control->cmsg_type = SCM_RIGHTS;
    control->cmsg_len = CMSG_LEN(sizeof descriptor);
    std::memcpy(CMSG_DATA(control), &descriptor, sizeof descriptor);
  } else {
    native.header.msg_controllen = 0;
  }
  return sendmsg(descriptor_.get(), &native.header, MSG_NOSIGNAL) >= 0;
}

Message Socket::receive() const {
  Message message;
  ssize_t length = recv(descriptor(), nullptr, 0, MSG_PEEK | MSG_TRUNC);
  // A peer that closes with our message unread reports a reset, once, ahead of what it had sent.
  if (length < 0 && errno == ECONNRESET) {
    length = recv(descriptor(), nullptr, 0, MSG_PEEK | MSG_TRUNC);
  }
  if (length < 0 && (errno == EAGAIN || errno == EINTR)) return message;
  message.status = Message::Status::closed;
  if (length <= 0 || static_cast<std::size_t>(length) > kLongestMessage) return message;

  reserve_standard_descriptors();
  message.bytes.resize(static_cast<std::size_t>(length));
  NativeMessage native(message.bytes.data(), message.bytes.size());
  ssize_t received = recvmsg(descriptor(), &native.header, MSG_CMSG_CLOEXEC);
  if (received < 0 && errno == ECONNRESET) {
    received = recvmsg(descriptor(), &native.header, MSG_CMSG_CLOEXEC);
  }
  if (received != length) return message;
  const cmsghdr* control = CMSG_FIRSTHDR(&native.header);
  if (control != nullptr && control->cmsg_type == SCM_RIGHTS) {
    int number = -1;
    std::memcpy(&number, CMSG_DATA(control), sizeof number);
    message.descriptor = Descriptor(number);
  }
  message.status = Message::Status::received;
  return message;
}

Message Socket::receive(Deadline& deadline) const {
  for (;;) {
    pollfd readable{descriptor(), POLLIN, 0};
    poll(&readable, 1, static_cast<int>(deadline.sleep_time().count()));
    Message message = receive();
    if (message.status != Message::Status::none_yet || deadline.expired()) return message;
  }
}

}  // namespace yoke::detail
