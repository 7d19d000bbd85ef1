// The embedded SPIR-V, loaded on one device.
#pragma once

#include <yoke/plugin.hpp>

#include <map>

#include "level_zero/command_list.hpp"
#include "level_zero/discovery.hpp"

namespace yoke::level_zero {

// Without this build flag, a driver may compute offsets in 32 bits.
constexpr const char* kWideOffsets = "-ze-opt-greater-than-4GB-buffer-required";

struct Build {
  ze_result_t result = ZE_RESULT_ERROR_UNINITIALIZED;
  ze_module_handle_t module = nullptr;  // The caller owns it, if the build succeeded.
  std::string log;
};

Build build_module(ze_context_handle_t context, const Device& device, ze_module_format_t format,
                   const void* input, std::size_t bytes, const char* flags);

// Any thread may call this.
class Kernels {
 public:
  Kernels(ze_context_handle_t context, const Device& device, const plugin::Host& host)
      : context_(context), device_(device), host_(host) {}

  // Builds the module on the first call, and returns false if the driver can't.
  bool load();
  // The kernels must be loaded.
  void launch(CommandList& list, const opencl_c::Launch& launch);

 private:
  struct Kernel {
    ze_kernel_handle_t handle;
    std::uint32_t group_size;
  };

  ze_module_handle_t create_module();
  void create_kernels();

  ze_context_handle_t context_;
  const Device& device_;
  plugin::Host host_;
  std::once_flag built_;
  std::map<std::string, Kernel> kernels_;
  // A kernel's arguments are shared state, from setting them until it is appended.
  std::mutex mutex_;
};

}  // namespace yoke::level_zero
