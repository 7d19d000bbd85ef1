// How the processes of a job reach each other. Those of one host share one sparse file, with a
// pulse for each. The boards of a communicator and of all that descend from it are cut from that
// file, so `split` and `shrink` need no launcher, no socket and no particular rank.
#pragma once

#include <memory>
#include <vector>

#include "bootstrap/launcher.hpp"
#include "transport/identity/peer_info.hpp"
#include "transport/ipc/ipc_server.hpp"
#include "transport/net/network.hpp"
#include "transport/shm/liveness_lock.hpp"
#include "transport/shm/segment.hpp"

namespace yoke::detail {

// Any thread may call any method.
class ProcessTable {
 public:
  static constexpr std::uint64_t kFirstBoard = 64 * kKiB;

  // Collective over the launcher's processes, if there is one. When it returns, all have mapped the
  // first board and started their pulses. A failure in one fails all.
  ProcessTable(std::unique_ptr<Launcher> launcher, int own_ranks, Seconds timeout);
  ProcessTable(const ProcessTable&) = delete;
  ProcessTable& operator=(const ProcessTable&) = delete;
  ~ProcessTable();

  int process() const { return process_; }
  const PeerInfo& card(int process) const { return cards_[static_cast<std::size_t>(process)]; }
  // The process of each rank on the first board.
  std::vector<int> processes() const;
  // The same in all, and in no other job.
  std::uint64_t id() const { return cards_[0].nonce; }
  // Equal for processes that share memory.
  int host_of(int process) const { return hosts_[static_cast<std::size_t>(process)]; }
  // Of a process on this host.
  LivenessLock::State pulse(int process) const;
  // Null for a process on this host.
  Connection* connection(int process) const {
    return connections_[static_cast<std::size_t>(process)];
  }
  // Whether the ranks of this process have to share their processors.
  bool crowded() const { return crowded_; }
  // Whether that is so for any process of this host, which all answer alike.
  bool any_crowded() const { return any_crowded_; }
  // Whether this is a forked child's copy, which must leave the memory alone.
  bool inherited() const { return joined_.inherited(); }

  // A place for a new board, which reads as zeros.
  std::uint64_t reserve_board(SegmentShape shape);
  // The ranks of one process get the same mapping.
  std::shared_ptr<const ShmSegment> open_board(std::uint64_t place, SegmentShape shape);
  // Gives the memory back, but not the place. Any number of ranks may do so.
  bool discard_board(std::uint64_t place, SegmentShape shape) const noexcept;
  // Gives back both. One rank does so, once no thread of any rank can touch the board again.
  void release_board(std::uint64_t place, SegmentShape shape) const noexcept;

  // For a process that `shrink` has left out. Nothing waits for it from then on.
  void drop(int process);

  // Tells the launcher that this process is about to fail only because of that one.
  void blame(int process) noexcept;

 private:
  struct Front;
  Front& front() const { return *reinterpret_cast<Front*>(front_.data()); }
  void join(int own_ranks, Seconds timeout);
  void find_hosts(const PeerInfo& mine, Seconds timeout);
  void open_file();
  std::vector<Bytes> all_gather(std::span<const std::byte> mine) const;
  LivenessLock& pulse_of(int process) const;
  void leave() noexcept;

  std::unique_ptr<Launcher> launcher_;
  int process_;
  std::vector<PeerInfo> cards_;
  std::vector<int> hosts_;
  std::vector<int> neighbours_;  // The processes of this host.
  std::vector<Connection*> connections_;
  bool crowded_ = false;
  bool any_crowded_ = false;
  Descriptor file_;
  Mapping front_;
  std::uint64_t first_board_end_ = 0;
  ProcessMark joined_;

  std::mutex mutex_;
  std::shared_ptr<const ShmSegment> first_board_;  // Until a rank takes it.
  std::map<std::pair<std::uint64_t, SegmentShape>, std::weak_ptr<const ShmSegment>> boards_;
};

}  // namespace yoke::detail
