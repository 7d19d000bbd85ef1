// Finding the devices of every platform, without creating a context.
#pragma once

#include <yoke/plugin.hpp>

#include <vector>

#include "opencl/api.hpp"
#include "opencl/pci.hpp"
#include "opencl_c/launch.hpp"

namespace yoke::opencl {

using Uuid = std::array<cl_uchar, CL_UUID_SIZE_KHR>;

struct Device {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  std::string name;
  std::string identity;
  std::optional<Uuid> uuid;
  std::optional<PciAddress> pci;
  bool is_cpu = false;
  bool has_priorities = false;
  std::uint64_t largest_allocation = 0;
  opencl_c::Arithmetic arithmetic;
  // Whether a running kernel and the host see each other's writes to any of the host's memory.
  bool shares_host_memory = false;
  bool is_pocl = false;
  bool has_compiler = false;
  bool exact_division = false;
  std::uint32_t largest_group = 1;
  std::uint32_t group_memory = 0;
  std::uint32_t compute_units = 1;
};

// Returns the devices that have shared virtual memory, with CPUs last. Throws YOKE_UNAVAILABLE,
// with the reason, if there is no platform or if all devices had to be left out.
std::vector<Device> find_devices(const plugin::Host& host);

}  // namespace yoke::opencl
