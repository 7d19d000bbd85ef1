// all_gather, gather and broadcast: a rank has one block, which one rank or all of them want.
//
// Those copy it straight from its owner's buffer if they can. Otherwise the owner fills one slot
// while they empty the one before: one step for each slot, and one more copy.
#include "collective/arguments.hpp"
#include "collective/shm/backend.hpp"

namespace yoke::detail {
namespace {

// `block_of(rank)` is where a rank's block goes in the output.
template <class BlockOf>
void collect(Workspace& workspace, const Operation& call, const PeerBuffers::Part& part,
             std::size_t longest, const BlockOf& block_of) {
  Rounds& team = workspace.team;
  const Range mine = block_of(team.rank());
  const std::size_t whole = call.output.count * element_size(call.type);
  const auto keep_own = [&](std::size_t at, std::size_t length) {
    const Range range = mine.piece(at, length);
    if (part.reads) copy_directly(*call.to + range.begin, *call.from + at, range.size, whole);
  };

  const bool one_way = call.kind != Kind::all_gather;
  const bool large =
      one_way ? is_large_one_way(longest, team.size()) : is_large_block(longest, team.size());
  if (PeerBuffers& peers = workspace.peers; peers.open(call, part, large)) {
    const std::size_t piece = peers.piece(kDirectPiece);
    for (std::size_t at = 0; at < longest; at += piece) {
      if (at != 0) team.step();
      if (!part.reads || call.output.count == 0) continue;
      team.read_buffers([&] {
        team.for_each_peer([&](int rank) {
          const Range range = block_of(rank).piece(at, piece);
          copy_directly(*call.to + range.begin, peers.input(rank) + at, range.size, whole);
        });
      });
      keep_own(at, piece);
    }
    return peers.finish();
  }

  const std::size_t piece = one_way && team.size() == 2 ? piece_to_overlap(longest) : kWidestPiece;
  std::size_t at = 0;
  do {
    team.step([&] {
      const std::size_t length = part.lends_input ? mine.piece(at, piece).size : 0;
      if (length == 0) return;
      std::byte* out = team.outbox().payload(length);
      const std::byte* in =
          workspace.staging.view(*call.from + at, length, mine.piece(at + piece, piece).size);
      one_way ? workspace.filler.copy(out, in, length) : void(std::memcpy(out, in, length));
    });
    if (!part.reads) continue;
    team.for_each_peer([&](int rank) {
      const Range range = block_of(rank).piece(at, piece);
      workspace.staging.write(*call.to + range.begin, team.inbox(rank).payload(range.size),
                              range.size, whole);
    });
    keep_own(at, piece);
  } while ((at += piece) < longest);
}

void collect_blocks(Workspace& workspace, const Operation& call, const PeerBuffers::Part& part) {
  const Blocks blocks(call.counts, call.count, call.type);
  collect(workspace, call, part, blocks.longest(), [&](int rank) { return blocks[rank]; });
}

void check_all_gather(Operation& call, int rank, int ranks) {
  const ConstView whole = call.output;
  check_block_of(call, call.input, "the input", &whole, "the output", rank, ranks);
}

void all_gather(Workspace& workspace, const Operation& call) {
  collect_blocks(workspace, call, {.lends_input = true, .reads = true});
}

void check_gather(Operation& call, int rank, int ranks) {
  check_rank(call.root, ranks, "the root");
  if (rank == call.root) return check_all_gather(call, rank, ranks);
  call.output = {};
  check_block_of(call, call.input, "the input", nullptr, "", rank, ranks);
}

void gather(Workspace& workspace, const Operation& call) {
  const bool is_root = workspace.team.rank() == call.root;
  collect_blocks(workspace, call, {.lends_input = !is_root, .reads = is_root});
}

void check_broadcast(Operation& call, int rank, int ranks) {
  check_rank(call.root, ranks, "the root");
  call.count = call.output.count;
  call.type = call.output.type;
  if (rank == call.root) call.input = std::exchange(call.output, {});
}

void broadcast(Workspace& workspace, const Operation& call) {
  const bool is_root = workspace.team.rank() == call.root;
  const std::size_t bytes = call.count * element_size(call.type);
  collect(workspace, call, {.lends_input = is_root, .reads = !is_root}, bytes,
          [&](int rank) { return Range{0, rank == call.root ? bytes : 0}; });
}

}  // namespace

const Collective kAllGather{"all_gather", check_all_gather, all_gather};
const Collective kGather{"gather", check_gather, gather};
const Collective kBroadcast{"broadcast", check_broadcast, broadcast};

}  // namespace yoke::detail
