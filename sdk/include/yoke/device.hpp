// Devices and their memory. Any thread may call anything here.
#pragma once

#include <yoke/error.hpp>
#include <yoke/info.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace yoke {

namespace detail {
class DeviceContext;
struct Block;
struct Access;
}  // namespace detail

class Buffer;

// A handle to one device of one plugin. Cheap to copy, and valid until the process ends.
class YOKE_API Device {
 public:
  // "plugin:index", which yoke::device accepts.
  const std::string& name() const noexcept;
  int index() const noexcept;
  const DeviceInfo& info() const noexcept;

  // Memory from the device's cache, with undefined contents. Size 0 gives a null pointer.
  Buffer allocate(std::size_t bytes) const;
  // Gives the cached memory that no buffer uses back to the plugin.
  void empty_cache() const;

  bool operator==(const Device&) const = default;

 private:
  friend struct detail::Access;
  explicit Device(detail::DeviceContext& context) : context_(&context) {}
  detail::DeviceContext* context_;
};

// Owns memory on a device. Destroying it is safe at any time, in a static destructor too.
class YOKE_API Buffer {
 public:
  Buffer() noexcept = default;
  Buffer(Buffer&& other) noexcept;
  Buffer& operator=(Buffer&& other) noexcept;
  ~Buffer();

  // Unique in the process, and good for arithmetic. The host may dereference it only if the device
  // is host_addressable.
  void* data() const noexcept { return data_; }
  std::size_t size() const noexcept { return size_; }

 private:
  friend struct detail::Access;
  void* data_ = nullptr;
  std::size_t size_ = 0;
  detail::Block* block_ = nullptr;
};

// Looks up "plugin" or "plugin:index", opening that plugin alone. First use initialises the device.
YOKE_API Device device(std::string_view name);

// Copies between any two places, host or device, that don't overlap. Returns when the bytes have
// arrived.
YOKE_API void copy(void* destination, const void* source, std::size_t bytes);

}  // namespace yoke
