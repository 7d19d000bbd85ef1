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
  // Takes a descriptor that has just been made, or -1. One that got a standard stream's number is
  // moved above those.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  // Another descriptor for the same file. Empty if `number` is negative or none is free.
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

  // A part of a file, shared and writable.
  static Mapping shared(const Descriptor& file, std::size_t bytes, std::size_t offset = 0);
  // Zeroed private pages.
  static Mapping anonymous(std::size_t bytes);
  // Addresses that nobody else gets and that fault when touched.
  static Mapping inaccessible(std::size_t bytes);

  std::byte* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  Mapping(std::size_t bytes, int protection, int flags, int file, std::size_t offset = 0);
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

std::size_t page_size();

// Zeroed shared memory with no name in any file system. It can't shrink, so no holder can give
// another a SIGBUS.
Descriptor create_shared_memory(const char* label, std::size_t bytes);
// Makes it at least that long. Only pages that are touched cost memory.
void grow_shared_memory(const Descriptor& file, std::size_t bytes);

}  // namespace yoke::detail
