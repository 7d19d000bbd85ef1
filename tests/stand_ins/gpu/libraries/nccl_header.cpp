// Holds the plugins' declarations to the vendor's header. This is built only where that is
// installed.
#ifdef STAND_IN_HIP
#include <rccl/rccl.h>
#else
#include <nccl.h>
#endif

#include "gpu/nccl.hpp"
#include "gpu/same_abi.hpp"

using yoke::gpu::Nccl;

SAME_FUNCTION(Nccl, ncclGetErrorString);
SAME_FUNCTION(Nccl, ncclGetLastError);
SAME_FUNCTION(Nccl, ncclGetUniqueId);
SAME_FUNCTION(Nccl, ncclCommGetAsyncError);
SAME_FUNCTION(Nccl, ncclCommAbort);
SAME_FUNCTION(Nccl, ncclGroupStart);
SAME_FUNCTION(Nccl, ncclGroupEnd);
SAME_FUNCTION(Nccl, ncclSend);
SAME_FUNCTION(Nccl, ncclRecv);
SAME_FUNCTION(Nccl, ncclAllGather);
SAME_FUNCTION(Nccl, ncclBroadcast);
SAME_FUNCTION(Nccl, ncclAllReduce);
SAME_FUNCTION(Nccl, ncclReduceScatter);

// This function takes the id by value, so each side's is compared with its own type of id.
template <class Id>
using InitRank = int (*)(void**, int, Id, int, Nccl::Config*);
static_assert(std::is_same_v<decltype(Nccl::ncclCommInitRankConfig), InitRank<Nccl::UniqueId>>);
SAME_ABI(InitRank<ncclUniqueId>, ncclCommInitRankConfig);
static_assert(sizeof(Nccl::UniqueId) == sizeof(ncclUniqueId) && alignof(ncclUniqueId) == 1);

constexpr ncclConfig_t kDefaults = NCCL_CONFIG_INITIALIZER;
static_assert(Nccl::Config().magic == kDefaults.magic);
static_assert(Nccl::Config().version == NCCL_VERSION(2, 14, 0));
static_assert(offsetof(Nccl::Config, magic) == offsetof(ncclConfig_t, magic));
static_assert(offsetof(Nccl::Config, version) == offsetof(ncclConfig_t, version));
static_assert(offsetof(Nccl::Config, blocking) == offsetof(ncclConfig_t, blocking));

SAME_NUMBER(Nccl::kSuccess, ncclSuccess);
SAME_NUMBER(Nccl::kInvalidArgument, ncclInvalidArgument);
SAME_NUMBER(Nccl::kInvalidUsage, ncclInvalidUsage);
SAME_NUMBER(Nccl::kRemoteError, ncclRemoteError);
SAME_NUMBER(Nccl::kInProgress, ncclInProgress);
SAME_NUMBER(Nccl::kI8, ncclInt8);
SAME_NUMBER(Nccl::kU8, ncclUint8);
SAME_NUMBER(Nccl::kI32, ncclInt32);
SAME_NUMBER(Nccl::kU32, ncclUint32);
SAME_NUMBER(Nccl::kI64, ncclInt64);
SAME_NUMBER(Nccl::kU64, ncclUint64);
SAME_NUMBER(Nccl::kF16, ncclFloat16);
SAME_NUMBER(Nccl::kF32, ncclFloat32);
SAME_NUMBER(Nccl::kF64, ncclFloat64);
SAME_NUMBER(Nccl::kBf16, ncclBfloat16);
SAME_NUMBER(Nccl::kSum, ncclSum);
SAME_NUMBER(Nccl::kProduct, ncclProd);
SAME_NUMBER(Nccl::kMax, ncclMax);
SAME_NUMBER(Nccl::kMin, ncclMin);
