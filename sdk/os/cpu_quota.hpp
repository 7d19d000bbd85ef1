// The processor time that a container allows, as in `docker run --cpus` or a limit of Kubernetes.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

namespace yoke::detail {

struct CpuQuota {
  double processors;    // How many it can keep busy. It is 0 if there is no quota.
  std::uint64_t group;  // The processes of a machine that have the same group share the quota.
};

// The least quota of this process's control group and of those above it, in version 1 or 2.
// `root` stands for the root of the file system.
CpuQuota own_cpu_quota(const std::string& root = "");

// Whether this process has been in a job whose ranks could use up their quota just by waiting.
inline std::atomic<bool> is_short_of_quota{false};

// How long a waiting thread keeps its processor before it sleeps. That costs nothing while the
// processor would be idle, unless it is charged to a quota that the other ranks need.
inline std::chrono::microseconds longest_busy_wait() {
  return std::chrono::microseconds(is_short_of_quota.load(std::memory_order_relaxed) ? 30 : 2000);
}

}  // namespace yoke::detail
