// Device memory that the user allocated through the vendor's runtime, and has declared.
#pragma once

#include "memory/pointer_info.hpp"

namespace yoke::detail {

class ForeignMemory {
 public:
  // Throws `invalid_argument` if any of the range is known to be something else, and `unsupported`
  // if the memory of `allocator`'s device has no addresses.
  ForeignMemory(CachingAllocator& allocator, void* address, std::size_t bytes);
  ForeignMemory(const ForeignMemory&) = delete;
  ForeignMemory& operator=(const ForeignMemory&) = delete;
  // Waits for the work that has been added so far to the streams that use the range.
  ~ForeignMemory();

  // These three take no lock unless some memory is declared.
  //
  // If the address in `found` is declared, `find` completes `found` and returns true.

  // Completes `found` and returns true, if its address is declared.
  static bool find(Lookup& found) { return count_ != 0 && find_slowly(found); }
  // Returns the device of a declaration that overlaps the range, or null.
  static const Driver* overlapping(const void* address, std::size_t bytes);
  // Makes `stream` a user of the declaration that contains the pointer, if there is one.
  static void record_use(const PointerInfo& info, const std::shared_ptr<StreamImpl>& stream) {
    if (count_ != 0 && info.driver != nullptr) record_use_slowly(info.address, stream);
  }

  // Returns how many declarations have ended.
  static std::uint64_t ended() { return ended_; }

 private:
  static bool find_slowly(Lookup& found);
  static void record_use_slowly(const void* address, const std::shared_ptr<StreamImpl>& stream);

  static inline std::atomic<std::size_t> count_{0};
  static inline std::atomic<std::uint64_t> ended_{0};

  Driver& driver_;
  YokeMemory memory_;
  bool known_to_plugin_ = false;
};

// Keeps the memory from being reused or released until `stream` has finished the work that it has
// when the memory's buffer is freed or its declaration ends.
inline void record_use(const PointerInfo& info, const std::shared_ptr<StreamImpl>& stream) {
  if (info.segment == nullptr) return ForeignMemory::record_use(info, stream);
  info.segment->owner.record_use(info.address, stream);
}

}  // namespace yoke::detail
