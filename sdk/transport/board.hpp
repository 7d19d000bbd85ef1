// The memory that all ranks of a communicator on one host share. It starts as zeros.
#pragma once

#include <array>
#include <atomic>

#include "base/error_record.hpp"
#include "base/handles.hpp"
#include "base/numbers.hpp"
#include "transport/doorbell.hpp"
#include "transport/pulse.hpp"

namespace yoke::detail {

// Rises with any change to what ranks write for each other.
inline constexpr std::uint32_t kWireVersion = 1;

// Processors fetch cache lines in pairs.
inline constexpr std::size_t kLinePair = 2 * kCacheLine;

// What a rank says about the call that a step begins.
struct Header {
  // Ranks that agree may still differ in their notes.
  enum Note : std::uint8_t {
    kNone,
    kRefused,       // The rank's own arguments are bad, and its seat says how.
    kMayFailAtEnd,  // Writing its output may fail, so the call needs a step after that.
  };

  std::uint64_t count;
  std::uint32_t sequence;
  std::int32_t root;
  std::uint8_t kind;
  std::uint8_t type;
  std::uint8_t op;
  Note note;
  std::uint32_t checksum;  // Of any arguments that have no field here.

  bool operator==(const Header&) const = default;
};

// What one rank posts in one step. The data follows, unless it fits in the signal's own line.
struct alignas(kLinePair) Slot {
  std::atomic<std::uint64_t> step;
  Header header;
  std::array<std::byte, 32> small;

  std::byte* data() { return reinterpret_cast<std::byte*>(this + 1); }
  std::byte* payload(std::size_t bytes) { return bytes <= small.size() ? small.data() : data(); }
};
static_assert(offsetof(Slot, small) + sizeof(Slot::small) == kCacheLine);

// Only its rank writes to a seat.
struct alignas(kLinePair) Seat {
  Pulse pulse;
  alignas(kLinePair) std::atomic<std::uint32_t> finished;  // Its last collective's number.
  ErrorRecord error;
  std::array<std::array<char, 512>, 2> refusal;  // By the parity of the step.
};

struct alignas(kLinePair) Control {
  Doorbell bell;
  std::atomic<std::uint32_t> reporter;   // 1 + the rank whose seat holds the first error.
  std::atomic<std::uint64_t> last_step;  // 1 + the last step that counts after that error.
};

class Board {
 public:
  static std::size_t bytes_for(int ranks) {
    return slots_offset(ranks) + slot_count(ranks) * stride(ranks);
  }

  Board(const Descriptor& memory, int ranks)
      : mapping_(Mapping::shared(memory, bytes_for(ranks))),
        ranks_(ranks),
        slots_(mapping_.data() + slots_offset(ranks)),
        stride_(stride(ranks)) {}

  // Bytes of data in a slot.
  std::size_t capacity() const { return capacity(ranks_); }
  Control& control() const { return *reinterpret_cast<Control*>(mapping_.data()); }
  Seat& seat(int rank) const {
    return reinterpret_cast<Seat*>(mapping_.data() + sizeof(Control))[rank];
  }

  // Each rank has a ring of two slots: nobody posts a step before all have posted the one before,
  // and so have finished reading the one before that.
  //
  // Two ranks share one ring and trade places at every step, so each writes to the lines that it
  // has just read and already holds. That halves the traffic between their caches.
  Slot& slot(int rank, std::uint64_t step) const {
    const auto index = static_cast<std::size_t>(rank);
    return *reinterpret_cast<Slot*>(
        slots_ + stride_ * (ranks_ == 2 ? (index + step) % 2 : 2 * index + step % 2));
  }

 private:
  static std::size_t capacity(int ranks) { return (ranks == 2 ? 256 : 512) * kKiB; }
  static std::size_t stride(int ranks) { return sizeof(Slot) + capacity(ranks); }
  static std::size_t slot_count(int ranks) {
    return static_cast<std::size_t>(ranks == 2 ? 2 : 2 * ranks);
  }
  static std::size_t slots_offset(int ranks) {
    return sizeof(Control) + static_cast<std::size_t>(ranks) * sizeof(Seat);
  }

  Mapping mapping_;
  int ranks_;
  std::byte* slots_;
  std::size_t stride_;
};

}  // namespace yoke::detail
