// The parcels are cut into slices. Each slice has an owner, which has a deputy on every host, and
// passes through those of these stages that it needs:
//
//   lend      Each rank gives its input to its host's deputy.
//   fold      The deputy reduces each subtree that lies on its host, and sends that to the owner.
//   finish    The owner reduces those, and sends the result to the deputies.
//   relay     They pass it to the ranks of their hosts.
//
// So a host with one subtree sends and receives 2 n (h - 1) / h for an all_reduce of n bytes on h
// hosts, however many ranks it has.
//
// A new slice enters in every round. Whatever is written to a link is read a fixed number of rounds
// later and in the same order, so no message needs a label, and the rank that is furthest behind
// never waits.
#include "collective/net/pipeline.hpp"

#include "collective/net/tree_reducer.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kShortestSlice = 16 * kKiB;
// Up to here, the root's host does all the work of a reduction that only the root wants.
constexpr int kMostHostsForOneOwner = 3;

// A partial result of 8-bit floats is four times as long as its slice.
static_assert(4 * longest_local_message(2) <= kLongestRemoteMessage);

struct Slice : Chunk {
  int owner;
};

class Pipeline {
 public:
  Pipeline(Fabric& fabric, const CollectiveSpec& flow, Buffers& buffers)
      : fabric_(fabric),
        topology_(fabric.topology),
        parcels_(flow.parcels),
        buffers_(buffers),
        rank_(fabric.rank),
        host_(topology_.host_of(rank_)),
        type_(flow.reduction ? flow.reduction->source_type : DType::u8),
        folder_(flow.reduction.value_or(Reduction{})) {
    const std::size_t longest = std::ranges::max(parcels_, {}, &Chunk::bytes).bytes;
    width_ = longest_slice(topology_);
    if (parcels_.size() == 1) {
      const std::size_t share = divide_up(longest, 2 * static_cast<std::size_t>(topology_.ranks()));
      width_ = std::min(width_, std::max(kShortestSlice, round_up(share, kCacheLine)));
      // So that every host owns as much.
      const auto hosts = static_cast<std::size_t>(topology_.hosts());
      if (const std::size_t slices = divide_up(longest, width_); slices > hosts) {
        width_ = round_up(divide_up(longest, round_up(slices, hosts)), kCacheLine);
      }
    }
    slices_ = divide_up(longest, width_) * parcels_.size();
  }

  void run() {
    const auto near = static_cast<std::size_t>(topology_.most_seats());
    const std::size_t far = 2 * static_cast<std::size_t>(topology_.hosts());
    for (std::size_t round = 0; round < slices_ + 2 * (near + far); ++round) {
      const auto after = [&](std::size_t lag, void (Pipeline::*stage)(const Slice&)) {
        if (round < lag || round - lag >= slices_) return;
        if (const Slice slice = slice_at(round - lag); slice.bytes != 0) (this->*stage)(slice);
        fabric_.release();
      };
      fabric_.pace(std::max(near, far));
      after(0, &Pipeline::lend);
      after(near, &Pipeline::fold);
      after(near + far, &Pipeline::finish);
      after(2 * near + far, &Pipeline::take_from_owner);
      after(near + 2 * far, &Pipeline::relay);
      after(2 * near + 2 * far, &Pipeline::take_from_deputy);
    }
  }

 private:
  Slice slice_at(std::size_t index) const {
    const int turn = topology_.rank_at_turn(index);
    if (parcels_.size() > 1) {
      const Chunk parcel =
          parcels_[static_cast<std::size_t>(turn)].piece(index / parcels_.size() * width_, width_);
      return {parcel, parcel.source == Chunk::kAll ? parcel.target : parcel.source};
    }
    const Chunk parcel = parcels_[0].piece(index * width_, width_);
    const auto on_host = [&](int host, std::size_t seat) {
      return Slice{parcel, topology_.members(host)[seat % topology_.members(host).size()]};
    };
    if (parcel.source != Chunk::kAll) {
      // The source's host needs no owner, so the slice crosses to each other host once.
      const auto others = static_cast<std::size_t>(topology_.hosts() - 1);
      const auto host = static_cast<int>(index % others);
      return on_host(host + (host >= topology_.host_of(parcel.source) ? 1 : 0), index / others);
    }
    const bool at_root = parcel.target != Chunk::kAll && topology_.hosts() <= kMostHostsForOneOwner;
    return at_root ? on_host(topology_.host_of(parcel.target), index) : Slice{parcel, turn};
  }

  static bool is_reduced(const Slice& slice) { return slice.source == Chunk::kAll; }
  static bool is_broadcast(const Slice& slice) {
    return !is_reduced(slice) && slice.source != slice.owner;
  }
  int deputy(const Slice& slice) const { return topology_.deputy(host_, slice.owner); }
  // Whether the ranks of `host` get the slice by way of its owner.
  bool is_served(int host, const Slice& slice) const {
    if (slice.target != Chunk::kAll) return topology_.host_of(slice.target) == host;
    return !is_broadcast(slice) || topology_.host_of(slice.source) != host;
  }
  // The rank through which it gets there.
  int entry_of(int host, const Slice& slice) const {
    return slice.target != Chunk::kAll ? slice.target : topology_.deputy(host, slice.owner);
  }
  const std::byte* input_of(const Slice& slice) { return buffers_.read(slice.input, slice.bytes); }
  void take(const Slice& slice, int from) {
    buffers_.write(slice.output, fabric_.receive_exactly(from, slice.bytes), slice.bytes);
  }
  void send_to_neighbours(const Slice& slice, const std::byte* data) {
    for (const int member : topology_.members(host_)) {
      if (member != rank_ && slice.goes_to(member)) fabric_.send_copy(member, data, slice.bytes);
    }
  }

  void lend(const Slice& slice) {
    if (is_reduced(slice) && deputy(slice) != rank_) {
      fabric_.send_copy(deputy(slice), input_of(slice), slice.bytes);
    }
    if (is_broadcast(slice) && slice.source == rank_ && topology_.members(host_).size() > 1) {
      send_to_neighbours(slice, input_of(slice));
    }
  }

  void fold(const Slice& slice) {
    if (is_broadcast(slice) && topology_.together(slice.source, rank_)) {
      if (slice.source != rank_) return take(slice, slice.source);
      return fabric_.send_copy(slice.owner, input_of(slice), slice.bytes);
    }
    if (!is_reduced(slice) || deputy(slice) != rank_) return;
    const std::size_t count = elements_in(slice.bytes, type_);
    for (const Subtree& subtree : topology_.subtrees()) {
      if (topology_.host_of(subtree.first) != host_) continue;
      if (slice.owner == rank_ && is_own_input(subtree)) continue;
      terms_.clear();
      for (int rank = subtree.first; rank < subtree.end(); ++rank) {
        terms_.push_back(
            {{rank, 1},
             rank == rank_ ? input_of(slice) : fabric_.receive_exactly(rank, slice.bytes)});
      }
      if (subtree.ranks == 1) {
        fabric_.send_copy(slice.owner, terms_[0].data, slice.bytes);
      } else {
        std::byte* out = fabric_.draft(slice.owner, count * folder_.element_size_of(subtree));
        folder_.fold(terms_, count, out, false);
        fabric_.send();
      }
    }
  }

  bool is_own_input(Subtree subtree) const { return subtree.first == rank_ && subtree.ranks == 1; }

  void finish(const Slice& slice) {
    if (slice.owner != rank_) return;
    if (is_broadcast(slice)) {
      const std::byte* data = fabric_.receive_exactly(slice.source, slice.bytes);
      spread(slice, data);
      return buffers_.write(slice.output, data, slice.bytes);
    }
    if (!is_reduced(slice)) {
      if (slice.target != rank_) spread(slice, input_of(slice));
      if (slice.goes_to(rank_)) buffers_.keep(slice.input, slice.output, slice.bytes);
      return;
    }

    const std::size_t count = elements_in(slice.bytes, type_);
    terms_.clear();
    for (const Subtree& subtree : topology_.subtrees()) {
      const int from = topology_.deputy(topology_.host_of(subtree.first), rank_);
      const std::size_t bytes = count * folder_.element_size_of(subtree);
      terms_.push_back({subtree, is_own_input(subtree) ? input_of(slice)
                                                       : fabric_.receive_exactly(from, bytes)});
    }
    const auto fill = [&](std::byte* out) {
      folder_.fold(terms_, count, out, true);
      spread(slice, out);
    };
    if (slice.goes_to(rank_)) return buffers_.produce(slice.output, slice.bytes, std::ref(fill));
    result_.resize(slice.bytes);
    fill(result_.data());
  }

  // Starts after this host, so that the owners don't all serve the same one at once.
  void spread(const Slice& slice, const std::byte* data) {
    for (int distance = 1; distance < topology_.hosts(); ++distance) {
      const int host = (host_ + distance) % topology_.hosts();
      if (is_served(host, slice)) fabric_.send_copy(entry_of(host, slice), data, slice.bytes);
    }
    send_to_neighbours(slice, data);
  }

  void take_from_owner(const Slice& slice) {
    if (slice.owner != rank_ && topology_.together(slice.owner, rank_) && slice.goes_to(rank_)) {
      take(slice, slice.owner);
    }
  }

  bool comes_from_afar(const Slice& slice) const {
    return !topology_.together(slice.owner, rank_) && slice.goes_to(rank_) &&
           is_served(host_, slice);
  }

  void relay(const Slice& slice) {
    if (!comes_from_afar(slice) || entry_of(host_, slice) != rank_) return;
    const std::byte* data = fabric_.receive_exactly(slice.owner, slice.bytes);
    send_to_neighbours(slice, data);
    buffers_.write(slice.output, data, slice.bytes);
  }

  void take_from_deputy(const Slice& slice) {
    if (comes_from_afar(slice) && entry_of(host_, slice) != rank_) take(slice, deputy(slice));
  }

  Fabric& fabric_;
  const Topology& topology_;
  const std::vector<Chunk>& parcels_;
  Buffers& buffers_;
  const int rank_;
  const int host_;
  const DType type_;
  TreeReducer folder_;
  std::size_t width_;
  std::size_t slices_;
  std::vector<TreeReducer::Term> terms_;
  Bytes result_;
};

}  // namespace

std::size_t longest_slice(const Topology& topology) {
  const std::size_t share = 2 * kMiB / std::bit_ceil(topology.subtrees().size());
  const std::size_t far = std::clamp(share, kShortestSlice, kQuickestRemoteMessage);
  return topology.most_seats() > 1 ? std::min(far, longest_local_message(topology.most_seats()))
                                   : far;
}

void run_pipeline(Fabric& fabric, const CollectiveSpec& flow, Buffers& buffers) {
  Pipeline(fabric, flow, buffers).run();
}

}  // namespace yoke::detail
