// The part of NCCL that the plugins use. RCCL has the same names and numbers. The stand-ins hold
// these declarations to each vendor's header, where that is installed.
#pragma once

#include "gpu/shared_library.hpp"

namespace yoke::gpu {

struct Nccl {
  enum { kSuccess = 0, kInvalidArgument = 4, kInvalidUsage, kRemoteError, kInProgress };
  enum { kI8, kU8, kI32, kU32, kI64, kU64, kF16, kF32, kF64, kBf16 };
  enum { kSum, kProduct, kMax, kMin };

  struct UniqueId {
    char bytes[128];
  };
  // This is ncclConfig_t as version 2.14 had it. Later versions take defaults for the rest.
  struct Config {
    std::size_t size = sizeof(Config);
    unsigned magic = 0xcafebeef;
    unsigned version = 21400;
    int blocking = 0;
  };

  using Reduction = int(const void*, void*, std::size_t, int, int, void*, void*);

  SharedLibrary library;
  GPU_FOREIGN(ncclGetErrorString, const char*(int));
  GPU_FOREIGN(ncclGetLastError, const char*(void*));
  GPU_FOREIGN(ncclGetUniqueId, int(UniqueId*));
  GPU_FOREIGN(ncclCommInitRankConfig, int(void**, int, UniqueId, int, Config*));
  GPU_FOREIGN(ncclCommGetAsyncError, int(void*, int*));
  GPU_FOREIGN(ncclCommAbort, int(void*));
  GPU_FOREIGN(ncclGroupStart, int());
  GPU_FOREIGN(ncclGroupEnd, int());
  GPU_FOREIGN(ncclSend, int(const void*, std::size_t, int, int, void*, void*));
  GPU_FOREIGN(ncclRecv, int(void*, std::size_t, int, int, void*, void*));
  GPU_FOREIGN(ncclAllGather, int(const void*, void*, std::size_t, int, void*, void*));
  GPU_FOREIGN(ncclBroadcast, int(const void*, void*, std::size_t, int, int, void*, void*));
  GPU_FOREIGN(ncclAllReduce, Reduction);
  GPU_FOREIGN(ncclReduceScatter, Reduction);
};

}  // namespace yoke::gpu
