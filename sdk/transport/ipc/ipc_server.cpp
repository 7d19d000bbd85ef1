#include "transport/ipc/ipc_server.hpp"

#include <poll.h>
#include <pthread.h>

#include <deque>

#include "base/fail.hpp"
#include "base/log.hpp"
#include "os/thread.hpp"

namespace yoke::detail {
namespace {

// The limit on connections that have sent no request yet. Beyond it, the oldest is closed.
constexpr std::size_t kMostClients = 256;

ProcessMark started;
Socket* open_listener = nullptr;

// Empty if the peer is gone. Throws `timeout` if it accepts no connection.
Socket send_request(const PublicKey& peer, Service service, std::uint64_t id, Deadline& deadline) {
  IpcRequest request{};
  request.secret = session_keys(peer).value_or(SessionKeys{}).outgoing;
  request.caller = own_public_key();
  request.service = service;
  request.id = id;
  Socket socket = Socket::connect(ipc_server_name(peer), deadline);
  if (socket) socket.send(bytes_of(request));
  return socket;
}

}  // namespace

IpcServer& IpcServer::instance() {
  if (started.inherited()) {
    fail(ErrorCode::failed_precondition,
         "this process was forked from a rank, and can't take part in its job");
  }
  static auto* const server = new IpcServer;
  return *server;
}

IpcServer::IpcServer() : listener_(Socket::listen(ipc_server_name(own_public_key()))) {
  provide(Service::ping, [](const IpcRequest&) { return IpcReply{Bytes(1), {}}; });
  start_thread("yoke-ipc", [this] { serve(); }).detach();
  started.set();
  // A child that kept the listener open would make its dead parent look merely silent.
  open_listener = &listener_;
  pthread_atfork(nullptr, nullptr, [] { *open_listener = {}; });
}

void IpcServer::provide(Service service, Handler handler) {
  const std::lock_guard lock(mutex_);
  handlers_[service] = std::move(handler);
}

void IpcServer::serve() {
  std::deque<Socket> clients;
  for (;;) {
    try {
      std::vector<pollfd> watched{{listener_.descriptor(), POLLIN, 0}};
      for (const Socket& client : clients) watched.push_back({client.descriptor(), POLLIN, 0});
      poll(watched.data(), watched.size(), -1);
      std::erase_if(clients, [&](const Socket& client) { return answer(client); });
      if (Socket client = listener_.accept()) clients.push_back(std::move(client));
      if (clients.size() > kMostClients) clients.pop_front();
    } catch (const std::exception& error) {
      log(Level::warning, "cannot answer another rank: {}", error.what());
      clients.clear();
      poll(nullptr, 0, Deadline::kTick.count());
    }
  }
}

// Returns whether the connection is done with.
bool IpcServer::answer(const Socket& client) {
  const Message message = client.receive();
  if (message.status == Message::Status::none_yet) return false;
  const auto request = record_from<IpcRequest>(message.bytes);
  if (!request) return true;
  const auto keys = session_keys(request->caller);
  if (!keys || !keys->admits(request->secret)) return true;

  const std::lock_guard lock(mutex_);
  const auto handler = handlers_.find(request->service);
  IpcReply reply = handler != handlers_.end() ? handler->second(*request) : IpcReply{};
  // A message can't be empty, so every reply ends with one more byte.
  reply.bytes.emplace_back();
  client.send(reply.bytes, reply.descriptor.get());
  return true;
}

IpcServer::Result IpcServer::call(const PublicKey& peer, Service service, std::uint64_t id,
                                  Seconds limit) const {
  Deadline deadline(limit);
  // A connection that closes unanswered was dropped, or its process is dying or has yet to read
  // this one's key. Only a refusal of the next one proves that the peer is gone.
  do {
    Socket socket;
    try {
      socket = send_request(peer, service, id, deadline);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::timeout) throw;
      break;
    }
    if (!socket) return {IpcStatus::gone, {}};
    Message message = socket.receive(deadline);
    if (message.status == Message::Status::closed) poll(nullptr, 0, 1);
    if (message.status != Message::Status::received) continue;
    message.bytes.pop_back();
    return {message.bytes.empty() ? IpcStatus::refused : IpcStatus::answered,
            {std::move(message.bytes), std::move(message.descriptor)}};
  } while (!deadline.expired());
  return {IpcStatus::silent, {}};
}

void IpcServer::suspect(const PublicKey& peer, bool is_dropped) {
  const std::lock_guard lock(pings_mutex_);
  if (Ping* ping = unanswered_ping(peer)) {
    ping->is_dropped |= is_dropped;
    return;
  }
  try {
    Deadline none(Seconds(0));
    Socket socket = send_request(peer, Service::ping, 0, none);
    if (socket) unanswered_pings_[peer] = {std::move(socket), is_dropped};
  } catch (const Error& error) {
    log(Level::warning, "cannot ping another rank: {}", error.what());
  }
}

bool IpcServer::is_dropped(const PublicKey& peer) {
  const std::lock_guard lock(instance().pings_mutex_);
  const Ping* ping = instance().unanswered_ping(peer);
  return ping != nullptr && ping->is_dropped;
}

bool IpcServer::is_silent(const PublicKey& peer) {
  const std::lock_guard lock(instance().pings_mutex_);
  return instance().unanswered_ping(peer) != nullptr;
}

IpcServer::Ping* IpcServer::unanswered_ping(const PublicKey& peer) {
  std::erase_if(unanswered_pings_, [](const auto& ping) {
    return ping.second.socket.receive().status != Message::Status::none_yet;
  });
  return unanswered_pings_.contains(peer) ? &unanswered_pings_[peer] : nullptr;
}

}  // namespace yoke::detail
