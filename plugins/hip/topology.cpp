#include "topology.hpp"

#include <yoke/plugin.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <vector>

namespace yoke::gpu {
namespace {

// Returns nothing for a node that is no GPU, or that this process may not use.
std::optional<Node> read_node(const std::filesystem::path& folder) {
  std::ifstream file(folder / "properties");
  std::map<std::string, unsigned long long> properties;
  std::string key;
  for (unsigned long long value = 0; file >> key >> value;) properties[key] = value;
  const unsigned long long version = properties["gfx_target_version"];
  if (version == 0) return std::nullopt;
  std::array<char, 32> target{};
  std::snprintf(target.data(), target.size(), "gfx%llu%llx%llx", version / 10000,
                version / 100 % 100, version % 100);
  std::array<char, 32> uuid{};
  std::snprintf(uuid.data(), uuid.size(), "GPU-%016llx", properties["unique_id"]);
  return Node{static_cast<unsigned>(std::strtoul(folder.filename().c_str(), nullptr, 10)),
              target.data(), uuid.data(), static_cast<unsigned>(properties["domain"]),
              static_cast<unsigned>(properties["location_id"] & 0xffff)};
}

// Returns the nodes in the runtime's order.
std::vector<Node> all_nodes() {
  std::vector<Node> nodes;
  std::error_code no_driver;
  for (const auto& folder :
       std::filesystem::directory_iterator("/sys/class/kfd/kfd/topology/nodes", no_driver)) {
    if (const auto node = read_node(folder)) nodes.push_back(*node);
  }
  std::ranges::sort(nodes, {}, &Node::number);
  for (Node& node : nodes) {
    node.shares_location = std::ranges::count_if(nodes, [&](const Node& other) {
                             return other.domain == node.domain && other.location == node.location;
                           }) > 1;
  }
  return nodes;
}

// The variable lists indices or the beginnings of UUIDs. It ends at the first that matches no node.
std::vector<Node> chosen_by(const char* variable, const std::vector<Node>& nodes) {
  const char* list = std::getenv(variable);
  if (list == nullptr || *list == '\0') return nodes;
  std::vector<Node> chosen;
  std::istringstream entries(list);
  for (std::string entry; std::getline(entries >> std::ws, entry, ',');) {
    const auto found = std::ranges::find_if(nodes, [&](const Node& node) {
      return entry == std::to_string(&node - nodes.data()) ||
             (entry.starts_with("GPU-") && node.uuid.starts_with(entry));
    });
    if (found == nodes.end()) break;
    if (std::ranges::count(chosen, found->number, &Node::number) == 0) chosen.push_back(*found);
  }
  return chosen;
}

// A target may carry features, as in gfx90a:xnack-.
bool is_listed(const std::string& target, const std::string& list) {
  const std::string padded = "," + list + ",";
  return padded.find("," + target + ",") != std::string::npos ||
         padded.find("," + target + ":") != std::string::npos;
}

}  // namespace

// HIP chooses among the devices that the layer below it, ROCr, has chosen.
std::optional<Node> node_of(int device) {
  const char* own = std::getenv("HIP_VISIBLE_DEVICES");
  const std::vector<Node> visible =
      chosen_by(own != nullptr && *own != '\0' ? "HIP_VISIBLE_DEVICES" : "CUDA_VISIBLE_DEVICES",
                chosen_by("ROCR_VISIBLE_DEVICES", all_nodes()));
  const auto index = static_cast<std::size_t>(device);
  return index < visible.size() ? std::optional(visible[index]) : std::nullopt;
}

void require_kernels_for_every_gpu(const std::string& targets) {
  // With these, the runtime doesn't see what the kernel's driver lists.
  for (const char* variable : {"HSA_OVERRIDE_GFX_VERSION", "ROCR_VISIBLE_DEVICES",
                               "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"}) {
    if (std::getenv(variable) != nullptr) return;
  }
  for (const Node& node : all_nodes()) {
    if (is_listed(node.target, targets)) continue;
    throw plugin::Failure(YOKE_UNAVAILABLE,
                          "this version of HIP would end the process, since no kernel was compiled "
                          "for the machine's " +
                              node.target +
                              "; add it to YOKE_HIP_TARGETS, or hide it with ROCR_VISIBLE_DEVICES");
  }
}

}  // namespace yoke::gpu
