// Collectives that go through a plan's workspace, which is pinned host memory.
#pragma once

#include "communicator/state.hpp"
#include "plan/copy_stream.hpp"

namespace yoke::detail {

// Each round packs a piece of each block of each member into the workspace, makes one collective
// call there, and unpacks the result. So many small members are fused in one round, and one long
// member is pipelined over many: while a round's call runs, one copy stream packs the next round
// and another unpacks the previous one. The result has the same bits either way, since an element's
// value doesn't depend on its position.
class Batch {
 public:
  // The members differ only in their buffers and counts, and one with uneven counts is alone. All
  // ranks pass the same `rounds`, and the same `piece`, in elements.
  Batch(std::span<const Operation* const> members, int ranks, std::size_t rounds,
        std::size_t piece);

  std::size_t workspace_bytes() const { return slot_bytes_ * std::min(rounds_.size(), kSlots); }
  std::size_t copy_streams_needed() const;
  void attach(const PointerInfo& workspace, std::vector<std::shared_ptr<CopyStream>> copy_streams);

  // The caller must hold the communicator's turn, and must have drained `main`. That is drained
  // again on return.
  void run(CommunicatorState& communicator, DirectStream& main) const;

 private:
  static constexpr std::size_t kSlots = 3;

  // The inputs or the outputs of a round.
  struct Side {
    // Takes `piece` elements from `first` on of each block.
    Side(std::span<const Operation* const> members, bool outputs, int ranks, std::size_t first,
         std::size_t piece);

    void add(const PointerInfo& user, std::size_t position, std::size_t bytes);

    std::vector<CopyRange> copies;  // Until `attach`, only the end in the user's memory is set.
    Counts positions;               // These are the copies' offsets from `buffer`, in bytes.
    Counts counts;                  // These count the elements of each block.
    std::size_t count = 0;
    std::size_t offset = 0;  // This is the offset of `buffer` in the round's slot.
    PointerInfo buffer;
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
  std::shared_ptr<CopyStream> packer_;
  std::shared_ptr<CopyStream> unpacker_;
};

// Returns the number of blocks in the longer buffer of such a collective.
std::size_t blocks_in(Kind kind, int ranks);

}  // namespace yoke::detail
