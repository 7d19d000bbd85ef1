// A device's place on the PCI bus.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

namespace yoke::opencl {

struct PciAddress {
  std::uint32_t domain = 0;
  std::uint32_t bus = 0;
  std::uint32_t device = 0;
  std::uint32_t function = 0;

  // Returns the address as Linux writes it, such as "0000:c1:00.0".
  std::string text() const {
    std::array<char, 40> letters{};
    std::snprintf(letters.data(), letters.size(), "%04x:%02x:%02x.%x", domain, bus, device,
                  function);
    return letters.data();
  }
};

// Completes an address that a driver gave without its domain, from the devices that Linux lists.
// Gives nothing if several domains have that address, since a guess could name another GPU.
inline std::optional<PciAddress> with_domain(
    PciAddress address, const std::filesystem::path& listing = "/sys/bus/pci/devices") {
  const auto past_domain = [](const std::string& name) { return name.substr(name.find(':') + 1); };
  const std::string wanted = past_domain(address.text());
  int matches = 0;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(listing, absent)) {
    const std::string name = entry.path().filename();
    if (past_domain(name) != wanted) continue;
    address.domain = static_cast<std::uint32_t>(std::stoul(name, nullptr, 16));
    ++matches;
  }
  return matches <= 1 ? std::optional(address) : std::nullopt;
}

}  // namespace yoke::opencl
