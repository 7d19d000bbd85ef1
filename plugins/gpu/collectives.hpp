// One rank's communicator of NCCL or RCCL. Every method needs the device to be current.
//
// The communicator is non-blocking, since a blocking call that waits for a lost rank can't be
// aborted. So a thread of the library's finishes each call, and connects the ranks at the first.
#pragma once

#include "gpu/nccl.hpp"
#include "gpu/runtime.hpp"

struct YokeCommunicatorObject {
  YokeCommunicatorObject(const yoke::plugin::Host& host, const YokeRanks& ranks);

  // Returns false, with nothing done, for a task that the library lacks or would get wrong.
  bool begin(yoke::gpu::NativeStream stream, const YokeCollective& task);
  // Throws the library's failure.
  bool is_ready() const;
  // Also frees the library's communicator. It may be called again.
  void abort();

 private:
  void all_to_all(yoke::gpu::NativeStream stream, const YokeCollective& task);
  void check(int result, const char* call) const;

  const yoke::gpu::Nccl& nccl_;
  const int ranks_;
  void* native_ = nullptr;
};
