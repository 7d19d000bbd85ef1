// Where CUDA differs from HIP. Driver functions are looked up through the runtime, so that the
// plugin loads on a machine without libcuda.
#include <cuda.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "gpu/mapped.hpp"
#include "gpu/programs.hpp"
#include "nvidia.hpp"

namespace yoke::gpu::vendor {
namespace {

// The signatures that are used here belong to this version of the driver.
constexpr unsigned kDriverVersion = 12000;
// Asking a device for its range creates a context. It has two to six levels, and clamps.
constexpr int kHighestPriority = 3;
constexpr std::size_t kSignalsAtOnce = 1024;
constexpr std::size_t kCacheLine = 64;
// A driver may return these though the headers, before CUDA 12.8, don't name them.
constexpr int kErrorContained = 226;
constexpr int kErrorTensorMemoryLeak = 721;

struct {
  decltype(&::cuGetErrorName) cuGetErrorName;
  decltype(&::cuGetErrorString) cuGetErrorString;
  decltype(&::cuDeviceGet) cuDeviceGet;
  decltype(&::cuDeviceGetAttribute) cuDeviceGetAttribute;
  decltype(&::cuDevicePrimaryCtxGetState) cuDevicePrimaryCtxGetState;
  decltype(&::cuDevicePrimaryCtxRetain) cuDevicePrimaryCtxRetain;
  decltype(&::cuCtxGetCurrent) cuCtxGetCurrent;
  decltype(&::cuCtxPushCurrent) cuCtxPushCurrent;
  decltype(&::cuCtxPopCurrent) cuCtxPopCurrent;
  decltype(&::cuPointerGetAttributes) cuPointerGetAttributes;
  decltype(&::cuStreamGetCtx) cuStreamGetCtx;
  decltype(&::cuStreamIsCapturing) cuStreamIsCapturing;
  decltype(&::cuStreamQuery) cuStreamQuery;
  decltype(&::cuThreadExchangeStreamCaptureMode) cuThreadExchangeStreamCaptureMode;
  decltype(&::cuStreamWaitValue64) cuStreamWaitValue64;
  decltype(&::cuDriverGetVersion) cuDriverGetVersion;
  decltype(&::cuModuleLoadData) cuModuleLoadData;
  decltype(&::cuModuleGetFunction) cuModuleGetFunction;
  decltype(&::cuModuleUnload) cuModuleUnload;
  decltype(&::cuLaunchKernel) cuLaunchKernel;
} driver;

template <class Function>
void look_up(Function*& function, const char* name) {
  void* found = nullptr;
  GPU_CHECK(GetDriverEntryPointByVersion, name, &found, kDriverVersion, cudaEnableLegacyStream,
            nullptr);
  if (found == nullptr) {
    throw plugin::Failure(YOKE_UNAVAILABLE, std::string("the driver has no ") + name);
  }
  function = reinterpret_cast<Function*>(found);
}
// The name is taken as written, before the header adds a version to it.
#define DRIVER_LOOK_UP(function) look_up(driver.function, #function)

// The driver's codes have the numbers of the runtime's.
void check_driver(CUresult result, const char* call) {
  if (result == CUDA_SUCCESS) return;
  const char* name = nullptr;
  const char* text = nullptr;
  driver.cuGetErrorName(result, &name);
  driver.cuGetErrorString(result, &text);
  throw plugin::Failure(status_of(static_cast<Code>(result)),
                        std::string(call) + ": " +
                            (name != nullptr ? name : std::to_string(result)) + ": " +
                            (text != nullptr ? text : "unknown error"));
}
#define DRIVER_CHECK(function, ...) check_driver(driver.function(__VA_ARGS__), #function)

CUdevice handle_of(int device) {
  CUdevice handle = 0;
  DRIVER_CHECK(cuDeviceGet, &handle, device);
  return handle;
}

int attribute_of(int device, CUdevice_attribute attribute) {
  int value = 0;
  DRIVER_CHECK(cuDeviceGetAttribute, &value, attribute, handle_of(device));
  return value;
}

CUdeviceptr number(const void* address) { return reinterpret_cast<CUdeviceptr>(address); }

// Returns the end of the range from cuMemAddressReserve that holds `address`, or 0 if no memory of
// `device` was mapped there. Such memory is what is left once the other three kinds are ruled out.
std::uintptr_t end_of_reservation(const void* address, int device) {
  unsigned type = 0;
  int ordinal = 0;
  std::uintptr_t base = 0;
  std::size_t bytes = 0;
  unsigned from_malloc = 0;
  unsigned managed = 0;
  CUmemoryPool pool = nullptr;
  std::array attributes = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                           CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                           CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                           CU_POINTER_ATTRIBUTE_RANGE_SIZE,
                           CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE,
                           CU_POINTER_ATTRIBUTE_IS_MANAGED,
                           CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE};
  std::array<void*, attributes.size()> answers = {&type,        &ordinal, &base, &bytes,
                                                  &from_malloc, &managed, &pool};
  const CUresult result = driver.cuPointerGetAttributes(attributes.size(), attributes.data(),
                                                        answers.data(), number(address));
  const bool is_mapped = result == CUDA_SUCCESS && type == CU_MEMORYTYPE_DEVICE &&
                         ordinal == device && from_malloc == 0 && managed == 0 && pool == nullptr;
  return is_mapped ? base + bytes : 0;
}

}  // namespace

bool is_fatal(Code code) {
  switch (static_cast<int>(code)) {
    case kErrorContained:
    case kErrorTensorMemoryLeak:
    case cudaErrorMpsClientTerminated:
    case cudaErrorExternalDevice:
    case cudaErrorECCUncorrectable:
    case cudaErrorNvlinkUncorrectable:
    case cudaErrorIllegalAddress:
    case cudaErrorLaunchTimeout:
    case cudaErrorContextIsDestroyed:
    case cudaErrorAssert:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure: return true;
    default: return false;
  }
}

bool lacks_code(Code code) {
  switch (code) {
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
    case cudaErrorInvalidKernelImage:
    case cudaErrorInvalidPtx:
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorJitCompilerNotFound:
    case cudaErrorJitCompilationDisabled: return true;
    default: return false;
  }
}

bool lacks_driver(Code code) {
  return code == cudaErrorInsufficientDriver || code == cudaErrorNoDevice ||
         code == cudaErrorStubLibrary || code == cudaErrorSystemDriverMismatch;
}

// CUDA reports whatever is wrong through its results.
void check_machine() {}

void init() {
  DRIVER_LOOK_UP(cuGetErrorName);
  DRIVER_LOOK_UP(cuGetErrorString);
  DRIVER_LOOK_UP(cuDeviceGet);
  DRIVER_LOOK_UP(cuDeviceGetAttribute);
  DRIVER_LOOK_UP(cuDevicePrimaryCtxGetState);
  DRIVER_LOOK_UP(cuDevicePrimaryCtxRetain);
  DRIVER_LOOK_UP(cuCtxGetCurrent);
  DRIVER_LOOK_UP(cuCtxPushCurrent);
  DRIVER_LOOK_UP(cuCtxPopCurrent);
  DRIVER_LOOK_UP(cuPointerGetAttributes);
  DRIVER_LOOK_UP(cuStreamGetCtx);
  DRIVER_LOOK_UP(cuStreamIsCapturing);
  DRIVER_LOOK_UP(cuStreamQuery);
  DRIVER_LOOK_UP(cuThreadExchangeStreamCaptureMode);
  DRIVER_LOOK_UP(cuStreamWaitValue64);
  DRIVER_LOOK_UP(cuDriverGetVersion);
  DRIVER_LOOK_UP(cuModuleLoadData);
  DRIVER_LOOK_UP(cuModuleGetFunction);
  DRIVER_LOOK_UP(cuModuleUnload);
  DRIVER_LOOK_UP(cuLaunchKernel);
}

void describe(int device, YokeDeviceInfo& info) {
  cudaDeviceProp properties{};
  GPU_CHECK(GetDeviceProperties, &properties, device);
  plugin::set_text(info.name, properties.name);
  // The identity is the UUID as nvidia-smi writes it.
  std::string identity = "GPU";
  for (int i = 0; i < 16; ++i) {
    std::array<char, 4> digits{};
    const bool dash = i == 0 || i == 4 || i == 6 || i == 8 || i == 10;
    std::snprintf(digits.data(), digits.size(), dash ? "-%02x" : "%02x",
                  static_cast<unsigned char>(properties.uuid.bytes[i]));
    identity += digits.data();
  }
  plugin::set_text(info.identity, identity);
  plugin::set_uuid(info, properties.uuid.bytes);
  plugin::set_pci_address(info, static_cast<unsigned>(properties.pciDomainID),
                          static_cast<unsigned>(properties.pciBusID),
                          static_cast<unsigned>(properties.pciDeviceID), 0);
  constexpr std::uint32_t kDlpackCuda = 2;
  if (YOKE_HAS(YokeDeviceInfo, &info, dlpack_type)) info.dlpack_type = kDlpackCuda;
  info.highest_priority = properties.streamPrioritiesSupported != 0 ? kHighestPriority : 0;
}

bool has_signals(int device) {
  return attribute_of(device, CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS) != 0;
}

bool has_context(int device) {
  unsigned flags = 0;
  int active = 0;
  DRIVER_CHECK(cuDevicePrimaryCtxGetState, handle_of(device), &flags, &active);
  return active != 0;
}

// The runtime's call for this would create a context.
bool locate(const void* address, YokePointerInfo& info) {
  unsigned type = 0;
  int device = 0;
  void* base = nullptr;
  std::size_t bytes = 0;
  std::array attributes = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                           CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
  std::array<void*, attributes.size()> answers = {&type, &device, &base, &bytes};
  const CUresult result = driver.cuPointerGetAttributes(attributes.size(), attributes.data(),
                                                        answers.data(), number(address));
  if (result != CUDA_SUCCESS || (type != CU_MEMORYTYPE_HOST && type != CU_MEMORYTYPE_DEVICE)) {
    return false;
  }
  // The range is all that was reserved, mapped or not. A buffer may grow on into the next one.
  const auto end_of_piece = [device](const void* at) { return end_of_reservation(at, device); };
  if (type == CU_MEMORYTYPE_DEVICE && end_of_piece(address) != 0) {
    bytes = mapped_bytes(base, bytes, end_of_piece);
  }
  info = {info.struct_size, std::max(device, 0), type == CU_MEMORYTYPE_HOST ? 1U : 0U, base, bytes};
  return true;
}

// The runtime's call for this might create a context.
bool exchange_capture_mode(cudaStreamCaptureMode& mode) {
  auto exchanged = static_cast<CUstreamCaptureMode>(mode);
  if (driver.cuThreadExchangeStreamCaptureMode(&exchanged) != CUDA_SUCCESS) return false;
  mode = static_cast<cudaStreamCaptureMode>(exchanged);
  return true;
}

void* retain_context(int device) {
  CUcontext context = nullptr;
  DRIVER_CHECK(cuDevicePrimaryCtxRetain, &context, handle_of(device));
  return context;
}

// Going back with cudaSetDevice would create a context on a device that the thread may never have
// used, and would lose a context of the program's own.
Scope::Scope(int, void* context) {
  CUcontext current = nullptr;
  DRIVER_CHECK(cuCtxGetCurrent, &current);
  if (current == context) return;
  DRIVER_CHECK(cuCtxPushCurrent, static_cast<CUcontext>(context));
  restore_ = true;
}

Scope::~Scope() {
  CUcontext popped = nullptr;
  if (restore_) driver.cuCtxPopCurrent(&popped);
}

bool owns(int, NativeStream stream) {
  CUcontext current = nullptr;
  CUcontext its = nullptr;
  DRIVER_CHECK(cuCtxGetCurrent, &current);
  DRIVER_CHECK(cuStreamGetCtx, stream, &its);
  return its == current;
}

unsigned multiprocessors(int device) {
  const int count = attribute_of(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  return static_cast<unsigned>(std::max(count, 1));
}

bool is_default(NativeStream stream) { return stream == nullptr || stream == cudaStreamLegacy; }

// The driver's calls, here and below, don't replace an error that the thread has yet to read.
Capture capture_of(NativeStream stream) {
  CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
  const CUresult result = driver.cuStreamIsCapturing(stream, &status);
  if (result == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT) return Capture::implicit;
  return result == CUDA_SUCCESS && status != CU_STREAM_CAPTURE_STATUS_NONE ? Capture::own
                                                                           : Capture::none;
}

Code query(NativeStream stream) { return static_cast<Code>(driver.cuStreamQuery(stream)); }

// Peers reach any device memory through its owner's L2 cache, so all of it is coherent.
void* allocate_coherent(std::size_t bytes) {
  void* address = nullptr;
  GPU_CHECK(Malloc, &address, bytes);
  return address;
}

void* allocate_pinned(std::size_t bytes) {
  void* address = nullptr;
  GPU_CHECK(HostAlloc, &address, bytes, cudaHostAllocPortable | cudaHostAllocMapped);
  return address;
}

void release_pinned(void* address) { GPU_CHECK(FreeHost, address); }

std::vector<SignalMemory> allocate_signals() {
  auto* host = static_cast<std::byte*>(allocate_pinned(kSignalsAtOnce * kCacheLine));
  void* device = nullptr;
  GPU_CHECK(HostGetDevicePointer, &device, host, 0);
  std::vector<SignalMemory> signals(kSignalsAtOnce);
  for (std::size_t i = 0; i < signals.size(); ++i) {
    signals[i] = {reinterpret_cast<std::uint64_t*>(host + i * kCacheLine),
                  static_cast<std::byte*>(device) + i * kCacheLine};
  }
  return signals;
}

// The comparison is cyclic, so it holds for values less than 2^63 apart.
void wait_signal(NativeStream stream, const SignalMemory& signal, std::uint64_t value) {
  DRIVER_CHECK(cuStreamWaitValue64, stream, number(signal.device), value, CU_STREAM_WAIT_VALUE_GEQ);
}

void describe_programs(int device, YokeDeviceInfo& info) {
  info.dialect = YOKE_DIALECT_CUDA;
  info.largest_group = attribute_of(device, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  info.group_memory = attribute_of(device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
  info.exact_division = 1;
}

int driver_version() {
  int version = 0;
  DRIVER_CHECK(cuDriverGetVersion, &version);
  return version;
}

int compute_capability(int device) {
  return 10 * attribute_of(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
         attribute_of(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

std::vector<std::string> versions_of(const std::string& library) {
  std::vector<std::string> files;
  for (int major = std::max(driver_version() / 1000, 12); major >= 12; --major) {
    files.push_back(library + '.' + std::to_string(major));
  }
  return files;
}

Code load_module(void*& module, const void* binary) {
  return static_cast<Code>(driver.cuModuleLoadData(reinterpret_cast<CUmodule*>(&module), binary));
}

Code find_kernel(void*& kernel, void* module, const char* name) {
  return static_cast<Code>(driver.cuModuleGetFunction(reinterpret_cast<CUfunction*>(&kernel),
                                                      static_cast<CUmodule>(module), name));
}

void unload_module(void* module) { DRIVER_CHECK(cuModuleUnload, static_cast<CUmodule>(module)); }

void launch_kernel(NativeStream stream, void* kernel, unsigned blocks, unsigned threads,
                   void** arguments) {
  DRIVER_CHECK(cuLaunchKernel, static_cast<CUfunction>(kernel), blocks, 1, 1, threads, 1, 1, 0,
               stream, arguments, nullptr);
}

}  // namespace yoke::gpu::vendor
