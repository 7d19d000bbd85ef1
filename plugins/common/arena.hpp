// Memory that other processes can map, for the price of one file descriptor.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>

namespace yoke::plugin {

// Every allocation is a range of one sparse, nameless file. The file is sealed against shrinking
// and a range is freed by punching a hole, so no reader ever gets SIGBUS. A new range is all zeros,
// and may have the offset of a freed one.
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
  void release(const Range& range, std::uint64_t bytes);
  // Frees a range as `release` does, but leaves whatever is mapped at its address.
  void recycle(std::uint64_t offset, std::uint64_t bytes);
  // Frees the pages of a part of the file, and returns whether it could.
  bool punch(std::uint64_t offset, std::uint64_t bytes) const;
  int descriptor() const { return file_; }
  // Closes the file and forgets all ranges, for a forked child. No other call may be under way.
  void abandon();

 private:
  // The caller of these must hold the lock.
  bool grow_to(std::uint64_t length);
  void add_gap(std::uint64_t begin, std::uint64_t end);
  // Returns the end of the removed gap.
  std::uint64_t remove_gap(std::uint64_t begin);

  const char* label_;
  std::mutex mutex_;
  int file_ = -1;
  std::uint64_t length_ = 0;  // This is the file's length.
  std::uint64_t top_ = 0;     // No range lies above it.
  // This maps the start of each free range below `top_` to its end.
  std::map<std::uint64_t, std::uint64_t> gaps_;
  // This holds the size and the start of the same ranges.
  std::set<std::pair<std::uint64_t, std::uint64_t>> gaps_by_size_;
};

// Calls mmap, and throws a Failure if that fails.
void* map(std::uint64_t bytes, int protection, int flags, int file, std::uint64_t offset);

}  // namespace yoke::plugin
