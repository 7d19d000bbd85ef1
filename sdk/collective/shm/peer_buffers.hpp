// The other ranks' buffers, which the zero-copy algorithms open for the length of one operation.
#pragma once

#include "collective/algorithm.hpp"
#include "collective/shm/rounds.hpp"

namespace yoke::detail {

class PeerBuffers {
 public:
  // What this rank does in the operation.
  struct Role {
    bool exports_input = false;
    bool exports_output = false;
    bool reads = false;  // Whether it reads the others' buffers into its output.
  };

  PeerBuffers(CollectiveContext& context, Rounds& rounds);

  // Tries to open the exported buffers on every rank that reads them. All ranks get the same
  // answer, and if that is no, the operation goes on through the slots.
  bool open(const Operation& call, const Role& role, Choice::ZeroCopy when) {
    return (when == Choice::always || rounds_.is_discrete()) && negotiate(call, role, when);
  }

  // For this rank, these may be exportable copies of the user's buffers.
  const PointerInfo& input(int rank) const { return *buffers_[rank].input; }
  const PointerInfo& output(int rank) const { return *buffers_[rank].output; }

  // The bytes to move between rounds, so that a long call still shows progress.
  std::size_t piece(std::size_t on_host) const {
    return rounds_.discrete_ranks() != 0 ? 64 * kMiB : on_host;
  }

  // Calls `work(at, bytes)` and takes a round for each piece of the longest block, and closes.
  template <class Work>
  void run_in_pieces(std::size_t longest, const Work& work) {
    for (std::size_t at = 0, bytes = piece(kZeroCopyPiece); at < longest; at += bytes) {
      if (at != 0) rounds_.round();
      work(at, bytes);
    }
    finish();
  }

  // As `run_in_pieces`, with `fetch(rank, input, at, bytes)` for each input if there is an output.
  template <class Fetch>
  void read_in_pieces(const Operation& call, std::size_t longest, const Fetch& fetch) {
    run_in_pieces(longest, [&](std::size_t at, std::size_t bytes) {
      if (call.output.count == 0) return;
      // This rank's own input comes first, since it is likely to be in the cache until then.
      fetch(rounds_.rank(), *call.from, at, bytes);
      rounds_.read_buffers([&] {
        for (const int peer : rounds_.peers()) fetch(peer, input(peer), at, bytes);
      });
    });
  }

  // Reduces `bytes` of every rank's input, from `offset` on. `whole` is the length of the output
  // that `out` is part of, or 0 if other ranks are about to read it.
  void reduce(const Reduction& reduction, const PointerInfo& out, std::size_t offset,
              std::size_t bytes, std::size_t whole);

  // Takes the round after which no rank reads another's buffers, and closes them.
  void finish();
  void close();

 private:
  struct Pointers {
    const PointerInfo* input;
    const PointerInfo* output;
  };
  using Descriptors = std::array<BufferDescriptor, 2>;

  bool negotiate(const Operation& call, const Role& role, Choice::ZeroCopy when);
  Descriptors export_own(const Operation& call, const Role& role, bool to_other_processes);
  const PointerInfo* import_from(int rank, const BufferDescriptor& buffer,
                                 const PointerInfo& own_output);

  void reduce_on_host(const Reduction& reduction, const PointerInfo& out, std::size_t offset,
                      std::size_t bytes, std::size_t whole);

  Group& group_;
  Driver& device_;
  Rounds& rounds_;
  std::optional<ExportedBuffer> input_;
  std::optional<ExportedBuffer> output_;
  std::vector<ImportedBuffer> imports_;
  std::vector<Pointers> buffers_;  // One for each rank.
};

}  // namespace yoke::detail
