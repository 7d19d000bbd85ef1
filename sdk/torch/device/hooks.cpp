#include <ATen/core/CachingHostAllocator.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>

#include <torch_yoke.hpp>

#include "device/generator.hpp"
#include "device/memory.hpp"
#include "device/register.hpp"

namespace torch_yoke {
namespace {

class Hooks final : public at::PrivateUse1HooksInterface {
 public:
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return deviceCount() != 0; }
  void init() const override { devices(); }
  bool hasPrimaryContext(c10::DeviceIndex index) const override {
    const yoke::Device device = device_of({kYoke, index});
    return device.hooks().has_context(device.index());
  }

  c10::DeviceIndex deviceCount() const override {
    return static_cast<c10::DeviceIndex>(devices().size());
  }
  c10::DeviceIndex getCurrentDevice() const override { return current_index(); }
  void setCurrentDevice(c10::DeviceIndex index) const override {
    set_current_index(checked_index(index));
  }
  c10::DeviceIndex exchangeDevice(c10::DeviceIndex index) const override {
    const c10::DeviceIndex old = current_index();
    setCurrentDevice(index);
    return old;
  }
  c10::DeviceIndex maybeExchangeDevice(c10::DeviceIndex index) const override {
    return exchangeDevice(index);
  }

  const at::Generator& getDefaultGenerator(c10::DeviceIndex index) const override {
    return default_generator_on(index);
  }
  at::Generator getNewGenerator(c10::DeviceIndex index) const override {
    return new_generator_on(index);
  }

  at::Device getDeviceFromPtr(void* data) const override {
    const auto owner = std::ranges::find_if(devices(), [&](const yoke::Device& device) {
      return device.hooks().device_from_pointer(data) == device;
    });
    TORCH_CHECK(owner != devices().end(), data, " is in no yoke device's memory");
    return {kYoke, static_cast<c10::DeviceIndex>(owner - devices().begin())};
  }
  bool isPinnedPtr(const void* data) const override { return is_pinned(data); }
  at::Allocator* getPinnedMemoryAllocator() const override { return at::getHostAllocator(kYoke); }
  void resizePrivateUse1Bytes(const c10::Storage& storage, std::size_t bytes) const override {
    resize_storage(storage, bytes);
  }
};

}  // namespace

void register_hooks() { at::RegisterPrivateUse1HooksInterface(immortal<Hooks>()); }

}  // namespace torch_yoke
