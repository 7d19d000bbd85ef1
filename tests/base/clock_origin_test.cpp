#include "base/clock_origin.hpp"

#include <vector>

#include "support/catch.hpp"

namespace {

using namespace std::chrono_literals;
using std::chrono::microseconds;

struct FakeClock {
  using duration = microseconds;
  using time_point = std::chrono::time_point<FakeClock>;
  static time_point now() { return present; }
  static inline time_point present;
};

// How long a read takes before and after it looks at the other clock.
struct Delay {
  microseconds before;
  microseconds after;
};

struct Estimate {
  long error_us;
  std::size_t reads;
};

// The last delay repeats.
Estimate estimate_with(const std::vector<Delay>& delays) {
  const FakeClock::time_point origin(7s);
  FakeClock::present = origin + 1h;
  std::size_t reads = 0;
  const auto found = yoke::detail::origin_of_clock<FakeClock>([&] {
    const Delay& delay = delays[std::min(reads++, delays.size() - 1)];
    const microseconds shown = (FakeClock::present += delay.before) - origin;
    FakeClock::present += delay.after;
    return shown;
  });
  return {(found - origin).count(), reads};
}

TEST_CASE("a clock's origin is not moved by reads that the scheduler delays") {
  CHECK(estimate_with({{0us, 4ms}, {3ms, 900us}, {5us, 12us}}).error_us == 12);
  // No single read is quick here, but together they leave little room.
  const Estimate from_both_sides = estimate_with({{2us, 4ms}, {4ms, 9us}, {4ms, 4ms}});
  CHECK(from_both_sides.error_us == 9);
  CHECK(from_both_sides.reads == 2);
}

TEST_CASE("a quick clock is read once, and a slow one a bounded number of times") {
  CHECK(estimate_with({{1us, 1us}}).reads == 1);
  const Estimate slow = estimate_with({{1ms, 300us}, {1ms, 200us}, {1ms, 400us}});
  CHECK(slow.error_us == 200);
  CHECK(slow.reads == 32);
}

}  // namespace
