// Convolutions by cuDNN 9.
//
// Only its implicit GEMM algorithms are used. FFT and Winograd's are less exact than the hook
// allows, and the others add partial sums atomically, in the result's type.
#include <algorithm>
#include <climits>
#include <memory>

#include "gpu/libraries.hpp"
#include "nvidia.hpp"

namespace yoke::gpu::vendor {
namespace {

using Descriptor = std::unique_ptr<void, int (*)(void*)>;

Descriptor make_descriptor(int (*create)(void**), int (*destroy)(void*)) {
  void* descriptor = nullptr;
  if (create(&descriptor) != 0) throw std::bad_alloc();
  return {descriptor, destroy};
}

std::optional<int> cudnn_type_of(YokeType type) {
  switch (type) {
    case YOKE_F16: return Cudnn::kF16;
    case YOKE_BF16: return Cudnn::kBf16;
    case YOKE_F32: return Cudnn::kF32;
    case YOKE_F64: return Cudnn::kF64;
    default: return std::nullopt;
  }
}

struct Descriptors {
  const Cudnn& cudnn;
  Descriptor input =
      make_descriptor(cudnn.cudnnCreateTensorDescriptor, cudnn.cudnnDestroyTensorDescriptor);
  Descriptor weight =
      make_descriptor(cudnn.cudnnCreateFilterDescriptor, cudnn.cudnnDestroyFilterDescriptor);
  Descriptor output =
      make_descriptor(cudnn.cudnnCreateTensorDescriptor, cudnn.cudnnDestroyTensorDescriptor);
  Descriptor convolution = make_descriptor(cudnn.cudnnCreateConvolutionDescriptor,
                                           cudnn.cudnnDestroyConvolutionDescriptor);

  // Returns false if cuDNN can't express the task.
  bool describe(const YokeConvolution& task, int type) const {
    // cuDNN has two or three axes, and far more kernels for two.
    const bool is_flat =
        task.input_size[0] == 1 && task.kernel_size[0] == 1 && task.padding[0] == 0;
    const int axes = is_flat ? 2 : 3;
    // It also counts elements with an int.
    bool fits = true;
    const auto list = [&](std::vector<std::uint64_t> numbers, const std::uint64_t* spatial) {
      numbers.insert(numbers.end(), spatial + 3 - axes, spatial + 3);
      double product = 1;
      for (const std::uint64_t number : numbers) product *= std::max<double>(number, 1);
      fits = fits && product <= INT_MAX;
      return std::vector<int>(numbers.begin(), numbers.end());
    };
    const auto x = list({task.batches, task.input_channels}, task.input_size);
    const auto w =
        list({task.output_channels, task.input_channels / task.groups}, task.kernel_size);
    const auto y = list({task.batches, task.output_channels}, task.output_size);
    const auto padding = list({}, task.padding);
    const auto stride = list({}, task.stride);
    const auto dilation = list({}, task.dilation);
    // Any other kind of math lets f32 be rounded to TF32.
    const int math =
        type == Cudnn::kF16 || type == Cudnn::kBf16 ? Cudnn::kTensorOpMath : Cudnn::kFmaMath;
    const auto set_tensor = cudnn.cudnnSetTensorNdDescriptorEx;
    return fits && set_tensor(input.get(), Cudnn::kNchw, type, axes + 2, x.data()) == 0 &&
           set_tensor(output.get(), Cudnn::kNchw, type, axes + 2, y.data()) == 0 &&
           cudnn.cudnnSetFilterNdDescriptor(weight.get(), type, Cudnn::kNchw, axes + 2, w.data()) ==
               0 &&
           cudnn.cudnnSetConvolutionNdDescriptor(
               convolution.get(), axes, padding.data(), stride.data(), dilation.data(),
               Cudnn::kCrossCorrelation, type == Cudnn::kF64 ? Cudnn::kF64 : Cudnn::kF32) == 0 &&
           cudnn.cudnnSetConvolutionGroupCount(convolution.get(), static_cast<int>(task.groups)) ==
               0 &&
           cudnn.cudnnSetConvolutionMathType(convolution.get(), math) == 0;
  }
};

struct CudnnPass {
  struct Tensor {
    void* descriptor;
    void* data;
  };
  Cudnn::WorkspaceSize* workspace_size;
  Cudnn::Pass* run;
  Tensor first, second, result;
  std::vector<int> algorithms;  // The fastest is first.
};

CudnnPass pass_of(const Descriptors& descriptors, const YokeConvolution& task) {
  const Cudnn& cudnn = descriptors.cudnn;
  const CudnnPass::Tensor x{descriptors.input.get(), task.input->address};
  const CudnnPass::Tensor w{descriptors.weight.get(), task.weight->address};
  const CudnnPass::Tensor y{descriptors.output.get(), task.output->address};
  if (task.pass == YOKE_CONVOLUTION_OUTPUT) {
    return {cudnn.cudnnGetConvolutionForwardWorkspaceSize,
            cudnn.cudnnConvolutionForward,
            x,
            w,
            y,
            {Cudnn::kImplicitPrecomputedGemm, Cudnn::kImplicitGemm}};
  }
  if (task.pass == YOKE_CONVOLUTION_INPUT_GRADIENT) {
    return {cudnn.cudnnGetConvolutionBackwardDataWorkspaceSize,
            cudnn.cudnnConvolutionBackwardData,
            w,
            y,
            x,
            {Cudnn::kBackwardAlgorithm1}};
  }
  return {cudnn.cudnnGetConvolutionBackwardFilterWorkspaceSize,
          cudnn.cudnnConvolutionBackwardFilter,
          x,
          y,
          w,
          {Cudnn::kBackwardAlgorithm1}};
}

void* create_handle(const plugin::Host& host, const Cudnn& cudnn) {
  void* handle = nullptr;
  const int status = cudnn.cudnnCreate(&handle);
  if (status == 0) return handle;
  host.log(YOKE_LOG_WARNING, std::string("cudnnCreate: ") + cudnn.cudnnGetErrorString(status));
  return nullptr;
}

bool convolve(const plugin::Host& host, LibraryHandles& handles, NativeStream stream,
              const YokeConvolution& task) {
  static const auto cudnn =
      open_optional<Cudnn>(host, "cudnn", std::vector<std::string>{"libcudnn.so.9"}, "cudnnCreate");
  const auto type = cudnn_type_of(task.type);
  if (!cudnn || !type || task.pass < 0 || task.pass > YOKE_CONVOLUTION_WEIGHT_GRADIENT)
    return false;
  // The kernels for tensor cores load 16 bytes at a time, and this interface can't ask for others.
  for (const YokePointer* tensor : {task.input, task.weight, task.output}) {
    if (reinterpret_cast<std::uintptr_t>(tensor->address) % 16 != 0) return false;
  }
  if (!handles.dnn) handles.dnn = create_handle(host, *cudnn);
  const Descriptors descriptors{*cudnn};
  if (*handles.dnn == nullptr || !descriptors.describe(task, *type)) return false;

  const auto require = [&](int status, const char* call) {
    check_library(status, call, cudnn->cudnnGetErrorString(status), stream);
  };
  require(cudnn->cudnnSetStream(*handles.dnn, stream), "cudnnSetStream");
  const CudnnPass pass = pass_of(descriptors, task);
  void* const convolution = descriptors.convolution.get();
  for (const int algorithm : pass.algorithms) {
    std::size_t bytes = 0;
    if (pass.workspace_size(*handles.dnn, pass.first.descriptor, pass.second.descriptor,
                            convolution, pass.result.descriptor, algorithm, &bytes) != 0 ||
        !handles.reserve(bytes)) {
      continue;
    }
    const int status = pass.run(
        *handles.dnn, Factor(1, task.type).address(), pass.first.descriptor, pass.first.data,
        pass.second.descriptor, pass.second.data, convolution, algorithm, handles.workspace, bytes,
        Factor(0, task.type).address(), pass.result.descriptor, pass.result.data);
    if (status / 1000 * 1000 == Cudnn::kNotSupported) continue;
    require(status, "cuDNN's convolution");
    return true;
  }
  return false;
}

}  // namespace

LibraryCall<YokeConvolution>* const kConvolve = convolve;

}  // namespace yoke::gpu::vendor
