// A Unix socket on which this process answers requests from the other ranks of its host. It carries
// file descriptors between ranks, so shared memory needs no name, /dev/shm or right to trace.
#pragma once

#include <fmt/ranges.h>

#include <functional>
#include <map>
#include <mutex>

#include "os/fork.hpp"
#include "os/socket.hpp"
#include "transport/identity/keyring.hpp"

namespace yoke::detail {

enum class Service : std::uint32_t { fetch_arena, import_segment, close_segment, ping };

enum class IpcStatus { answered, refused, gone, silent };

struct IpcRequest {
  Secret secret;
  PublicKey caller;
  Service service;
  std::uint64_t id;
};

struct IpcReply {
  Bytes bytes;  // Empty to refuse.
  Descriptor descriptor;
};

// The name of the socket of the process with that key.
inline Address::Token ipc_server_name(const PublicKey& process) {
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

  // `handler` runs on the server's thread, and never waits for another process.
  using Handler = std::function<IpcReply(const IpcRequest&)>;
  void provide(Service service, Handler handler);

  struct Result {
    IpcStatus status;
    IpcReply reply;
  };
  Result call(const PublicKey& peer, Service service, std::uint64_t id, Seconds limit) const;

  // Pings a peer that may be stopped, without waiting. Until it answers or dies, it `is_silent`,
  // and it also `is_dropped` if `shrink` has left it out.
  void suspect(const PublicKey& peer, bool is_dropped = false);
  static bool is_silent(const PublicKey& peer);
  static bool is_dropped(const PublicKey& peer);

 private:
  struct Ping {
    Socket socket;
    bool is_dropped;
  };

  IpcServer();
  [[noreturn]] void serve();
  bool answer(const Socket& client);
  // Returns null unless the peer has a ping to answer. The caller holds `pings_mutex_`.
  Ping* unanswered_ping(const PublicKey& peer);

  Socket listener_;
  std::mutex mutex_;
  std::map<Service, Handler> handlers_;
  std::mutex pings_mutex_;
  std::map<PublicKey, Ping> unanswered_pings_;
};

}  // namespace yoke::detail
