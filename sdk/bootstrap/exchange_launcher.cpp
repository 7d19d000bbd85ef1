#include "bootstrap/exchange_launcher.hpp"

#include "base/error_record.hpp"
#include "base/fail.hpp"
#include "bootstrap/join_errors.hpp"
#include "bootstrap/join_message.hpp"

namespace yoke::detail {

ExchangeLauncher::ExchangeLauncher(int rank, int size) : rank_(rank), size_(size) {
  check_rank_and_size(rank, size);
}

std::vector<int> ExchangeLauncher::other_ranks() const {
  std::vector<int> others;
  for (int other = 0; other < size_; ++other) {
    if (other != rank_) others.push_back(other);
  }
  return others;
}

std::vector<Bytes> ExchangeLauncher::all_gather(std::span<const std::byte> mine) {
  ended_ = true;
  const auto messages =
      exchange(concatenate(bytes_of(JoinHeader()), bytes_of(Status::gathering), mine));
  std::vector<Bytes> all;
  all.reserve(messages.size());
  try {
    for (const Bytes& message : messages) {
      const int sender = static_cast<int>(all.size());
      JoinReader reader(message, sender);
      reader.take_header();
      const auto status = reader.take<Status>();
      if (status == Status::failed) throw reader.take_error();
      if (status != Status::gathering)
        fail_malformed(sender, "it ends a join that others go on with");
      append(all.emplace_back(), reader.rest());
    }
  } catch (const Error&) {
    // Every rank has seen the same messages, so all close together.
    close();
    throw;
  }
  ended_ = false;
  return all;
}

std::optional<Error> ExchangeLauncher::abandon(const Error& error) noexcept {
  return end_with(Status::failed, &error);
}

// If another rank fails this late, the communicator's first call finds that it has left.
void ExchangeLauncher::finish() noexcept { end_with(Status::finished, nullptr); }

// No rank returns before all have made this last exchange, unless it fails.
std::optional<Error> ExchangeLauncher::end_with(Status status, const Error* error) noexcept {
  if (std::exchange(ended_, true)) return std::nullopt;
  try {
    Bytes message = concatenate(bytes_of(JoinHeader()), bytes_of(status));
    if (error != nullptr) append(message, bytes_of(ErrorRecord::of(*error)));
    exchange(std::move(message));
    close();
  } catch (...) {
    // The other ranks can't be told, but the launcher may know which rank has died.
    Error failure = current_error();
    if (failure.code() == ErrorCode::peer_failed) return failure;
  }
  return std::nullopt;
}

}  // namespace yoke::detail
