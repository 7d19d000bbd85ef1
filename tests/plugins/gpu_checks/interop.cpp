// The plugin shares a process with other users of the runtime.
#include "sdk.hpp"

namespace checks {
namespace {

void use(const yoke::Device& device) {
  const yoke::Buffer buffer = device.allocate(kBytes);
  const yoke::Stream stream = device.create_stream(1);
  fill(stream, buffer.data(), 3);
  stream.call([] {});
  device.synchronize();
  REQUIRE(last_of(buffer.data()) == 3);
}

CHECK_THAT(interop_current_device_is_restored) {
  for (const int theirs : {0, 1}) {
    SUCCEEDS(SetDevice, theirs);
    use(yoke::hooks(kPlugin).device(1 - theirs));
    yoke::hooks(kPlugin).device(1 - theirs).empty_cache();
    int current = -1;
    SUCCEEDS(GetDevice, &current);
    REQUIRE(current == theirs);
  }
}

CHECK_THAT(interop_other_devices_get_no_context) {
  const yoke::Hooks plugin = yoke::hooks(kPlugin);
  use(plugin.device(1));
  REQUIRE(plugin.has_context(1) && !plugin.has_context(0));
}

#ifndef STAND_IN_HIP
CHECK_THAT(interop_context_is_the_primary_one) {
  SUCCEEDS(SetDevice, 1);
  REQUIRE(yoke::hooks(kPlugin).has_context(1));
  void* get_current = nullptr;
  SUCCEEDS(GetDriverEntryPointByVersion, "cuCtxGetCurrent", &get_current, 12000, 0, nullptr);
  CUcontext primary = nullptr;
  REQUIRE(reinterpret_cast<decltype(&cuCtxGetCurrent)>(get_current)(&primary) == CUDA_SUCCESS);
  REQUIRE(primary != nullptr && yoke::device("cuda:1").native_context() == primary);
}
#endif

CHECK_THAT(interop_memory_of_others_is_recognised) {
  const yoke::Hooks plugin = yoke::hooks(kPlugin);
  const yoke::Device device = plugin.device(1);
  SUCCEEDS(SetDevice, 1);
  std::byte* memory = native_memory(kBytes);
  REQUIRE(plugin.device_from_pointer(memory + kBytes - 1) == device);
  REQUIRE(plugin.is_pinned(native_pinned(kBytes) + 1) && !plugin.is_pinned(&memory));
  std::vector<std::byte> registered(kBytes);
  SUCCEEDS(HostRegister, registered.data(), kBytes, 0);
  REQUIRE(plugin.is_pinned(&registered.back()));
  SUCCEEDS(HostUnregister, registered.data());
  fill(device.default_stream(), memory, 5);
  device.synchronize();
  REQUIRE(last_of(memory) == 5);
  SUCCEEDS(Free, memory);
  REQUIRE(!plugin.device_from_pointer(memory));
  SUCCEEDS(GetLastError, );
}

CHECK_THAT(interop_streams_of_others_are_wrapped) {
  const yoke::Device device = yoke::device(kPlugin);
  std::byte* memory = native_memory(kBytes);
  float value = 0;
  for (NativeStream theirs : {native_stream(), NativeStream{nullptr}}) {
    float seen = 0;
    fill(device.wrap_stream(theirs), memory, ++value);
    SUCCEEDS(MemcpyAsync, &seen, memory, sizeof seen, API(MemcpyDefault), theirs);
    REQUIRE(seen == value);
  }
  SUCCEEDS(SetDevice, 1);
  require_error(ErrorCode::invalid_argument, "another device",
                [&] { (void)device.wrap_stream(native_stream()).native_handle(); });
  require_error(ErrorCode::invalid_argument, "StreamPerThread",
                [&] { (void)device.wrap_stream(API(StreamPerThread)).native_handle(); });
}

CHECK_THAT(interop_devices_have_the_drivers_uuid_and_pci_address) {
  const yoke::DeviceInfo info = yoke::hooks(kPlugin).device(1).info();
  REQUIRE(info.pci_address == EITHER("0001:42:00.0", "0000:c2:00.0"));
  REQUIRE(info.uuid ==
          EITHER("63756461000000000000000000000002", "35643061313163653030303030303032"));
}

CHECK_THAT(interop_copy_may_run_beyond_registered_memory) {
  constexpr std::size_t kLong = 9 << 20;
  std::vector<std::uint32_t> sent(kLong / 4);
  std::vector<std::uint32_t> received(sent.size());
  yoke::Generator(1).bits({sent.data(), sent.size(), DType::u32});
  const yoke::Buffer buffer = yoke::device(kPlugin).allocate(kLong);
  SUCCEEDS(HostRegister, sent.data(), kBytes, 0);
  SUCCEEDS(HostRegister, received.data(), kBytes, 0);
  yoke::copy(buffer.data(), sent.data(), kLong);
  yoke::copy(received.data(), buffer.data(), kLong);
  REQUIRE(sent == received);
}

CHECK_THAT(errors_keep_their_name_and_text_and_leave_no_trace) {
  const yoke::Device device = yoke::device(kPlugin);
  const std::string words = kPlugin + std::string("Malloc: ") +
                            API(GetErrorName)(API(ErrorMemoryAllocation)) + ": out of memory";
  require_error(ErrorCode::out_of_memory, words.c_str(),
                [&] { (void)device.allocate(std::size_t{1} << 40); });
  SUCCEEDS(GetLastError, );
  use(device);
}

}  // namespace
}  // namespace checks
