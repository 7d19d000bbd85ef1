// Letters from one rank to another, in shared memory: one writer and one reader, with no lock.
#pragma once

#include <yoke/view.hpp>

#include <array>
#include <atomic>

#include "base/numbers.hpp"

namespace yoke::detail {

// What two ranks tell each other about a transfer. A payload may follow.
struct Letter {
  enum Kind : std::uint8_t {
    kMessage,   // A send. The payload is its key and its data.
    kOffer,     // A send. The payload is its key and where its data is.
    kPull,      // The receiver can't read it there, and wants it in chunks.
    kChunk,     // The payload is the next piece of the data.
    kReading,   // The receiver is still at it.
    kReceived,  // With the receiver's count and type.
    kWithdraw,  // The send whose key is the payload no longer waits.
    kAbort,     // The step is aborted. The payload is the error's text, and the count its code.
  };

  std::uint64_t count = 0;
  std::int64_t tag = 0;  // Or the step.
  std::uint32_t payload_bytes = 0;
  std::uint32_t serial = 0;  // Of a keyed send, and otherwise 0.
  std::uint16_t key_bytes = 0;
  std::uint16_t writer_slot = 0;  // Each side's number for the transfer.
  std::uint16_t reader_slot = 0;
  Kind kind = kMessage;
  DType type = DType::u8;
};

// A ring of cache lines for the letters, and a ring of bytes for payloads that don't fit in those.
// The second follows this struct.
struct alignas(kLinePair) Channel {
  struct Cell {
    Letter letter;
    std::atomic<std::uint64_t> number;  // From 1 up. Written last.
    std::array<std::byte, 24> small;
  };
  static_assert(sizeof(Cell) == kCacheLine);
  static constexpr std::size_t kCells = 64;

  std::atomic<std::uint64_t> letters_read;
  std::atomic<std::uint64_t> bytes_read;
  alignas(kLinePair) std::array<Cell, kCells> cells;
};

// Both ends work out where a payload lies in the same way.
class ChannelEnd {
 public:
  // `capacity` is a power of two, and at least twice any payload.
  ChannelEnd(Channel& channel, std::size_t capacity) : channel_(&channel), capacity_(capacity) {}

 protected:
  static bool is_small(std::size_t bytes) { return bytes <= sizeof(Channel::Cell::small); }
  Channel::Cell& cell() const { return channel_->cells[letters_ % Channel::kCells]; }
  // A payload is never split at the end of the ring.
  std::uint64_t start_of(std::size_t bytes) const {
    return (bytes_ & (capacity_ - 1)) + bytes > capacity_ ? round_up(bytes_, capacity_) : bytes_;
  }
  std::uint64_t end_of(std::size_t bytes) const {
    return is_small(bytes) ? bytes_ : start_of(bytes) + round_up(bytes, kCacheLine);
  }
  std::byte* payload(std::size_t bytes) const {
    if (is_small(bytes)) return cell().small.data();
    return reinterpret_cast<std::byte*>(channel_ + 1) + (start_of(bytes) & (capacity_ - 1));
  }

  Channel* channel_;
  std::size_t capacity_;
  std::uint64_t letters_ = 0;
  std::uint64_t bytes_ = 0;
};

class ChannelWriter : ChannelEnd {
 public:
  using ChannelEnd::ChannelEnd;

  // Where the next letter's payload goes, or null if the reader has yet to make room.
  std::byte* reserve(std::size_t bytes) {
    if (!has_room(bytes)) {
      letters_read_ = channel_->letters_read.load();
      bytes_read_ = channel_->bytes_read.load(std::memory_order_acquire);
      if (!has_room(bytes)) return nullptr;
    }
    return payload(bytes);
  }

  void send(const Letter& letter) {
    Channel::Cell& next = cell();
    // A receipt is often followed at once by a reply, and the reader isn't watching that line yet.
    if (letter.kind == Letter::kReceived) {
      prefetch_to_write(&channel_->cells[(letters_ + 1) % Channel::kCells]);
    }
    next.letter = letter;
    bytes_ = end_of(letter.payload_bytes);
    next.number.store(++letters_);
  }

  bool all_read() const { return channel_->letters_read.load() == letters_; }

 private:
  static void prefetch_to_write(const void* line) {
#if defined(__x86_64__)
    asm("prefetchw (%0)" : : "r"(line));  // The builtin needs a compiler flag to mean this.
#else
    __builtin_prefetch(line, 1);
#endif
  }

  bool has_room(std::size_t bytes) const {
    return letters_ - letters_read_ < Channel::kCells && end_of(bytes) - bytes_read_ <= capacity_;
  }

  std::uint64_t letters_read_ = 0;
  std::uint64_t bytes_read_ = 0;
};

class ChannelReader : ChannelEnd {
 public:
  using ChannelEnd::ChannelEnd;

  // The next letter, or null. It and its payload last until `discard`.
  const Letter* peek() const { return cell().number.load() > letters_ ? &cell().letter : nullptr; }
  const std::byte* payload_of(const Letter& letter) const { return payload(letter.payload_bytes); }

  void discard(const Letter& letter) {
    bytes_ = end_of(letter.payload_bytes);
    channel_->bytes_read.store(bytes_, std::memory_order_release);
    channel_->letters_read.store(++letters_);
  }
};

}  // namespace yoke::detail
