// Collectives that go through a plan's workspace, which is pinned host memory.
#pragma once

#include "communicator/state.hpp"
#include "plan/secondary.hpp"

namespace yoke::detail {

// A round packs a piece of each block of each member into the workspace, makes one call there, and
// unpacks it. So many small members are fused in one round, and one long member is pipelined in
// many: while a round's call runs, a secondary stream packs the next and another unpacks the last.
// The bits are the same, since an element's result doesn't depend on where it lies.
class Batch {
 public:
  // The members differ only in their buffers and counts, and one with uneven counts is alone. All
  // ranks pass the same `rounds`, and the same `piece`, in elements.
  Batch(std::span<const Operation* const> members, int ranks, std::size_t rounds,
        std::size_t piece);

  std::size_t workspace_bytes() const { return slot_bytes_ * std::min(rounds_.size(), kSlots); }
  std::size_t secondaries_needed() const;
  void attach(const PointerInfo& workspace, std::vector<std::shared_ptr<Secondary>> secondaries);

  // In the communicator's turn, with `main` drained. It is drained again afterwards.
  void run(CommunicatorState& communicator, DirectStream& main) const;

 private:
  static constexpr std::size_t kSlots = 3;

  // The inputs or the outputs of a round.
  struct Side {
    // Takes `piece` elements from `first` on of each block.
    Side(std::span<const Operation* const> members, bool outputs, int ranks, std::size_t first,
         std::size_t piece);

    void add(const PointerInfo& user, std::size_t position, std::size_t bytes);

    std::vector<Move> moves;  // Until `attach`, only the user's end of each is set.
    Counts positions;         // Of their other ends, in bytes from `place`.
    Counts counts;            // Of each block.
    std::size_t count = 0;
    std::size_t offset = 0;  // In the slot.
    PointerInfo place;
  };
  struct Round {
    Operation call;
    Side in;
    Side out;
  };

  void pipeline(CommunicatorState& communicator, DirectStream& main) const;

  std::vector<Round> rounds_;
  std::size_t slot_bytes_ = 0;
  // Whether the host can't address the user's memory.
  bool discrete_inputs_ = false;
  bool discrete_outputs_ = false;
  std::shared_ptr<Secondary> packer_;
  std::shared_ptr<Secondary> unpacker_;
};

// The number of blocks in the longer buffer of such a call.
std::size_t blocks_in(Kind kind, int ranks);

}  // namespace yoke::detail
