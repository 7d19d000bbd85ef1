// Finding the GPUs of every driver, without creating a context.
#pragma once

#include <optional>

#include "level_zero/api.hpp"
#include "opencl_c/launch.hpp"

namespace yoke::level_zero {

struct Device {
  ze_driver_handle_t driver = nullptr;
  ze_device_handle_t handle = nullptr;
  std::vector<ze_device_handle_t> tiles;
  ze_device_properties_t properties{};
  std::optional<ze_pci_address_ext_t> pci;
  opencl_c::Arithmetic arithmetic;
  bool exact_division = false;
  ze_device_compute_properties_t limits{};
  std::uint32_t compute_group = 0;
  std::uint32_t compute_engines = 0;
  std::optional<std::uint32_t> copy_group;  // This is a group of engines that only copy.
  bool has_dma_buf = false;

  // Returns the UUID in hexadecimal.
  std::string identity() const;
  // Whether this device's commands may use the memory of `peer`.
  bool reaches(const Device& peer) const;
};

// Starts the drivers. Throws YOKE_UNAVAILABLE if there is none.
std::vector<Device> find_devices();

}  // namespace yoke::level_zero
