// What a framework's profiler needs to know of streams and memory.
#pragma once

#include <yoke/stream.hpp>

#include <string_view>

namespace yoke {

enum class WorkKind : std::uint8_t { kernel, copy, fill };

// It is called around each call that adds a copy, a fill or a kernel to a stream, on the caller's
// thread. It may record events on the stream. The calls nest where one is made of others.
class WorkObserver {
 public:
  virtual ~WorkObserver() = default;
  // `name` is the name of a program's kernel, or else says what the work is.
  virtual void begin(const Stream& stream, WorkKind kind, std::string_view name) noexcept = 0;
  // `was_added` is false if a library has declined the work.
  virtual void end(bool was_added) noexcept = 0;
};

// Replaces the process's observer. Null means none. A call that has begun still ends with the
// earlier observer, so an observer should never be destroyed.
YOKE_API void set_work_observer(WorkObserver* observer) noexcept;

// Returns the size of the live buffer of device memory that contains `address`, or else 0.
YOKE_API std::size_t device_buffer_size(const void* address);

}  // namespace yoke
