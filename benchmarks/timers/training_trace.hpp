// Allocations shaped like training steps: weights that stay, optimiser state that appears in the
// first step, activations that the backward pass frees in reverse, and short-lived temporaries.
#pragma once

#include <yoke/device.hpp>

#include <algorithm>
#include <array>
#include <random>
#include <vector>

namespace trace {

// `varying_length` is a transformer whose sequences have another length in every step.
enum class Shape { convolutional, transformer, varying_length };

inline const char* name_of(Shape shape) {
  return std::array{"convolutional", "transformer",
                    "varying_length"}[static_cast<std::size_t>(shape)];
}

struct Result {
  double reserved_over_peak;
  double plugin_calls_per_step;  // In the second half of the run.
};

// Counts what was asked for, before the allocator's rounding.
class Tensors {
 public:
  explicit Tensors(const yoke::Device& device) : device_(device) {}
  yoke::Buffer make(std::size_t floats) {
    peak_ = std::max(peak_, live_ += 4 * floats);
    return device_.allocate(4 * floats);
  }
  void drop(yoke::Buffer& buffer) {
    live_ -= buffer.size();
    buffer = {};
  }
  std::size_t peak() const { return peak_; }

 private:
  yoke::Device device_;
  std::size_t live_ = 0;
  std::size_t peak_ = 0;
};

struct Layer {
  std::size_t weights;
  std::size_t output;  // Floats for each position; 0 for attention's scores.
  std::array<yoke::Buffer, 2> parameters, gradients;
  std::array<yoke::Buffer, 4> moments;
  yoke::Buffer saved, statistics;
};

inline std::vector<Layer> make_layers(Shape shape, std::mt19937& random) {
  std::vector<Layer> layers;
  const auto add = [&](std::size_t weights, std::size_t output) {
    layers.push_back({weights, output, {}, {}, {}, {}, {}});
  };
  if (shape == Shape::convolutional) {
    for (std::size_t channels = 64, side = 56; channels <= 512; channels *= 2, side /= 2) {
      for (std::size_t block = 2 + random() % 5; block > 0; --block) {
        add(4 * channels * channels, channels * side * side);
        add(9 * channels * channels, channels * side * side);
        add(4 * channels * channels, 4 * channels * side * side);
      }
    }
    return layers;
  }
  const std::size_t width = 128 * (3 + random() % 6);
  add(30000 * width, width);
  for (std::size_t block = 6 + random() % 7; block > 0; --block) {
    add(3 * width * width, 3 * width);
    add(width, 0);
    add(width * width, width);
    add(4 * width * width, 4 * width);
    add(4 * width * width, width);
  }
  add(width, 30000);
  return layers;
}

inline Result replay(const yoke::Device& device, Shape shape, int seed) {
  constexpr int kSteps = 60;
  std::mt19937 random(static_cast<unsigned>(seed));
  Tensors tensors(device);
  std::vector<Layer> layers = make_layers(shape, random);
  const std::size_t batch = 8 * (1 + random() % 4);
  for (Layer& layer : layers) layer.parameters = {tensors.make(layer.weights), tensors.make(1024)};

  std::uint64_t calls_at_half = 0;
  for (int step = 0; step < kSteps; ++step) {
    if (step == kSteps / 2) calls_at_half = device.memory_stats().plugin_allocations;
    const std::size_t length = shape == Shape::convolutional ? 1
                               : shape == Shape::transformer ? 512
                                                             : 64 + random() % 449;
    const auto size_of = [&](const Layer& layer) {
      return batch * length * (layer.output != 0 ? layer.output : 12 * length);
    };
    for (Layer& layer : layers) {
      yoke::Buffer temporary = tensors.make(size_of(layer));
      layer.statistics = tensors.make(batch * length);
      layer.saved = tensors.make(size_of(layer));
      tensors.drop(temporary);
    }
    yoke::Buffer flowing = tensors.make(1);
    for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
      yoke::Buffer next = tensors.make(size_of(*layer));
      layer->gradients = {tensors.make(layer->weights), tensors.make(1024)};
      for (yoke::Buffer* done : {&flowing, &layer->saved, &layer->statistics}) tensors.drop(*done);
      flowing = std::move(next);
    }
    tensors.drop(flowing);
    for (Layer& layer : layers) {
      for (std::size_t i = 0; i < 4 && step == 0; ++i)
        layer.moments[i] = tensors.make(i < 2 ? layer.weights : 1024);
      yoke::Buffer update = tensors.make(layer.weights);
      tensors.drop(update);
      for (yoke::Buffer& gradient : layer.gradients) tensors.drop(gradient);
    }
  }
  const yoke::MemoryStats stats = device.memory_stats();
  return {static_cast<double>(stats.peak_reserved) / static_cast<double>(tensors.peak()),
          static_cast<double>(stats.plugin_allocations - calls_at_half) / (kSteps / 2.0)};
}

}  // namespace trace
