// Where HIP differs from CUDA.
#include <hip/hip_version.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>

#include "gpu/mapped.hpp"
#include "gpu/runtime.hpp"
#include "topology.hpp"

namespace yoke::gpu::vendor {
namespace {

std::string bus_id_of(int device) {
  std::array<char, 32> text{};
  GPU_CHECK(DeviceGetPCIBusId, text.data(), text.size() - 1, device);
  return text.data();
}

// Many of AMD's devices have no UUID, and partitions may share one, so the identity is the PCI
// address. The kernel's driver numbers a GPU's partitions as PCI functions, but HIP before 6.2
// calls every function 0.
void identify(int device, YokeDeviceInfo& info) {
  const std::string bus_id = bus_id_of(device);
  unsigned domain = 0;
  unsigned bus = 0;
  unsigned slot = 0;
  unsigned function = 0;
  if (std::sscanf(bus_id.c_str(), "%x:%x:%x.%x", &domain, &bus, &slot, &function) != 4) {
    throw plugin::Failure(YOKE_FAILED, "hipDeviceGetPCIBusId gave \"" + bus_id + "\"");
  }
  std::string suffix;
  const std::optional<Node> node = function == 0 ? node_of(device) : std::nullopt;
  if (node && node->domain == domain && node->location >> 3 == (bus << 5 | slot)) {
    function = node->location & 7;
    if (node->shares_location) suffix = "-node" + std::to_string(node->number);
  } else {
    // Without the driver's list, only the partitions that this process sees can be told apart.
    int earlier = 0;
    for (int other = 0; other < device; ++other) earlier += bus_id_of(other) == bus_id ? 1 : 0;
    if (earlier != 0) suffix = '-' + std::to_string(earlier);
  }
  plugin::set_text(info.identity, "pci-" + bus_id.substr(0, bus_id.find('.') + 1) +
                                      std::to_string(function) + suffix);
  plugin::set_pci_address(info, domain, bus, slot, function);
  constexpr std::uint32_t kDlpackRocm = 10;
  if (YOKE_HAS(YokeDeviceInfo, &info, dlpack_type)) info.dlpack_type = kDlpackRocm;

  // A UUID is 16 hexadecimal digits as text. A device without one gives "XX".
  hipUUID uuid{};
  if (clear_last_error(hipDeviceGetUuid(&uuid, device)) == hipSuccess &&
      std::ranges::all_of(uuid.bytes, [](unsigned char it) { return std::isxdigit(it) != 0; })) {
    plugin::set_uuid(info, uuid.bytes);
  }
}

// Returns the end of the piece that hipMemMap has put at `address` for `device`, or 0 if there is
// none. hipMemRetainAllocationHandle could tell too, but in ROCm 6.2 it crashes on other memory.
std::uintptr_t end_of_mapping(void* address, int device) {
  void* base = nullptr;
  std::size_t bytes = 0;
  const hipMemLocation location{hipMemLocationTypeDevice, device};
  unsigned long long access = hipMemAccessFlagsProtNone;
  const bool is_mapped =
      clear_last_error(hipMemGetAddressRange(&base, &bytes, address)) == hipSuccess &&
      clear_last_error(hipMemGetAccess(&access, &location, base)) == hipSuccess &&
      access != hipMemAccessFlagsProtNone;
  return is_mapped ? reinterpret_cast<std::uintptr_t>(base) + bytes : 0;
}

}  // namespace

// hipErrorContextIsDestroyed isn't among these, since HIP gives it for a stale stream.
bool is_fatal(Code code) {
  return code == hipErrorECCNotCorrectable || code == hipErrorIllegalAddress ||
         code == hipErrorLaunchTimeOut || code == hipErrorAssert || code == hipErrorLaunchFailure ||
         code == hipErrorPriorLaunchFailure;
}

// Which of these it is depends on the version of ROCm.
bool lacks_code(Code code) {
  return code == hipErrorNoBinaryForGpu || code == hipErrorInvalidDeviceFunction ||
         code == hipErrorInvalidKernelFile || code == hipErrorInvalidImage ||
         code == hipErrorSharedObjectInitFailed;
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

void describe(int device, YokeDeviceInfo& info) {
  std::array<char, sizeof info.name> name{};
  GPU_CHECK(DeviceGetName, name.data(), name.size() - 1, device);
  plugin::set_text(info.name, name[0] != '\0' ? name.data() : "AMD GPU");
  identify(device, info);
  int least = 0;
  int greatest = 0;
  GPU_CHECK(DeviceGetStreamPriorityRange, &least, &greatest);
  info.lowest_priority = -least;
  // The highest priority is kept for the service stream.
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
    return clear_last_error(hipPointerGetAttribute(answer, attribute, pointer)) == hipSuccess;
  };
  void* base = nullptr;
  std::size_t bytes = 0;
  unsigned type = 0;
  int device = 0;
  // For registered memory, only the attribute has the start of the range.
  if (clear_last_error(hipMemGetAddressRange(&base, &bytes, pointer)) != hipSuccess ||
      (base == nullptr && !ask(&base, HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR)) || base == nullptr ||
      !ask(&type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE) ||
      !ask(&device, HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL)) {
    return false;
  }
  // For virtual memory, HIP's range covers only one mapped piece.
  const auto end_of_piece = [device](void* at) { return end_of_mapping(at, device); };
  if (type != hipMemoryTypeHost && end_of_piece(pointer) != 0) {
    bytes = mapped_bytes(base, bytes, end_of_piece);
  }
  info = {info.struct_size, std::max(device, 0), type == hipMemoryTypeHost ? 1U : 0U, base, bytes};
  return true;
}

bool exchange_capture_mode(hipStreamCaptureMode& mode) {
  return clear_last_error(hipThreadExchangeStreamCaptureMode(&mode)) == hipSuccess;
}

void* retain_context(int device) {
  hipCtx_t context = nullptr;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  // This is deprecated with all of HIP's contexts, but is the only way to the handle that its users
  // may want.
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

unsigned multiprocessors(int device) {
  int count = 0;
  GPU_CHECK(DeviceGetAttribute, &count, hipDeviceAttributeMultiprocessorCount, device);
  return static_cast<unsigned>(std::max(count, 1));
}

// From ROCm 6.2, the handle 1 is hipStreamLegacy.
bool is_default(NativeStream stream) { return reinterpret_cast<std::uintptr_t>(stream) <= 1; }

Capture capture_of(NativeStream stream) {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  const Code code = clear_last_error(hipStreamIsCapturing(stream, &status));
  if (code == hipErrorStreamCaptureImplicit) return Capture::implicit;
  return code == hipSuccess && status != hipStreamCaptureStatusNone ? Capture::own : Capture::none;
}

Code query(NativeStream stream) { return clear_last_error(hipStreamQuery(stream)); }

// Ordinary memory is coherent only between kernels. RCCL likewise shares uncached memory if HIP has
// that, and otherwise fine-grained memory.
void* allocate_coherent(std::size_t bytes) {
#ifdef hipDeviceMallocUncached
  constexpr unsigned kFlags = hipDeviceMallocUncached;
#else
  constexpr unsigned kFlags = hipDeviceMallocFinegrained;
#endif
  void* address = nullptr;
  GPU_CHECK(ExtMallocWithFlags, &address, bytes, kFlags);
  if (address == nullptr) throw plugin::Failure(YOKE_FAILED, "the device has no coherent memory");
  return address;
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
