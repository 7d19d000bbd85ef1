#include "transport/net/net_driver.hpp"

#include "base/settings.hpp"

namespace yoke::detail {
namespace {

#define YOKE_NAME(name) #name,
#define YOKE_OPEN(name) open_##name,
constexpr std::array kDriverNames = {"auto", YOKE_NET_DRIVERS(YOKE_NAME)};
constexpr std::array kDrivers = {YOKE_NET_DRIVERS(YOKE_OPEN)};
#undef YOKE_NAME
#undef YOKE_OPEN

std::size_t transport_setting() { return choice_setting("YOKE_TRANSPORT", kDriverNames); }

}  // namespace

std::optional<std::string> device_setting() {
  const auto own = read_setting(kInterfaceVariable);
  return own ? own : read_setting("UCX_NET_DEVICES");
}

bool is_network_forced() { return transport_setting() != 0; }

std::unique_ptr<NetDriver> open_net_driver(std::span<const std::string> interfaces) {
  return kDrivers[std::max<std::size_t>(transport_setting(), 1) - 1](interfaces);
}

}  // namespace yoke::detail
