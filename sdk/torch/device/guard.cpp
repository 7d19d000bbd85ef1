// The device guard, through which PyTorch uses a device's streams and events.
#include <c10/core/impl/DeviceGuardImplInterface.h>

#include <torch_yoke.hpp>

#include "device/capture.hpp"
#include "device/first_use.hpp"
#include "device/register.hpp"
#include "device/streams.hpp"
#include "device/target.hpp"

namespace torch_yoke {
namespace {

yoke::Event event_at(void* event) {
  return event != nullptr ? *static_cast<yoke::Event*>(event) : yoke::Event();
}

void wait_on(c10::Stream stream, const yoke::Event& event) {
  if (!is_ready(event)) stream_of(stream).wait(event);
}

bool is_in_capture(const std::shared_ptr<Capture>& capture, void* event) {
  return capture && capture->has_event(event);
}

yoke::Event event_for_host(void* event, const char* action) {
  const std::shared_ptr<Capture> capture = Capture::active();
  if (is_in_capture(capture, event)) refuse_in_capture(*capture, action, kWaitsForDevice);
  return event_at(event);
}

class Guard final : public c10::impl::DeviceGuardImplInterface {
 public:
  c10::DeviceType type() const override { return kYoke; }

  // It can't throw, so a bad setting is reported when a device is used.
  c10::DeviceIndex deviceCount() const noexcept override {
    if (!is_counted()) return 0;
    try {
      return static_cast<c10::DeviceIndex>(devices().size());
    } catch (const std::exception&) {
      return 0;
    }
  }

  c10::Device getDevice() const override { return {kYoke, current_index()}; }
  void setDevice(c10::Device device) const override {
    set_current_index(checked_index(device.index()));
  }
  void uncheckedSetDevice(c10::Device device) const noexcept override {
    set_current_index(device.index());
  }
  c10::Device exchangeDevice(c10::Device device) const override {
    const c10::Device old = getDevice();
    setDevice(device);
    return old;
  }
  c10::DeviceCapability getDeviceCapability(c10::Device /*device*/) const override { return {}; }
  void synchronizeDevice(c10::DeviceIndex index) const override { wait_for_device(index); }

  c10::Stream getStream(c10::Device device) const override {
    return current_stream_on(device.index());
  }
  c10::Stream getDefaultStream(c10::Device device) const override {
    return default_stream_on(device.index());
  }
  c10::Stream getStreamFromGlobalPool(c10::Device device, bool high_priority) const override {
    return pooled_stream_on(device.index(), high_priority);
  }
  // In PyTorch, a lower number is a higher priority.
  c10::Stream getNewStream(c10::Device device, int priority) const override {
    return pooled_stream_on(device.index(), priority < 0);
  }
  c10::Stream exchangeStream(c10::Stream stream) const override {
    const c10::Stream old = current_stream_on(stream.device_index());
    set_current_stream(stream);
    return old;
  }
  void* getStreamNativeHandle(c10::Stream stream) const override {
    return stream_of(stream).native_handle();
  }
  bool queryStream(const c10::Stream& stream) const override {
    refuse_wait_in_capture(stream, "querying the stream");
    return is_ready(stream_of(stream));
  }
  void synchronizeStream(const c10::Stream& stream) const override { wait_for_stream(stream); }
  // NOLINTNEXTLINE(modernize-use-override): PyTorch 2.11 has nothing to override.
  void waitStream(const c10::Stream& waiter, const c10::Stream& source) const {
    if (const auto capture = Capture::of(source)) capture->join(waiter);
    wait_on(waiter, stream_of(source).record());
  }
  // NOLINTNEXTLINE(modernize-use-override): PyTorch 2.11 has nothing to override.
  bool isStreamCapturing(const c10::Stream& stream) const { return Capture::of(stream) != nullptr; }
  // NOLINTNEXTLINE(modernize-use-override): PyTorch 2.11 has nothing to override.
  std::uint64_t getStreamCaptureId(const c10::Stream& stream) const {
    const std::shared_ptr<Capture> capture = Capture::of(stream);
    return capture ? capture->id() : 0;
  }
  void recordDataPtrOnStream(const c10::DataPtr& data, const c10::Stream& stream) const override {
    stream_of(stream).record_use(data.get());
  }

  void record(void** event, const c10::Stream& stream, c10::DeviceIndex /*index*/,
              c10::EventFlag flag) const override {
    // The flag for timing has different names in PyTorch's versions, but the same value.
    const bool timed = (static_cast<int>(flag) & 1) != 0;
    if (*event == nullptr) *event = new yoke::Event;
    *static_cast<yoke::Event*>(*event) =
        stream_of(stream).record(timed ? yoke::Timing::on : yoke::Timing::off);
    if (const auto capture = Capture::active()) capture->note_event(*event, capture->has(stream));
  }
  void destroyEvent(void* event, c10::DeviceIndex /*index*/) const noexcept override {
    if (const auto capture = Capture::active()) capture->note_event(event, false);
    delete static_cast<yoke::Event*>(event);
  }
  void block(void* event, const c10::Stream& stream) const override {
    if (const auto capture = Capture::active(); is_in_capture(capture, event))
      capture->join(stream);
    wait_on(stream, event_at(event));
  }
  bool queryEvent(void* event) const override {
    return is_ready(event_for_host(event, "querying a captured event"));
  }
  void synchronizeEvent(void* event) const override {
    wait_for_event(event_for_host(event, "synchronizing a captured event"));
  }
  double elapsedTime(void* start, void* end, c10::DeviceIndex /*index*/) const override {
    return 1e3 * event_at(end).seconds_since(event_at(start));
  }
};

}  // namespace

void register_guard() { c10::impl::registerDeviceGuard(kYoke, immortal<Guard>()); }

}  // namespace torch_yoke
