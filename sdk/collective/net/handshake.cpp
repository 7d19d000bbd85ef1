#include "collective/net/handshake.hpp"

namespace yoke::detail {
namespace {

class RecursiveDoubling {
 public:
  RecursiveDoubling(Fabric& fabric, Handshake& message, const Reduction* reduction)
      : fabric_(fabric), topology_(fabric.topology), message_(message), reduction_(reduction) {}

  void run() {
    const int host = topology_.host_of(fabric_.rank);
    const std::span<const int> members = topology_.members(host);
    if (fabric_.rank != members[0]) return delegate_to(members[0]);
    for (const int member : members.subspan(1)) add(member);
    among_hosts(host);
    send(members.subspan(1));
  }

 private:
  void among_hosts(int host) {
    const auto first_of = [&](int other) { return topology_.members(other)[0]; };
    const auto core = static_cast<int>(std::bit_floor(static_cast<unsigned>(topology_.hosts())));
    if (host >= core) return delegate_to(first_of(host - core));
    const bool has_extra = host + core < topology_.hosts();
    if (has_extra) add(first_of(host + core));
    for (int distance = 1; distance < core; distance *= 2) {
      send(std::array{first_of(host ^ distance)});
      add(first_of(host ^ distance));
    }
    if (has_extra) send(std::array{first_of(host + core)});
  }

  void delegate_to(int rank) {
    send(std::array{rank});
    message_ = receive(rank);
  }

  std::size_t longest_message(int peer) const {
    return topology_.together(peer, fabric_.rank)
               ? longest_local_message(topology_.most_local_ranks())
               : Packet::kLongestPayload;
  }

  // The message goes in pieces. The last is shorter than it could be, which marks the end.
  void send(std::span<const int> ranks) {
    if (ranks.empty()) return;
    const Bytes bytes = message_.pack();
    for (const int rank : ranks) {
      const std::size_t longest = longest_message(rank);
      for (std::size_t at = 0; at <= bytes.size(); at += longest) {
        fabric_.send_copy(rank, bytes.data() + at, std::min(longest, bytes.size() - at));
      }
    }
  }

  Handshake receive(int from) {
    Bytes earlier;
    ByteSpan piece = fabric_.receive(from);
    for (; piece.size() == longest_message(from); piece = fabric_.receive(from)) {
      append(earlier, piece);
      fabric_.release();
    }
    if (!earlier.empty()) append(earlier, piece);
    auto message = Handshake::unpack(earlier.empty() ? piece : earlier, topology_.ranks());
    fabric_.release();
    if (!message) throw malformed(from);
    return std::move(*message);
  }

  void add(int from) {
    Handshake theirs = receive(from);
    Handshake::Summary& summary = message_.summary;
    summary.differs |=
        theirs.summary.differs | (summary.signature != theirs.summary.signature ? 1 : 0);
    summary.on_devices &= theirs.summary.on_devices;
    summary.sum += theirs.summary.sum;
    summary.largest = std::max(summary.largest, theirs.summary.largest);
    if (summary.differs != 0) return message_.parts.clear();

    std::vector<Handshake::Part> all = std::exchange(message_.parts, {});
    std::ranges::move(theirs.parts, std::back_inserter(all));
    std::ranges::sort(all, {}, [](const Handshake::Part& part) { return part.of.first; });
    for (Handshake::Part& part : all) push(std::move(part), from);
  }

  void push(Handshake::Part part, int from) {
    std::vector<Handshake::Part>& parts = message_.parts;
    if (!parts.empty() && parts.back().of.end() > part.of.first) throw malformed(from);
    while (reduction_ != nullptr && !parts.empty() &&
           are_siblings(parts.back().of, part.of, topology_.ranks())) {
      const Handshake::Part& left = parts.back();
      if (left.data.size() != part.data.size()) throw malformed(from);
      const std::array<const std::byte*, 2> sources = {left.data.data(), part.data.data()};
      reduce(*reduction_, sources, part.data.data(), nullptr,
             elements_in(part.data.size(), reduction_->source_type));
      part.of = {left.of.first, left.of.ranks + part.of.ranks};
      parts.pop_back();
    }
    parts.push_back(std::move(part));
  }

  Fabric& fabric_;
  const Topology& topology_;
  Handshake& message_;
  const Reduction* reduction_;
};

}  // namespace

Bytes Handshake::pack() const {
  Bytes bytes;
  std::size_t length = sizeof summary;
  for (const Part& part : parts) length += sizeof(PartHead) + part.data.size();
  bytes.reserve(length);
  append(bytes, bytes_of(summary));
  for (const Part& part : parts) {
    append(bytes, bytes_of(PartHead{part.of, part.data.size()}));
    append(bytes, part.data);
  }
  return bytes;
}

std::optional<Handshake> Handshake::unpack(ByteSpan bytes, int ranks) {
  const auto summary = take_record<Summary>(bytes);
  if (!summary) return std::nullopt;
  Handshake message{*summary};
  for (int next = 0; !bytes.empty(); next = message.parts.back().of.end()) {
    const auto head = take_record<PartHead>(bytes);
    if (!head || head->bytes > bytes.size() || head->of.first < next || head->of.ranks < 1 ||
        head->of.ranks > ranks - head->of.first) {
      return std::nullopt;
    }
    message.parts.push_back({head->of, Bytes(bytes.data(), bytes.data() + head->bytes)});
    bytes = bytes.subspan(head->bytes);
  }
  return message;
}

Handshake run_handshake(Fabric& fabric, Handshake own, const Reduction* reduction) {
  RecursiveDoubling(fabric, own, reduction).run();
  return own;
}

}  // namespace yoke::detail
