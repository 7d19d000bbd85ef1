#include "plan/direct_stream.hpp"

#include "runtime/copy.hpp"

namespace yoke::detail {

void DeviceEvent::wait_until_passed() const noexcept {
  try {
    if (event_ != nullptr) driver_.synchronize(event_);
  } catch (const std::exception&) {
    // Work that has failed is over too.
  }
}

bool DirectStream::submitted(const Outcome& outcome, const char* what) {
  if (outcome.declined()) return false;
  Driver& driver = impl_->driver();
  outcome.check(driver.name(), what);
  resume();
  if (busy_)
    driver.call(driver.tables().streams.flush, impl_->plugin_stream()).check(driver.name(), what);
  return true;
}

bool DirectStream::try_copy(const PointerInfo& to, const PointerInfo& from, std::size_t bytes) {
  if (!stream_can_copy(impl_, to, from, bytes)) return false;
  Driver& driver = impl_->driver();
  const YokePointer destination = to.pointer();
  const YokePointer source = from.pointer();
  const auto& hook = driver.tables().streams.copy_async;
  return submitted(driver.call(hook, impl_->plugin_stream(), &destination, &source, bytes),
                   "a copy");
}

bool DirectStream::can_fill(const PointerInfo& to) const {
  Driver& driver = impl_->driver();
  return driver.tables().kernels.fill != nullptr && to.driver != nullptr &&
         driver.reaches(*to.driver);
}

bool DirectStream::try_fill(const PointerInfo& to, const Element& element,
                            std::size_t element_bytes, std::size_t count) {
  if (!can_fill(to)) return false;
  Driver& driver = impl_->driver();
  const YokePointer destination = to.pointer();
  const auto width = static_cast<std::uint32_t>(element_bytes);
  const auto& hook = driver.tables().kernels.fill;
  return submitted(
      driver.call(hook, impl_->plugin_stream(), &destination, element.data(), width, count),
      "a fill");
}

void DirectStream::copy(const PointerInfo& to, const PointerInfo& from, std::size_t bytes) {
  if (try_copy(to, from, bytes)) return;
  drain();
  if (!needs_scratch(to, from)) return detail::copy(to, from, bytes);
  for (std::size_t at = 0; at < bytes; at += kScratchBytes) {
    const std::size_t length = std::min(kScratchBytes, bytes - at);
    detail::copy(scratch_, from + at, length);
    detail::copy(to + at, scratch_, length);
  }
}

void DirectStream::fill(const PointerInfo& to, const Element& element, std::size_t element_bytes,
                        std::size_t count) {
  if (try_fill(to, element, element_bytes, count)) return;
  drain();
  if (!needs_scratch(to)) return repeat(to.address, element, element_bytes, count);
  const std::size_t bytes = count * element_bytes;
  repeat(scratch_.address, element, element_bytes, std::min(bytes, kScratchBytes) / element_bytes);
  for (std::size_t at = 0; at < bytes; at += kScratchBytes) {
    detail::copy(to + at, scratch_, std::min(kScratchBytes, bytes - at));
  }
}

void DirectStream::launch(const std::function<void(void*)>& kernel) {
  resume();
  kernel(impl_->native());
  submitted({YOKE_OK, ""}, "a kernel");
}

void DirectStream::record(const DeviceEvent& event) {
  if (event.event_ == nullptr) return;
  Driver& driver = impl_->driver();
  const Outcome outcome =
      driver.call(driver.tables().streams.record_event, event.event_, impl_->plugin_stream());
  outcome.check(driver.name(), "recording an event");
  submitted(outcome, "recording an event");
}

void DirectStream::wait(const DeviceEvent& event) {
  if (event.event_ == nullptr) return;
  Driver& driver = impl_->driver();
  const auto& hook = driver.tables().streams.wait_event;
  if (&driver != &event.driver_ ||
      !submitted(driver.call(hook, impl_->plugin_stream(), event.event_), "waiting for an event")) {
    event.driver_.synchronize(event.event_);
  }
}

void DirectStream::abandon() noexcept {
  try {
    drain();
  } catch (const std::exception&) {
    // The caller has an error already.
  }
}

void DirectStream::wait_until_idle() {
  record(end_);
  impl_->driver().synchronize(end_.event_);
  busy_ = false;
}

}  // namespace yoke::detail
