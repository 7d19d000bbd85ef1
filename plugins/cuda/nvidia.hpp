// The parts of NVRTC, cuBLAS and cuDNN that the plugin uses. The stand-ins hold these declarations
// to NVIDIA's headers.
#pragma once

#include "gpu/shared_library.hpp"

namespace yoke::gpu::vendor {

// Such as 86 for 8.6.
int compute_capability(int device);
// The file names of the library's major versions that the driver can run, the newest first.
std::vector<std::string> versions_of(const std::string& library);

struct Nvrtc {
  SharedLibrary library;
  GPU_FOREIGN(nvrtcGetNumSupportedArchs, int(int*));
  GPU_FOREIGN(nvrtcGetSupportedArchs, int(int*));
};

struct Cublas {
  enum { kArchMismatch = 8, kNotSupported = 15 };
  enum { kCompute32 = 68, kCompute64 = 70, kDefaultAlgorithm = -1, kNoReducedPrecision = 16 };

  SharedLibrary library;
  GPU_FOREIGN(cublasCreate_v2, int(void**));
  GPU_FOREIGN(cublasSetMathMode, int(void*, int));
  GPU_FOREIGN(cublasSetStream_v2, int(void*, void*));
  GPU_FOREIGN(cublasGetStatusName, const char*(int));
  GPU_FOREIGN(cublasGemmStridedBatchedEx,
              int(void*, int, int, int, int, int, const void*, const void*, int, int, long long,
                  const void*, int, int, long long, const void*, void*, int, int, long long, int,
                  int, int));
};

struct Cudnn {
  enum { kNotSupported = 3000 };  // Its reasons have the next 999 numbers.
  enum { kF32, kF64, kF16, kBf16 = 9 };
  enum { kNchw = 0, kCrossCorrelation = 1, kTensorOpMath = 1, kFmaMath = 3 };
  enum { kImplicitGemm = 0, kImplicitPrecomputedGemm = 1, kBackwardAlgorithm1 = 1 };

  // Each pass takes two inputs, the convolution and its result, in that order.
  using WorkspaceSize = int(void*, void*, void*, void*, void*, int, std::size_t*);
  using Pass = int(void*, const void*, void*, const void*, void*, const void*, void*, int, void*,
                   std::size_t, const void*, void*, void*);

  SharedLibrary library;
  GPU_FOREIGN(cudnnCreate, int(void**));
  GPU_FOREIGN(cudnnSetStream, int(void*, void*));
  GPU_FOREIGN(cudnnGetErrorString, const char*(int));
  GPU_FOREIGN(cudnnCreateTensorDescriptor, int(void**));
  GPU_FOREIGN(cudnnCreateFilterDescriptor, int(void**));
  GPU_FOREIGN(cudnnCreateConvolutionDescriptor, int(void**));
  GPU_FOREIGN(cudnnDestroyTensorDescriptor, int(void*));
  GPU_FOREIGN(cudnnDestroyFilterDescriptor, int(void*));
  GPU_FOREIGN(cudnnDestroyConvolutionDescriptor, int(void*));
  GPU_FOREIGN(cudnnSetTensorNdDescriptorEx, int(void*, int, int, int, const int*));
  GPU_FOREIGN(cudnnSetFilterNdDescriptor, int(void*, int, int, int, const int*));
  GPU_FOREIGN(cudnnSetConvolutionNdDescriptor,
              int(void*, int, const int*, const int*, const int*, int, int));
  GPU_FOREIGN(cudnnSetConvolutionGroupCount, int(void*, int));
  GPU_FOREIGN(cudnnSetConvolutionMathType, int(void*, int));
  GPU_FOREIGN(cudnnGetConvolutionForwardWorkspaceSize, WorkspaceSize);
  GPU_FOREIGN(cudnnGetConvolutionBackwardDataWorkspaceSize, WorkspaceSize);
  GPU_FOREIGN(cudnnGetConvolutionBackwardFilterWorkspaceSize, WorkspaceSize);
  GPU_FOREIGN(cudnnConvolutionForward, Pass);
  GPU_FOREIGN(cudnnConvolutionBackwardData, Pass);
  GPU_FOREIGN(cudnnConvolutionBackwardFilter, Pass);
};

}  // namespace yoke::gpu::vendor
