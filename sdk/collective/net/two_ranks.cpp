// An all_reduce, or a short reduce, between two hosts of one rank each. Each rank sends all its
// data and reduces the other's, which between two is no more traffic than sharing the work, and has
// no step that waits for a result. The first message has the form of a Handshake, which is
// what a rank that made another call expects. The rest follow in slices.

#include "base/prefetch.hpp"
#include "collective/net/spec.hpp"

namespace yoke::detail {
namespace {

struct FirstHead {
  Handshake::Summary summary;
  Handshake::PartHead part;
};

constexpr std::size_t kSlicesAhead = 2;
// The kernel copies data to a socket far faster from the cache than from memory. So in a message
// beyond this length, each block that is reduced prefetches one that is soon to be sent.
constexpr std::size_t kLargestCached = 2 * kMiB;
constexpr std::size_t kPrefetchedBlock = 2 * kKiB;

void reduce_and_prefetch(const Reduction& reduction, std::array<const std::byte*, 2> sources,
                         std::span<std::byte> out, ByteSpan soon) {
  for (std::size_t at = 0, end = 0; at < out.size(); at = end) {
    end = at < soon.size() ? std::min(at + kPrefetchedBlock, out.size()) : out.size();
    if (at < soon.size()) prefetch<CacheLevel::second>(&soon[at], std::min(end, soon.size()) - at);
    reduce(reduction, std::array{sources[0] + at, sources[1] + at}, &out[at], nullptr,
           elements_in(end - at, reduction.source_type));
  }
}

}  // namespace

bool run_two_ranks(Fabric& fabric, const Signature& signature, const CollectiveSpec& spec,
                   Buffers& buffers) {
  const Chunk& chunk = spec.chunks[0];
  const int peer = 1 - fabric.rank;
  const std::size_t slices = divide_up(chunk.bytes, kRemotePiece);
  const std::size_t width =
      slices == 1 ? chunk.bytes : round_up(divide_up(chunk.bytes, slices), kCacheLine);
  const auto length_at = [&](std::size_t at) { return std::min(width, chunk.bytes - at); };
  // It is empty unless the network may read the slice where it is.
  const auto in_place = [&](std::size_t at) {
    if (!buffers.input.host_addressable || at >= chunk.bytes) return ByteSpan();
    return ByteSpan(buffers.input.address + at, length_at(at));
  };
  const auto combine = [&](std::size_t at, const std::byte* own, const std::byte* theirs) {
    const auto sources = peer == 0 ? std::array{theirs, own} : std::array{own, theirs};
    const ByteSpan soon =
        chunk.bytes > kLargestCached ? in_place(at + kSlicesAhead * width) : ByteSpan();
    buffers.produce(at, length_at(at), [&](std::byte* out) {
      reduce_and_prefetch(*spec.reduction, sources, {out, length_at(at)}, soon);
    });
  };

  const FirstHead head{{signature, 0, 0, 0, buffers.are_on_device ? 1U : 0U},
                       {{fabric.rank, 1}, length_at(0)}};
  const std::byte* const first = buffers.send(fabric, peer, bytes_of(head), 0, length_at(0));

  bool agree = true;
  bool is_valid = true;
  std::size_t at = 0;
  const auto use = [&](ByteSpan start, ByteSpan data) {
    if (at == 0) {
      const auto theirs = record_from<Handshake::Summary>(start);
      is_valid = theirs.has_value();
      agree = theirs && theirs->signature == signature;
      buffers.are_on_device = buffers.are_on_device && agree && theirs->on_devices != 0;
    }
    is_valid = is_valid && (!agree || data.size() == length_at(at));
    if (agree && is_valid && chunk.goes_to(fabric.rank))
      combine(at, at == 0 ? first : buffers.read(at, data.size()), data.data());
    at += width;
  };

  for (std::size_t sent = width; agree && is_valid && at < chunk.bytes;) {
    for (; at != 0 && sent < std::min(chunk.bytes, at + kSlicesAhead * width); sent += width)
      buffers.send(fabric, peer, {}, sent, length_at(sent));
    // A result may overwrite its slice of the input only once that has been sent.
    if (buffers.input.host_addressable) fabric.reclaim(peer, in_place(at));
    std::size_t brief = buffers.are_on_host() ? 1 : 0;
    while (brief != 0 && at + brief * width < sent &&
           !fabric.is_sending(peer, in_place(at + brief * width))) {
      ++brief;
    }
    fabric.consume(peer, at == 0 ? sizeof head : 0, brief, std::cref(use));
  }
  if (!is_valid) throw malformed(peer);
  return agree;
}

}  // namespace yoke::detail
