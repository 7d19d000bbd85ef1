// The device backend. A call on a stream with memory on the device is one launch, and asks nobody.
//
// A rank that blocks, or whose memory is elsewhere, first finds out what the others do. If one of
// them has launched, it joins in, with a copy of its data on the device if need be. Otherwise all
// say where their data is, and use the kernel if all of it is on their devices, or else the host
// backend. So a blocking call never keeps the device waiting for a late rank.
#include "collective/absence.hpp"
#include "collective/device/backend.hpp"
#include "collective/device/parameters.hpp"
#include "membership/wait.hpp"
#include "os/backoff.hpp"

namespace yoke::detail {
namespace {

using Place = RankRecord::Place;

class DeviceBackend final : public KernelBackend {
 public:
  using KernelBackend::KernelBackend;

  Enqueueing enqueueing(const Operation& call, const StreamImpl& stream) const override {
    // Waiting for the device must not wait for the peers of a background stream.
    const bool takes = &stream.driver() == &launcher_->driver() && !stream.is_background() &&
                       call.split == nullptr;
    return takes && is_on_device(call) ? Enqueueing::at_once : Enqueueing::never;
  }

  Launch enqueue(const Operation& call, const StreamTask& task) override {
    if (!task.is_captured()) {
      ++numbered_calls_;
      note_sequence();
      raise_to(records_.own().launched, numbered_calls_);
      if (bell_.has_sleepers()) bell_.ring();
    }
    kernel::Parameters parameters = parameters_of(call, context_.signature, group_.rank(),
                                                  group_.size(), group_.job().tuning.forced);
    return launch(task, parameters, *call.from, *call.to);
  }

  void run(const Operation& call) override {
    catch_up();
    const bool has_data = call.input.count != 0 || call.output.count != 0;
    const bool is_here = is_on_device(call);
    if (agree_on_kernel(!is_here ? Place::elsewhere : has_data ? Place::on_device : Place::no_data))
      return is_here ? run_kernel(call) : run_on_copy(call);
    host_.run(call);
    count_host_operation();
  }

  bool warm_up(const Operation& call) override {
    catch_up();
    // The other ranks are in another operation, and the kernel says which.
    if (agree_on_kernel(Place::elsewhere)) run_on_copy(call);
    const bool in_place = host_.warm_up(call);
    count_host_operation();
    return in_place;
  }

  void refuse(const std::string& reason) override {
    catch_up();
    store_text(records_.own().refusal, reason);
    records_.own().refused_position = position();
    arrive(Place::elsewhere);
    host_.refuse(reason);
    count_host_operation();
  }

  void await_refusal() override { host_.await_refusal(); }
  void abort() noexcept override { host_.abort(); }

 private:
  std::uint64_t position() const { return numbered_calls_ + watcher_.host_operations + 1; }
  void note_sequence() { watcher_.sequence_offset = context_.sequence - numbered_calls_; }
  void count_host_operation() {
    ++watcher_.host_operations;
    note_sequence();
  }

  // Waits for the earlier calls, and counts those that graphs have made.
  void catch_up() {
    launches_.wait_unless_failed();
    for (const Backoff backoff; launches_.log().update(), watcher_.is_running(); backoff.pause()) {
      if (group_.errors.any()) throw group_.errors.take();
    }
    const std::uint64_t ended = watcher_.ended_calls();
    context_.sequence += ended - std::exchange(numbered_calls_, ended);
    context_.signature.sequence = static_cast<std::uint32_t>(context_.sequence);
  }

  void run_kernel(const Operation& call) {
    Launch own;
    const auto enqueue_own = [&](const StreamTask& task) { own = enqueue(call, task); };
    on_own_stream(std::cref(enqueue_own));
    own.log->wait(own.number);
    if (own.log->has_failed(own.number)) throw group_.errors.take();
  }

  void run_on_copy(const Operation& call) {
    const std::size_t input_bytes = call.input.count * element_size(call.type);
    const Buffer input = Access::allocate(launcher_->device.memory, input_bytes);
    const Buffer output = Access::allocate(launcher_->device.memory, call.output_bytes());
    const PointerInfo from = locate(input.data(), input.size(), "a copy of the input");
    const PointerInfo to = locate(output.data(), output.size(), "a copy of the output");
    Operation on_device = call;
    on_device.from = &from;
    on_device.to = &to;
    if (input_bytes != 0) copy(from, *call.from, input_bytes);
    run_kernel(on_device);
    if (output.size() != 0) copy(*call.to, to, output.size());
  }

  void arrive(Place place) {
    records_.own().place.store(place, std::memory_order_relaxed);
    records_.own().position = position();
    if (bell_.has_sleepers()) bell_.ring();
  }

  bool agree_on_kernel(Place place) {
    arrive(place);
    const LocalRankSet others = group_.ranks.other_local();
    const auto undecided = [&, own = position()] {
      return others.where([&](LocalRank rank) { return records_[rank].position < own; });
    };
    const auto has_launched = [&](LocalRank rank) {
      return records_[rank].launched > numbered_calls_;
    };
    const auto is_decided = [&] {
      return undecided().empty() || !others.where(has_launched).empty();
    };
    const auto check = [&, timeout = group_.view.timeout()](Seconds waited) {
      const LocalRankSet gone = group_.view.gone_local();
      const LocalRankSet absent = undecided();
      if (absent.empty()) return true;
      // A rank that has refused needn't stay.
      const LocalRankSet died_waiting =
          gone.where([&](LocalRank rank) { return records_[rank].refused_position != position(); });
      const LocalRankSet lost = (gone & absent).empty() ? died_waiting : gone & absent;
      if (!group_.errors.any())
        judge_absence(group_, {absent, lost, waited, timeout},
                      [this] { return context_.describe(); });
      if (group_.errors.any()) throw group_.errors.take();
      return false;
    };
    if (!is_decided() && wait_until(group_.transport, bell_, is_decided, check))
      group_.view.end_wait(WaitingIn::collective);
    if (!undecided().empty()) return true;
    for (const LocalRank rank : others) place = std::max(place, records_[rank].place.load());
    return place == Place::on_device;
  }

  const Records& records_ = launcher_->records;
  Doorbell& bell_ = group_.transport.group_bell();
  // The calls that have got sequence numbers. A graph's get theirs at the next blocking call.
  std::uint64_t numbered_calls_ = watcher_.ended_calls();
};

}  // namespace

std::unique_ptr<CollectiveBackend> make_one_host(CollectiveContext& context,
                                                 CollectiveBackend& host,
                                                 std::unique_ptr<KernelLauncher> launcher) {
  return std::make_unique<DeviceBackend>(context, host, std::move(launcher));
}

}  // namespace yoke::detail
