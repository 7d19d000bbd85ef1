// Host memory of the user's that is pinned for a device, as by cudaHostRegister.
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

  // Returns the device that the whole range is registered with, or null. If `user` is given, the
  // end of the registration waits for that stream's work.
  static Driver* find(const void* address, std::size_t bytes,
                      const std::shared_ptr<StreamImpl>& user = nullptr);
  // Returns the device of a registration that overlaps the range, or null.
  static const Driver* overlapping(const void* address, std::size_t bytes);

 private:
  Driver& driver_;
  std::byte* begin_;
  std::size_t bytes_;
};

}  // namespace yoke::detail
