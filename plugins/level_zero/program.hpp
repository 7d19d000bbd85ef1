// A kernel that the driver compiles from the host's OpenCL C, for the program hooks.
#pragma once

#include "level_zero/kernels.hpp"

namespace yoke::level_zero {

// Any thread may call this.
class Program {
 public:
  // Takes the module over.
  explicit Program(ze_module_handle_t module) : module_(module, zeModuleDestroy) {}

  void create_kernel(const YokeSource& source);
  void launch(CommandList& list, const YokeLaunch& task);

 private:
  template <class Handle>
  using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, ze_result_t (*)(Handle)>;

  Owned<ze_module_handle_t> module_;
  Owned<ze_kernel_handle_t> kernel_{nullptr, zeKernelDestroy};
  // The kernel's arguments are shared state, from setting them until it is appended.
  std::mutex mutex_;
};

// Any thread may call this. Its methods throw YOKE_UNAVAILABLE if the driver takes no OpenCL C, or
// if the device lacks f32 subnormals.
class Compiler {
 public:
  Compiler(ze_context_handle_t context, const Device& device)
      : context_(context), device_(device) {}

  std::string identity();
  std::unique_ptr<YokeProgramObject> compile(const YokeSource& source);

 private:
  void require_ability();
  std::string flags() const;
  Build build(const std::string& text) const;

  ze_context_handle_t context_;
  const Device& device_;
  std::once_flag probed_;
  ze_result_t probe_result_ = ZE_RESULT_SUCCESS;
};

}  // namespace yoke::level_zero

struct YokeProgramObject : yoke::level_zero::Program {
  using Program::Program;
};
