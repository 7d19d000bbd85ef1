#include <yoke/callbacks.hpp>

#include <deque>

#include "base/fail.hpp"
#include "runtime/trace.hpp"

namespace yoke {

struct detail::StepUnderWay {
  struct Layer {
    Layer(std::string_view own_name, Pass own_pass, bool input)
        : name(own_name), pass(own_pass), is_input(input), span([this] {
            return TraceEvent{"layer", name, pass == Pass::forward ? "forward" : "backward"};
          }) {}

    std::string name;
    Pass pass;
    bool is_input;
    Span span;
  };

  explicit StepUnderWay(TrainingState first)
      : state(std::move(first)), span([this] {
          return TraceEvent{"step", fmt::format("step {}", state.step),
                            state.mode == Mode::training ? "training" : "evaluation"};
        }) {}

  TrainingState state;
  Span span;
  std::deque<Layer> layers;  // These layers have begun and not ended.
};

using detail::fail;

Callback::~Callback() = default;

Callbacks::Callbacks() = default;
Callbacks::Callbacks(Callbacks&& other) noexcept = default;
Callbacks::~Callbacks() = default;

Callbacks::Callbacks(const Callbacks& other) : steps_(other.steps_) {
  for (const auto& callback : other.callbacks_) add(*callback);
}

Callbacks& Callbacks::operator=(Callbacks other) noexcept {
  callbacks_ = std::move(other.callbacks_);
  steps_ = other.steps_;
  step_ = std::move(other.step_);
  return *this;
}

void Callbacks::add(const Callback& callback) {
  std::unique_ptr<Callback> clone = callback.clone();
  if (!clone)
    fail(ErrorCode::invalid_argument, "the callback \"{}\" has a null clone", callback.name());
  callbacks_.push_back(std::move(clone));
}

detail::StepUnderWay& Callbacks::step(const char* call) {
  if (!step_) fail(ErrorCode::failed_precondition, "{}: no step has begun", call);
  return *step_;
}

void Callbacks::tell(Moment moment) {
  TrainingState state = step_->state;
  if (!step_->layers.empty()) {
    const detail::StepUnderWay::Layer& layer = step_->layers.back();
    state.layer = layer.name;
    state.pass = layer.pass;
    state.is_input = layer.is_input;
  }
  for (const auto& callback : callbacks_) callback->on(moment, state);
}

void Callbacks::begin_step(Communicator& communicator, const std::optional<Stream>& stream,
                           Mode mode) {
  step_ = nullptr;
  step_ =
      std::make_unique<detail::StepUnderWay>(TrainingState{communicator, stream, mode, ++steps_});
  tell(Moment::step_begin);
}

void Callbacks::begin_layer(std::string_view name, Pass pass, bool is_input) {
  step("begin_layer").layers.emplace_back(name, pass, is_input);
  tell(Moment::layer_begin);
}

void Callbacks::end_layer() {
  if (step("end_layer").layers.empty())
    fail(ErrorCode::failed_precondition, "end_layer: no layer has begun");
  for (const Moment moment : {Moment::layer_end, Moment::layer_sync, Moment::layer_done})
    tell(moment);
  step_->layers.pop_back();
}

void Callbacks::end_step() {
  if (!step("end_step").layers.empty()) {
    fail(ErrorCode::failed_precondition, "end_step: the layer \"{}\" has not ended",
         step_->layers.back().name);
  }
  tell(Moment::step_end);
  step_ = nullptr;
}

}  // namespace yoke
