// The shared memory of a job on one host: one sparse file, from which all its communicators cut
// their segments. So `split` and `shrink` only have to agree on an offset.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

#include "base/fail.hpp"
#include "base/numbers.hpp"
#include "os/handles.hpp"
#include "topology/rank_table.hpp"
#include "transport/shm/liveness_lock.hpp"

namespace yoke::detail {

// One rank's view of a communicator's shared memory, which starts as zeros. Each part of the
// communicator takes what it needs, in the same order on every rank. Untouched pages are free.
class ShmSegment {
 public:
  // The bytes that `take` uses up.
  template <class Record>
  static constexpr std::size_t bytes_for(std::size_t count = 1) {
    return round_up(count * sizeof(Record), kLinePair);
  }

  explicit ShmSegment(std::shared_ptr<const Mapping> mapping) : mapping_(std::move(mapping)) {}

  template <class Record>
  Record* take(std::size_t count = 1) {
    std::byte* const start = mapping_->data() + taken_;
    taken_ += bytes_for<Record>(count);
    if (taken_ > mapping_->size()) fail(ErrorCode::system, "a shared memory segment is too short");
    return reinterpret_cast<Record*>(start);
  }

 private:
  std::shared_ptr<const Mapping> mapping_;
  std::size_t taken_ = 0;
};

// What the processes of a host show each other in a job on several hosts. HostMonitor keeps it.
struct HostActivity {
  static constexpr std::size_t kCounters = 1024;

  // When each process was last seen to run.
  std::array<std::atomic<std::chrono::steady_clock::time_point>, kMaxRanks> heartbeats;
  std::atomic<std::uint32_t> all_changes;
  std::array<std::atomic<std::uint32_t>, kCounters> changes;  // Communicators share these.
};

// Any thread may call any method.
class ShmArena {
 public:
  static constexpr std::uint64_t kFirstSegment = 64 * kKiB;
  // Says how much all parts of a communicator take from its segment.
  using SegmentBytes = std::size_t (*)(GroupShape);

  // `file` has at least kFirstSegment bytes. The first segment is mapped here, so that a lack of
  // memory shows while the job joins.
  ShmArena(Descriptor file, GroupShape first, SegmentBytes segment_bytes);

  // `process` counts only those of this host.
  LivenessLock& liveness_lock(std::size_t process) const;
  HostActivity& activity() const;

  // Returns the offset of a new segment.
  std::uint64_t reserve(GroupShape shape);
  // The ranks of one process get the same mapping.
  ShmSegment open(std::uint64_t offset, GroupShape shape);
  // Gives the memory back, but keeps the offset from being reused. Any number of ranks may do so.
  bool discard(std::uint64_t offset, GroupShape shape) const noexcept;
  // Gives back both. One rank does so, once no thread of any rank can touch the segment again.
  void release(std::uint64_t offset, GroupShape shape) const noexcept;

 private:
  struct Header;
  Header& header() const { return *reinterpret_cast<Header*>(header_.data()); }
  std::uint64_t room_for(GroupShape shape) const;

  const Descriptor file_;
  const SegmentBytes segment_bytes_;
  const Mapping header_;
  const std::uint64_t first_end_;

  std::optional<ShmSegment> first_;  // Kept until a rank opens it.
};

}  // namespace yoke::detail
