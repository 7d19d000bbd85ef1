// A stream socket to a launcher's server, on which no wait is endless.
#pragma once

#include <string>
#include <string_view>

#include "base/settings.hpp"
#include "os/handles.hpp"

namespace yoke::detail {

// Every method throws `unavailable` if the server has gone, and `timeout` if it takes too long.
class ByteStream {
 public:
  // `server` is the other end's name in error messages. The socket's flags are left as they are.
  ByteStream(Descriptor socket, std::string server, Seconds timeout);
  // Connects over TCP, and tries again while the host refuses, since its server may not have
  // started yet.
  static ByteStream connect(const std::string& host, int port, std::string server, Seconds timeout);

  void write(std::string_view bytes);
  // Returns whether a byte has arrived within `limit`.
  bool await(Seconds limit);
  std::string read(std::size_t count);
  // Returns the line without its newline.
  std::string read_line(std::size_t longest);

  // Throws `unavailable`, with `fault` after the server's name.
  [[noreturn]] void reject(std::string_view fault) const;

 private:
  bool receive(Seconds limit);
  [[noreturn]] void fail_timeout() const;

  Descriptor socket_;
  std::string server_;
  Seconds timeout_;
  std::string unread_;
};

}  // namespace yoke::detail
