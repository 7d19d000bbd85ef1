// Gives matrix products and convolutions to the vendor's library.
#include <yoke/program.hpp>

#include "base/fail.hpp"
#include "device/tasks.hpp"
#include "runtime/contexts.hpp"
#include "runtime/observer.hpp"
#include "runtime/operations.hpp"

namespace yoke {
namespace detail {
namespace {

struct LibraryOperand {
  const char* role;
  const void* address;
  YokePointer pointer{};
};
using LibraryOperands = std::array<LibraryOperand, 3>;

bool suits_library(DType type, std::initializer_list<std::uint64_t> sizes) {
  return (type == DType::f16 || type == DType::bf16 || type == DType::f32 || type == DType::f64) &&
         saturated_product(sizes) != 0;
}

// Returns whether each stride of the result spans all of the smaller ones.
bool has_distinct_elements(const Matmul& task) {
  std::array<std::pair<std::uint64_t, std::uint64_t>, 3> axes = {
      {{task.result.batch_stride, task.batches},
       {task.result.row_stride, task.rows},
       {task.result.column_stride, task.columns}}};
  std::ranges::sort(axes);
  std::uint64_t reach = 0;
  for (const auto& [stride, count] : axes) {
    if (count > 1 && stride <= reach) return false;
    reach += stride * (count - 1);
  }
  return true;
}

// Without streams the hook blocks, so it may run only while the stream has no earlier work.
bool try_inline(StreamImpl& stream, const char* what, const StreamImpl::DeviceWork& work) {
  if (!stream.try_begin_inline()) return false;
  Outcome outcome;
  std::exception_ptr error;
  stream.run_inline([&](const StreamImpl::EarlierFailure& /*earlier*/) {
    try {
      outcome = work(nullptr);
    } catch (...) {
      error = std::current_exception();
    }
  });
  if (error) std::rethrow_exception(error);
  if (!outcome.declined()) outcome.check(stream.driver().name(), what);
  return outcome.ok();
}

// Fills in the pointers of `operands`, which `task` refers to, and offers the task to the hook.
template <class Hook, class Task>
bool offer_to_library(const Stream& handle, const char* what, const Hook& hook, const Task& task,
                      LibraryOperands& operands, std::size_t result) {
  const std::shared_ptr<StreamImpl>& stream = Access::impl(handle);
  const std::array<std::uint64_t, 3> bytes = extents_of(task);
  bool needs_checkpoint = false;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    LibraryOperand& operand = operands[i];
    operand.pointer =
        use_own_memory(stream, operand.address, bytes[i], operand.role, needs_checkpoint);
  }
  const std::uintptr_t written = address_of(operands[result].address);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const std::uintptr_t read = address_of(operands[i].address);
    if (i != result && read < written + bytes[result] && written < read + bytes[i]) return false;
  }
  Driver& driver = stream->driver();
  const auto work = [&](YokeStream plugin_stream) {
    return driver.call(hook, plugin_stream, &task);
  };
  ObservedWork observed(handle, WorkKind::kernel, "library");
  const bool taken = driver.tables().has_streams() ? stream->try_submit(what, std::cref(work))
                                                   : try_inline(*stream, what, std::cref(work));
  observed.was_added = taken;
  if (taken && needs_checkpoint) stream->checkpoint();
  return taken;
}

}  // namespace
}  // namespace detail

bool try_library(const Stream& stream, const Matmul& task) {
  const auto& queue = detail::Access::impl(stream);
  const auto& hook = queue->driver().tables().library.matmul;
  if (hook == nullptr ||
      !detail::suits_library(task.type, {task.batches, task.rows, task.columns, task.depth}) ||
      !detail::has_distinct_elements(task)) {
    return false;
  }
  detail::LibraryOperands operands = {{{"matmul: the result", task.result.data},
                                       {"matmul: the left operand", task.left.data},
                                       {"matmul: the right operand", task.right.data}}};
  const auto matrices = [&](std::size_t index, const Matrices& given) {
    return YokeMatrices{sizeof(YokeMatrices), &operands[index].pointer, given.batch_stride,
                        given.row_stride, given.column_stride};
  };
  const YokeMatrices result = matrices(0, task.result);
  const YokeMatrices left = matrices(1, task.left);
  const YokeMatrices right = matrices(2, task.right);
  const YokeMatmul matmul{.struct_size = sizeof matmul,
                          .result = &result,
                          .left = &left,
                          .right = &right,
                          .batches = task.batches,
                          .rows = task.rows,
                          .columns = task.columns,
                          .depth = task.depth,
                          .alpha = task.alpha,
                          .beta = task.beta,
                          .type = static_cast<YokeType>(task.type)};
  return detail::offer_to_library(stream, "a matmul", hook, matmul, operands, 0);
}

bool try_library(const Stream& stream, const Convolution& task) {
  const auto& queue = detail::Access::impl(stream);
  const auto& hook = queue->driver().tables().library.convolution;
  if (hook == nullptr || !detail::suits_library(task.type, {task.batches, task.input_channels,
                                                            task.output_channels})) {
    return false;
  }
  if (task.groups == 0 || task.input_channels % task.groups != 0 ||
      task.output_channels % task.groups != 0) {
    detail::fail(ErrorCode::invalid_argument,
                 "convolution: {} groups don't divide {} input and {} output channels", task.groups,
                 task.input_channels, task.output_channels);
  }
  detail::LibraryOperands operands = {{{"convolution: the input", task.input},
                                       {"convolution: the weight", task.weight},
                                       {"convolution: the output", task.output}}};
  YokeConvolution convolution{};
  convolution.struct_size = sizeof convolution;
  convolution.input = &operands[0].pointer;
  convolution.weight = &operands[1].pointer;
  convolution.output = &operands[2].pointer;
  convolution.batches = task.batches;
  convolution.input_channels = task.input_channels;
  convolution.output_channels = task.output_channels;
  convolution.groups = task.groups;
  convolution.pass = static_cast<YokeConvolutionPass>(task.pass);
  convolution.type = static_cast<YokeType>(task.type);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint64_t input = convolution.input_size[axis] = task.input_size[axis];
    const std::uint64_t output = convolution.output_size[axis] = task.output_size[axis];
    const std::uint64_t kernel = convolution.kernel_size[axis] = task.kernel_size[axis];
    const std::uint64_t stride = convolution.stride[axis] = task.stride[axis];
    const std::uint64_t padding = convolution.padding[axis] = task.padding[axis];
    const std::uint64_t dilation = convolution.dilation[axis] = task.dilation[axis];
    if (!detail::suits_library(task.type, {input, kernel, stride, dilation})) return false;
    // A library works out the output's size for itself, so it could write past any other.
    const std::uint64_t window = dilation * (kernel - 1) + 1;
    const std::uint64_t padded = input + 2 * padding;
    if (padded < window || output != (padded - window) / stride + 1) return false;
  }
  const std::size_t result = task.pass == Convolution::Pass::input_gradient    ? 0
                             : task.pass == Convolution::Pass::weight_gradient ? 1
                                                                               : 2;
  return detail::offer_to_library(stream, "a convolution", hook, convolution, operands, result);
}

}  // namespace yoke
