// A 64-bit signal for APIs whose streams can wait only for one-shot events. The value lives on the
// host, and each wait has an event of its own, its gate, which the host opens.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace yoke::opencl_c {

// Any thread may call this.
class Signal {
 public:
  bool has_reached(std::uint64_t value) const {
    const std::lock_guard lock(mutex_);
    return value_ >= value;
  }

  // Calls `open` once the signal is at least `value`, which may be at once.
  void when_reached(std::uint64_t value, std::function<void()> open) {
    {
      const std::lock_guard lock(mutex_);
      gates_.emplace(value, std::move(open));
    }
    raise(0);
  }

  void raise(std::uint64_t value) {
    std::unique_lock lock(mutex_);
    value_ = std::max(value_, value);
    while (!gates_.empty() && gates_.begin()->first <= value_) {
      const auto gate = gates_.extract(gates_.begin());
      // Opening a gate may run a vendor's callback, which may use this signal.
      lock.unlock();
      gate.mapped()();
      lock.lock();
    }
  }

 private:
  mutable std::mutex mutex_;
  std::uint64_t value_ = 0;
  std::multimap<std::uint64_t, std::function<void()>> gates_;
};

}  // namespace yoke::opencl_c

struct YokeSignalObject {
  void release(std::uint64_t value) const { std::shared_ptr(state)->raise(value); }

  // Whoever raises it holds a reference: the stream that goes on may destroy this object meanwhile.
  std::shared_ptr<yoke::opencl_c::Signal> state = std::make_shared<yoke::opencl_c::Signal>();
};
