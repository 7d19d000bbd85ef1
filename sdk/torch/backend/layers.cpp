#include "backend/layers.hpp"

#include <torch_yoke.hpp>

#include "backend/native_device.hpp"
#include "device/devices.hpp"

namespace torch_yoke {

Layers::Layers(const Backend* backend, const std::string& settings) {
  try {
    callbacks_ = yoke::Callbacks::from_json(settings);
  } catch (const yoke::Error& error) {
    TORCH_CHECK_VALUE(false, error.what());
  }
  if (backend == nullptr) {
    auto alone = yoke::Communicator::for_threads({yoke::device("cpu")});
    executor_ = Executor::create(std::move(alone[0]), kNoTimeout, {});
    return;
  }
  executor_ = backend->executor()->duplicate();
}

std::optional<yoke::Stream> Layers::stream_on(c10::Device device) {
  if (device.is_cpu() || goes_through_host(device)) return std::nullopt;
  if (device.type() == kYoke) return current_stream(device);
  void* native = native_handle_of(c10::impl::getDeviceGuardImpl(device.type())->getStream(device));
  if (!wrapped_.contains(native))
    wrapped_.emplace(native, plugin_device(device).wrap_stream(native));
  return wrapped_.at(native);
}

void Layers::begin_step(c10::Device device, bool training) {
  const std::optional<yoke::Stream> stream = stream_on(device);
  unwrapped_.reset();
  if (goes_through_host(device))
    unwrapped_ = c10::impl::getDeviceGuardImpl(device.type())->getStream(device);
  executor_->run([&](yoke::Communicator& communicator) {
    callbacks_.begin_step(communicator, stream,
                          training ? yoke::Mode::training : yoke::Mode::evaluation);
  });
}

void Layers::begin_layer(const std::string& name, bool backward, bool is_input) {
  if (unwrapped_) unwrapped_->synchronize();
  callbacks_.begin_layer(name, backward ? yoke::Pass::backward : yoke::Pass::forward, is_input);
}

void Layers::end_layer() {
  if (unwrapped_) unwrapped_->synchronize();
  executor_->run([this](yoke::Communicator& /*communicator*/) { callbacks_.end_layer(); });
}

void Layers::end_step() { callbacks_.end_step(); }

yoke::LayerTimer& Layers::timer() {
  auto* found = callbacks_.find<yoke::LayerTimer>();
  TORCH_CHECK_VALUE(found != nullptr, "these callbacks have no layer_timer");
  return *found;
}

yoke::LayerReport Layers::report() {
  yoke::LayerTimer& own = timer();
  yoke::LayerReport report;
  executor_->run([&](yoke::Communicator& communicator) { report = own.report(communicator); });
  return report;
}

void Layers::reset() { timer().reset(); }

}  // namespace torch_yoke
