// Host memory of the user's that is pinned for a device.
#pragma once

#include "device/stream_impl.hpp"

namespace yoke::detail {

class Registration {
 public:
  // Throws `invalid_argument` if a page of the range is pinned already.
  Registration(Driver& driver, void* address, std::size_t bytes);
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;
  ~Registration();

  // The device that all of the range is registered with, or null. It then stays so until `user` has
  // passed the work that it has by the end of the registration.
  static Driver* find(const void* address, std::size_t bytes,
                      const std::shared_ptr<StreamImpl>& user = nullptr);
  // The device of a registration that overlaps the range, or null.
  static const Driver* overlapping(const void* address, std::size_t bytes);

 private:
  Driver& driver_;
  std::byte* begin_;
  std::size_t bytes_;
};

}  // namespace yoke::detail
