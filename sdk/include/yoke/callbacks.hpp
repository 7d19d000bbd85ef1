// What a framework tells about its steps and layers, and the callbacks that listen.
#pragma once

#include <yoke/communicator.hpp>

#include <map>
#include <string_view>
#include <variant>

namespace yoke {

namespace detail {
struct LayerLedger;
struct StepUnderWay;
}  // namespace detail

enum class Mode { training, evaluation };
enum class Pass { forward, backward };

// All callbacks have one moment before any has the next. Yoke may add more.
enum class Moment {
  step_begin,
  layer_begin,
  layer_end,   // The layer has done or enqueued its work.
  layer_sync,  // A callback may wait now.
  layer_done,
  step_end,
};

// Yoke may add fields at the end.
struct TrainingState {
  Communicator& communicator;
  std::optional<Stream> stream;  // Where the layers put their work.
  Mode mode;
  std::uint64_t step;  // Counted from 1.
  // At a layer's moments.
  std::string_view layer = {};
  Pass pass = Pass::forward;
  bool is_input = false;
};

using CallbackSettings =
    std::map<std::string, std::variant<bool, std::int64_t, double, std::string>>;

class YOKE_API Callback {
 public:
  virtual ~Callback();

  // With these two, it is written to JSON and built again.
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

// "sync_layers": in training, waits after each layer, so that time is charged to the right one.
class YOKE_API SyncLayers final : public Callback {
 public:
  bool sync_gpus = true;    // For the device, apart from reducers' streams.
  bool sync_mpi = true;     // Then for all ranks.
  bool only_input = false;  // Only after the input layer's forward pass.

  std::string name() const override;
  CallbackSettings settings() const override;
  std::unique_ptr<Callback> clone() const override;
  void on(Moment moment, const TrainingState& state) override;
};

// In seconds over all training steps.
struct LayerTimes {
  std::string layer;  // Empty for the sum of those that aren't inside another.
  Pass pass = Pass::forward;
  std::vector<double> compute;  // Of each rank.
  std::vector<double> wait;
  int awaited_rank = -1;  // The one that the others wait for, or -1 if none stands out.
};

struct LayerReport {
  std::vector<LayerTimes> layers;  // In the order of their first passes.
  LayerTimes total;
  std::string text;  // All that as a table.
};

// "layer_timer". A layer's compute time runs from its beginning to its end, or until the stream has
// done its work if that takes longer. The rest, until all callbacks are done with it, is its wait.
class YOKE_API LayerTimer final : public Callback {
 public:
  LayerTimer();
  LayerTimer(const LayerTimer& other);
  LayerTimer& operator=(const LayerTimer& other);
  ~LayerTimer() override;

  // Collective, and gives all ranks the same.
  LayerReport report(Communicator& communicator);
  void reset();

  std::string name() const override;
  std::unique_ptr<Callback> clone() const override;
  void on(Moment moment, const TrainingState& state) override;

 private:
  std::unique_ptr<detail::LayerLedger> ledger_;
};

// A list of callbacks, and the calls that a framework makes in each step. A copy has clones of
// them. For one thread at a time.
class YOKE_API Callbacks {
 public:
  Callbacks();
  Callbacks(const Callbacks& other);
  Callbacks(Callbacks&& other) noexcept;
  Callbacks& operator=(Callbacks other) noexcept;
  ~Callbacks();

  // Bad settings are `invalid_argument`. Saving replaces the file whole or not at all.
  [[nodiscard]] static Callbacks from_json(std::string_view text);
  [[nodiscard]] static Callbacks load(const std::string& path);
  std::string to_json() const;
  void save(const std::string& path) const;

  // Adds a clone.
  void add(const Callback& callback);
  // The first of that class, or null.
  template <class Kind>
  Kind* find() {
    for (const auto& callback : callbacks_) {
      if (auto* found = dynamic_cast<Kind*>(callback.get())) return found;
    }
    return nullptr;
  }

  // The communicator lasts until `end_step`. A step that an error has cut short is forgotten.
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
