// What one host tells the others about its ranks in a communicator.
#pragma once

#include "base/bytes.hpp"
#include "base/error_record.hpp"

namespace yoke::detail {

// Flags about a rank that, once set, stay so.
enum Mark : std::uint32_t {
  kLeft = 1,
  kDead = 2,
  kUnreachable = 4,  // Its connection broke, but it may be alive.
  kShrinking = 8,
  kGaveUp = 16,  // On shrinking.
};

// Flags that come and go.
enum Symptom : std::uint32_t {
  kHeldUp = 1,   // It has long been waiting in a collective.
  kStalled = 2,  // Its process has stopped running.
};

// A proposal for the communicator that `shrink` leads to.
struct Proposal {
  static constexpr std::uint32_t kCarried = UINT32_MAX;

  std::uint64_t ballot;  // kCarried once it is the decision.
  std::uint64_t first_unfinished;
  RankMask survivors;
};

// The first error, and the last collective that the rank which found it had finished.
struct FirstError {
  std::uint64_t after;
  ErrorRecord error;
};

struct StatusReport {
  struct Entry {
    std::uint64_t begun;  // The last collective that it has begun, finished and refused.
    std::uint64_t finished;
    std::uint64_t refused;
    std::uint32_t marks;
    std::uint32_t promised;  // Ballots.
    std::uint32_t accepted;
    std::uint32_t awaits;  // 1 + the rank that a transfer of its has long been waiting for.
    std::uint32_t symptoms;
    std::uint32_t lost;  // 1 + the last rank to which its connection has broken.

    bool has_lost(int rank) const { return lost == static_cast<std::uint32_t>(rank) + 1; }
    bool has_excuse() const { return refused > finished; }
  };
  using RefusalText = std::array<char, 512>;

  bool leads = false;     // The writer now speaks for its host.
  bool inquires = false;  // It wants a report in return.
  std::vector<Entry> entries = {};
  std::vector<RefusalText> excuses = {};  // For the entries that have one.
  std::optional<FirstError> alarm = {};
  std::optional<Proposal> motion = {};

  Bytes pack() const;
  // Nothing if the bytes are no report on `seats` of a communicator's `ranks`.
  static std::optional<StatusReport> unpack(std::span<const std::byte> bytes, std::size_t seats,
                                            int ranks);
};

}  // namespace yoke::detail
