// The part of a reducer that its own thread works with.
#pragma once

#include "memory/buffer_hold.hpp"
#include "training/layout.hpp"

namespace yoke::detail {

// A stream whose work depends on how far other ranks have come.
Stream make_stream_apart(const Device& device);

// For one thread at a time.
class BucketRunner {
 public:
  struct Gradient {
    Event ready;
    bool used = false;
  };

  // Collective. `communicator` is the runner's alone. The parameters' devices are set, and each has
  // a stream.
  BucketRunner(Communicator communicator, std::vector<Parameter> parameters,
               std::vector<Stream> streams);

  // Any thread may use these two.
  Communicator& communicator() { return communicator_; }
  const std::vector<Parameter>& parameters() const { return parameters_; }

  // `gradients` has one for each of the bucket's, and `hook` may be empty. A failure becomes the
  // communicator's error, and `end_step` throws that.
  void run(const Layout& layout, std::size_t index, std::span<const Gradient> gradients,
           const CommunicationHook& hook) noexcept;
  // Unless `order` is null, it becomes rank 0's.
  void end_step(Indices* order);

 private:
  // Where a gradient is while it is reduced.
  View site_of(const Layout& layout, std::size_t parameter, bool hooked) const;
  void reduce_without_hook(const Layout& layout, const Bucket& bucket) const;

  Communicator communicator_;
  const std::vector<Parameter> parameters_;
  std::vector<BufferHold> holds_;  // On the gradients in the user's buffers.
  const std::vector<Stream> streams_;
  std::vector<bool> unpacked_;  // Without a hook, these have a call each, wherever they are.
  bool failed_ = false;
};

}  // namespace yoke::detail
