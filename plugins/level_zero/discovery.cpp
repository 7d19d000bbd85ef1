#include "level_zero/discovery.hpp"

namespace yoke::level_zero {
namespace {

void find_arithmetic(Device& device) {
  auto module = typed<ze_device_module_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES);
  YOKE_ZE(zeDeviceGetModuleProperties, device.handle, &module);
  constexpr ze_device_fp_flags_t kExact =
      ZE_DEVICE_FP_FLAG_DENORM | ZE_DEVICE_FP_FLAG_INF_NAN | ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST;
  device.arithmetic = {.f32 = (module.fp32flags & kExact) == kExact,
                       .f64 = (module.flags & ZE_DEVICE_MODULE_FLAG_FP64) != 0 &&
                              (module.fp64flags & kExact) == kExact};
  // Intel's exact division computes in f64.
  device.exact_division =
      device.arithmetic.f64 && (module.fp32flags & ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT) != 0;
}

void find_engines(Device& device) {
  const auto groups = YOKE_ZE_ENUMERATE(
      zeDeviceGetCommandQueueGroupProperties,
      typed<ze_command_queue_group_properties_t>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES),
      device.handle);
  for (std::uint32_t ordinal = 0; ordinal < groups.size(); ++ordinal) {
    const auto& group = groups[ordinal];
    if ((group.flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY) == 0) continue;
    if ((group.flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE) == 0) {
      if (!device.copy_group) device.copy_group = ordinal;
    } else if (device.compute_engines == 0) {
      device.compute_group = ordinal;
      device.compute_engines = group.numQueues;
    }
  }
}

bool has_dma_buf(ze_device_handle_t device) {
  auto external = typed<ze_device_external_memory_properties_t>(
      ZE_STRUCTURE_TYPE_DEVICE_EXTERNAL_MEMORY_PROPERTIES);
  return zeDeviceGetExternalMemoryProperties(device, &external) == ZE_RESULT_SUCCESS &&
         (external.memoryAllocationExportTypes & external.memoryAllocationImportTypes &
          ZE_EXTERNAL_MEMORY_TYPE_FLAG_DMA_BUF) != 0;
}

// Older drivers lack the call, and Intel's fails it for a device whose address it doesn't know.
std::optional<ze_pci_address_ext_t> pci_address_of(ze_device_handle_t device) {
  auto pci = typed<ze_pci_ext_properties_t>(ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES);
  if (zeDevicePciGetPropertiesExt(device, &pci) != ZE_RESULT_SUCCESS) return std::nullopt;
  return pci.address;
}

}  // namespace

std::string Device::identity() const {
  constexpr const char* kDigits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : properties.uuid.id) {
    text += kDigits[byte / 16];
    text += kDigits[byte % 16];
  }
  return text;
}

bool Device::reaches(const Device& peer) const {
  if (peer.handle == handle) return true;
  ze_bool_t can = 0;
  if (peer.driver == driver) YOKE_ZE(zeDeviceCanAccessPeer, handle, peer.handle, &can);
  return can != 0;
}

std::vector<Device> find_devices() {
  // The first caller's flags bind the whole process, so these exclude no driver.
  const ze_result_t result = zeInit(0);
  check(result, result == ZE_RESULT_ERROR_UNINITIALIZED ? "no driver: zeInit" : "zeInit");

  std::vector<Device> devices;
  for (auto* driver : YOKE_ZE_ENUMERATE(zeDriverGet, ze_driver_handle_t{})) {
    for (auto* handle : YOKE_ZE_ENUMERATE(zeDeviceGet, ze_device_handle_t{}, driver)) {
      Device device;
      device.driver = driver;
      device.handle = handle;
      // With this type, the timer's resolution is in cycles a second, and not rounded.
      device.properties = typed<ze_device_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2);
      YOKE_ZE(zeDeviceGetProperties, handle, &device.properties);
      if (device.properties.type != ZE_DEVICE_TYPE_GPU) continue;
      find_engines(device);
      if (device.compute_engines == 0) continue;
      device.tiles = YOKE_ZE_ENUMERATE(zeDeviceGetSubDevices, ze_device_handle_t{}, handle);
      find_arithmetic(device);
      device.limits =
          typed<ze_device_compute_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES);
      YOKE_ZE(zeDeviceGetComputeProperties, handle, &device.limits);
      device.has_dma_buf = has_dma_buf(handle);
      device.pci = pci_address_of(handle);
      devices.push_back(std::move(device));
    }
  }
  return devices;
}

}  // namespace yoke::level_zero
