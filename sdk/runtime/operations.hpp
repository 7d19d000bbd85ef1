// Copies, fills and reductions on any kind of memory. Each uses the plugin's hook where it can, and
// otherwise stages pieces through the host. The caller has checked the arguments.
#pragma once

#include <yoke/random.h>

#include <array>

#include "base/fail.hpp"
#include "kernels/reduce.hpp"
#include "memory/pointer_info.hpp"

namespace yoke::detail {

inline std::size_t checked_bytes(ConstView view, const char* role) {
  if (!is_known(view.type)) {
    fail(ErrorCode::invalid_argument, "the type of {}, {}, is no DType", role,
         static_cast<int>(view.type));
  }
  if (view.count > SIZE_MAX / 16) {
    fail(ErrorCode::invalid_argument, "{} has {} elements; was the count negative?", role,
         view.count);
  }
  return view.count * element_size(view.type);
}

// Checks a user's view, and looks up its memory.
inline PointerInfo locate(ConstView view, const char* role) {
  return locate(view.data, checked_bytes(view, role), role);
}

// Makes `stream` a user of the buffer, declaration or registration that contains the pointer.
// Returns true for the last two. Those may end during a capture, so StreamImpl::checkpoint must
// follow the work.
bool note_use(const PointerInfo& info, const std::shared_ptr<StreamImpl>& stream);

// Looks up an operand that must be the memory of the stream's own device, and calls `note_use`.
YokePointer use_own_memory(const std::shared_ptr<StreamImpl>& stream, const void* address,
                           std::size_t bytes, const char* role, bool& needs_checkpoint);

using Element = std::array<std::byte, 16>;

// Reads the element of a fill from the user's memory.
Element read_element(const void* address, DType type);

// These add the work to `stream`. All but `copy` accept a null stream, and then block.
void copy(const std::shared_ptr<StreamImpl>& stream, const PointerInfo& destination,
          const PointerInfo& source, std::size_t bytes);
void fill(const std::shared_ptr<StreamImpl>& stream, const PointerInfo& destination,
          const Element& element, std::size_t element_bytes, std::size_t count);
void reduce(const std::shared_ptr<StreamImpl>& stream, const Reduction& reduction,
            const PointerInfo& destination, const std::vector<PointerInfo>& sources,
            std::size_t count);
void fill_random(const std::shared_ptr<StreamImpl>& stream, const yoke_random& random,
                 const PointerInfo& destination, std::size_t count);

// Runs `kernel` if it isn't empty and the device can access all `operands`. Otherwise, or if the
// kernel declines, runs `fallback`. `staged` says whether that takes the data through the host.
using Kernel = std::function<Outcome(Driver&, YokeStream)>;
void run_work(const std::shared_ptr<StreamImpl>& stream, const char* what,
              std::span<const PointerInfo> operands, Kernel kernel, StreamImpl::HostWork fallback,
              bool staged);

// This is the blocking fallback of `reduce`.
void reduce_through_host(const Reduction& reduction, const PointerInfo& destination,
                         std::span<const PointerInfo> sources, std::size_t count);

// The remaining functions allocate nothing.
//
// Returns whether the plugin's stream can do the copy asynchronously.
bool stream_can_copy(const std::shared_ptr<StreamImpl>& stream, const PointerInfo& destination,
                     const PointerInfo& source, std::size_t bytes);
// Reduces with the kernel of the destination's device, and blocks. Returns false if that device has
// no kernel, can't access the sources, or declines.
bool try_reduce(const Reduction& reduction, const PointerInfo& destination,
                std::span<const PointerInfo> sources, std::size_t count);
// Fills host memory with copies of `element`. `count` must not be 0.
void repeat(std::byte* out, const Element& element, std::size_t element_bytes, std::size_t count);

}  // namespace yoke::detail
