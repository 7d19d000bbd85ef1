// The variables YOKE_SIM_*. docs/sim.md describes them.
#pragma once

#include <yoke/plugin.hpp>

#include <cstdint>
#include <set>
#include <string>

namespace yoke::sim {

struct Settings {
  // Throws a Failure that names the variable.
  explicit Settings(const plugin::Host& host);

  bool has(std::string_view feature) const { return !disabled.contains(feature); }

  std::int32_t devices;
  std::uint64_t memory;  // Each device has this many bytes.
  std::uint64_t seed;
  std::uint64_t longest_delay;  // The delay is in microseconds.
  std::uint32_t threading = YOKE_PLUGIN_THREAD_SAFE;
  std::string compiler = "cc";
  std::set<std::string, std::less<>> disabled;
  std::string faulty_hook;  // This is a hook's name, or "work" for what runs on a stream.
  std::uint64_t faulty_call = 0;
};

}  // namespace yoke::sim
