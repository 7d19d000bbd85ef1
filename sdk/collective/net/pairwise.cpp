// The pipeline of an all_to_all. In round k each rank sends a slice to the rank k after it, and a
// few rounds later takes the one from the rank k before it. Every byte moves once, and no rank is
// everyone's target at a time.

#include "collective/net/spec.hpp"

namespace yoke::detail {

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
      fabric.send_copy(out.target, buffers.read(out.input, out.bytes), out.bytes);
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
