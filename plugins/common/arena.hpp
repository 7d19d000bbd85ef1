// Memory that other processes can map, for the price of one file descriptor.
#pragma once

#include <cstdint>
#include <mutex>

namespace yoke::plugin {

// Every allocation is a range of one sparse, nameless file. The file is sealed against shrinking
// and a range is freed by punching a hole, so no reader ever gets SIGBUS. Offsets are never used
// twice, so a stale mapping shows zeros and never another buffer.
class Arena {
 public:
  struct Range {
    void* address;
    std::uint64_t offset;
  };

  // `label` names the file in /proc.
  explicit Arena(const char* label) : label_(label) {}

  // The address is null if the file can't be had or can't grow, as under `ulimit -f`.
  Range allocate(std::uint64_t bytes);
  void release(const Range& range, std::uint64_t bytes) const;
  int descriptor() const { return file_; }

 private:
  const char* label_;
  std::mutex mutex_;
  int file_ = -1;
  std::uint64_t end_ = 0;
};

// mmap, throwing a Failure.
void* map(std::uint64_t bytes, int protection, int flags, int file, std::uint64_t offset);

}  // namespace yoke::plugin
