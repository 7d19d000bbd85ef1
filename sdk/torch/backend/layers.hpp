// Yoke's callbacks for a module's layers.
#pragma once

#include <yoke/callbacks.hpp>

#include "backend/backend.hpp"

namespace torch_yoke {

// It has a communicator of its own, since its barriers fall between the gradients' collectives at
// positions that differ from rank to rank. Only one thread at a time may use it.
class YOKE_API Layers {
 public:
  // This is collective. If `backend` is null, this rank is a group by itself.
  Layers(const Backend* backend, const std::string& settings);
  Layers(const Layers&) = delete;
  Layers& operator=(const Layers&) = delete;
  ~Layers() { executor_->close(); }

  void begin_step(c10::Device device, bool training);
  void begin_layer(const std::string& name, bool backward, bool is_input);
  void end_layer();
  void end_step();

  yoke::LayerReport report();
  void reset();

 private:
  std::optional<yoke::Stream> stream_on(c10::Device device);
  yoke::LayerTimer& timer();

  std::shared_ptr<Executor> executor_;
  yoke::Callbacks callbacks_;
  std::map<void*, yoke::Stream> wrapped_;
  // This is the step's stream if Yoke can't wrap it. The host then synchronizes it before and after
  // each layer.
  std::optional<c10::Stream> unwrapped_;
};

}  // namespace torch_yoke
