#include "device/target.hpp"

#include <ATen/Context.h>

#include <torch_yoke.hpp>

#include "device/capture.hpp"
#include "device/streams.hpp"
#include "tensor/compiler.hpp"

namespace torch_yoke {
namespace {

std::atomic<WaitCheck> wait_check{[](const yoke::Error* /*failure*/) {}};

template <class Action>
auto with_checked_failure(const Action& action) try {
  return action();
} catch (const yoke::Error& failure) {
  wait_check.load()(&failure);
  throw;
}

template <class Waited>
void wait_and_check(const Waited& waited) {
  with_checked_failure([&] { waited.synchronize(); });
  wait_check.load()(nullptr);
}

// Some drivers queue work without limit, so a loop that never waits would use up the host's memory.
// This lets the host run ahead of a stream by one to two times so many operators, as CUDA's queue
// does.
class Throttle {
 public:
  void count_operator(const yoke::Stream& stream) {
    constexpr std::uint32_t kOperators = 4096;
    if (++count_ % kOperators != 0 || stream.is_capturing()) return;
    std::unique_lock lock(mutex_);
    const yoke::Event earlier = std::exchange(last_, stream.record());
    lock.unlock();
    wait_and_check(earlier);
  }

 private:
  std::atomic<std::uint32_t> count_{0};
  std::mutex mutex_;
  yoke::Event last_;
};

struct DeviceKernels {
  std::once_flag asked;
  std::optional<yoke::tensor::Compiler> compiler;
  // For each stream, whether a kernel with a check has been launched since the last wait for it.
  std::array<std::atomic<bool>, kStreamsOnADevice> unchecked{};
  std::array<Throttle, kStreamsOnADevice> throttles;
};

DeviceKernels& kernels_on(c10::DeviceIndex index) {
  static auto* const all = new std::vector<DeviceKernels>(devices().size());
  return (*all)[checked_index(index)];
}

void throw_recorded_failure(c10::DeviceIndex index) {
  const std::optional<yoke::tensor::Failure> failure = compiler_on(index)->take_failure();
  if (!failure) return;
  const std::string where = c10::str(" (in an earlier call on yoke:", +checked_index(index), ")");
  TORCH_CHECK(failure->size >= 0, failure->label, where);
  TORCH_CHECK_INDEX(false, failure->label, ": index ", failure->index,
                    " is out of bounds for a dimension with size ", failure->size, where);
}

}  // namespace

yoke::tensor::Compiler* compiler_on(c10::DeviceIndex index) {
  DeviceKernels& own = kernels_on(index);
  std::call_once(own.asked, [&] {
    const yoke::Device device = device_of({kYoke, index});
    if (const auto info = yoke::compiler_of(device)) own.compiler.emplace(device, *info);
  });
  return own.compiler ? &*own.compiler : nullptr;
}

yoke::tensor::Target current_target(c10::DeviceIndex index) {
  const c10::Stream stream = current_stream_on(index);
  refuse_launch_in_capture(stream);
  kernels_on(index).throttles[stream.id()].count_operator(stream_of(stream));
  return {*compiler_on(index), stream_of(stream), kernels_on(index).unchecked[stream.id()],
          at::globalContext().deterministicAlgorithms()};
}

void wait_for_stream(c10::Stream stream) {
  refuse_wait_in_capture(stream, "synchronizing the stream");
  const yoke::Stream& own = stream_of(stream);
  const c10::DeviceIndex index = stream.device_index();
  auto& unchecked = kernels_on(index).unchecked;
  const bool was_unchecked = unchecked[stream.id()].exchange(false);
  wait_and_check(own);
  // The stream may have waited for another.
  if (was_unchecked || std::ranges::any_of(unchecked, std::identity()))
    throw_recorded_failure(index);
}

void wait_for_current_stream(c10::Device device) {
  wait_for_stream(current_stream_on(device.index()));
}

void wait_for_event(const yoke::Event& event) {
  wait_and_check(event);
  for (c10::DeviceIndex index = 0; has_listed_devices() && index < std::ssize(devices()); ++index) {
    if (std::ranges::any_of(kernels_on(index).unchecked, std::identity()))
      throw_recorded_failure(index);
  }
}

void wait_for_device(c10::DeviceIndex index) {
  const std::shared_ptr<Capture> capture = Capture::active();
  if (capture && capture->origin().device_index() == checked_index(index))
    refuse_in_capture(*capture, "synchronizing the device", kWaitsForDevice);
  bool was_unchecked = false;
  for (std::atomic<bool>& flag : kernels_on(index).unchecked) was_unchecked |= flag.exchange(false);
  try {
    wait_and_check(device_of({kYoke, index}));
  } catch (const c10::DistBackendError&) {
    // Every stream that has waited for the collective has its failure too.
    wait_and_clear_failures(index);
    throw;
  }
  if (was_unchecked) throw_recorded_failure(index);
}

bool is_ready(const yoke::Stream& stream) {
  return with_checked_failure([&] { return stream.ready(); });
}

bool is_ready(const yoke::Event& event) {
  return with_checked_failure([&] { return event.ready(); });
}

void set_wait_check(WaitCheck check) { wait_check = check; }

}  // namespace torch_yoke
