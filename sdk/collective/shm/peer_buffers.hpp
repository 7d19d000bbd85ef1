// Other ranks' buffers, opened here for the length of one call.
#pragma once

#include "collective/shm/rounds.hpp"
#include "kernels/reduce.hpp"
#include "runtime/copy.hpp"
#include "transport/shm/tuning.hpp"

namespace yoke::detail {

// Copies between any two places, with the device's own engine if either is on one. `whole` is the
// length of the output that `to` is part of.
inline void copy_directly(const PointerInfo& to, const PointerInfo& from, std::size_t bytes,
                          std::size_t whole) {
  if (bytes == 0 || to.address == from.address) return;
  if (to.host_addressable && from.host_addressable) {
    copy_to_output(to.address, from.address, bytes, whole);
  } else {
    copy(to, from, bytes);
  }
}

class PeerBuffers {
 public:
  // What this rank does in the call.
  struct Part {
    bool lends_input = false;
    bool lends_output = false;
    bool reads = false;  // The buffers that the others lend, into its output.
  };

  PeerBuffers(Group& group, Rounds& team, Driver& device);

  // Tries to open the lent buffers on every rank that reads them, if the message is `large` or all
  // ranks are discrete. All ranks get the same answer; if it is no, the call goes on through the
  // board.
  bool open(const Operation& call, const Part& part, bool large) {
    large = large || team_.size() == 1;
    return (large || team_.discrete()) && negotiate(call, part, large);
  }

  // For this rank too, where they may be stand-ins for its own.
  const PointerInfo& input(int rank) const {
    return *windows_[static_cast<std::size_t>(rank)].input;
  }
  const PointerInfo& output(int rank) const {
    return *windows_[static_cast<std::size_t>(rank)].output;
  }

  // How much to do between steps, which show that a rank is alive however long the message.
  std::size_t piece(std::size_t on_host) const {
    return team_.discrete_ranks() != 0 ? 64 * kMiB : on_host;
  }

  // Reduces `bytes` of every rank's input, from `offset` on.
  void reduce(const Reduction& reduction, const PointerInfo& out, std::size_t offset,
              std::size_t bytes);

  // The step after which no rank reads another's buffers.
  void finish();
  // Lets go of everything, once no rank reads this one's buffers.
  void close();

 private:
  struct Windows {
    const PointerInfo* input;
    const PointerInfo* output;
  };

  bool negotiate(const Operation& call, const Part& part, bool large);
  bool open_window(int rank, const BufferDescriptor& location, const PointerInfo& own,
                   const PointerInfo*& place);

  Group& group_;
  Rounds& team_;
  Driver& device_;
  std::optional<ExportedBuffer> input_;
  std::optional<ExportedBuffer> output_;
  std::vector<ImportedBuffer> open_;
  std::vector<Windows> windows_;
};

}  // namespace yoke::detail
