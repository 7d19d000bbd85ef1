// Work that is captured once and replayed many times, with the rules of a CUDA graph.
#pragma once

#include "device/capture.hpp"

namespace torch_yoke {

class Recording;

// A replay calls the kernels of the captured operators in order, on the current stream. So it works
// on any plugin, and saves the time of Python, autograd and the dispatcher but not that of the
// launches. One thread at a time may use a graph.
class YOKE_API Graph {
 public:
  using PoolId = std::pair<unsigned long long, unsigned long long>;  // NOLINT: PyTorch's type.

  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  // Captures the current stream, which must not be the default one. All graphs take their temporary
  // memory from the device's cache, so they share it whatever their `pool` is.
  void begin_capture(PoolId pool);
  // Waits for the device and undoes the captured work. If that throws, the graph is empty.
  void end_capture();
  void replay();
  // Frees the graph's memory. A capture that is under way is undone.
  void reset();

  // These throw unless the graph has been captured.
  void check_captured(const char* call) const;
  PoolId pool() const;
  // Writes the name of each step on a line.
  void dump(const std::string& path) const;

 private:
  void stop_capturing();

  std::shared_ptr<Recording> recording_;  // Null unless a capture is under way.
  std::optional<c10::Device> device_;     // Absent until a capture has ended.
  std::vector<Capture::Step> steps_;
  PoolId pool_;
  std::mutex in_use_;
};

YOKE_API bool is_current_stream_capturing();

// Lets `torch.accelerator.Graph` make graphs of the device, if PyTorch has that class.
YOKE_API void register_graphs();

}  // namespace torch_yoke
