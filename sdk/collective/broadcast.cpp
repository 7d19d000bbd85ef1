// The others copy straight from the root's buffer if they can map it. Otherwise the root fills one
// slot while they empty the one before: one step for each slot, and one more copy.
#include "collective/broadcast.hpp"

#include "collective/peer_buffers.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kLargestStagedBroadcast = 16 * kKiB;
// Small enough that the readers start early.
constexpr std::size_t kStagedPiece = 64 * kKiB;
// A step now and then shows that the readers are alive, however long the message.
constexpr std::size_t kDirectPiece = 16 * kMiB;

void staged(Team& team, const Place& data, std::size_t bytes, int root, bool begun) {
  std::size_t at = 0;
  do {
    const std::size_t length = std::min(kStagedPiece, bytes - at);
    if (team.rank() == root) Workspace::read(team.outbox().payload(length), data + at, length);
    if (std::exchange(begun, true)) {
      team.step();
    } else {
      team.begin();
    }
    if (team.rank() != root) Workspace::write(data + at, team.inbox(root).payload(length), length);
    at += length;
  } while (at < bytes);
}

void direct(Team& team, const Place& data, std::size_t bytes, int root, PeerBuffers& peers) {
  for (std::size_t at = 0; at < bytes; at += kDirectPiece) {
    if (at != 0) team.step();
    if (team.rank() == root) continue;
    Workspace::write(data + at, peers.input(root) + at, std::min(kDirectPiece, bytes - at));
  }
  peers.finish();
}

}  // namespace

void broadcast(Workspace& workspace, const Place& data, std::size_t bytes, int root) {
  Team& team = workspace.team;
  if (!data.host_addressable && team.rank() != root) team.add_closing_step();
  if (bytes <= kLargestStagedBroadcast) {
    staged(team, data, bytes, root, false);
  } else if (PeerBuffers peers(workspace);
             peers.begin({team.rank() == root ? &data : nullptr, nullptr, &data})) {
    direct(team, data, bytes, root, peers);
  } else {
    staged(team, data, bytes, root, true);
  }
}

}  // namespace yoke::detail
