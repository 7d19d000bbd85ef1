// The interface of a library that moves packets between hosts, as NCCL's `ncclNet_t` is.
#pragma once

#include <functional>
#include <string>

#include "base/bytes.hpp"
#include "transport/net/packet.hpp"

namespace yoke::detail {

inline constexpr const char* kInterfaceVariable = "YOKE_INTERFACE";

// The network devices that the user has named, if any.
std::optional<std::string> device_setting();

// Packets are reliable until their connection breaks, but may overtake each other. One thread at a
// time may call a driver.
class NetDriver {
 public:
  // What `progress` has found.
  struct Events {
    std::vector<Packet> received;
    std::vector<Packet> sent;           // These have left, or their connections have broken.
    std::vector<std::uint64_t> broken;  // The ids of connections.
  };
  // Sees a packet that was sent in two parts in the driver's own buffer, unless an earlier packet
  // is in the events. If it returns true, the events get only the first part. It doesn't throw.
  using Peek = std::function<bool(const Packet& start, ByteSpan rest)>;
  // The driver's handle for a connection to one other process.
  struct Endpoint {};

  virtual ~NetDriver() = default;

  virtual const Bytes& address() const = 0;
  // Doesn't wait for the other end, and returns null if there is no route.
  virtual Endpoint* connect(const Bytes& address, std::uint64_t id) = 0;
  // Closes it at once. Packets that have yet to leave will be in the events.
  virtual void disconnect(Endpoint* endpoint) = 0;
  // Names the interface that the connection uses, for an error.
  virtual std::string describe(Endpoint* endpoint) = 0;
  // Sends the packet with `rest` appended, which is read only during the call. Returns whether the
  // packet has left already; otherwise it will be in the events.
  virtual bool send(Endpoint* endpoint, Packet packet, ByteSpan rest) = 0;
  // Fills `events`, which is empty, and returns whether anything happened.
  virtual bool progress(Events& events, const Peek& peek) = 0;
  // A descriptor that turns readable when there is work for `progress`, or -1 if there is some now.
  virtual int arm() = 0;
  // Keeps programs that this process starts from holding its present connections open.
  virtual void keep_from_children() = 0;
};

// Each driver's name for YOKE_TRANSPORT, the default first. Its file defines `open_NAME`, which
// throws `unavailable` if it can't start. Unless the user has named devices, a driver listens only
// on `interfaces`.
#define YOKE_NET_DRIVERS(X) X(ucx)

#define YOKE_DECLARATION(name) \
  std::unique_ptr<NetDriver> open_##name(std::span<const std::string> interfaces);
YOKE_NET_DRIVERS(YOKE_DECLARATION)
#undef YOKE_DECLARATION

// Whether YOKE_TRANSPORT names a driver, which makes each process a host of its own.
bool is_network_forced();
std::unique_ptr<NetDriver> open_net_driver(std::span<const std::string> interfaces);

}  // namespace yoke::detail
