// The driver, its devices and their contexts.
#include <algorithm>
#include <cstdio>

#include "driver.hpp"

namespace stand_in::level_zero {
namespace {

using std::uint32_t;

struct Driver {
  using Handle = ze_driver_handle_t;
};

// Answers a call that takes a count and an optional array.
template <class Item, class Fill>
void enumerate(std::size_t total, uint32_t* count, Item* items, Fill fill) {
  if (*count == 0 || *count > total) {
    if (*count == 0) items = nullptr;
    *count = static_cast<uint32_t>(total);
  }
  for (uint32_t i = 0; items != nullptr && i < *count; ++i) fill(i, items[i]);
}

std::vector<std::shared_ptr<Device>> make_devices() {
  std::vector<std::shared_ptr<Device>> all;
  for (int index = 0; index < engine().devices; ++index) {
    auto device = all.emplace_back(std::make_shared<Device>());
    device->index = index;
    device->handle = Handles<Device>::add(device);
    if (has("copy_engine")) device->engines.emplace_back(1);
    device->engines.emplace_back(setting("STAND_IN_ZE_ENGINES", 4));
    for (int peer = 0; has("peers") && peer < engine().devices; ++peer) {
      engine().memory.enable_peer(index, peer);
    }
  }
  return all;
}

void init(ze_init_flags_t /*flags*/) { devices(); }

void get_drivers(uint32_t* count, ze_driver_handle_t* drivers) {
  static auto* const handle = Handles<Driver>::add(std::make_shared<Driver>());
  enumerate(1, count, drivers, [](uint32_t, ze_driver_handle_t& item) { item = handle; });
}

void get_version(ze_driver_handle_t driver, ze_api_version_t* version) {
  Handles<Driver>::get(driver);
  *version = static_cast<ze_api_version_t>(ZE_MAKE_VERSION(1, (has("capture") ? 17 : 4)));
}

void get_driver_properties(ze_driver_handle_t driver, ze_driver_properties_t* properties) {
  Handles<Driver>::get(driver);
  require_type(properties, ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES);
  properties->driverVersion = 1;
}

void get_devices(ze_driver_handle_t driver, uint32_t* count, ze_device_handle_t* handles) {
  Handles<Driver>::get(driver);
  enumerate(devices().size(), count, handles,
            [](uint32_t index, ze_device_handle_t& item) { item = devices()[index]->handle; });
}

void get_tiles(ze_device_handle_t device, uint32_t* count, ze_device_handle_t* /*handles*/) {
  Handles<Device>::get(device);
  *count = 0;
}

void get_properties(ze_device_handle_t handle, ze_device_properties_t* properties) {
  const bool in_cycles = properties->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2;
  if (!in_cycles) require_type(properties, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
  const int index = Handles<Device>::get(handle)->index;
  properties->type = ZE_DEVICE_TYPE_GPU;
  properties->maxMemAllocSize = engine().memory.capacity();
  properties->timerResolution = in_cycles ? kCyclesPerSecond : 1'000'000'000 / kCyclesPerSecond;
  properties->numSlices = 1;
  properties->numSubslicesPerSlice = 2;
  properties->timestampValidBits = kTimestampBits;
  std::ranges::copy(uuid_of("level zero", index), properties->uuid.id);
  std::snprintf(properties->name, sizeof properties->name, "Level Zero stand-in");
}

// Intel's driver fails like this for a device whose address it doesn't know.
ze_result_t get_pci(ze_device_handle_t handle, ze_pci_ext_properties_t* properties) {
  const auto index = static_cast<uint32_t>(Handles<Device>::get(handle)->index);
  require_type(properties, ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES);
  if (!has("pci")) return ZE_RESULT_ERROR_UNINITIALIZED;
  properties->address = {7, 0xb0 + index, 3, 1};
  return ZE_RESULT_SUCCESS;
}

void get_compute_properties(ze_device_handle_t handle, ze_device_compute_properties_t* properties) {
  Handles<Device>::get(handle);
  require_type(properties, ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES);
  properties->maxTotalGroupSize = properties->maxGroupSizeX = kLargestGroup;
  properties->maxSharedLocalMemory = 64 << 10;
}

void get_module_properties(ze_device_handle_t handle, ze_device_module_properties_t* properties) {
  Handles<Device>::get(handle);
  require_type(properties, ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES);
  constexpr ze_device_fp_flags_t kLeast =
      ZE_DEVICE_FP_FLAG_INF_NAN | ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST;
  properties->spirvVersionSupported = ZE_MAKE_VERSION(1, 2);
  properties->flags = has("f64") ? ZE_DEVICE_MODULE_FLAG_FP64 : 0;
  properties->fp32flags = has("subnormals") ? kLeast | ZE_DEVICE_FP_FLAG_DENORM : kLeast;
  properties->fp64flags = has("f64") ? kLeast | ZE_DEVICE_FP_FLAG_DENORM : 0;
  if (has("f64")) properties->fp32flags |= ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT;
}

void get_groups(ze_device_handle_t handle, uint32_t* count,
                ze_command_queue_group_properties_t* groups) {
  const auto device = Handles<Device>::get(handle);
  enumerate(device->engines.size(), count, groups, [&](uint32_t ordinal, auto& group) {
    require_type(&group, ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES);
    group.flags = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY;
    if (device->computes(ordinal)) group.flags |= ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE;
    group.numQueues = static_cast<uint32_t>(device->engines[ordinal].size());
  });
}

void get_external_memory(ze_device_handle_t handle,
                         ze_device_external_memory_properties_t* properties) {
  Handles<Device>::get(handle);
  require_type(properties, ZE_STRUCTURE_TYPE_DEVICE_EXTERNAL_MEMORY_PROPERTIES);
  properties->memoryAllocationImportTypes = properties->memoryAllocationExportTypes =
      has("dma_buf") ? ZE_EXTERNAL_MEMORY_TYPE_FLAG_DMA_BUF : 0;
}

void can_access_peer(ze_device_handle_t device, ze_device_handle_t peer, ze_bool_t* can) {
  *can = Handles<Device>::get(device) == Handles<Device>::get(peer) || has("peers") ? 1 : 0;
}

void create_context(ze_driver_handle_t driver, const ze_context_desc_t* description,
                    ze_context_handle_t* context) {
  Handles<Driver>::get(driver);
  require_type(description, ZE_STRUCTURE_TYPE_CONTEXT_DESC);
  *context = Handles<Context>::add(std::make_shared<Context>());
}

}  // namespace

const std::vector<std::shared_ptr<Device>>& devices() {
  static const auto* const all = new std::vector(make_devices());
  return *all;
}

STAND_IN_TABLE(Global, ze_global_dditable_t) { STAND_IN_ENTRY(, Init, init); }

STAND_IN_TABLE(Driver, ze_driver_dditable_t) {
  STAND_IN_ENTRY(Driver, Get, get_drivers);
  STAND_IN_ENTRY(Driver, GetApiVersion, get_version);
  STAND_IN_ENTRY(Driver, GetProperties, get_driver_properties);
}

STAND_IN_TABLE(Device, ze_device_dditable_t) {
  STAND_IN_ENTRY(Device, Get, get_devices);
  STAND_IN_ENTRY(Device, GetSubDevices, get_tiles);
  STAND_IN_ENTRY(Device, GetProperties, get_properties);
  STAND_IN_ENTRY(Device, PciGetPropertiesExt, get_pci);
  STAND_IN_ENTRY(Device, GetComputeProperties, get_compute_properties);
  STAND_IN_ENTRY(Device, GetModuleProperties, get_module_properties);
  STAND_IN_ENTRY(Device, GetCommandQueueGroupProperties, get_groups);
  STAND_IN_ENTRY(Device, GetExternalMemoryProperties, get_external_memory);
  STAND_IN_ENTRY(Device, CanAccessPeer, can_access_peer);
}

STAND_IN_TABLE(Context, ze_context_dditable_t) {
  STAND_IN_ENTRY(Context, Create, create_context);
  STAND_IN_ENTRY(Context, Destroy, Handles<Context>::remove);
}

}  // namespace stand_in::level_zero
