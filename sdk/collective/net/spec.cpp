#include "collective/net/spec.hpp"

#include "collective/algorithm.hpp"
#include "collective/net/tree_reducer.hpp"

namespace yoke::detail {
namespace {

// `make(rank, offset, bytes)` gives the chunk for that rank's block of a buffer.
template <class Make>
std::vector<Chunk> chunk_for_each(const Operation& call, std::span<const std::size_t> counts,
                                  int ranks, const Make& make) {
  std::vector<Chunk> chunks;
  chunks.reserve(ranks);
  std::size_t offset = 0;
  for (int rank = 0; rank < ranks; ++rank) {
    const std::size_t count = counts.empty() ? call.count : counts[rank];
    offset += chunks.emplace_back(make(rank, offset, count * element_size(call.type))).bytes;
  }
  return chunks;
}

std::size_t input_bytes(const CollectiveSpec& spec, int rank) {
  if (!spec.outgoing.empty()) return spec.outgoing.back().input + spec.outgoing.back().bytes;
  std::size_t bytes = 0;
  for (const Chunk& chunk : spec.chunks) bytes += chunk.comes_from(rank) ? chunk.bytes : 0;
  return bytes;
}

Bytes contribution(const CollectiveSpec& spec, int rank, Buffers& buffers) {
  const std::size_t bytes = input_bytes(spec, rank);
  if (bytes == 0) return {};
  const std::byte* input = buffers.read(0, bytes);
  if (!spec.reduction) return {input, input + bytes};
  const Reduction first = stage_of(*spec.reduction, true, false);
  const std::size_t count = elements_in(bytes, first.source_type);
  Bytes partial(count * element_size(first.destination_type));
  reduce(first, {&input, 1}, partial.data(), nullptr, count);
  return partial;
}

void write_outputs(const Handshake& message, const CollectiveSpec& spec, const Fabric& fabric,
                   Buffers& buffers) {
  const auto data_of = [&](Subtree of, std::size_t offset, std::size_t bytes) {
    const auto part = std::ranges::lower_bound(
        message.parts, of.first, {}, [](const Handshake::Part& one) { return one.of.first; });
    if (part == message.parts.end() || part->of.first != of.first || part->of.ranks != of.ranks ||
        offset + bytes > part->data.size()) {
      throw malformed(of.first);
    }
    return part->data.data() + offset;
  };
  for (const Chunk& chunk : spec.chunks) {
    if (chunk.bytes == 0 || !chunk.goes_to(fabric.rank)) continue;
    if (chunk.source == fabric.rank) {
      buffers.copy(chunk.input, chunk.output, chunk.bytes);
    } else if (!spec.reduction) {
      buffers.write(chunk.output, data_of({chunk.source, 1}, chunk.input, chunk.bytes),
                    chunk.bytes);
    } else {
      const Reduction last = stage_of(*spec.reduction, false, true);
      const std::size_t growth =
          element_size(last.source_type) / element_size(last.destination_type);
      const std::byte* partial =
          data_of({0, fabric.topology.ranks()}, chunk.input * growth, chunk.bytes * growth);
      buffers.produce(chunk.output, chunk.bytes, [&](std::byte* out) {
        reduce(last, {&partial, 1}, out, nullptr, elements_in(chunk.bytes, last.destination_type));
      });
    }
  }
}

// Over all ranks, the sum is 0 if each expects what the others have for it.
void balance_all_to_all(const CollectiveSpec& spec, Handshake::Summary& summary) {
  const auto hash_of = [](const Chunk& chunk) {
    return mix(mix(mix(1, static_cast<std::uint64_t>(chunk.source)),
                   static_cast<std::uint64_t>(chunk.target)),
               chunk.bytes);
  };
  for (const Chunk& chunk : spec.outgoing) {
    summary.sum += hash_of(chunk);
    summary.largest = std::max<std::uint64_t>(summary.largest, chunk.bytes);
  }
  for (const Chunk& chunk : spec.chunks) summary.sum -= hash_of(chunk);
}

// Each chunk takes two kernels, and they save nothing unless some subtree has several ranks.
bool suits_hierarchy(const CollectiveSpec& spec, const Topology& topology) {
  return spec.reduction && std::ssize(topology.subtrees()) < topology.ranks() &&
         std::ranges::max(spec.chunks, {}, &Chunk::bytes).bytes >= kShortestHierarchical;
}

}  // namespace

void specify(CollectiveSpec& spec, const Operation& call, const Fabric& fabric,
             const Tuning& tuning) {
  const int ranks = fabric.topology.ranks();
  const Pattern pattern = pattern_of(call.kind);
  const auto rank_at = [&](Pattern::End end) {
    if (end == Pattern::each) return fabric.rank;
    return end == Pattern::root ? call.root : Chunk::kAll;
  };
  const auto scattered = [&](int target, std::size_t offset, std::size_t bytes) {
    return Chunk{rank_at(pattern.sources), target, offset, 0, bytes};
  };
  const auto gathered = [&](int source, std::size_t offset, std::size_t bytes) {
    const auto block = static_cast<std::size_t>(pattern.targets == Pattern::each ? fabric.rank : 0);
    return Chunk{source, rank_at(pattern.targets), block * call.block_bytes(), offset, bytes};
  };

  spec.chunks.clear();
  spec.outgoing.clear();
  spec.reduction.reset();
  if (pattern.sources == Pattern::each && pattern.targets == Pattern::each) {
    spec.chunks = chunk_for_each(call, call.output_counts, ranks, gathered);
    spec.outgoing = chunk_for_each(call, call.counts, ranks, scattered);
  } else if (pattern.sources == Pattern::each) {
    spec.chunks = chunk_for_each(call, call.counts, ranks, gathered);
  } else if (pattern.targets == Pattern::each) {
    spec.chunks = chunk_for_each(call, call.counts, ranks, scattered);
  } else if (pattern.sources != Pattern::none) {
    spec.chunks.push_back(
        {rank_at(pattern.sources), rank_at(pattern.targets), 0, 0, call.block_bytes()});
  }
  if (pattern.sources == Pattern::all) spec.reduction = reduction_of(call, ranks);
  std::size_t bytes = 0;
  for (const Chunk& chunk : spec.chunks) bytes += chunk.bytes;
  spec.algorithm = choose_across_hosts(call, bytes, fabric.topology, tuning);
}

bool run_spec(Fabric& fabric, const Signature& signature, const CollectiveSpec& spec,
              Buffers& buffers) {
  if (spec.algorithm == Algorithm::two_ranks)
    return run_two_ranks(fabric, signature, spec, buffers);
  const bool is_piggybacked = spec.algorithm == Algorithm::recursive_doubling;
  Handshake message{{signature, 0, 0, 0, buffers.are_on_device ? 1U : 0U}};
  if (!spec.outgoing.empty()) balance_all_to_all(spec, message.summary);
  if (Bytes data = is_piggybacked ? contribution(spec, fabric.rank, buffers) : Bytes();
      !data.empty()) {
    message.parts.push_back({{fabric.rank, 1}, std::move(data)});
  }
  const Reduction between = spec.reduction ? stage_of(*spec.reduction, false, false) : Reduction{};
  message = run_handshake(fabric, std::move(message), spec.reduction ? &between : nullptr);
  if (message.summary.differs != 0 || message.summary.sum != 0) return false;

  buffers.are_on_device = message.summary.on_devices != 0;
  if (is_piggybacked) {
    write_outputs(message, spec, fabric, buffers);
  } else if (buffers.are_on_device && buffers.local != nullptr &&
             suits_hierarchy(spec, fabric.topology)) {
    run_hierarchical(fabric, spec, buffers);
  } else if (spec.algorithm == Algorithm::pipeline) {
    run_pipeline(fabric, spec, buffers);
  } else {
    run_pairwise(fabric, spec, message.summary.largest, buffers);
  }
  return true;
}

}  // namespace yoke::detail
