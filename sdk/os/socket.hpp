// Unix sockets between the processes of one user on one host. Their names are in the abstract
// namespace, so they have no file and vanish with their owner.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "base/bytes.hpp"
#include "base/deadline.hpp"
#include "os/handles.hpp"

namespace yoke::detail {

// The name of a listening socket, and the secret that its clients must show. The name alone
// protects nothing, since anyone on the host can list it.
struct Address {
  using Token = std::array<char, 32>;
  Token name;
  Token secret;

  static Address random();
  static std::optional<Address> parse(std::string_view text);
  std::string text() const;
  // Returns whether `offered` is the secret, and compares in constant time.
  bool admits(const Token& offered) const;

  auto operator<=>(const Address&) const = default;
};

struct Message {
  enum class Status { received, none_yet, closed };
  Status status = Status::none_yet;
  Bytes bytes;
  Descriptor descriptor;
};

// A socket that keeps message boundaries. Only the methods that take a Deadline block.
class Socket {
 public:
  static constexpr std::size_t kLongestMessage = 65536;

  Socket() = default;
  static std::pair<Socket, Socket> pair();
  static Socket listen(const Address::Token& name);
  // Returns an empty socket if no process of this user listens on `name`. Throws `timeout` if the
  // listener's backlog stays full.
  static Socket connect(const Address::Token& name, Deadline& deadline);
  // Returns an empty socket if no connection is pending, or if it comes from another user.
  Socket accept() const;

  // Returns false if the other end is gone or doesn't read.
  bool send(std::span<const std::byte> bytes, int descriptor = -1) const;
  Message receive() const;
  Message receive(Deadline& deadline) const;

  int descriptor() const { return descriptor_.get(); }
  explicit operator bool() const { return static_cast<bool>(descriptor_); }

 private:
  explicit Socket(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}
  bool peer_is_our_user() const;
  Descriptor descriptor_;
};

}  // namespace yoke::detail
