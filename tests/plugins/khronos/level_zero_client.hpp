// A program's own use of Level Zero, through the loader.
#pragma once

#include <array>

#include "level_zero/api.hpp"
#include "support/catch.hpp"

namespace yoke::test {

using level_zero::typed;

inline void succeeds(ze_result_t result) { REQUIRE(result == ZE_RESULT_SUCCESS); }

// It leaves what it makes to the end of the process.
struct Client {
  explicit Client(void* native_context = nullptr)
      : context(static_cast<ze_context_handle_t>(native_context)) {
    std::uint32_t count = 1;
    succeeds(zeInit(0));
    succeeds(zeDriverGet(&count, &driver));
    count = devices.size();
    succeeds(zeDeviceGet(driver, &count, devices.data()));
    const auto description = typed<ze_context_desc_t>(ZE_STRUCTURE_TYPE_CONTEXT_DESC);
    if (context == nullptr) succeeds(zeContextCreate(driver, &description, &context));
  }

  char* allocate(int device, std::size_t bytes) const {
    void* address = nullptr;
    succeeds(zeMemAllocDevice(context, &on_device, bytes, 1, devices.at(device), &address));
    return static_cast<char*>(address);
  }

  char* allocate_host(std::size_t bytes) const {
    void* address = nullptr;
    succeeds(zeMemAllocHost(context, &on_host, bytes, 1, &address));
    return static_cast<char*>(address);
  }

  // The stand-in's group 0 only copies.
  ze_command_list_handle_t list(int device, std::uint32_t engine = 0,
                                std::uint32_t group = 1) const {
    auto description = typed<ze_command_queue_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
    description.ordinal = group;
    description.index = engine;
    description.flags = ZE_COMMAND_QUEUE_FLAG_EXPLICIT_ONLY;
    description.mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS;
    ze_command_list_handle_t handle = nullptr;
    succeeds(zeCommandListCreateImmediate(context, devices.at(device), &description, &handle));
    return handle;
  }

  ze_event_handle_t event(int device = 0,
                          ze_event_pool_flags_t flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE) {
    auto pool_description = typed<ze_event_pool_desc_t>(ZE_STRUCTURE_TYPE_EVENT_POOL_DESC);
    pool_description.flags = flags;
    pool_description.count = 1;
    ze_event_pool_handle_t pool = nullptr;
    succeeds(zeEventPoolCreate(context, &pool_description, 1, &devices.at(device), &pool));
    auto description = typed<ze_event_desc_t>(ZE_STRUCTURE_TYPE_EVENT_DESC);
    description.signal = ZE_EVENT_SCOPE_FLAG_HOST;
    ze_event_handle_t handle = nullptr;
    succeeds(zeEventCreate(pool, &description, &handle));
    return handle;
  }

  // Holds the list until the host signals the result.
  ze_event_handle_t hold(ze_command_list_handle_t list, int device = 0) {
    ze_event_handle_t gate = event(device);
    succeeds(zeCommandListAppendWaitOnEvents(list, 1, &gate));
    return gate;
  }

  ze_event_handle_t mark(ze_command_list_handle_t list, int device = 0) {
    ze_event_handle_t done = event(device);
    succeeds(zeCommandListAppendBarrier(list, done, 0, nullptr));
    return done;
  }

  static ze_result_t wait(ze_event_handle_t event) {
    return zeEventHostSynchronize(event, 100'000'000'000);
  }

  static ze_result_t copy(ze_command_list_handle_t list, void* to, const void* from,
                          std::size_t bytes) {
    return zeCommandListAppendMemoryCopy(list, to, from, bytes, nullptr, 0, nullptr);
  }

  ze_driver_handle_t driver = nullptr;
  std::array<ze_device_handle_t, 2> devices{};
  ze_context_handle_t context;
  ze_device_mem_alloc_desc_t on_device =
      typed<ze_device_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  ze_host_mem_alloc_desc_t on_host =
      typed<ze_host_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
};

}  // namespace yoke::test
