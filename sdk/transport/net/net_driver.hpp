// Moving packets between processes on different hosts.
#pragma once

#include <functional>
#include <string>

#include "base/bytes.hpp"
#include "transport/net/packet.hpp"

namespace yoke::detail {

inline constexpr const char* kInterfaceVariable = "YOKE_INTERFACE";

// The network devices that the user has named, if any.
std::optional<std::string> device_setting();

// For one thread at a time.
class NetDriver {
 public:
  // What `progress` has found.
  struct News {
    std::vector<Packet> received;
    std::vector<Packet> sent;  // Or given up.
    std::vector<std::uint64_t> broken;
  };
  // Is shown a packet that was sent in two parts, where it has arrived, unless the news has an
  // earlier one. If it returns true, the news gets only the first part. It doesn't throw.
  using Glance = std::function<bool(const Packet& start, std::span<const std::byte> rest)>;
  // The way to one other process.
  struct Endpoint;

  virtual ~NetDriver() = default;

  virtual const Bytes& address() const = 0;
  // Doesn't wait for the other end. Null if there is no route. If it breaks, the news has its `id`.
  virtual Endpoint* connect(const Bytes& address, std::uint64_t id) = 0;
  // Which interfaces it uses, for an error.
  virtual std::string describe(Endpoint* line) = 0;
  // Returns whether the packet has gone already. Otherwise the news will have it. Its payload goes
  // on with `rest`, which is read only during the call.
  virtual bool send(Endpoint* line, Packet packet, std::span<const std::byte> rest) = 0;
  // Fills `news`, which is empty, and returns whether anything happened.
  virtual bool progress(News& news, const Glance& glance) = 0;
  // A descriptor that turns readable when there is work for `progress`, or -1 if there is some now.
  virtual int arm() = 0;
  // Sees to it that programs which this process starts don't hold its present connections open.
  virtual void keep_from_children() = 0;
};

// Each wire's name for YOKE_TRANSPORT. Its file defines `open_NAME`, which opens its ports or
// throws `unavailable`. Unless the user has named devices, it listens only on `interfaces`. The
// first is the default.
#define YOKE_NET_DRIVERS(X) X(ucx)

#define YOKE_DECLARATION(name) \
  std::unique_ptr<NetDriver> open_##name(std::span<const std::string> interfaces);
YOKE_NET_DRIVERS(YOKE_DECLARATION)
#undef YOKE_DECLARATION

// Whether YOKE_TRANSPORT names a wire, which makes each process a host of its own.
bool is_network_forced();
std::unique_ptr<NetDriver> open_wire(std::span<const std::string> interfaces);

}  // namespace yoke::detail
