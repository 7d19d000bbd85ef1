#include "transport/net/net_driver.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"

namespace yoke::detail {
namespace {

struct NamedDriver {
  const char* name;
  std::unique_ptr<NetDriver> (*open)(std::span<const std::string> interfaces);
};
#define YOKE_NAMED(name) NamedDriver{#name, open_##name},
constexpr std::array kDrivers = {YOKE_NET_DRIVERS(YOKE_NAMED)};
#undef YOKE_NAMED

const NamedDriver* forced_driver() {
  const std::string transport = read_setting("YOKE_TRANSPORT").value_or("auto");
  if (lower_case(transport) == "auto") return nullptr;
  std::string choices = "auto";
  for (const NamedDriver& driver : kDrivers) {
    if (lower_case(transport) == driver.name) return &driver;
    choices += std::string(" or ") + driver.name;
  }
  fail(ErrorCode::invalid_argument, "YOKE_TRANSPORT is \"{}\", but must be {}", transport, choices);
}

}  // namespace

std::optional<std::string> device_setting() {
  const auto own = read_setting(kInterfaceVariable);
  return own ? own : read_setting("UCX_NET_DEVICES");
}

bool is_network_forced() { return forced_driver() != nullptr; }

std::unique_ptr<NetDriver> open_net_driver(std::span<const std::string> interfaces) {
  const NamedDriver* forced = forced_driver();
  return (forced != nullptr ? *forced : kDrivers[0]).open(interfaces);
}

}  // namespace yoke::detail
