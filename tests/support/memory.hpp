// Test data in memory of any kind, and what the process holds.
#pragma once

#include <yoke/device.hpp>

#include <functional>
#include <string>

#include "support/reference.hpp"

namespace yoke::test {

// A copy of some data, `offset` bytes into a device's memory, between guard bytes. Or into "malloc"
// memory, sim's "pinned" memory, or "foreign" memory that sim's own runtime allocated.
class Placed {
 public:
  Placed(const std::string& where, const Data& contents, std::size_t offset = 0);

  std::byte* data() const { return base_ + lead_; }
  // Also requires that the guard bytes are untouched.
  Data read() const;

 private:
  Data host_;
  Buffer buffer_;
  std::shared_ptr<void> foreign_;
  std::byte* base_;
  std::size_t lead_;
  std::size_t size_;
};

// Calls of operator new. Always 0 under a sanitizer.
long allocations_on_this_thread();
// On all threads, but not by sim.
long allocations_by_yoke();
// The live bytes from the operator new that takes an alignment, which packets come from.
long over_aligned_bytes();
bool is_stopped(int pid);
bool is_asleep(int thread);
bool other_threads_are_asleep();
// Returns once `condition` holds, and throws if that takes a minute.
void wait_until(const std::function<bool()>& condition);
int open_descriptors();
int running_threads();
// Lines of /proc/self/maps that contain both.
int mappings(const std::string& name, const std::string& permissions = "");

}  // namespace yoke::test
