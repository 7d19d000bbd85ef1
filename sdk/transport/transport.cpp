#include "transport/transport.hpp"

namespace yoke::detail {
namespace {

PeerMemory peer_memory_for(const ProcessTable& processes, const RankTable& ranks) {
  std::vector<PublicKey> keys;
  LocalRankSet in_process;
  for (const LocalRank local : ranks.local()) {
    const int process = ranks.process_of(ranks.rank_of(local));
    keys.push_back(processes.peer(process).public_key);
    // Threads that have joined one by one, as in `grow`, count as a process each.
    if (processes.peer(process).incarnation == processes.peer(processes.own).incarnation)
      in_process.insert(local);
  }
  return {std::move(keys), in_process};
}

}  // namespace

Transport::Transport(std::shared_ptr<Job> owner, const RankTable& table)
    : job(std::move(owner)),
      ranks(table),
      segment(job->arena.open(ranks.info.segment, ranks.shape)),
      peer_memory(peer_memory_for(job->processes, ranks)),
      shared_(*segment.take<Shared>()),
      signals_(segment.take<Signals>(ranks.shape.local_ranks)) {
  if (!ranks.shape.spans_hosts()) return;
  const auto connection_of = [this](int rank) {
    const bool exists = rank >= 0 && rank < ranks.topology.ranks();
    return exists ? job->processes.connection(ranks.process_of(rank)) : nullptr;
  };
  const int remote = ranks.topology.members(ranks.topology.host_of(ranks.own) == 0 ? 1 : 0)[0];
  port_ =
      std::make_unique<Port>(*connection_of(remote)->network, PortName(ranks.info.id, ranks.own),
                             connection_of, own_bell(), keyed_receives(ranks.own_local));
  job->monitor().add(ranks.info.id, *port_);
}

Transport::~Transport() {
  if (port_) job->monitor().remove(ranks.info.id, *port_);
  port_ = nullptr;
  // The segment may be another communicator's as soon as this rank is done, so it looks first.
  const LocalRankSet dead = ranks.other_local().where(
      [this](LocalRank rank) { return liveness(rank) == LivenessLock::State::dead; });
  const auto done = shared_.done.insert(ranks.own_local) | LocalRankSet::of(ranks.own_local);
  if (done == ranks.local()) {
    job->arena.release(ranks.info.segment, ranks.shape);
  } else if ((done | dead) == ranks.local()) {
    // A process counts as dead a moment before its last thread has stopped writing.
    job->arena.discard(ranks.info.segment, ranks.shape);
  }
}

void Transport::announce() const {
  if (port_) job->monitor().announce(ranks.info.id);
}

void Transport::wake_local_ranks() const {
  announce();
  group_bell().ring();
  for (const LocalRank rank : ranks.local()) bell(rank).ring();
}

void Transport::wake_all() const {
  wake_local_ranks();
  if (port_) job->monitor().wake(ranks.info.id);
}

Error malformed(int from) {
  return {ErrorCode::system, fmt::format("a message from rank {} is malformed", from), {from}};
}

}  // namespace yoke::detail
