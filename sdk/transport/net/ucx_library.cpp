#ifdef YOKE_HAS_UCX

#include "transport/net/ucx_library.hpp"

#include <fmt/ranges.h>

#include "base/settings.hpp"
#include "transport/net/net_driver.hpp"

namespace yoke::detail {
namespace {

// The interfaces, and every RDMA port, which listens to nobody who hasn't been given its address.
std::string default_devices(std::span<const std::string> interfaces) {
  std::vector<std::string> devices(interfaces.begin(), interfaces.end());
  std::ranges::move(rdma_ports(), std::back_inserter(devices));
  return fmt::format("{}", fmt::join(devices, ","));
}

// Sets the variable UCX_`prefix``key`. Up to some version UCX wants a transport's settings
// without their prefix, and accepts any key in silence. Later ones want it, and reject others.
void configure(const UcxLibrary& ucx, ucp_config_t* config, const std::string& prefix,
               const std::string& key, const std::string& value) {
  const ucs_status_t bare = ucx.ucp_config_modify(config, key.c_str(), value.c_str());
  const ucs_status_t full = ucx.ucp_config_modify(config, (prefix + key).c_str(), value.c_str());
  if (bare == UCS_OK || full == UCS_OK) return;
  fail(ErrorCode::unavailable, "this UCX rejects the setting UCX_{}{}={}: {}", prefix, key, value,
       ucx.ucs_status_string(full));
}

}  // namespace

ucs_status_t UcxLibrary::open_context(std::span<const std::string> interfaces,
                                      ucp_context_h& context) const {
  ucp_config_t* read = nullptr;
  if (const auto status = ucp_config_read(nullptr, nullptr, &read); status != UCS_OK) {
    return status;
  }
  const std::unique_ptr<ucp_config_t, void (*)(ucp_config_t*)> config(read, ucp_config_release);
  const auto prefer = [&](const std::string& prefix, const std::string& key, const char* value) {
    if (!read_setting(("UCX_" + prefix + key).c_str())) configure(*this, read, prefix, key, value);
  };
  // Ranks that could share memory do so without UCX, and packets are in the host's memory.
  prefer("", "TLS", "^sm,self,cuda,rocm");
  // Otherwise a host that is cut off blocks every connection for minutes.
  prefer("TCP_", "CONN_NB", "y");
  // A packet is then one write and one read.
  prefer("TCP_", "RX_SEG_SIZE", "260k");
  prefer("TCP_", "TX_SEG_SIZE", "260k");
  // Only a "short" message can leave at once, and newer versions would use none over TCP.
  prefer("", "BCOPY_THRESH", "260k");
  prefer("", "ZCOPY_THRESH", "260k");
  // No packet is this long, so only `offer` begins a rendezvous. With no threshold at all, UCX
  // would pick transports for it that can't take memory back.
  configure(*this, read, "", "RNDV_THRESH", "260k");
  // A broken connection is final, and a cut shorter than the timeout is to be outlasted.
  prefer("TCP_", "KEEPIDLE", "inf");
  // If a peer dies while both connect to each other, the event on one socket closes the endpoint
  // of another. UCX ends the process if it has already fetched an event for that one.
  prefer("TCP_", "MAX_POLL", "1");
  configure(*this, read, "", "NET_DEVICES", device_setting().value_or(default_devices(interfaces)));
  ucp_params_t parameters{};
  parameters.field_mask = UCP_PARAM_FIELD_FEATURES;
  parameters.features = UCP_FEATURE_TAG | UCP_FEATURE_AM | UCP_FEATURE_WAKEUP;
  return ucp_init_version(UCP_API_MAJOR, UCP_API_MINOR, &parameters, read, &context);
}

}  // namespace yoke::detail

#endif
