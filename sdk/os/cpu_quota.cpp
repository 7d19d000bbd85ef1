#include "os/cpu_quota.hpp"

#include <sys/stat.h>

#include <filesystem>
#include <fstream>

#include "os/files.hpp"

namespace yoke::detail {
namespace {

// Without a quota, version 1 has -1 and version 2 has "max", which reads as 0.
double processors_of_group(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  open_kernel_file(group / "cpu.max") >> quota >> period;
  open_kernel_file(group / "cpu.cfs_quota_us") >> quota;
  open_kernel_file(group / "cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? quota / period : 0;
}

}  // namespace

CpuQuota own_cpu_quota(const std::string& root) {
  CpuQuota least{};
  std::ifstream memberships = open_kernel_file(root + "/proc/self/cgroup");
  // A line is "number:controllers:path", and has no controllers in version 2.
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    const std::filesystem::path mount =
        root + (is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    // A container may have its own group at the top of the mount, whatever the path says.
    for (auto below = std::filesystem::path(path).relative_path();; below = below.parent_path()) {
      const std::filesystem::path group = mount / below;
      const double processors = processors_of_group(group);
      struct stat status {};
      if (processors > 0 && (least.processors == 0 || processors <= least.processors) &&
          stat(group.c_str(), &status) == 0) {
        least = {processors, status.st_ino};
      }
      if (below.empty()) break;
    }
  }
  return least;
}

}  // namespace yoke::detail
