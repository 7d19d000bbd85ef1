// all_gather, gather and broadcast: a rank has one block, which one rank or all of them want.
//
// With zero-copy they read it from its owner's buffer. Otherwise the owner fills one slot while
// they empty the one before, which takes one round for each slot, and one more copy.
#include "collective/shm/backend.hpp"

namespace yoke::detail {
namespace {

// `block_of(rank)` is where a rank's block goes in the output.
template <class BlockOf>
void collect(ShmBackend& backend, const Operation& operation, const PeerBuffers::Role& role,
             std::size_t longest, const BlockOf& block_of) {
  Rounds& rounds = backend.rounds;
  Staging& staging = backend.staging;
  const PointerInfo& output = *operation.to;
  const Range own = block_of(rounds.rank());
  const std::size_t whole = operation.output_bytes();
  const auto fetch = [&](int rank, const PointerInfo& input, std::size_t at, std::size_t length) {
    const Range range = block_of(rank).piece(at, length);
    staging.copy(output + range.begin, input + at, range.size, whole);
  };

  PeerBuffers& peers = backend.peer_buffers;
  if (peers.open(operation, role, backend.choose(operation.kind, longest).zero_copy)) {
    const std::size_t piece = peers.piece();
    for (std::size_t at = 0; at < longest; at += piece) {
      if (at != 0) rounds.round();
      if (!role.reads || whole == 0) continue;
      rounds.read_buffers([&] {
        for (const int peer : rounds.peers()) fetch(peer, peers.input(peer), at, piece);
      });
      fetch(rounds.rank(), *operation.from, at, piece);
    }
    return peers.finish();
  }

  const bool one_way = operation.kind != Kind::all_gather;
  const std::size_t piece =
      one_way && rounds.size() == 2 ? piece_to_overlap(longest) : kStagedPiece;
  std::size_t at = 0;
  do {
    rounds.round([&] {
      const std::size_t length = role.exports_input ? own.piece(at, piece).size : 0;
      if (length == 0) return;
      std::byte* out = rounds.outbox().payload(length);
      const std::byte* in =
          staging.view(*operation.from + at, length, own.piece(at + piece, piece).size);
      if (one_way) return backend.writer.copy(out, in, length);
      std::memcpy(out, in, length);
    });
    if (!role.reads) continue;
    for (const int peer : rounds.peers()) {
      const Range range = block_of(peer).piece(at, piece);
      staging.write(output + range.begin, rounds.inbox(peer).payload(range.size), range.size,
                    whole);
    }
    fetch(rounds.rank(), *operation.from, at, piece);
  } while ((at += piece) < longest);
}

void collect_blocks(ShmBackend& backend, const Operation& operation,
                    const PeerBuffers::Role& role) {
  const Blocks blocks(operation.counts, operation.count, operation.type);
  collect(backend, operation, role, blocks.longest(), [&](int rank) { return blocks[rank]; });
}

}  // namespace

void shm::all_gather(ShmBackend& backend, const Operation& operation) {
  collect_blocks(backend, operation, {.exports_input = true, .reads = true});
}

void shm::gather(ShmBackend& backend, const Operation& operation) {
  const bool is_root = backend.rounds.rank() == operation.root;
  collect_blocks(backend, operation, {.exports_input = !is_root, .reads = is_root});
}

void shm::broadcast(ShmBackend& backend, const Operation& operation) {
  const bool is_root = backend.rounds.rank() == operation.root;
  const std::size_t bytes = operation.block_bytes();
  collect(backend, operation, {.exports_input = is_root, .reads = !is_root}, bytes,
          [&](int rank) { return Range{0, rank == operation.root ? bytes : 0}; });
}

}  // namespace yoke::detail
