#include "cli/run/binding.hpp"

#include <hwloc.h>
#include <hwloc/glibc-sched.h>

#include <algorithm>
#include <memory>

namespace yoke::cli {

std::vector<cpu_set_t> partition_cpus(int ranks) {
  cpu_set_t allowed;
  if (ranks == 1 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return {};
  if (CPU_COUNT(&allowed) < ranks && ranks % CPU_COUNT(&allowed) != 0) return {};
  hwloc_topology_t topology = nullptr;
  if (hwloc_topology_init(&topology) != 0) return {};
  const std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)> owner(topology,
                                                                          hwloc_topology_destroy);
  const std::unique_ptr<hwloc_bitmap_s, void (*)(hwloc_bitmap_t)> ours(hwloc_bitmap_alloc(),
                                                                       hwloc_bitmap_free);
  hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
  if (hwloc_topology_load(topology) != 0) return {};
  hwloc_cpuset_from_glibc_sched_affinity(topology, ours.get(), &allowed, sizeof allowed);
  if (hwloc_topology_restrict(topology, ours.get(), HWLOC_RESTRICT_FLAG_REMOVE_CPULESS) != 0) {
    return {};
  }

  for (const hwloc_obj_type_t unit : {HWLOC_OBJ_CORE, HWLOC_OBJ_PU}) {
    const int units = hwloc_get_nbobjs_by_type(topology, unit);
    if (units < ranks && unit == HWLOC_OBJ_CORE) continue;
    // hwloc numbers them so that neighbours share caches.
    std::vector<cpu_set_t> shares(static_cast<std::size_t>(ranks));
    for (int rank = 0; rank < ranks; ++rank) {
      hwloc_bitmap_zero(ours.get());
      const int first = rank * units / ranks;
      for (int index = first; index < std::max((rank + 1) * units / ranks, first + 1); ++index) {
        hwloc_bitmap_or(
            ours.get(), ours.get(),
            hwloc_get_obj_by_type(topology, unit, static_cast<unsigned>(index))->cpuset);
      }
      hwloc_cpuset_to_glibc_sched_affinity(
          topology, ours.get(), &shares[static_cast<std::size_t>(rank)], sizeof(cpu_set_t));
    }
    return shares;
  }
  return {};
}

}  // namespace yoke::cli
