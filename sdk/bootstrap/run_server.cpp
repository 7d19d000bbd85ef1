#include "bootstrap/run_server.hpp"

#include "base/format.hpp"
#include "bootstrap/join_errors.hpp"

namespace yoke::detail {
namespace {

using namespace run_protocol;

// If more connections than this have yet to show the secret, the oldest of them is dropped.
constexpr std::ptrdiff_t kMostUnauthenticated = 256;

Bytes failure(const ErrorRecord& error) {
  return concatenate(bytes_of(Answer::failed), bytes_of(error));
}

}  // namespace

RunServer::RunServer(int size)
    : size_(size),
      listener_(Socket::listen(address_.name)),
      next_join_(static_cast<std::size_t>(size)) {}

std::map<std::string, std::string> RunServer::variables(int rank) const {
  return {{kRankVariable, std::to_string(rank)},
          {kSizeVariable, std::to_string(size_)},
          {kJobVariable, address_.text()}};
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
    if (std::ranges::count(clients_, -1, &Client::rank) > kMostUnauthenticated) {
      clients_.erase(std::ranges::find(clients_, -1, &Client::rank));
    }
  }
  for (auto client = clients_.begin(); client != clients_.end();) {
    if (serve(*client)) {
      ++client;
      continue;
    }
    const int rank = client->rank;
    const std::uint64_t number = client->join;
    client = clients_.erase(client);
    if (rank < 0) continue;
    Join& join = joins_[number];
    join.disconnected.emplace(rank, "went away");
    answer_if_decided(number);
    if (++join.disconnections == size_) joins_.erase(number);
  }
}

// Returns whether the connection stays open.
bool RunServer::serve(Client& client) {
  for (;;) {
    const Message message = client.socket.receive();
    if (message.status != Message::Status::received) {
      return message.status == Message::Status::none_yet;
    }
    const auto request = record_from<Request>(message.bytes);
    if (!request || !address_.admits(request->secret)) return false;
    if (!handle(client, *request, std::span(message.bytes).subspan(sizeof(Request)))) return false;
  }
}

bool RunServer::handle(Client& client, const Request& request, std::span<const std::byte> body) {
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
    if (request.culprit >= 0 && request.culprit < size_) {
      blamed_.emplace(request.rank, request.culprit);
    }
    return false;
  }
  if (client.rank < 0) {
    client.rank = request.rank;
    client.join = next_join_[static_cast<std::size_t>(client.rank)]++;
  }
  Join& join = joins_[client.join];
  if (request.command == Command::contribute && body.size() <= kLongestContribution) {
    join.contributions[client.rank].assign(body.begin(), body.end());
    client.waiting = true;
  } else if (request.command == Command::give_up) {
    // If the rank isn't waiting, its answer is already on the way.
    if (client.waiting) give_up(client.join, request.seconds);
  } else if (request.command == Command::abandon) {
    if (!join.error) join.error = record_from<ErrorRecord>(body);
    client.waiting = true;
  } else {
    return false;
  }
  answer_if_decided(client.join);
  return true;
}

void RunServer::give_up(std::uint64_t number, double seconds) {
  Join& join = joins_[number];
  std::vector<int> absent;
  for (int rank = 0; rank < size_; ++rank) {
    if (!join.contributions.contains(rank)) absent.push_back(rank);
  }
  join.error = ErrorRecord::of(absence_error(absent, Seconds(seconds)));
}

// Answers the waiting ranks if all have contributed, or if one never will.
void RunServer::answer_if_decided(std::uint64_t number) {
  Join& join = joins_[number];
  std::map<int, std::string> lost = ended_;
  lost.insert(join.disconnected.begin(), join.disconnected.end());
  std::erase_if(lost, [&](const auto& entry) { return join.contributions.contains(entry.first); });
  if (!join.error && !lost.empty()) {
    std::vector<int> ranks;
    std::vector<std::string> causes;
    for (const auto& [rank, how] : lost) {
      ranks.push_back(rank);
      causes.push_back(fmt::format("rank {} {}", rank, how));
    }
    join.error = ErrorRecord::of(
        {ErrorCode::peer_failed,
         fmt::format("joining \"world\": {} before joining", format_list(causes)), ranks});
  }

  Bytes answer;
  if (join.error) {
    answer = failure(*join.error);
  } else if (std::ssize(join.contributions) == size_) {
    append(answer, bytes_of(Answer::gathered));
    for (const auto& [rank, bytes] : std::exchange(join.contributions, {})) {
      append(answer, length_prefixed<Length>(bytes));
    }
  } else {
    return;
  }
  for (Client& client : clients_) {
    if (client.join == number && std::exchange(client.waiting, false)) client.socket.send(answer);
  }
}

void RunServer::rank_ended(int rank, const std::string& how) {
  serve();  // Messages that the rank sent before it ended are handled first.
  ended_.emplace(rank, how);
  for (const auto& entry : joins_) answer_if_decided(entry.first);
}

std::optional<int> RunServer::blamed_by(int rank) const {
  const auto entry = blamed_.find(rank);
  return entry != blamed_.end() ? std::optional(entry->second) : std::nullopt;
}

}  // namespace yoke::detail
