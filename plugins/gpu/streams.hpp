// Streams and events, which may meet a graph capture that someone else has begun.
//
// Asking the runtime whether a captured stream or event has finished would invalidate the capture,
// so nothing here asks that. Every method needs the device to be current.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <list>
#include <mutex>

#include "gpu/runtime.hpp"

// Null is a vendor's stream too, so a YokeStream can't be the vendor's own.
struct YokeStreamObject {
  YokeStreamObject(yoke::gpu::NativeStream stream, bool is_owned)
      : native(stream), owned(is_owned) {}

  const yoke::gpu::NativeStream native;
  const bool owned;

  // Counts one more piece of work, and returns the vendor's stream for it. Throws if that work
  // would invalidate another stream's capture.
  yoke::gpu::NativeStream for_work();
  YokeStreamState state() const;

  // Records that the stream is parked until `is_released` returns true.
  void note_parked(std::function<bool()> is_released);
  // A launch blocks while about 1,000 are pending, and on a parked stream the launching thread may
  // be the one that has to release it. So hooks decline work well before that, and Yoke holds it.
  bool has_room();

 private:
  struct Wait {
    std::function<bool()> is_released;
    std::uint64_t position;
  };
  std::deque<Wait> waits_;
  std::uint64_t submitted_ = 0;
};

struct YokeEventObject {
  explicit YokeEventObject(bool timed);
  YokeEventObject(const YokeEventObject&) = delete;
  YokeEventObject& operator=(const YokeEventObject&) = delete;
  ~YokeEventObject();

  void record(yoke::gpu::NativeStream stream);
  void make_wait(yoke::gpu::NativeStream stream) const;
  // These three throw if the event was recorded into a graph.
  bool is_complete() const;
  void synchronize() const;
  double seconds_since(const YokeEventObject& start) const;

 private:
  void require_outside_graph() const;
  // Whether the runtime would take a question about the event for one about a capture.
  bool is_hidden() const;

  GPU(Event_t) native_ = nullptr;
  std::atomic<yoke::gpu::NativeStream> stream_{nullptr};
  std::atomic<bool> in_graph_{false};
  // The number of records so far, and that of the last one which was seen to be complete.
  std::atomic<std::uint64_t> records_{0};
  mutable std::atomic<std::uint64_t> completed_{0};
};

namespace yoke::gpu {

// Makes a non-blocking stream. For the vendors, a lower number is a higher priority.
NativeStream make_stream(int priority);
// Waits for a stream that is never captured.
void finish(NativeStream stream);

// The streams of one device that the host has made or wrapped.
class Streams {
 public:
  YokeStream add(NativeStream native, bool owned);
  void destroy(YokeStream stream);

  // Whether this or another YokeStream wraps its vendor's stream, so that others launch on it.
  bool is_wrapped(YokeStream stream);
  // Whether one of them, or any blocking stream, is being captured.
  bool has_capture();

 private:
  std::mutex mutex_;
  std::list<YokeStreamObject> streams_;
};

}  // namespace yoke::gpu
