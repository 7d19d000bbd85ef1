#include "level_zero/kernels.hpp"

extern "C" {
extern const unsigned char yoke_kernels_with_f64[];
extern const std::size_t yoke_kernels_with_f64_size;
extern const unsigned char yoke_kernels_without_f64[];
extern const std::size_t yoke_kernels_without_f64_size;
}

namespace yoke::level_zero {
namespace {

std::string take_text(ze_module_build_log_handle_t log) {
  if (log == nullptr) return "";
  std::size_t size = 0;
  zeModuleBuildLogGetString(log, &size, nullptr);
  std::string text(size, '\0');
  zeModuleBuildLogGetString(log, &size, text.data());
  zeModuleBuildLogDestroy(log);
  return text.substr(0, text.find('\0'));
}

}  // namespace

Build build_module(ze_context_handle_t context, const Device& device, ze_module_format_t format,
                   const void* input, std::size_t bytes, const char* flags) {
  auto description = typed<ze_module_desc_t>(ZE_STRUCTURE_TYPE_MODULE_DESC);
  description.format = format;
  description.pInputModule = static_cast<const std::uint8_t*>(input);
  description.inputSize = bytes;
  description.pBuildFlags = flags;
  Build build;
  ze_module_build_log_handle_t log = nullptr;
  build.result = zeModuleCreate(context, device.handle, &description, &build.module, &log);
  build.log = take_text(log);
  return build;
}

ze_module_handle_t Kernels::create_module() {
  const bool f64 = device_.arithmetic.f64;
  const Build build =
      build_module(context_, device_, ZE_MODULE_FORMAT_IL_SPIRV,
                   f64 ? yoke_kernels_with_f64 : yoke_kernels_without_f64,
                   f64 ? yoke_kernels_with_f64_size : yoke_kernels_without_f64_size, kWideOffsets);
  if (build.result != ZE_RESULT_SUCCESS && !build.log.empty())
    host_.log(YOKE_LOG_WARNING, build.log);
  check(build.result, "zeModuleCreate");
  return build.module;
}

void Kernels::create_kernels() {
  ze_module_handle_t module = create_module();
  for (const std::string& name : opencl_c::kernel_names(device_.arithmetic.f64)) {
    auto description = typed<ze_kernel_desc_t>(ZE_STRUCTURE_TYPE_KERNEL_DESC);
    description.pKernelName = name.c_str();
    Kernel kernel{};
    YOKE_ZE(zeKernelCreate, module, &description, &kernel.handle);
    std::uint32_t y = 1;
    std::uint32_t z = 1;
    YOKE_ZE(zeKernelSuggestGroupSize, kernel.handle, opencl_c::kPreferredGroupSize, 1, 1,
            &kernel.group_size, &y, &z);
    YOKE_ZE(zeKernelSetGroupSize, kernel.handle, kernel.group_size, 1, 1);
    kernels_[name] = kernel;
  }
}

bool Kernels::load() {
  std::call_once(built_, [&] {
    try {
      create_kernels();
    } catch (const plugin::Failure& failure) {
      kernels_.clear();
      host_.log(YOKE_LOG_WARNING,
                std::string(device_.properties.name) +
                    " gets no kernels, so the host will compute: " + failure.what());
    }
  });
  return !kernels_.empty();
}

void Kernels::launch(CommandList& list, const opencl_c::Launch& launch) {
  const Kernel& kernel = kernels_.at(launch.kernel);
  const ze_group_count_t groups{launch.groups(kernel.group_size), 1, 1};
  list.append([&](ze_command_list_handle_t handle) {
    const std::lock_guard lock(mutex_);
    std::uint32_t index = 0;
    for (const void* pointer : launch.pointers) {
      YOKE_ZE(zeKernelSetArgumentValue, kernel.handle, index++, sizeof pointer, &pointer);
    }
    for (const std::uint64_t number : launch.numbers) {
      YOKE_ZE(zeKernelSetArgumentValue, kernel.handle, index++, sizeof number, &number);
    }
    YOKE_ZE(zeCommandListAppendLaunchKernel, handle, kernel.handle, &groups, nullptr, 0, nullptr);
  });
}

}  // namespace yoke::level_zero
