// Messages between two ranks through shared memory. Each direction is a ring with one writer, one
// reader and no lock.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <new>
#include <span>

#include "base/numbers.hpp"

namespace yoke::detail {

// A ring of cache lines, each of which announces one message. After this struct come a ring of
// bytes, for payloads that don't fit those lines, and then half as many bytes of bounce buffers.
struct alignas(kLinePair) ShmRing {
  using Header = std::array<std::byte, 32>;
  struct Cell {
    Header header;
    std::uint32_t payload_bytes;
    std::atomic<std::uint32_t> number;  // Counts from 1, and is written last.
    // A payload that fits. Otherwise the first byte is its bounce buffer, or 0 for the byte ring.
    std::array<std::byte, 24> small;
  };
  static_assert(sizeof(Cell) == kCacheLine);
  static constexpr std::size_t kCells = 64;
  static constexpr std::size_t kLargestCapacity = 256 * kKiB;

  static constexpr std::size_t bytes_for(std::size_t capacity) {
    return sizeof(ShmRing) + capacity + capacity / 2;
  }
  std::byte* bytes() { return reinterpret_cast<std::byte*>(this + 1); }

  std::atomic<std::uint64_t> messages_read;
  std::atomic<std::uint64_t> bytes_read;
  alignas(kLinePair) std::atomic<std::uint64_t> acks;
  alignas(kLinePair) std::array<Cell, kCells> cells;
};

// One rank's ends of its two rings with another rank.
//
// A payload goes in a bounce buffer if the writer holds one. The reader keeps that buffer and
// writes its reply there, since those cache lines are already in its cache. On AMD's processors
// that halves the time of a round trip.
class Mailbox {
 public:
  static constexpr std::size_t kBounceBytes = 16 * kKiB;

  // `capacity` is that of a byte ring: a power of two, and at least twice any payload.
  Mailbox(ShmRing& out, ShmRing& in, std::size_t capacity)
      : out_{&out}, in_{&in}, capacity_(capacity), bounces_each_(capacity / 2 / kBounceBytes) {
    // Both ranks number the bounce buffers in the order of their addresses.
    const std::size_t first = &out <= &in ? 1 : bounces_each_ + 1;
    for (; held_ < bounces_each_; ++held_) bounces_[held_] = static_cast<std::byte>(first + held_);
  }

  bool has_bounce_buffers_for(std::size_t bytes) const { return bytes <= held_ * kBounceBytes; }
  bool takes_byte_ring(std::size_t bytes) const {
    return !is_small(bytes) && (held_ == 0 || bytes > kBounceBytes);
  }

  // Whether that many messages, each of up to `bytes`, can be sent without the reader.
  bool has_room_for(std::size_t messages, std::size_t bytes) {
    const std::size_t in_ring = messages - (bytes <= kBounceBytes ? std::min(messages, held_) : 0);
    // The end of the ring may waste the room of one more.
    const std::size_t ring_bytes = in_ring == 0 ? 0 : (in_ring + 1) * round_up(bytes, kCacheLine);
    return holds_by_now([&] {
      return out_.messages + messages - messages_read_ <= ShmRing::kCells &&
             out_.bytes + ring_bytes - bytes_read_ <= capacity_;
    });
  }

  // Returns where the next message's payload goes, or null if the reader has yet to make room.
  std::byte* reserve(std::size_t bytes) {
    if (!holds_by_now([&] { return has_room(bytes); })) return nullptr;
    if (is_small(bytes)) return out_.cell().small.data();
    return takes_byte_ring(bytes) ? in_byte_ring(out_, bytes) : bounce_buffer(bounces_[held_ - 1]);
  }

  // `send`, `ack` and `release` can do without their fence. Unless one follows before the peer's
  // bell is rung, a peer that is just falling asleep may then sleep for one tick.
  //
  // Nothing that was just stored is loaded in a wider word, which would wait for the payload's
  // lines.
  template <std::memory_order kOrder = std::memory_order_seq_cst, class Header>
  void send(const Header& header, std::size_t bytes) {
    static_assert(sizeof header == sizeof(ShmRing::Header));
    ShmRing::Cell& next = out_.cell();
    if (takes_byte_ring(bytes)) {
      next.small[0] = std::byte{0};
      out_.bytes = end_of(out_, bytes);
    } else if (!is_small(bytes)) {
      next.small[0] = bounces_[--held_];
    }
    new (next.header.data()) Header(header);
    next.payload_bytes = static_cast<std::uint32_t>(bytes);
    next.number.store(static_cast<std::uint32_t>(++out_.messages), kOrder);
  }

  // An ack is a signal with a cache line of its own, so a message that follows it isn't held up.
  template <std::memory_order kOrder = std::memory_order_seq_cst>
  void ack() {
    out_.ring->acks.store(++acks_sent_, kOrder);
  }
  bool take_ack() {
    if (in_.ring->acks.load() == acks_taken_) return false;
    ++acks_taken_;
    return true;
  }

  // This takes the next cell's line from the peer's cache, before there is a reply to put there.
  void prefetch_reply() const { prefetch_to_write(&out_.cell()); }
  // These fetch the cell after the next, when one more message is likely to follow at once.
  void prefetch_out() const { prefetch_to_write(&out_.cell(1)); }
  void prefetch_in() const { __builtin_prefetch(&in_.cell(1)); }

  // These count this rank's messages.
  std::uint64_t sent() const { return out_.messages; }
  std::uint64_t read_by_peer() const { return out_.ring->messages_read.load(); }

  // Returns the next message's cell, or null. It and its payload last until `release`.
  const ShmRing::Cell* peek() const {
    const ShmRing::Cell& cell = in_.cell();
    return cell.number.load() == static_cast<std::uint32_t>(in_.messages + 1) ? &cell : nullptr;
  }
  const std::byte* payload_of(const ShmRing::Cell& cell) const {
    if (is_small(cell.payload_bytes)) return cell.small.data();
    return cell.small[0] == std::byte{0} ? in_byte_ring(in_, cell.payload_bytes)
                                         : bounce_buffer(cell.small[0]);
  }

  // The peer writes first to the bounce buffer that it got last. So this is probably where the next
  // payload of that length will be, or the one after it. It is empty if there is no such guess.
  std::span<const std::byte> likely_payload(std::size_t ahead, std::size_t bytes) const {
    const std::size_t index = held_ + ahead;
    if (is_small(bytes) || index >= bounces_.size() || bounces_[index] == std::byte{0}) return {};
    return {bounce_buffer(bounces_[index]), bytes};
  }

  template <std::memory_order kOrder = std::memory_order_seq_cst>
  void release() {
    const ShmRing::Cell& cell = in_.cell();
    if (!is_small(cell.payload_bytes) && cell.small[0] != std::byte{0}) {
      bounces_[held_++] = cell.small[0];
    } else if (!is_small(cell.payload_bytes)) {
      in_.bytes = end_of(in_, cell.payload_bytes);
      in_.ring->bytes_read.store(in_.bytes, std::memory_order_release);
    }
    in_.ring->messages_read.store(++in_.messages, kOrder);
  }

 private:
  // How far this rank has come in one ring.
  struct Cursor {
    ShmRing* ring;
    std::uint64_t messages = 0;
    std::uint64_t bytes = 0;

    ShmRing::Cell& cell(std::size_t ahead = 0) const {
      return ring->cells[(messages + ahead) % ShmRing::kCells];
    }
  };

  static bool is_small(std::size_t bytes) { return bytes <= sizeof(ShmRing::Cell::small); }

  // A payload is never split at the end of the ring.
  std::uint64_t start_of(const Cursor& cursor, std::size_t bytes) const {
    const bool wraps = (cursor.bytes & (capacity_ - 1)) + bytes > capacity_;
    return wraps ? round_up(cursor.bytes, capacity_) : cursor.bytes;
  }
  std::uint64_t end_of(const Cursor& cursor, std::size_t bytes) const {
    return start_of(cursor, bytes) + round_up(bytes, kCacheLine);
  }
  std::byte* in_byte_ring(const Cursor& cursor, std::size_t bytes) const {
    return cursor.ring->bytes() + (start_of(cursor, bytes) & (capacity_ - 1));
  }
  std::byte* bounce_buffer(std::byte number) const {
    const std::size_t index = std::to_integer<std::size_t>(number) - 1;
    const auto [first, second] = std::minmax(out_.ring, in_.ring);
    if (index < bounces_each_) return first->bytes() + capacity_ + index * kBounceBytes;
    return second->bytes() + capacity_ + (index - bounces_each_) * kBounceBytes;
  }
  // This looks at the reader's cache line only if `fits` is false without.
  template <class Fits>
  bool holds_by_now(const Fits& fits) {
    if (fits()) return true;
    messages_read_ = out_.ring->messages_read.load();
    bytes_read_ = out_.ring->bytes_read.load(std::memory_order_acquire);
    return fits();
  }
  bool has_room(std::size_t bytes) const {
    return out_.messages - messages_read_ < ShmRing::kCells &&
           (!takes_byte_ring(bytes) || end_of(out_, bytes) - bytes_read_ <= capacity_);
  }

  Cursor out_;
  Cursor in_;
  std::size_t capacity_;
  std::uint64_t messages_read_ = 0;  // How far the peer had read when this rank last looked.
  std::uint64_t bytes_read_ = 0;
  std::uint64_t acks_sent_ = 0;
  std::uint64_t acks_taken_ = 0;
  std::size_t bounces_each_;
  // This rank holds the first `held_` of these bounce buffers, and has read the last most recently.
  std::size_t held_ = 0;
  std::array<std::byte, ShmRing::kLargestCapacity / kBounceBytes> bounces_{};
};

}  // namespace yoke::detail
