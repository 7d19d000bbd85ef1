// The calls of NCCL and RCCL that the plugins and scripts/check-hardware make. As in the source:
//
//   - A non-blocking communicator finishes each call on a thread, and refuses others meanwhile.
//   - Creation and the first task wait for the other ranks' hosts, and a kernel for the ranks'
//   kernels.
//     Only an abort ends a wait for a rank that is missing.
//   - Two ranks may not share a device, unless they differ in NCCL_HOSTID.
//   - An abort waits for the communicator's kernels, and ncclCommDestroy for the other ranks too.
//
//   STAND_IN_NCCL_FAULT=N   the process's Nth kernel hangs, and its communicator has a remote error
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <thread>
#include <utility>

#include "common/links.hpp"
#include "gpu/libraries/launch.hpp"
#include "gpu/names.hpp"
#include "gpu/nccl.hpp"

namespace {

using stand_in::gpu::Launch;
using stand_in::gpu::Reach;
using yoke::gpu::Nccl;
using yoke::plugin::Links;

constexpr int kUnhandledRuntimeError = 1;
constexpr int kSystemError = 2;
constexpr std::uint32_t kConnected = 1;

// What a communicator's kernels share with it.
struct Channel {
  Channel(const Links::Id& id, int rank, int ranks) : links(id, rank, ranks) {}
  Links links;
  std::atomic<int> error{Nccl::kSuccess};
};

struct Comm {
  int rank;
  int ranks;
  int device = 0;
  bool blocks = true;
  // Each pending kernel has a copy of this pointer.
  std::shared_ptr<Channel> channel = nullptr;
  std::atomic<int> state{Nccl::kSuccess};
  std::thread job{};
};

struct Message {
  int peer;
  const void* data;
  std::size_t bytes;
};

struct Group {
  int depth = 0;
  Comm* comm = nullptr;
  void* stream = nullptr;
  std::vector<Message> sends;
  std::vector<Message> receives;
};
thread_local Group group;

std::atomic<const char*> last_warning{""};

int warn(int result, const char* text) {
  last_warning = text;
  return result;
}

void pause_briefly() { std::this_thread::sleep_for(std::chrono::microseconds(200)); }

int run_job(Comm& comm, const std::function<int()>& job) {
  if (comm.blocks) return job();
  if (comm.job.joinable()) comm.job.join();
  comm.state = Nccl::kInProgress;
  comm.job = std::thread([&comm, job] {
    comm.state = API(SetDevice)(comm.device) == API(Success) ? job() : kUnhandledRuntimeError;
  });
  return Nccl::kInProgress;
}

int check_ready(const Comm& comm) {
  if (comm.state != Nccl::kInProgress) return comm.state;
  return warn(Nccl::kInvalidArgument, "the communicator was used before its last call had ended");
}

int initialise(Comm& comm) {
  Links& links = comm.channel->links;
  const char* host = std::getenv("NCCL_HOSTID");
  std::string name(256, '\0');
  gethostname(name.data(), name.size());
  std::size_t own =
      std::hash<std::string>()((host != nullptr ? host : name) + std::to_string(comm.device));
  std::vector<std::size_t> all(static_cast<std::size_t>(comm.ranks));
  links.all_gather(reinterpret_cast<std::byte*>(&own), reinterpret_cast<std::byte*>(all.data()),
                   sizeof own);
  if (links.is_aborted()) return kSystemError;
  std::ranges::sort(all);
  if (std::ranges::adjacent_find(all) == all.end()) return Nccl::kSuccess;
  return warn(Nccl::kInvalidUsage, "Duplicate GPU detected");
}

bool is_faulty_kernel() {
  static std::atomic<unsigned long> kernels{0};
  const char* fault = std::getenv("STAND_IN_NCCL_FAULT");
  return fault != nullptr && ++kernels == std::strtoul(fault, nullptr, 10);
}

// Without `messages`, the kernel needs every rank.
int launch(Comm& comm, void* stream, const std::function<void(Links&, const Reach&)>& kernel,
           const std::vector<Message>& messages = {}) {
  if (const int state = check_ready(comm); state != Nccl::kSuccess) return state;
  return run_job(comm, [&comm, stream, kernel, messages]() -> int {
    Links& links = comm.channel->links;
    const auto is_connected = [&] {
      const auto has_peer = [&](const Message& it) {
        return links.has_reached(it.peer, kConnected);
      };
      return messages.empty() ? links.all_reached(kConnected)
                              : std::ranges::all_of(messages, has_peer);
    };
    for (links.reach(kConnected); !is_connected(); pause_briefly()) {
      if (links.is_aborted()) return kSystemError;
    }
    const Launch work = [channel = comm.channel, kernel](const Reach& reach) {
      if (!is_faulty_kernel()) return kernel(channel->links, reach);
      channel->error = warn(Nccl::kRemoteError, "a connection was closed");
      channel->links.wait_for_abort();
    };
    return standInLaunch("nccl", stream, work) ? Nccl::kSuccess : kUnhandledRuntimeError;
  });
}

constexpr YokeType kTypes[] = {YOKE_I8,  YOKE_U8,  YOKE_I32, YOKE_U32, YOKE_I64,
                               YOKE_U64, YOKE_F16, YOKE_F32, YOKE_F64, YOKE_BF16};
constexpr std::size_t kSizes[] = {1, 1, 4, 4, 8, 8, 2, 4, 8, 2};
constexpr YokeOp kOps[] = {YOKE_SUM, YOKE_PRODUCT, YOKE_MAX, YOKE_MIN};

bool is_type(int type) { return type >= 0 && type <= Nccl::kBf16; }

int reduce(const void* input, void* output, std::size_t count, int type, int op, Comm& comm,
           void* stream, bool scatters) {
  // The real library takes the minimum of floats, but drops NaNs.
  if (!is_type(type) || op < 0 || op > (type > Nccl::kU64 ? Nccl::kProduct : Nccl::kMin)) {
    return warn(Nccl::kInvalidArgument, "the stand-in lacks that reduction");
  }
  return launch(comm, stream, [=](Links& links, const Reach& reach) {
    const std::size_t bytes = count * kSizes[type];
    links.reduce(reach(input, bytes * (scatters ? links.ranks() : 1)), reach(output, bytes), count,
                 kTypes[type], kOps[op], scatters);
  });
}

// Outside a group, a send and its receive would wait for each other.
int add_message(std::vector<Message>& messages, const void* data, std::size_t count, int type,
                int peer, Comm* comm, void* stream) {
  if (group.depth == 0 || !is_type(type) || peer < 0 || peer >= comm->ranks) {
    return warn(Nccl::kInvalidArgument, "a bad message, or one outside a group");
  }
  group.comm = comm;
  group.stream = stream;
  messages.push_back({peer, data, count * kSizes[type]});
  return check_ready(*comm);
}

void release(Comm* comm) {
  if (comm->job.joinable()) comm->job.join();
  while (comm->channel.use_count() > 1) pause_briefly();
  delete comm;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

const char* ncclGetErrorString(int result) {
  switch (result) {
    case Nccl::kSuccess: return "no error";
    case Nccl::kInvalidArgument: return "invalid argument";
    case Nccl::kInvalidUsage: return "invalid usage";
    case Nccl::kRemoteError: return "remote process exited or there was a network error";
    default: return "unhandled system error";
  }
}

const char* ncclGetLastError(Comm* /*comm*/) { return last_warning; }

int ncclGetUniqueId(Nccl::UniqueId* id) {
  const Links::Id own = Links::make_id();
  *id = {};
  std::memcpy(id, &own, sizeof own);
  return Nccl::kSuccess;
}

int ncclCommInitRankConfig(Comm** result, int ranks, Nccl::UniqueId unique, int rank,
                           const Nccl::Config* config) {
  *result = nullptr;
  if (rank < 0 || rank >= ranks || (config != nullptr && config->magic != 0xcafebeef)) {
    return Nccl::kInvalidArgument;
  }
  Links::Id id{};
  std::memcpy(&id, &unique, sizeof id);
  std::unique_ptr<Comm> comm(new Comm{rank, ranks});
  comm->blocks = config == nullptr || config->version < 21400 || config->blocking != 0;
  if (API(GetDevice)(&comm->device) != API(Success)) return kUnhandledRuntimeError;
  try {
    comm->channel = std::make_shared<Channel>(id, rank, ranks);
  } catch (const std::runtime_error&) {
    return warn(kSystemError, "the root of the bootstrap can't be reached");
  }
  Comm& made = *(*result = comm.release());
  return run_job(made, [&made] { return initialise(made); });
}

int ncclCommInitRank(Comm** result, int ranks, Nccl::UniqueId id, int rank) {
  return ncclCommInitRankConfig(result, ranks, id, rank, nullptr);
}

int ncclCommGetAsyncError(Comm* comm, int* state) {
  *state = comm->state;
  if (*state == Nccl::kSuccess) *state = comm->channel->error;
  return Nccl::kSuccess;
}

int ncclCommAbort(Comm* comm) {
  comm->channel->links.abort();
  release(comm);
  return Nccl::kSuccess;
}

int ncclCommDestroy(Comm* comm) {
  if (const int state = check_ready(*comm); state != Nccl::kSuccess) return state;
  while (comm->channel.use_count() > 1) pause_briefly();
  std::vector<std::byte> all(static_cast<std::size_t>(comm->ranks));
  comm->channel->links.all_gather(&all[comm->rank], all.data(), 1);
  release(comm);
  return Nccl::kSuccess;
}

int ncclGroupStart() {
  ++group.depth;
  return Nccl::kSuccess;
}

int ncclGroupEnd() {
  if (group.depth == 0) return Nccl::kInvalidUsage;
  if (--group.depth > 0 || group.comm == nullptr) return Nccl::kSuccess;
  const Group ended = std::exchange(group, {});
  std::vector<Message> both = ended.sends;
  both.insert(both.end(), ended.receives.begin(), ended.receives.end());
  const auto kernel = [ended](Links& links, const Reach& reach) {
    const auto transfers = [&](const std::vector<Message>& messages) {
      std::vector<Links::Transfer> all;
      all.reserve(messages.size());
      for (const Message& it : messages)
        all.push_back({it.peer, reach(it.data, it.bytes), it.bytes});
      return all;
    };
    auto sends = transfers(ended.sends);
    auto receives = transfers(ended.receives);
    links.exchange(sends, receives);
  };
  return launch(*ended.comm, ended.stream, kernel, both);
}

int ncclSend(const void* data, std::size_t count, int type, int peer, Comm* comm, void* stream) {
  return add_message(group.sends, data, count, type, peer, comm, stream);
}

int ncclRecv(void* data, std::size_t count, int type, int peer, Comm* comm, void* stream) {
  return add_message(group.receives, data, count, type, peer, comm, stream);
}

int ncclAllGather(const void* input, void* output, std::size_t count, int type, Comm* comm,
                  void* stream) {
  if (!is_type(type)) return Nccl::kInvalidArgument;
  return launch(*comm, stream, [=](Links& links, const Reach& reach) {
    const std::size_t bytes = count * kSizes[type];
    links.all_gather(reach(input, bytes), reach(output, bytes * links.ranks()), bytes);
  });
}

int ncclBroadcast(const void* input, void* output, std::size_t count, int type, int root,
                  Comm* comm, void* stream) {
  if (!is_type(type) || root < 0 || root >= comm->ranks) return Nccl::kInvalidArgument;
  return launch(*comm, stream, [=](Links& links, const Reach& reach) {
    const std::size_t bytes = count * kSizes[type];
    std::byte* const from = links.rank() == root ? reach(input, bytes) : nullptr;
    links.broadcast(from, reach(output, bytes), bytes, root);
  });
}

int ncclAllReduce(const void* input, void* output, std::size_t count, int type, int op, Comm* comm,
                  void* stream) {
  return reduce(input, output, count, type, op, *comm, stream, false);
}

int ncclReduceScatter(const void* input, void* output, std::size_t count, int type, int op,
                      Comm* comm, void* stream) {
  return reduce(input, output, count, type, op, *comm, stream, true);
}

}  // extern "C"
#pragma GCC visibility pop
