// The events that a framework reports during its steps and layers, and the callbacks that receive
// them.
#pragma once

#include <yoke/communicator.hpp>

#include <map>
#include <string_view>
#include <variant>

namespace yoke {

namespace detail {
struct LayerSamples;
struct StepUnderWay;
}  // namespace detail

enum class Mode { training, evaluation };
enum class Pass { forward, backward };

// Every callback is called for one moment before any is called for the next. Yoke may add moments.
enum class Moment {
  step_begin,
  layer_begin,
  layer_end,   // The layer has done or enqueued its work.
  layer_sync,  // A callback may block here, for the device or for other ranks.
  layer_done,
  step_end,
};

// Yoke may add fields at the end.
struct TrainingState {
  Communicator& communicator;
  std::optional<Stream> stream;  // The stream on which the layers put their work.
  Mode mode;
  std::uint64_t step;  // Counted from 1.
  // These three are set only at a layer's moments.
  std::string_view layer = {};
  Pass pass = Pass::forward;
  bool is_input = false;
};

using CallbackSettings =
    std::map<std::string, std::variant<bool, std::int64_t, double, std::string>>;

class YOKE_API Callback {
 public:
  virtual ~Callback();

  // The name and the settings are what is written to JSON, and what the callback is built from
  // again.
  virtual std::string name() const = 0;
  virtual CallbackSettings settings() const { return {}; }
  virtual std::unique_ptr<Callback> clone() const = 0;
  virtual void on(Moment moment, const TrainingState& state) = 0;
};

// Lets JSON name a callback. `make` is given the keys of `defaults`, each with a value of the same
// type. A name can be registered once. Any thread may call this.
YOKE_API void register_callback(
    std::string_view name, CallbackSettings defaults,
    std::function<std::unique_ptr<Callback>(const CallbackSettings&)> make);

// The callback "sync_layers" waits after each layer of a training step, so that time is charged to
// the right layer.
class YOKE_API SyncLayers final : public Callback {
 public:
  bool sync_gpus = true;    // Waits for the device, except for reducers' streams.
  bool sync_mpi = true;     // Then waits for all ranks.
  bool only_input = false;  // Waits only after the input layer's forward pass.

  std::string name() const override;
  CallbackSettings settings() const override;
  std::unique_ptr<Callback> clone() const override;
  void on(Moment moment, const TrainingState& state) override;
};

// One layer's times, in seconds, summed over all training steps.
struct LayerTimes {
  std::string layer;  // Empty for the total of all outermost layers.
  Pass pass = Pass::forward;
  std::vector<double> compute;  // This and `wait` have one value for each rank.
  std::vector<double> wait;
  int awaited_rank = -1;  // The rank that the others wait for, or -1 if none stands out.
};

struct LayerReport {
  std::vector<LayerTimes> layers;  // In the order of their first passes.
  LayerTimes total;
  std::string text;  // The same figures as a table.
};

// The callback "layer_timer" times each layer. A layer's compute time runs from its beginning to
// its end, or until the stream has done its work if that takes longer. The rest, until all
// callbacks are done with the layer, is its wait.
class YOKE_API LayerTimer final : public Callback {
 public:
  LayerTimer();
  LayerTimer(const LayerTimer& other);
  LayerTimer& operator=(const LayerTimer& other);
  ~LayerTimer() override;

  // This is a collective call, and gives all ranks the same report.
  LayerReport report(Communicator& communicator);
  void reset();

  std::string name() const override;
  std::unique_ptr<Callback> clone() const override;
  void on(Moment moment, const TrainingState& state) override;

 private:
  std::unique_ptr<detail::LayerSamples> samples_;
};

// A list of callbacks, and the calls that a framework makes in each step. A copy of the list holds
// clones of the callbacks. It is not thread-safe.
class YOKE_API Callbacks {
 public:
  Callbacks();
  Callbacks(const Callbacks& other);
  Callbacks(Callbacks&& other) noexcept;
  Callbacks& operator=(Callbacks other) noexcept;
  ~Callbacks();

  // Bad settings throw `invalid_argument`. Saving replaces the file atomically.
  [[nodiscard]] static Callbacks from_json(std::string_view text);
  [[nodiscard]] static Callbacks load(const std::string& path);
  std::string to_json() const;
  void save(const std::string& path) const;

  // Adds a clone of `callback`.
  void add(const Callback& callback);
  // Returns the first callback of that class, or null.
  template <class Kind>
  Kind* find() {
    for (const auto& callback : callbacks_) {
      if (auto* found = dynamic_cast<Kind*>(callback.get())) return found;
    }
    return nullptr;
  }

  // The communicator must live until `end_step`. A step that an error has cut short is forgotten.
  void begin_step(Communicator& communicator, const std::optional<Stream>& stream = {},
                  Mode mode = Mode::training);
  // A layer may begin inside another.
  void begin_layer(std::string_view name, Pass pass, bool is_input = false);
  void end_layer();
  void end_step();

 private:
  YOKE_LOCAL void tell(Moment moment);
  YOKE_LOCAL detail::StepUnderWay& step(const char* call);

  std::vector<std::unique_ptr<Callback>> callbacks_;
  std::uint64_t steps_ = 0;
  std::unique_ptr<detail::StepUnderWay> step_;
};

}  // namespace yoke
