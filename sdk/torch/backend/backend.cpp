#include "backend/backend.hpp"

#include <ATen/record_function.h>

#include <thread>
#include <torch/csrc/distributed/c10d/ProcessGroup.hpp>

#include "backend/interrupts.hpp"
#include "backend/native_device.hpp"

namespace torch_yoke {
namespace {

// In this mode PyTorch notes each call's work for a later `wait_tensor`, even if that is null.
bool keeps_every_work() { return c10d::allow_inflight_collective_as_graph_input(); }

class TorchStore final : public yoke::KeyValueStore {
 public:
  explicit TorchStore(c10d::Store& store) : store_(store) {}

  void set(const std::string& key, const std::string& value) override {
    keeping_failure([&] { store_.set(key, value); });
  }

  // A store's own wait would log an error when it runs out, and would ignore Ctrl-C.
  std::optional<std::string> get(const std::string& key, double seconds) override {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds kLongestInterval{10000};
    const auto end = Clock::now() + std::chrono::duration<double>(seconds);
    std::optional<std::string> value;
    keeping_failure([&] {
      for (std::chrono::microseconds interval{100}; !store_.check({key});
           interval = std::min(2 * interval, kLongestInterval)) {
        check_for_interrupt();
        if (Clock::now() >= end) return;
        std::this_thread::sleep_for(interval);
      }
      value = store_.get_to_str(key);
    });
    return value;
  }

  // The store's exception is kept here, since Yoke would pass on only its text.
  std::exception_ptr failure;

 private:
  template <class Action>
  void keeping_failure(const Action& action) {
    try {
      action();
    } catch (...) {
      failure = std::current_exception();
      throw std::runtime_error("PyTorch's store failed, or the wait was interrupted");
    }
  }

  c10d::Store& store_;
};

std::string name_in_errors(const Backend::GroupName& group) {
  const auto& [name, description] = group;
  if (description == "default_pg") return "world";
  if (description.empty() || description == "undefined") return "group " + name;
  return c10::str(description, " (group ", name, ")");
}

}  // namespace

std::shared_ptr<Executor> Backend::connect(c10d::Store& store, int rank, int size, Timeout timeout,
                                           const char* timeout_name,
                                           const std::vector<std::int64_t>& global_ranks,
                                           const std::string& name_in_errors,
                                           std::optional<c10::Device> device) {
  TorchStore own(store);
  const std::chrono::duration<double> limit =
      timeout.count() > 0 ? timeout : kBackendDefaultTimeout;
  try {
    const yoke::JoinOptions options{
        .device = device ? std::optional(plugin_device(*device)) : std::nullopt,
        .name = name_in_errors,
        .timeout = limit.count(),
        .timeout_name = timeout_name};
    auto communicator = yoke::Communicator::from_store(own, rank, size, options);
    return Executor::create(std::move(communicator), timeout, global_ranks);
  } catch (const yoke::Error& error) {
    std::rethrow_exception(own.failure ? own.failure : as_torch_error(error, global_ranks));
  }
}

c10::intrusive_ptr<Backend> Backend::join(c10d::Store& store, int rank, int size, Timeout timeout,
                                          const std::vector<std::int64_t>& global_ranks,
                                          const GroupName& group, std::string name,
                                          std::optional<c10::Device> device) {
  auto executor = connect(store, rank, size, timeout, kGroupTimeout, global_ranks,
                          name_in_errors(group), device);
  return c10::make_intrusive<Backend>(rank, size, std::move(executor), timeout, std::move(name),
                                      device);
}

Backend::Backend(int rank, int size, std::shared_ptr<Executor> executor, Timeout timeout,
                 std::string name, std::optional<c10::Device> device)
    : c10d::Backend(rank, size),
      name_(std::move(name)),
      device_(device),
      timeout_(timeout),
      executor_(std::move(executor)) {
  init();
}

Backend::~Backend() {
  if (executor_) executor_->close();
}

std::shared_ptr<Executor> Backend::executor_or_null() const {
  const std::lock_guard lock(mutex_);
  return executor_;
}

std::shared_ptr<Executor> Backend::executor() const {
  if (auto own = executor_or_null()) return own;
  const yoke::Error error(yoke::ErrorCode::failed_precondition,
                          "this process group has no members until a reconfigure has succeeded");
  std::rethrow_exception(as_torch_error(error, {}));
}

void Backend::setTimeout(std::chrono::milliseconds timeout) {
  if (const auto own = executor_or_null()) own->set_timeout(timeout);
  timeout_ = timeout;
}

void Backend::shutdown() {
  if (const auto own = executor_or_null()) own->shut_down();
}

c10::intrusive_ptr<Backend::Options> Backend::getBackendOptions() {
  return c10::make_intrusive<Options>(getBackendName(), timeout_.load());
}

// A rank that is in none of the new groups passes another group's ranks, and PyTorch calls this
// more often on it than on the members. So this can't be collective over the parent, and only the
// members meet, through the store.
c10::intrusive_ptr<c10d::Backend> Backend::split(const c10::intrusive_ptr<c10d::Store>& store,
                                                 const std::vector<int>& ranks,
                                                 const c10::intrusive_ptr<Options>& options) {
  const auto new_rank = static_cast<int>(std::ranges::find(ranks, rank_) - ranks.begin());
  if (new_rank == std::ssize(ranks)) return nullptr;
  std::vector<std::int64_t> global_ranks(ranks.begin(), ranks.end());
  if (const auto outer = executor()->group().global_ranks(); !outer.empty()) {
    for (std::int64_t& rank : global_ranks) rank = outer.at(rank);
  }
  const auto chosen = options ? options : getBackendOptions();
  return join(*store, new_rank, static_cast<int>(ranks.size()), chosen->timeout, global_ranks,
              {chosen->group_name, chosen->group_desc}, name_, device_);
}

void Backend::abort() {
  const auto own = executor_or_null();
  if (!own) return;
  // If another thread aborts the group, the main thread has yet to be told.
  if (gettid() == getpid()) own->enqueued().note_reported();
  awaits_reconfigure_ = is_reconfigurable();
  own->abort("its process group was aborted");
}

c10d::ErrorType Backend::getError() {
  const auto own = executor_or_null();
  const auto code = own ? own->group().first_failure() : std::nullopt;
  if (!code || (code == yoke::ErrorCode::aborted && awaits_reconfigure_))
    return c10d::ErrorType::SUCCESS;
  if (code == yoke::ErrorCode::timeout) return c10d::ErrorType::TIMEOUT;
  return code == yoke::ErrorCode::peer_failed ? c10d::ErrorType::REMOTE_ERROR
                                              : c10d::ErrorType::COMM_ERROR;
}

c10::intrusive_ptr<Work> Backend::make_work(c10d::OpType type, const char* name,
                                            const Tensors& inputs, Tensors outputs) {
  const std::string title = at::hasCallbacks() ? name_ + ":" + name : "";
  auto work = c10::make_intrusive<Work>(rank_, type, title.empty() ? nullptr : title.c_str(),
                                        sequence_, inputs, std::move(outputs));
  const std::lock_guard lock(mutex_);
  if (coalesced_) coalesced_->push_back(work);
  return work;
}

c10::intrusive_ptr<Work> Backend::make_collective_work(c10d::OpType type, const char* name,
                                                       const Tensors& inputs, Tensors outputs) {
  ++sequence_;
  return make_work(type, name, inputs, std::move(outputs));
}

Backend::Result Backend::submit(Call call, bool blocking) {
  if (blocking && call.is_on_device) {
    // The work of the coalesced calls follows their side stream alone.
    const std::lock_guard lock(mutex_);
    blocking = !coalesced_;
  }
  const Result work = call.work;
  const bool is_enqueued = executor()->submit(std::move(call), blocking);
  const bool has_nothing_to_wait_for = blocking && !keeps_every_work() &&
                                       (is_enqueued || (work->isCompleted() && work->isSuccess()));
  return has_nothing_to_wait_for ? nullptr : work;
}

std::optional<Backend::Result> Backend::try_without_work(c10d::OpType type, at::TensorList inputs,
                                                         at::TensorList outputs, Timeout timeout,
                                                         const CollectiveTask& task) {
  const auto is_cpu = [](const at::Tensor& tensor) { return tensor.is_cpu(); };
  if (!std::ranges::all_of(inputs, is_cpu) || !std::ranges::all_of(outputs, is_cpu) ||
      at::hasCallbacks() || keeps_every_work()) {
    return std::nullopt;
  }
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Executor> own = coalesced_ ? nullptr : executor_;
  lock.unlock();
  const std::optional<std::exception_ptr> failure =
      own ? own->try_run_inline(task, timeout) : std::nullopt;
  if (!failure) return std::nullopt;
  ++sequence_;
  if (!*failure) return Result();
  auto work = c10::make_intrusive<Work>(rank_, type, nullptr, sequence_, Tensors(), outputs.vec());
  work->end(*failure);
  return work;
}

Backend::Result Backend::collective(c10d::OpType type, const char* name, const Tensors& inputs,
                                    Tensors outputs, bool blocking, Timeout timeout,
                                    CollectiveTask task) {
  Call call{.work = nullptr, .task = std::move(task), .name = name, .timeout = timeout};
  bool has_cpu_tensor = false;
  for (const Tensors* list : {&inputs, &std::as_const(outputs)}) {
    for (const at::Tensor& tensor : *list) {
      has_cpu_tensor = has_cpu_tensor || tensor.is_cpu();
      if (tensor.is_cpu() || tensor.device() == call.device) continue;
      if (call.device.is_cpu()) {
        call.device = tensor.device();
        continue;
      }
      call.task = [one = call.device, other = tensor.device()](TaskCommunicator& /*communicator*/) {
        TORCH_CHECK_VALUE(false, "one call has tensors on both ", one, " and ", other);
      };
    }
  }
  call.is_on_device = !call.device.is_cpu() && !has_cpu_tensor && timeout.count() <= 0;
  if (call.is_on_device) call.inputs = inputs;
  call.work = make_collective_work(type, name, inputs, std::move(outputs));
  return submit(std::move(call), blocking);
}

// No call waits for a later one, so coalesced calls start as they come, and only their handles are
// joined.
void Backend::startCoalescing() {
  const std::lock_guard lock(mutex_);
  coalesced_.emplace();
}

Backend::Result Backend::endCoalescing() {
  std::unique_lock lock(mutex_);
  TORCH_CHECK(coalesced_, "coalescing has ended without having started");
  const auto parts = *std::exchange(coalesced_, std::nullopt);
  lock.unlock();
  Lists outputs;
  for (const auto& part : parts) outputs.push_back(part->result());
  auto whole = make_work(c10d::OpType::COALESCED, "coalesced", {}, flattened(outputs));
  Dependencies dependencies;
  for (const auto& part : parts) dependencies.add(part->dependencies());
  whole->set_dependencies(std::move(dependencies));
  for (const auto& part : parts) whole->follow(*part);
  if (parts.empty()) whole->end(nullptr);
  struct Completion {
    std::mutex mutex;
    std::size_t ended = 0;
    std::exception_ptr failure;
  };
  const auto completion = std::make_shared<Completion>();
  for (const auto& part : parts) {
    part->getFuture()->addCallback(
        [whole, completion, all = parts.size()](c10::ivalue::Future& future) {
          std::unique_lock counting(completion->mutex);
          if (!completion->failure) completion->failure = future.exception_ptr();
          if (++completion->ended != all) return;
          counting.unlock();
          whole->end(completion->failure);
        },
        /*uses_future=*/false);
  }
  return whole;
}

}  // namespace torch_yoke
