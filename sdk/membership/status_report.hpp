// What one host tells the others about its ranks in a communicator.
#pragma once

#include "base/bytes.hpp"
#include "base/error_record.hpp"

namespace yoke::detail {

// What has happened to a rank. A flag that is set stays set.
enum RankFlag : std::uint32_t {
  kLeft = 1,
  kDead = 2,
  kUnreachable = 4,  // Its connection has broken, but it may be alive.
  kShrinking = 8,
  kGaveUp = 16,    // Its `shrink` has failed.
  kFencing = 32,   // It fences every rank that may not know the proposal for which it votes.
  kExcluded = 64,  // Another rank's `shrink` excluded it before its own began, so it never votes.
  kKnowsDecision = 128,  // It has learnt the outcome of the consensus that made this communicator.
};

// `Field` is a plain value in a report, and an atomic in shared memory.
template <template <class> class Field>
struct BasicRankStatus {
  // The numbers of the last collectives that the rank has begun, finished and refused.
  Field<std::uint64_t> begun;
  Field<std::uint64_t> finished;
  Field<std::uint64_t> refused;
  // The last collective that its device has come to. Only the vendor backend keeps this.
  Field<std::uint64_t> reached;
  Field<std::uint32_t> flags;
  // The highest ballots that it has promised and accepted in the consensus of `shrink`.
  Field<std::uint32_t> promised;
  Field<std::uint32_t> accepted;
  Field<std::uint32_t> awaits;  // 1 + the rank that a transfer of its has long been waiting for.
  Field<std::uint32_t> lost;    // 1 + the last rank to which its connection has broken.
  Field<std::uint16_t> is_waiting;  // Whether it has long been waiting in a collective.
  Field<std::uint16_t> is_stopped;  // Whether its process has stopped running.

  bool has_lost(int rank) const { return lost == static_cast<std::uint32_t>(rank) + 1; }
  bool has_refusal() const { return refused > finished; }
};
using RankStatus = BasicRankStatus<std::type_identity_t>;

// The communicator that `shrink` would lead to.
struct Proposal {
  static constexpr std::uint32_t kDecided = UINT32_MAX;

  std::uint64_t ballot;  // It becomes kDecided once the proposal is the decision.
  std::uint64_t first_unfinished;
  RankMask survivors;
};

// A communicator's error, and the last collective that the rank which found it had finished.
struct FirstError {
  std::uint64_t after;
  ErrorRecord error;
};

struct StatusReport {
  using Refusal = std::array<char, 512>;

  bool is_leader = false;                 // Whether the writer now reports for its host.
  bool wants_reply = false;               // Whether it wants a report in return.
  std::vector<RankStatus> statuses = {};  // One for each rank of the host.
  std::vector<Refusal> refusals = {};     // The reason of each rank that `has_refusal`.
  std::optional<FirstError> error = {};
  std::optional<Proposal> proposal = {};
  std::optional<RankMask> to_exclude = {};  // Ranks of other hosts that a `shrink` has listed.

  Bytes pack() const;
  // Returns nothing unless the bytes report on that many of a communicator's `ranks`.
  static std::optional<StatusReport> unpack(ByteSpan bytes, std::size_t local_ranks, int ranks);
};

}  // namespace yoke::detail
