// What only HIP has.
#include <cstdio>

#include "gpu/api.hpp"

using namespace stand_in;
using namespace stand_in::gpu;

namespace {

struct SignalMemory {
  std::mutex mutex;
  std::set<const void*> addresses;
};

SignalMemory& signal_memory() {
  static auto* const instance = new SignalMemory;
  return *instance;
}

std::shared_ptr<const Region> region_of(const void* address) {
  auto region = engine().memory.find(address);
  require(region != nullptr);
  return region;
}

}  // namespace

Code hipInit(unsigned flags) {
  return call([&] { require(flags == 0); });
}

Code hipDeviceGetName(char* name, int length, hipDevice_t device) {
  return call([&] {
    check_device(device);
    require(name != nullptr && length > 0);
    std::snprintf(name, length, "HIP stand-in");
  });
}

Code hipDeviceGetPCIBusId(char* address, int length, int device) {
  return call([&] {
    check_device(device);
    require(address != nullptr && length > 0);
    std::snprintf(address, length, "0000:%02x:00.0", 0xc1 + device);
  });
}

Code hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  return call([&] {
    check_device(device);
    require(attribute == hipDeviceAttributeCanUseStreamWaitValue);
    out(value) = can_wait_for_values() ? 1 : 0;
  });
}

Code hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t device) {
  return call([&] {
    activate(device);
    out(context) =
        reinterpret_cast<hipCtx_t>(0xc000UL + device);  // NOLINT(performance-no-int-to-ptr)
  });
}

int hipGetStreamDeviceId(hipStream_t stream) {
  int device = -1;
  (void)call([&] { device = device_of(stream); });
  return device;
}

Code hipMemGetAddressRange(hipDeviceptr_t* base, size_t* bytes, hipDeviceptr_t address) {
  return call([&] {
    const auto region = region_of(address);
    out(base) = region->kind == Region::Kind::registered ? nullptr : region->address;
    out(bytes) = region->bytes;
  });
}

Code hipPointerGetAttribute(void* answer, hipPointer_attribute attribute, hipDeviceptr_t address) {
  return call([&] {
    const auto region = region_of(address);
    auto& word = out(static_cast<std::uint32_t*>(answer));
    switch (attribute) {
      case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
        word = region->on_device() ? hipMemoryTypeDevice : hipMemoryTypeHost;
        break;
      case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL: word = region->device; break;
      case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        out(static_cast<void**>(answer)) = region->address;
        break;
      default: throw Error::not_supported;
    }
  });
}

// Signal memory is the host's to read and write too. Like all memory, it isn't cleared.
Code hipExtMallocWithFlags(void** address, size_t bytes, unsigned flags) {
  return call([&] {
    require(flags == hipMallocSignalMemory && bytes == 8);
    out(address) = engine().memory.allocate_pinned(context(), bytes);
    const std::lock_guard lock(signal_memory().mutex);
    signal_memory().addresses.insert(*address);
  });
}

Code hipStreamWaitValue64(hipStream_t stream, void* address, uint64_t value, unsigned flags,
                          uint64_t mask) {
  return call([&] {
    if (!can_wait_for_values() || mask != UINT64_MAX) throw Error::not_supported;
    {
      const std::lock_guard lock(signal_memory().mutex);
      require(flags == hipStreamWaitValueGte && signal_memory().addresses.contains(address));
    }
    const Span span = value_at(stream, address);
    submit(stream, [&](Stream& on) { engine().streams.wait_at_least(on, span, value); });
  });
}
