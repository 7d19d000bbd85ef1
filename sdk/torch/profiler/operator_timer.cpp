// The events with which PyTorch's legacy profiler times each operator.
#include <c10/util/ApproximateClock.h>
#include <torch/csrc/profiler/stubs/base.h>

#include "device/first_use.hpp"
#include "device/register.hpp"
#include "device/streams.hpp"
#include "profiler/register.hpp"

namespace torch_yoke {
namespace {

class OperatorTimer final : public torch::profiler::impl::ProfilerStubs {
 public:
  using Stub = torch::profiler::impl::ProfilerVoidEventStub;

  void record(c10::DeviceIndex* device, Stub* event, std::int64_t* cpu_ns) const override {
    if (device != nullptr) *device = current_index();
    if (cpu_ns != nullptr) *cpu_ns = c10::getTime();
    if (!is_in_use()) return;
    *event =
        std::make_shared<yoke::Event>(stream_of(current_stream_on(-1)).record(yoke::Timing::on));
  }

  // Returns microseconds.
  float elapsed(const Stub* start, const Stub* end) const override {
    if (!*start || !*end) return 0;
    const auto event = [](const Stub* stub) { return static_cast<yoke::Event*>(stub->get()); };
    try {
      return static_cast<float>(1e6 * event(end)->seconds_since(*event(start)));
    } catch (const yoke::Error& error) {
      // The current device has changed within the range.
      if (error.code() == yoke::ErrorCode::invalid_argument) return 0;
      throw;
    }
  }

  bool enabled() const override { return true; }
  void synchronize() const override { stream_of(current_stream_on(-1)).device().synchronize(); }
  void onEachDevice(std::function<void(int)> action) const override {
    const c10::DeviceIndex before = current_index();
    for (int index = 0; index < std::ssize(devices()); ++index) {
      set_current_index(static_cast<c10::DeviceIndex>(index));
      action(index);
    }
    set_current_index(before);
  }

  // These are for a vendor's own tool, as NVTX is.
  void mark(const char* /*name*/) const override {}
  void rangePush(const char* /*name*/) const override {}
  void rangePop() const override {}
};

}  // namespace

void register_operator_timer() {
  torch::profiler::impl::registerPrivateUse1Methods(immortal<OperatorTimer>());
}

}  // namespace torch_yoke
