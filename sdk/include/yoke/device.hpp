// Devices and their memory. Any thread may call anything here.
#pragma once

#include <yoke/error.hpp>
#include <yoke/info.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace yoke {

namespace detail {
class CachingAllocator;
class DeviceContext;
class ForeignMemory;
class Registration;
struct Access;
struct Block;
}  // namespace detail

class Buffer;
class Generator;
class Hooks;
class Stream;

// Keeps host memory pinned until its last copy is destroyed, which waits for streams that copy it.
using HostRegistration = std::shared_ptr<const detail::Registration>;
// Keeps a range known as a device's memory until its last copy is destroyed.
using MemoryDeclaration = std::shared_ptr<const detail::ForeignMemory>;

// A handle to one device of one plugin. It is cheap to copy, and valid until the process ends.
class YOKE_API Device {
 public:
  // Returns "plugin:index", which yoke::device accepts.
  const std::string& name() const noexcept;
  int index() const noexcept;
  const DeviceInfo& info() const noexcept;
  Hooks hooks() const noexcept;

  // Returns memory from the device's cache, with undefined contents, that the host and any stream
  // may use at once. Size 0 gives a null pointer.
  Buffer allocate(std::size_t bytes) const;
  // Returns pinned host memory, which the device's streams copy to and from asynchronously.
  Buffer allocate_pinned(std::size_t bytes) const;
  // Pins the pages that hold a range of the caller's. No two registrations share a page.
  [[nodiscard]] HostRegistration register_host(void* address, std::size_t bytes) const;
  // Says that a range which the caller allocated through the vendor's runtime is this device's
  // memory. That is needed where the plugin can't find out, as with OpenCL's shared virtual memory.
  [[nodiscard]] MemoryDeclaration declare_memory(void* address, std::size_t bytes) const;

  // Releases cached device and pinned memory to the plugin. It may wait for the device, but never
  // for a stream's pending host work. Memory that such work still needs stays in the cache.
  void empty_cache() const;
  MemoryStats memory_stats(MemoryKind kind = MemoryKind::device) const;
  void reset_peak_stats(MemoryKind kind = MemoryKind::device) const;
  // Sets the most that the cache may reserve, or no limit with 0. Live buffers are never taken
  // away.
  void set_memory_limit(std::size_t bytes, MemoryKind kind = MemoryKind::device) const;
  // If the plugin doesn't report the device's use, this returns what this process has reserved.
  MemoryUse memory_use() const;

  Stream default_stream() const;
  // A greater priority is more urgent. One outside the device's range is clamped to it.
  Stream create_stream(int priority = 0) const;
  // Uses a stream of the vendor's own, which must outlive the result. Throws `unsupported` if the
  // plugin has no streams. Whatever anyone launches on that stream follows Yoke's earlier work. So
  // a call whose work the host has to do blocks, unless the plugin can make the stream wait for a
  // signal from the host.
  Stream wrap_stream(void* native) const;
  // Works like Stream::is_capturing for a stream of the vendor's own. It needs no wrapper, whose
  // destruction would wait for the stream.
  bool is_capturing(void* native) const;
  // Waits for all streams except reducers' own, and throws the first failure among them. The other
  // streams keep their failures.
  void synchronize() const;

  Generator default_generator() const;

  // Returns the vendor's context, or null.
  void* native_context() const;
  // Returns the plugin's extension table of that name, or null.
  const void* extension(std::string_view name) const;

  bool operator==(const Device&) const = default;

 private:
  friend struct detail::Access;
  explicit Device(detail::DeviceContext& context) : context_(&context) {}
  detail::DeviceContext* context_;
};

// Owns memory. Destroying it is safe at any time, in a static destructor too, and never waits:
// memory that a stream, a plan, a message or a reducer still uses is reused only after that.
class YOKE_API Buffer {
 public:
  Buffer() noexcept = default;
  Buffer(Buffer&& other) noexcept;
  Buffer& operator=(Buffer&& other) noexcept;
  ~Buffer();

  // The address is unique in the process, and allows pointer arithmetic. The host may dereference
  // it only if the memory is pinned or the device is host_addressable.
  void* data() const noexcept { return data_; }
  std::size_t size() const noexcept { return size_; }

  // Moves to memory of the same device and kind, and keeps the first min(old, new) bytes. Waits for
  // the streams that are known to use the buffer. Throws `failed_precondition` while a reducer, or
  // a message that is on no stream, uses it. A failure leaves the buffer as it was.
  void resize(std::size_t bytes);

  // Gives up ownership, for a framework with deleters of its own. yoke::deallocate takes it back.
  void* release() noexcept;

 private:
  friend struct detail::Access;
  void* data_ = nullptr;
  std::size_t size_ = 0;
  detail::Block* block_ = nullptr;
  detail::CachingAllocator* allocator_ = nullptr;
};

// Frees what Buffer::release gave. Null is ignored. Any other pointer, or one that has been freed
// already, is `invalid_argument`.
YOKE_API void deallocate(void* data);

// Looks up "plugin" or "plugin:index", opening that plugin alone. First use initialises the device.
YOKE_API Device device(std::string_view name);

// Copies between any two ranges, on the host or on devices, that don't overlap. Returns when the
// bytes have arrived. It waits for no stream.
YOKE_API void copy(void* destination, const void* source, std::size_t bytes);

}  // namespace yoke
