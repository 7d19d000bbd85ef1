#include "os/cpu_quota.hpp"

#include <fstream>

#include "membership/wait.hpp"
#include "support/ranks.hpp"

namespace yoke::detail {
namespace {

CpuQuota quota_with(const std::string& memberships,
                    const std::map<std::string, std::string>& group_files) {
  const test::JobFolder root;
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root.path / name).parent_path());
    std::ofstream(root.path / name) << text << '\n';
  };
  write("proc/self/cgroup", memberships);
  for (const auto& [name, text] : group_files) write("sys/fs/cgroup/" + name, text);
  return own_cpu_quota(root.path);
}

}  // namespace

TEST_CASE("the CPU quota is the least of a control group's and its ancestors'") {
  REQUIRE(quota_with("0::/", {{"cpu.max", "150000 100000"}}).processors == 1.5);
  REQUIRE(quota_with("0::/pod/job:1", {{"pod/cpu.max", "100000 50000"},
                                       {"pod/job:1/cpu.max", "max 100000"},
                                       {"other/cpu.max", "1000 100000"}})
              .processors == 2);
  REQUIRE(quota_with("0::/a/b", {{"a/cpu.max", "400000 100000"}, {"a/b/cpu.max", "50000 100000"}})
              .processors == 0.5);
}

TEST_CASE("the CPU quota of version 1 is found, also where a container sees only its own group") {
  for (const std::string folder : {"cpu/docker/1f/", "cpu/"}) {
    const CpuQuota quota = quota_with("3:cpuset:/other\n2:cpu,cpuacct:/docker/1f\n0::/",
                                      {{folder + "cpu.cfs_quota_us", "300000"},
                                       {folder + "cpu.cfs_period_us", "100000"},
                                       {"cpu/other/cpu.cfs_quota_us", "1000"},
                                       {"cpu/other/cpu.cfs_period_us", "100000"}});
    REQUIRE((quota.processors == 3 && quota.group != 0));
  }
}

TEST_CASE("a process without a CPU quota has none") {
  REQUIRE(quota_with("", {}).processors == 0);
  REQUIRE(quota_with("0::/../outside", {}).processors == 0);
  REQUIRE(quota_with("0::/", {{"cpu.max", "max 100000"}}).processors == 0);
  REQUIRE(
      quota_with("1:cpu:/", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}})
          .processors == 0);
}

TEST_CASE("a rank that is short of CPU quota soon stops polling") {
  const bool before = is_short_of_quota.exchange(true);
  int polls = 0;
  const bool is_done = spin_until(true, [&] {
    const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(50);
    while (std::chrono::steady_clock::now() < end) {
    }
    return ++polls > 1;
  });
  is_short_of_quota = before;
  REQUIRE(!is_done);
}

}  // namespace yoke::detail
