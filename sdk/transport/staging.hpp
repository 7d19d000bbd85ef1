// Moves a user's data to and from shared memory or packets. Memory that the host can't address goes
// through pinned buffers on a stream of its own, so that one piece is fetched and another stored
// while the host works on a third.
#pragma once

#include <yoke/device.hpp>

#include <cstring>
#include <deque>

#include "memory/pointer_info.hpp"
#include "runtime/copy.hpp"
#include "transport/host_copy.hpp"

namespace yoke::detail {

// One thread at a time may use it. `whole` is the length of the output that `to` is part of.
class Staging {
 public:
  explicit Staging(bool is_amd) : is_amd_(is_amd) {}
  ~Staging();

  // Returns the bytes at `from`, where the host can read them until the next `view`. The
  // caller promises to ask next for the `ahead` bytes that follow.
  const std::byte* view(const PointerInfo& from, std::size_t bytes, std::size_t ahead) {
    return from.host_addressable || bytes == 0 ? from.address : download(from, bytes, ahead);
  }

  void read(std::byte* to, const PointerInfo& from, std::size_t bytes, std::size_t ahead) {
    if (bytes != 0) std::memcpy(to, view(from, bytes, ahead), bytes);
  }

  // Has `fill` write the bytes for `to`. They have arrived after `finish`.
  template <class Fill>
  void produce(const PointerInfo& to, std::size_t bytes, const Fill& fill) {
    if (bytes == 0) return;
    if (to.host_addressable) return fill(to.address);
    Buffer pinned = allocate(to, bytes);
    fill(static_cast<std::byte*>(pinned.data()));
    upload(to, std::move(pinned));
  }

  void write(const PointerInfo& to, const std::byte* from, std::size_t bytes, std::size_t whole) {
    produce(to, bytes, [&](std::byte* out) {
      copy_on_host(out, from, bytes, to.host_addressable ? whole : bytes);
    });
  }

  // Copies with no staging, and with a device's own engine if either end is on one.
  void copy(const PointerInfo& to, const PointerInfo& from, std::size_t bytes,
            std::size_t whole) const {
    if (bytes == 0 || to.address == from.address) return;
    if (!to.host_addressable || !from.host_addressable) return detail::copy(to, from, bytes);
    copy_on_host(to.address, from.address, bytes, whole);
  }

  void finish() {
    if (!uploads_.empty()) wait_for_uploads(0);
  }
  // Waits, after a failure, until no copy touches the user's memory.
  void abandon() noexcept;

 private:
  struct Copy {
    const std::byte* address;  // The address on the device.
    Buffer pinned;
    std::shared_ptr<EventImpl> done;
  };

  void copy_on_host(std::byte* to, const std::byte* from, std::size_t bytes,
                    std::size_t whole) const {
    if (whole > kLongestPlainCopy && is_amd_) return copy_long(to, from, bytes, whole);
    std::memcpy(to, from, bytes);
  }
  static Buffer allocate(const PointerInfo& pointer, std::size_t bytes);
  const std::byte* download(const PointerInfo& from, std::size_t bytes, std::size_t ahead);
  void upload(const PointerInfo& to, Buffer pinned);
  void start(std::deque<Copy>& copies, const PointerInfo& pointer, Buffer pinned);
  void wait_for_uploads(std::size_t bytes_left);

  const bool is_amd_;
  std::map<Driver*, std::unique_ptr<StreamImpl>> streams_;
  std::deque<Copy> downloads_;
  std::deque<Copy> uploads_;
  std::size_t uploading_ = 0;
  Buffer viewed_;
};

}  // namespace yoke::detail
