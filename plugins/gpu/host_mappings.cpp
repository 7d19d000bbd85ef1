#include "gpu/host_mappings.hpp"

#include "gpu/memory.hpp"

namespace yoke::gpu {

bool HostMappings::map(const Device& device, void* address, YokeMemory& memory) {
  const auto scope = device.enter();
  if (!retain(address, memory.bytes)) return false;
  // A device may have an address of its own for the pages.
  const Code code = clear_last_error(GPU(HostGetDevicePointer)(&memory.address, address, 0));
  if (code != GPU(Success)) release(address);
  check(code, GPU_PREFIX "HostGetDevicePointer");
  memory.handle = address;
  return true;
}

void HostMappings::unmap(const Device& device, const YokeMemory& memory) {
  if (Memory::is_exiting()) return;
  const auto scope = device.enter();
  release(memory.handle);
}

bool HostMappings::retain(void* address, std::uint64_t bytes) {
  std::unique_lock lock(mutex_);
  unregistered_.wait(lock, [&] {
    return !registrations_.contains(address) || registrations_.at(address).mappings != 0;
  });
  if (const auto found = registrations_.find(address); found != registrations_.end()) {
    if (found->second.bytes != bytes) {
      throw plugin::Failure(YOKE_INVALID_ARGUMENT, "the pages are mapped with another length");
    }
    ++found->second.mappings;
    return true;
  }
  const Code code = clear_last_error(
      GPU(HostRegister)(address, bytes, GPU(HostRegisterPortable) | GPU(HostRegisterMapped)));
  if (code == GPU(ErrorNotSupported)) return false;
  check(code, GPU_PREFIX "HostRegister");
  registrations_.emplace(address, Registration{bytes, 1});
  return true;
}

void HostMappings::release(void* address) {
  std::unique_lock lock(mutex_);
  if (--registrations_.at(address).mappings != 0) return;
  // The work that this waits for may itself be waiting for a thread that maps other pages.
  lock.unlock();
  const Code code = GPU(HostUnregister)(address);
  lock.lock();
  registrations_.erase(address);
  unregistered_.notify_all();
  check(code, GPU_PREFIX "HostUnregister");
}

}  // namespace yoke::gpu
