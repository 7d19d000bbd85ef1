#include "base/text.hpp"

#include "base/deadline.hpp"
#include "support/catch.hpp"

using namespace yoke;
using namespace yoke::detail;
using namespace std::chrono_literals;

TEST_CASE("sizes are read as people write them") {
  CHECK(parse_bytes("4096") == 4096);
  CHECK(parse_bytes("64k") == 65536);
  CHECK(parse_bytes(" 1.5 GiB\r\n") == 1610612736);
  CHECK(parse_bytes("2MB") == 2097152);
  CHECK(parse_bytes("8 B") == 8);
  for (const char* bad : {"", "K", "-1", "1.5", "1e3", "4X", "4KK", "nan", "inf", "99999999999T"}) {
    INFO(bad);
    CHECK(!parse_bytes(bad));
  }
}

TEST_CASE("ranks are listed briefly") {
  CHECK(format_ranks(std::vector{2}) == "rank 2");
  CHECK(format_ranks(std::vector{0, 1, 2}) == "ranks 0, 1 and 2");
  CHECK(format_ranks(std::vector{0, 1, 2, 3, 4, 5, 7}) == "ranks 0-5 and 7");
}

TEST_CASE("YOKE_TIMEOUT is a positive number of seconds") {
  setenv("YOKE_TIMEOUT", " 0.5\r", 1);
  CHECK(timeout_setting().count() == 0.5);
  for (const char* bad : {"0", "-1", "soon", "5s", "0,5", "nan"}) {
    setenv("YOKE_TIMEOUT", bad, 1);
    test::require_error(ErrorCode::invalid_argument, {"YOKE_TIMEOUT", bad}, timeout_setting);
  }
  setenv("YOKE_TIMEOUT", "", 1);
  CHECK(timeout_setting().count() == 600);
}

TEST_CASE("time in which the waiter was paused doesn't count toward its timeout") {
  Deadline deadline(1s);
  auto now = std::chrono::steady_clock::now() + 1h;
  CHECK(!deadline.expired(now));
  int ticks = 0;
  while (!deadline.expired(now += Deadline::kTick)) ++ticks;
  CHECK(ticks * Deadline::kTick > 900ms);
  CHECK(ticks * Deadline::kTick < 1s);
}

TEST_CASE("a long text keeps its start and its end, and whole characters") {
  CHECK(abridge("abcdefghij", 10) == "abcdefghij");
  CHECK(abridge("abcdefghijk", 10) == "abc...hijk");
  CHECK(abridge("a€€€€b", 9) == "a...b");
  std::array<char, 8> field{};
  store_text(field, "abcdefghijk");
  CHECK(load_text(field) == "ab...jk");
}
