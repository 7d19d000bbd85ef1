#include <yoke/hooks.hpp>

#include "collective/algorithm.hpp"
#include "communicator/state.hpp"
#include "support/catch.hpp"

namespace yoke::detail {
namespace {

Tuning tuning_with(const char* processor, const char* algorithm) {
  setenv("YOKE_TUNING", processor, 1);
  setenv("YOKE_ALGORITHM", algorithm, 1);
  const auto job = Job::join(nullptr, 1, Seconds(60), CommunicatorState::shared_bytes);
  unsetenv("YOKE_TUNING");
  unsetenv("YOKE_ALGORITHM");
  return job->tuning;
}

}  // namespace

TEST_CASE("YOKE_TUNING gives any machine another processor's choices") {
  const auto writes_back = [](const char* processor) {
    return choose_on_one_host(Kind::all_reduce, 64 * kKiB, 3, tuning_with(processor, "auto"))
        .writes_back;
  };
  REQUIRE((writes_back(" AMD ") && !writes_back("generic")));
}

TEST_CASE("YOKE_ALGORITHM overrides the choice at every size") {
  const Topology hosts(std::array{0, 0, 1, 2});
  for (const std::size_t bytes : {std::size_t{4}, 64 * kMiB}) {
    const auto here = [&](const char* name) {
      return choose_on_one_host(Kind::all_reduce, bytes, 3, tuning_with("auto", name));
    };
    const auto across = [&](const char* name) {
      return choose_across_hosts({Kind::all_reduce}, bytes, hosts, tuning_with("auto", name));
    };
    REQUIRE((here("one_shot").algorithm == Algorithm::one_shot &&
             here("one_shot").zero_copy == Choice::never));
    REQUIRE((here("two_shot").algorithm == Algorithm::two_shot &&
             here("two_shot").zero_copy == Choice::never));
    REQUIRE(here("zero_copy").zero_copy == Choice::always);
    REQUIRE((here("auto").is_tunable && here("pipeline").is_tunable));
    REQUIRE(!(here("one_shot").is_tunable || here("zero_copy").is_tunable));
    REQUIRE(across("recursive_doubling") == Algorithm::recursive_doubling);
    REQUIRE(across("pipeline") == Algorithm::pipeline);
    REQUIRE(across("one_shot") == across("auto"));
    REQUIRE(choose_across_hosts({Kind::all_to_all}, bytes, hosts,
                                tuning_with("auto", "pipeline")) == Algorithm::pairwise);
  }
}

}  // namespace yoke::detail
