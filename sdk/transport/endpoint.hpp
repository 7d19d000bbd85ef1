// This process's door for the other ranks on its host: a socket, and a thread that answers on it.
// It is what carries file descriptors between ranks, so shared memory needs no name, no /dev/shm
// and no right to trace.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "base/fork.hpp"
#include "base/socket.hpp"

namespace yoke::detail {

enum class Service : std::uint32_t { fetch_commons, borrow_segment, return_segment, ping };

struct Question {
  Address::Token secret;
  Address asker;
  Service service;
  std::uint64_t id;
};

struct Reply {
  Bytes bytes;  // Empty to refuse.
  Descriptor descriptor;
};

class Endpoint {
 public:
  // Starts it the first time. Throws in the child of a process that had done so.
  static Endpoint& instance();
  ~Endpoint() = delete;

  const Address& address() const { return address_; }

  // `handler` runs on the endpoint's thread, and never waits for another process.
  using Handler = std::function<Reply(const Question&)>;
  void provide(Service service, Handler handler);

  struct Result {
    enum class Status { answered, refused, gone, silent } status;
    Reply reply;
  };
  Result ask(const Address& peer, Service service, std::uint64_t id, Seconds limit) const;

 private:
  Endpoint();
  [[noreturn]] void serve();
  bool answer(const Socket& client);

  Address address_ = Address::random();
  Socket listener_;
  std::mutex mutex_;
  std::map<Service, Handler> handlers_;
};

}  // namespace yoke::detail
