// A perceptron with two hidden layers. Each column of a batch is an image.
#pragma once

#include <yoke/yoke.hpp>

#include <Eigen/Core>
#include <array>
#include <cmath>

#include "dataset.hpp"

using Matrix = Eigen::MatrixXf;

inline yoke::View view_of(Matrix& matrix) {
  return {matrix.data(), matrix.size(), yoke::DType::f32};
}

struct Tensor {
  Tensor(std::string own_name, int rows, int columns)
      : name(std::move(own_name)),
        value(Matrix::Zero(rows, columns)),
        gradient(value),
        velocity(value) {}

  std::string name;
  Matrix value;
  Matrix gradient;
  Matrix velocity;
};

// Layer i has its weights in tensor 2i, and its biases in the next.
struct Network {
  static constexpr std::array kWidths = {kPixels, 128, 64, kClasses};
  static constexpr int kLayers = kWidths.size() - 1;
  static std::string layer_name(int layer) { return "dense" + std::to_string(layer + 1); }

  Network() {
    yoke::Generator generator(1);
    for (int layer = 0; layer < kLayers; ++layer) {
      tensors.emplace_back(layer_name(layer) + ".weight", kWidths[layer + 1], kWidths[layer]);
      generator.normal(view_of(tensors.back().value), 0, std::sqrt(2.0 / kWidths[layer]));
      tensors.emplace_back(layer_name(layer) + ".bias", kWidths[layer + 1], 1);
    }
  }

  // Takes images from `first` on, and starts again at the end.
  void load(const Dataset& data, std::int64_t first, int count) {
    using Image = Eigen::Map<const Eigen::Matrix<std::uint8_t, kPixels, 1>>;
    activations[0].resize(kPixels, count);
    labels.resize(count);
    for (int i = 0; i < count; ++i) {
      const std::int64_t index = (first + i) % data.size;
      activations[0].col(i) =
          Image(&data.pixels[index * kPixels]).cast<float>().array() / 128 - 0.6F;
      labels[i] = data.labels[index];
    }
  }

  void forward(int layer) {
    Matrix& output = activations[layer + 1];
    output.noalias() = tensors[2 * layer].value * activations[layer];
    output.colwise() += tensors[2 * layer + 1].value.col(0);
    if (layer + 1 < kLayers) output = output.cwiseMax(0);
  }

  // Returns the mean cross-entropy, and begins the backward pass.
  float loss() {
    const auto count = static_cast<int>(labels.size());
    error = (activations.back().rowwise() - activations.back().colwise().maxCoeff()).array().exp();
    float sum = 0;
    for (int i = 0; i < count; ++i) {
      error.col(i) /= error.col(i).sum();
      sum -= std::log(error(labels[i], i));
      error(labels[i], i) -= 1;
    }
    error /= static_cast<float>(count);
    return sum / static_cast<float>(count);
  }

  void backward(int layer) {
    tensors[2 * layer].gradient.noalias() = error * activations[layer].transpose();
    tensors[2 * layer + 1].gradient = error.rowwise().sum();
    if (layer == 0) return;
    const Matrix earlier = tensors[2 * layer].value.transpose() * error;
    error = (activations[layer].array() > 0).select(earlier, 0);
  }

  void descend(float rate) {
    for (Tensor& tensor : tensors) {
      tensor.velocity = 0.9F * tensor.velocity + tensor.gradient;
      tensor.value -= rate * tensor.velocity;
    }
  }

  double accuracy(const Dataset& data) {
    load(data, 0, data.size);
    for (int layer = 0; layer < kLayers; ++layer) forward(layer);
    int right = 0;
    for (int i = 0, best = 0; i < data.size; ++i) {
      activations.back().col(i).maxCoeff(&best);
      right += best == labels[i] ? 1 : 0;
    }
    return static_cast<double>(right) / data.size;
  }

  std::vector<Tensor> tensors;
  std::int64_t images_seen = 0;  // This counts the images of all ranks.

  std::array<Matrix, kLayers + 1> activations;
  std::vector<int> labels;
  Matrix error;  // The gradient of a layer's output.
};
