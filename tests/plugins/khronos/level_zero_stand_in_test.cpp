// The stand-in driver is as strict as it claims. Each test runs in a process of its own, since some
// lose a device.
#include <unistd.h>

#include <fstream>
#include <iterator>

#include "level_zero_client.hpp"

namespace yoke::test {
namespace {

std::vector<std::uint8_t> spirv(const std::string& name) {
  std::ifstream file(MODULES "/" + name + ".spv", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

ze_result_t build(const Client& client, const std::vector<std::uint8_t>& code,
                  ze_module_handle_t* module, const char* flags = "") {
  auto description = typed<ze_module_desc_t>(ZE_STRUCTURE_TYPE_MODULE_DESC);
  description.format = ZE_MODULE_FORMAT_IL_SPIRV;
  description.inputSize = code.size();
  description.pInputModule = code.data();
  description.pBuildFlags = flags;
  return zeModuleCreate(client.context, client.devices[0], &description, module, nullptr);
}

bool host_can_read(void* address) {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  return write(ends[1], address, 1) == 1;
}

}  // namespace

TEST_CASE("the stand-in's device memory is out of the host's reach", "[.ze_stand_in]") {
  const Client client;
  CHECK(!host_can_read(client.allocate(0, 100)));
  CHECK(host_can_read(client.allocate_host(100)));
}

TEST_CASE("the stand-in stands behind the validation layer", "[.ze_stand_in]") {
  Client client;
  // The stand-in doesn't look at these flags itself.
  client.on_device.flags = 0x1000;
  void* address = nullptr;
  CHECK(zeMemAllocDevice(client.context, &client.on_device, 1, 1, client.devices[0], &address) ==
        ZE_RESULT_ERROR_INVALID_ENUMERATION);
}

TEST_CASE("the stand-in refuses wrong types and handles", "[.ze_stand_in]") {
  Client client;
  void* address = nullptr;
  ze_device_mem_alloc_desc_t untyped{};
  CHECK(zeMemAllocDevice(client.context, &untyped, 1, 1, client.devices[0], &address) ==
        ZE_RESULT_ERROR_INVALID_ARGUMENT);
  ze_event_handle_t event = client.event();
  CHECK(zeCommandListDestroy(reinterpret_cast<ze_command_list_handle_t>(event)) ==
        ZE_RESULT_ERROR_INVALID_NULL_HANDLE);
  succeeds(zeEventDestroy(event));
  CHECK(zeEventQueryStatus(event) == ZE_RESULT_ERROR_INVALID_NULL_HANDLE);
  CHECK(zeEventQueryStatus(client.event(0, 0)) == ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT);
  CHECK(zeCommandListAppendSignalEvent(client.list(1), client.event(0)) ==
        ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT);
}

TEST_CASE("the stand-in refuses wrong memory", "[.ze_stand_in]") {
  const Client client;
  const Client other;
  char* memory = client.allocate(0, 100);
  std::array<char, 200> host{};
  CHECK(Client::copy(client.list(0), memory + 1, host.data(), 100) ==
        ZE_RESULT_ERROR_INVALID_ARGUMENT);
  CHECK(Client::copy(other.list(0), memory, host.data(), 100) == ZE_RESULT_ERROR_INVALID_ARGUMENT);
  CHECK(zeMemFree(other.context, memory) == ZE_RESULT_ERROR_INVALID_ARGUMENT);
  CHECK(zeMemFree(client.context, memory + 1) == ZE_RESULT_ERROR_INVALID_ARGUMENT);

  auto exported =
      typed<ze_external_memory_export_fd_t>(ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_FD);
  exported.flags = ZE_EXTERNAL_MEMORY_TYPE_FLAG_DMA_BUF;
  auto properties =
      typed<ze_memory_allocation_properties_t>(ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
  properties.pNext = &exported;
  CHECK(zeMemGetAllocProperties(client.context, memory, &properties, nullptr) ==
        ZE_RESULT_ERROR_INVALID_ARGUMENT);
}

TEST_CASE("the stand-in keeps what a device still refers to", "[.ze_stand_in]") {
  Client client;
  ze_command_list_handle_t list = client.list(0);
  ze_event_handle_t gate = client.hold(list);
  ze_event_handle_t done = client.mark(list);
  CHECK(zeEventQueryStatus(done) == ZE_RESULT_NOT_READY);
  CHECK(zeEventDestroy(gate) == ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE);
  CHECK(zeEventHostReset(done) == ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT);
  CHECK(zeCommandListDestroy(list) == ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE);
  succeeds(zeEventHostSignal(gate));
  succeeds(Client::wait(done));
  succeeds(zeEventDestroy(gate));
  succeeds(zeCommandListDestroy(list));
}

TEST_CASE("the stand-in orders commands only at barriers", "[.ze_stand_in]") {
  Client client;
  ze_command_list_handle_t list = client.list(0);
  for (const bool divided : {false, true}) {
    char* result = client.allocate_host(1);
    ze_event_handle_t gate = client.hold(list);
    succeeds(Client::copy(list, result, "1", 1));
    if (divided) client.mark(list);
    succeeds(Client::copy(list, result, "2", 1));
    ze_event_handle_t done = client.mark(list);
    succeeds(zeEventHostSignal(gate));
    succeeds(Client::wait(done));
    CHECK(*result == (divided ? '2' : '1'));
  }
}

TEST_CASE("a wait on the stand-in holds up its engine, and no other", "[.ze_stand_in]") {
  Client client;
  ze_event_handle_t gate = client.hold(client.list(0, 0));
  ze_event_handle_t behind = client.mark(client.list(0, 0));
  succeeds(Client::wait(client.mark(client.list(0, 1))));
  CHECK(zeEventHostSynchronize(behind, 20'000'000) == ZE_RESULT_NOT_READY);
  succeeds(zeEventHostSignal(gate));
  succeeds(Client::wait(behind));
}

TEST_CASE("the stand-in loses a device whose memory is freed under it", "[.ze_stand_in]") {
  Client client;
  ze_command_list_handle_t list = client.list(0);
  char* memory = client.allocate(0, 1);
  ze_event_handle_t gate = client.hold(list);
  succeeds(Client::copy(list, memory, "1", 1));
  ze_event_handle_t done = client.mark(list);
  succeeds(zeMemFree(client.context, memory));
  succeeds(zeEventHostSignal(gate));
  CHECK(Client::wait(done) == ZE_RESULT_ERROR_DEVICE_LOST);
}

TEST_CASE("the stand-in loses a device that reaches for another device's memory",
          "[.ze_stand_in]") {
  setenv("STAND_IN_ZE_WITHOUT", "peers", 1);
  Client client;
  ze_command_list_handle_t list = client.list(0);
  ze_event_handle_t gate = client.hold(list);
  succeeds(Client::copy(list, client.allocate(1, 1), "1", 1));
  ze_event_handle_t done = client.mark(list);
  succeeds(zeEventHostSignal(gate));
  CHECK(Client::wait(done) == ZE_RESULT_ERROR_DEVICE_LOST);
}

TEST_CASE("the stand-in refuses modules that its device can't run", "[.ze_stand_in]") {
  const Client client;
  ze_module_handle_t module = nullptr;
  auto code = spirv("kernels_with_f64");
  CHECK(build(client, code, &module, "-cl-mad-enable") == ZE_RESULT_ERROR_MODULE_BUILD_FAILURE);
  setenv("STAND_IN_ZE_WITHOUT", "f64", 1);
  CHECK(build(client, code, &module) == ZE_RESULT_ERROR_MODULE_BUILD_FAILURE);
  code = spirv("kernels_without_f64");
  code.at(0) ^= 1;
  CHECK(build(client, code, &module) == ZE_RESULT_ERROR_MODULE_BUILD_FAILURE);
}

TEST_CASE("the stand-in runs a kernel only when all is in order", "[.ze_stand_in]") {
  Client client;
  ze_module_handle_t module = nullptr;
  succeeds(build(client, spirv("kernels_with_f64"), &module));
  ze_kernel_handle_t kernel = nullptr;
  auto description = typed<ze_kernel_desc_t>(ZE_STRUCTURE_TYPE_KERNEL_DESC);
  description.pKernelName = "absent";
  CHECK(zeKernelCreate(module, &description, &kernel) == ZE_RESULT_ERROR_INVALID_KERNEL_NAME);
  description.pKernelName = "fill";
  succeeds(zeKernelCreate(module, &description, &kernel));

  ze_command_list_handle_t list = client.list(0);
  const auto launch = [&](ze_command_list_handle_t on) {
    const ze_group_count_t one{1, 1, 1};
    return zeCommandListAppendLaunchKernel(on, kernel, &one, nullptr, 0, nullptr);
  };
  const std::uint64_t one = 1;
  CHECK(zeKernelSetGroupSize(kernel, 4096, 1, 1) == ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION);
  succeeds(zeKernelSetGroupSize(kernel, 1, 1, 1));
  CHECK(zeKernelSetArgumentValue(kernel, 1, 4, &one) ==
        ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE);
  CHECK(zeKernelSetArgumentValue(kernel, 6, 8, &one) ==
        ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX);
  for (std::uint32_t i = 1; i < 6; ++i) succeeds(zeKernelSetArgumentValue(kernel, i, 8, &one));
  CHECK(launch(list) == ZE_RESULT_ERROR_INVALID_ARGUMENT);

  char* target = client.allocate_host(1);
  succeeds(zeKernelSetArgumentValue(kernel, 0, sizeof target, &target));
  CHECK(launch(client.list(1)) == ZE_RESULT_ERROR_INVALID_ARGUMENT);
  CHECK(launch(client.list(0, 0, 0)) == ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE);
  succeeds(launch(list));
  succeeds(Client::wait(client.mark(list)));
  CHECK(*target == 1);

  char pageable = 0;
  target = &pageable;
  succeeds(zeKernelSetArgumentValue(kernel, 0, sizeof target, &target));
  ze_event_handle_t gate = client.hold(list);
  succeeds(launch(list));
  ze_event_handle_t done = client.mark(list);
  succeeds(zeEventHostSignal(gate));
  CHECK(Client::wait(done) == ZE_RESULT_ERROR_DEVICE_LOST);
}

}  // namespace yoke::test
