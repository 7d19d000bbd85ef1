// Memory that other ranks can map, and of which a forked child gets a private snapshot.
#pragma once

#include <optional>
#include <vector>

#include "common/arena.hpp"

namespace yoke::cpu {

// A child would share an arena's mappings with its parent. So just before a fork, each range is
// dealt with in one of two ways:
//
//   - It becomes the parent's private memory for good, which the kernel copies on write. That takes
//     one copy, needs no more memory, and leaves nothing for later forks to do. But other ranks can
//     no longer map it.
//   - If other ranks have it open, or most of it has never been touched, it stays shared. Its data
//     is then copied for the child, at every fork. The same goes for all ranges while pages may be
//     pinned, since a device would go on using the old ones.
//
// Any thread may call any method.
class SharedHeap {
 public:
  static SharedHeap& instance();

  // Returns null if the arena has no room.
  void* allocate(std::uint64_t bytes);
  // This also takes private memory that came from `mmap`.
  void release(void* address, std::uint64_t bytes);

  // Returns the allocation's offset in the file, or nothing if it is private.
  std::optional<std::uint64_t> begin_export(void* address);
  void end_export(void* address);
  int descriptor() const { return arena_.descriptor(); }

 private:
  struct Range {
    std::uint64_t offset;
    std::uint64_t bytes;
    bool exported = false;
  };
  // A part of the file that holds data.
  struct Extent {
    std::uint64_t begin;
    std::uint64_t end;
  };
  struct Snapshot {
    void* address;
    std::uint64_t bytes;
    void* copy;  // This is MAP_FAILED if there was no memory for it.
  };

  SharedHeap();
  void before_fork() noexcept;
  void in_parent() noexcept;
  void in_child() noexcept;
  std::vector<Extent> find_data() const;
  bool make_private(void* address, const Range& range);
  void* copy_data(const Range& range, const std::vector<Extent>& data, bool dense) const;

  std::mutex mutex_;  // It is held across a fork.
  plugin::Arena arena_{"yoke-cpu"};
  std::map<void*, Range> ranges_;  // This lists only the ranges that are still shared.
  std::vector<Snapshot> snapshots_;
};

}  // namespace yoke::cpu
