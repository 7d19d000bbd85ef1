// Reduces a reducer's buckets, on the reducer's own thread.
#pragma once

#include "memory/buffer_hold.hpp"
#include "training/layout.hpp"

namespace yoke::detail {

// Makes a high-priority stream that the device's `synchronize` doesn't wait for, since its work
// depends on other ranks' progress.
Stream make_background_stream(const Device& device);

// Only one thread at a time may use it.
class BucketRunner {
 public:
  struct Gradient {
    Event ready;
    bool used = false;
  };

  // This is collective. Nothing else may use `communicator`. Every parameter's device must be set,
  // and `streams` has one stream for each of those devices.
  BucketRunner(Communicator communicator, std::vector<Parameter> parameters,
               std::vector<Stream> streams);

  // Any thread may use these two.
  Communicator& communicator() { return communicator_; }
  const std::vector<Parameter>& parameters() const { return parameters_; }

  // `gradients` has an entry for each parameter of the bucket, and `hook` may be empty. A failure
  // becomes the communicator's error, and `end_step` throws that.
  void run(const Layout& layout, std::size_t index, std::span<const Gradient> gradients,
           const CommunicationHook& hook) noexcept;
  // Unless `order` is null, it is overwritten with rank 0's.
  void end_step(Indices* order);

 private:
  // Returns the memory in which a gradient is reduced.
  View view_to_reduce(const Layout& layout, std::size_t parameter, bool hooked) const;
  void reduce_without_hook(const Layout& layout, const Bucket& bucket) const;

  Communicator communicator_;
  const std::vector<Parameter> parameters_;
  std::vector<BufferHold> holds_;  // These keep the user's gradient buffers alive.
  const std::vector<Stream> streams_;
  // Without a hook, each of these gradients gets an all-reduce of its own, and isn't copied to its
  // bucket.
  std::vector<bool> unpacked_;
  bool failed_ = false;
};

}  // namespace yoke::detail
