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
  // The driver's handle for a connection to one other process.
  struct Endpoint {};
  // The start of a message whose rest is still in its sender's memory. Each must go to `fetch`.
  struct Offer {
    Packet start;
    void* handle;
    const void* source;
  };
  // What `progress` has found. Endpoints are named by their ids.
  struct Events {
    std::vector<Packet> received;
    std::vector<Packet> sent;  // These have left, or their connections have broken.
    std::vector<Offer> offers;
    std::vector<PacketHeader> fetched;
    std::vector<std::uint64_t> writable;  // These are no longer `busy`, or have connected.
    std::vector<std::uint64_t> broken;

    bool empty() const {
      return received.empty() && sent.empty() && offers.empty() && fetched.empty() &&
             writable.empty() && broken.empty();
    }
    void clear() {
      received.clear();
      sent.clear();
      offers.clear();
      fetched.clear();
      writable.clear();
      broken.clear();
    }
  };
  enum class Attempt { sent, busy, too_long };

  virtual ~NetDriver() = default;

  virtual const Bytes& address() const = 0;
  // Doesn't wait for the other end, and returns null if there is no route.
  virtual Endpoint* connect(const Bytes& address, std::uint64_t id) = 0;
  // Closes it at once. Packets that have yet to leave will be in the events.
  virtual void disconnect(Endpoint* endpoint) = 0;
  // Waits until closed endpoints have let go of the memory that they were given. It needs no peer.
  virtual void settle() = 0;
  // Names the interface that the connection uses, for an error.
  virtual std::string describe(Endpoint* endpoint) = 0;
  // Sends the packet with `rest` appended, which is read only during the call. Returns whether the
  // packet has left already; otherwise it will be in the events.
  virtual bool send(Endpoint* endpoint, Packet packet, ByteSpan rest) = 0;
  // Sends the message without a copy and before it returns, or else not at all.
  virtual Attempt send_now(Endpoint* endpoint, ByteSpan start, ByteSpan rest) = 0;
  // Has the endpoint in the events as soon as it is writable.
  virtual void await_writable(Endpoint* endpoint) = 0;
  // Whether the endpoint's network can carry a rendezvous, and can be closed in the middle of one.
  virtual bool has_rendezvous(Endpoint* endpoint) = 0;
  // Begins a rendezvous, once the endpoint's peer is connected. `rest` may be read until the
  // receiver has it, or the endpoint is closed.
  virtual void offer(Endpoint* endpoint, ByteSpan start, ByteSpan rest) = 0;
  // Receives the rest of an offer. A null endpoint declines it. Otherwise the endpoint breaks
  // unless it is the peer of the offer's: the nth that each of two processes opens to the other are
  // peers.
  virtual void fetch(Endpoint* endpoint, const Offer& offer, std::span<std::byte> rest) = 0;
  // Polls until something happens, but at most `attempts` times, and returns whether it has. Fills
  // `events`, which is empty.
  virtual bool progress(Events& events, int attempts) = 0;
  // A descriptor that turns readable when there is work for `progress`, or -1 if there is some now.
  virtual int arm() = 0;
  // Keeps programs that this process starts from holding its present connections open.
  virtual void keep_from_children() = 0;

  // Makes the packet for the events from a message that is still in the driver's own buffer. It
  // doesn't call the driver, and returns an empty packet if it has used the message there.
  std::function<Packet(ByteSpan start, ByteSpan rest)> on_arrival = Packet::of_message;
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
