// The buffers and the declared memory that a plan's tasks name.
#pragma once

#include <map>

#include "memory/pointer_info.hpp"

namespace yoke::detail {

// For one thread at a time.
class WatchedMemory {
 public:
  // Ignores memory whose end Yoke would not hear of.
  void add(const PointerInfo& place, std::size_t bytes);
  // Throws `invalid_argument` if any has been freed, even if another buffer has its address now.
  // If nothing has been freed since the last call, this takes no lock.
  void check();
  // Makes `queue` a user of all of it, which has just been checked. From then on any of it may be
  // freed behind the work that the queue has, as after a stream's own calls.
  void record_use(const std::shared_ptr<StreamImpl>& queue);

 private:
  struct Range {
    PointerInfo place;  // Its segment may be gone.
    std::size_t bytes;
    CachingAllocator* owner;  // Null for declared memory.
    std::uint64_t serial;
  };
  static bool is_alive(const Range& range);

  std::vector<Range> ranges_;
  Queues users_;
  std::map<CachingAllocator*, std::uint64_t> frees_;  // Of each owner, at the last check.
};

}  // namespace yoke::detail
