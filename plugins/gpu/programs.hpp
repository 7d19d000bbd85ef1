// Kernels that NVRTC or hipRTC compiles at run time.
#pragma once

#include "gpu/runtime.hpp"
#include "gpu/shared_library.hpp"

// A module that is loaded on one device, and its kernel.
struct YokeProgramObject {
  // HIP may read this for as long as the module is loaded. It ends with the NUL that PTX needs.
  std::string binary;
  void* module = nullptr;
  void* kernel = nullptr;
  std::uint32_t group_size = 0;
};

namespace yoke::gpu {

// The vendor's compiler, set up for one device. The two differ in the prefix of their functions.
struct Compiler {
  SharedLibrary library;
  std::string prefix;
  std::string product;  // The end of the name of the function that gives the binary.
  std::vector<std::string> options;

  template <class Signature>
  Signature* function(const std::string& name) const {
    return library.function<Signature>(prefix + name);
  }
  std::string version() const;
  // Throws with the compiler's message.
  std::string compile(const char* source) const;

  using Version = int(int*, int*);
  using GetErrorString = const char*(int);
  using CreateProgram = int(void**, const char*, const char*, int, const char**, const char**);
  using CompileProgram = int(void*, int, const char**);
  using DestroyProgram = int(void**);
  using GetSize = int(void*, std::size_t*);
  using GetBytes = int(void*, char*);
};

// These need the device to be current. Loading and unloading a module may wait for the device.
YokeProgram make_program(const Compiler& compiler, const YokeSource& source);
void launch_program(NativeStream stream, const YokeLaunch& task);
void destroy_program(YokeProgram program);

namespace vendor {

// These create no context. The last throws YOKE_UNAVAILABLE if no compiler here suits the device.
void describe_programs(int device, YokeDeviceInfo& info);
int driver_version();
Compiler open_compiler(const plugin::Host& host, int device);

// The results of these two don't stay as the thread's last error. After `find_kernel`, the first
// launch loads nothing more.
Code load_module(void*& module, const void* binary);
Code find_kernel(void*& kernel, void* module, const char* name);
void unload_module(void* module);
void launch_kernel(NativeStream stream, void* kernel, unsigned blocks, unsigned threads,
                   void** arguments);

}  // namespace vendor
}  // namespace yoke::gpu
