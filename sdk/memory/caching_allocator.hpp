// Hands out blocks of a few large allocations, and keeps freed ones for the next request.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "memory/free_lists.hpp"

namespace yoke::detail {

// Any thread may call any method. An allocator lasts as long as the process.
class CachingAllocator {
 public:
  explicit CachingAllocator(Driver& driver);

  Driver& driver() const { return driver_; }

  // `bytes` is not 0. Before it throws `out_of_memory` it empties the cache and tries again.
  Block& allocate(std::size_t bytes);
  void free(Block& block) noexcept;
  void empty_cache();

  struct Extent {
    Segment* segment = nullptr;  // Null if the address is not this allocator's.
    std::byte* begin = nullptr;  // The buffer around the address. Empty if there is none.
    std::size_t size = 0;
  };
  Extent find(const void* address);
  // Rises whenever a result of `find` may have become wrong.
  std::uint64_t frees() const { return frees_.load(std::memory_order_acquire); }

 private:
  Block* find_free(std::size_t size);
  Block& grow(std::size_t size);
  Block& add_segment(std::size_t bytes, FreeLists& lists);
  void split(Block& block, std::size_t size);
  void absorb_next(Block& block);
  Block& new_block();
  void release_unused();
  [[noreturn]] void fail_out_of_memory(std::size_t bytes, std::string_view cause) const;

  Driver& driver_;
  const std::size_t granule_;

  std::mutex mutex_;
  std::atomic<std::uint64_t> frees_{0};
  FreeLists small_;
  FreeLists large_;
  std::map<const std::byte*, std::unique_ptr<Segment>> segments_;
  std::vector<std::unique_ptr<Segment>> on_loan_;  // Unused, but still open in another process.
  std::deque<Block> blocks_;
  Block* spare_blocks_ = nullptr;
  std::size_t in_use_ = 0;
  std::size_t reserved_ = 0;
};

}  // namespace yoke::detail
