// A stream is parked while it waits on the device for a signal from the host. Releasing memory may
// wait for every stream of the device, as cudaFree does. If a stream is parked until other ranks
// have acted, and the releasing thread drives one of those ranks, that is a deadlock. So parking
// and releasing exclude each other. Neither blocks here, since each has a fallback.
#pragma once

#include <atomic>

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

 private:
  std::atomic<int> inside_{0};
};

}  // namespace yoke::detail
