// The benchmark's table, with the columns of nccl-tests, or its JSON.
#pragma once

#include "cli/bench/operations.hpp"

namespace yoke::cli {

struct Measurement {
  double microseconds;
  std::uint64_t wrong;  // This counts the wrong elements of all ranks.
};

struct Row {
  std::size_t count;
  std::optional<Measurement> out_of_place;
  std::optional<Measurement> in_place;
};

class BenchReport {
 public:
  BenchReport(const BenchOptions& options, std::string device, int ranks, Backend backend);
  void add(const Row& row);
  void finish(std::uint64_t wrong) const;

 private:
  double algorithm_bandwidth(const Row& row, const Measurement& measurement) const;
  double bus_factor() const;

  const BenchOptions& options_;
  const Operation& operation_;
  std::string device_;
  int ranks_;
  Backend backend_;
  std::vector<Row> rows_;
};

}  // namespace yoke::cli
