// Owners of file descriptors and mappings.
#pragma once

#include <cstddef>
#include <utility>

namespace yoke::detail {

// Returns whether standard input, output or error is closed.
bool has_closed_standard_descriptor() noexcept;
// Keeps new descriptors from taking the number of a standard stream that is closed, where whatever
// the program prints would reach them. The placeholder fails reads and writes as a closed
// descriptor does, and closes on exec. Call it before any other library may open a descriptor.
void reserve_standard_descriptors() noexcept;

class Descriptor {
 public:
  Descriptor() = default;
  // Takes ownership of a descriptor that has just been made, or of -1. If it got the number of
  // standard input, output or error, it is moved to a higher one.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  // Returns another descriptor for the same file, or an empty one if `number` is negative or the
  // process has none left.
  static Descriptor duplicate(int number);

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

class Mapping {
 public:
  Mapping() = default;
  Mapping(Mapping&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Mapping& operator=(Mapping other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Mapping();

  // Maps a part of a file, shared and writable.
  static Mapping shared(const Descriptor& file, std::size_t bytes, std::size_t offset = 0);
  // Maps zeroed private pages.
  static Mapping anonymous(std::size_t bytes);
  // Reserves a range of addresses that fault when they are touched.
  static Mapping inaccessible(std::size_t bytes);

  std::byte* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  Mapping(std::size_t bytes, int protection, int flags, int file, std::size_t offset = 0);
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

std::size_t page_size();

// Creates zeroed shared memory with no name in any file system. It is sealed against shrinking, so
// no process that holds it can give another a SIGBUS.
Descriptor create_shared_memory(const char* label, std::size_t bytes);
// Makes the shared memory at least `bytes` long. Only pages that are touched cost memory.
void grow_shared_memory(const Descriptor& file, std::size_t bytes);

}  // namespace yoke::detail
