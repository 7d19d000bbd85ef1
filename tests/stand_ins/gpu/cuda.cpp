// What only CUDA has: device properties, and the driver's functions behind an entry point.
#include <cstring>
#include <string_view>
#include <utility>

#include "gpu/api.hpp"
#include "gpu/programs/modules.hpp"
#include "gpu/virtual_memory.hpp"

using namespace stand_in;
using namespace stand_in::gpu;

namespace {

// The driver's codes have the runtime's numbers, and leave the last error alone.
template <class Body>
CUresult driver_call(Body body) {
  return static_cast<CUresult>(attempt(body));
}

// NOLINTBEGIN(performance-no-int-to-ptr)
CUcontext context_of(int device) { return reinterpret_cast<CUcontext>(0xc000UL + device); }
void* address_of(CUdeviceptr number) { return reinterpret_cast<void*>(number); }
// NOLINTEND(performance-no-int-to-ptr)

// Unlike the runtime, the driver makes no context current by itself.
void require_context() {
  if (context_stack().empty()) throw Error::invalid_context;
}

CUresult get_error_name(CUresult result, const char** name) {
  switch (result) {
    case CUDA_ERROR_INVALID_VALUE: *name = "CUDA_ERROR_INVALID_VALUE"; break;
    case CUDA_ERROR_NOT_INITIALIZED: *name = "CUDA_ERROR_NOT_INITIALIZED"; break;
    case CUDA_ERROR_DEINITIALIZED: *name = "CUDA_ERROR_DEINITIALIZED"; break;
    case CUDA_ERROR_INVALID_DEVICE: *name = "CUDA_ERROR_INVALID_DEVICE"; break;
    case CUDA_ERROR_INVALID_CONTEXT: *name = "CUDA_ERROR_INVALID_CONTEXT"; break;
    case CUDA_ERROR_INVALID_HANDLE: *name = "CUDA_ERROR_INVALID_HANDLE"; break;
    case CUDA_ERROR_ILLEGAL_ADDRESS: *name = "CUDA_ERROR_ILLEGAL_ADDRESS"; break;
    case CUDA_ERROR_LAUNCH_FAILED: *name = "CUDA_ERROR_LAUNCH_FAILED"; break;
    case CUDA_ERROR_NOT_PERMITTED: *name = "CUDA_ERROR_NOT_PERMITTED"; break;
    case CUDA_ERROR_NOT_SUPPORTED: *name = "CUDA_ERROR_NOT_SUPPORTED"; break;
    default: *name = nullptr; return CUDA_ERROR_INVALID_VALUE;
  }
  return CUDA_SUCCESS;
}

CUresult get_error_string(CUresult result, const char** text) {
  *text = cudaGetErrorString(static_cast<Code>(result));
  return CUDA_SUCCESS;
}

CUresult device_get(CUdevice* device, int ordinal) {
  return driver_call([&] {
    check_device(ordinal);
    out(device) = ordinal;
  });
}

CUresult device_get_attribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return driver_call([&] {
    check_device(device);
    switch (attribute) {
      case CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS:
        out(value) = can_wait_for_values() ? 1 : 0;
        break;
      case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: out(value) = kMultiprocessors; break;
      case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK: out(value) = 1024; break;
      case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK: out(value) = 48 << 10; break;
      case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
        out(value) = compute_capability() / 10;
        break;
      case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
        out(value) = compute_capability() % 10;
        break;
      default: require(false);
    }
  });
}

CUresult primary_context_state(CUdevice device, unsigned* flags, int* active) {
  return driver_call([&] {
    check_device(device);
    out(flags) = 0;
    out(active) = is_active(device) ? 1 : 0;
  });
}

CUresult primary_context_retain(CUcontext* context, CUdevice device) {
  return driver_call([&] {
    activate(device);
    out(context) = context_of(device);
  });
}

CUresult get_current(CUcontext* context) {
  return driver_call(
      [&] { out(context) = context_stack().empty() ? nullptr : context_of(current_device()); });
}

CUresult push_current(CUcontext context) {
  return driver_call([&] {
    for (int device = 0; device < engine().devices; ++device) {
      if (context == context_of(device) && is_active(device))
        return context_stack().push_back(device);
    }
    throw Error::invalid_context;
  });
}

CUresult pop_current(CUcontext* context) {
  return driver_call([&] {
    require_context();
    if (context != nullptr) *context = context_of(current_device());
    context_stack().pop_back();
  });
}

// An unknown pointer is no error: its attributes are null. The range of virtual memory is all that
// was reserved, mapped or not.
CUresult pointer_attributes(unsigned count, CUpointer_attribute* attributes, void** answers,
                            CUdeviceptr address) {
  return driver_call([&] {
    const void* pointer = address_of(address);
    const auto region =
        is_virtual(pointer) && !piece_at(pointer) ? nullptr : engine().memory.find(pointer);
    const Extent whole = region ? Extent{region->address, region->bytes} : Extent{};
    const Extent range = reservation_at(pointer).value_or(whole);
    for (unsigned i = 0; i < count; ++i) {
      const auto answer = [&]<class Value>(Value value) {
        out(static_cast<Value*>(answers[i])) = value;
      };
      switch (attributes[i]) {
        case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
          answer(!region
                     ? 0U
                     : unsigned{region->on_device() ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST});
          break;
        case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
          answer(region ? region->device : int{CU_DEVICE_INVALID});
          break;
        case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
          answer(static_cast<void*>(range.address));
          break;
        case CU_POINTER_ATTRIBUTE_RANGE_SIZE: answer(size_t{range.bytes}); break;
        case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
          answer(region && region->on_device() && !is_virtual(pointer));
          break;
        case CU_POINTER_ATTRIBUTE_IS_MANAGED: answer(false); break;
        case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE: answer(CUmemoryPool{}); break;
        default: require(false);
      }
    }
  });
}

CUresult stream_context(CUstream stream, CUcontext* context) {
  return driver_call([&] {
    require_context();
    out(context) = context_of(device_of(stream));
  });
}

CUresult stream_is_capturing(CUstream stream, CUstreamCaptureStatus* status) {
  return driver_call([&] {
    require_context();
    out(status) = static_cast<CUstreamCaptureStatus>(capture_status(stream));
  });
}

CUresult stream_query(CUstream stream) {
  return driver_call([&] {
    require_context();
    query(stream);
  });
}

CUresult exchange_capture_mode(CUstreamCaptureMode* mode) {
  return driver_call([&] {
    const auto wanted = static_cast<CaptureMode>(out(mode));
    *mode = static_cast<CUstreamCaptureMode>(std::exchange(thread_capture_mode(), wanted));
  });
}

CUresult address_reserve(CUdeviceptr* address, size_t bytes, size_t, CUdeviceptr,
                         unsigned long long) {
  return driver_call(
      [&] { out(address) = reinterpret_cast<CUdeviceptr>(reserve_addresses(bytes)); });
}

// The handle is the size.
CUresult memory_create(CUmemGenericAllocationHandle* handle, size_t bytes,
                       const CUmemAllocationProp* properties, unsigned long long) {
  return driver_call([&] {
    check_device(out(properties).location.id);
    out(handle) = bytes;
  });
}

CUresult memory_map(CUdeviceptr address, size_t bytes, size_t offset,
                    CUmemGenericAllocationHandle handle, unsigned long long) {
  return driver_call([&] {
    require(offset == 0 && handle == bytes);
    map_piece(address_of(address), bytes);
  });
}

CUresult memory_set_access(CUdeviceptr address, size_t bytes, const CUmemAccessDesc*, size_t) {
  return driver_call([&] { grant_access(address_of(address), bytes); });
}

Span stream_value(CUstream stream, CUdeviceptr address) {
  require_context();
  if (!can_wait_for_values()) throw Error::not_supported;
  return value_at(stream, address_of(address));
}

CUresult wait_value(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags) {
  return driver_call([&] {
    require(flags == CU_STREAM_WAIT_VALUE_GEQ);
    const auto passed = [value, span = stream_value(stream, address)] {
      const std::atomic_ref now(*reinterpret_cast<std::uint64_t*>(span.data()));
      return static_cast<std::int64_t>(now.load() - value) >= 0;
    };
    submit(stream, [&](Stream& on) { engine().streams.wait_until(on, passed); });
  });
}

CUresult get_driver_version(int* version) {
  return driver_call([&] { out(version) = CUDA_VERSION; });
}

// PTX runs on every later device, and a cubin only on those of its major version.
bool runs_target(std::string_view target) {
  const int number = std::atoi(std::string(target.substr(target.find('_') + 1)).c_str());
  return number <= compute_capability() &&
         (target.starts_with("compute_") || number / 10 == compute_capability() / 10);
}

CUresult module_load(CUmodule* module, const void* binary) {
  return driver_call([&] {
    require_context();
    out(module) = static_cast<CUmodule>(load_module(binary, runs_target));
  });
}

CUresult module_unload(CUmodule module) {
  return driver_call([&] {
    require_context();
    unload_module(module);
  });
}

CUresult module_function(CUfunction* kernel, CUmodule module, const char* name) {
  return driver_call([&] {
    require_context();
    out(kernel) = static_cast<CUfunction>(module_kernel(module, name));
  });
}

CUresult launch_function(CUfunction kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                         unsigned x, unsigned y, unsigned z, unsigned shared_bytes, CUstream stream,
                         void** arguments, void** extra) {
  return driver_call([&] {
    require_context();
    launch_module_kernel(kernel, {grid_x, grid_y, grid_z}, {x, y, z}, shared_bytes, stream,
                         arguments, extra);
  });
}

void* driver_function(std::string_view name) {
  // The cast checks each function against the vendor's declaration.
#define OFFER(symbol, function) \
  if (name == #symbol) return reinterpret_cast<void*>(static_cast<decltype(&symbol)>(function))
  OFFER(cuGetErrorName, get_error_name);
  OFFER(cuGetErrorString, get_error_string);
  OFFER(cuDeviceGet, device_get);
  OFFER(cuDeviceGetAttribute, device_get_attribute);
  OFFER(cuDevicePrimaryCtxGetState, primary_context_state);
  OFFER(cuDevicePrimaryCtxRetain, primary_context_retain);
  OFFER(cuCtxGetCurrent, get_current);
  OFFER(cuCtxPushCurrent, push_current);
  OFFER(cuCtxPopCurrent, pop_current);
  OFFER(cuPointerGetAttributes, pointer_attributes);
  OFFER(cuStreamGetCtx, stream_context);
  OFFER(cuStreamIsCapturing, stream_is_capturing);
  OFFER(cuStreamQuery, stream_query);
  OFFER(cuThreadExchangeStreamCaptureMode, exchange_capture_mode);
  OFFER(cuMemAddressReserve, address_reserve);
  OFFER(cuMemCreate, memory_create);
  OFFER(cuMemMap, memory_map);
  OFFER(cuMemSetAccess, memory_set_access);
  OFFER(cuStreamWaitValue64, wait_value);
  OFFER(cuDriverGetVersion, get_driver_version);
  OFFER(cuModuleLoadData, module_load);
  OFFER(cuModuleUnload, module_unload);
  OFFER(cuModuleGetFunction, module_function);
  OFFER(cuLaunchKernel, launch_function);
  return nullptr;
}

}  // namespace

Code cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned version,
                                      unsigned long long flags,
                                      cudaDriverEntryPointQueryResult* status) {
  return call([&] {
    require(name != nullptr && version <= CUDA_VERSION && flags <= cudaEnableLegacyStream);
    out(function) = driver_function(name);
    if (status == nullptr) return;
    *status =
        *function != nullptr ? cudaDriverEntryPointSuccess : cudaDriverEntryPointSymbolNotFound;
  });
}

Code cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return call([&] {
    check_device(device);
    out(properties) = {};
    std::strcpy(properties->name, "CUDA stand-in");
    std::memcpy(&properties->uuid, uuid_of("cuda", device).data(), sizeof properties->uuid);
    properties->pciDomainID = 1;
    properties->pciBusID = 0x41 + device;
    properties->multiProcessorCount = kMultiprocessors;
    properties->totalGlobalMem = engine().memory.capacity();
    properties->streamPrioritiesSupported = 1;
    properties->unifiedAddressing = 1;
  });
}

// nvcc's code refers to these. Only a launch with <<< >>> calls the last two.
#pragma GCC visibility push(default)
extern "C" {
void __cudaRegisterFatBinaryEnd(void**) {}
char __cudaInitModule(void**) { return 1; }
Code __cudaGetKernel(void**, const void*) { return cudaErrorNotSupported; }
Code __cudaLaunchKernel(void*, dim3, dim3, void**, size_t, void*) { return cudaErrorNotSupported; }
}
#pragma GCC visibility pop
