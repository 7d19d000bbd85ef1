// all_gather, gather and broadcast: a rank has one block, which one rank or all of them want.
//
// With zero-copy they read it from its owner's buffer. Otherwise the owner fills one slot while
// they empty the one before, which takes one round for each slot, and one more copy.
#include "collective/shm/backend.hpp"

namespace yoke::detail {
namespace {

// `block_of(rank)` is where a rank's block goes in the output.
template <class BlockOf>
void collect(ShmBackend& backend, const Operation& call, const PeerBuffers::Role& role,
             std::size_t longest, const BlockOf& block_of) {
  Rounds& rounds = backend.rounds;
  Staging& staging = backend.staging;
  const PointerInfo& output = *call.to;
  const Range own = block_of(rounds.rank());
  const std::size_t whole = call.output_bytes();
  const auto fetch = [&](int rank, const PointerInfo& input, std::size_t at, std::size_t length) {
    const Range range = block_of(rank).piece(at, length);
    staging.copy(output + range.begin, input + at, range.size, whole);
  };

  PeerBuffers& peers = backend.peer_buffers;
  if (peers.open(call, role, backend.choose(call.kind, longest).zero_copy)) {
    return peers.read_in_pieces(call, longest, fetch);
  }

  const bool one_way = call.kind != Kind::all_gather;
  // The root of a gather has twice the work of the other rank, and so would gain little by overlap.
  const bool overlaps = call.kind == Kind::broadcast && rounds.size() == 2;
  const std::size_t piece = overlaps ? piece_to_overlap(longest) : kStagedPiece;
  std::size_t at = 0;
  do {
    rounds.round([&] {
      const std::size_t length = role.exports_input ? own.piece(at, piece).size : 0;
      if (length == 0) return;
      std::byte* out = rounds.outbox().payload(length);
      const std::byte* in =
          staging.view(*call.from + at, length, own.piece(at + piece, piece).size);
      if (one_way) return backend.writer.copy(out, in, length);
      std::memcpy(out, in, length);
    });
    if (!role.reads) continue;
    fetch(rounds.rank(), *call.from, at, piece);
    for (const int peer : rounds.peers()) {
      const Range range = block_of(peer).piece(at, piece);
      staging.write(output + range.begin, rounds.inbox(peer).payload(range.size), range.size,
                    whole);
    }
  } while ((at += piece) < longest);
}

void collect_blocks(ShmBackend& backend, const Operation& call, const PeerBuffers::Role& role) {
  const Blocks blocks(call.counts, call.count, call.type);
  collect(backend, call, role, blocks.longest(), [&](int rank) { return blocks[rank]; });
}

}  // namespace

void shm::all_gather(ShmBackend& backend, const Operation& call) {
  collect_blocks(backend, call, {.exports_input = true, .reads = true});
}

void shm::gather(ShmBackend& backend, const Operation& call) {
  const bool is_root = backend.rounds.rank() == call.root;
  collect_blocks(backend, call, {.exports_input = !is_root, .reads = is_root});
}

void shm::broadcast(ShmBackend& backend, const Operation& call) {
  const bool is_root = backend.rounds.rank() == call.root;
  const std::size_t bytes = call.block_bytes();
  collect(backend, call, {.exports_input = is_root, .reads = !is_root}, bytes,
          [&](int rank) { return Range{0, rank == call.root ? bytes : 0}; });
}

}  // namespace yoke::detail
