#include "targets.hpp"

#include <yoke/plugin.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace yoke::gpu {
namespace {

// Empty for a node that is no GPU, or that this process may not use.
std::string target_of(const std::filesystem::path& node) {
  std::ifstream properties(node / "properties");
  std::string key;
  unsigned long long value = 0;
  while (properties >> key >> value) {
    if (key != "gfx_target_version" || value == 0) continue;
    std::array<char, 32> name{};
    std::snprintf(name.data(), name.size(), "gfx%llu%llx%llx", value / 10000, value / 100 % 100,
                  value % 100);
    return name.data();
  }
  return {};
}

// A target may carry features, as in gfx90a:xnack-.
bool is_listed(const std::string& target, const std::string& list) {
  const std::string padded = "," + list + ",";
  return padded.find("," + target + ",") != std::string::npos ||
         padded.find("," + target + ":") != std::string::npos;
}

}  // namespace

void require_kernels_for_every_gpu(const std::string& targets) {
  // With these, the runtime doesn't see what the kernel's driver lists.
  for (const char* variable : {"HSA_OVERRIDE_GFX_VERSION", "ROCR_VISIBLE_DEVICES",
                               "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"}) {
    if (std::getenv(variable) != nullptr) return;
  }
  std::error_code no_driver;
  for (const auto& node :
       std::filesystem::directory_iterator("/sys/class/kfd/kfd/topology/nodes", no_driver)) {
    const std::string target = target_of(node);
    if (target.empty() || is_listed(target, targets)) continue;
    throw plugin::Failure(YOKE_UNAVAILABLE,
                          "this version of HIP would end the process, since no kernel was compiled "
                          "for the machine's " +
                              target +
                              "; add it to YOKE_HIP_TARGETS, or hide it with ROCR_VISIBLE_DEVICES");
  }
}

}  // namespace yoke::gpu
