// The receive that stays posted for short packets.
//
// Over TCP, UCX writes a short tagged message with `send`, and an active message with `sendmsg`,
// which takes longer. A posted receive makes a tagged message nearly as cheap to receive.
#pragma once

#include "base/bytes.hpp"
#include "base/numbers.hpp"
#include "transport/net/ucx_library.hpp"

namespace yoke::detail {

// A short message that comes while it isn't posted is unexpected, and a probe finds it.
class ShortReceive {
 public:
  static constexpr ucp_tag_t kTag = 1;
  // Beyond this, UCX uses `sendmsg` for either kind.
  static constexpr std::size_t kLongest = 2 * kKiB;

  using Handler = void (*)(void* owner, ByteSpan message) noexcept;
  ShortReceive(const UcxLibrary& ucx, Handler handler, void* owner)
      : ucx_(ucx), handler_(handler), owner_(owner) {}

  // Does nothing if it is posted already.
  void post(ucp_worker_h worker) {
    if (std::exchange(is_posted_, true)) return;
    ucp_request_param_t parameters{};
    parameters.op_attr_mask = UCP_OP_ATTR_FIELD_CALLBACK | UCP_OP_ATTR_FIELD_USER_DATA |
                              UCP_OP_ATTR_FIELD_MEMORY_TYPE | UCP_OP_ATTR_FLAG_NO_IMM_CMPL;
    parameters.memory_type = UCS_MEMORY_TYPE_HOST;
    parameters.user_data = this;
    parameters.cb.recv = on_done;
    request_ = ucx_.ucp_tag_recv_nbx(worker, buffer_.data(), buffer_.size(), kTag, ~ucp_tag_t{0},
                                     &parameters);
    if (!UCS_PTR_IS_PTR(request_)) is_posted_ = false;
  }

  void cancel(ucp_worker_h worker) {
    if (is_posted_) ucx_.ucp_request_cancel(worker, request_);
  }

 private:
  static void on_done(void* request, ucs_status_t status, const ucp_tag_recv_info_t* message,
                      void* user_data) noexcept {
    auto& self = *static_cast<ShortReceive*>(user_data);
    if (status == UCS_OK) self.handler_(self.owner_, {self.buffer_.data(), message->length});
    self.is_posted_ = false;
    self.ucx_.ucp_request_free(request);
  }

  const UcxLibrary& ucx_;
  const Handler handler_;
  void* const owner_;
  void* request_ = nullptr;
  bool is_posted_ = false;
  alignas(kCacheLine) std::array<std::byte, kLongest> buffer_{};
};

}  // namespace yoke::detail
