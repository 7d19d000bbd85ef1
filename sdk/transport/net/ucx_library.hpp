// UCX's functions, its log and its settings. It is loaded on first use, so a job on one host never
// meets it.
#pragma once

#include <dlfcn.h>
#include <ucp/api/ucp.h>
#include <ucs/debug/log_def.h>

#include <array>
#include <span>

#include "base/fail.hpp"
#include "base/log.hpp"
#include "transport/net/ucx_choice.hpp"

namespace yoke::detail {

struct UcxLibrary {
  template <class Function>
  Function* find(const char* name) const {
    void* symbol = dlsym(library, name);
    if (symbol == nullptr) {
      fail(ErrorCode::unavailable, "this UCX has no {}; Yoke needs version 1.12 or later", name);
    }
    return reinterpret_cast<Function*>(symbol);
  }

  // Makes a context with Yoke's settings. Unless the user has named devices, it listens only on
  // `interfaces` and the RDMA ports.
  ucs_status_t open_context(std::span<const std::string> interfaces, ucp_context_h& context) const;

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
  YOKE_UCX_FUNCTION(ucp_am_recv_data_nbx);
  YOKE_UCX_FUNCTION(ucp_am_data_release);
  YOKE_UCX_FUNCTION(ucp_tag_send_nbx);
  YOKE_UCX_FUNCTION(ucp_tag_recv_nbx);
  YOKE_UCX_FUNCTION(ucp_tag_probe_nb);
  YOKE_UCX_FUNCTION(ucp_tag_msg_recv_nbx);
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

}  // namespace yoke::detail
