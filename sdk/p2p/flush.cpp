#include "p2p/flush.hpp"

namespace yoke::detail {
namespace {

// The target for a send that is still to be written.
constexpr std::uint64_t kAllMessages = UINT64_MAX;

}  // namespace

Flusher::Targets Flusher::start(std::span<KeyedTransfer* const> transfers) {
  Targets targets;
  for (const KeyedTransfer* transfer : transfers) {
    if (!transfer->sends || is_stalled(transfer->peer)) continue;
    const auto [entry, is_new] = targets.try_emplace(transfer->peer, 0);
    entry->second = std::max(entry->second, transfer->written_as.value_or(kAllMessages));
    if (is_new && !group_.ranks.is_local(transfer->peer))
      group_.transport.port()->start_flush(transfer->peer);
  }
  return targets;
}

bool Flusher::is_done(int peer, std::uint64_t target) {
  const ShmChannel* const shm = protocol_.channels.shm(peer);
  if (shm == nullptr) return group_.transport.port()->is_flushed(peer);
  if (group_.transport.keyed_receives(shm->peer).load() == 0) return true;
  if (target == kAllMessages && protocol_.sender.has_backlog(peer)) return false;
  return shm->mailbox.read_by_peer() >= std::min(target, shm->mailbox.sent());
}

void Flusher::give_up(int peer, std::uint64_t target) {
  // This comes first, or a peer that has just caught up would stay stalled with nothing to read.
  const std::uint64_t progress = progress_of(peer);
  if (!is_done(peer, target)) stalled_[peer] = progress;
}

// A stalled rank on another host is sent no further flush, so its answer to the last is progress.
std::uint64_t Flusher::progress_of(int peer) {
  if (const ShmChannel* const shm = protocol_.channels.shm(peer))
    return shm->mailbox.read_by_peer();
  return group_.transport.port()->is_flushed(peer) ? 1 : 0;
}

bool Flusher::is_stalled(int peer) {
  const auto stalled = stalled_.find(peer);
  if (stalled == stalled_.end()) return false;
  if (stalled->second == progress_of(peer)) return true;
  stalled_.erase(stalled);
  return false;
}

}  // namespace yoke::detail
