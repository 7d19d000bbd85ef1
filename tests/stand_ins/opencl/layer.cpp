// A layer for the ICD loader's OPENCL_LAYERS, which makes any runtime as strict as the
// specification. It ends the process if an object other than an event is released while a command
// waits for a user event that is unset, or if a buffer over SVM doesn't start where its allocation
// does. It can also give the device a GPU's answers:
//
//   STAND_IN_CL_VENDOR       khronos, nvidia or amd: whose queries give the address c1:03.2
//   STAND_IN_CL_MEMORY_MIB   how much clSVMAlloc gives in all
//   STAND_IN_CL_WITHOUT      subnormals, compiler or fine_grain
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>

namespace {

cl_icd_dispatch next;
cl_icd_dispatch own;

struct State {
  std::mutex mutex;
  std::set<cl_event> unset;
  std::set<cl_event> awaited;  // These are the unset user events that a command waits for.
  std::map<void*, std::size_t> allocations;
  std::map<std::string, int> releases;
};

State& state() {
  static auto* const instance = new State;
  return *instance;
}

std::string variable(const char* name) {
  const char* text = std::getenv(name);
  return text != nullptr ? text : "";
}

// ---- User events ----

cl_event create_user_event(cl_context context, cl_int* code) {
  cl_event event = next.clCreateUserEvent(context, code);
  const std::lock_guard lock(state().mutex);
  state().unset.insert(event);
  return event;
}

// What the event lets go may lead to a release before the runtime's call has returned.
cl_int set_user_event(cl_event event, cl_int status) {
  {
    const std::lock_guard lock(state().mutex);
    state().unset.erase(event);
    state().awaited.erase(event);
  }
  return next.clSetUserEventStatus(event, status);
}

void note_waits(cl_uint count, const cl_event* events) {
  const std::lock_guard lock(state().mutex);
  for (cl_event event : std::span(events, count)) {
    if (state().unset.contains(event)) state().awaited.insert(event);
  }
}

void note_release(const char* function) {
  const std::lock_guard lock(state().mutex);
  ++state().releases[function];
  if (state().awaited.empty()) return;
  std::fprintf(stderr, "strict OpenCL: %s while a command waits for a user event\n", function);
  std::abort();
}

// ---- Memory ----

void* allocate(cl_context context, cl_svm_mem_flags flags, std::size_t bytes, cl_uint alignment) {
  const std::string limit = variable("STAND_IN_CL_MEMORY_MIB");
  const std::lock_guard lock(state().mutex);
  std::size_t total = bytes;
  for (const auto& [address, size] : state().allocations) total += size;
  if (!limit.empty() && total > std::stoull(limit) << 20) return nullptr;
  void* address = next.clSVMAlloc(context, flags, bytes, alignment);
  if (address != nullptr) state().allocations[address] = bytes;
  return address;
}

void release_memory(cl_context context, void* address) {
  note_release("clSVMFree");
  {
    const std::lock_guard lock(state().mutex);
    state().allocations.erase(address);
  }
  next.clSVMFree(context, address);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host,
                     cl_int* code) {
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) {
    const std::lock_guard lock(state().mutex);
    for (const auto& [address, size] : state().allocations) {
      const auto offset =
          reinterpret_cast<std::uintptr_t>(host) - reinterpret_cast<std::uintptr_t>(address);
      if (offset >= size || (offset == 0 && bytes <= size)) continue;
      std::fputs("strict OpenCL: a buffer over SVM is not over its allocation\n", stderr);
      std::abort();
    }
  }
  return next.clCreateBuffer(context, flags, bytes, host, code);
}

// ---- Vendors' queries ----

template <class Value>
std::string bytes_of(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// The result is empty where the real runtime is to answer.
std::string vendors_answer(cl_device_info name) {
  const std::string lacks = variable("STAND_IN_CL_WITHOUT");
  if (lacks == "compiler" && name == CL_DEVICE_COMPILER_AVAILABLE)
    return bytes_of(cl_bool{CL_FALSE});
  if (lacks == "subnormals" && name == CL_DEVICE_SINGLE_FP_CONFIG) {
    return bytes_of(cl_device_fp_config{CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST});
  }
  if (lacks == "fine_grain" && name == CL_DEVICE_SVM_CAPABILITIES) {
    return bytes_of(cl_device_svm_capabilities{CL_DEVICE_SVM_COARSE_GRAIN_BUFFER});
  }
  const std::string vendor = variable("STAND_IN_CL_VENDOR");
  const auto extensions = [](const std::string& names) { return names + '\0'; };
  if (vendor == "khronos") {
    switch (name) {
      case CL_DEVICE_EXTENSIONS: return extensions("cl_khr_device_uuid cl_khr_pci_bus_info");
      case CL_DEVICE_UUID_KHR: return "0123456789abcdef";
      case 0x410F: return bytes_of(std::array<cl_uint, 4>{0x10005, 0xc1, 3, 2});
      default: break;
    }
  } else if (vendor == "nvidia") {
    switch (name) {
      case CL_DEVICE_EXTENSIONS: return extensions("cl_nv_device_attribute_query");
      case 0x4008: return bytes_of(cl_uint{0xc1});
      case 0x4009: return bytes_of(cl_uint{3 << 3 | 2});
      case 0x400A: return bytes_of(cl_uint{6});
      default: break;
    }
  } else if (vendor == "amd") {
    if (name == CL_DEVICE_EXTENSIONS) return extensions("cl_amd_device_attribute_query");
    if (name == CL_DEVICE_TOPOLOGY_AMD) {
      return bytes_of(cl_uint{1}) + std::string(17, '\0') + "\xc1\x03\x02";
    }
  }
  return "";
}

cl_int give(const std::string& answer, std::size_t room, void* value, std::size_t* size) {
  if (value != nullptr && room < answer.size()) return CL_INVALID_VALUE;
  if (value != nullptr) answer.copy(static_cast<char*>(value), answer.size());
  if (size != nullptr) *size = answer.size();
  return CL_SUCCESS;
}

cl_int get_device_info(cl_device_id device, cl_device_info name, std::size_t room, void* value,
                       std::size_t* size) {
  const std::string answer = vendors_answer(name);
  if (answer.empty()) return next.clGetDeviceInfo(device, name, room, value, size);
  return give(answer, room, value, size);
}

}  // namespace

#define WATCH_RELEASE(function)    \
  own.function = [](auto object) { \
    note_release(#function);       \
    return next.function(object);  \
  }

#define WATCH_WAITS(function)                                                     \
  own.function = [](cl_command_queue queue, cl_uint count, const cl_event* waits, \
                    cl_event* event) {                                            \
    note_waits(count, waits);                                                     \
    return next.function(queue, count, waits, event);                             \
  }

#pragma GCC visibility push(default)
extern "C" {

// For tests: how often that function has released something, and how many user events hold up work.
int stand_in_releases(const char* function) {
  const std::lock_guard lock(state().mutex);
  return state().releases[function];
}

int stand_in_awaited_user_events() {
  const std::lock_guard lock(state().mutex);
  return static_cast<int>(state().awaited.size());
}

cl_int clGetLayerInfo(cl_layer_info param_name, std::size_t param_value_size, void* param_value,
                      std::size_t* param_value_size_ret) {
  if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return give(bytes_of(cl_layer_api_version{CL_LAYER_API_VERSION_100}), param_value_size,
              param_value, param_value_size_ret);
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                   cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
  *num_entries_ret = std::min<cl_uint>(num_entries, sizeof own / sizeof(void*));
  std::memcpy(&next, target_dispatch, *num_entries_ret * sizeof(void*));
  own = next;
  own.clCreateUserEvent = create_user_event;
  own.clSetUserEventStatus = set_user_event;
  own.clSVMAlloc = allocate;
  own.clSVMFree = release_memory;
  own.clCreateBuffer = create_buffer;
  own.clGetDeviceInfo = get_device_info;
  WATCH_WAITS(clEnqueueBarrierWithWaitList);
  WATCH_WAITS(clEnqueueMarkerWithWaitList);
  WATCH_RELEASE(clReleaseContext);
  WATCH_RELEASE(clReleaseDevice);
  WATCH_RELEASE(clReleaseCommandQueue);
  WATCH_RELEASE(clReleaseMemObject);
  WATCH_RELEASE(clReleaseProgram);
  WATCH_RELEASE(clReleaseKernel);
  WATCH_RELEASE(clReleaseSampler);
  *layer_dispatch_ret = &own;
  return CL_SUCCESS;
}
}
#pragma GCC visibility pop
