// The driver for UCX. An active message that has to wait would begin a handshake of UCX's own, and
// version 1.13 ends the process if a connection closes in the middle of that. So packets are tagged
// messages, except those in two parts that can leave at once. The library is loaded on first use,
// so a job on one host never meets it.
#include "base/fail.hpp"
#include "transport/net/net_driver.hpp"

#ifdef YOKE_HAS_UCX

#include <dlfcn.h>
#include <fmt/ranges.h>
#include <ucp/api/ucp.h>
#include <ucs/debug/log_def.h>

#include <list>
#include <mutex>

#include "base/log.hpp"
#include "base/settings.hpp"
#include "transport/net/assembly.hpp"
#include "transport/net/child_sockets.hpp"
#include "transport/net/ucx_choice.hpp"

namespace yoke::detail {
namespace {

struct UcxLibrary {
  template <class Function>
  Function* find(const char* name) const {
    void* symbol = dlsym(library, name);
    if (symbol == nullptr) {
      fail(ErrorCode::unavailable, "this UCX has no {}; Yoke needs version 1.12 or later", name);
    }
    return reinterpret_cast<Function*>(symbol);
  }

  void* library = load_ucx();
#define YOKE_UCX_FUNCTION(name) decltype(&::name) name = find<decltype(::name)>(#name)
  YOKE_UCX_FUNCTION(ucp_config_read);
  YOKE_UCX_FUNCTION(ucp_config_modify);
  YOKE_UCX_FUNCTION(ucp_config_release);
  YOKE_UCX_FUNCTION(ucp_init_version);
  YOKE_UCX_FUNCTION(ucp_cleanup);
  YOKE_UCX_FUNCTION(ucp_worker_create);
  YOKE_UCX_FUNCTION(ucp_worker_destroy);
  YOKE_UCX_FUNCTION(ucp_worker_query);
  YOKE_UCX_FUNCTION(ucp_worker_release_address);
  YOKE_UCX_FUNCTION(ucp_worker_get_efd);
  YOKE_UCX_FUNCTION(ucp_worker_arm);
  YOKE_UCX_FUNCTION(ucp_worker_progress);
  YOKE_UCX_FUNCTION(ucp_ep_create);
  YOKE_UCX_FUNCTION(ucp_ep_print_info);
  YOKE_UCX_FUNCTION(ucp_ep_close_nbx);
  YOKE_UCX_FUNCTION(ucp_worker_set_am_recv_handler);
  YOKE_UCX_FUNCTION(ucp_am_send_nbx);
  YOKE_UCX_FUNCTION(ucp_dt_create_generic);
  YOKE_UCX_FUNCTION(ucp_dt_destroy);
  YOKE_UCX_FUNCTION(ucp_tag_send_nbx);
  YOKE_UCX_FUNCTION(ucp_tag_recv_nbx);
  YOKE_UCX_FUNCTION(ucp_request_cancel);
  YOKE_UCX_FUNCTION(ucp_request_free);
  YOKE_UCX_FUNCTION(ucs_status_string);
  YOKE_UCX_FUNCTION(ucs_log_push_handler);
#undef YOKE_UCX_FUNCTION
};

// UCX writes to standard output, also about what Yoke handles and names itself. While one of these
// lives, that goes to Yoke's log.
class LogRedirect {
 public:
  LogRedirect() { current = this; }
  LogRedirect(const LogRedirect&) = delete;
  LogRedirect& operator=(const LogRedirect&) = delete;
  ~LogRedirect() { current = nullptr; }

  const std::string& first_message() const { return first_message_; }

  static ucs_log_func_rc_t handle(const char* /*file*/, unsigned /*endpoint*/,
                                  const char* /*function*/, ucs_log_level_t level,
                                  const ucs_log_component_config_t* /*component*/,
                                  const char* format, va_list values) {
    if (current == nullptr || level == UCS_LOG_LEVEL_FATAL || level > UCS_LOG_LEVEL_WARN) {
      return UCS_LOG_FUNC_RC_CONTINUE;
    }
    std::array<char, 512> text{};
    std::vsnprintf(text.data(), text.size(), format, values);
    log(Level::info, "UCX: {}", text.data());
    if (current->first_message_.empty()) current->first_message_ = text.data();
    return UCS_LOG_FUNC_RC_STOP;
  }

 private:
  static inline thread_local LogRedirect* current = nullptr;
  std::string first_message_;
};

// The interfaces, and every RDMA port, which listens to nobody who hasn't been given its address.
std::string default_devices(std::span<const std::string> interfaces) {
  std::vector<std::string> devices(interfaces.begin(), interfaces.end());
  std::ranges::move(rdma_ports(), std::back_inserter(devices));
  return fmt::format("{}", fmt::join(devices, ","));
}

struct UcxEndpoint : NetDriver::Endpoint {
  ucp_ep_h handle;
  std::uint64_t id;
  NetDriver::Events* events;
};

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
    check(open_context(device_setting().value_or(default_devices(interfaces))));
    ucp_worker_params_t worker{};
    worker.field_mask = UCP_WORKER_PARAM_FIELD_THREAD_MODE;
    worker.thread_mode = UCS_THREAD_MODE_SERIALIZED;
    check(ucx_.ucp_worker_create(context_.get(), &worker, &worker_));
    check(ucx_.ucp_worker_get_efd(worker_, &epoll_));

    ucp_am_handler_param_t handler{};
    handler.field_mask = UCP_AM_HANDLER_PARAM_FIELD_ID | UCP_AM_HANDLER_PARAM_FIELD_CB |
                         UCP_AM_HANDLER_PARAM_FIELD_ARG | UCP_AM_HANDLER_PARAM_FIELD_FLAGS;
    handler.flags = UCP_AM_FLAG_WHOLE_MSG;
    handler.cb = on_two_parts;
    handler.arg = this;
    check(ucx_.ucp_worker_set_am_recv_handler(worker_, &handler));
    check(ucx_.ucp_dt_create_generic(&kUnpacking, nullptr, &packet_type_));
    post_receives();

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
    for (const UcxEndpoint& endpoint : endpoints_) close(endpoint);
    for (const Receive& receive : receives_) {
      if (receive.request != nullptr) ucx_.ucp_request_cancel(worker_, receive.request);
    }
    ucx_.ucp_worker_progress(worker_);
    ucx_.ucp_worker_destroy(worker_);
    ucx_.ucp_dt_destroy(packet_type_);
    context_.reset();
  }

  const Bytes& address() const override { return address_; }

  Endpoint* connect(const Bytes& address, std::uint64_t id) override {
    const LogRedirect redirect;
    UcxEndpoint& endpoint = endpoints_.emplace_back(UcxEndpoint{{}, nullptr, id, &events_});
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
    endpoints_.remove_if([&](const UcxEndpoint& one) { return &one == endpoint; });
  }

  std::string describe(Endpoint* endpoint) override {
    std::array<char, 4096> text{};
    if (FILE* stream = fmemopen(text.data(), text.size() - 1, "w")) {
      ucx_.ucp_ep_print_info(static_cast<UcxEndpoint*>(endpoint)->handle, stream);
      std::fclose(stream);
    }
    // As in "lane[0]:  1:tcp/eth0.0 md[0] -> ...".
    std::array<char, 64> name{};
    const char* lane = std::strstr(text.data(), "lane[");
    if (lane == nullptr || std::sscanf(lane, "%*[^:]:%*[^:]:%63s", name.data()) != 1) return "";
    const std::string found = name.data();
    return found.substr(0, found.rfind('.'));
  }

  bool send(Endpoint* to, Packet packet, ByteSpan rest) override {
    const LogRedirect redirect;
    const auto& endpoint = *static_cast<UcxEndpoint*>(to);
    packet.header().bytes = static_cast<std::uint32_t>(packet.payload().size() + rest.size());
    if (!rest.empty()) {
      if (send_at_once(endpoint, packet.whole(), rest)) return true;
      packet = packet.followed_by(rest);
    }
    const std::span<std::byte> bytes = packet.whole();
    if (!spare_pending_) spare_pending_ = std::make_unique<Pending>(Pending{this, {}});
    ucp_request_param_t parameters{};
    parameters.op_attr_mask =
        UCP_OP_ATTR_FIELD_CALLBACK | UCP_OP_ATTR_FIELD_USER_DATA | UCP_OP_ATTR_FIELD_MEMORY_TYPE;
    parameters.memory_type = UCS_MEMORY_TYPE_HOST;
    parameters.cb.send = on_sent;
    parameters.user_data = spare_pending_.get();
    void* request =
        ucx_.ucp_tag_send_nbx(endpoint.handle, bytes.data(), bytes.size(), 0, &parameters);
    if (UCS_PTR_IS_ERR(request)) events_.broken.push_back(endpoint.id);
    if (!UCS_PTR_IS_PTR(request)) return true;
    spare_pending_.release()->packet = std::move(packet);
    return false;
  }

  bool progress(Events& events, const Peek& peek) override {
    const LogRedirect redirect;
    post_receives();
    peek_ = peek ? &peek : nullptr;
    const bool progressed = ucx_.ucp_worker_progress(worker_) != 0 || has_events();
    peek_ = nullptr;
    if (progressed) std::swap(events, events_);
    return progressed;
  }

  void keep_from_children() override { close_on_exec(epoll_); }

  int arm() override {
    if (has_events() || waiting_receives_ < kWaitingReceives) return -1;
    return ucx_.ucp_worker_arm(worker_) == UCS_OK ? epoll_ : -1;
  }

 private:
  struct Pending {
    Ucx* driver;
    Packet packet;
  };

  // A posted receive for any sender. It allocates the packet when the first piece arrives.
  struct Receive {
    Ucx* driver;
    void* request = nullptr;
    bool waiting = false;
    Assembly assembly = {};

    void stop_waiting() { driver->waiting_receives_ -= std::exchange(waiting, false) ? 1 : 0; }
  };
  // A message that finds no posted receive is copied once more. A receive whose message has begun
  // doesn't count, since the sender may never finish it.
  static constexpr int kWaitingReceives = 8;

  // UCX doesn't call the endpoint's error handler after this.
  void close(const UcxEndpoint& endpoint) const {
    ucp_request_param_t abruptly{};
    abruptly.op_attr_mask = UCP_OP_ATTR_FIELD_FLAGS;
    abruptly.flags = UCP_EP_CLOSE_FLAG_FORCE;
    void* request = ucx_.ucp_ep_close_nbx(endpoint.handle, &abruptly);
    if (UCS_PTR_IS_PTR(request)) ucx_.ucp_request_free(request);
  }

  // Over TCP the system reads the parts where they are, and UCX copies what the socket won't take.
  bool send_at_once(const UcxEndpoint& endpoint, ByteSpan start, ByteSpan rest) {
    ucp_request_param_t parameters{};
    parameters.op_attr_mask =
        UCP_OP_ATTR_FLAG_FORCE_IMM_CMPL | UCP_OP_ATTR_FIELD_FLAGS | UCP_OP_ATTR_FIELD_MEMORY_TYPE;
    parameters.flags = UCP_AM_SEND_FLAG_EAGER;
    parameters.memory_type = UCS_MEMORY_TYPE_HOST;
    return ucx_.ucp_am_send_nbx(endpoint.handle, 0, start.data(), start.size(), rest.data(),
                                rest.size(), &parameters) == nullptr;
  }

  void post_receives() {
    while (waiting_receives_ < kWaitingReceives) {
      if (idle_receives_.empty()) idle_receives_.push_back(&receives_.emplace_back(Receive{this}));
      Receive& receive = *idle_receives_.back();
      idle_receives_.pop_back();
      ucp_request_param_t parameters{};
      parameters.op_attr_mask = UCP_OP_ATTR_FIELD_CALLBACK | UCP_OP_ATTR_FIELD_USER_DATA |
                                UCP_OP_ATTR_FIELD_DATATYPE | UCP_OP_ATTR_FIELD_MEMORY_TYPE |
                                UCP_OP_ATTR_FLAG_NO_IMM_CMPL;
      parameters.memory_type = UCS_MEMORY_TYPE_HOST;
      parameters.datatype = packet_type_;
      parameters.cb.recv = on_received;
      parameters.user_data = &receive;
      receive.waiting = true;
      ++waiting_receives_;
      const std::size_t idle = idle_receives_.size();
      void* request = ucx_.ucp_tag_recv_nbx(worker_, &receive, 1, 0, 0, &parameters);
      if (UCS_PTR_IS_ERR(request)) {
        receive.stop_waiting();
        idle_receives_.push_back(&receive);
        fail(ErrorCode::system, "UCX cannot receive: {}",
             ucx_.ucs_status_string(UCS_PTR_STATUS(request)));
      }
      if (idle_receives_.size() == idle) receive.request = request;
    }
  }

  bool has_events() const {
    return !events_.received.empty() || !events_.sent.empty() || !events_.broken.empty();
  }

  // Sets the variable UCX_`prefix``key`. Up to some version UCX wants a transport's settings
  // without their prefix, and accepts any key in silence. Later ones want it, and reject others.
  void configure(ucp_config_t* config, const std::string& prefix, const std::string& key,
                 const std::string& value) const {
    const ucs_status_t bare = ucx_.ucp_config_modify(config, key.c_str(), value.c_str());
    const ucs_status_t full = ucx_.ucp_config_modify(config, (prefix + key).c_str(), value.c_str());
    if (bare == UCS_OK || full == UCS_OK) return;
    fail(ErrorCode::unavailable, "this UCX rejects the setting UCX_{}{}={}: {}", prefix, key, value,
         ucx_.ucs_status_string(full));
  }

  ucs_status_t open_context(const std::string& devices) {
    ucp_config_t* read = nullptr;
    if (const auto status = ucx_.ucp_config_read(nullptr, nullptr, &read); status != UCS_OK) {
      return status;
    }
    const std::unique_ptr<ucp_config_t, void (*)(ucp_config_t*)> config(read,
                                                                        ucx_.ucp_config_release);
    const auto prefer = [&](const std::string& prefix, const std::string& key, const char* value) {
      if (!read_setting(("UCX_" + prefix + key).c_str())) configure(read, prefix, key, value);
    };
    // Ranks that could share memory do so without UCX, and packets are in the host's memory.
    prefer("", "TLS", "^sm,self,cuda,rocm");
    // Otherwise a host that is cut off blocks every connection for minutes.
    prefer("TCP_", "CONN_NB", "y");
    // A packet is then one write and one read.
    prefer("TCP_", "RX_SEG_SIZE", "260k");
    prefer("TCP_", "TX_SEG_SIZE", "260k");
    // Traffic classes have credits, so a receiver always has room.
    prefer("", "RNDV_THRESH", "inf");
    // A broken connection is final, and a cut shorter than the timeout is to be outlasted.
    prefer("TCP_", "KEEPIDLE", "inf");
    // If a peer dies while both connect to each other, the event on one socket closes the endpoint
    // of another. UCX ends the process if it has already fetched an event for that one.
    prefer("TCP_", "MAX_POLL", "1");
    configure(read, "", "NET_DEVICES", devices);
    ucp_params_t parameters{};
    parameters.field_mask = UCP_PARAM_FIELD_FEATURES;
    parameters.features = UCP_FEATURE_TAG | UCP_FEATURE_AM | UCP_FEATURE_WAKEUP;
    ucp_context_h context = nullptr;
    const ucs_status_t status =
        ucx_.ucp_init_version(UCP_API_MAJOR, UCP_API_MINOR, &parameters, read, &context);
    context_.reset(context);
    return status;
  }

  // Runs work that allocates a packet, and must not throw into UCX.
  template <class Work>
  static ucs_status_t guarded(const Work& work) noexcept {
    try {
      work();
    } catch (const std::bad_alloc&) {
      log(Level::error, "there is no memory for a packet, so its connection will time out");
    }
    return UCS_OK;
  }

  void receive_two_parts(ByteSpan start, ByteSpan rest) {
    if (start.size() < sizeof(PacketHeader) ||
        start.size() + rest.size() > sizeof(PacketHeader) + Packet::kLongestPayload) {
      return;
    }
    Packet packet(start.size() - sizeof(PacketHeader));
    std::ranges::copy(start, packet.whole().begin());
    if (packet.header().bytes != packet.payload().size() + rest.size()) return;
    const bool seen = peek_ != nullptr && events_.received.empty() && (*peek_)(packet, rest);
    events_.received.push_back(seen ? std::move(packet) : packet.followed_by(rest));
  }

  static ucs_status_t on_two_parts(void* driver, const void* start, std::size_t start_bytes,
                                   void* rest, std::size_t rest_bytes,
                                   const ucp_am_recv_param_t* how) noexcept {
    if ((how->recv_attr & UCP_AM_RECV_ATTR_FLAG_RNDV) != 0) return UCS_OK;
    return guarded([&] {
      static_cast<Ucx*>(driver)->receive_two_parts(
          {static_cast<const std::byte*>(start), start_bytes},
          {static_cast<const std::byte*>(rest), rest_bytes});
    });
  }

  static ucs_status_t on_piece(void* state, std::size_t offset, const void* data,
                               std::size_t bytes) noexcept {
    Receive& receive = *static_cast<Receive*>(state);
    receive.stop_waiting();
    return guarded(
        [&] { receive.assembly.add(offset, {static_cast<const std::byte*>(data), bytes}); });
  }

  static void on_received(void* request, ucs_status_t status, const ucp_tag_recv_info_t* /*info*/,
                          void* user_data) noexcept {
    Receive& receive = *static_cast<Receive*>(user_data);
    Ucx& driver = *receive.driver;
    receive.stop_waiting();
    receive.request = nullptr;
    driver.ucx_.ucp_request_free(request);
    if (Packet packet = receive.assembly.take(); packet && status == UCS_OK) {
      driver.events_.received.push_back(std::move(packet));
    }
    driver.idle_receives_.push_back(&receive);
  }

  // A datatype whose one element is a Receive. It is never sent.
  static constexpr ucp_generic_dt_ops_t kUnpacking = {
      .start_pack = nullptr,
      .start_unpack = [](void*, void* receive, std::size_t) { return receive; },
      .packed_size = [](void*) { return sizeof(PacketHeader) + Packet::kLongestPayload; },
      .pack = nullptr,
      .unpack = on_piece,
      .finish = [](void*) {}};

  static void on_sent(void* request, ucs_status_t /*status*/, void* user_data) noexcept {
    const std::unique_ptr<Pending> pending(static_cast<Pending*>(user_data));
    pending->driver->ucx_.ucp_request_free(request);
    pending->driver->events_.sent.push_back(std::move(pending->packet));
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
  std::list<UcxEndpoint> endpoints_;
  std::unique_ptr<Pending> spare_pending_;
  ucp_datatype_t packet_type_ = 0;
  std::list<Receive> receives_;
  std::vector<Receive*> idle_receives_;
  int waiting_receives_ = 0;
  const Peek* peek_ = nullptr;
  Events events_;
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
