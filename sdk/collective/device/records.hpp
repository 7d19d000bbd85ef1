// What the hosts of a communicator's local ranks tell each other about their kernels.
#pragma once

#include "collective/device/layout.hpp"
#include "membership/group.hpp"

namespace yoke::detail {

// A *call* is one run of the kernel, whether it was launched or replayed. All local ranks count
// them alike. A *position* counts those and the operations that went to the host backend together.
struct alignas(kLinePair) RankRecord {
  // Of two ranks' places, the later one here decides the backend.
  enum class Place : std::uint8_t { no_data, on_device, elsewhere };

  std::atomic<std::uint64_t> launched;  // The rank will make at least this many calls.
  std::atomic<std::uint64_t> ended;     // Its host has seen this many end.
  // The last position that the rank has come to without launching, and where its data was then.
  std::atomic<Place> place;
  std::atomic<std::uint64_t> position;
  std::atomic<std::uint64_t> refused_position;  // The last at which it has refused its arguments.
  StatusReport::Refusal refusal;
  std::atomic<bool> has_failed_check;
  std::atomic<bool> has_mismatch;
  kernel::Call mismatch;
};

// The device backend's part of the communicator's shared memory.
class Records {
 public:
  // The windows of a plugin that can't share device memory have this size.
  static constexpr std::size_t kHostWindowBytes = 512 * kKiB + 64 * kKiB;

  static std::size_t shared_bytes(GroupShape shape) {
    if (shape.local_ranks > kernel::MOST_RANKS) return 0;
    return ShmSegment::bytes_for<std::atomic<std::uint64_t>>() +
           ShmSegment::bytes_for<RankRecord>(shape.local_ranks) + windows_bytes(shape) +
           page_size();
  }

  explicit Records(Group& group)
      : own_(index_of(group.ranks.own_local)),
        first_aborted_(group.transport.segment.take<std::atomic<std::uint64_t>>()),
        all_(group.transport.segment.take<RankRecord>(group.ranks.shape.local_ranks),
             group.ranks.shape.local_ranks) {
    const std::size_t bytes = windows_bytes(group.ranks.shape);
    auto* const start = group.transport.segment.take<std::byte>(bytes + page_size());
    host_windows_ = {start + -address_of(start) % page_size(), bytes};
  }

  RankRecord& own() const { return all_[own_]; }
  RankRecord& operator[](LocalRank rank) const { return all_[index_of(rank)]; }
  std::span<std::byte> host_windows() const { return host_windows_; }

  // This follows an error, and gives all ranks the same answer. A call counts if some rank had seen
  // it end by then, since every rank has then raised all its flags, and each can finish it.
  std::uint64_t last_counted_call() const {
    std::uint64_t newest = 0;
    for (const RankRecord& record : all_) newest = std::max(newest, record.ended.load());
    std::uint64_t none = 0;
    first_aborted_->compare_exchange_strong(none, newest + 1);
    return first_aborted_->load() - 1;
  }

 private:
  static std::size_t windows_bytes(GroupShape shape) {
    return shape.local_ranks * kHostWindowBytes;
  }

  std::size_t own_;
  std::atomic<std::uint64_t>* first_aborted_;
  std::span<RankRecord> all_;
  std::span<std::byte> host_windows_;
};

}  // namespace yoke::detail
