#include <yoke/reducer.hpp>

#include <numeric>

#include "base/overlap.hpp"
#include "base/text.hpp"
#include "communicator/agreement.hpp"
#include "communicator/state.hpp"
#include "device/stream_map.hpp"
#include "runtime/operations.hpp"
#include "training/bucket_runner.hpp"

namespace yoke {
namespace detail {
namespace {

constexpr const char* kReducer = "a reducer";

std::string title_of(std::span<const Parameter> parameters, std::size_t index) {
  return fmt::format("parameter {} (\"{}\")", index, abridge(parameters[index].name));
}

// Checks the parameters, and sets the device of each that has none.
void check_parameters(std::vector<Parameter>& parameters, const Device& default_device) {
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    Parameter& parameter = parameters[index];
    const std::string title = title_of(parameters, index);
    const ConstView gradient{parameter.gradient, parameter.count, parameter.type};
    checked_bytes(gradient, title.c_str());
    if (!is_real_float(parameter.type) && !is_complex(parameter.type)) {
      fail(ErrorCode::invalid_argument, "{} is of {}, but only floats can be averaged", title,
           name_of(parameter.type));
    }
    const Driver* driver =
        gradient.data != nullptr ? locate(gradient, title.c_str()).driver : nullptr;
    if (!parameter.device)
      parameter.device = driver != nullptr ? device(driver->name()) : default_device;
  }
}

// A gradient that two parameters shared would be read for one while it is written for the other.
void check_gradients_disjoint(std::span<const Parameter> parameters) {
  std::vector<AddressRange> ranges;
  for (const Parameter& parameter : parameters) {
    const bool own = parameter.gradient != nullptr;
    ranges.emplace_back(parameter.gradient, own ? parameter.count * size_of(parameter.type) : 0);
  }
  if (const auto pair = RangeIndex(ranges).find_overlap()) {
    fail(ErrorCode::invalid_argument, "the gradients of {} and {} overlap",
         title_of(parameters, pair->first), title_of(parameters, pair->second));
  }
}

void compare_parameters(Communicator& communicator, std::span<const Parameter> parameters,
                        std::span<const Stream> streams, std::span<const std::size_t> limits) {
  std::vector<std::string> items;
  for (const Parameter& parameter : parameters) {
    // Ranks may differ in their devices, but not in which parameters share one.
    const auto device_number =
        std::ranges::find(streams, *parameter.device, &Stream::device) - streams.begin();
    items.push_back(fmt::format(
        "\"{}\" ({} of {}{})", parameter.name, parameter.count, name_of(parameter.type),
        device_number == 0 ? "" : fmt::format(", on its device number {}", device_number + 1)));
  }
  require_same(communicator, kReducer, "parameter", items);
  items.clear();
  for (const std::size_t limit : limits) items.push_back(fmt::format("{} bytes", limit));
  require_same(communicator, kReducer, "bucket limit", items);
}

}  // namespace

// Tracks a step, and hands each complete bucket to the reducer's own thread. That gives the
// collectives the same order on all ranks, however a hook chains them.
class ReducerState {
 public:
  ReducerState(Communicator& user, std::vector<Parameter> parameters, Indices limits)
      : parent_(CommunicatorState::of(user).share()),
        limits_(std::move(limits)),
        gradients_(parameters.size()) {
    std::vector<Stream> streams;
    succeed_together(user, kReducer, [&] {
      if (limits_.empty()) fail(ErrorCode::invalid_argument, "there are no bucket limits");
      check_parameters(parameters, user.device());
      check_gradients_disjoint(parameters);
      Indices order(parameters.size());
      std::iota(order.begin(), order.end(), 0);
      std::vector<Indices> buckets = assign_buckets(parameters, order, limits_);
      std::ranges::reverse(buckets);
      layout_ = std::make_shared<Layout>(parameters, std::move(buckets));
      for (const Parameter& parameter : parameters) {
        if (std::ranges::count(streams, *parameter.device, &Stream::device) == 0)
          streams.push_back(make_background_stream(*parameter.device));
      }
      thread_ = make_background_stream(user.device());
    });
    compare_parameters(user, parameters, streams, limits_);
    Communicator duplicate = user.duplicate();
    parent().group().errors.tie(CommunicatorState::of(duplicate).group().errors);
    runner_ = std::make_shared<BucketRunner>(std::move(duplicate), std::move(parameters),
                                             std::move(streams));
  }

  void register_hook(CommunicationHook hook) {
    const auto lock = enter("register_hook", false);
    if (!hook) fail(ErrorCode::invalid_argument, "register_hook: the hook is empty");
    if (*hook_)
      fail(ErrorCode::failed_precondition, "register_hook: the reducer has a hook already");
    hook_ = std::make_shared<const CommunicationHook>(std::move(hook));
  }

  void begin_step(Reducer::Step step) {
    const auto lock = enter("begin_step", false);
    if (arrivals_ && first_step_) rebuild();
    const MembershipView& parents = parent().group().view;
    own().group().view.set_timeout(parents.timeout(), parents.timeout_name());
    step_ = step;
    marked_.assign(gradients_.size(), false);
    missing_.clear();
    for (const Indices& bucket : layout_->buckets()) missing_.push_back(bucket.size());
    launched_ = 0;
  }

  View gradient(std::size_t index) {
    const std::lock_guard lock(layout_mutex_);
    check_index("gradient", index);
    const Parameter& parameter = runner_->parameters()[index];
    return parameter.gradient != nullptr ? View{parameter.gradient, parameter.count, parameter.type}
                                         : layout_->slice(index);
  }

  void mark_ready(std::size_t index, const std::optional<Stream>& stream) {
    const auto lock = enter("mark_ready", true);
    check_index("mark_ready", index);
    if (marked_[index]) {
      fail(ErrorCode::invalid_argument, "mark_ready: {} was marked twice in one step",
           title_of(runner_->parameters(), index));
    }
    gradients_[index] = {event_on(stream), true};
    marked_[index] = true;
    if (step_ == Reducer::Step::reduce) arrive(index);
  }

  Request end_step(const std::optional<Stream>& stream) {
    const auto lock = enter("end_step", true);
    note_user(stream);
    if (std::exchange(step_, std::nullopt) == Reducer::Step::accumulate) return {};
    for (std::size_t index = gradients_.size(); index-- > 0;) {
      if (marked_[index]) continue;
      if (!gradients_[index].used) gradients_[index].ready = event_on(stream);
      arrive(index);
    }
    const Request ended = own().enqueue(
        *thread_, {}, kReducer,
        [runner = runner_, order = arrivals_](RequestState&) { runner->end_step(order.get()); });
    if (arrivals_) first_step_ = ended;
    return stream
               ? parent().enqueue(*stream, {}, kReducer, [ended](RequestState&) { ended.wait(); })
               : ended;
  }

  std::vector<Indices> buckets() {
    const std::lock_guard lock(layout_mutex_);
    return layout_->buckets();
  }

 private:
  CommunicatorState& parent() { return CommunicatorState::of(parent_); }
  CommunicatorState& own() { return CommunicatorState::of(runner_->communicator()); }

  std::unique_lock<std::mutex> enter(const char* call, bool within_step) {
    parent().group().check_process();
    std::unique_lock lock(mutex_);
    if (step_.has_value() != within_step) {
      fail(ErrorCode::failed_precondition, "{}: {}", call,
           within_step ? "no step has begun" : "a step is under way");
    }
    return lock;
  }

  void check_index(const char* call, std::size_t index) const {
    if (index < gradients_.size()) return;
    fail(ErrorCode::invalid_argument, "{}: there is no parameter {}: the reducer has {}", call,
         index, gradients_.size());
  }

  // Runs `work`, and reports its failure to the other ranks, which would otherwise wait for a
  // bucket that never comes.
  template <class Work>
  auto publishing_failure(const Work& work) {
    try {
      return work();
    } catch (...) {
      parent().group().errors.publish_own(fmt::format("{} on \"{}\"", kReducer, parent_.name()),
                                          current_error());
      throw parent().group().errors.take();
    }
  }

  void note_user(const std::optional<Stream>& stream) {
    if (stream && arrivals_) users_.note(Access::impl(*stream));
  }

  Event event_on(const std::optional<Stream>& stream) {
    note_user(stream);
    return publishing_failure([&] { return stream ? stream->record() : Event(); });
  }

  void arrive(std::size_t index) {
    if (arrivals_) arrivals_->push_back(index);
    --missing_[layout_->bucket_of(index)];
    for (; launched_ < missing_.size() && missing_[launched_] == 0; ++launched_) {
      std::vector<BucketRunner::Gradient> gradients;
      for (const std::size_t member : layout_->buckets()[launched_])
        gradients.push_back(std::exchange(gradients_[member], {}));
      publishing_failure([&] {
        thread_->call([runner = runner_, layout = layout_, bucket = launched_,
                       gradients = std::move(gradients),
                       hook = hook_] { runner->run(*layout, bucket, gradients, *hook); });
      });
    }
  }

  void rebuild() {
    const std::shared_ptr<Indices> order = std::exchange(arrivals_, nullptr);
    try {
      first_step_->wait();
    } catch (const Error&) {
      // All later steps have that error too.
      return;
    }
    const std::vector<Parameter>& parameters = runner_->parameters();
    std::vector<Indices> buckets = assign_buckets(parameters, *order, limits_);
    if (buckets == layout_->buckets()) return;
    publishing_failure([&] {
      auto layout = std::make_shared<Layout>(parameters, std::move(buckets));
      for (std::size_t index = 0; index < parameters.size(); ++index) {
        const Parameter& parameter = parameters[index];
        if (parameter.gradient != nullptr) continue;
        // This waits for the streams and not for the whole device, on which another thread's rank
        // may be waiting for this one.
        for (const auto& user : std::exchange(users_, {}).live())
          user->record_event()->wait_until_passed();
        yoke::copy(layout->slice(index).data, layout_->slice(index).data,
                   parameter.count * size_of(parameter.type));
      }
      const std::lock_guard lock(layout_mutex_);
      layout_ = std::move(layout);
    });
  }

  Communicator parent_;
  const Indices limits_;
  std::shared_ptr<BucketRunner> runner_;

  std::mutex mutex_;
  // The layout changes under both mutexes. This one is separate because a hook or a callback that a
  // rebuild waits for may read the layout.
  std::mutex layout_mutex_;
  std::shared_ptr<const Layout> layout_;
  std::shared_ptr<const CommunicationHook> hook_ = std::make_shared<const CommunicationHook>();
  std::vector<BucketRunner::Gradient> gradients_;  // Each is reset when its bucket is launched.
  // Until the buckets are rebuilt, these hold the order of the gradients in the first step that
  // communicates, and the end of that step.
  std::shared_ptr<Indices> arrivals_ = std::make_shared<Indices>();
  std::optional<Request> first_step_;
  // These are the streams that the caller has passed in.
  StreamMap<> users_;

  std::optional<Reducer::Step> step_;
  std::vector<bool> marked_;
  Indices missing_;  // This counts the gradients that each bucket still waits for.
  std::size_t launched_ = 0;

  // It is declared last, so that its work ends before the other members are destroyed.
  std::optional<Stream> thread_;
};

}  // namespace detail

Reducer::Reducer(Communicator& communicator, std::vector<Parameter> parameters,
                 std::vector<std::size_t> bucket_limits)
    : state_(std::make_unique<detail::ReducerState>(communicator, std::move(parameters),
                                                    std::move(bucket_limits))) {}
Reducer::Reducer(Reducer&& other) noexcept = default;
Reducer& Reducer::operator=(Reducer&& other) noexcept = default;
Reducer::~Reducer() = default;

detail::ReducerState& Reducer::state() const {
  if (!state_) detail::fail(ErrorCode::failed_precondition, "this reducer was moved from");
  return *state_;
}

void Reducer::register_hook(CommunicationHook hook) { state().register_hook(std::move(hook)); }
void Reducer::begin_step(Step step) { state().begin_step(step); }
View Reducer::gradient(std::size_t parameter) const { return state().gradient(parameter); }
void Reducer::mark_ready(std::size_t parameter, const std::optional<Stream>& stream) {
  state().mark_ready(parameter, stream);
}
Request Reducer::end_step(const std::optional<Stream>& stream) { return state().end_step(stream); }
std::vector<std::vector<std::size_t>> Reducer::buckets() const { return state().buckets(); }

}  // namespace yoke
