#include "gpu/collectives.hpp"

#include <utility>

namespace yoke::gpu {
namespace {

// A failure is not remembered, so each attempt says why.
const Nccl& open_nccl(const plugin::Host& host) {
  static const auto* const nccl = new Nccl{SharedLibrary(
      host, vendor::kCollectiveLibrary, {vendor::kCollectiveFile}, "ncclCommInitRankConfig")};
  return *nccl;
}

std::optional<int> nccl_type_of(YokeType type) {
  switch (type) {
    case YOKE_I8: return Nccl::kI8;
    case YOKE_U8: return Nccl::kU8;
    case YOKE_I32: return Nccl::kI32;
    case YOKE_U32: return Nccl::kU32;
    case YOKE_I64: return Nccl::kI64;
    case YOKE_U64: return Nccl::kU64;
    case YOKE_F16: return Nccl::kF16;
    case YOKE_BF16: return Nccl::kBf16;
    case YOKE_F32: return Nccl::kF32;
    case YOKE_F64: return Nccl::kF64;
    default: return std::nullopt;
  }
}

std::optional<int> nccl_op_of(YokeOp op, int type) {
  if (op == YOKE_SUM) return Nccl::kSum;
  if (op == YOKE_PRODUCT) return Nccl::kProduct;
  // The library's minimum and maximum of floats drop a NaN, where the element math keeps it.
  if (type > Nccl::kU64) return std::nullopt;
  if (op == YOKE_MIN) return Nccl::kMin;
  if (op == YOKE_MAX) return Nccl::kMax;
  return std::nullopt;
}

bool has_failed(int result) { return result != Nccl::kSuccess && result != Nccl::kInProgress; }

}  // namespace
}  // namespace yoke::gpu

using yoke::gpu::Nccl;

YokeCommunicatorObject::YokeCommunicatorObject(const yoke::plugin::Host& host,
                                               const YokeRanks& ranks)
    : nccl_(yoke::gpu::open_nccl(host)), ranks_(ranks.count) {
  Nccl::UniqueId own{};
  if (ranks.rank == 0) check(nccl_.ncclGetUniqueId(&own), "ncclGetUniqueId");
  std::vector<Nccl::UniqueId> all(static_cast<std::size_t>(ranks.count));
  if (ranks.all_gather(ranks.context, &own, all.data(), sizeof own) != YOKE_OK) {
    throw yoke::plugin::Failure(YOKE_FAILED, "the ranks could not share the library's unique id");
  }
  Nccl::Config config;
  const int result = nccl_.ncclCommInitRankConfig(&native_, ranks_, all[0], ranks.rank, &config);
  try {
    check(result, "ncclCommInitRankConfig");
  } catch (...) {
    // The library's thread may have failed already, which leaves a communicator behind.
    if (native_ != nullptr) nccl_.ncclCommAbort(native_);
    throw;
  }
}

void YokeCommunicatorObject::check(int result, const char* call) const {
  if (!yoke::gpu::has_failed(result)) return;
  std::string text = std::string(yoke::gpu::vendor::kCollectiveLibrary) + ": " + call + ": " +
                     nccl_.ncclGetErrorString(result);
  if (const std::string last = nccl_.ncclGetLastError(nullptr); !last.empty()) {
    text += "; its last warning was: " + last;
  }
  throw yoke::plugin::Failure(YOKE_FAILED, text);
}

void YokeCommunicatorObject::all_to_all(yoke::gpu::NativeStream stream,
                                        const YokeCollective& task) {
  const auto* const input = static_cast<const std::byte*>(task.input->address);
  auto* const output = static_cast<std::byte*>(task.output->address);
  check(nccl_.ncclGroupStart(), "ncclGroupStart");
  // The group belongs to the thread, so it must be ended even after a failure.
  int result = Nccl::kSuccess;
  for (int peer = 0; peer < ranks_ && !yoke::gpu::has_failed(result); ++peer) {
    if (const std::uint64_t bytes = task.input_bytes[peer]; bytes != 0) {
      result =
          nccl_.ncclSend(input + task.input_offsets[peer], bytes, Nccl::kU8, peer, native_, stream);
    }
    if (const std::uint64_t bytes = task.output_bytes[peer];
        bytes != 0 && !yoke::gpu::has_failed(result)) {
      result = nccl_.ncclRecv(output + task.output_offsets[peer], bytes, Nccl::kU8, peer, native_,
                              stream);
    }
  }
  const int ended = nccl_.ncclGroupEnd();
  check(result, "ncclSend or ncclRecv");
  check(ended, "ncclGroupEnd");
}

bool YokeCommunicatorObject::begin(yoke::gpu::NativeStream stream, const YokeCollective& task) {
  const void* const input = task.input->address;
  void* const output = task.output->address;
  switch (task.kind) {
    case YOKE_ALL_TO_ALL: all_to_all(stream, task); return true;
    case YOKE_ALL_GATHER:
      check(nccl_.ncclAllGather(input, output, task.count, Nccl::kU8, native_, stream),
            "ncclAllGather");
      return true;
    case YOKE_BROADCAST:
      check(nccl_.ncclBroadcast(input, output, task.count, Nccl::kU8, task.root, native_, stream),
            "ncclBroadcast");
      return true;
    case YOKE_ALL_REDUCE:
    case YOKE_REDUCE_SCATTER: break;
    default: return false;
  }
  const std::optional<int> type = yoke::gpu::nccl_type_of(task.type);
  const std::optional<int> op = type ? yoke::gpu::nccl_op_of(task.op, *type) : std::nullopt;
  if (!type || !op) return false;
  const bool scatters = task.kind == YOKE_REDUCE_SCATTER;
  Nccl::Reduction* const reduce = scatters ? nccl_.ncclReduceScatter : nccl_.ncclAllReduce;
  check(reduce(input, output, task.count, *type, *op, native_, stream),
        scatters ? "ncclReduceScatter" : "ncclAllReduce");
  return true;
}

bool YokeCommunicatorObject::is_ready() const {
  int state = Nccl::kSuccess;
  check(nccl_.ncclCommGetAsyncError(native_, &state), "ncclCommGetAsyncError");
  check(state, "the communicator has failed");
  return state == Nccl::kSuccess;
}

void YokeCommunicatorObject::abort() {
  if (native_ == nullptr) return;
  check(nccl_.ncclCommAbort(std::exchange(native_, nullptr)), "ncclCommAbort");
}
