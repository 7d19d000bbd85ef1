// scatter, reduce_scatter and all_to_all: a rank's input has a block for each rank.
//
// Each rank reads its blocks straight from their owners' buffers if it can. Otherwise a slot is cut
// into a lane for each other rank, and a step moves one lane's worth of every block.
#include <numeric>

#include "collective/arguments.hpp"
#include "collective/shm/backend.hpp"

namespace yoke::detail {
namespace {

class Lanes {
 public:
  // `longest` is the longest block of any rank's.
  Lanes(Workspace& workspace, std::size_t longest)
      : team_(workspace.team), staging_(workspace.staging), longest_(longest) {
    const auto lanes = static_cast<std::size_t>(team_.size() - 1);
    width_ = longest;
    if (longest > kWidestPiece || longest * lanes > team_.capacity()) {
      width_ = std::min(kWidestPiece, team_.capacity() / lanes / kCacheLine * kCacheLine);
    }
    total_ = width_ * lanes;
  }

  std::size_t width() const { return width_; }
  // What `rank` has posted for this one.
  const std::byte* from(int rank) const { return lane(team_.inbox(rank), rank, team_.rank()); }

  // Posts `blocks` of `input`, if there are any, and calls `take(at)` after each step.
  template <class Take>
  void run(const PointerInfo& input, const Blocks* blocks, const Take& take) const {
    std::size_t at = 0;
    do {
      team_.step([&] {
        if (blocks == nullptr) return;
        team_.for_each_peer([&](int rank) {
          const Range range = (*blocks)[rank].piece(at, width_);
          staging_.read(lane(team_.outbox(), team_.rank(), rank), input + range.begin, range.size,
                        (*blocks)[rank].piece(at + width_, width_).size);
        });
      });
      take(at);
    } while ((at += width_) < longest_);
  }

 private:
  std::byte* lane(Slot& slot, int writer, int reader) const {
    return slot.payload(total_) +
           static_cast<std::size_t>(reader > writer ? reader - 1 : reader) * width_;
  }

  Rounds& team_;
  Staging& staging_;
  std::size_t longest_;
  std::size_t width_;
  std::size_t total_;
};

// Where this rank's block from another rank is.
struct Route {
  std::size_t offset;  // In that rank's input.
  Range output;
};

// `blocks` is null if this rank has no input.
template <class RouteFrom>
void deal(Workspace& workspace, const Operation& call, const Blocks* blocks, std::size_t longest,
          const RouteFrom& route_from) {
  Rounds& team = workspace.team;
  const std::size_t whole = call.output.count * element_size(call.type);
  const auto fetch = [&](int rank, const PointerInfo& input, std::size_t at, std::size_t length) {
    const Route route = route_from(rank);
    const Range range = route.output.piece(at, length);
    if (range.size != 0) {
      copy_directly(*call.to + range.begin, input + (route.offset + at), range.size, whole);
    }
  };

  PeerBuffers& peers = workspace.peers;
  if (peers.open(call, {.lends_input = blocks != nullptr, .reads = true},
                 is_large_block(longest, team.size()))) {
    const std::size_t piece = peers.piece(kDirectPiece);
    for (std::size_t at = 0; at < longest; at += piece) {
      if (at != 0) team.step();
      if (call.output.count == 0) continue;
      team.read_buffers([&] {
        team.for_each_peer([&](int rank) { fetch(rank, peers.input(rank), at, piece); });
      });
      fetch(team.rank(), *call.from, at, piece);
    }
    return peers.finish();
  }

  const Lanes lanes(workspace, longest);
  lanes.run(*call.from, blocks, [&](std::size_t at) {
    team.for_each_peer([&](int rank) {
      const Range range = route_from(rank).output.piece(at, lanes.width());
      workspace.staging.write(*call.to + range.begin, lanes.from(rank), range.size, whole);
    });
    fetch(team.rank(), *call.from, at, lanes.width());
  });
}

void check_scatter(Operation& call, int rank, int ranks) {
  check_rank(call.root, ranks, "the root");
  if (rank != call.root) call.input = {};
  check_block_of(call, call.output, "the output", rank == call.root ? &call.input : nullptr,
                 "the input", rank, ranks);
}

void scatter(Workspace& workspace, const Operation& call) {
  const Blocks blocks(call.counts, call.count, call.type);
  const Range mine = blocks[workspace.team.rank()];
  deal(workspace, call, workspace.team.rank() == call.root ? &blocks : nullptr, blocks.longest(),
       [&](int rank) { return Route{mine.begin, {0, rank == call.root ? mine.size : 0}}; });
}

void check_reduce_scatter(Operation& call, int rank, int ranks) {
  check_block_of(call, call.output, "the output", &call.input, "the input", rank, ranks);
  check_op(call.op, call.type);
}

void reduce_scatter(Workspace& workspace, const Operation& call) {
  Rounds& team = workspace.team;
  const Reduction reduction = reduction_of(call, team.size());
  const Blocks blocks(call.counts, call.count, call.type);
  const Range mine = blocks[team.rank()];

  PeerBuffers& peers = workspace.peers;
  if (peers.open(call, {.lends_input = true, .reads = true},
                 is_large_block(blocks.longest(), team.size()))) {
    const std::size_t piece = peers.piece(kDirectPiece);
    for (std::size_t at = 0; at < blocks.longest(); at += piece) {
      if (at != 0) team.step();
      const Range range = mine.piece(at, piece);
      peers.reduce(reduction, *call.to + at, range.begin, range.size);
    }
    return peers.finish();
  }

  const Lanes lanes(workspace, blocks.longest());
  lanes.run(*call.from, &blocks, [&](std::size_t at) {
    const Range range = mine.piece(at, lanes.width());
    const std::byte* own = workspace.staging.view(
        *call.from + range.begin, range.size, mine.piece(at + lanes.width(), lanes.width()).size);
    workspace.staging.produce(*call.to + at, range.size, [&](std::byte* out) {
      workspace.reduce_on_host(reduction, out, nullptr, range.size, own,
                               [&](int rank) { return lanes.from(rank); });
    });
  });
}

void check_all_to_all(Operation& call, int /*rank*/, int ranks) {
  if (call.counts.empty() != call.output_counts.empty()) {
    fail(ErrorCode::invalid_argument, "there are counts for only one of the input and the output");
  }
  if (call.input.type != call.output.type) {
    fail(ErrorCode::invalid_argument, "the input is of {}, but the output is of {}",
         name_of(call.input.type), name_of(call.output.type));
  }
  call.type = call.input.type;
  if (call.counts.empty()) call.count = call.input.count / static_cast<std::size_t>(ranks);
  check_blocks(call.input, "the input", call.counts, call.count, ranks);
  check_blocks(call.output, "the output", call.output_counts, call.count, ranks);
  if (overlap(call.input, call.output)) {
    fail(ErrorCode::invalid_argument, "the input and the output overlap");
  }
}

// Checks that each rank expects what the others have for it, and returns the longest block's count.
std::size_t compare_counts(Workspace& workspace) {
  const Rounds& team = workspace.team;
  std::size_t longest = 0;
  for (int from = 0; from < team.size(); ++from) {
    for (int to = 0; to < team.size(); ++to) {
      const std::uint64_t sent = team.remarks(from).counts[static_cast<std::size_t>(to)];
      const std::uint64_t wanted = team.remarks(to).output_counts[static_cast<std::size_t>(from)];
      longest = std::max<std::size_t>(longest, sent);
      if (sent == wanted) continue;
      workspace.group.publish(describe_uneven_pair(team.describe(), {from, to, sent, wanted}));
      throw workspace.group.first_error();
    }
  }
  return longest;
}

void all_to_all(Workspace& workspace, const Operation& call) {
  Rounds& team = workspace.team;
  const Blocks blocks(call.counts, call.count, call.type);
  if (call.counts.empty()) {
    return deal(workspace, call, &blocks, blocks.longest(),
                [&](int rank) { return Route{blocks[team.rank()].begin, blocks[rank]}; });
  }

  team.step();
  const std::size_t longest = compare_counts(workspace) * element_size(call.type);
  std::array<std::size_t, kMaxRanks> offsets{};
  for (int rank = 0; rank < team.size(); ++rank) {
    const auto& counts = team.remarks(rank).counts;
    offsets[static_cast<std::size_t>(rank)] =
        std::accumulate(counts.begin(), counts.begin() + team.rank(), std::size_t{0}) *
        element_size(call.type);
  }
  const Blocks outputs(call.output_counts, 0, call.type);
  deal(workspace, call, &blocks, longest,
       [&](int rank) { return Route{offsets[static_cast<std::size_t>(rank)], outputs[rank]}; });
}

}  // namespace

const Collective kScatter{"scatter", check_scatter, scatter};
const Collective kReduceScatter{"reduce_scatter", check_reduce_scatter, reduce_scatter};
const Collective kAllToAll{"all_to_all", check_all_to_all, all_to_all};

}  // namespace yoke::detail
