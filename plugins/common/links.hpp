// A simulated interconnect, on which sim and the stand-ins for NCCL and RCCL run their collectives.
// Each ordered pair of ranks has a ring of bytes, in a file that all ranks map.
#pragma once

#include <yoke/plugin.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

namespace yoke::plugin {

// One rank's end. The ranks are on one machine, in any network namespaces. As in a vendor's
// library, a rank waits for a missing one for ever, unless it is aborted. One thread at a time may
// move data, and any thread may call the other methods.
class Links {
 public:
  // Names the file in every process of the machine.
  struct Id {
    std::int32_t process;
    std::int32_t descriptor;
    std::uint64_t token;
  };
  struct Transfer {
    int peer;
    std::byte* data;
    std::uint64_t bytes;
  };

  // Makes the file, which stays open until a Links of this process has taken it over as rank 0.
  // This and the constructor throw std::runtime_error.
  static Id make_id();

  Links(const Id& id, int rank, int ranks);
  Links(const Links&) = delete;
  Links& operator=(const Links&) = delete;
  ~Links();

  int rank() const { return rank_; }
  int ranks() const { return ranks_; }

  // Each rank passes the same stages, such as joining, and can ask whether all have reached one.
  void reach(std::uint32_t stage);
  bool has_reached(int rank, std::uint32_t stage) const;
  bool all_reached(std::uint32_t stage) const;

  // Makes this rank's present and later waits return, with their outputs incomplete.
  void abort();
  bool is_aborted() const { return aborted_; }
  void wait_for_abort() const;

  // Each list names a peer at most once.
  void exchange(std::span<Transfer> sends, std::span<Transfer> receives);
  void all_gather(std::byte* input, std::byte* output, std::uint64_t bytes);
  void broadcast(std::byte* input, std::byte* output, std::uint64_t bytes, int root);
  // Combines the ranks' inputs from the last to the first, and rounds to the type at each step. If
  // it `scatters`, the input has `count` elements for each rank.
  void reduce(std::byte* input, std::byte* output, std::uint64_t count, YokeType type, YokeOp op,
              bool scatters);

 private:
  struct Member;
  struct Ring;

  Member& member(int rank) const;
  Ring& ring(int from, int to) const;
  bool advance(Transfer& transfer, bool sends);
  void wake(int rank) const;
  void sleep(std::uint32_t seen) const;

  const int rank_;
  const int ranks_;
  const std::size_t size_;
  int descriptor_ = -1;
  std::byte* mapping_ = nullptr;
  std::atomic<bool> aborted_{false};
};

}  // namespace yoke::plugin
