// Releasing memory may wait for every stream of the device. If one is parked until other ranks have
// acted, and the releasing thread is one of those ranks, that is for ever. So the two keep each
// other out. Neither side waits: each has another way.
#pragma once

#include <atomic>

namespace yoke::detail {

class ParkGate {
 public:
  enum Side { kParked = 1, kReleasing = -1 };

  // False if the other side is in.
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
