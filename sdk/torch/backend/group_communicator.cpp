#include "backend/group_communicator.hpp"

#include <ATen/core/LegacyTypeDispatch.h>

#include <utility>

#include "backend/enqueued/failures.hpp"

namespace torch_yoke {
namespace {

// Gives text such as " (ranks at fault: 0, 4-7)", or none for no rank.
std::string list_at_fault(const std::vector<int>& ranks) {
  if (ranks.empty()) return "";
  std::string list;
  for (std::size_t first = 0, last = 0; first < ranks.size(); first = ++last) {
    while (last + 1 < ranks.size() && ranks[last + 1] == ranks[last] + 1) ++last;
    list += c10::str(first == 0 ? "" : ", ", ranks[first]);
    if (last != first) list += c10::str("-", ranks[last]);
  }
  return c10::str(ranks.size() == 1 ? " (rank" : " (ranks", " at fault: ", list, ")");
}

}  // namespace

GroupCommunicator::GroupCommunicator(yoke::Communicator communicator,
                                     std::vector<std::int64_t> global_ranks)
    : global_ranks_(std::move(global_ranks)),
      communicator_(std::make_shared<yoke::Communicator>(std::move(communicator))) {}

std::shared_ptr<yoke::Communicator> GroupCommunicator::get() const {
  const std::lock_guard lock(mutex_);
  if (!communicator_) {
    throw yoke::Error(yoke::ErrorCode::failed_precondition,
                      "this process group has been destroyed");
  }
  return communicator_;
}

std::shared_ptr<yoke::Communicator> GroupCommunicator::release() {
  const std::lock_guard lock(mutex_);
  return std::exchange(communicator_, nullptr);
}

std::exception_ptr GroupCommunicator::run(const Task& task, Timeout timeout) {
  std::shared_ptr<yoke::Communicator> communicator;
  std::exception_ptr failure;
  try {
    communicator = get();
    if (timeout.count() > 0)
      communicator->set_timeout(seconds_in(timeout), "the call's own timeout");
    // This guard lets the task write to tensors that were made in inference mode.
    const at::AutoDispatchBelowADInplaceOrView below;
    try {
      task(*communicator);
    } catch (const UnfitOutput&) {
      failure = std::current_exception();
    } catch (const c10::DistBackendError& error) {
      // An earlier collective has failed on the stream, and may have left the input undefined.
      failure = std::current_exception();
      abort(cause_of(error));
    } catch (const c10::Error& error) {
      failure = std::current_exception();
      communicator->refuse(error.what_without_backtrace());
    }
  } catch (const yoke::Error& error) {
    if (!failure) failure = record_failure(error);
    if (communicator && needs_abort(error)) communicator->abort(error.what());
  } catch (const std::exception& error) {
    failure = std::current_exception();
    if (communicator) communicator->abort(error.what());
  }
  if (communicator && timeout.count() > 0)
    communicator->set_timeout(seconds_in(timeout_), kGroupTimeout);
  return failure;
}

void GroupCommunicator::abort(const AbortReason& reason) const {
  std::unique_lock lock(mutex_);
  const auto communicator = communicator_;
  lock.unlock();
  if (communicator) std::visit([&](const auto& one) { communicator->abort(one); }, reason);
}

std::exception_ptr GroupCommunicator::record_failure(const yoke::Error& error) {
  {
    const std::lock_guard lock(mutex_);
    if (!first_failure_) first_failure_ = error.code();
  }
  return as_torch_error(error, global_ranks_);
}

std::optional<yoke::ErrorCode> GroupCommunicator::first_failure() const {
  const std::optional<yoke::Error> own = error();
  const std::lock_guard lock(mutex_);
  return own && !first_failure_ ? own->code() : first_failure_;
}

std::optional<yoke::Error> GroupCommunicator::error() const {
  std::unique_lock lock(mutex_);
  const auto communicator = communicator_;
  lock.unlock();
  try {
    if (communicator) communicator->check();
  } catch (const yoke::Error& error) {
    return error;
  }
  return std::nullopt;
}

void GroupCommunicator::set_timeout(Timeout timeout) {
  get()->set_timeout(seconds_in(timeout), kGroupTimeout);
  timeout_ = timeout;
}

double seconds_in(Timeout timeout) {
  return timeout.count() > 0 ? std::chrono::duration<double>(timeout).count() : 1e9;
}

bool needs_abort(const yoke::Error& error) {
  return error.ranks().empty() && error.code() != yoke::ErrorCode::invalid_argument &&
         error.code() != yoke::ErrorCode::failed_precondition;
}

std::exception_ptr as_torch_error(const yoke::Error& error,
                                  const std::vector<std::int64_t>& global_ranks) {
  std::string message = c10::str("yoke ", yoke::name_of(error.code()), " error",
                                 list_at_fault(error.ranks()), ": ", error.what());
  for (const int rank : error.ranks()) {
    if (rank >= std::ssize(global_ranks) || global_ranks[rank] == rank) continue;
    message += c10::str("; this group's rank ", rank, " is global rank ", global_ranks[rank]);
  }
  return std::make_exception_ptr(c10::DistBackendError({__func__, __FILE__, __LINE__}, message));
}

}  // namespace torch_yoke
