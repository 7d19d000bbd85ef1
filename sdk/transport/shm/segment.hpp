// The memory that all ranks of a communicator on one host share. It starts as zeros.
#pragma once

#include <array>
#include <atomic>

#include "base/error_record.hpp"
#include "base/numbers.hpp"
#include "membership/shared_state.hpp"
#include "os/doorbell.hpp"
#include "os/handles.hpp"
#include "transport/shm/mailbox.hpp"

namespace yoke::detail {

// Rises with any change to what ranks write for each other.
inline constexpr std::uint32_t kWireVersion = 2;

// Sends and receives that one rank can have under way on one communicator.
inline constexpr std::size_t kMostTransfers = 65536;

// What a rank says about the call that a step begins.
struct Signature {
  // Ranks that agree may still differ in their notes.
  enum Note : std::uint8_t {
    kNone,
    kRefused,   // The rank's own arguments are bad, and its remarks say how.
    kDiscrete,  // The host can't address its memory. The step carries none of its data.
  };

  std::uint64_t count;
  std::uint32_t sequence;
  std::int32_t root;
  std::uint8_t kind;
  std::uint8_t type;
  std::uint8_t op;
  Note note;
  std::uint32_t checksum;  // Of the remarks. 0 if there are none.

  bool operator==(const Signature&) const = default;
};

// What a header has no room for.
struct Remarks {
  double scale;
  std::uint64_t site;
  bool uneven;
  std::array<std::uint64_t, kMaxRanks> counts;
  std::array<std::uint64_t, kMaxRanks> output_counts;
  std::array<char, 512> refusal;
};

// What one rank posts in one step. The data follows, unless it fits in the signal's own line.
struct alignas(kLinePair) Slot {
  std::atomic<std::uint64_t> step;
  Signature header;
  std::array<std::byte, 32> small;

  std::byte* data() { return reinterpret_cast<std::byte*>(this + 1); }
  std::byte* payload(std::size_t bytes) { return bytes <= small.size() ? small.data() : data(); }
};
static_assert(offsetof(Slot, small) + sizeof(Slot::small) == kCacheLine);

// Who a rank has been waiting for, for at least half of its timeout.
struct LongWait {
  enum In { kCollective, kTransfer };
  std::atomic<std::uint64_t> ranks;  // A RankSet. Across hosts, 1 + the first of them.
  std::atomic<std::int64_t> seen;    // When it last said so, by the steady clock.
};

// The communicator that `shrink` leads to.
struct Succession {
  RankSet survivors;
  std::uint64_t board;
  std::uint64_t first_unfinished;
};

// Its rank writes to a seat. Others only ring its bell and add themselves to its callers.
struct alignas(kLinePair) Seat {
  std::atomic<std::uint64_t> finished;   // Its last collective's number.
  std::atomic<std::uint32_t> reading;    // Its threads that are reading other ranks' buffers.
  std::atomic<std::uint32_t> listening;  // Its keyed receives that wait for a send.
  std::array<LongWait, 2> waits;
  std::atomic<std::int64_t> beat;  // Across hosts: when its process was last seen to run.

  alignas(kLinePair) Doorbell bell;  // For letters.
  std::atomic<RankSet> callers;      // Those that have ever written it one.

  alignas(kLinePair) FirstError alarm;
  std::array<Remarks, 2> remarks;  // By the parity of the step.
  Succession proposal;
};

struct alignas(kLinePair) Control {
  Doorbell bell;                         // For steps.
  std::atomic<std::uint32_t> reporter;   // 1 + the seat that holds the first error.
  std::atomic<std::uint64_t> last_step;  // 1 + the last step that counts after that error.
  std::atomic<RankSet> left;             // Those that have destroyed the communicator,
  std::atomic<RankSet> done;             // and will not touch the board again.
  std::atomic<RankSet> shrinking;
  std::atomic<std::uint32_t> decider;  // 1 + the rank whose proposal holds.
};

struct SegmentShape {
  int seats;  // The communicator's ranks on this host,
  int ranks;  // and on all.

  auto operator<=>(const SegmentShape&) const = default;
};

// Most of a board is never touched, and so costs no memory. It numbers ranks by their seats, apart
// from the standings. With all on one host, the two are the same.
class ShmSegment {
 public:
  static std::size_t bytes_for(SegmentShape shape) { return Layout(shape).end; }

  ShmSegment(Mapping mapping, SegmentShape shape)
      : mapping_(std::move(mapping)),
        ranks_(shape.seats),
        layout_(shape),
        slots_(mapping_.data() + layout_.slots) {}

  // Bytes of data in a slot.
  std::size_t capacity() const { return layout_.slot_stride - sizeof(Slot); }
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
        slots_ + layout_.slot_stride * (ranks_ == 2 ? (index + step) % 2 : 2 * index + step % 2));
  }

  std::size_t channel_capacity() const { return layout_.channel_capacity; }
  ShmRing& channel(int writer, int reader) const {
    const auto index = static_cast<std::size_t>(writer * ranks_) + static_cast<std::size_t>(reader);
    return *reinterpret_cast<ShmRing*>(mapping_.data() + layout_.channels +
                                       index * layout_.channel_stride);
  }

  // Holds the serial of a keyed send while it waits. Whoever swaps that for 0 decides whether it is
  // matched or withdrawn.
  std::atomic<std::uint32_t>& claim(int rank, std::size_t slot) const {
    auto* claims = reinterpret_cast<std::atomic<std::uint32_t>*>(mapping_.data() + layout_.claims);
    return claims[static_cast<std::size_t>(rank) * kMostTransfers + slot];
  }

  // Only across hosts, where collectives have channels in place of slots.
  ShmRing& fabric_channel(int writer, int reader) const { return channel(ranks_ + writer, reader); }
  ConsensusState& minutes() const { return *reinterpret_cast<ConsensusState*>(slots_); }
  RankStatus& standing(int rank) const {
    return reinterpret_cast<RankStatus*>(&minutes() + 1)[rank];
  }
  RefusalText& excuse(int rank) const {
    return reinterpret_cast<RefusalText*>(mapping_.data() + layout_.excuses)[rank];
  }

 private:
  struct Layout {
    explicit Layout(SegmentShape shape) {
      const auto ranks = static_cast<std::size_t>(shape.seats);
      const auto all = static_cast<std::size_t>(shape.ranks);
      const bool spans = all > ranks;
      slot_stride = sizeof(Slot) + (ranks == 2 ? 256 : 512) * kKiB;
      // A rank's channels together hold 3 MiB at most, however many ranks there are.
      channel_capacity = std::min(ShmRing::kLargestCapacity, 2 * kMiB / std::bit_ceil(ranks));
      channel_stride = ShmRing::bytes_for(channel_capacity);
      slots = sizeof(Control) + ranks * sizeof(Seat);
      excuses = round_up(slots + sizeof(ConsensusState) + all * sizeof(RankStatus), kLinePair);
      channels = spans ? excuses + all * sizeof(RefusalText)
                       : slots + (ranks == 2 ? 2 : 2 * ranks) * slot_stride;
      claims = channels + (spans ? 2 : 1) * ranks * ranks * channel_stride;
      end = claims + ranks * kMostTransfers * sizeof(std::uint32_t);
    }
    std::size_t slot_stride, channel_capacity, channel_stride, slots, excuses, channels, claims,
        end;
  };

  Mapping mapping_;
  int ranks_;
  Layout layout_;
  std::byte* slots_;
};

}  // namespace yoke::detail
