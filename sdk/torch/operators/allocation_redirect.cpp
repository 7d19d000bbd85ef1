#include "operators/allocation_redirect.hpp"

#include <c10/core/CPUAllocator.h>
#include <c10/core/alignment.h>

#include "device/memory.hpp"
#include "device/register.hpp"

namespace torch_yoke {
namespace {

thread_local c10::DeviceIndex redirected_to = -1;

// Replaces the CPU's allocator, and forwards to it whenever no redirect is active.
class RedirectingAllocator final : public c10::Allocator {
 public:
  static void install_once() {
    [[maybe_unused]] static const bool installed = [] {
      usual = c10::GetCPUAllocator();
      c10::SetCPUAllocator(immortal<RedirectingAllocator>());
      return true;
    }();
  }

  c10::DataPtr allocate(std::size_t bytes) override {
    if (redirected_to < 0) return usual->allocate(bytes);
    c10::DataPtr data = allocate_on(redirected_to, bytes);
    data.unsafe_set_device(c10::kCPU);
    return data;
  }
  c10::DeleterFnPtr raw_deleter() const override { return free_either; }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    usual->copy_data(to, from, bytes);
  }

 private:
  static void free_either(void* data) {
    const auto owns = [&](const yoke::Device& device) {
      return device.info().host_addressable && device.hooks().device_from_pointer(data);
    };
    if (std::ranges::any_of(devices(), owns)) {
      free_data(data);
    } else {
      usual->raw_deallocate(data);
    }
  }

  static inline c10::Allocator* usual = nullptr;
};

}  // namespace

AllocationRedirect::AllocationRedirect(c10::DeviceIndex index) : outer_(redirected_to) {
  const bool suits = is_host_driven(index) && devices()[index].info().alignment >= c10::gAlignment;
  if (suits) RedirectingAllocator::install_once();
  redirected_to = suits ? index : c10::DeviceIndex{-1};
}

AllocationRedirect::~AllocationRedirect() { redirected_to = outer_; }

}  // namespace torch_yoke
