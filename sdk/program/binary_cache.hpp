// Keeps compiled programs on disk, one file for each, for later processes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "os/handles.hpp"

namespace yoke::detail {

// The bytes of YOKE_CACHE_SIZE. Throws `invalid_argument` for a bad setting.
std::uint64_t cache_limit();

// One program's place in the cache. Any number of processes may use it at once. Whatever is wrong
// with the folder or the file counts as a miss, and is only logged.
class CacheEntry {
 public:
  CacheEntry() = default;
  // `key` is everything that the binary depends on. Throws `invalid_argument` for a bad setting.
  explicit CacheEntry(std::initializer_list<std::string_view> key);

  // Returns false if the cache is turned off, or its folder can't be used.
  explicit operator bool() const { return static_cast<bool>(folder_); }

  // Returns the bytes that were stored, or none.
  std::string load() const;
  void store(std::string_view binary) const;
  void remove() const;

 private:
  void evict() const;

  std::uint64_t limit_ = 0;
  std::string path_;
  Descriptor folder_;
  std::string name_;
};

}  // namespace yoke::detail
