// Three algorithms with the same bits, since in each one rank reduces an element from all p inputs.
// For n bytes:
//
//   whole    Each rank posts all its data and reduces everyone's. One step; reads (p - 1) n.
//   sliced   A slot at a time, each rank posts its data, reduces one slice of everyone's and posts
//            that. Two steps for each slot; reads 2 n (p - 1) / p, and writes n.
//   direct   As sliced, but reading the other ranks' buffers themselves. Writes only the output.
#include "collective/all_reduce.hpp"

#include "collective/peer_buffers.hpp"

namespace yoke::detail {
namespace {

// The bytes of the other ranks' data up to which one step beats two.
constexpr std::size_t kLargestWhole = 16 * kKiB;
constexpr std::size_t kLargestWholeOfMany = 48 * kKiB;
// How much each rank reduces before the others fetch it, still warm, from its cache.
constexpr std::size_t kDirectPiece = 256 * kKiB;

// The size up to which the board beats reading the other ranks' buffers. On AMD's processors a
// modified line moves whole to the core that reads it, which the ring of two ranks exploits: it was
// measured at up to 2.5 times the speed of direct reads while the message fits the caches.
std::size_t largest_staged(int ranks) {
#if defined(__x86_64__)
  if (ranks == 2 && __builtin_cpu_is("amd")) return 4 * kMiB;
#endif
  return 512 * kKiB;
}

struct Range {
  std::size_t begin;
  std::size_t size;
  std::size_t end() const { return begin + size; }
};

// A rank's share of `bytes`, in whole cache lines, and so in whole elements.
Range slice_of(std::size_t bytes, int rank, int ranks) {
  const std::size_t share = round_up(divide_up(bytes, static_cast<std::size_t>(ranks)), kCacheLine);
  const std::size_t begin = std::min(bytes, static_cast<std::size_t>(rank) * share);
  return {begin, std::min(share, bytes - begin)};
}

class AllReduce {
 public:
  AllReduce(Workspace& workspace, const Place& input, const Place& output,
            const Reduction& reduction)
      : workspace_(workspace),
        team_(workspace.team),
        input_(input),
        output_(output),
        reduction_(reduction) {}

  void whole(std::size_t bytes) {
    Workspace::read(team_.outbox().payload(bytes), input_, bytes);
    team_.begin();
    reduce_range({0, bytes}, nullptr, [&](int rank) { return team_.inbox(rank).payload(bytes); });
  }

  void sliced(std::size_t bytes, bool begun) {
    for (std::size_t at = 0; at < bytes; at += team_.capacity()) {
      const std::size_t length = std::min(team_.capacity(), bytes - at);
      const Range mine = slice_of(length, team_.rank(), team_.size());
      std::byte* out = team_.outbox().data();
      Workspace::read(out, input_ + at, mine.begin);
      Workspace::read(out + mine.end(), input_ + (at + mine.end()), length - mine.end());
      if (std::exchange(begun, true)) {
        team_.step();
      } else {
        team_.begin();
      }

      reduce_range({at + mine.begin, mine.size}, team_.outbox().data() + mine.begin,
                   [&](int rank) { return team_.inbox(rank).data() + mine.begin; });
      team_.step();

      for_each_peer([&](int rank) {
        const Range theirs = slice_of(length, rank, team_.size());
        Workspace::write(output_ + (at + theirs.begin), team_.inbox(rank).data() + theirs.begin,
                         theirs.size);
      });
    }
  }

  // Each rank's slice is contiguous, so that it touches few of the others' page tables.
  void direct(std::size_t bytes, PeerBuffers& peers) {
    const std::size_t longest = slice_of(bytes, 0, team_.size()).size;
    for (std::size_t at = 0; at < longest; at += kDirectPiece) {
      const auto piece_of = [&](int rank) {
        const Range slice = slice_of(bytes, rank, team_.size());
        const std::size_t done = std::min(at, slice.size);
        return Range{slice.begin + done, std::min(kDirectPiece, slice.size - done)};
      };
      const Range mine = piece_of(team_.rank());
      reduce_range(mine, nullptr, [&](int rank) { return peers.input(rank) + mine.begin; });
      team_.step();

      for_each_peer([&](int rank) {
        const Range theirs = piece_of(rank);
        Workspace::write(output_ + theirs.begin, peers.output(rank) + theirs.begin, theirs.size);
      });
    }
    peers.finish();
  }

 private:
  // Starts after this rank, so that not all read the same one at once.
  template <class Visit>
  void for_each_peer(Visit visit) const {
    for (int rank = team_.rank() + 1; rank < team_.size(); ++rank) visit(rank);
    for (int rank = 0; rank < team_.rank(); ++rank) visit(rank);
  }

  // Reduces `range` of the message into the output and `mirror`.
  template <class Source>
  void reduce_range(Range range, std::byte* mirror, Source source_of) {
    if (range.size == 0) return;
    std::array<const std::byte*, kMaxRanks> sources;
    for_each_peer([&](int rank) { sources[static_cast<std::size_t>(rank)] = source_of(rank); });
    const std::byte*& own = sources[static_cast<std::size_t>(team_.rank())];
    own = input_.address + range.begin;
    if (!input_.host_addressable) {
      own = workspace_.scratch();
      Workspace::read(workspace_.scratch(), input_ + range.begin, range.size);
    }
    std::byte* result =
        output_.host_addressable ? output_.address + range.begin : workspace_.scratch();
    reduce(reduction_, std::span(sources.data(), static_cast<std::size_t>(team_.size())), result,
           mirror, elements_in(range.size, reduction_.source_type));
    if (!output_.host_addressable) Workspace::write(output_ + range.begin, result, range.size);
  }

  Workspace& workspace_;
  Team& team_;
  const Place& input_;
  const Place& output_;
  const Reduction& reduction_;
};

}  // namespace

void all_reduce(Workspace& workspace, const Place& input, const Place& output, std::size_t count,
                const Reduction& reduction) {
  if (!output.host_addressable) workspace.team.add_closing_step();
  AllReduce call(workspace, input, output, reduction);
  const std::size_t bytes = count * element_size(reduction.source_type);
  const auto peers = static_cast<std::size_t>(workspace.team.size() - 1);
  if (bytes * peers <= (peers == 1 ? kLargestWhole : kLargestWholeOfMany)) {
    call.whole(bytes);
  } else if (bytes <= largest_staged(workspace.team.size())) {
    call.sliced(bytes, false);
  } else if (PeerBuffers buffers(workspace); buffers.begin({&input, &output, &output})) {
    call.direct(bytes, buffers);
  } else {
    call.sliced(bytes, true);
  }
}

}  // namespace yoke::detail
