#include <yoke/error.hpp>

#include <atomic>
#include <cstring>
#include <optional>
#include <thread>
#include <vector>

#include "support/catch.hpp"

namespace yoke::test {

// A stream's thread and its caller each hold a copy of a call's error. Under TSan, this fails in
// most runs unless tests/tsan.supp is in effect.
TEST_CASE("two threads may read and destroy their copies of an error at once") {
  constexpr std::size_t kErrors = 100000;
  using Errors = std::vector<std::optional<Error>>;
  Errors mine(kErrors);
  for (auto& error : mine) error.emplace(ErrorCode::timeout, "rank 1 is late");
  Errors theirs = mine;
  std::atomic<std::size_t> arrivals = 0;
  std::atomic<std::size_t> intact = 0;
  const auto read_and_destroy = [&](Errors& errors) {
    for (std::size_t i = 0; i < kErrors; ++i) {
      // This keeps the threads in step without ordering their other accesses.
      arrivals.fetch_add(1, std::memory_order_relaxed);
      for (int spins = 0; spins < 2000; ++spins) {
        if (arrivals.load(std::memory_order_relaxed) >= 2 * (i + 1)) break;
      }
      if (std::strcmp(errors[i]->what(), "rank 1 is late") == 0) {
        intact.fetch_add(1, std::memory_order_relaxed);
      }
      errors[i].reset();
    }
  };
  std::thread other(read_and_destroy, std::ref(theirs));
  read_and_destroy(mine);
  other.join();
  REQUIRE(intact == 2 * kErrors);
}

}  // namespace yoke::test
