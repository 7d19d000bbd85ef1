// Counts what the collectives cost on many hosts, and prints a table in Markdown.
// Usage: simulate [HOSTS RANKS_PER_HOST]
#include <fmt/format.h>

#include "communicator/state.hpp"
#include "simulation.hpp"

namespace yoke::detail {
namespace {

std::string in_units(std::size_t bytes) {
  const auto number = static_cast<double>(bytes);
  if (bytes >= kMiB) return fmt::format("{:.3g} MiB", number / kMiB);
  return bytes >= kKiB ? fmt::format("{:.4g} KiB", number / kKiB) : fmt::format("{} B", bytes);
}

// `bytes` is the length of a rank's longer buffer.
void print_row(const char* name, const std::vector<int>& hosts, Kind kind, std::size_t bytes) {
  const bool has_blocks = kind >= Kind::all_gather;
  const std::size_t count = bytes / sizeof(float) / (has_blocks ? hosts.size() : 1);
  const auto counts = count_call(hosts, {.kind = kind, .count = count, .type = DType::f32});
  const auto most = [&](std::size_t Simulation::Count::*field) {
    return std::ranges::max(counts, {}, field).*field;
  };
  std::map<int, std::size_t> of_host;
  std::size_t busiest = 0;
  for (std::size_t rank = 0; rank < hosts.size(); ++rank) {
    busiest = std::max(busiest, of_host[hosts[rank]] += counts[rank].remote_bytes);
  }
  using Count = Simulation::Count;
  fmt::print("| {} | {} | {} | {} | {} | {} | {} |\n", name, in_units(bytes), most(&Count::steps),
             in_units(most(&Count::remote_bytes)), in_units(busiest), most(&Count::connections),
             in_units(most(&Count::most_held)));
  std::fflush(stdout);
}

void print_table(int hosts, int local_ranks) {
  const std::vector<int> blocks = hosts_in_blocks(hosts, local_ranks);
  std::vector<int> round_robin = blocks;
  for (std::size_t rank = 0; rank < round_robin.size(); ++rank)
    round_robin[rank] = static_cast<int>(rank) % hosts;
  fmt::print("| Call | Size | Steps | Sent by a rank | By a host | Connections | Packets held |\n");
  fmt::print("|---|--:|--:|--:|--:|--:|--:|\n");
  print_row("`barrier`", blocks, Kind::barrier, 0);
  for (const std::size_t bytes : {std::size_t{8}, 16 * kKiB, kMiB, 16 * kMiB}) {
    print_row("`all_reduce`", blocks, Kind::all_reduce, bytes);
  }
  print_row("`all_reduce`, round-robin", round_robin, Kind::all_reduce, 16 * kMiB);
  print_row("`broadcast`", blocks, Kind::broadcast, 16 * kMiB);
  print_row("`all_gather`", blocks, Kind::all_gather, 16 * kMiB);
  print_row("`reduce_scatter`", blocks, Kind::reduce_scatter, 16 * kMiB);
  print_row("`all_to_all`", blocks, Kind::all_to_all, 16 * kMiB);
  fmt::print("\nShared memory for each rank, at most: {}\n",
             in_units(CommunicatorState::shared_bytes(
                          {static_cast<std::size_t>(local_ranks), blocks.size()}) /
                      static_cast<std::size_t>(local_ranks)));
}

}  // namespace
}  // namespace yoke::detail

int main(int count, char** words) try {
  const int hosts = count == 3 ? std::stoi(words[1]) : 128;
  const int local_ranks = count == 3 ? std::stoi(words[2]) : 8;
  if ((count != 1 && count != 3) || hosts < 2 || local_ranks < 1 ||
      local_ranks > yoke::detail::kMaxRanks || hosts > yoke::detail::kLargestWorld / local_ranks) {
    throw std::invalid_argument("it takes at least 2 hosts, and 1 to 64 ranks for each");
  }
  yoke::detail::print_table(hosts, local_ranks);
} catch (const std::exception& error) {
  std::fprintf(stderr, "simulate: %s\n", error.what());
  return 1;
}
