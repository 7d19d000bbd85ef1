#include "operators/diversion.hpp"

#include <c10/core/CPUAllocator.h>
#include <c10/core/alignment.h>

#include "device/memory.hpp"
#include "device/register.hpp"

namespace torch_yoke {
namespace {

thread_local c10::DeviceIndex diverted_to = -1;

// Takes the place of the CPU's allocator, and passes on all that isn't diverted.
class Diverter final : public c10::Allocator {
 public:
  static void install_once() {
    [[maybe_unused]] static const bool installed = [] {
      usual = c10::GetCPUAllocator();
      c10::SetCPUAllocator(immortal<Diverter>());
      return true;
    }();
  }

  c10::DataPtr allocate(std::size_t bytes) override {
    if (diverted_to < 0) return usual->allocate(bytes);
    c10::DataPtr data = allocate_on(diverted_to, bytes);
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
    std::ranges::any_of(devices(), owns) ? free_data(data) : usual->raw_deallocate(data);
  }

  static inline c10::Allocator* usual = nullptr;
};

}  // namespace

Diversion::Diversion(c10::DeviceIndex index) : outer_(diverted_to) {
  const bool suits = is_host_driven(index) && devices()[index].info().alignment >= c10::gAlignment;
  if (suits) Diverter::install_once();
  diverted_to = suits ? index : c10::DeviceIndex{-1};
}

Diversion::~Diversion() { diverted_to = outer_; }

}  // namespace torch_yoke
