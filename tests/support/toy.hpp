// "toy": a plugin inside the test program, with two devices whose memory has only handles.
#pragma once

#include <yoke/hooks.hpp>

#include <atomic>
#include <cstdint>

namespace yoke::test {

struct ToyControls {
  std::atomic<std::uint64_t> capacity{UINT64_MAX};
  std::atomic<std::uint64_t> in_use{0};
  std::atomic<int> allocations{0};
  std::atomic<int> inits{0};
  std::atomic<bool> copies_fail{false};
};

// Registers the plugin the first time.
ToyControls& toy();

}  // namespace yoke::test
