// Modules that are compiled at run time. A stand-in's binary names its target, and holds the source
// as compiled for the host.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gpu/rules.hpp"

namespace stand_in::gpu {

// Runs the real compiler in `library`, and then the host's. Returns nothing if either fails.
std::optional<std::string> build_module(const char* prefix, const char* library,
                                        const std::string& source, const std::string& target,
                                        const std::vector<std::string>& options, std::string& log);

// Loading and unloading wait for the device. A module belongs to the current one.
void* load_module(const void* binary, const std::function<bool(std::string_view)>& runs_target);
void unload_module(void* module);
void* module_kernel(void* module, const char* name);

struct Shape {
  unsigned x, y, z;
};
void launch_module_kernel(void* kernel, Shape grid, Shape block, unsigned shared_bytes,
                          void* stream, void** arguments, void** extra);

}  // namespace stand_in::gpu
