#include <yoke/rendezvous.hpp>

#include "collective/validate.hpp"
#include "communicator/state.hpp"
#include "transport/ipc/ipc_server.hpp"

namespace yoke {

using namespace detail;

namespace {

const PeerInfo& info_of(const Group& group, int rank) {
  return group.job().processes.peer(group.ranks.process_of(rank));
}

void check_incarnation(const Group& group, Peer peer) {
  const std::uint64_t present = info_of(group, peer.rank).incarnation;
  if (peer.incarnation == 0 || peer.incarnation == present) return;
  throw Error(ErrorCode::failed_precondition,
              fmt::format("rank {} of \"{}\" has restarted: its incarnation is {:x}, not {:x}",
                          peer.rank, group.name(), present, peer.incarnation),
              {peer.rank});
}

IpcStatus ping(Group& group, int rank, Seconds limit) {
  if (group.ranks.is_local(rank)) {
    if (group.ranks.process_of(rank) == group.job().processes.own) return IpcStatus::answered;
    return IpcServer::instance()
        .call(info_of(group, rank).public_key, Service::ping, 0, limit)
        .status;
  }
  Network& network = group.transport.port()->network();
  Connection& connection = group.transport.port()->connection(rank);
  Deadline deadline(limit);
  if (network.await_pong(connection, network.ping(connection), deadline))
    return IpcStatus::answered;
  return network.health(connection).broken() ? IpcStatus::gone : IpcStatus::silent;
}

CommunicatorState& checked(const std::shared_ptr<CommunicatorState>& state) {
  if (!state) fail(ErrorCode::failed_precondition, "this Rendezvous was moved from");
  state->group().check_process();
  return *state;
}

// Every failure goes to the request, so that a caller has one place to look.
Request start(CommunicatorState& state, const std::shared_ptr<Step>& step, const Stream* stream,
              bool sends, Peer peer, std::string_view key, ConstView data,
              const std::stop_token& stop) {
  const auto transfer = std::make_shared<KeyedTransfer>();
  transfer->keyed = transfer.get();
  transfer->key = key;
  transfer->step = step;
  try {
    state.validate(*transfer, sends, data, peer.rank, step->number);
    check_incarnation(state.group(), peer);
    if (stream != nullptr) {
      const auto work = [&state, transfer, stop](RequestState& /*request*/) {
        state.p2p().start(transfer, stop);
        RequestState::handle(transfer->request).wait();
      };
      const auto withdraw = [&state, transfer, stop] {
        state.p2p().throw_if_withdrawn(*transfer, stop);
      };
      return state.enqueue(*stream, {static_cast<const Transfer*>(transfer.get()), 1},
                           "a keyed transfer", work, withdraw);
    }
  } catch (const Error& error) {
    transfer->request->settle(error);
    return RequestState::handle(transfer->request);
  }
  transfer->hold = BufferHold(transfer->buffer);
  state.p2p().start(transfer, stop);
  return RequestState::handle(transfer->request);
}

}  // namespace

Peer peer_of(const Communicator& communicator, int rank) {
  const Group& group = CommunicatorState::of(communicator).group();
  check_rank(rank, group.size(), "the peer");
  return {rank, info_of(group, rank).incarnation};
}

void check_peer_health(const Communicator& communicator, Peer peer, double seconds) {
  Group& group = CommunicatorState::of(communicator).group();
  group.check_process();
  check_rank(peer.rank, group.size(), "the peer");
  const Seconds limit = checked_timeout(seconds);
  check_incarnation(group, peer);
  const auto is_gone = [&] { return group.view.is_gone(peer.rank); };
  const IpcStatus status = is_gone() ? IpcStatus::gone : ping(group, peer.rank, limit);
  const bool is_lost = status == IpcStatus::gone || is_gone();
  if (!is_lost && status == IpcStatus::answered) return;
  std::string how = fmt::format("did not answer within {} s", seconds);
  if (is_lost) how = "has died, or cannot be reached";
  if (is_lost && (is_gone() || group.ranks.is_local(peer.rank))) how = "has died or left";
  throw Error(is_lost ? ErrorCode::peer_failed : ErrorCode::timeout,
              fmt::format("rank {} of \"{}\" {}", peer.rank, group.name(), how), {peer.rank});
}

Rendezvous::Rendezvous(const Communicator& communicator, std::int64_t step)
    : communicator_(CommunicatorState::of(communicator).shared_from_this()),
      step_(checked(communicator_).p2p().open_step(step)) {}

Rendezvous::Rendezvous(Rendezvous&& other) noexcept = default;

Rendezvous& Rendezvous::operator=(Rendezvous&& other) noexcept {
  Rendezvous taken(std::move(other));
  std::swap(communicator_, taken.communicator_);
  std::swap(step_, taken.step_);
  return *this;
}

Rendezvous::~Rendezvous() {
  if (!communicator_ || communicator_->group().job().is_inherited()) return;
  communicator_->p2p().close_step(*step_);
}

// NOLINTBEGIN(performance-unnecessary-value-param): the binary interface fixes the parameters.
Request Rendezvous::post_to_peer(Peer to, std::string_view key, ConstView data,
                                 std::stop_token stop) {
  return start(checked(communicator_), step_, nullptr, true, to, key, data, stop);
}

Request Rendezvous::recv_from_peer(Peer from, std::string_view key, View data,
                                   std::stop_token stop) {
  return start(checked(communicator_), step_, nullptr, false, from, key, data, stop);
}

Request Rendezvous::post_to_peer(const Stream& stream, Peer to, std::string_view key,
                                 ConstView data, std::stop_token stop) {
  return start(checked(communicator_), step_, &stream, true, to, key, data, stop);
}

Request Rendezvous::recv_from_peer(const Stream& stream, Peer from, std::string_view key, View data,
                                   std::stop_token stop) {
  return start(checked(communicator_), step_, &stream, false, from, key, data, stop);
}
// NOLINTEND(performance-unnecessary-value-param)

void Rendezvous::start_abort(const Error& error) {
  // A callback may destroy this.
  const auto state = checked(communicator_).shared_from_this();
  state->p2p().abort_step(*step_, error);
}

}  // namespace yoke
