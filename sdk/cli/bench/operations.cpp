#include "cli/bench/operations.hpp"

#include <algorithm>
#include <array>

namespace yoke::cli {
namespace {

using World = Communicator&;
using Options = const BenchOptions&;

// `Call` takes the stream as its last argument, or nothing for the blocking form.
template <class Call>
constexpr auto in_both_forms(Call /*call*/) {
  return [](World world, View in, View out, Options how, const std::optional<Stream>& stream) {
    if (stream) return Call()(world, in, out, how, *stream);
    Call()(world, in, out, how);
  };
}

constexpr std::array<Operation, 10> kOperations = {{
    {.name = "all_reduce",
     .call = in_both_forms([](World world, View in, View out, Options how, const auto&... on) {
       world.all_reduce(on..., in, out, how.op);
     }),
     .reduces = true,
     .in_place = true},
    {.name = "reduce",
     .call = in_both_forms([](World world, View in, View out, Options how, const auto&... on) {
       world.reduce(on..., in, out, how.op, how.root);
     }),
     .root = Operation::kReceives,
     .reduces = true,
     .in_place = true},
    {.name = "broadcast",
     .call = in_both_forms([](World world, View, View out, Options how, const auto&... on) {
       world.broadcast(on..., out, how.root);
     }),
     .root = Operation::kSends,
     .out_of_place = false,
     .in_place = true},
    {.name = "reduce_scatter",
     .call = in_both_forms([](World world, View in, View out, Options how, const auto&... on) {
       world.reduce_scatter(on..., in, out, how.op);
     }),
     .reduces = true,
     .scatters = true},
    {.name = "all_gather",
     .call = in_both_forms([](World world, View in, View out, Options, const auto&... on) {
       world.all_gather(on..., in, out);
     }),
     .gathers = true},
    {.name = "gather",
     .call = in_both_forms([](World world, View in, View out, Options how, const auto&... on) {
       world.gather(on..., in, out, how.root);
     }),
     .root = Operation::kReceives,
     .gathers = true},
    {.name = "scatter",
     .call = in_both_forms([](World world, View in, View out, Options how, const auto&... on) {
       world.scatter(on..., in, out, how.root);
     }),
     .root = Operation::kSends,
     .scatters = true},
    {.name = "all_to_all",
     .call = in_both_forms([](World world, View in, View out, Options, const auto&... on) {
       world.all_to_all(on..., in, out);
     }),
     .scatters = true,
     .gathers = true},
    {.name = "sendrecv",
     .call = in_both_forms([](World world, View in, View out, Options, const auto&... on) {
       world.exchange(on..., {{in, (world.rank() + 1) % world.size()}}, {{out, any_source}});
     })},
    {.name = "barrier",
     .call = in_both_forms(
         [](World world, View, View, Options, const auto&... on) { world.barrier(on...); }),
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
