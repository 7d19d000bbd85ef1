#include "os/light_mutex.hpp"

#include <mutex>
#include <thread>
#include <vector>

#include "support/catch.hpp"

namespace yoke::detail {

TEST_CASE("a light mutex admits one thread at a time, and every thread gets its turn") {
  constexpr int kThreads = 6;
  constexpr int kTurns = 3000;
  LightMutex mutex;
  int count = 0;
  {
    std::vector<std::jthread> threads(kThreads);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int turn = 0; turn < kTurns; ++turn) {
          const std::lock_guard lock(mutex);
          const int seen = count;
          if (turn % 8 == 0) std::this_thread::yield();
          count = seen + 1;
        }
      });
    }
  }
  REQUIRE(count == kThreads * kTurns);
  REQUIRE(mutex.try_lock());
  REQUIRE_FALSE(mutex.try_lock());
}

}  // namespace yoke::detail
