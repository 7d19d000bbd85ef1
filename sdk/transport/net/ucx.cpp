// The driver for UCX.
//
// An active message that has to wait, or that goes by rendezvous, begins a handshake of UCX's own.
// Version 1.13 ends the process if a TCP endpoint closes while its answer waits for the connection.
// So a packet that can't leave at once is a tagged message, and a rendezvous waits for both ends.
#include "base/fail.hpp"
#include "transport/net/net_driver.hpp"

#ifdef YOKE_HAS_UCX

#include <list>
#include <mutex>

#include "base/deadline.hpp"
#include "base/log.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "transport/net/child_sockets.hpp"
#include "transport/net/ucx_short_receive.hpp"

namespace yoke::detail {
namespace {

struct UcxEndpoint : NetDriver::Endpoint, std::enable_shared_from_this<UcxEndpoint> {
  ucp_ep_h handle = nullptr;  // Null once it is closed.
  std::uint64_t id = 0;
  NetDriver::Events* events = nullptr;
  bool is_busy = false;
  std::size_t shortest_refused = SIZE_MAX;  // A message of this length never leaves at once.
  std::optional<bool> has_rendezvous;
};

bool is_message(ByteSpan start, std::size_t rest_bytes) {
  const auto header = record_from<PacketHeader>(start);
  return header && header->bytes <= Packet::kLongestPayload && rest_bytes <= header->bytes &&
         start.size() + rest_bytes == sizeof(PacketHeader) + header->bytes;
}

class Ucx final : public NetDriver {
 public:
  explicit Ucx(std::span<const std::string> interfaces) {
    static std::once_flag installed;
    std::call_once(installed, [this] { ucx_.ucs_log_push_handler(LogRedirect::handle); });
    const LogRedirect redirect;
    const auto check = [&](ucs_status_t status) {
      if (status == UCS_OK) return;
      const auto interface = read_setting(kInterfaceVariable);
      fail(ErrorCode::unavailable, "UCX cannot start{}: {}",
           interface ? fmt::format(" on {}={}", kInterfaceVariable, *interface) : "",
           redirect.first_message().empty() ? ucx_.ucs_status_string(status)
                                            : redirect.first_message());
    };
    ucp_context_h context = nullptr;
    check(ucx_.open_context(interfaces, context));
    context_.reset(context);
    ucp_worker_params_t worker{};
    worker.field_mask = UCP_WORKER_PARAM_FIELD_THREAD_MODE;
    worker.thread_mode = UCS_THREAD_MODE_SERIALIZED;
    check(ucx_.ucp_worker_create(context_.get(), &worker, &worker_));
    check(ucx_.ucp_worker_get_efd(worker_, &epoll_));

    ucp_am_handler_param_t handler{};
    handler.field_mask = UCP_AM_HANDLER_PARAM_FIELD_ID | UCP_AM_HANDLER_PARAM_FIELD_CB |
                         UCP_AM_HANDLER_PARAM_FIELD_ARG | UCP_AM_HANDLER_PARAM_FIELD_FLAGS;
    handler.flags = UCP_AM_FLAG_WHOLE_MSG;
    handler.cb = on_message;
    handler.arg = this;
    check(ucx_.ucp_worker_set_am_recv_handler(worker_, &handler));

    ucp_worker_attr_t attributes{};
    attributes.field_mask = UCP_WORKER_ATTR_FIELD_ADDRESS;
    check(ucx_.ucp_worker_query(worker_, &attributes));
    append(address_, {reinterpret_cast<std::byte*>(attributes.address), attributes.address_length});
    ucx_.ucp_worker_release_address(worker_, attributes.address);
    close_in_forks(epoll_);
  }

  ~Ucx() override {
    close_in_forks(-1);
    const LogRedirect redirect;
    on_arrival = Packet::of_message;
    for (const auto& endpoint : endpoints_) close(*endpoint);
    short_receive_.cancel(worker_);
    ucx_.ucp_worker_progress(worker_);
    ucx_.ucp_worker_destroy(worker_);
    context_.reset();
  }

  const Bytes& address() const override { return address_; }

  Endpoint* connect(const Bytes& address, std::uint64_t id) override {
    const LogRedirect redirect;
    UcxEndpoint& endpoint = *endpoints_.emplace_back(std::make_shared<UcxEndpoint>());
    endpoint.id = id;
    endpoint.events = &events_;
    ucp_ep_params_t parameters{};
    parameters.field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS |
                            UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE | UCP_EP_PARAM_FIELD_ERR_HANDLER;
    parameters.address = reinterpret_cast<const ucp_address_t*>(address.data());
    parameters.err_mode = UCP_ERR_HANDLING_MODE_PEER;
    parameters.err_handler = {on_failure, &endpoint};
    if (ucx_.ucp_ep_create(worker_, &parameters, &endpoint.handle) == UCS_OK) return &endpoint;
    endpoints_.pop_back();
    return nullptr;
  }

  void disconnect(Endpoint* endpoint) override {
    const LogRedirect redirect;
    close(*static_cast<UcxEndpoint*>(endpoint));
    endpoints_.remove_if([&](const auto& one) { return one.get() == endpoint; });
  }

  // UCX closes the queues at once, but ends a request only when it has invalidated the
  // registration, which another endpoint may still be using.
  void settle() override {
    const LogRedirect redirect;
    const auto holds_memory = [](const Request& one) {
      return one.purpose >= Purpose::offer && one.endpoint->handle == nullptr;
    };
    for (Deadline deadline(kLongestSettling);
         std::ranges::any_of(requests_, holds_memory) && !deadline.expired();) {
      ucx_.ucp_worker_progress(worker_);
    }
    for (Request& request : requests_) {
      if (!holds_memory(request)) continue;
      log(Level::warning, "UCX keeps a request of an endpoint that is closed");
      request.purpose = Purpose::none;
    }
  }

  std::string describe(Endpoint* endpoint) override {
    const std::vector<std::string> lanes = data_lanes(*static_cast<UcxEndpoint*>(endpoint));
    return lanes.empty() ? "" : lanes[0];
  }

  // If both ends close a TCP endpoint that has data left to write, UCX frees it when it reads the
  // peer's FIN, and then writes to it (seen in versions 1.13 and 1.22).
  bool has_rendezvous(Endpoint* to) override {
    auto& endpoint = *static_cast<UcxEndpoint*>(to);
    if (!endpoint.has_rendezvous) {
      const std::vector<std::string> lanes = data_lanes(endpoint);
      const auto is_tcp = [](const std::string& lane) { return lane.starts_with("tcp/"); };
      endpoint.has_rendezvous = !lanes.empty() && std::ranges::none_of(lanes, is_tcp);
    }
    return *endpoint.has_rendezvous;
  }

  bool send(Endpoint* to, Packet packet, ByteSpan rest) override {
    const LogRedirect redirect;
    auto& endpoint = *static_cast<UcxEndpoint*>(to);
    if (send_at_once(endpoint, packet.whole(), rest)) return true;
    if (!rest.empty()) packet = Packet::of_message(packet.whole(), rest);
    return send_tagged(begin(Purpose::send, &endpoint, std::move(packet)));
  }

  // UCX doesn't say why a message can't leave at once. An empty one that is queued behind it tells
  // whether the endpoint is busy, and later that it no longer is.
  Attempt send_now(Endpoint* to, ByteSpan start, ByteSpan rest) override {
    auto& endpoint = *static_cast<UcxEndpoint*>(to);
    const std::size_t bytes = start.size() + rest.size();
    if (bytes >= endpoint.shortest_refused) return Attempt::too_long;
    if (endpoint.is_busy) return Attempt::busy;
    const LogRedirect redirect;
    if (send_at_once(endpoint, start, rest)) return Attempt::sent;
    endpoint.is_busy = !send_tagged(begin(Purpose::probe, &endpoint, {}));
    if (endpoint.is_busy) return Attempt::busy;
    endpoint.shortest_refused = bytes;
    return Attempt::too_long;
  }

  void await_writable(Endpoint* to) override {
    const LogRedirect redirect;
    auto& endpoint = *static_cast<UcxEndpoint*>(to);
    if (send_tagged(begin(Purpose::probe, &endpoint, {}))) events_.writable.push_back(endpoint.id);
  }

  void offer(Endpoint* to, ByteSpan start, ByteSpan rest) override {
    const LogRedirect redirect;
    auto& endpoint = *static_cast<UcxEndpoint*>(to);
    Request& request = begin(Purpose::offer, &endpoint, Packet::of_message(start));
    ucp_request_param_t parameters = parameters_of(request);
    parameters.cb.send = on_done<>;
    parameters.op_attr_mask |= UCP_OP_ATTR_FIELD_FLAGS;
    parameters.flags = UCP_AM_SEND_FLAG_RNDV | UCP_AM_SEND_FLAG_REPLY;
    started(request, ucx_.ucp_am_send_nbx(endpoint.handle, 0, request.packet.whole().data(),
                                          start.size(), rest.data(), rest.size(), &parameters));
  }

  void fetch(Endpoint* from, const Offer& offer, std::span<std::byte> rest) override {
    const LogRedirect redirect;
    auto* const endpoint = static_cast<UcxEndpoint*>(from);
    if (endpoint == nullptr || endpoint->handle != offer.source) {
      if (endpoint != nullptr) events_.broken.push_back(endpoint->id);
      return ucx_.ucp_am_data_release(worker_, offer.handle);
    }
    Request& request = begin(Purpose::fetch, endpoint, Packet::of_message(offer.start.whole()));
    ucp_request_param_t parameters = parameters_of(request);
    parameters.cb.recv_am = on_done<std::size_t>;
    started(request, ucx_.ucp_am_recv_data_nbx(worker_, offer.handle, rest.data(), rest.size(),
                                               &parameters));
  }

  bool progress(Events& events, int attempts) override {
    const LogRedirect redirect;
    short_receive_.post(worker_);
    bool progressed = false;
    do {
      progressed = ucx_.ucp_worker_progress(worker_) != 0;
    } while (!progressed && events_.empty() && --attempts > 0);
    receive_tagged();
    if (events_.empty()) return progressed;
    std::swap(events, events_);
    return true;
  }

  void keep_from_children() override { close_on_exec(epoll_); }

  int arm() override {
    return events_.empty() && ucx_.ucp_worker_arm(worker_) == UCS_OK ? epoll_ : -1;
  }

 private:
  // The last two have memory that isn't the request's own.
  enum class Purpose { none, send, probe, receive, offer, fetch };

  // An operation that UCX has under way.
  struct Request {
    Ucx* driver;
    Purpose purpose;
    std::shared_ptr<UcxEndpoint> endpoint;
    Packet packet;
    std::list<Request>::iterator place = {};
  };
  static constexpr Seconds kLongestSettling{1};

  // The transport and the device of each lane that carries data, such as "tcp/eth0".
  std::vector<std::string> data_lanes(const UcxEndpoint& endpoint) const {
    std::array<char, 4096> text{};
    if (FILE* stream = fmemopen(text.data(), text.size() - 1, "w")) {
      ucx_.ucp_ep_print_info(endpoint.handle, stream);
      std::fclose(stream);
    }
    // As in "#  lane[0]:  1:tcp/eth0.0 md[0] -> md[0]/tcp/sysdev[255] rma_bw#0 am".
    std::vector<std::string> lanes;
    for (const std::string& line : split(text.data(), '\n')) {
      std::array<char, 64> name{};
      const bool has_data =
          line.find(" am") != std::string::npos || line.find(" rma") != std::string::npos;
      if (has_data && std::sscanf(line.c_str(), "# lane[%*d]: %*d:%63s", name.data()) == 1) {
        const std::string_view found = name.data();
        lanes.emplace_back(found.substr(0, found.rfind('.')));
      }
    }
    return lanes;
  }

  // UCX doesn't call the endpoint's error handler after this.
  void close(UcxEndpoint& endpoint) const {
    ucp_request_param_t abruptly{};
    abruptly.op_attr_mask = UCP_OP_ATTR_FIELD_FLAGS;
    abruptly.flags = UCP_EP_CLOSE_FLAG_FORCE;
    void* request = ucx_.ucp_ep_close_nbx(std::exchange(endpoint.handle, nullptr), &abruptly);
    if (UCS_PTR_IS_PTR(request)) ucx_.ucp_request_free(request);
  }

  // Over TCP the system reads the parts where they are, and UCX copies what the socket won't take.
  // A message for a connection that has broken counts as sent.
  bool send_at_once(const UcxEndpoint& endpoint, ByteSpan start, ByteSpan rest) {
    ucp_request_param_t parameters{};
    parameters.op_attr_mask = UCP_OP_ATTR_FLAG_FORCE_IMM_CMPL | UCP_OP_ATTR_FIELD_MEMORY_TYPE;
    parameters.memory_type = UCS_MEMORY_TYPE_HOST;
    void* result = nullptr;
    if (rest.empty() && start.size() <= ShortReceive::kLongest) {
      result = ucx_.ucp_tag_send_nbx(endpoint.handle, start.data(), start.size(),
                                     ShortReceive::kTag, &parameters);
    } else {
      parameters.op_attr_mask |= UCP_OP_ATTR_FIELD_FLAGS;
      parameters.flags = UCP_AM_SEND_FLAG_EAGER;
      // UCX limits a header far more than data, so a message of one part has only data.
      if (rest.empty()) std::swap(start, rest);
      result = ucx_.ucp_am_send_nbx(endpoint.handle, 0, start.data(), start.size(), rest.data(),
                                    rest.size(), &parameters);
    }
    const ucs_status_t status = UCS_PTR_STATUS(result);
    if (status == UCS_ERR_NO_RESOURCE) return false;
    if (status != UCS_OK) events_.broken.push_back(endpoint.id);
    return true;
  }

  // Returns whether it has left already.
  bool send_tagged(Request& request) {
    ucp_request_param_t parameters = parameters_of(request);
    parameters.cb.send = on_done<>;
    const ByteSpan bytes = request.packet.whole();
    void* const result =
        ucx_.ucp_tag_send_nbx(request.endpoint->handle, bytes.data(), bytes.size(), 0, &parameters);
    if (UCS_PTR_IS_PTR(result)) return false;
    if (UCS_PTR_IS_ERR(result)) events_.broken.push_back(request.endpoint->id);
    requests_.erase(request.place);
    return true;
  }

  // A message that can't be a packet is cut to nothing.
  void receive_tagged() {
    ucp_tag_recv_info_t found;
    while (ucp_tag_message_h message = ucx_.ucp_tag_probe_nb(worker_, 0, 0, 1, &found)) {
      const std::size_t payload_bytes = found.length - sizeof(PacketHeader);
      Request& request = payload_bytes <= Packet::kLongestPayload
                             ? begin(Purpose::receive, nullptr, Packet(payload_bytes))
                             : begin(Purpose::none, nullptr, {});
      ucp_request_param_t parameters = parameters_of(request);
      parameters.cb.recv = on_done<const ucp_tag_recv_info_t*>;
      const std::span<std::byte> bytes = request.packet.whole();
      started(request,
              ucx_.ucp_tag_msg_recv_nbx(worker_, bytes.data(), bytes.size(), message, &parameters));
    }
  }

  Request& begin(Purpose purpose, UcxEndpoint* endpoint, Packet packet) {
    requests_.push_front({this, purpose,
                          endpoint != nullptr ? endpoint->shared_from_this() : nullptr,
                          std::move(packet)});
    requests_.front().place = requests_.begin();
    return requests_.front();
  }

  static ucp_request_param_t parameters_of(Request& request) {
    ucp_request_param_t parameters{};
    parameters.op_attr_mask =
        UCP_OP_ATTR_FIELD_CALLBACK | UCP_OP_ATTR_FIELD_USER_DATA | UCP_OP_ATTR_FIELD_MEMORY_TYPE;
    parameters.memory_type = UCS_MEMORY_TYPE_HOST;
    parameters.user_data = &request;
    return parameters;
  }

  // If `result` is a request of UCX's, the callback runs or has run already.
  void started(Request& request, void* result) {
    if (!UCS_PTR_IS_PTR(result)) finish(request, UCS_PTR_STATUS(result));
  }

  void finish(Request& request, ucs_status_t status) {
    UcxEndpoint* const endpoint = request.endpoint.get();
    if (status != UCS_OK && endpoint != nullptr && endpoint->handle != nullptr)
      events_.broken.push_back(endpoint->id);
    if (request.purpose == Purpose::send) {
      events_.sent.push_back(std::move(request.packet));
    } else if (request.purpose == Purpose::probe && endpoint != nullptr) {
      endpoint->is_busy = false;
      if (status == UCS_OK) events_.writable.push_back(endpoint->id);
    } else if (request.purpose == Purpose::fetch && status == UCS_OK) {
      events_.fetched.push_back(request.packet.header());
    } else if (request.purpose == Purpose::receive && status == UCS_OK &&
               is_message(request.packet.whole(), 0)) {
      events_.received.push_back(std::move(request.packet));
    }
    requests_.erase(request.place);
  }

  // Runs work that allocates, and must not throw into UCX.
  template <class Work>
  static ucs_status_t guarded(const Work& work) noexcept {
    try {
      return work();
    } catch (const std::bad_alloc&) {
      log(Level::error, "there is no memory for a packet, so its connection will time out");
      return UCS_OK;
    }
  }

  static ucs_status_t on_message(void* user_data, const void* header, std::size_t header_bytes,
                                 void* data, std::size_t data_bytes,
                                 const ucp_am_recv_param_t* how) noexcept {
    Ucx& driver = *static_cast<Ucx*>(user_data);
    return guarded([&] {
      ByteSpan start{static_cast<const std::byte*>(header), header_bytes};
      if ((how->recv_attr & UCP_AM_RECV_ATTR_FLAG_RNDV) != 0) {
        if (!is_message(start, data_bytes)) return UCS_OK;
        driver.events_.offers.push_back({Packet::of_message(start), data, how->reply_ep});
        return UCS_INPROGRESS;
      }
      ByteSpan rest{static_cast<const std::byte*>(data), data_bytes};
      if (start.empty()) std::swap(start, rest);
      return driver.accept(start, rest);
    });
  }

  static void on_short_message(void* user_data, ByteSpan message) noexcept {
    guarded([&] { return static_cast<Ucx*>(user_data)->accept(message, {}); });
  }

  ucs_status_t accept(ByteSpan start, ByteSpan rest) {
    if (!is_message(start, rest.size())) return UCS_OK;
    if (Packet packet = on_arrival(start, rest)) events_.received.push_back(std::move(packet));
    return UCS_OK;
  }

  template <class... Details>
  static void on_done(void* handle, ucs_status_t status, Details... /*details*/,
                      void* user_data) noexcept {
    Request& request = *static_cast<Request*>(user_data);
    request.driver->ucx_.ucp_request_free(handle);
    guarded([&] {
      request.driver->finish(request, status);
      return UCS_OK;
    });
  }

  static void on_failure(void* user_data, ucp_ep_h /*endpoint*/, ucs_status_t /*status*/) noexcept {
    const UcxEndpoint& endpoint = *static_cast<UcxEndpoint*>(user_data);
    endpoint.events->broken.push_back(endpoint.id);
  }

  UcxLibrary ucx_;
  std::unique_ptr<ucp_context, void (*)(ucp_context_h)> context_{nullptr, ucx_.ucp_cleanup};
  ucp_worker_h worker_ = nullptr;
  int epoll_ = -1;
  Bytes address_;
  std::list<std::shared_ptr<UcxEndpoint>> endpoints_;
  std::list<Request> requests_;
  Events events_;
  ShortReceive short_receive_{ucx_, on_short_message, this};
};

}  // namespace

std::unique_ptr<NetDriver> open_ucx(std::span<const std::string> interfaces) {
  return std::make_unique<Ucx>(interfaces);
}

}  // namespace yoke::detail

#else

std::unique_ptr<yoke::detail::NetDriver> yoke::detail::open_ucx(
    std::span<const std::string> /*interfaces*/) {
  fail(ErrorCode::unavailable,
       "ranks on several hosts need UCX, but this Yoke was built without it");
}

#endif
