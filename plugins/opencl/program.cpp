#include "opencl/program.hpp"

#include <array>
#include <cctype>

namespace yoke::opencl {
namespace {

void require_programs(const Device& device) {
  if (!device.has_compiler) {
    throw plugin::Failure(YOKE_UNAVAILABLE, device.name + " has no compiler");
  }
  if (!device.arithmetic.f32) {
    throw plugin::Failure(YOKE_UNAVAILABLE,
                          device.name + " lacks f32 subnormals, which programs need");
  }
}

// Some compilers write their warnings to the program's stderr, so there are none.
std::string options_for(const Device& device) {
  std::string options = "-w -cl-std=CL1.2";
  if (device.exact_division) options += " -cl-fp32-correctly-rounded-divide-sqrt";
  return options;
}

// Makes the kernel return at once from a launch in two dimensions. The result doesn't compile
// unless such a statement is in effect, as when the kernel's name and body come from different
// macros.
std::string with_early_return(std::string text, const std::string& kernel) {
  for (std::size_t at = text.find(kernel, 1); at != std::string::npos;
       at = text.find(kernel, at + 1)) {
    // A definition has a space, the name, one pair of parentheses and a brace.
    const std::size_t open = at + kernel.size();
    const std::size_t close = text.find_first_of("()", open + 1);
    if (std::isspace(static_cast<unsigned char>(text[at - 1])) == 0 || text[open] != '(' ||
        close == std::string::npos || text[close] != ')') {
      continue;
    }
    const std::size_t body = text.find_first_not_of(" \n", close + 1);
    if (body == std::string::npos || text[body] != '{') continue;
    text.insert(body + 1, "if (get_work_dim() != 1 + 0 * __COUNTER__) return;");
  }
  return text + "\n#if __COUNTER__ == 0\n#error\n#endif\n";
}

}  // namespace

std::string compiler_identity(const Device& device) {
  require_programs(device);
  return text_from(clGetPlatformInfo, device.platform, CL_PLATFORM_VERSION) + "; " +
         text_from(clGetDeviceInfo, device.id, CL_DRIVER_VERSION) + "; " +
         text_from(clGetDeviceInfo, device.id, CL_DEVICE_VERSION) + "; " + device.name + "; " +
         options_for(device);
}

Program::Program(Context& context, const YokeSource& source)
    : context_(context), group_size_(source.group_size) {
  require_programs(context.device());
  if (source.binary != nullptr && load(source)) return;
  if (source.save != nullptr && compile_ahead_for_pocl(source)) return;
  compile(source);
  if (source.save != nullptr) save(source);
}

bool Program::load(const YokeSource& source) try {
  const Device& device = context_.device();
  const auto* bytes = static_cast<const unsigned char*>(source.binary);
  const std::size_t size = source.binary_bytes;
  program_.reset(YOKE_CL_CREATE(clCreateProgramWithBinary, context_.get(), 1, &device.id, &size,
                                &bytes, nullptr));
  YOKE_CL(clBuildProgram, program_.get(), 1, &device.id, options_for(device).c_str(), nullptr,
          nullptr);
  create_kernel(source);
  return true;
} catch (const plugin::Failure&) {
  return false;
}

void Program::compile(const YokeSource& source) {
  const cl_int code = build(source.text);
  if (code == CL_BUILD_PROGRAM_FAILURE) {
    throw plugin::Failure(YOKE_INVALID_ARGUMENT,
                          text_from(clGetProgramBuildInfo, program_.get(), context_.device().id,
                                    CL_PROGRAM_BUILD_LOG));
  }
  check(code, "clBuildProgram");
  create_kernel(source);
}

// PoCL generates machine code at the first launch, for that group size, and a binary has only the
// code that exists when it is taken. So a launch that does nothing comes first. That is left to
// groups of one item, since a return before a barrier slows PoCL's larger groups.
bool Program::compile_ahead_for_pocl(const YokeSource& source) {
  if (!context_.device().is_pocl || group_size_ != 1) return false;
  // PoCL miscounts its references if it makes a binary of a kernel that another thread is running.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  if (build(with_early_return(source.text, source.kernel)) != CL_SUCCESS) return false;
  create_kernel(source);
  cl_uint count = 0;
  YOKE_CL(clGetKernelInfo, kernel_.get(), CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr);
  for (cl_uint i = 0; i + 1 < count; ++i) clSetKernelArgSVMPointer(kernel_.get(), i, nullptr);
  // No query gives the size of the struct.
  const std::array<std::uint64_t, YOKE_MOST_PARAMETER_BYTES / 8> zeros{};
  std::size_t bytes = sizeof zeros;
  while (bytes != 0 && clSetKernelArg(kernel_.get(), count - 1, bytes, &zeros) != CL_SUCCESS) {
    bytes -= 8;
  }
  const std::array<std::size_t, 2> one = {1, 1};
  context_.submit(nullptr, [&](cl_command_queue queue, cl_event* event) {
    YOKE_CL(clEnqueueNDRangeKernel, queue, kernel_.get(), 2, nullptr, one.data(), one.data(), 0,
            nullptr, event);
  });
  save(source);
  return true;
}

cl_int Program::build(const std::string& text) {
  const Device& device = context_.device();
  std::array<const char*, 2> parts = {opencl_c::kProgramPrologue, text.c_str()};
  program_.reset(
      YOKE_CL_CREATE(clCreateProgramWithSource, context_.get(), 2, parts.data(), nullptr));
  const auto build_with = [&](const std::string& options) {
    return clBuildProgram(program_.get(), 1, &device.id, options.c_str(), nullptr, nullptr);
  };
  if (device.is_pocl) {
    // Its Clang writes a count of errors to stderr unless it gets this option, which PoCL passes on
    // only as part of a definition.
    const cl_int code = build_with(options_for(device) + " -DYOKE_QUIET\t-fno-caret-diagnostics");
    if (code != CL_INVALID_BUILD_OPTIONS) return code;
  }
  return build_with(options_for(device));
}

void Program::create_kernel(const YokeSource& source) {
  cl_int code = CL_SUCCESS;
  kernel_.reset(clCreateKernel(program_.get(), source.kernel, &code));
  if (code == CL_INVALID_KERNEL_NAME) {
    throw plugin::Failure(YOKE_INVALID_ARGUMENT,
                          "the source has no kernel \"" + std::string(source.kernel) + '"');
  }
  check(code, "clCreateKernel");
}

// A driver that gives no binary costs later processes only time.
void Program::save(const YokeSource& source) const {
  std::size_t size = 0;
  clGetProgramInfo(program_.get(), CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  if (size == 0) return;
  std::vector<unsigned char> binary(size);
  unsigned char* bytes = binary.data();
  if (clGetProgramInfo(program_.get(), CL_PROGRAM_BINARIES, sizeof bytes,
                       static_cast<void*>(&bytes), nullptr) == CL_SUCCESS) {
    source.save(source.context, bytes, size);
  }
}

void Program::launch(cl_command_queue queue, const YokeLaunch& task) {
  const std::size_t items = group_size_ * task.groups;
  context_.submit(queue, [&](cl_command_queue target, cl_event* event) {
    const std::lock_guard lock(mutex_);
    for (cl_uint i = 0; i < task.pointer_count; ++i) {
      YOKE_CL(clSetKernelArgSVMPointer, kernel_.get(), i, task.pointers[i]->address);
    }
    YOKE_CL(clSetKernelArg, kernel_.get(), task.pointer_count, task.parameter_bytes,
            task.parameters);
    YOKE_CL(clEnqueueNDRangeKernel, target, kernel_.get(), 1, nullptr, &items, &group_size_, 0,
            nullptr, event);
  });
}

}  // namespace yoke::opencl
