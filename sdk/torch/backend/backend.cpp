#include "backend/backend.hpp"

#include <ATen/record_function.h>

#include <thread>

#include "backend/interrupts.hpp"
#include "backend/native_device.hpp"

namespace torch_yoke {
namespace {

class TorchStore final : public yoke::KeyValueStore {
 public:
  explicit TorchStore(c10d::Store& store) : store_(store) {}

  void set(const std::string& key, const std::string& value) override {
    keeping_failure([&] { store_.set(key, value); });
  }

  // A store's own wait would log an error when it runs out, and would ignore Ctrl-C.
  std::optional<std::string> get(const std::string& key, double seconds) override {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds kLongestNap{10000};
    const auto end = Clock::now() + std::chrono::duration<double>(seconds);
    std::optional<std::string> value;
    keeping_failure([&] {
      for (std::chrono::microseconds nap{100}; !store_.check({key});
           nap = std::min(2 * nap, kLongestNap)) {
        check_for_interrupt();
        if (Clock::now() >= end) return;
        std::this_thread::sleep_for(nap);
      }
      value = store_.get_to_str(key);
    });
    return value;
  }

  // Yoke passes on only its text.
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

}  // namespace

c10::intrusive_ptr<Backend> Backend::join(c10d::Store& store, int rank, int size,
                                          Channel::Timeout timeout,
                                          const std::vector<std::int64_t>& global_ranks,
                                          std::string name) {
  TorchStore own(store);
  const std::chrono::duration<double> limit =
      timeout.count() > 0 ? timeout : kBackendDefaultTimeout;
  try {
    auto communicator =
        yoke::Communicator::from_store(yoke::device("cpu"), own, rank, size, limit.count());
    return c10::make_intrusive<Backend>(
        rank, size, Channel::open(std::move(communicator), timeout, global_ranks), std::move(name));
  } catch (const yoke::Error& error) {
    std::rethrow_exception(own.failure ? own.failure : as_torch_error(error, global_ranks));
  }
}

Backend::Backend(int rank, int size, std::shared_ptr<Channel> channel, std::string name)
    : c10d::Backend(rank, size), channel_(std::move(channel)), name_(std::move(name)) {
  init();
}

c10::intrusive_ptr<Backend::Options> Backend::getBackendOptions() {
  return c10::make_intrusive<Options>(getBackendName(), channel_->timeout());
}

// A rank that is in no group passes another's ranks, and is asked more often than their members. So
// only members meet, through the store.
c10::intrusive_ptr<c10d::Backend> Backend::split(const c10::intrusive_ptr<c10d::Store>& store,
                                                 const std::vector<int>& ranks,
                                                 const c10::intrusive_ptr<Options>& options) {
  const auto place = static_cast<int>(std::ranges::find(ranks, rank_) - ranks.begin());
  if (place == std::ssize(ranks)) return nullptr;
  std::vector<std::int64_t> global_ranks(ranks.begin(), ranks.end());
  if (const auto& outer = channel_->global_ranks(); !outer.empty()) {
    for (std::int64_t& rank : global_ranks) rank = outer.at(rank);
  }
  return join(*store, place, static_cast<int>(ranks.size()),
              options ? options->timeout : channel_->timeout(), global_ranks, name_);
}

c10d::ErrorType Backend::getError() {
  const auto code = channel_->first_failure();
  if (!code) return c10d::ErrorType::SUCCESS;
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

Backend::Result Backend::submit(c10d::OpType type, const char* name, const Tensors& inputs,
                                Tensors outputs, bool waits, Channel::Timeout timeout,
                                Channel::Job job) {
  c10::Device device = c10::kCPU;
  for (const Tensors* list : {&inputs, &std::as_const(outputs)}) {
    for (const at::Tensor& tensor : *list) {
      if (tensor.is_cpu() || tensor.device() == device) continue;
      if (device.is_cpu()) {
        device = tensor.device();
        continue;
      }
      job = [device, other = tensor.device()](yoke::Communicator& /*communicator*/) {
        TORCH_CHECK_VALUE(false, "one call has tensors on both ", device, " and ", other);
      };
    }
  }
  std::exception_ptr refusal;
  try {
    if (!device.is_cpu()) refuse_if_capturing(device, name);
  } catch (const std::exception&) {
    // The call still takes its turn, so that the other ranks hear of it, but leaves the device
    // alone.
    refusal = std::current_exception();
    job = [refusal](yoke::Communicator& /*communicator*/) { std::rethrow_exception(refusal); };
    device = c10::kCPU;
  }
  ++sequence_;
  auto work = make_work(type, name, inputs, std::move(outputs));
  channel_->submit({work, std::move(job), device, timeout}, waits);
  if (refusal) std::rethrow_exception(refusal);
  return work;
}

// No call waits for a later one, so they start as they come, and only their handles are joined.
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
  Origin origin;
  for (const auto& part : parts) origin.add(part->origin());
  whole->set_origin(std::move(origin));
  if (parts.empty()) whole->end(nullptr);
  struct Tally {
    std::mutex mutex;
    std::size_t ended = 0;
    std::exception_ptr failure;
  };
  const auto tally = std::make_shared<Tally>();
  for (const auto& part : parts) {
    part->getFuture()->addCallback([whole, tally, all = parts.size()](c10::ivalue::Future& future) {
      std::unique_lock counting(tally->mutex);
      if (!tally->failure) tally->failure = future.exception_ptr();
      if (++tally->ended != all) return;
      counting.unlock();
      whole->end(tally->failure);
    });
  }
  return whole;
}

}  // namespace torch_yoke
