// Host memory of the user's that is pinned for a device.
#pragma once

#include "device/driver.hpp"

namespace yoke::detail {

class Registration {
 public:
  // Throws `invalid_argument` if a page of the range is pinned already.
  Registration(Driver& driver, void* address, std::size_t bytes);
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;
  ~Registration();

  // The device that all of the range is registered with, or null.
  static Driver* find(const void* address, std::size_t bytes);

 private:
  Driver& driver_;
  std::byte* begin_;
  std::size_t bytes_;
};

}  // namespace yoke::detail
