// Messages between the processes of one user on one host. The sockets are abstract: they have no
// file, and vanish with their owner.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "base/bytes.hpp"
#include "base/deadline.hpp"
#include "os/handles.hpp"

namespace yoke::detail {

// Where a listener is, and the secret that it asks for. Anyone on the host can list the names.
struct Address {
  using Token = std::array<char, 32>;
  Token name;
  Token secret;

  static Address random();
  static std::optional<Address> parse(std::string_view text);
  std::string text() const;
  // Takes the same time whatever `offered` is.
  bool admits(const Token& offered) const;

  auto operator<=>(const Address&) const = default;
};

struct Message {
  enum class Status { received, none_yet, closed };
  Status status = Status::none_yet;
  Bytes bytes;
  Descriptor descriptor;
};

// A socket that keeps message boundaries and never blocks unless it is given Deadline.
class Socket {
 public:
  static constexpr std::size_t kLongestMessage = 65536;

  Socket() = default;
  static std::pair<Socket, Socket> pair();
  static Socket listen(const Address::Token& name);
  // Empty if no process of this user listens there. Throws `timeout` if the listener's queue stays
  // full.
  static Socket connect(const Address::Token& name, Deadline& deadline);
  // Empty if nobody waits, or if the caller is another user.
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
