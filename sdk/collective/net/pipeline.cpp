// Long collectives across hosts. The chunks are cut into slices. Each slice has an owner, which has
// an aggregator on every host, and passes through those of these stages that it needs:
//
//   1. Each rank gives its input to its host's aggregator.
//   2. The aggregator reduces each subtree that lies on its host, and sends that to the owner.
//   3. The owner reduces those, and sends the result to the aggregators.
//   4. They relay it to the ranks of their hosts.
//
// So a host with one subtree sends and receives 2 n (h - 1) / h for an all_reduce of n bytes on h
// hosts, however many ranks it has.
//
// A new slice enters in every round. Whatever is written to a link is read a fixed number of rounds
// later and in the same order, so no message needs a label, and the rank that is furthest behind
// never waits.
#include "collective/net/spec.hpp"

#include "collective/net/tree_reducer.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kShortestSlice = 16 * kKiB;

// A partial result of 8-bit floats is four times as long as its slice.
static_assert(4 * longest_local_message(2) <= Packet::kLongestPayload);

// The most that travels in one message. A rank holds one from every host at a time.
std::size_t longest_slice(const Topology& topology) {
  const std::size_t share = 2 * kMiB / std::bit_ceil(topology.subtrees().size());
  const std::size_t remote = std::clamp(share, kShortestSlice, kRemotePiece);
  return topology.most_local_ranks() > 1
             ? std::min(remote, longest_local_message(topology.most_local_ranks()))
             : remote;
}

struct Slice : Chunk {
  int owner;
};

class Pipeline {
 public:
  Pipeline(Fabric& fabric, const CollectiveSpec& spec, Buffers& buffers)
      : fabric_(fabric),
        topology_(fabric.topology),
        chunks_(spec.chunks),
        buffers_(buffers),
        rank_(fabric.rank),
        host_(topology_.host_of(rank_)),
        type_(spec.reduction ? spec.reduction->source_type : DType::u8),
        reducer_(spec.reduction.value_or(Reduction{})) {
    const std::size_t longest = std::ranges::max(chunks_, {}, &Chunk::bytes).bytes;
    width_ = longest_slice(topology_);
    if (chunks_.size() == 1) {
      const std::size_t share = divide_up(longest, 2 * static_cast<std::size_t>(topology_.ranks()));
      width_ = std::min(width_, std::max(kShortestSlice, round_up(share, kCacheLine)));
      // The number of slices is rounded up, so that every host owns as many.
      const auto hosts = static_cast<std::size_t>(topology_.hosts());
      if (const std::size_t slices = divide_up(longest, width_); slices > hosts) {
        width_ = round_up(divide_up(longest, round_up(slices, hosts)), kCacheLine);
      }
    }
    slices_ = divide_up(longest, width_) * chunks_.size();
  }

  void run() {
    const auto local_lag = topology_.most_local_ranks();
    const std::size_t remote_lag = 2 * static_cast<std::size_t>(topology_.hosts());
    for (std::size_t round = 0; round < slices_ + 2 * (local_lag + remote_lag); ++round) {
      const auto after = [&](std::size_t lag, void (Pipeline::*stage)(const Slice&)) {
        if (round < lag || round - lag >= slices_) return;
        if (const Slice slice = slice_at(round - lag); slice.bytes != 0) (this->*stage)(slice);
        fabric_.release();
      };
      fabric_.next_round(std::max(local_lag, remote_lag));
      after(0, &Pipeline::give_to_aggregator);
      after(local_lag, &Pipeline::reduce_locally);
      after(local_lag + remote_lag, &Pipeline::reduce_at_owner);
      after(2 * local_lag + remote_lag, &Pipeline::take_from_owner);
      after(local_lag + 2 * remote_lag, &Pipeline::relay);
      after(2 * local_lag + 2 * remote_lag, &Pipeline::take_from_aggregator);
    }
  }

 private:
  Slice slice_at(std::size_t index) const {
    const int next = topology_.round_robin(index);
    if (chunks_.size() > 1) {
      const Chunk chunk = chunks_[next].piece(index / chunks_.size() * width_, width_);
      return {chunk, chunk.source == Chunk::kAll ? chunk.target : chunk.source};
    }
    const Chunk chunk = chunks_[0].piece(index * width_, width_);
    const auto on_host = [&](int host, std::size_t local) {
      return Slice{chunk, topology_.members(host)[local % topology_.members(host).size()]};
    };
    if (chunk.source != Chunk::kAll) {
      // The source's host needs no owner, so the slice crosses to each other host once.
      const auto others = static_cast<std::size_t>(topology_.hosts() - 1);
      const auto host = static_cast<int>(index % others);
      return on_host(host + (host >= topology_.host_of(chunk.source) ? 1 : 0), index / others);
    }
    const bool at_root = chunk.target != Chunk::kAll && topology_.hosts() <= kMostHostsForOneOwner;
    return at_root ? on_host(topology_.host_of(chunk.target), index) : Slice{chunk, next};
  }

  static bool is_reduced(const Slice& slice) { return slice.source == Chunk::kAll; }
  static bool is_broadcast(const Slice& slice) {
    return !is_reduced(slice) && slice.source != slice.owner;
  }
  int aggregator(const Slice& slice) const { return topology_.aggregator(host_, slice.owner); }
  // Whether the ranks of `host` get the slice by way of its owner.
  bool is_served(int host, const Slice& slice) const {
    if (slice.target != Chunk::kAll) return topology_.host_of(slice.target) == host;
    return !is_broadcast(slice) || topology_.host_of(slice.source) != host;
  }
  // The rank of `host` to which the owner sends the slice.
  int entry_of(int host, const Slice& slice) const {
    return slice.target != Chunk::kAll ? slice.target : topology_.aggregator(host, slice.owner);
  }
  const std::byte* input_of(const Slice& slice) { return buffers_.read(slice.input, slice.bytes); }
  void take(const Slice& slice, int from) {
    buffers_.write(slice.output, fabric_.receive_exactly(from, slice.bytes), slice.bytes);
  }
  void send_to_local_ranks(const Slice& slice, const std::byte* data) {
    for (const int member : topology_.members(host_)) {
      if (member != rank_ && slice.goes_to(member)) fabric_.send_copy(member, data, slice.bytes);
    }
  }

  void give_to_aggregator(const Slice& slice) {
    if (is_reduced(slice) && aggregator(slice) != rank_) {
      fabric_.send_copy(aggregator(slice), input_of(slice), slice.bytes);
    }
    if (is_broadcast(slice) && slice.source == rank_ && topology_.members(host_).size() > 1) {
      send_to_local_ranks(slice, input_of(slice));
    }
  }

  void reduce_locally(const Slice& slice) {
    if (is_broadcast(slice) && topology_.together(slice.source, rank_)) {
      if (slice.source != rank_) return take(slice, slice.source);
      buffers_.send(fabric_, slice.owner, {}, slice.input, slice.bytes, slice.output);
      return;
    }
    if (!is_reduced(slice) || aggregator(slice) != rank_) return;
    const std::size_t count = elements_in(slice.bytes, type_);
    for (const Subtree& subtree : topology_.subtrees()) {
      if (topology_.host_of(subtree.first) != host_) continue;
      if (is_own_input(subtree)) {
        if (slice.owner != rank_) buffers_.send(fabric_, slice.owner, {}, slice.input, slice.bytes);
        continue;
      }
      terms_.clear();
      for (int rank = subtree.first; rank < subtree.end(); ++rank) {
        terms_.push_back(
            {{rank, 1},
             rank == rank_ ? input_of(slice) : fabric_.receive_exactly(rank, slice.bytes)});
      }
      if (subtree.ranks == 1) {
        fabric_.send_copy(slice.owner, terms_[0].data, slice.bytes);
      } else {
        std::byte* out = fabric_.reserve(slice.owner, count * reducer_.element_size_of(subtree));
        reducer_.evaluate(terms_, count, out, false);
        fabric_.send();
      }
    }
  }

  bool is_own_input(Subtree subtree) const { return subtree.first == rank_ && subtree.ranks == 1; }

  void reduce_at_owner(const Slice& slice) {
    if (slice.owner != rank_) return;
    if (is_broadcast(slice)) {
      const std::byte* data = fabric_.receive_exactly(slice.source, slice.bytes);
      buffers_.write(slice.output, data, slice.bytes);
      const bool is_in_place = buffers_.output.host_addressable;
      return distribute(slice, is_in_place ? buffers_.output.address + slice.output : data,
                        is_in_place);
    }
    if (!is_reduced(slice)) {
      if (slice.target != rank_)
        distribute(slice, input_of(slice), buffers_.input.host_addressable);
      if (slice.goes_to(rank_)) buffers_.copy(slice.input, slice.output, slice.bytes);
      return;
    }

    const std::size_t count = elements_in(slice.bytes, type_);
    terms_.clear();
    for (const Subtree& subtree : topology_.subtrees()) {
      const int from = topology_.aggregator(topology_.host_of(subtree.first), rank_);
      const std::size_t bytes = count * reducer_.element_size_of(subtree);
      terms_.push_back({subtree, is_own_input(subtree) ? input_of(slice)
                                                       : fabric_.receive_exactly(from, bytes)});
    }
    const auto fill = [&](std::byte* out) {
      reducer_.evaluate(terms_, count, out, true);
      distribute(slice, out, slice.goes_to(rank_) && buffers_.output.host_addressable);
    };
    if (slice.goes_to(rank_)) return buffers_.produce(slice.output, slice.bytes, fill);
    result_.resize(slice.bytes);
    fill(result_.data());
  }

  // Starts after this host, so that the owners don't all serve the same one at once.
  // Data that `is_in_place` is in the user's buffer.
  void distribute(const Slice& slice, const std::byte* data, bool is_in_place) {
    for (int distance = 1; distance < topology_.hosts(); ++distance) {
      const int host = (host_ + distance) % topology_.hosts();
      if (!is_served(host, slice)) continue;
      if (is_in_place) {
        fabric_.send_in_place(entry_of(host, slice), {}, {data, slice.bytes}, slice.output);
      } else {
        fabric_.send_copy(entry_of(host, slice), data, slice.bytes);
      }
    }
    send_to_local_ranks(slice, data);
  }

  void take_from_owner(const Slice& slice) {
    if (slice.owner != rank_ && topology_.together(slice.owner, rank_) && slice.goes_to(rank_)) {
      take(slice, slice.owner);
    }
  }

  bool comes_from_remote(const Slice& slice) const {
    return !topology_.together(slice.owner, rank_) && slice.goes_to(rank_) &&
           is_served(host_, slice);
  }

  void relay(const Slice& slice) {
    if (!comes_from_remote(slice) || entry_of(host_, slice) != rank_) return;
    const std::byte* data = fabric_.receive_exactly(slice.owner, slice.bytes);
    send_to_local_ranks(slice, data);
    buffers_.write(slice.output, data, slice.bytes);
  }

  void take_from_aggregator(const Slice& slice) {
    if (comes_from_remote(slice) && entry_of(host_, slice) != rank_) take(slice, aggregator(slice));
  }

  Fabric& fabric_;
  const Topology& topology_;
  const std::vector<Chunk>& chunks_;
  Buffers& buffers_;
  const int rank_;
  const int host_;
  const DType type_;
  TreeReducer reducer_;
  std::size_t width_;
  std::size_t slices_;
  std::vector<TreeReducer::Term> terms_;
  Bytes result_;
};

}  // namespace

void run_pipeline(Fabric& fabric, const CollectiveSpec& spec, Buffers& buffers) {
  Pipeline(fabric, spec, buffers).run();
}

// In round k of an all_to_all, each rank sends a slice to the rank k after it, and a
// few rounds later takes the one from the rank k before it. Every byte moves once, and no rank is
// everyone's target at a time.
void run_pairwise(Fabric& fabric, const CollectiveSpec& spec, std::size_t longest,
                  Buffers& buffers) {
  constexpr std::size_t kLag = 8;
  const auto ranks = static_cast<std::size_t>(fabric.topology.ranks());
  const auto rank = static_cast<std::size_t>(fabric.rank);
  const std::size_t width = longest_slice(fabric.topology);
  const std::size_t rounds = divide_up(longest, width) * ranks;

  for (std::size_t round = 0; round < rounds + kLag; ++round) {
    fabric.next_round(kLag);
    const Chunk out = spec.outgoing[(rank + round) % ranks].piece(round / ranks * width, width);
    if (out.bytes != 0 && out.target != fabric.rank) {
      buffers.send(fabric, out.target, {}, out.input, out.bytes, round / ranks * width);
    }
    if (round < kLag) continue;
    const std::size_t at = (round - kLag) / ranks * width;
    const Chunk in = spec.chunks[(rank + ranks - (round - kLag) % ranks) % ranks].piece(at, width);
    if (in.bytes == 0) continue;
    if (in.source == fabric.rank) {
      buffers.copy(spec.outgoing[rank].input + at, in.output, in.bytes);
    } else {
      buffers.write(in.output, fabric.receive_exactly(in.source, in.bytes), in.bytes);
      fabric.release();
    }
  }
}

}  // namespace yoke::detail
