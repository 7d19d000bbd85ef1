// all_reduce and reduce. The three algorithms give the same bits, since in each of them one rank
// reduces an element from all p inputs. For n bytes:
//
//   one-shot    Each rank posts all its data and reduces everyone's. It takes one round for each
//               slot, and reads (p - 1) n.
//   two-shot    Each rank posts its data, and then reduces and posts one slice. It takes two
//               rounds for each slot, reads 2 n (p - 1) / p, and writes n.
//   zero-copy   As two-shot, but it reads the others' own buffers, and writes only the output.
//
// In a reduce only the root keeps the result, and with zero-copy the root does all the work.
#include "collective/shm/backend.hpp"

namespace yoke::detail {
namespace {

// How much each rank reduces before the others fetch it, still warm, from its cache.
constexpr std::size_t kPieceInCache = 256 * kKiB;

// A rank's share of `bytes`, in whole cache lines, and so in whole elements.
Range slice_of(std::size_t bytes, int rank, int ranks) {
  const std::size_t share = round_up(divide_up(bytes, static_cast<std::size_t>(ranks)), kCacheLine);
  return Range{0, bytes}.piece(static_cast<std::size_t>(rank) * share, share);
}

void copy_around(const Range& gap, std::byte* to, const std::byte* from, std::size_t bytes) {
  std::memcpy(to, from, gap.begin);
  std::memcpy(to + gap.end(), from + gap.end(), bytes - gap.end());
}

class ShmReduction {
 public:
  ShmReduction(ShmBackend& backend, const Operation& call, bool keeps_result)
      : backend_(backend),
        rounds_(backend.rounds),
        staging_(backend.staging),
        peers_(backend.peer_buffers),
        input_(*call.from),
        output_(*call.to),
        reduction_(reduction_of(call, rounds_.size())),
        bytes_(call.block_bytes()),
        keeps_result_(keeps_result),
        is_only_reader_(keeps_result && call.kind == Kind::reduce) {}

  void staged(const Choice& choice) {
    const std::size_t slot = rounds_.capacity();
    std::size_t at = 0;
    do {
      const std::size_t length = std::min(slot, bytes_ - at);
      const std::byte* own =
          staging_.view(input_ + at, length, std::min(slot, bytes_ - at - length));
      if (choice.algorithm == Algorithm::one_shot) {
        one_shot(own, output_ + at, length);
      } else {
        two_shot(own, at, length, choice.writes_back);
      }
    } while ((at += slot) < bytes_);
  }

  // Each rank's slice is contiguous, so that it touches few of the others' page tables.
  void zero_copy() {
    const std::size_t piece = peers_.piece(kPieceInCache);
    for (std::size_t at = 0; at < slice_of(bytes_, 0, rounds_.size()).size; at += piece) {
      const auto fetch = [&](int rank) {
        const Range range = slice_of(bytes_, rank, rounds_.size()).piece(at, piece);
        staging_.copy(output_ + range.begin, peers_.output(rank) + range.begin, range.size,
                      range.size);
      };
      const Range own = slice_of(bytes_, rounds_.rank(), rounds_.size()).piece(at, piece);
      peers_.reduce(reduction_, peers_.output(rounds_.rank()) + own.begin, own.begin, own.size, 0);
      rounds_.round();
      rounds_.read_buffers([&] { std::ranges::for_each(rounds_.peers(), fetch); });
      fetch(rounds_.rank());
    }
    peers_.finish();
  }

  void zero_copy_at_root() {
    peers_.run_in_pieces(bytes_, [this](std::size_t at, std::size_t piece) {
      if (keeps_result_)
        peers_.reduce(reduction_, output_ + at, at, std::min(piece, bytes_ - at), bytes_);
    });
  }

 private:
  void one_shot(const std::byte* own, const PointerInfo& output, std::size_t length) {
    rounds_.round([&] {
      if (length != 0 && !is_only_reader_)
        std::memcpy(rounds_.outbox().payload(length), own, length);
    });
    if (!keeps_result_) return;
    const auto posted_by = [&](int rank) { return rounds_.inbox(rank).payload(length); };
    staging_.produce(output, length, [&](std::byte* out) {
      backend_.reduce_on_host(reduction_, out, nullptr, length, own, posted_by);
    });
  }

  void two_shot(const std::byte* own, std::size_t at, std::size_t length, bool writes_back) {
    const Range slice = slice_of(length, rounds_.rank(), rounds_.size());
    rounds_.round([&] { copy_around(slice, rounds_.outbox().data(), own, length); });

    const auto posted_by = [&](int rank) { return rounds_.inbox(rank).data() + slice.begin; };
    std::byte* const next = rounds_.outbox().data() + slice.begin;
    if (!keeps_result_) {
      backend_.reduce_on_host(reduction_, next, nullptr, slice.size, own + slice.begin, posted_by);
      return rounds_.round();
    }
    staging_.produce(output_ + at, length, [&](std::byte* out) {
      backend_.reduce_on_host(reduction_, out + slice.begin, writes_back ? nullptr : next,
                              slice.size, own + slice.begin, posted_by);
      if (writes_back) return write_back(out, slice, length);
      rounds_.round();
      for (const int peer : rounds_.peers()) {
        const Range theirs = slice_of(length, peer, rounds_.size());
        std::memcpy(out + theirs.begin, rounds_.inbox(peer).data() + theirs.begin, theirs.size);
      }
    });
  }

  // Each rank puts its slice of `result` where it read each input. So every write is to lines that
  // the writer has just read, as it is between two ranks.
  void write_back(std::byte* result, const Range& slice, std::size_t length) {
    for (const int peer : rounds_.peers()) {
      std::memcpy(rounds_.inbox(peer).data() + slice.begin, result + slice.begin, slice.size);
    }
    const std::byte* written = rounds_.inbox(rounds_.rank()).data();
    rounds_.round();
    copy_around(slice, result, written, length);
  }

  ShmBackend& backend_;
  Rounds& rounds_;
  Staging& staging_;
  PeerBuffers& peers_;
  const PointerInfo& input_;
  const PointerInfo& output_;
  const Reduction reduction_;
  const std::size_t bytes_;
  const bool keeps_result_;
  const bool is_only_reader_;  // If so, no other rank needs this one's data in a one-shot.
};

}  // namespace

void shm::all_reduce(ShmBackend& backend, const Operation& call) {
  ShmReduction reducer(backend, call, true);
  const Choice choice = backend.choose(Kind::all_reduce, call.block_bytes());
  const PeerBuffers::Role role{.exports_input = true, .exports_output = true, .reads = true};
  if (backend.peer_buffers.open(call, role, choice.zero_copy)) return reducer.zero_copy();
  reducer.staged(choice);
}

void shm::reduce(ShmBackend& backend, const Operation& call) {
  const bool is_root = backend.rounds.rank() == call.root;
  ShmReduction reducer(backend, call, is_root);
  const Choice choice = backend.choose(Kind::reduce, call.block_bytes());
  const PeerBuffers::Role role{.exports_input = !is_root, .reads = is_root};
  if (backend.peer_buffers.open(call, role, choice.zero_copy)) return reducer.zero_copy_at_root();
  reducer.staged(choice);
}

}  // namespace yoke::detail
