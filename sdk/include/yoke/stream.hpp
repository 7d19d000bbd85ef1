// Asynchronous work on a device. Any thread may call anything here.
#pragma once

#include <yoke/device.hpp>
#include <yoke/view.hpp>

#include <atomic>
#include <functional>
#include <memory>
#include <span>

namespace yoke {

namespace detail {
class FallbackTally;
class EventImpl;
class StreamState;
}  // namespace detail

// A point in a stream. Copies mean the same point, and destroying one never waits.
class YOKE_API Event {
 public:
  // An empty Event stands for a point that has been reached.
  Event() noexcept = default;

  // Both throw the failure of any work before the point.
  bool ready() const;
  void synchronize() const;

  // Waits for both events, which must be timed events of one device, and returns the time between
  // them.
  double seconds_since(const Event& start) const;

 private:
  friend struct detail::Access;
  std::shared_ptr<detail::EventImpl> impl_;
};

enum class Timing { off, on };

// A queue of work that runs in order. Each call that adds work checks its arguments, returns at
// once, and works with memory of the host or of any device. Buffers may be freed straight after
// such a call; other memory stays valid until the stream has passed it.
//
// A failure of the work shows at the next wait: in `synchronize`, in `ready`, in events recorded
// after it, and in streams that wait for those. Work that follows it has undefined results. A
// failure on the plugin's own stream is sticky. Any other, such as a callback's, is forgotten once
// the stream has reported it.
//
// On a wrapped stream a call may block instead: see Device::wrap_stream.
//
// Copies are the same stream. Destroying the last one waits for its work.
class YOKE_API Stream {
 public:
  Device device() const noexcept;
  int priority() const noexcept;

  // Returns the vendor's stream, or null if the plugin has none. Work launched on it follows all
  // work that was added before this call, so ask again for each launch. Pass that work's buffers to
  // `record_use`.
  void* native_handle() const;
  // Returns whether the vendor's stream is being captured into a graph. Then any call that needs
  // the host or an event, such as a collective, throws `failed_precondition`, and the capture goes
  // on.
  bool is_capturing() const;

  // Returns memory for use on this stream, where it can be reused without waiting. Earlier work on
  // the stream may still use it, so the host and other streams must wait for the stream first.
  Buffer allocate(std::size_t bytes) const;
  // Says that work on this stream uses the buffer that holds `address`, like PyTorch's
  // `record_stream`. The stream's own copies, fills and kernels do that themselves.
  void record_use(const void* address) const;

  // The ranges must not overlap.
  void copy(void* destination, const void* source, std::size_t bytes) const;
  // Copies a run of `run_bytes` bytes for each index along `axes`. The bytes between the runs are
  // never written, so other work may write them meanwhile. Each stride of the destination must step
  // over all that the smaller ones cover, and a stride of the source may be 0. The extents of the
  // two sides must not overlap, unless the sides have the same strides and share no byte.
  void copy_strided(void* destination, const void* source, std::size_t run_bytes,
                    std::span<const Axis> axes) const;
  // Copies the elements whose byte in `mask` is not 0, and never writes the others. The destination
  // overlaps neither the source nor the mask.
  void copy_masked(View destination, const void* source, const void* mask) const;
  // Sets every element to the one at `element`, which is host memory and is read now.
  void fill(View destination, const void* element) const;
  // Converts between f32 and the narrower floats, or scales within one float type. It rounds once.
  void convert(View destination, ConstView source, double scale = 1) const;
  // Reduces 1 to 64 sources as all_reduce would. The destination may be one of them.
  void reduce(View destination, std::span<const ConstView> sources, Op op) const;
  // Runs `callback` on a thread of Yoke's. Later work waits for it, and what it throws fails the
  // stream. It may use Yoke, but not wait for later work.
  void call(std::function<void()> callback) const;

  Event record(Timing timing = Timing::off) const;
  // Later work waits for the event, which may be any device's.
  void wait(const Event& event) const;

  bool ready() const;
  void synchronize() const;

  bool operator==(const Stream&) const = default;

  // Moving copies, so that no Stream is ever empty.
  Stream(const Stream&) = default;
  Stream& operator=(const Stream&) = default;
  ~Stream() = default;

 private:
  friend struct detail::Access;
  explicit Stream(std::shared_ptr<detail::StreamState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::StreamState> state_;
};

struct FallbackCount {
  std::atomic<std::int64_t> calls{0};
  std::atomic<std::int64_t> nanoseconds{0};
};

// While it lives, a scope watches the copies, fills and kernels that this thread starts on memory
// that isn't host-addressable. If a plugin can't do one of them, so that its data goes through the
// host, the scope adds 1 to `calls`, and does so only once. The host's time is added when the work
// has run, so `count` must outlive that work. Of nested scopes, the innermost watches.
class YOKE_API FallbackScope {
 public:
  explicit FallbackScope(FallbackCount& count);
  FallbackScope(const FallbackScope&) = delete;
  FallbackScope& operator=(const FallbackScope&) = delete;
  ~FallbackScope();

 private:
  std::shared_ptr<detail::FallbackTally> tally_;
  detail::FallbackTally* outer_;
};

}  // namespace yoke
