// A stream is parked while it waits on the device, for a signal from the host or in a collective's
// kernel. Releasing memory may wait for every stream of the device, as cudaFree does. If a stream
// is parked until other ranks have acted, and the releasing thread drives one of those ranks, that
// is a deadlock. So parking and releasing exclude each other.
#pragma once

#include <atomic>
#include <memory>

#include "os/backoff.hpp"

namespace yoke::detail {

class ParkGate {
 public:
  enum Side { kParked = 1, kReleasing = -1 };

  // Returns false if the other side has entered. Any number of the same side may enter.
  bool enter(Side side) {
    int inside = inside_.load();
    while (inside * side >= 0) {
      if (inside_.compare_exchange_weak(inside, inside + side)) return true;
    }
    return false;
  }
  void leave(Side side) { inside_ -= side; }

  // Leaves the side that its owner has entered.
  template <Side side>
  struct Leave {
    void operator()(ParkGate* gate) const { gate->leave(side); }
  };
  using Parked = std::unique_ptr<ParkGate, Leave<kParked>>;
  // The result is null if memory is being released.
  Parked try_to_park() { return Parked(enter(kParked) ? this : nullptr); }
  // This is for a kernel, which has no fallback. No release waits for a kernel that is yet to come.
  Parked park() {
    for (const Backoff backoff;; backoff.pause()) {
      if (Parked parked = try_to_park()) return parked;
    }
  }

 private:
  std::atomic<int> inside_{0};
};

}  // namespace yoke::detail
