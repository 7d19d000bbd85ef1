#include "level_zero/program.hpp"

#include <bit>

namespace yoke::level_zero {
namespace {

// Intel's driver calls this ZE_MODULE_FORMAT_OCLC. It is in no header, and no extension announces
// it.
ze_module_format_t source_format() { return std::bit_cast<ze_module_format_t>(3U); }

// A driver that gives no binary costs later processes only time.
void save_binary(ze_module_handle_t module, const YokeSource& source) {
  std::size_t size = 0;
  if (zeModuleGetNativeBinary(module, &size, nullptr) != ZE_RESULT_SUCCESS || size == 0) return;
  std::vector<std::uint8_t> binary(size);
  if (zeModuleGetNativeBinary(module, &size, binary.data()) != ZE_RESULT_SUCCESS) return;
  source.save(source.context, binary.data(), size);
}

}  // namespace

void Program::create_kernel(const YokeSource& source) {
  auto description = typed<ze_kernel_desc_t>(ZE_STRUCTURE_TYPE_KERNEL_DESC);
  description.pKernelName = source.kernel;
  ze_kernel_handle_t kernel = nullptr;
  const ze_result_t result = zeKernelCreate(module_.get(), &description, &kernel);
  if (result == ZE_RESULT_ERROR_INVALID_KERNEL_NAME) {
    throw plugin::Failure(YOKE_INVALID_ARGUMENT,
                          "the source has no kernel \"" + std::string(source.kernel) + '"');
  }
  check(result, "zeKernelCreate");
  kernel_.reset(kernel);
  YOKE_ZE(zeKernelSetGroupSize, kernel, source.group_size, 1, 1);
}

void Program::launch(CommandList& list, const YokeLaunch& task) {
  const ze_group_count_t groups{task.groups, 1, 1};
  list.append([&](ze_command_list_handle_t handle) {
    const std::lock_guard lock(mutex_);
    for (std::uint32_t i = 0; i < task.pointer_count; ++i) {
      YOKE_ZE(zeKernelSetArgumentValue, kernel_.get(), i, sizeof(void*),
              static_cast<const void*>(&task.pointers[i]->address));
    }
    YOKE_ZE(zeKernelSetArgumentValue, kernel_.get(), task.pointer_count, task.parameter_bytes,
            task.parameters);
    YOKE_ZE(zeCommandListAppendLaunchKernel, handle, kernel_.get(), &groups, nullptr, 0, nullptr);
  });
}

std::string Compiler::flags() const {
  return std::string(kWideOffsets) + " -cl-std=CL1.2" +
         (device_.exact_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
}

// The driver reads the source as a C string, so its size counts the NUL.
Build Compiler::build(const std::string& text) const {
  const std::string whole = opencl_c::kProgramPrologue + text;
  return build_module(context_, device_, source_format(), whole.c_str(), whole.size() + 1,
                      flags().c_str());
}

// Only an attempt shows whether the driver takes source text.
void Compiler::require_ability() {
  if (!device_.arithmetic.f32) {
    throw plugin::Failure(YOKE_UNAVAILABLE, "the device lacks f32 subnormals, which programs need");
  }
  std::call_once(probed_, [this] {
    const Build probe = build("kernel void probe(global char* p) { *p = 0; }");
    probe_result_ = probe.result;
    if (probe.result == ZE_RESULT_SUCCESS) zeModuleDestroy(probe.module);
  });
  try {
    check(probe_result_, "the driver compiles no OpenCL C: zeModuleCreate");
  } catch (const plugin::Failure& failure) {
    throw plugin::Failure(YOKE_UNAVAILABLE, failure.what());
  }
}

std::string Compiler::identity() {
  require_ability();
  auto driver = typed<ze_driver_properties_t>(ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES);
  YOKE_ZE(zeDriverGetProperties, device_.driver, &driver);
  const ze_device_properties_t& device = device_.properties;
  return "Level Zero driver " + std::to_string(driver.driverVersion) + "; " +
         std::to_string(device.vendorId) + ':' + std::to_string(device.deviceId) + ' ' +
         device.name + "; " + flags();
}

std::unique_ptr<YokeProgramObject> Compiler::compile(const YokeSource& source) {
  require_ability();
  Build built;
  if (source.binary != nullptr) {
    built = build_module(context_, device_, ZE_MODULE_FORMAT_NATIVE, source.binary,
                         source.binary_bytes, flags().c_str());
  }
  const bool loaded = built.result == ZE_RESULT_SUCCESS;
  if (!loaded) built = build(source.text);
  if (built.result == ZE_RESULT_ERROR_MODULE_BUILD_FAILURE) {
    throw plugin::Failure(YOKE_INVALID_ARGUMENT, built.log);
  }
  check(built.result, "zeModuleCreate");
  auto program = std::make_unique<YokeProgramObject>(built.module);
  program->create_kernel(source);
  if (!loaded && source.save != nullptr) save_binary(built.module, source);
  return program;
}

}  // namespace yoke::level_zero
