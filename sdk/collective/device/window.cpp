#include "collective/device/window.hpp"

#include <cstring>

#include "base/fail.hpp"
#include "base/immortal.hpp"

namespace yoke::detail {
namespace {

struct WindowPool {
  std::mutex mutex;
  std::multimap<const DeviceContext*, std::shared_ptr<Window>> windows;
};

Outcome map_for_device(Driver& driver, std::span<std::byte> pages, Allocation& mapped) {
  const auto& hook = driver.tables().sharing.map_host;
  if (hook == nullptr) return {YOKE_UNSUPPORTED, "its plugin has no map_host hook"};
  reserve_standard_descriptors();
  mapped.memory.bytes = pages.size();
  return driver.call(hook, pages.data(), &mapped.memory);
}

}  // namespace

ControlPage::ControlPage(Driver& driver)
    : driver_(driver), page_(Mapping::anonymous(round_up(sizeof(kernel::Control), page_size()))) {
  const Outcome outcome = map_for_device(driver, {page_.data(), page_.size()}, on_device_);
  is_mapped_ = outcome.ok();
  if (is_mapped_) return;
  if (!outcome.declined() || !driver.tables().has_sharing())
    outcome.check(driver.name(), "mapping host memory");
  on_device_ = driver.allocate(MemoryKind::device, page_.size(), YOKE_ALLOCATE_COHERENT);
}

void ControlPage::pull() {
  if (is_mapped_) return;
  driver_.copy(host_pointer(&report()), on_device_.pointer(offsetof(kernel::Control, report)),
               sizeof(kernel::Report));
}

void ControlPage::order(kernel::u64 kernel::Orders::*word, std::uint64_t value) {
  kernel::Orders& orders = control().orders;
  __atomic_store_n(&(orders.*word), value, __ATOMIC_RELEASE);
  if (!is_mapped_) driver_.copy(pointer(), host_pointer(&orders), sizeof orders);
}

void ControlPage::clear() {
  control() = {};
  if (!is_mapped_) driver_.copy(pointer(), host_pointer(page_.data()), sizeof(kernel::Control));
}

Window::Window(DeviceContext& device, std::size_t groups)
    : control(device.driver), groups_(groups) {
  if (!device.driver.tables().has_sharing()) return;
  const std::size_t bytes = kernel::kStatesBytes + 2 * groups * kSlotBytes;
  segment_.emplace(device.memory,
                   device.driver.allocate(MemoryKind::device, bytes, YOKE_ALLOCATE_COHERENT));
  memory_ = {.address = segment_->base(),
             .driver = &device.driver,
             .segment = &*segment_,
             .base = segment_->base(),
             .host_addressable = device.driver.info().host_addressable};
}

// Another process refuses to close its import for as long as its rank has the communicator.
bool Window::try_to_reclaim() {
  if (is_abandoned_) return false;
  if (!segment_ || !segment_->export_handle) return true;
  ExportHandle& handle = *segment_->export_handle;
  if (!handle.is_revocable() || handle.revoke() != ExportHandle::Revocation::done) return false;
  segment_->export_handle = nullptr;
  return true;
}

std::shared_ptr<Window> Window::take(DeviceContext& device, std::size_t groups) {
  auto& pool = immortal<WindowPool>();
  std::shared_ptr<Window> window;
  {
    const std::lock_guard lock(pool.mutex);
    for (auto [entry, end] = pool.windows.equal_range(&device); entry != end && !window; ++entry) {
      Window& known = *entry->second;
      if (entry->second.use_count() == 1 && known.groups_ >= groups && known.try_to_reclaim())
        window = entry->second;
    }
    if (!window) {
      window = std::make_shared<Window>(device, groups);
      pool.windows.emplace(&device, window);
    }
  }
  window->control.clear();
  if (window->memory_.driver != nullptr) {
    const std::vector<std::byte> zeros(kernel::kStatesBytes);
    device.driver.copy(window->memory_.pointer(), host_pointer(zeros.data()), zeros.size());
  }
  return window;
}

MappedHostMemory::MappedHostMemory(Driver& driver, std::span<std::byte> pages) : driver_(driver) {
  map_for_device(driver, pages, mapped_).check(driver.name(), "mapping shared host memory");
}

MappedHostMemory::~MappedHostMemory() {
  driver_.call_quietly(driver_.tables().sharing.unmap_host, &mapped_.memory);
}

}  // namespace yoke::detail
