#include "opencl/clblast.hpp"

#include <dlfcn.h>

#include <climits>

namespace yoke::opencl {
namespace {

using std::size_t;

// These constants, and the types of the arguments below, are those of clblast_c.h.
constexpr int kRowMajor = 101;
constexpr int kColumnMajor = 102;
constexpr int kAsItIs = 111;
constexpr int kTransposed = 112;
constexpr int kCrossCorrelation = 151;

size_t element_bytes(YokeType type) { return type == YOKE_F64 ? 8 : 4; }

struct Operand {
  cl_mem buffer = nullptr;  // This is null if CLBlast can't take the operand.
  size_t offset = 0;        // In elements.
};

// CLBlast's kernels count elements with an int.
Operand operand_of(Context& context, const YokePointer& pointer, size_t count, YokeType type) {
  const size_t offset = pointer.offset / element_bytes(type);
  if (offset + count > INT_MAX) return {};
  return {context.buffer_over(static_cast<char*>(pointer.address) - pointer.offset), offset};
}

struct Matrix : Operand {
  int layout = kRowMajor;
  size_t leading = 0;
};

Matrix matrix_of(Context& context, const YokeMatmul& task, const YokeMatrices& from, size_t rows,
                 size_t columns) {
  // The stride along an axis of size 1 means nothing.
  const size_t down = rows == 1 ? columns : from.row_stride;
  const size_t across = columns == 1 ? rows : from.column_stride;
  const bool by_rows = (columns == 1 || across == 1) && down >= columns;
  if (!by_rows && !((rows == 1 || down == 1) && across >= rows)) return {};
  const size_t count = (rows - 1) * down + (columns - 1) * across + 1;
  return {operand_of(context, *from.data, count, task.type), by_rows ? kRowMajor : kColumnMajor,
          by_rows ? down : across};
}

// CLBlast releases objects of its own during a call, which it may not while a queue is parked.
template <class... Arguments>
YokeStatus call_clblast(void* library, Context& context, cl_command_queue queue, YokeType type,
                        const char* routine, Arguments... arguments) {
  const std::string name = std::string(type == YOKE_F64 ? "CLBlastD" : "CLBlastS") + routine;
  const auto function = reinterpret_cast<int (*)(Arguments..., cl_command_queue*, cl_event*)>(
      dlsym(library, name.c_str()));
  if (function == nullptr || !ReleaseQueue::instance().try_forbid_user_events()) {
    return YOKE_UNSUPPORTED;
  }
  const std::unique_ptr<ReleaseQueue, void (*)(ReleaseQueue*)> allow(
      &ReleaseQueue::instance(), [](ReleaseQueue* releases) { releases->allow_user_events(); });
  context.submit(queue, [&](cl_command_queue target, cl_event* event) {
    check(function(arguments..., &target, event), name.c_str());
  });
  return YOKE_OK;
}

}  // namespace

ClBlast::ClBlast(const plugin::Host& host) : host_(host) {
  if (const char* value = host.setting("CLBLAST")) devices_ = value;
  if (devices_ != "gpu" && devices_ != "all" && devices_ != "none") {
    throw plugin::Failure(YOKE_INVALID_ARGUMENT, "YOKE_OPENCL_CLBLAST has \"" + devices_ +
                                                     "\", but wants gpu, all or none");
  }
}

// CLBlast has no bf16, and sums f16 in f16.
bool ClBlast::takes(const Device& device, YokeType type) {
  if (devices_ == "none" || (device.is_cpu && devices_ != "all")) return false;
  if (type != YOKE_F32 && (type != YOKE_F64 || !device.arithmetic.f64)) return false;
  std::call_once(opened_, [this] {
    library_ = dlopen("libclblast.so.1", RTLD_NOW);
    if (library_ == nullptr) host_.log(YOKE_LOG_INFO, std::string("no CLBlast: ") + dlerror());
  });
  return library_ != nullptr && device.has_compiler;
}

YokeStatus ClBlast::matmul(Context& context, cl_command_queue queue, const YokeMatmul& task) {
  // CLBlast's batched product ignores the offsets and strides of matrices that fill whole tiles.
  if (task.batches != 1 || !takes(context.device(), task.type)) return YOKE_UNSUPPORTED;
  const size_t m = task.rows, n = task.columns, k = task.depth;
  const Matrix a = matrix_of(context, task, *task.left, m, k);
  const Matrix b = matrix_of(context, task, *task.right, k, n);
  const Matrix c = matrix_of(context, task, *task.result, m, n);
  if (a.buffer == nullptr || b.buffer == nullptr || c.buffer == nullptr) return YOKE_UNSUPPORTED;
  const int turn_a = a.layout == c.layout ? kAsItIs : kTransposed;
  const int turn_b = b.layout == c.layout ? kAsItIs : kTransposed;
  const auto multiply = [&](auto alpha, auto beta) {
    return call_clblast(library_, context, queue, task.type, "gemm", c.layout, turn_a, turn_b, m, n,
                        k, alpha, a.buffer, a.offset, a.leading, b.buffer, b.offset, b.leading,
                        beta, c.buffer, c.offset, c.leading);
  };
  if (task.type == YOKE_F64) return multiply(task.alpha, task.beta);
  return multiply(static_cast<float>(task.alpha), static_cast<float>(task.beta));
}

YokeStatus ClBlast::convolution(Context& context, cl_command_queue queue,
                                const YokeConvolution& task) {
  const bool flat = task.input_size[0] == 1 && task.output_size[0] == 1 && task.padding[0] == 0;
  if (task.pass != YOKE_CONVOLUTION_OUTPUT || task.groups != 1 || !flat ||
      !takes(context.device(), task.type)) {
    return YOKE_UNSUPPORTED;
  }
  const auto tensor = [&](const YokePointer* pointer, size_t planes, const std::uint64_t* size) {
    return operand_of(context, *pointer, planes * size[1] * size[2], task.type);
  };
  const size_t from = task.input_channels, to = task.output_channels;
  const Operand input = tensor(task.input, task.batches * from, task.input_size);
  const Operand weight = tensor(task.weight, to * from, task.kernel_size);
  const Operand output = tensor(task.output, task.batches * to, task.output_size);
  if (input.buffer == nullptr || weight.buffer == nullptr || output.buffer == nullptr) {
    return YOKE_UNSUPPORTED;
  }
  return call_clblast(library_, context, queue, task.type, "convgemm", kCrossCorrelation, from,
                      task.input_size[1], task.input_size[2], task.kernel_size[1],
                      task.kernel_size[2], task.padding[1], task.padding[2], task.stride[1],
                      task.stride[2], task.dilation[1], task.dilation[2], to, task.batches,
                      input.buffer, input.offset, weight.buffer, weight.offset, output.buffer,
                      output.offset);
}

}  // namespace yoke::opencl
