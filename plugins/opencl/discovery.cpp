#include "opencl/discovery.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <sstream>

namespace yoke::opencl {
namespace {

// Zero if the device doesn't know the question, as older ones don't.
template <class Value>
Value property(cl_device_id device, cl_device_info name) {
  Value value{};
  const bool known = clGetDeviceInfo(device, name, sizeof value, &value, nullptr) == CL_SUCCESS;
  return known ? value : Value{};
}

bool has_extension(cl_device_id device, const std::string& name) {
  std::istringstream all(text_from(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS));
  for (std::string word; all >> word;) {
    if (word == name) return true;
  }
  return false;
}

std::string identity_of(cl_platform_id platform, cl_device_id device) {
  std::array<char, 32> text{};
  if (has_extension(device, "cl_khr_device_uuid")) {
    std::string uuid;
    for (const cl_uchar byte :
         property<std::array<cl_uchar, CL_UUID_SIZE_KHR>>(device, CL_DEVICE_UUID_KHR)) {
      std::snprintf(text.data(), text.size(), "%02x", byte);
      uuid += text.data();
    }
    return uuid;
  }
#ifdef CL_DEVICE_PCI_BUS_INFO_KHR
  if (has_extension(device, "cl_khr_pci_bus_info")) {
    const auto pci = property<cl_device_pci_bus_info_khr>(device, CL_DEVICE_PCI_BUS_INFO_KHR);
    std::snprintf(text.data(), text.size(), "%04x:%02x:%02x.%x", pci.pci_domain, pci.pci_bus,
                  pci.pci_device, pci.pci_function);
    return text.data();
  }
#endif
  // Short enough to leave room for a number.
  return (text_from(clGetPlatformInfo, platform, CL_PLATFORM_NAME) + "/" +
          text_from(clGetDeviceInfo, device, CL_DEVICE_NAME))
      .substr(0, 120);
}

opencl_c::Arithmetic arithmetic_of(cl_device_id device) {
  constexpr cl_device_fp_config kExact = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  const auto single = property<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
  const auto twice = property<cl_device_fp_config>(device, CL_DEVICE_DOUBLE_FP_CONFIG);
  // The embedded profile lets f64 division be inexact.
  const bool full = text_from(clGetDeviceInfo, device, CL_DEVICE_PROFILE) == "FULL_PROFILE";
  return {.f32 = (single & kExact) == kExact,
          .f64 = (twice & kExact) == kExact && full && has_extension(device, "cl_khr_fp64"),
          .f32_division = (single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0};
}

// Why Yoke can't use the device, or null.
const char* obstacle(cl_device_id device) {
  const auto memory = property<cl_device_svm_capabilities>(device, CL_DEVICE_SVM_CAPABILITIES);
  if ((memory & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) == 0) return "has no shared virtual memory";
  if (property<cl_bool>(device, CL_DEVICE_AVAILABLE) == CL_FALSE) return "is not available";
  if (property<cl_bool>(device, CL_DEVICE_ENDIAN_LITTLE) == CL_FALSE) return "is big-endian";
  return nullptr;
}

// One broken platform doesn't hide the others.
std::vector<cl_device_id> devices_of(cl_platform_id platform, std::vector<std::string>& left_out) {
  try {
    cl_uint count = 0;
    const cl_int code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (code == CL_DEVICE_NOT_FOUND) return {};
    check(code, "clGetDeviceIDs");
    std::vector<cl_device_id> devices(count);
    YOKE_CL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
    return devices;
  } catch (const plugin::Failure& failure) {
    left_out.push_back(text_from(clGetPlatformInfo, platform, CL_PLATFORM_NAME) + ": " +
                       failure.what());
    return {};
  }
}

}  // namespace

std::vector<Device> find_devices(const plugin::Host& host) {
  cl_uint count = 0;
  const cl_int code = clGetPlatformIDs(0, nullptr, &count);
  check(code,
        code == CL_PLATFORM_NOT_FOUND_KHR ? "no driver: clGetPlatformIDs" : "clGetPlatformIDs");
  std::vector<cl_platform_id> platforms(count);
  if (count != 0) YOKE_CL(clGetPlatformIDs, count, platforms.data(), nullptr);

  std::vector<Device> devices;
  std::vector<std::string> left_out;
  std::map<std::string, int> seen;
  for (const cl_platform_id platform : platforms) {
    for (const cl_device_id id : devices_of(platform, left_out)) {
      const std::string name = text_from(clGetDeviceInfo, id, CL_DEVICE_NAME);
      if (const char* reason = obstacle(id)) {
        left_out.push_back(name + " " + reason);
        continue;
      }
      // Two platforms may offer one device, and twins may have nothing but their name.
      std::string identity = identity_of(platform, id);
      if (const int earlier = seen[identity]++) identity += '#' + std::to_string(earlier);
      devices.push_back({platform, id, name, identity,
                         (property<cl_device_type>(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0,
                         has_extension(id, "cl_khr_priority_hints"),
                         property<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE), arithmetic_of(id)});
    }
  }
  for (const std::string& reason : left_out) host.log(YOKE_LOG_INFO, "left out: " + reason);
  if (devices.empty() && !left_out.empty()) {
    throw plugin::Failure(YOKE_UNAVAILABLE, "no usable device: " + left_out.front());
  }
  std::stable_partition(devices.begin(), devices.end(),
                        [](const Device& device) { return !device.is_cpu; });
  return devices;
}

}  // namespace yoke::opencl
