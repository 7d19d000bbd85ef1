#include <yoke/callbacks.hpp>

#include <algorithm>
#include <deque>
#include <numeric>

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "communicator/agreement.hpp"

namespace yoke {
namespace detail {

struct LayerSamples {
  using Clock = std::chrono::steady_clock;
  using Key = std::pair<std::string, Pass>;
  struct Sums {
    double compute = 0;
    double wait = 0;
  };
  // The timing of one layer's pass in one step.
  struct Sample {
    std::size_t row;
    bool nested;
    bool on_stream;
    Event first;
    Event last = {};
    Clock::time_point begin = Clock::now();
    Seconds on_host = {};
    Seconds in_all = {};
  };

  // Adds the pending samples to the sums. Unless `all` is set, it stops at the first one whose work
  // the stream has yet to do.
  void accumulate(bool all) {
    while (!pending.empty()) {
      const Sample sample = pending.front();
      double compute = sample.on_host.count();
      try {
        if (!all && !sample.last.ready()) return;
        if (sample.on_stream) compute = std::max(compute, sample.last.seconds_since(sample.first));
      } catch (const Error&) {
        // The stream's owner gets this error when it synchronizes.
      }
      pending.pop_front();
      const auto add_to = [&](Sums& row) {
        row.compute += compute;
        row.wait += std::max(0.0, sample.in_all.count() - compute);
      };
      add_to(sums[sample.row]);
      if (!sample.nested) add_to(total);
    }
  }

  std::map<Key, std::size_t> rows;
  std::vector<Key> keys;
  std::vector<Sums> sums;
  Sums total;
  std::vector<Sample> open;
  std::deque<Sample> pending;
};

namespace {

const char* name_of_pass(Pass pass) { return pass == Pass::forward ? "forward" : "backward"; }

double mean_of(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

// Where ranks meet after a layer, the last to come waits least, whatever made it late. Where they
// don't, the wait is yet to come, and will be for the one that computes longest.
int find_awaited_rank(const LayerTimes& times) {
  const auto [least_wait, most_wait] = std::ranges::minmax_element(times.wait);
  const auto [least_compute, most_compute] = std::ranges::minmax_element(times.compute);
  const double by_wait = *most_wait - *least_wait;
  const double by_compute = *most_compute - *least_compute;
  if (std::max(by_wait, by_compute) <= 0.05 * (mean_of(times.compute) + mean_of(times.wait)))
    return -1;
  return static_cast<int>(2 * by_wait >= by_compute ? least_wait - times.wait.begin()
                                                    : most_compute - times.compute.begin());
}

std::string tabulate(const LayerReport& report) {
  std::size_t width = std::string_view("all layers").size();
  for (const LayerTimes& times : report.layers) width = std::max(width, times.layer.size());
  const auto line = [width](std::string name, const char* pass, const LayerTimes& times) {
    std::ranges::replace_if(
        name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    return fmt::format("{:<{}}  {:<8}  {:>11.3f}  {:>11.3f}  {}\n", name, width, pass,
                       1e3 * mean_of(times.compute), 1e3 * mean_of(times.wait),
                       times.awaited_rank < 0 ? "-" : fmt::format("rank {}", times.awaited_rank));
  };
  std::string text = fmt::format("{:<{}}  {:<8}  {:>11}  {:>11}  waiting for\n", "layer", width,
                                 "pass", "compute, ms", "wait, ms");
  for (const LayerTimes& times : report.layers)
    text += line(times.layer, name_of_pass(times.pass), times);
  return text + line("all layers", "", report.total);
}

}  // namespace
}  // namespace detail

using detail::LayerSamples;

LayerTimer::LayerTimer() : samples_(std::make_unique<LayerSamples>()) {}
LayerTimer::LayerTimer(const LayerTimer& other)
    : Callback(other), samples_(std::make_unique<LayerSamples>(*other.samples_)) {}
LayerTimer::~LayerTimer() = default;

LayerTimer& LayerTimer::operator=(const LayerTimer& other) {
  if (this != &other) *samples_ = *other.samples_;
  return *this;
}

std::string LayerTimer::name() const { return "layer_timer"; }
std::unique_ptr<Callback> LayerTimer::clone() const { return std::make_unique<LayerTimer>(*this); }
void LayerTimer::reset() { *samples_ = {}; }

void LayerTimer::on(Moment moment, const TrainingState& state) {
  LayerSamples& samples = *samples_;
  const auto record = [&] { return state.stream ? state.stream->record(Timing::on) : Event(); };
  if (moment == Moment::step_begin) {
    samples.open.clear();
    samples.accumulate(false);
  } else if (moment == Moment::layer_begin && state.mode == Mode::training) {
    const auto [row, is_new] =
        samples.rows.try_emplace({std::string(state.layer), state.pass}, samples.keys.size());
    if (is_new) {
      samples.keys.push_back(row->first);
      samples.sums.emplace_back();
    }
    samples.open.push_back(
        {row->second, !samples.open.empty(), state.stream.has_value(), record()});
  } else if (moment == Moment::layer_end && !samples.open.empty()) {
    LayerSamples::Sample& sample = samples.open.back();
    sample.on_host = LayerSamples::Clock::now() - sample.begin;
    sample.last = record();
  } else if (moment == Moment::layer_done && !samples.open.empty()) {
    samples.open.back().in_all = LayerSamples::Clock::now() - samples.open.back().begin;
    samples.pending.push_back(samples.open.back());
    samples.open.pop_back();
  }
}

LayerReport LayerTimer::report(Communicator& communicator) {
  LayerSamples& samples = *samples_;
  samples.accumulate(true);
  std::vector<std::string> names;
  names.reserve(samples.keys.size());
  for (const auto& [layer, pass] : samples.keys)
    names.push_back(fmt::format("\"{}\" ({})", layer, detail::name_of_pass(pass)));
  detail::require_same(communicator, "the layer timer's report", "layer", names);

  std::vector<LayerSamples::Sums> mine = samples.sums;
  mine.push_back(samples.total);
  std::vector<LayerSamples::Sums> all(mine.size() * static_cast<std::size_t>(communicator.size()));
  communicator.all_gather({mine.data(), 2 * mine.size(), DType::f64},
                          {all.data(), 2 * all.size(), DType::f64});

  LayerReport report;
  for (std::size_t row = 0; row < mine.size(); ++row) {
    LayerTimes& times = row < samples.keys.size() ? report.layers.emplace_back() : report.total;
    if (row < samples.keys.size()) std::tie(times.layer, times.pass) = samples.keys[row];
    for (std::size_t at = row; at < all.size(); at += mine.size()) {
      times.compute.push_back(all[at].compute);
      times.wait.push_back(all[at].wait);
    }
    times.awaited_rank = detail::find_awaited_rank(times);
  }
  report.text = detail::tabulate(report);
  return report;
}

}  // namespace yoke
