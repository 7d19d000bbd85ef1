// Sets up hipRTC for a device, and loads what it compiles.
#include <hip/hip_version.h>

#include "gpu/programs.hpp"

namespace yoke::gpu::vendor {
namespace {

hipDeviceProp_t properties_of(int device) {
  hipDeviceProp_t properties{};
  check(hipGetDeviceProperties(&properties, device), "hipGetDeviceProperties");
  return properties;
}

}  // namespace

void describe_programs(int device, YokeDeviceInfo& info) {
  const hipDeviceProp_t properties = properties_of(device);
  info.dialect = YOKE_DIALECT_HIP;
  info.largest_group = properties.maxThreadsPerBlock;
  info.group_memory = properties.sharedMemPerBlock;
  // An older hipRTC makes sqrtf the hardware's approximation, whatever its options say.
  info.exact_division = HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 602 ? 1 : 0;
}

// This has the patch level of ROCm, which hipRTC's own version lacks.
int driver_version() {
  int version = 0;
  GPU_CHECK(RuntimeGetVersion, &version);
  return version;
}

// Before ROCm 5.3, hipRTC is a part of the runtime.
Compiler open_compiler(const plugin::Host& host, int device) {
  const std::string major = std::to_string(HIP_VERSION_MAJOR);
  return {SharedLibrary(host, "hiprtc", {"libhiprtc.so." + major, "libamdhip64.so." + major},
                        "hiprtcVersion"),
          "hiprtc",
          "Code",
          {std::string("--offload-arch=") + properties_of(device).gcnArchName, "-ffp-contract=off",
           "-fno-gpu-flush-denormals-to-zero", "-fhip-fp32-correctly-rounded-divide-sqrt"}};
}

Code load_module(void*& module, const void* binary) {
  return clear_last_error(hipModuleLoadData(reinterpret_cast<hipModule_t*>(&module), binary));
}

Code find_kernel(void*& kernel, void* module, const char* name) {
  return clear_last_error(hipModuleGetFunction(reinterpret_cast<hipFunction_t*>(&kernel),
                                               static_cast<hipModule_t>(module), name));
}

void unload_module(void* module) { GPU_CHECK(ModuleUnload, static_cast<hipModule_t>(module)); }

void launch_kernel(NativeStream stream, void* kernel, unsigned blocks, unsigned threads,
                   void** arguments) {
  GPU_CHECK(ModuleLaunchKernel, static_cast<hipFunction_t>(kernel), blocks, 1, 1, threads, 1, 1, 0,
            stream, arguments, nullptr);
}

}  // namespace yoke::gpu::vendor
