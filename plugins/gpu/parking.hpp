// Signals, and what must not happen while a stream is parked, that is, waiting on the device for
// one.
//
// Freeing memory and closing an import wait for the device's streams. The thread that makes such a
// call may be the very one that a parked stream waits for. So these calls are deferred while any
// stream is parked, and no stream is parked while one runs.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "gpu/device.hpp"

namespace yoke::gpu {

struct Signal {
  SignalMemory memory;
  int device;
  std::uint64_t awaited = 0;
  // This expires when the signal is destroyed, after which another signal may reuse its memory.
  std::shared_ptr<void> lifetime = nullptr;

  std::atomic_ref<std::uint64_t> value() const { return std::atomic_ref(*memory.host); }
};

class Parking {
 public:
  // A deferred call returns false if it must be tried again later.
  using DeferredCall = std::function<bool()>;

  explicit Parking(const plugin::Host& host) : host_(host) {}

  // These need the device to be current.
  Signal& create(const Device& device);
  // Returns false, with nothing done, while a DeferredCall runs.
  bool park(YokeStream stream, Signal& signal, std::uint64_t value);

  void destroy(const Signal& signal);

  // Makes the call now if it can, and otherwise in a later `run_deferred`. Either may wait for the
  // device.
  void run_or_defer(DeferredCall call);
  void run_deferred();

 private:
  // Returns false if a stream is parked. Otherwise none can be parked until `end_call`.
  bool try_begin_call();
  void end_call();

  plugin::Host host_;
  std::mutex mutex_;
  std::list<Signal> live_;
  std::list<Signal> spare_;
  std::deque<DeferredCall> deferred_;
  int running_ = 0;
};

}  // namespace yoke::gpu
