// This process's door for the other ranks on its host: a socket, and a thread that answers on it.
// It is what carries file descriptors between ranks, so shared memory needs no name, no /dev/shm
// and no right to trace.
#pragma once

#include <fmt/ranges.h>

#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "os/fork.hpp"
#include "os/socket.hpp"
#include "transport/identity/keyring.hpp"

namespace yoke::detail {

enum class Service : std::uint32_t { fetch_commons, borrow_segment, return_segment, ping };

struct IpcRequest {
  Secret secret;
  PublicKey asker;
  Service service;
  std::uint64_t id;
};

struct IpcReply {
  Bytes bytes;  // Empty to refuse.
  Descriptor descriptor;
};

// The name of the socket of the process with that key.
inline Address::Token endpoint_name(const PublicKey& process) {
  Address::Token name{};
  fmt::format_to_n(name.data(), name.size(), "{:02x}", fmt::join(process, ""));
  return name;
}

// It answers only processes whose keys are trusted, and a process is known by its key.
class IpcServer {
 public:
  // Starts it the first time. Throws in the child of a process that had done so.
  static IpcServer& instance();
  ~IpcServer() = delete;

  // `handler` runs on the endpoint's thread, and never waits for another process.
  using Handler = std::function<IpcReply(const IpcRequest&)>;
  void provide(Service service, Handler handler);

  struct Result {
    enum class Status { answered, refused, gone, silent } status;
    IpcReply reply;
  };
  Result ask(const PublicKey& peer, Service service, std::uint64_t id, Seconds limit) const;

  // Pings a peer that may be stopped, without waiting. It then `is_silent` until it answers or
  // dies.
  void suspect(const PublicKey& peer);
  bool is_silent(const PublicKey& peer);
  // The same for one that `shrink` has left out.
  void drop(const PublicKey& peer);
  bool is_dropped(const PublicKey& peer);

 private:
  IpcServer();
  [[noreturn]] void serve();
  bool answer(const Socket& client);
  void forget_answered_pings();

  Socket listener_;
  std::mutex mutex_;
  std::map<Service, Handler> handlers_;
  std::mutex pings_mutex_;
  std::map<PublicKey, Socket> unanswered_pings_;
  std::set<PublicKey> dropped_;  // Each has an unanswered ping.
};

}  // namespace yoke::detail
