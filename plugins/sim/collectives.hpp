// Sim's stand-in for a vendor's collective library. As one of those may, it sums in an order of its
// own, declines some tasks, and puts a task on its stream only when it is asked for progress.
#pragma once

#include "common/links.hpp"
#include "sim/contract_checker.hpp"
#include "sim/kernels.hpp"
#include "sim/streams.hpp"

struct YokeCommunicatorObject {
  YokeCommunicatorObject(yoke::sim::ContractChecker& checker, std::int32_t device,
                         const YokeRanks& ranks);
  YokeCommunicatorObject(const YokeCommunicatorObject&) = delete;
  YokeCommunicatorObject& operator=(const YokeCommunicatorObject&) = delete;
  ~YokeCommunicatorObject();

  // Declines reductions of types and with operations that NCCL lacks, and an all-gather or a
  // broadcast of 3 bytes, by throwing YOKE_UNSUPPORTED.
  void begin(yoke::sim::Memory& memory, yoke::sim::Stream& stream, const YokeCollective& task);
  // Returns whether nothing is under way. The first task waits for all ranks' first.
  bool progress(yoke::sim::Streams& streams);
  void abort();

 private:
  // What the work on a stream keeps alive.
  struct Shared {
    Shared(const yoke::plugin::Links::Id& id, const YokeRanks& ranks)
        : links(id, ranks.rank, ranks.count) {}

    yoke::plugin::Links links;
    std::atomic<int> running{0};
    std::atomic<bool> has_failed{false};
  };

  yoke::sim::ExclusiveAccess enter();

  yoke::sim::ContractChecker& checker_;
  const std::int32_t device_;
  std::shared_ptr<Shared> shared_;
  std::atomic<int> callers_{0};
  std::uint32_t stage_ = 0;
  yoke::sim::Stream* stream_ = nullptr;  // Null unless `work_` waits to be enqueued.
  yoke::sim::Work work_;
};
