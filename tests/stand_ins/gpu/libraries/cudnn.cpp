// The few calls of cuDNN 9 that the cuda plugin makes.
#pragma GCC visibility push(default)
#include <cudnn.h>
#pragma GCC visibility pop

#include <algorithm>
#include <cstring>

#include "gpu/libraries/math.hpp"
#include "gpu/same_abi.hpp"
#include "nvidia.hpp"

using namespace stand_in::gpu;
using yoke::gpu::vendor::Cudnn;

struct cudnnContext : MathHandle {};
struct cudnnTensorStruct {
  cudnnDataType_t type;
  std::vector<int> size;
};
struct cudnnFilterStruct : cudnnTensorStruct {};
struct cudnnConvolutionStruct {
  std::vector<int> padding, stride, dilation;
  cudnnDataType_t compute;
  int groups = 1;
  cudnnMathType_t math = CUDNN_DEFAULT_MATH;
};

namespace {

template <class Object>
cudnnStatus_t make(Object** object) {
  return math_call(CUDNN_STATUS_NOT_INITIALIZED, [&] {
    *object = new Object{};
    return CUDNN_STATUS_SUCCESS;
  });
}

template <class Object>
cudnnStatus_t discard(Object* object) {
  delete object;
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t set_tensor(cudnnTensorStruct& tensor, cudnnTensorFormat_t format,
                         cudnnDataType_t type, int axes, const int* size) {
  if (axes < 3 || *std::min_element(size, size + axes) < 1) return CUDNN_STATUS_BAD_PARAM;
  if (format != CUDNN_TENSOR_NCHW) return CUDNN_STATUS_NOT_SUPPORTED;
  tensor = {type, {size, size + axes}};
  return CUDNN_STATUS_SUCCESS;
}

struct Problem {
  YokeConvolutionPass pass;
  const cudnnTensorStruct &x, &w, &y;
  const cudnnConvolutionStruct& how;
  int algorithm;

  cudnnStatus_t describe(YokeConvolution& task) const {
    const std::map<cudnnDataType_t, YokeType> types = {{CUDNN_DATA_HALF, YOKE_F16},
                                                       {CUDNN_DATA_BFLOAT16, YOKE_BF16},
                                                       {CUDNN_DATA_FLOAT, YOKE_F32},
                                                       {CUDNN_DATA_DOUBLE, YOKE_F64}};
    const std::size_t axes = how.padding.size();
    if (x.size.size() != axes + 2 || w.size.size() != axes + 2 || y.size.size() != axes + 2 ||
        x.type != w.type || x.type != y.type || x.size[0] != y.size[0] || w.size[0] != y.size[1] ||
        x.size[1] != w.size[1] * how.groups || w.size[0] % how.groups != 0) {
      return CUDNN_STATUS_BAD_PARAM;
    }
    if (axes < 2 || axes > 3 || !types.contains(x.type) ||
        how.compute != (x.type == CUDNN_DATA_DOUBLE ? CUDNN_DATA_DOUBLE : CUDNN_DATA_FLOAT)) {
      return CUDNN_STATUS_NOT_SUPPORTED;
    }
    if (x.type == CUDNN_DATA_FLOAT && how.math != CUDNN_FMA_MATH) misuse("cuDNN would use TF32");
    if (algorithm > 1 || (algorithm == 0 && pass != YOKE_CONVOLUTION_OUTPUT)) {
      misuse("this algorithm of cuDNN's is less exact than a sum in f32");
    }
    task.pass = pass;
    task.type = types.at(x.type);
    task.batches = x.size[0];
    task.input_channels = x.size[1];
    task.output_channels = y.size[1];
    task.groups = how.groups;
    task.input_size[0] = task.output_size[0] = task.kernel_size[0] = 1;
    for (std::size_t i = 0, axis = 3 - axes; i < axes; ++i, ++axis) {
      const int room = x.size[i + 2] + 2 * how.padding[i] - (w.size[i + 2] - 1) * how.dilation[i];
      if (room < 1 || y.size[i + 2] != 1 + (room - 1) / how.stride[i])
        return CUDNN_STATUS_BAD_PARAM;
      // By cuDNN's table, the forward algorithm 1 has no dilation for two axes.
      if (pass == YOKE_CONVOLUTION_OUTPUT && algorithm == 1 && axes == 2 && how.dilation[i] > 1) {
        return CUDNN_STATUS_NOT_SUPPORTED;
      }
      task.input_size[axis] = x.size[i + 2];
      task.kernel_size[axis] = w.size[i + 2];
      task.output_size[axis] = y.size[i + 2];
      task.padding[axis] = how.padding[i];
      task.stride[axis] = how.stride[i];
      task.dilation[axis] = how.dilation[i];
    }
    return CUDNN_STATUS_SUCCESS;
  }

  cudnnStatus_t workspace_size(size_t* bytes) const {
    YokeConvolution task{};
    *bytes = algorithm == 0 ? 0 : sizeof(int);
    for (const int size : y.size) *bytes *= size;
    return describe(task);
  }

  cudnnStatus_t run(cudnnHandle_t handle, const void* alpha, const void* beta, const void* input,
                    const void* weight, const void* output, void* workspace, size_t given) const {
    YokeConvolution task{};
    size_t needed = 0;
    if (const cudnnStatus_t status = workspace_size(&needed); status != 0) return status;
    describe(task);
    if (given < needed) return CUDNN_STATUS_BAD_PARAM;
    if (factor_at(alpha, task.type) != 1 || factor_at(beta, task.type) != 0) {
      return CUDNN_STATUS_NOT_SUPPORTED;
    }
    return math_call(CUDNN_STATUS_EXECUTION_FAILED, [&] {
      handle->enqueue("cudnnConvolution", [=](const Reach& reach) {
        if (needed != 0) std::memset(reach(workspace, needed), 0xa5, needed);
        convolve(task, input, weight, output, reach);
      });
      return CUDNN_STATUS_SUCCESS;
    });
  }
};

}  // namespace

const char* cudnnGetErrorString(cudnnStatus_t status) {
  switch (status) {
    case CUDNN_STATUS_SUCCESS: return "CUDNN_STATUS_SUCCESS";
    case CUDNN_STATUS_NOT_INITIALIZED: return "CUDNN_STATUS_NOT_INITIALIZED";
    case CUDNN_STATUS_BAD_PARAM: return "CUDNN_STATUS_BAD_PARAM";
    case CUDNN_STATUS_NOT_SUPPORTED: return "CUDNN_STATUS_NOT_SUPPORTED";
    default: return "CUDNN_STATUS_EXECUTION_FAILED";
  }
}

cudnnStatus_t cudnnCreate(cudnnHandle_t* handle) { return make(handle); }
cudnnStatus_t cudnnCreateTensorDescriptor(cudnnTensorDescriptor_t* it) { return make(it); }
cudnnStatus_t cudnnCreateFilterDescriptor(cudnnFilterDescriptor_t* it) { return make(it); }
cudnnStatus_t cudnnCreateConvolutionDescriptor(cudnnConvolutionDescriptor_t* it) {
  return make(it);
}
cudnnStatus_t cudnnDestroyTensorDescriptor(cudnnTensorDescriptor_t it) { return discard(it); }
cudnnStatus_t cudnnDestroyFilterDescriptor(cudnnFilterDescriptor_t it) { return discard(it); }
cudnnStatus_t cudnnDestroyConvolutionDescriptor(cudnnConvolutionDescriptor_t it) {
  return discard(it);
}

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream) {
  handle->set_stream(stream);
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetTensorNdDescriptorEx(cudnnTensorDescriptor_t tensor,
                                           cudnnTensorFormat_t format, cudnnDataType_t type,
                                           int axes, const int size[]) {
  return set_tensor(*tensor, format, type, axes, size);
}

cudnnStatus_t cudnnSetFilterNdDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int axes, const int size[]) {
  return set_tensor(*filter, format, type, axes, size);
}

cudnnStatus_t cudnnSetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t how, int axes,
                                              const int padding[], const int stride[],
                                              const int dilation[], cudnnConvolutionMode_t mode,
                                              cudnnDataType_t compute) {
  for (int i = 0; i < axes; ++i) {
    if (padding[i] < 0 || stride[i] < 1 || dilation[i] < 1) return CUDNN_STATUS_BAD_PARAM;
  }
  if (mode != CUDNN_CROSS_CORRELATION) return CUDNN_STATUS_NOT_SUPPORTED;
  *how = {{padding, padding + axes}, {stride, stride + axes}, {dilation, dilation + axes}, compute};
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetConvolutionGroupCount(cudnnConvolutionDescriptor_t how, int groups) {
  if (groups < 1) return CUDNN_STATUS_BAD_PARAM;
  how->groups = groups;
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetConvolutionMathType(cudnnConvolutionDescriptor_t how, cudnnMathType_t math) {
  how->math = math;
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetConvolutionForwardWorkspaceSize(cudnnHandle_t, cudnnTensorDescriptor_t x,
                                                      cudnnFilterDescriptor_t w,
                                                      cudnnConvolutionDescriptor_t how,
                                                      cudnnTensorDescriptor_t y,
                                                      cudnnConvolutionFwdAlgo_t algorithm,
                                                      size_t* bytes) {
  return Problem{YOKE_CONVOLUTION_OUTPUT, *x, *w, *y, *how, algorithm}.workspace_size(bytes);
}

cudnnStatus_t cudnnGetConvolutionBackwardDataWorkspaceSize(cudnnHandle_t, cudnnFilterDescriptor_t w,
                                                           cudnnTensorDescriptor_t y,
                                                           cudnnConvolutionDescriptor_t how,
                                                           cudnnTensorDescriptor_t x,
                                                           cudnnConvolutionBwdDataAlgo_t algorithm,
                                                           size_t* bytes) {
  return Problem{YOKE_CONVOLUTION_INPUT_GRADIENT, *x, *w, *y, *how, algorithm}.workspace_size(
      bytes);
}

cudnnStatus_t cudnnGetConvolutionBackwardFilterWorkspaceSize(
    cudnnHandle_t, cudnnTensorDescriptor_t x, cudnnTensorDescriptor_t y,
    cudnnConvolutionDescriptor_t how, cudnnFilterDescriptor_t w,
    cudnnConvolutionBwdFilterAlgo_t algorithm, size_t* bytes) {
  return Problem{YOKE_CONVOLUTION_WEIGHT_GRADIENT, *x, *w, *y, *how, algorithm}.workspace_size(
      bytes);
}

cudnnStatus_t cudnnConvolutionForward(cudnnHandle_t handle, const void* alpha,
                                      cudnnTensorDescriptor_t x, const void* input,
                                      cudnnFilterDescriptor_t w, const void* weight,
                                      cudnnConvolutionDescriptor_t how,
                                      cudnnConvolutionFwdAlgo_t algorithm, void* workspace,
                                      size_t bytes, const void* beta, cudnnTensorDescriptor_t y,
                                      void* output) {
  return Problem{YOKE_CONVOLUTION_OUTPUT, *x, *w, *y, *how, algorithm}.run(
      handle, alpha, beta, input, weight, output, workspace, bytes);
}

cudnnStatus_t cudnnConvolutionBackwardData(cudnnHandle_t handle, const void* alpha,
                                           cudnnFilterDescriptor_t w, const void* weight,
                                           cudnnTensorDescriptor_t y, const void* output,
                                           cudnnConvolutionDescriptor_t how,
                                           cudnnConvolutionBwdDataAlgo_t algorithm, void* workspace,
                                           size_t bytes, const void* beta,
                                           cudnnTensorDescriptor_t x, void* input) {
  return Problem{YOKE_CONVOLUTION_INPUT_GRADIENT, *x, *w, *y, *how, algorithm}.run(
      handle, alpha, beta, input, weight, output, workspace, bytes);
}

cudnnStatus_t cudnnConvolutionBackwardFilter(cudnnHandle_t handle, const void* alpha,
                                             cudnnTensorDescriptor_t x, const void* input,
                                             cudnnTensorDescriptor_t y, const void* output,
                                             cudnnConvolutionDescriptor_t how,
                                             cudnnConvolutionBwdFilterAlgo_t algorithm,
                                             void* workspace, size_t bytes, const void* beta,
                                             cudnnFilterDescriptor_t w, void* weight) {
  return Problem{YOKE_CONVOLUTION_WEIGHT_GRADIENT, *x, *w, *y, *how, algorithm}.run(
      handle, alpha, beta, input, weight, output, workspace, bytes);
}

SAME_FUNCTION(Cudnn, cudnnCreate);
SAME_FUNCTION(Cudnn, cudnnSetStream);
SAME_FUNCTION(Cudnn, cudnnGetErrorString);
SAME_FUNCTION(Cudnn, cudnnCreateTensorDescriptor);
SAME_FUNCTION(Cudnn, cudnnCreateFilterDescriptor);
SAME_FUNCTION(Cudnn, cudnnCreateConvolutionDescriptor);
SAME_FUNCTION(Cudnn, cudnnDestroyTensorDescriptor);
SAME_FUNCTION(Cudnn, cudnnDestroyFilterDescriptor);
SAME_FUNCTION(Cudnn, cudnnDestroyConvolutionDescriptor);
SAME_FUNCTION(Cudnn, cudnnSetTensorNdDescriptorEx);
SAME_FUNCTION(Cudnn, cudnnSetFilterNdDescriptor);
SAME_FUNCTION(Cudnn, cudnnSetConvolutionNdDescriptor);
SAME_FUNCTION(Cudnn, cudnnSetConvolutionGroupCount);
SAME_FUNCTION(Cudnn, cudnnSetConvolutionMathType);
SAME_FUNCTION(Cudnn, cudnnGetConvolutionForwardWorkspaceSize);
SAME_FUNCTION(Cudnn, cudnnGetConvolutionBackwardDataWorkspaceSize);
SAME_FUNCTION(Cudnn, cudnnGetConvolutionBackwardFilterWorkspaceSize);
SAME_FUNCTION(Cudnn, cudnnConvolutionForward);
SAME_FUNCTION(Cudnn, cudnnConvolutionBackwardData);
SAME_FUNCTION(Cudnn, cudnnConvolutionBackwardFilter);
