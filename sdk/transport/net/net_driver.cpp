#include "transport/net/net_driver.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"

namespace yoke::detail {
namespace {

struct NamedWire {
  const char* name;
  std::unique_ptr<NetDriver> (*open)(std::span<const std::string> interfaces);
};
#define YOKE_NAMED(name) NamedWire{#name, open_##name},
constexpr std::array kWires = {YOKE_NET_DRIVERS(YOKE_NAMED)};
#undef YOKE_NAMED

const NamedWire* forced_wire() {
  const std::string transport = read_setting("YOKE_TRANSPORT").value_or("auto");
  if (lower_case(transport) == "auto") return nullptr;
  std::string choices = "auto";
  for (const NamedWire& wire : kWires) {
    if (lower_case(transport) == wire.name) return &wire;
    choices += std::string(" or ") + wire.name;
  }
  fail(ErrorCode::invalid_argument, "YOKE_TRANSPORT is \"{}\", but must be {}", transport, choices);
}

}  // namespace

std::optional<std::string> device_setting() {
  const auto own = read_setting(kInterfaceVariable);
  return own ? own : read_setting("UCX_NET_DEVICES");
}

bool is_network_forced() { return forced_wire() != nullptr; }

std::unique_ptr<NetDriver> open_wire(std::span<const std::string> interfaces) {
  const NamedWire* forced = forced_wire();
  return (forced != nullptr ? *forced : kWires[0]).open(interfaces);
}

}  // namespace yoke::detail
