// The buffers and the declared memory that a plan's tasks name.
#pragma once

#include <map>

#include "memory/pointer_info.hpp"

namespace yoke::detail {

// Only one thread at a time may use it.
class WatchedMemory {
 public:
  // Ignores memory that Yoke didn't allocate and that wasn't declared, since it can't tell when
  // that is freed.
  void add(const PointerInfo& pointer, std::size_t bytes);
  // Throws `invalid_argument` if any has been freed, even if another buffer has its address now.
  // If nothing has been freed since the last call, this takes no lock.
  void check();
  // Records that `stream` uses all of the memory, which must just have been checked. From then on
  // any of it may be freed while the stream still has work, as after the stream's own calls.
  void record_use(const std::shared_ptr<StreamImpl>& stream);

 private:
  struct Range {
    PointerInfo pointer;  // Its segment may have been freed.
    std::size_t bytes;
    CachingAllocator* owner;  // This is null for declared memory.
    std::uint64_t serial;
  };
  static bool is_alive(const Range& range);

  std::vector<Range> ranges_;
  StreamList users_;
  // This has each owner's count of frees at the last check.
  std::map<CachingAllocator*, std::uint64_t> frees_;
};

}  // namespace yoke::detail
