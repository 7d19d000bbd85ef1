// `yoke bench`
#pragma once

#include <yoke/view.hpp>

#include <optional>
#include <string>
#include <vector>

namespace yoke::cli {

struct BenchOptions {
  std::string collective = "all_reduce";
  std::optional<int> ranks;
  std::string device = "cpu";
  DType type = DType::f32;
  Op op = Op::sum;
  int root = 0;
  std::uint64_t min_bytes = 8;
  std::uint64_t max_bytes = std::uint64_t{128} << 20;
  std::uint64_t factor = 4;
  std::vector<std::uint64_t> sizes;  // If any are given, they replace the three settings above.
  int iterations = 0;                // With 0, the number depends on the size.
  bool malloc_memory = false;
  bool rewrite = false;
  bool stream = false;
  bool json = false;
};

// Under `yoke run` this is one rank. Otherwise it starts the ranks, each with `arguments`. Returns
// the status to exit with, which is 1 if any element was wrong.
int run_bench(const BenchOptions& options, std::vector<std::string> arguments);

}  // namespace yoke::cli
