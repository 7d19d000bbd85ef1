// Modules and kernels. What runs is the SPIR-V or the source that the caller gave, compiled for the
// host.
#include "modules.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <sstream>
#include <utility>

#include "engine/grid.hpp"
#include "memory.hpp"
#include "source.hpp"
#include "spirv.hpp"

namespace stand_in::level_zero {
namespace {

using std::uint32_t;
using std::uint64_t;

constexpr uint32_t kSourceFormat = 3;
// The native binary of a module from source is this, a line of options, and then that source.
constexpr std::string_view kNativeMark = "stand-in native binary:";
constexpr std::size_t kMostParameters = 80;
using Words = std::array<uint64_t, kMostParameters>;

struct BuildLog {
  using Handle = ze_module_build_log_handle_t;
  std::string text;
};

struct Module {
  using Handle = ze_module_handle_t;
  ze_context_handle_t context = nullptr;
  int device = 0;
  bool has_wide_offsets = false;
  Program program;
  std::unique_ptr<SourceModule> source;
  std::string native_binary;
};

struct Kernel {
  using Handle = ze_kernel_handle_t;
  std::shared_ptr<Module> module;
  std::string name;
  void* code = nullptr;
  std::vector<Parameter> parameters;
  std::mutex busy;
  Words arguments{};
  std::string last_argument;  // This is the struct that a kernel from source takes.
  std::set<uint32_t> given;
  uint32_t group_size = 0;
};

void load_native(Module& module, const std::string& binary) {
  if (!binary.starts_with(kNativeMark)) throw std::runtime_error("not a binary for this device");
  const std::size_t end = binary.find('\n');
  module.source = std::make_unique<SourceModule>(
      binary.substr(end + 1), binary.substr(kNativeMark.size(), end - kNativeMark.size()));
  module.program.kernels = module.source->kernels();
  module.native_binary = binary;
}

void build(Module& module, uint32_t format, const ze_module_desc_t& description) {
  std::string options;
  std::istringstream flags(description.pBuildFlags != nullptr ? description.pBuildFlags : "");
  for (std::string flag; flags >> flag;) {
    if (flag.starts_with("-cl-") && format != ZE_MODULE_FORMAT_IL_SPIRV) {
      options += ' ' + flag;
    } else if (!flag.starts_with("-ze-opt-") && flag != "-g") {
      throw std::runtime_error("the specification has no build flag " + flag);
    }
    module.has_wide_offsets |= flag == "-ze-opt-greater-than-4GB-buffer-required";
  }
  const std::span code(description.pInputModule, description.inputSize);
  if (format == ZE_MODULE_FORMAT_NATIVE) return load_native(module, {code.begin(), code.end()});
  if (format == kSourceFormat) {
    // Intel's compiler takes the last byte for a NUL.
    const std::string text(code.begin(), code.end() - 1);
    return load_native(module, std::string(kNativeMark) + options + '\n' + text);
  }
  module.program = read_spirv(code);
  if (module.program.uses_f64 && !has("f64")) throw std::runtime_error("the device has no f64");
  module.program.library = compile_spirv(code);
}

ze_result_t create_module(ze_context_handle_t context, ze_device_handle_t device,
                          const ze_module_desc_t* description, ze_module_handle_t* handle,
                          ze_module_build_log_handle_t* log_handle) {
  Handles<Context>::get(context);
  require_type(description, ZE_STRUCTURE_TYPE_MODULE_DESC);
  const auto format = std::bit_cast<uint32_t>(description->format);
  if (format > ZE_MODULE_FORMAT_NATIVE && (format != kSourceFormat || !has("source"))) {
    return ZE_RESULT_ERROR_INVALID_ENUMERATION;
  }
  const auto module = std::make_shared<Module>();
  module->context = context;
  module->device = Handles<Device>::get(device)->index;
  const auto log = std::make_shared<BuildLog>();
  if (log_handle != nullptr) *log_handle = Handles<BuildLog>::add(log);
  try {
    build(*module, format, *description);
  } catch (const std::exception& error) {
    log->text = error.what();
    return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
  }
  *handle = Handles<Module>::add(module);
  return ZE_RESULT_SUCCESS;
}

void get_native_binary(ze_module_handle_t handle, std::size_t* size, std::uint8_t* bytes) {
  const auto module = Handles<Module>::get(handle);
  *size = module->native_binary.size();
  if (bytes != nullptr) std::ranges::copy(module->native_binary, bytes);
}

void read_log(ze_module_build_log_handle_t handle, std::size_t* size, char* text) {
  const auto log = Handles<BuildLog>::get(handle);
  if (text != nullptr) std::memcpy(text, log->text.c_str(), std::min(*size, log->text.size() + 1));
  *size = log->text.size() + 1;
}

void create_kernel(ze_module_handle_t module, const ze_kernel_desc_t* description,
                   ze_kernel_handle_t* handle) {
  require_type(description, ZE_STRUCTURE_TYPE_KERNEL_DESC);
  const auto kernel = std::make_shared<Kernel>();
  kernel->module = Handles<Module>::get(module);
  const Program& program = kernel->module->program;
  const auto found = program.kernels.find(description->pKernelName);
  require(found != program.kernels.end(), ZE_RESULT_ERROR_INVALID_KERNEL_NAME, "no such kernel");
  kernel->parameters = found->second;
  kernel->name = found->first;
  if (program.library != nullptr) kernel->code = dlsym(program.library, description->pKernelName);
  require((kernel->code != nullptr || kernel->module->source) &&
              kernel->parameters.size() <= kMostParameters,
          ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, "the stand-in can't call that kernel");
  *handle = Handles<Kernel>::add(kernel);
}

void suggest_group_size(ze_kernel_handle_t handle, uint32_t all_x, uint32_t /*all_y*/,
                        uint32_t /*all_z*/, uint32_t* x, uint32_t* y, uint32_t* z) {
  Handles<Kernel>::get(handle);
  *x = std::gcd(all_x, kLargestGroup);
  *y = *z = 1;
}

void set_group_size(ze_kernel_handle_t handle, uint32_t x, uint32_t y, uint32_t z) {
  const auto kernel = Handles<Kernel>::get(handle);
  const Exclusive exclusive(kernel->busy);
  require(x != 0 && x <= kLargestGroup && y == 1 && z == 1,
          ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION, "the device has no such group");
  kernel->group_size = x;
}

void set_argument(ze_kernel_handle_t handle, uint32_t index, std::size_t bytes, const void* value) {
  const auto kernel = Handles<Kernel>::get(handle);
  const Exclusive exclusive(kernel->busy);
  require(index < kernel->parameters.size(), ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX,
          "the kernel has no such parameter");
  if (kernel->parameters[index].bytes == 0) {
    kernel->last_argument.assign(static_cast<const char*>(value), bytes);
    kernel->given.insert(index);
    return;
  }
  require(bytes == kernel->parameters[index].bytes, ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE,
          "the parameter has another size");
  kernel->arguments[index] = 0;
  if (value != nullptr) std::memcpy(&kernel->arguments[index], value, bytes);
  kernel->given.insert(index);
}

template <std::size_t>
using Word = uint64_t;

// On x86-64 and AArch64 every integer and pointer takes one word, and the caller removes those that
// the function didn't want.
template <std::size_t... Index>
void call(void* code, const uint64_t* words, std::index_sequence<Index...> /*indices*/) {
  reinterpret_cast<void (*)(Word<Index>...)>(code)(words[Index]...);
}

const void* as_pointer(uint64_t word) {
  const void* pointer = nullptr;
  std::memcpy(&pointer, &word, sizeof pointer);
  return pointer;
}

void run(const Kernel& kernel, Words words, const std::string& last_argument, uint32_t groups,
         uint32_t group_size) {
  const Module& module = *kernel.module;
  std::vector<Span> spans;
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    if (!kernel.parameters[i].is_pointer || words[i] == 0) continue;
    const Span& span =
        spans.emplace_back(engine().memory.reach(module.device, as_pointer(words[i]), 1));
    if (span.region->bytes >> 32 != 0 && !module.has_wide_offsets) {
      throw Refusal{Reason::illegal_address, "the module was built for buffers under 4 GB"};
    }
    words[i] = reinterpret_cast<std::uintptr_t>(span.data());
  }
  if (module.source) {
    module.source->run(kernel.name, std::span(words).first(kernel.parameters.size() - 1),
                       last_argument, groups, group_size);
  } else {
    const auto enter = reinterpret_cast<void (*)(uint64_t, uint64_t)>(
        dlsym(module.program.library, "stand_in_enter_work_item"));
    run_grid(groups, group_size, [&](uint64_t group, uint64_t item) {
      enter(group * group_size + item, uint64_t{groups} * group_size);
      call(kernel.code, words.data(), std::make_index_sequence<kMostParameters>());
    });
  }
  for (const Span& span : spans) span.data();
}

}  // namespace

Streams::Work prepare_launch(ze_kernel_handle_t handle, ze_context_handle_t context, int device,
                             const ze_group_count_t& groups) {
  const auto kernel = Handles<Kernel>::get(handle);
  const Exclusive exclusive(kernel->busy);
  require(kernel->module->context == context && kernel->module->device == device,
          "the kernel's module is for another device or context");
  require(kernel->given.size() == kernel->parameters.size(), "an argument was never set");
  require(kernel->group_size != 0, ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION,
          "the group size was never set");
  require(groups.groupCountX != 0 && groups.groupCountY == 1 && groups.groupCountZ == 1,
          ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION, "the device has no such grid");
  for (std::size_t i = 0; i < kernel->parameters.size(); ++i) {
    if (kernel->parameters[i].is_pointer)
      require_context(as_pointer(kernel->arguments[i]), context);
  }
  return
      [kernel, words = kernel->arguments, last = kernel->last_argument, count = groups.groupCountX,
       size = kernel->group_size] { run(*kernel, words, last, count, size); };
}

STAND_IN_TABLE(Module, ze_module_dditable_t) {
  STAND_IN_ENTRY(Module, Create, create_module);
  STAND_IN_ENTRY(Module, GetNativeBinary, get_native_binary);
  STAND_IN_ENTRY(Module, Destroy, Handles<Module>::remove);
}

STAND_IN_TABLE(ModuleBuildLog, ze_module_build_log_dditable_t) {
  STAND_IN_ENTRY(ModuleBuildLog, GetString, read_log);
  STAND_IN_ENTRY(ModuleBuildLog, Destroy, Handles<BuildLog>::remove);
}

STAND_IN_TABLE(Kernel, ze_kernel_dditable_t) {
  STAND_IN_ENTRY(Kernel, Create, create_kernel);
  STAND_IN_ENTRY(Kernel, Destroy, Handles<Kernel>::remove);
  STAND_IN_ENTRY(Kernel, SuggestGroupSize, suggest_group_size);
  STAND_IN_ENTRY(Kernel, SetGroupSize, set_group_size);
  STAND_IN_ENTRY(Kernel, SetArgumentValue, set_argument);
}

}  // namespace stand_in::level_zero
