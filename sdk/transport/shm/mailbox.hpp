// Letters from one rank to another, in shared memory: one writer and one reader, with no lock.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>

#include "base/numbers.hpp"
#include "transport/message_header.hpp"

namespace yoke::detail {

// A ring of cache lines for the letters. After this struct come a ring of bytes, for payloads that
// don't fit in those lines, and then half as many bytes of trays.
struct alignas(kLinePair) ShmRing {
  struct Cell {
    MessageHeader letter;
    std::atomic<std::uint64_t> number;  // From 1 up. Written last.
    // A payload that fits. Otherwise the first byte is its tray, or 0 for the ring.
    std::array<std::byte, 24> small;
  };
  static_assert(sizeof(Cell) == kCacheLine);
  static constexpr std::size_t kCells = 64;
  static constexpr std::size_t kLargestCapacity = 256 * kKiB;

  static constexpr std::size_t bytes_for(std::size_t capacity) {
    return sizeof(ShmRing) + capacity + capacity / 2;
  }
  std::byte* ring() { return reinterpret_cast<std::byte*>(this + 1); }

  std::atomic<std::uint64_t> letters_read;
  std::atomic<std::uint64_t> bytes_read;
  alignas(kLinePair) std::atomic<std::uint64_t> nods;
  alignas(kLinePair) std::array<Cell, kCells> cells;
};

// One rank's ends of its two channels with another.
//
// A payload goes on a tray if the writer holds one, and the reader keeps that tray for a letter of
// its own. So a reply is written to lines that are already in its writer's cache, which on AMD's
// processors halves the time of a round trip.
class Mailbox {
 public:
  static constexpr std::size_t kTrayBytes = 16 * kKiB;

  // `capacity` is a power of two, and at least twice any payload.
  Mailbox(ShmRing& out, ShmRing& in, std::size_t capacity)
      : out_{&out}, in_{&in}, capacity_(capacity), trays_each_(capacity / 2 / kTrayBytes) {
    // Both ranks number the trays in the order in which they lie on the board.
    const std::size_t first = &out <= &in ? 1 : trays_each_ + 1;
    for (; held_ < trays_each_; ++held_) trays_[held_] = static_cast<std::byte>(first + held_);
  }

  bool has_trays_for(std::size_t bytes) const { return bytes <= held_ * kTrayBytes; }
  bool takes_ring(std::size_t bytes) const {
    return !is_small(bytes) && (held_ == 0 || bytes > kTrayBytes);
  }

  // Where the next letter's payload goes, or null if the reader has yet to make room.
  std::byte* reserve(std::size_t bytes) {
    if (!has_room(bytes)) {
      letters_read_ = out_.channel->letters_read.load();
      bytes_read_ = out_.channel->bytes_read.load(std::memory_order_acquire);
      if (!has_room(bytes)) return nullptr;
    }
    if (is_small(bytes)) return small_.data();
    return takes_ring(bytes) ? in_ring(out_, bytes) : tray(trays_[held_ - 1]);
  }

  void send(const MessageHeader& letter) {
    ShmRing::Cell& next = out_.cell();
    // A receipt is often followed at once by a reply, and the reader isn't watching that line yet.
    if (letter.kind == MessageHeader::kReceived) prefetch_to_write(&out_.cell(1));
    if (takes_ring(letter.payload_bytes)) {
      small_[0] = std::byte{0};
      out_.bytes = end_of(out_, letter.payload_bytes);
    } else if (!is_small(letter.payload_bytes)) {
      small_[0] = trays_[--held_];
    }
    // All at once, or the reader that watches the line takes it back in between.
    next.letter = letter;
    next.small = small_;
    next.number.store(++out_.letters);
  }

  // A nod is a receipt for the one message at a time that may ask for it. It has a line of its own,
  // so a reply that follows it travels beside it and not behind it.
  void nod() { out_.channel->nods.store(++nods_given_); }
  bool take_nod() {
    if (in_.channel->nods.load() == nods_taken_) return false;
    ++nods_taken_;
    return true;
  }

  bool all_read() const { return out_.channel->letters_read.load() == out_.letters; }

  // The next letter, or null. It and its payload last until `discard`.
  const MessageHeader* peek() const {
    return in_.cell().number.load() > in_.letters ? &in_.cell().letter : nullptr;
  }
  const std::byte* payload_of(const MessageHeader& letter) const {
    const auto& small = in_.cell().small;
    if (is_small(letter.payload_bytes)) return small.data();
    return small[0] == std::byte{0} ? in_ring(in_, letter.payload_bytes) : tray(small[0]);
  }

  void discard(const MessageHeader& letter) {
    if (!is_small(letter.payload_bytes)) {
      if (const std::byte number = in_.cell().small[0]; number != std::byte{0}) {
        trays_[held_++] = number;
      } else {
        in_.bytes = end_of(in_, letter.payload_bytes);
        in_.channel->bytes_read.store(in_.bytes, std::memory_order_release);
      }
    }
    if (letter.kind == MessageHeader::kReceived) __builtin_prefetch(&in_.cell(1));
    in_.channel->letters_read.store(++in_.letters);
  }

 private:
  struct End {
    ShmRing* channel;
    std::uint64_t letters = 0;
    std::uint64_t bytes = 0;  // In the ring.

    ShmRing::Cell& cell(std::size_t ahead = 0) const {
      return channel->cells[(letters + ahead) % ShmRing::kCells];
    }
  };

  static bool is_small(std::size_t bytes) { return bytes <= sizeof(ShmRing::Cell::small); }

  // A payload is never split at the end of the ring.
  std::uint64_t start_of(const End& end, std::size_t bytes) const {
    const bool wraps = (end.bytes & (capacity_ - 1)) + bytes > capacity_;
    return wraps ? round_up(end.bytes, capacity_) : end.bytes;
  }
  std::uint64_t end_of(const End& end, std::size_t bytes) const {
    return start_of(end, bytes) + round_up(bytes, kCacheLine);
  }
  std::byte* in_ring(const End& end, std::size_t bytes) const {
    return end.channel->ring() + (start_of(end, bytes) & (capacity_ - 1));
  }
  std::byte* tray(std::byte number) const {
    const std::size_t index = std::to_integer<std::size_t>(number) - 1;
    const auto [first, second] = std::minmax(out_.channel, in_.channel);
    if (index < trays_each_) return first->ring() + capacity_ + index * kTrayBytes;
    return second->ring() + capacity_ + (index - trays_each_) * kTrayBytes;
  }
  bool has_room(std::size_t bytes) const {
    return out_.letters - letters_read_ < ShmRing::kCells &&
           (!takes_ring(bytes) || end_of(out_, bytes) - bytes_read_ <= capacity_);
  }

  End out_;
  End in_;
  std::size_t capacity_;
  std::uint64_t letters_read_ = 0;  // As last seen, of `out_`.
  std::uint64_t bytes_read_ = 0;
  std::uint64_t nods_given_ = 0;
  std::uint64_t nods_taken_ = 0;
  decltype(ShmRing::Cell::small) small_{};
  std::size_t trays_each_;
  std::size_t held_ = 0;
  // The last is the one most recently read.
  std::array<std::byte, ShmRing::kLargestCapacity / kTrayBytes> trays_{};
};

}  // namespace yoke::detail
