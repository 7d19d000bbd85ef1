#include "membership/admission.hpp"

#include <unistd.h>

#include "bootstrap/join_message.hpp"
#include "transport/ipc/ipc_server.hpp"

namespace yoke::detail {
namespace {

constexpr const char* kInvitationKey = "invitation";
constexpr Seconds kBetweenChecks{0.005};

template <class... Parts>
std::string message_of(const Parts&... parts) {
  return std::string(as_text(concatenate(bytes_of(JoinHeader()), parts...)));
}

// Errors name `sender`. The message outlives the result.
JoinReader reader_of(const std::string& message, int sender) {
  JoinReader reader(bytes_of_text(message), sender);
  reader.take_header();
  return reader;
}

template <class Record>
std::vector<Record> take_rest(JoinReader& reader) {
  std::vector<Record> records;
  while (!reader.rest().empty()) records.push_back(reader.take<Record>());
  return records;
}

std::string claim_key(int rank) { return fmt::format("claim/{}", rank); }

std::uint64_t own_sockets() {
  const std::uint64_t network = own_network();
  return network != 0 ? mix(network, geteuid()) : 0;
}

}  // namespace

Ranks Invitation::free_ranks() const {
  Ranks ranks;
  for (int rank = 0; rank < size(); ++rank) {
    if (parent_ranks[rank] == kNewcomer) ranks.push_back(rank);
  }
  return ranks;
}

std::string Invitation::prefix() const { return fmt::format("{:016x}/", header.token); }

void Invitation::publish(KeyValueStore& store) const {
  store.set(kInvitationKey, message_of(bytes_of(header), length_prefixed(bytes_of_text(name)),
                                       std::as_bytes(std::span(parent_ranks))));
}

std::optional<Invitation> Invitation::latest(KeyValueStore& store) {
  const auto message = store.get(kInvitationKey, 0);
  if (!message) return std::nullopt;
  JoinReader reader = reader_of(*message, 0);
  return Invitation{reader.take<Header>(), std::string(as_text(reader.take_length_prefixed())),
                    take_rest<int>(reader)};
}

bool Invitation::is_latest(KeyValueStore& store) const {
  const auto last = latest(store);
  return last && last->header.token == header.token;
}

Claim Claim::own(int rank) {
  IpcServer::instance();
  return {own_incarnation(), own_public_key(), own_sockets(), rank, 0};
}

Attempt::Attempt(KeyValueStore& store, Invitation invitation, std::function<void()> check)
    : store_(store),
      invitation_(std::move(invitation)),
      check_(std::move(check)),
      own_sockets_(own_sockets()) {}

bool Attempt::is_known_dead(const Claim& claim) const {
  if (claim.sockets == 0 || claim.sockets != own_sockets_) return false;
  try {
    Deadline none(Seconds(0));
    return !Socket::connect(ipc_server_name(claim.public_key), none);
  } catch (const Error& error) {
    // A stopped process lets its backlog fill up.
    if (error.code() != ErrorCode::timeout) throw;
    return false;
  }
}

void Attempt::set(const std::string& key, const std::string& value) {
  // The join would otherwise pass the error of `check` on as this rank's own failure.
  if (!is_over_) store_.set(invitation_.prefix() + key, value);
}

std::optional<std::string> Attempt::get(const std::string& key, double seconds) {
  for (StoreWaiter waiter(Seconds(seconds), kBetweenChecks, invitation_.size());;) {
    auto value = store_.get(invitation_.prefix() + key, waiter.sleep_time().count());
    if (value || seconds == 0) return value;
    try {
      check_();
    } catch (const Error&) {
      // A rank that has read the join's last key ends the old communicator at once.
      if ((value = store_.get(invitation_.prefix() + key, 0))) return value;
      is_over_ = true;
      throw;
    }
    if (waiter.expired()) return std::nullopt;
  }
}

void Attempt::set_claim(const Claim& claim) {
  store_.set(invitation_.prefix() + claim_key(claim.rank), message_of(bytes_of(claim)));
}

std::optional<Claim> Attempt::claim(int rank, Seconds wait) {
  const auto message = get(claim_key(rank), wait.count());
  return message ? std::optional(reader_of(*message, rank).take<Claim>()) : std::nullopt;
}

void Attempt::set_roster(std::span<const Claim> claims) {
  set("roster", message_of(std::as_bytes(claims)));
}

std::optional<std::vector<Claim>> Attempt::roster(Seconds wait) {
  const auto message = get("roster", wait.count());
  if (!message) return std::nullopt;
  JoinReader reader = reader_of(*message, 0);
  return take_rest<Claim>(reader);
}

void Attempt::set_outcome(bool is_committed) {
  store_.set(invitation_.prefix() + "outcome", is_committed ? "committed" : "failed");
}

std::optional<bool> Attempt::outcome(Seconds wait) {
  const auto message = get("outcome", wait.count());
  return message ? std::optional(*message == "committed") : std::nullopt;
}

std::shared_ptr<Group> Attempt::join(const Member& member) {
  const auto job = Job::join(store_launcher(*this, member.rank, invitation_.size(), member.timeout),
                             1, member.timeout, member.segment_bytes, member.device_use);
  job->run = member.run;
  job->is_grown = true;
  GroupInfo info = job->first_group(invitation_.name);
  info.parent_ranks = invitation_.parent_ranks;
  auto group = Group::make(job, std::move(info), member.rank, member.timeout);
  group->allows_any_order = invitation_.header.allows_any_order != 0;
  return group;
}

void readmit_newcomers(const Group& grown) {
  const std::vector<int>& parents = grown.ranks.info.parent_ranks;
  for (int rank = 0; rank < grown.size(); ++rank) {
    if (grown.ranks.is_local(rank)) continue;
    Port& port = *grown.transport.port();
    if (parents[rank] == kNewcomer || parents[grown.rank()] == kNewcomer)
      port.network().readmit(port.connection(rank));
  }
}

}  // namespace yoke::detail
