// Fashion-MNIST, by Zalando Research, as Debian's dataset-fashion-mnist installs it.
#pragma once

#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

constexpr int kPixels = 28 * 28;
constexpr int kClasses = 10;

// Returns the bytes of an IDX file after its header.
inline std::vector<std::uint8_t> read_idx(const std::string& path, int header, int bytes) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (!file)
    throw std::runtime_error("cannot open " + path +
                             ": install dataset-fashion-mnist, or pass --data");
  std::vector<std::uint8_t> data(bytes + 1);
  if (gzseek(file.get(), header, SEEK_SET) != header ||
      gzread(file.get(), data.data(), bytes + 1) != bytes) {
    throw std::runtime_error(path + " is damaged, or not Fashion-MNIST's");
  }
  data.pop_back();
  return data;
}

struct Dataset {
  Dataset(const std::string& prefix, int images)
      : size(images),
        pixels(read_idx(prefix + "-images-idx3-ubyte.gz", 16, size * kPixels)),
        labels(read_idx(prefix + "-labels-idx1-ubyte.gz", 8, size)) {
    if (std::ranges::max(labels) >= kClasses)
      throw std::runtime_error(prefix + " has a label above 9");
  }

  int size;
  std::vector<std::uint8_t> pixels;
  std::vector<std::uint8_t> labels;
};
