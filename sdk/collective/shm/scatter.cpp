// scatter, reduce_scatter and all_to_all: a rank's input has a block for each rank.
//
// With zero-copy each rank reads its blocks from their owners' buffers. Otherwise a slot is divided
// into a part for each other rank, and a round moves that much of every block.
#include <numeric>

#include "collective/shm/backend.hpp"

namespace yoke::detail {
namespace {

class DividedSlots {
 public:
  // `longest` is the longest block of any rank's.
  DividedSlots(ShmBackend& backend, std::size_t longest)
      : rounds_(backend.rounds), staging_(backend.staging), width_(longest) {
    const std::size_t parts = rounds_.peers().size();
    if (longest > kStagedPiece || longest * parts > rounds_.capacity()) {
      width_ = std::min(kStagedPiece, rounds_.capacity() / parts / kCacheLine * kCacheLine);
    }
  }

  std::size_t width() const { return width_; }
  // What `rank` has posted for this rank.
  const std::byte* from(int rank) const { return part(rounds_.inbox(rank), rank, rounds_.rank()); }

  // Takes a round with the bytes of each block from `at` on. `blocks` is null if there is no input.
  void round(const PointerInfo& input, const Blocks* blocks, std::size_t at) const {
    rounds_.round([&] {
      if (blocks == nullptr) return;
      for (const int peer : rounds_.peers()) {
        const Range range = (*blocks)[peer].piece(at, width_);
        staging_.read(part(rounds_.outbox(), rounds_.rank(), peer), input + range.begin, range.size,
                      (*blocks)[peer].piece(at + width_, width_).size);
      }
    });
  }

 private:
  std::byte* part(Slot& slot, int writer, int reader) const {
    return slot.part(width_, rounds_.peers().size(), writer, reader);
  }

  Rounds& rounds_;
  Staging& staging_;
  std::size_t width_;
};

// Where this rank's block from another rank is in that rank's input, and where it goes.
struct Route {
  std::size_t offset;
  Range output;
};

template <class RouteFrom>
void distribute(ShmBackend& backend, const Operation& call, const Blocks* blocks,
                std::size_t longest, const RouteFrom& route_from) {
  Rounds& rounds = backend.rounds;
  const std::size_t whole = call.output_bytes();
  const auto fetch = [&](int rank, const PointerInfo& input, std::size_t at, std::size_t length) {
    const Route route = route_from(rank);
    const Range range = route.output.piece(at, length);
    if (range.size == 0) return;
    backend.staging.copy(*call.to + range.begin, input + (route.offset + at), range.size, whole);
  };

  PeerBuffers& peers = backend.peer_buffers;
  if (peers.open(call, {.exports_input = blocks != nullptr, .reads = true},
                 backend.choose(call.kind, longest).zero_copy)) {
    return peers.read_in_pieces(call, longest, fetch);
  }

  const DividedSlots slots(backend, longest);
  std::size_t at = 0;
  do {
    slots.round(*call.from, blocks, at);
    for (const int peer : rounds.peers()) {
      const Range range = route_from(peer).output.piece(at, slots.width());
      backend.staging.write(*call.to + range.begin, slots.from(peer), range.size, whole);
    }
    fetch(rounds.rank(), *call.from, at, slots.width());
  } while ((at += slots.width()) < longest);
}

// Checks that each rank expects what the others have for it, and returns the longest block's count.
std::size_t compare_counts(const ShmBackend& backend) {
  const auto ranks = static_cast<std::size_t>(backend.rounds.size());
  const auto details = [&](std::size_t rank) -> auto& {
    return backend.rounds.details(static_cast<int>(rank));
  };
  std::size_t longest = 0;
  std::array<std::size_t, kMaxRanks> sent;
  std::optional<UnevenPair> first;
  for (std::size_t to = 0; to < ranks; ++to) {
    for (std::size_t from = 0; from < ranks; ++from)
      longest = std::max(longest, sent[from] = details(from).counts[to]);
    const auto pair =
        find_uneven_pair(static_cast<int>(to), {sent.data(), ranks}, details(to).output_counts);
    if (pair && (!first || pair->from < first->from)) first = pair;
  }
  if (first) backend.context.fail_with(describe_uneven_pair(backend.context.describe(), *first));
  return longest;
}

}  // namespace

void shm::scatter(ShmBackend& backend, const Operation& call) {
  const Blocks blocks(call.counts, call.count, call.type);
  const Range own = blocks[backend.rounds.rank()];
  distribute(backend, call, backend.rounds.rank() == call.root ? &blocks : nullptr,
             blocks.longest(),
             [&](int rank) { return Route{own.begin, {0, rank == call.root ? own.size : 0}}; });
}

void shm::reduce_scatter(ShmBackend& backend, const Operation& call) {
  Rounds& rounds = backend.rounds;
  const Reduction reduction = reduction_of(call, rounds.size());
  const Blocks blocks(call.counts, call.count, call.type);
  const Range own = blocks[rounds.rank()];

  PeerBuffers& peers = backend.peer_buffers;
  if (peers.open(call, {.exports_input = true, .reads = true},
                 backend.choose(Kind::reduce_scatter, blocks.longest()).zero_copy)) {
    return peers.run_in_pieces(blocks.longest(), [&](std::size_t at, std::size_t piece) {
      const Range range = own.piece(at, piece);
      peers.reduce(reduction, *call.to + at, range.begin, range.size, own.size);
    });
  }

  const DividedSlots slots(backend, blocks.longest());
  const auto posted_by = [&](int rank) { return slots.from(rank); };
  const std::size_t width = slots.width();
  std::size_t at = 0;
  do {
    slots.round(*call.from, &blocks, at);
    const Range range = own.piece(at, width);
    const std::byte* input = backend.staging.view(*call.from + range.begin, range.size,
                                                  own.piece(at + width, width).size);
    backend.staging.produce(*call.to + at, range.size, [&](std::byte* out) {
      backend.reduce_on_host(reduction, out, nullptr, range.size, input, posted_by);
    });
  } while ((at += width) < blocks.longest());
}

void shm::all_to_all(ShmBackend& backend, const Operation& call) {
  Rounds& rounds = backend.rounds;
  const Blocks blocks(call.counts, call.count, call.type);
  if (call.counts.empty()) {
    return distribute(backend, call, &blocks, blocks.longest(),
                      [&](int rank) { return Route{blocks[rounds.rank()].begin, blocks[rank]}; });
  }

  rounds.round();
  const std::size_t longest = compare_counts(backend) * element_size(call.type);
  std::array<std::size_t, kMaxRanks> offsets{};
  for (int rank = 0; rank < rounds.size(); ++rank) {
    const auto& counts = rounds.details(rank).counts;
    offsets[rank] =
        std::accumulate(counts.begin(), counts.begin() + rounds.rank(), std::size_t{0}) *
        element_size(call.type);
  }
  const Blocks outputs(call.output_counts, 0, call.type);
  distribute(backend, call, &blocks, longest,
             [&](int rank) { return Route{offsets[rank], outputs[rank]}; });
}

}  // namespace yoke::detail
