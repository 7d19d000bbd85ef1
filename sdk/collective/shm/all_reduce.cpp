// all_reduce and reduce. Three algorithms have the same bits, since in each one rank reduces an
// element from all p inputs. For n bytes:
//
//   whole    Each rank posts all its data and reduces everyone's. One step; reads (p - 1) n.
//   sliced   A slot at a time, each rank posts its data, reduces one slice of everyone's and posts
//            that. Two steps for each slot; reads 2 n (p - 1) / p, and writes n.
//   direct   As sliced, but reading the other ranks' buffers themselves. Writes only the output.
//
// For reduce only the root keeps the result, and in the direct algorithm it does all the work.
#include "collective/arguments.hpp"
#include "collective/shm/backend.hpp"

namespace yoke::detail {
namespace {

// The bytes of the other ranks' data up to which one step beats two.
constexpr std::size_t kLargestWhole = 16 * kKiB;
constexpr std::size_t kLargestWholeOfMany = 48 * kKiB;
// How much each rank reduces before the others fetch it, still warm, from its cache.
constexpr std::size_t kPieceInCache = 256 * kKiB;
// The same when ranks take turns on the processors, so that every step costs task switches.
constexpr std::size_t kPieceInATurn = 4 * kMiB;
// Beyond this, a root that reads all inputs itself is slower than sharing the work.
constexpr int kMostRanksForOneReader = 4;

// A rank's share of `bytes`, in whole cache lines, and so in whole elements.
Range slice_of(std::size_t bytes, int rank, int ranks) {
  const std::size_t share = round_up(divide_up(bytes, static_cast<std::size_t>(ranks)), kCacheLine);
  return Range{0, bytes}.piece(static_cast<std::size_t>(rank) * share, share);
}

void copy_around(const Range& gap, std::byte* to, const std::byte* from, std::size_t bytes) {
  std::memcpy(to, from, gap.begin);
  std::memcpy(to + gap.end(), from + gap.end(), bytes - gap.end());
}

class Reducing {
 public:
  Reducing(Workspace& workspace, const Operation& call, bool keeps_result)
      : workspace_(workspace),
        team_(workspace.team),
        staging_(workspace.staging),
        peers_(workspace.peers),
        input_(*call.from),
        output_(*call.to),
        reduction_(reduction_of(call, team_.size())),
        bytes_(call.count * element_size(call.type)),
        keeps_result_(keeps_result),
        hands_back_(call.kind == Kind::all_reduce && team_.size() > 2 && is_amd()) {}

  std::size_t bytes() const { return bytes_; }

  void staged() {
    const auto peers = static_cast<std::size_t>(team_.size() - 1);
    bytes_* peers <= (peers == 1 ? kLargestWhole : kLargestWholeOfMany) ? whole() : sliced();
  }

  // Each rank's slice is contiguous, so that it touches few of the others' page tables.
  void direct() {
    const std::size_t piece = peers_.piece(team_.any_crowded() ? kPieceInATurn : kPieceInCache);
    for (std::size_t at = 0; at < slice_of(bytes_, 0, team_.size()).size; at += piece) {
      const auto piece_of = [&](int rank) {
        return slice_of(bytes_, rank, team_.size()).piece(at, piece);
      };
      const auto fetch = [&](int rank) {
        const Range range = piece_of(rank);
        copy_directly(output_ + range.begin, peers_.output(rank) + range.begin, range.size,
                      range.size);
      };
      const Range mine = piece_of(team_.rank());
      peers_.reduce(reduction_, peers_.output(team_.rank()) + mine.begin, mine.begin, mine.size);
      team_.step();
      team_.read_buffers([&] { team_.for_each_peer(fetch); });
      fetch(team_.rank());
    }
    peers_.finish();
  }

  void direct_at_root() {
    const std::size_t piece = peers_.piece(kDirectPiece);
    for (std::size_t at = 0; at < bytes_; at += piece) {
      if (at != 0) team_.step();
      if (keeps_result_) peers_.reduce(reduction_, output_ + at, at, std::min(piece, bytes_ - at));
    }
    peers_.finish();
  }

 private:
  void whole() {
    const std::byte* own = staging_.view(input_, bytes_, 0);
    team_.step([&] {
      if (bytes_ != 0) std::memcpy(team_.outbox().payload(bytes_), own, bytes_);
    });
    if (!keeps_result_) return;
    staging_.produce(output_, bytes_, [&](std::byte* out) {
      workspace_.reduce_on_host(reduction_, out, nullptr, bytes_, own,
                                [&](int rank) { return team_.inbox(rank).payload(bytes_); });
    });
  }

  void sliced() {
    const Range all{0, bytes_};
    const std::size_t slot = team_.capacity();
    for (std::size_t at = 0; at < bytes_; at += slot) {
      const std::size_t length = all.piece(at, slot).size;
      const Range mine = slice_of(length, team_.rank(), team_.size());
      const std::byte* own = staging_.view(input_ + at, length, all.piece(at + slot, slot).size);
      team_.step([&] { copy_around(mine, team_.outbox().data(), own, length); });

      const auto reduce_slice = [&](std::byte* out, std::byte* mirror) {
        workspace_.reduce_on_host(reduction_, out, mirror, mine.size, own + mine.begin,
                                  [&](int rank) { return team_.inbox(rank).data() + mine.begin; });
      };
      std::byte* posted = team_.outbox().data() + mine.begin;
      if (!keeps_result_) {
        reduce_slice(posted, nullptr);
        team_.step();
        continue;
      }
      staging_.produce(output_ + at, length, [&](std::byte* out) {
        if (hands_back_) {
          reduce_slice(out + mine.begin, nullptr);
          return hand_back(out, mine, length);
        }
        reduce_slice(out + mine.begin, posted);
        team_.step();
        team_.for_each_peer([&](int rank) {
          const Range theirs = slice_of(length, rank, team_.size());
          std::memcpy(out + theirs.begin, team_.inbox(rank).data() + theirs.begin, theirs.size);
        });
      });
    }
  }

  // Each rank puts its slice of `result` where it read each input. So every write is to lines that
  // the writer has just read, as it is between two ranks.
  void hand_back(std::byte* result, const Range& mine, std::size_t length) {
    team_.for_each_peer([&](int rank) {
      std::memcpy(team_.inbox(rank).data() + mine.begin, result + mine.begin, mine.size);
    });
    const std::byte* handed = team_.inbox(team_.rank()).data();
    team_.step();
    copy_around(mine, result, handed, length);
  }

  Workspace& workspace_;
  Rounds& team_;
  Staging& staging_;
  PeerBuffers& peers_;
  const PointerInfo& input_;
  const PointerInfo& output_;
  const Reduction reduction_;
  const std::size_t bytes_;
  const bool keeps_result_;
  const bool hands_back_;
};

void check_all_reduce(Operation& call, int /*rank*/, int /*ranks*/) {
  check_twins(call.input, call.output);
  check_op(call.op, call.input.type);
  call.count = call.input.count;
  call.type = call.input.type;
}

void all_reduce(Workspace& workspace, const Operation& call) {
  Reducing reducing(workspace, call, true);
  const bool large = reducing.bytes() > largest_staged_sum(workspace.team.size());
  const PeerBuffers::Part part{.lends_input = true, .lends_output = true, .reads = true};
  workspace.peers.open(call, part, large) ? reducing.direct() : reducing.staged();
}

void check_reduce(Operation& call, int rank, int ranks) {
  check_rank(call.root, ranks, "the root");
  if (rank == call.root) return check_all_reduce(call, rank, ranks);
  call.output = {};
  check_op(call.op, call.input.type);
  call.count = call.input.count;
  call.type = call.input.type;
}

void reduce_to_root(Workspace& workspace, const Operation& call) {
  const bool is_root = workspace.team.rank() == call.root;
  Reducing reducing(workspace, call, is_root);
  const bool large =
      reducing.bytes() > kLargestWhole && workspace.team.size() <= kMostRanksForOneReader;
  const PeerBuffers::Part part{.lends_input = !is_root, .reads = is_root};
  workspace.peers.open(call, part, large) ? reducing.direct_at_root() : reducing.staged();
}

}  // namespace

const Collective kAllReduce{"all_reduce", check_all_reduce, all_reduce};
const Collective kReduce{"reduce", check_reduce, reduce_to_root};

}  // namespace yoke::detail
