// Where HIP differs from CUDA.
#include <hip/hip_version.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include "gpu/runtime.hpp"
#include "targets.hpp"

namespace yoke::gpu::vendor {

bool is_fatal(Code code) {
  return code == hipErrorECCNotCorrectable || code == hipErrorIllegalAddress ||
         code == hipErrorLaunchTimeOut || code == hipErrorAssert || code == hipErrorLaunchFailure;
}

bool lacks_code(Code code) {
  return code == hipErrorNoBinaryForGpu || code == hipErrorInvalidDeviceFunction;
}

bool lacks_driver(Code code) {
  return code == hipErrorInsufficientDriver || code == hipErrorNoDevice;
}

// Before 5.3, HIP aborts as it starts if a library has no kernels for one of the GPUs.
void check_machine() {
  if (HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR < 503)
    require_kernels_for_every_gpu(YOKE_HIP_TARGETS);
}

void init() { GPU_CHECK(Init, 0); }

// Many of AMD's devices have no UUID, so the identity is the PCI address.
void describe(int device, YokeDeviceInfo& info) {
  std::array<char, sizeof info.name> name{};
  std::array<char, sizeof info.identity> address{};
  GPU_CHECK(DeviceGetName, name.data(), name.size() - 1, device);
  GPU_CHECK(DeviceGetPCIBusId, address.data(), address.size() - 1, device);
  plugin::set_text(info.name, name[0] != '\0' ? name.data() : "AMD GPU");
  plugin::set_text(info.identity, std::string("pci-") + address.data());
  int least = 0;
  int greatest = 0;
  GPU_CHECK(DeviceGetStreamPriorityRange, &least, &greatest);
  info.lowest_priority = -least;
  // The most urgent is the service stream's.
  info.highest_priority = std::max(-greatest - 1, 0);
}

bool has_signals(int device) {
  int supported = 0;
  GPU_CHECK(DeviceGetAttribute, &supported, hipDeviceAttributeCanUseStreamWaitValue, device);
  return supported != 0;
}

// A context is only another name for a device, so there is none that others could have created.
bool has_context(int) { return false; }

bool locate(const void* address, YokePointerInfo& info) {
  void* const pointer = const_cast<void*>(address);
  const auto ask = [&](void* answer, hipPointer_attribute attribute) {
    return forgotten(hipPointerGetAttribute(answer, attribute, pointer)) == hipSuccess;
  };
  void* base = nullptr;
  std::size_t bytes = 0;
  unsigned type = 0;
  int device = 0;
  // For registered memory, only the attribute has the start of the range.
  if (forgotten(hipMemGetAddressRange(&base, &bytes, pointer)) != hipSuccess ||
      (base == nullptr && !ask(&base, HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR)) || base == nullptr ||
      !ask(&type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE) ||
      !ask(&device, HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL)) {
    return false;
  }
  info = {info.struct_size, std::max(device, 0), type == hipMemoryTypeHost ? 1U : 0U, base, bytes};
  return true;
}

void* retain_context(int device) {
  hipCtx_t context = nullptr;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  // Deprecated with all of HIP's contexts, but the only way to the handle that its users may want.
  GPU_CHECK(DevicePrimaryCtxRetain, &context, device);
#pragma GCC diagnostic pop
  return context;
}

Scope::Scope(int device, void*) {
  int current = 0;
  GPU_CHECK(GetDevice, &current);
  if (current == device) return;
  GPU_CHECK(SetDevice, device);
  restore_ = current;
}

Scope::~Scope() {
  if (restore_) (void)hipSetDevice(*restore_);
}

bool owns(int device, NativeStream stream) { return hipGetStreamDeviceId(stream) == device; }

// hipEventSynchronize holds the event's lock, and so would block whoever records or queries it.
void synchronize(GPU(Event_t) event) {
  using namespace std::chrono_literals;
  const auto begun = std::chrono::steady_clock::now();
  Code code = hipSuccess;
  while ((code = forgotten(hipEventQuery(event))) == hipErrorNotReady) {
    if (std::chrono::steady_clock::now() - begun < 1ms) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(50us);
    }
  }
  check(code, "hipEventQuery");
}

void* allocate_pinned(std::size_t bytes) {
  void* address = nullptr;
  GPU_CHECK(HostMalloc, &address, bytes, hipHostMallocPortable | hipHostMallocMapped);
  return address;
}

void release_pinned(void* address) { GPU_CHECK(HostFree, address); }

// Streams wait only on this kind of memory, which comes eight bytes at a time.
std::vector<SignalMemory> allocate_signals() {
  void* address = nullptr;
  GPU_CHECK(ExtMallocWithFlags, &address, sizeof(std::uint64_t), hipMallocSignalMemory);
  return {{static_cast<std::uint64_t*>(address), address}};
}

void wait_signal(NativeStream stream, const SignalMemory& signal, std::uint64_t value) {
  GPU_CHECK(StreamWaitValue64, stream, signal.device, value, hipStreamWaitValueGte, UINT64_MAX);
}

}  // namespace yoke::gpu::vendor
