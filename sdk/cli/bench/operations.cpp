#include "cli/bench/operations.hpp"

#include <algorithm>
#include <array>

namespace yoke::cli {
namespace {

using World = Communicator&;
using Options = const BenchOptions&;

constexpr std::array<Operation, 10> kOperations = {{
    {.name = "all_reduce",
     .call = [](World world, View in, View out, Options how) { world.all_reduce(in, out, how.op); },
     .reduces = true,
     .in_place = true},
    {.name = "reduce",
     .call = [](World world, View in, View out,
                Options how) { world.reduce(in, out, how.op, how.root); },
     .root = Operation::kReceives,
     .reduces = true,
     .in_place = true},
    {.name = "broadcast",
     .call = [](World world, View, View out, Options how) { world.broadcast(out, how.root); },
     .root = Operation::kSends,
     .out_of_place = false,
     .in_place = true},
    {.name = "reduce_scatter",
     .call = [](World world, View in, View out,
                Options how) { world.reduce_scatter(in, out, how.op); },
     .reduces = true,
     .scatters = true},
    {.name = "all_gather",
     .call = [](World world, View in, View out, Options) { world.all_gather(in, out); },
     .gathers = true},
    {.name = "gather",
     .call = [](World world, View in, View out, Options how) { world.gather(in, out, how.root); },
     .root = Operation::kReceives,
     .gathers = true},
    {.name = "scatter",
     .call = [](World world, View in, View out, Options how) { world.scatter(in, out, how.root); },
     .root = Operation::kSends,
     .scatters = true},
    {.name = "all_to_all",
     .call = [](World world, View in, View out, Options) { world.all_to_all(in, out); },
     .scatters = true,
     .gathers = true},
    {.name = "sendrecv",
     .call =
         [](World world, View in, View out, Options) {
           world.exchange({{in, (world.rank() + 1) % world.size()}}, {{out, any_source}});
         }},
    {.name = "barrier",
     .call = [](World world, View, View, Options) { world.barrier(); },
     .out_of_place = false,
     .in_place = true},
}};

}  // namespace

std::vector<std::string> operation_names() {
  std::vector<std::string> names(kOperations.size());
  std::ranges::transform(kOperations, names.begin(), &Operation::name);
  return names;
}

const Operation& operation_named(const std::string& name) {
  return *std::ranges::find(kOperations, name, &Operation::name);
}

}  // namespace yoke::cli
