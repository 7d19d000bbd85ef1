// An all_reduce, or a short reduce, between two hosts of one rank each. Each rank sends all its
// data and reduces the other's, which between two is no more traffic than sharing the work, and has
// no step that waits for a result. The first message has the form of a Handshake, which is
// what a rank that made another call expects. The rest follow in slices.

#include "collective/net/spec.hpp"

namespace yoke::detail {
namespace {

struct FirstHead {
  Handshake::Summary summary;
  Handshake::PartHead part;
};

constexpr std::size_t kSlicesAhead = 2;

}  // namespace

bool run_two_ranks(Fabric& fabric, const Signature& signature, const CollectiveSpec& spec,
                   Buffers& buffers) {
  const Chunk& chunk = spec.chunks[0];
  const int peer = 1 - fabric.rank;
  const std::size_t slices = divide_up(chunk.bytes, kRemotePiece);
  const std::size_t width = round_up(divide_up(chunk.bytes, slices), kCacheLine);
  const auto length_at = [&](std::size_t at) { return std::min(width, chunk.bytes - at); };
  const auto combine = [&](std::size_t at, const std::byte* own, const std::byte* theirs) {
    const auto sources = peer == 0 ? std::array{theirs, own} : std::array{own, theirs};
    const auto fill = [&](std::byte* out) {
      reduce(*spec.reduction, sources, out, nullptr,
             elements_in(length_at(at), spec.reduction->source_type));
    };
    if (chunk.goes_to(fabric.rank)) buffers.produce(at, length_at(at), fill);
  };

  const std::size_t first = length_at(0);
  const std::byte* input = buffers.read(0, first);
  const FirstHead head{{signature, 0, 0, 0, buffers.are_on_device ? 1U : 0U},
                       {{fabric.rank, 1}, first}};
  fabric.send_joined(peer, bytes_of(head), {input, first});

  bool agree = false;
  bool is_valid = false;
  const auto use_first = [&](ByteSpan start, ByteSpan data) {
    const auto theirs = record_from<Handshake::Summary>(start);
    agree = theirs && theirs->signature == signature;
    buffers.are_on_device = buffers.are_on_device && agree && theirs->on_devices != 0;
    is_valid = theirs && (!agree || data.size() == first);
    if (agree && is_valid) combine(0, input, data.data());
  };
  fabric.consume(peer, sizeof head, buffers.are_on_host(), std::cref(use_first));

  for (std::size_t at = width, sent = width; agree && is_valid && at < chunk.bytes; at += width) {
    for (; sent < std::min(chunk.bytes, at + kSlicesAhead * width); sent += width) {
      fabric.send_copy(peer, buffers.read(sent, length_at(sent)), length_at(sent));
    }
    const auto use = [&](ByteSpan /*start*/, ByteSpan data) {
      is_valid = data.size() == length_at(at);
      if (is_valid) combine(at, buffers.read(at, data.size()), data.data());
    };
    fabric.consume(peer, 0, buffers.are_on_host(), std::cref(use));
  }
  if (!is_valid) throw malformed(peer);
  return agree;
}

}  // namespace yoke::detail
