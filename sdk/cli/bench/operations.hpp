// What `yoke bench` can time.
#pragma once

#include <yoke/communicator.hpp>

#include "cli/bench/bench.hpp"

namespace yoke::cli {

struct Operation {
  enum Root { kNoRoot, kSends, kReceives };

  const char* name;
  // It blocks unless it is given a stream.
  void (*call)(Communicator& world, View input, View output, const BenchOptions& options,
               const std::optional<Stream>& stream);
  Root root = kNoRoot;
  bool reduces = false;
  bool scatters = false;  // The input has a block for each rank.
  bool gathers = false;   // The output has a block for each rank.
  bool out_of_place = true;
  bool in_place = false;
};

std::vector<std::string> operation_names();
// `name` must be one of `operation_names()`.
const Operation& operation_named(const std::string& name);

}  // namespace yoke::cli
