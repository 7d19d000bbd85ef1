// Packets as UCX's active messages. The library is loaded on first use, so a job on one host never
// meets it.
#include "base/fail.hpp"
#include "transport/wire.hpp"

#ifdef YOKE_HAS_UCX

#include <dlfcn.h>
#include <ucp/api/ucp.h>
#include <ucs/debug/log_def.h>

#include <csignal>
#include <list>
#include <mutex>

#include "base/log.hpp"
#include "base/settings.hpp"
#include "transport/child_sockets.hpp"

namespace yoke::detail {

struct Wire::Line {
  ucp_ep_h endpoint = nullptr;
  std::uint64_t id = 0;
  News* news = nullptr;
};

namespace {

// Loading UCX installs handlers for these, which are the program's business.
void* load_keeping_signals(const char* name) {
  constexpr std::array kSignals = {SIGILL, SIGSEGV, SIGBUS, SIGFPE, SIGHUP};
  std::array<struct sigaction, kSignals.size()> actions{};
  for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], nullptr, &actions[i]);
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  sigaltstack(&stack, nullptr);
  for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &actions[i], nullptr);
  if (library == nullptr) {
    fail(ErrorCode::unavailable, "ranks on several hosts need UCX: {}", dlerror());
  }
  return library;
}

struct UcxLibrary {
  template <class Function>
  Function* find(const char* name) const {
    void* symbol = dlsym(library, name);
    if (symbol == nullptr) {
      fail(ErrorCode::unavailable, "this UCX has no {}; Yoke needs version 1.12 or later", name);
    }
    return reinterpret_cast<Function*>(symbol);
  }

  void* library = load_keeping_signals("libucp.so.0");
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
  YOKE_UCX_FUNCTION(ucp_worker_set_am_recv_handler);
  YOKE_UCX_FUNCTION(ucp_worker_get_efd);
  YOKE_UCX_FUNCTION(ucp_worker_arm);
  YOKE_UCX_FUNCTION(ucp_worker_progress);
  YOKE_UCX_FUNCTION(ucp_ep_create);
  YOKE_UCX_FUNCTION(ucp_ep_print_info);
  YOKE_UCX_FUNCTION(ucp_ep_close_nbx);
  YOKE_UCX_FUNCTION(ucp_am_send_nbx);
  YOKE_UCX_FUNCTION(ucp_request_free);
  YOKE_UCX_FUNCTION(ucs_status_string);
  YOKE_UCX_FUNCTION(ucs_log_push_handler);
#undef YOKE_UCX_FUNCTION
};

// UCX writes to standard output, also about what Yoke handles and names itself. While one of these
// lives, that goes to Yoke's log.
class Hush {
 public:
  Hush() { current() = this; }
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;
  ~Hush() { current() = nullptr; }

  const std::string& first_complaint() const { return first_complaint_; }

  static ucs_log_func_rc_t handle(const char* /*file*/, unsigned /*line*/, const char* /*function*/,
                                  ucs_log_level_t level,
                                  const ucs_log_component_config_t* /*component*/,
                                  const char* format, va_list values) {
    if (current() == nullptr || level == UCS_LOG_LEVEL_FATAL || level > UCS_LOG_LEVEL_WARN) {
      return UCS_LOG_FUNC_RC_CONTINUE;
    }
    std::array<char, 512> text{};
    std::vsnprintf(text.data(), text.size(), format, values);
    log(Level::info, "UCX: {}", text.data());
    if (current()->first_complaint_.empty()) current()->first_complaint_ = text.data();
    return UCS_LOG_FUNC_RC_STOP;
  }

 private:
  static Hush*& current() {
    thread_local Hush* hush = nullptr;
    return hush;
  }
  std::string first_complaint_;
};

class Ucx final : public Wire {
 public:
  Ucx() {
    static std::once_flag hushed;
    std::call_once(hushed, [this] { ucx_.ucs_log_push_handler(Hush::handle); });
    const Hush hush;
    const auto check = [&](ucs_status_t status) {
      if (status == UCS_OK) return;
      const auto interface = read_setting(kInterfaceVariable);
      fail(
          ErrorCode::unavailable, "UCX cannot start{}: {}",
          interface ? fmt::format(" on {}={}", kInterfaceVariable, *interface) : "",
          hush.first_complaint().empty() ? ucx_.ucs_status_string(status) : hush.first_complaint());
    };
    check(open_context());
    ucp_worker_params_t worker{};
    worker.field_mask = UCP_WORKER_PARAM_FIELD_THREAD_MODE;
    worker.thread_mode = UCS_THREAD_MODE_SERIALIZED;
    check(ucx_.ucp_worker_create(context_.get(), &worker, &worker_));
    check(ucx_.ucp_worker_get_efd(worker_, &events_));

    ucp_am_handler_param_t handler{};
    handler.field_mask = UCP_AM_HANDLER_PARAM_FIELD_ID | UCP_AM_HANDLER_PARAM_FIELD_CB |
                         UCP_AM_HANDLER_PARAM_FIELD_ARG | UCP_AM_HANDLER_PARAM_FIELD_FLAGS;
    handler.flags = UCP_AM_FLAG_WHOLE_MSG;
    handler.cb = on_receipt;
    handler.arg = &news_;
    check(ucx_.ucp_worker_set_am_recv_handler(worker_, &handler));

    ucp_worker_attr_t attributes{};
    attributes.field_mask = UCP_WORKER_ATTR_FIELD_ADDRESS;
    check(ucx_.ucp_worker_query(worker_, &attributes));
    append(address_, {reinterpret_cast<std::byte*>(attributes.address), attributes.address_length});
    ucx_.ucp_worker_release_address(worker_, attributes.address);
    close_in_forks(events_);
  }

  Ucx(const Ucx&) = delete;
  Ucx& operator=(const Ucx&) = delete;
  ~Ucx() override {
    close_in_forks(-1);
    const Hush hush;
    ucp_request_param_t abruptly{};
    abruptly.op_attr_mask = UCP_OP_ATTR_FIELD_FLAGS;
    abruptly.flags = UCP_EP_CLOSE_FLAG_FORCE;
    for (const Line& line : lines_) {
      void* request = ucx_.ucp_ep_close_nbx(line.endpoint, &abruptly);
      if (UCS_PTR_IS_PTR(request)) ucx_.ucp_request_free(request);
    }
    ucx_.ucp_worker_progress(worker_);
    ucx_.ucp_worker_destroy(worker_);
    context_.reset();
  }

  const Bytes& address() const override { return address_; }

  Line* connect(const Bytes& address, std::uint64_t id) override {
    const Hush hush;
    Line& line = lines_.emplace_back(Line{nullptr, id, &news_});
    ucp_ep_params_t parameters{};
    parameters.field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS |
                            UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE | UCP_EP_PARAM_FIELD_ERR_HANDLER;
    parameters.address = reinterpret_cast<const ucp_address_t*>(address.data());
    parameters.err_mode = UCP_ERR_HANDLING_MODE_PEER;
    parameters.err_handler = {on_failure, &line};
    if (ucx_.ucp_ep_create(worker_, &parameters, &line.endpoint) == UCS_OK) return &line;
    lines_.pop_back();
    return nullptr;
  }

  std::string describe(Line* line) override {
    std::array<char, 4096> text{};
    if (FILE* stream = fmemopen(text.data(), text.size() - 1, "w")) {
      ucx_.ucp_ep_print_info(line->endpoint, stream);
      std::fclose(stream);
    }
    // As in "lane[0]:  1:tcp/eth0.0 md[0] -> ...".
    std::array<char, 64> name{};
    const char* lane = std::strstr(text.data(), "lane[");
    if (lane == nullptr || std::sscanf(lane, "%*[^:]:%*[^:]:%63s", name.data()) != 1) return "";
    const std::string found = name.data();
    return found.substr(0, found.rfind('.'));
  }

  bool send(Line* line, Packet packet) override {
    const Hush hush;
    const std::span<std::byte> bytes = packet.whole();
    auto pending = std::make_unique<Pending>(Pending{this, std::move(packet)});
    ucp_request_param_t parameters{};
    parameters.op_attr_mask = UCP_OP_ATTR_FIELD_CALLBACK | UCP_OP_ATTR_FIELD_USER_DATA |
                              UCP_OP_ATTR_FIELD_FLAGS | UCP_OP_ATTR_FIELD_MEMORY_TYPE;
    parameters.flags = UCP_AM_SEND_FLAG_EAGER;
    parameters.memory_type = UCS_MEMORY_TYPE_HOST;
    parameters.cb.send = on_sent;
    parameters.user_data = pending.get();
    void* request = ucx_.ucp_am_send_nbx(line->endpoint, 0, nullptr, 0, bytes.data(), bytes.size(),
                                         &parameters);
    if (UCS_PTR_IS_ERR(request)) news_.broken.push_back(line->id);
    if (!UCS_PTR_IS_PTR(request)) return true;
    [[maybe_unused]] const Pending* const owned_by_request = pending.release();
    return false;
  }

  bool progress(News& news) override {
    const Hush hush;
    const bool stirred = ucx_.ucp_worker_progress(worker_) != 0 || has_news();
    std::swap(news, news_);
    return stirred;
  }

  void keep_from_children() override { close_on_exec(events_); }

  int arm() override {
    return !has_news() && ucx_.ucp_worker_arm(worker_) == UCS_OK ? events_ : -1;
  }

 private:
  struct Pending {
    Ucx* wire;
    Packet packet;
  };

  bool has_news() const {
    return !news_.received.empty() || !news_.sent.empty() || !news_.broken.empty();
  }

  ucs_status_t open_context() {
    ucp_config_t* config = nullptr;
    if (const auto status = ucx_.ucp_config_read(nullptr, nullptr, &config); status != UCS_OK) {
      return status;
    }
    const auto prefer = [&](const char* variable, const char* key, const char* value) {
      if (!read_setting(variable)) ucx_.ucp_config_modify(config, key, value);
    };
    // Ranks that could share memory do so without UCX, and packets are in the host's memory.
    prefer("UCX_TLS", "TLS", "^sm,self,cuda,rocm");
    // Otherwise a host that is cut off blocks every connection for minutes.
    prefer("UCX_TCP_CONN_NB", "CONN_NB", "y");
    // A packet is then one write and one read.
    prefer("UCX_TCP_RX_SEG_SIZE", "RX_SEG_SIZE", "260k");
    // A broken connection is final, and a cut shorter than the timeout is to be outlasted.
    prefer("UCX_TCP_KEEPIDLE", "KEEPIDLE", "inf");
    if (const auto interface = read_setting(kInterfaceVariable)) {
      ucx_.ucp_config_modify(config, "NET_DEVICES", interface->c_str());
    }
    ucp_params_t parameters{};
    parameters.field_mask = UCP_PARAM_FIELD_FEATURES;
    parameters.features = UCP_FEATURE_AM | UCP_FEATURE_WAKEUP;
    ucp_context_h context = nullptr;
    const ucs_status_t status =
        ucx_.ucp_init_version(UCP_API_MAJOR, UCP_API_MINOR, &parameters, config, &context);
    ucx_.ucp_config_release(config);
    context_.reset(context);
    return status;
  }

  static ucs_status_t on_receipt(void* news, const void* /*header*/, std::size_t /*header_bytes*/,
                                 void* data, std::size_t bytes,
                                 const ucp_am_recv_param_t* how) noexcept {
    if ((how->recv_attr & UCP_AM_RECV_ATTR_FLAG_RNDV) != 0 || bytes < sizeof(Envelope) ||
        bytes > sizeof(Envelope) + Packet::kLongestPayload) {
      return UCS_OK;
    }
    try {
      Packet packet(bytes - sizeof(Envelope));
      std::memcpy(packet.whole().data(), data, bytes);
      static_cast<News*>(news)->received.push_back(std::move(packet));
    } catch (const std::bad_alloc&) {
      log(Level::error, "there is no memory for a packet, so its connection will time out");
    }
    return UCS_OK;
  }

  static void on_sent(void* request, ucs_status_t /*status*/, void* user_data) noexcept {
    const std::unique_ptr<Pending> pending(static_cast<Pending*>(user_data));
    pending->wire->ucx_.ucp_request_free(request);
    pending->wire->news_.sent.push_back(std::move(pending->packet));
  }

  static void on_failure(void* user_data, ucp_ep_h /*endpoint*/, ucs_status_t /*status*/) noexcept {
    const Line& line = *static_cast<Line*>(user_data);
    line.news->broken.push_back(line.id);
  }

  UcxLibrary ucx_;
  std::unique_ptr<ucp_context, void (*)(ucp_context_h)> context_{nullptr, ucx_.ucp_cleanup};
  ucp_worker_h worker_ = nullptr;
  int events_ = -1;
  Bytes address_;
  std::list<Line> lines_;
  News news_;
};

}  // namespace

std::unique_ptr<Wire> open_ucx() { return std::make_unique<Ucx>(); }

}  // namespace yoke::detail

#else

std::unique_ptr<yoke::detail::Wire> yoke::detail::open_ucx() {
  fail(ErrorCode::unavailable,
       "ranks on several hosts need UCX, but this Yoke was built without it");
}

#endif
