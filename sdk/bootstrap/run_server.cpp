#include "bootstrap/run_server.hpp"

#include "base/format.hpp"
#include "bootstrap/join_errors.hpp"

namespace yoke::detail {
namespace {

using namespace run_protocol;

// If more connections than this have yet to show the secret, the oldest of them is dropped.
constexpr std::ptrdiff_t kMostUnauthenticated = 256;

}  // namespace

RunServer::RunServer(int size, int respawns)
    : size_(size), listener_(Socket::listen(address_.name)), respawner_(size, respawns) {
  for (int rank = 0; rank < size; ++rank) next_join_[rank] = 0;
}

std::map<std::string, std::string> RunServer::variables(int rank) const {
  return {{kRankVariable, std::to_string(rank)},
          {kSizeVariable, std::to_string(size_)},
          {kJobVariable, address_.text()},
          {kRespawnVariable, std::to_string(respawner_.count(rank))}};
}

void RunServer::watch(std::vector<pollfd>& descriptors) const {
  descriptors.push_back({listener_.descriptor(), POLLIN, 0});
  for (const Client& client : clients_) {
    descriptors.push_back({client.socket.descriptor(), POLLIN, 0});
  }
}

void RunServer::serve() {
  while (Socket socket = listener_.accept()) {
    clients_.push_back({std::move(socket)});
    if (std::ranges::count(clients_, false, &Client::has_secret) > kMostUnauthenticated) {
      clients_.erase(std::ranges::find(clients_, false, &Client::has_secret));
    }
  }
  for (auto client = clients_.begin(); client != clients_.end();) {
    if (serve(*client)) {
      ++client;
      continue;
    }
    const Client closed = std::move(*client);
    client = clients_.erase(client);
    if (closed.rank >= 0 && !closed.must_join_again) note_disconnection(closed.rank, closed.join);
  }
}

// Returns whether the connection stays open, as do the methods that it calls with a request.
bool RunServer::serve(Client& client) {
  for (;;) {
    const Message message = client.socket.receive();
    if (message.status != Message::Status::received) {
      return message.status == Message::Status::none_yet;
    }
    const auto request = record_from<Request>(message.bytes);
    if (!request || !address_.admits(request->secret)) return false;
    client.has_secret = true;
    if (!handle(client, *request, std::span(message.bytes).subspan(sizeof(Request)))) return false;
  }
}

bool RunServer::handle(Client& client, const Request& request, ByteSpan body) {
  if (request.version != kVersion || request.size != size_ || request.rank < 0 ||
      request.rank >= size_) {
    const Error error(
        ErrorCode::mismatch,
        fmt::format(
            "cannot join as rank {} of {} with protocol {}: `yoke run` started {} ranks and "
            "speaks protocol {}",
            request.rank, request.size, request.version, size_, kVersion));
    client.socket.send(failure(ErrorRecord::of(error)));
    return false;
  }
  if (request.command == Command::blame) {
    if (request.argument >= 0 && request.argument < size_) {
      blamed_.emplace(request.rank, request.argument);
    }
    return false;
  }
  respawner_.note_incarnation(request.rank, request.incarnation);
  return request.command < Command::blame ? take_part(client, request, body)
                                          : help_to_grow(client, request, body);
}

bool RunServer::rank_ended(int rank, const std::string& how, bool has_failed) {
  serve();  // Messages that the rank sent before it ended are handled first.
  const bool is_replaced = respawner_.note_end(rank, how, has_failed);
  if (is_replaced) {
    std::erase_if(clients_, [&](const Client& client) { return client.rank == rank; });
    std::erase_if(blamed_,
                  [&](const auto& one) { return one.first == rank || one.second == rank; });
    // The joins in which it had begun to take part start again.
    const std::int64_t begun = std::exchange(next_join_[rank], 0);
    joins_.erase(joins_.begin(), joins_.lower_bound(begun));
    for (Client& client : clients_) {
      if (client.rank < 0 || client.join >= begun) continue;
      client.must_join_again = true;
      if (client.waiting) send_join_again(client, client.rank, client.join);
    }
  }
  for (auto join = joins_.begin(); join != joins_.end();) answer_if_decided((join++)->first);
  return is_replaced;
}

std::optional<int> RunServer::blamed_by(int rank) const {
  const auto entry = blamed_.find(rank);
  return entry != blamed_.end() ? std::optional(entry->second) : std::nullopt;
}

// ---- Joining ----

bool RunServer::take_part(Client& client, const Request& request, ByteSpan body) {
  if (client.must_join_again) {
    if (client.rank >= 0) send_join_again(client, client.rank, client.join);
    return true;
  }
  if (client.rank < 0) {
    client.rank = request.rank;
    client.join = next_join_[client.rank]++;
    if (joins_.contains(client.join - 1)) answer_if_decided(client.join - 1);
  }
  Join& join = joins_[client.join];
  if (request.command == Command::give_up) {
    // If the rank isn't waiting, its answer is already on the way.
    if (client.waiting) give_up(client.join, request.seconds);
  } else if (request.command == Command::abandon) {
    const auto error = record_from<ErrorRecord>(body);
    // A death that the rank has seen first may yet lead to a replacement.
    const bool is_early =
        error && error->code == ErrorCode::peer_failed && respawner_.has_any_left();
    if (!join.error && !is_early) join.error = error;
    client.waiting = true;
  } else if (body.size() <= kLongestContribution) {
    join.contributions[client.rank].assign(body.begin(), body.end());
    client.waiting = true;
  } else {
    return false;
  }
  answer_if_decided(client.join);
  return true;
}

void RunServer::give_up(std::int64_t number, double seconds) {
  Join& join = joins_[number];
  std::vector<int> absent;
  for (int rank = 0; rank < size_; ++rank) {
    if (!join.contributions.contains(rank)) absent.push_back(rank);
  }
  join.error = ErrorRecord::of(absence_error(absent, Seconds(seconds)));
}

// Returns an error if some rank will never contribute.
std::optional<Error> RunServer::find_loss(std::int64_t number, const Join& join) const {
  std::map<int, std::string> lost = respawner_.ended();
  for (const int rank : join.disconnected) {
    // Unless it has gone on to another join, it may be about to end and be replaced.
    if (!respawner_.has_any_left() || next_join_.at(rank) > number + 1)
      lost.emplace(rank, "went away");
  }
  std::vector<int> ranks;
  std::vector<std::string> causes;
  for (const auto& [rank, how] : lost) {
    if (join.contributions.contains(rank)) continue;
    ranks.push_back(rank);
    causes.push_back(fmt::format("rank {} {}", rank, how));
  }
  if (ranks.empty()) return std::nullopt;
  return Error(ErrorCode::peer_failed,
               fmt::format("joining \"world\": {} before joining", format_list(causes)), ranks);
}

// Answers the waiting ranks if all have contributed, if one never will, or if the join is over.
void RunServer::answer_if_decided(std::int64_t number) {
  const JoinInfo info{number, respawner_.limit()};
  if (const Bytes* layout = respawner_.layout(number)) {
    answer_waiting(number, concatenate(bytes_of(Answer::running), bytes_of(info), *layout));
    for (Client& client : clients_) {
      if (client.join == number) client.rank = -1;
    }
    joins_.erase(number);
    return;
  }
  Join& join = joins_[number];
  if (const auto loss = find_loss(number, join); loss && !join.error)
    join.error = ErrorRecord::of(*loss);
  if (join.error) return answer_waiting(number, failure(*join.error));
  if (std::ssize(join.contributions) < size_) return;
  Bytes answer = concatenate(bytes_of(Answer::gathered), bytes_of(info));
  for (const auto& [rank, bytes] : std::exchange(join.contributions, {})) {
    append(answer, length_prefixed<Length>(bytes));
  }
  answer_waiting(number, answer);
}

void RunServer::answer_waiting(std::int64_t number, const Bytes& answer) {
  for (Client& client : clients_) {
    if (client.join == number && std::exchange(client.waiting, false)) client.socket.send(answer);
  }
}

// The rank's next connection belongs to the same join.
void RunServer::send_join_again(Client& client, int rank, std::int64_t number) {
  next_join_[rank] = std::min(next_join_[rank], number);
  client.socket.send(bytes_of(Answer::join_again));
  client.rank = -1;
  client.waiting = false;
}

void RunServer::note_disconnection(int rank, std::int64_t number) {
  std::set<int>& disconnected = joins_[number].disconnected;
  disconnected.insert(rank);
  if (std::ssize(disconnected) == size_) {
    joins_.erase(number);
  } else {
    answer_if_decided(number);
  }
}

// ---- Growing ----

bool RunServer::help_to_grow(Client& client, const Request& request, ByteSpan body) {
  const std::int64_t number = request.argument;
  switch (request.command) {
    case Command::get:
      client.awaited_key.emplace(number, as_text(body));
      answer_get(client, request.seconds > 0);
      return true;
    case Command::stop_waiting: answer_get(client, false); return true;
    case Command::check_running:
      if (record_from<std::uint8_t>(body) == 1) note_idle(request.rank, number);
      answer_replacement(client, request.rank, number);
      return true;
    case Command::ask_replacement: {
      const auto vacancy = record_from<Vacancy>(body);
      if (!vacancy || vacancy->rank < 0 || vacancy->rank >= size_) return false;
      const std::optional<Error> refusal = respawner_.make_room(number, *vacancy);
      client.socket.send(refusal ? failure(ErrorRecord::of(*refusal))
                                 : concatenate(bytes_of(Answer::nothing)));
      return true;
    }
    case Command::enter:
    case Command::leave:
    case Command::set:
    case Command::erase: break;
    default: return false;
  }
  if (!respawner_.update(request, body)) return false;
  for (Client& other : clients_) answer_get(other, true);
  if (request.command == Command::enter) answer_if_decided(number);
  return true;
}

void RunServer::answer_get(Client& client, bool may_wait) {
  if (!client.awaited_key) return;
  const std::optional<Bytes> value =
      respawner_.find(client.awaited_key->first, client.awaited_key->second);
  if (!value && may_wait) return;
  client.socket.send(
      concatenate(bytes_of(value ? Answer::value : Answer::nothing), value.value_or(Bytes())));
  client.awaited_key.reset();
}

// Ranks that wait for the replacement in a later join would never admit it. Their calls fail, and
// don't count as joins.
void RunServer::note_idle(int rank, std::int64_t number) {
  respawner_.note_idle(rank, number);
  std::erase_if(clients_, [&](const Client& client) {
    const auto error = client.waiting && client.rank != rank
                           ? respawner_.find_wait_for_earlier(rank, client.join)
                           : std::nullopt;
    if (!error) return false;
    joins_[client.join].contributions.erase(client.rank);
    next_join_[client.rank] = client.join;
    client.socket.send(failure(ErrorRecord::of(*error)));
    return true;
  });
}

// Tells a replacement whether to go on waiting for the others to grow.
void RunServer::answer_replacement(Client& client, int rank, std::int64_t number) {
  if (respawner_.layout(number) == nullptr) return send_join_again(client, rank, number);
  // Ranks that have left the communicator may still fail, and be replaced too.
  const auto has_gone_on = [&](const auto& entry) {
    return respawner_.ended().contains(entry.first) || entry.second > number + 1;
  };
  if (respawner_.is_held(number) || std::ranges::none_of(next_join_, has_gone_on)) {
    client.socket.send(bytes_of(Answer::nothing));
    return;
  }
  client.socket.send(failure(ErrorRecord::of(
      {ErrorCode::cancelled,
       fmt::format("the replacement of rank {} cannot join \"world\": the other ranks have "
                   "finished with it",
                   rank)})));
}

}  // namespace yoke::detail
