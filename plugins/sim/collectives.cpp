#include "sim/collectives.hpp"

#include <yoke/element.h>

#include <algorithm>

namespace yoke::sim {
namespace {

using plugin::Links;

constexpr std::uint32_t kJoined = 1;
constexpr std::uint32_t kConnected = 2;

bool declines(const YokeCollective& task) {
  if (task.kind == YOKE_ALL_TO_ALL) return false;
  if (task.kind == YOKE_ALL_GATHER || task.kind == YOKE_BROADCAST) return task.count == 3;
  constexpr std::array kTypes = {YOKE_I8,  YOKE_U8,  YOKE_I32,  YOKE_U32, YOKE_I64,
                                 YOKE_U64, YOKE_F16, YOKE_BF16, YOKE_F32, YOKE_F64};
  return task.op > YOKE_MAX || std::ranges::count(kTypes, task.type) == 0;
}

struct Block {
  std::uint64_t offset;
  std::uint64_t bytes;
};

// One side of an all-to-all.
struct Blocks {
  Blocks(Memory& memory, std::int32_t device, const YokePointer& pointer,
         const std::uint64_t* offsets, const std::uint64_t* bytes, int ranks) {
    std::uint64_t extent = 0;
    for (int peer = 0; peer < ranks; ++peer) {
      blocks.push_back({bytes[peer] != 0 ? offsets[peer] : 0, bytes[peer]});
      extent = std::max(extent, blocks.back().offset + bytes[peer]);
    }
    span = operand(memory, device, pointer, extent);
  }

  std::vector<Links::Transfer> transfers() const {
    std::vector<Links::Transfer> all;
    all.reserve(blocks.size());
    for (const Block& block : blocks) {
      all.push_back({static_cast<int>(all.size()), span.data() + block.offset, block.bytes});
    }
    return all;
  }

  std::vector<Block> blocks;
  Span span{};
};

Work collective_kernel(Memory& memory, std::int32_t device, Links& links,
                       const YokeCollective& task) {
  const int ranks = links.ranks();
  if (task.kind == YOKE_ALL_TO_ALL) {
    const Blocks from(memory, device, *task.input, task.input_offsets, task.input_bytes, ranks);
    const Blocks to(memory, device, *task.output, task.output_offsets, task.output_bytes, ranks);
    return [&links, from, to] {
      auto sends = from.transfers();
      auto receives = to.transfers();
      links.exchange(sends, receives);
    };
  }
  if (task.count == 0) broken_contract("a collective of no elements");
  const std::uint64_t bytes = task.count * yoke_size_of(task.type);
  const bool scatters = task.kind == YOKE_REDUCE_SCATTER;
  const Span in = operand(memory, device, *task.input, bytes * (scatters ? ranks : 1));
  const Span out =
      operand(memory, device, *task.output, bytes * (task.kind == YOKE_ALL_GATHER ? ranks : 1));
  return with_own_float_mode([&links, task, in, out, bytes, scatters] {
    if (task.kind == YOKE_ALL_GATHER) {
      links.all_gather(in.data(), out.data(), bytes);
    } else if (task.kind == YOKE_BROADCAST) {
      links.broadcast(in.data(), out.data(), bytes, task.root);
    } else {
      links.reduce(in.data(), out.data(), task.count, task.type, task.op, scatters);
    }
  });
}

}  // namespace
}  // namespace yoke::sim

YokeCommunicatorObject::YokeCommunicatorObject(yoke::sim::ContractChecker& checker,
                                               std::int32_t device, const YokeRanks& ranks)
    : checker_(checker), device_(device), stage_(yoke::sim::kJoined) {
  using yoke::plugin::Links;
  if (ranks.count < 2) yoke::sim::broken_contract("a communicator of one rank");
  const Links::Id own = ranks.rank == 0 ? Links::make_id() : Links::Id{};
  if (ranks.rank == 0) shared_ = std::make_shared<Shared>(own, ranks);
  std::vector<Links::Id> all(ranks.count);
  if (ranks.all_gather(ranks.context, &own, all.data(), sizeof own) != YOKE_OK) {
    throw yoke::plugin::Failure(YOKE_FAILED, "the ranks could not meet");
  }
  if (ranks.rank != 0) shared_ = std::make_shared<Shared>(all[0], ranks);
  shared_->links.reach(stage_);
}

YokeCommunicatorObject::~YokeCommunicatorObject() {
  if (callers_ != 0 || (!shared_->links.is_aborted() && shared_->running != 0)) {
    yoke::sim::broken_contract("a communicator was destroyed while it was in use");
  }
}

yoke::sim::ExclusiveAccess YokeCommunicatorObject::enter() {
  if (shared_->links.is_aborted()) yoke::sim::broken_contract("a call after abort_communicator");
  return {&callers_, "two calls on one communicator overlap"};
}

void YokeCommunicatorObject::begin(yoke::sim::Memory& memory, yoke::sim::Stream& stream,
                                   const YokeCollective& task) {
  const auto alone = enter();
  if (stream_ != nullptr || !shared_->links.all_reached(stage_) || stream.device != device_) {
    yoke::sim::broken_contract("a collective before progress was done, or on another device");
  }
  if (yoke::sim::declines(task))
    throw yoke::plugin::Failure(YOKE_UNSUPPORTED, "no such collective");
  work_ = [&checker = checker_, shared = shared_,
           kernel = yoke::sim::collective_kernel(memory, device_, shared_->links, task)] {
    if (shared->links.is_aborted()) return;
    const yoke::sim::ExclusiveAccess running(&shared->running, "two collectives run at once");
    try {
      checker.count_call("link");
    } catch (const yoke::plugin::Failure&) {
      shared->has_failed = true;
      return shared->links.wait_for_abort();
    }
    kernel();
  };
  stream_ = &stream;
  shared_->links.reach(stage_ = yoke::sim::kConnected);
}

bool YokeCommunicatorObject::progress(yoke::sim::Streams& streams) {
  const auto alone = enter();
  if (shared_->has_failed) throw yoke::plugin::Failure(YOKE_FAILED, "a fault injected into link");
  if (!shared_->links.all_reached(stage_)) return false;
  if (stream_ != nullptr) streams.enqueue(*stream_, std::move(work_));
  stream_ = nullptr;
  work_ = nullptr;
  return true;
}

void YokeCommunicatorObject::abort() {
  const auto alone = enter();
  shared_->links.abort();
}
