#include "transport/endpoint.hpp"

#include <poll.h>
#include <pthread.h>

#include <deque>

#include "base/fail.hpp"
#include "base/log.hpp"
#include "base/thread.hpp"

namespace yoke::detail {
namespace {

// Connections that have not asked yet. Beyond this many, the oldest is dropped.
constexpr std::size_t kMostClients = 256;

ProcessMark started;
Socket* open_listener = nullptr;

}  // namespace

Endpoint& Endpoint::instance() {
  if (started.inherited()) {
    fail(ErrorCode::failed_precondition,
         "this process was forked from a rank, and can't take part in its job");
  }
  static auto* const endpoint = new Endpoint;
  return *endpoint;
}

Endpoint::Endpoint() : listener_(Socket::listen(address_)) {
  provide(Service::ping, [](const Question&) { return Reply{Bytes(1), {}}; });
  start_thread("yoke-endpoint", [this] { serve(); }).detach();
  started.set();
  // A child that kept the listener open would make its dead parent look merely silent.
  open_listener = &listener_;
  pthread_atfork(nullptr, nullptr, [] { *open_listener = {}; });
}

void Endpoint::provide(Service service, Handler handler) {
  const std::lock_guard lock(mutex_);
  handlers_[service] = std::move(handler);
}

void Endpoint::serve() {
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
      poll(nullptr, 0, Patience::kTick.count());
    }
  }
}

// Returns whether the connection is done with.
bool Endpoint::answer(const Socket& client) {
  const Message message = client.receive();
  if (message.status == Message::Status::none_yet) return false;
  const auto question = record_from<Question>(message.bytes);
  if (!question || !address_.admits(question->secret)) return true;

  const std::lock_guard lock(mutex_);
  const auto handler = handlers_.find(question->service);
  Reply reply = handler != handlers_.end() ? handler->second(*question) : Reply{};
  // A message can't be empty, so every reply ends with one more byte.
  reply.bytes.emplace_back();
  client.send(reply.bytes, reply.descriptor.get());
  return true;
}

Endpoint::Result Endpoint::ask(const Address& peer, Service service, std::uint64_t id,
                               Seconds limit) const {
  Question question{};
  question.secret = peer.secret;
  question.asker = address_;
  question.service = service;
  question.id = id;
  Patience patience(limit);
  // A connection that closes unanswered was dropped, or its process is dying. Only a refusal of the
  // next one proves that the peer is gone.
  do {
    Socket socket;
    try {
      socket = Socket::connect(peer, patience);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::timeout) throw;
      break;
    }
    if (!socket) return {Result::Status::gone, {}};
    socket.send(bytes_of(question));
    Message message = socket.receive(patience);
    if (message.status != Message::Status::received) continue;
    message.bytes.pop_back();
    return {message.bytes.empty() ? Result::Status::refused : Result::Status::answered,
            {std::move(message.bytes), std::move(message.descriptor)}};
  } while (!patience.spent());
  return {Result::Status::silent, {}};
}

}  // namespace yoke::detail
