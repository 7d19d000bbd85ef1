// The communicator on which a collective's task makes its calls.
#pragma once

#include <c10/core/impl/DeviceGuardImplInterface.h>

#include <yoke/communicator.hpp>

namespace torch_yoke {

// Each call follows the work on the current stream of the task's device. It is either enqueued on
// that stream, or waits for the stream and then blocks. The methods are those of Communicator.
class TaskCommunicator {
 public:
  TaskCommunicator(yoke::Communicator& communicator, c10::Device device)
      : communicator_(communicator), device_(device) {}
  // `stream` is the current one, and `last` gets the request of each call.
  TaskCommunicator(yoke::Communicator& communicator, const yoke::Stream& stream,
                   yoke::Request& last)
      : communicator_(communicator), stream_(&stream), last_(&last) {}

  int rank() const { return communicator_.rank(); }
  int size() const { return communicator_.size(); }
  bool enqueues() const { return stream_ != nullptr; }
  // Calls on the result are not ordered with the stream.
  yoke::Communicator& own() const { return communicator_; }

  void wait_unless_enqueueing() const {
    if (device_.is_cpu()) return;
    c10::impl::getDeviceGuardImpl(device_.type())->getStream(device_).synchronize();
  }

  void all_reduce(yoke::View data, yoke::ReduceOp op) {
    call([&](const auto&... on) { return communicator_.all_reduce(on..., data, op); });
  }
  void reduce(yoke::ConstView input, yoke::View output, yoke::ReduceOp op, int root) {
    call([&](const auto&... on) { return communicator_.reduce(on..., input, output, op, root); });
  }
  void broadcast(yoke::View data, int root) {
    call([&](const auto&... on) { return communicator_.broadcast(on..., data, root); });
  }
  void barrier() {
    call([&](const auto&... on) { return communicator_.barrier(on...); });
  }
  void reduce_scatter(yoke::ConstView input, yoke::View output, yoke::ReduceOp op,
                      const yoke::Counts& counts) {
    call([&](const auto&... on) {
      return communicator_.reduce_scatter(on..., input, output, op, counts);
    });
  }
  void all_gather(yoke::ConstView input, yoke::View output, const yoke::Counts& counts = {}) {
    call([&](const auto&... on) { return communicator_.all_gather(on..., input, output, counts); });
  }
  void gather(yoke::ConstView input, yoke::View output, int root) {
    call([&](const auto&... on) { return communicator_.gather(on..., input, output, root); });
  }
  void scatter(yoke::ConstView input, yoke::View output, int root) {
    call([&](const auto&... on) { return communicator_.scatter(on..., input, output, root); });
  }
  void all_to_all(yoke::ConstView input, yoke::View output, const yoke::Counts& input_counts,
                  const yoke::Counts& output_counts) {
    call([&](const auto&... on) {
      return communicator_.all_to_all(on..., input, output, input_counts, output_counts);
    });
  }

 private:
  // `collective` takes a stream, or nothing for the blocking form.
  template <class Collective>
  void call(const Collective& collective) {
    if (enqueues()) {
      *last_ = collective(*stream_);
      return;
    }
    wait_unless_enqueueing();
    collective();
  }

  yoke::Communicator& communicator_;
  const c10::Device device_ = c10::kCPU;  // It is the CPU if there is no stream to wait for.
  const yoke::Stream* const stream_ = nullptr;
  yoke::Request* const last_ = nullptr;
};

// If it throws a c10::Error, the other ranks' collective fails with that error's text.
using CollectiveTask = std::function<void(TaskCommunicator&)>;

}  // namespace torch_yoke
