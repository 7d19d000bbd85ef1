// split and duplicate, in three steps: the ranks post their colours, the first of each colour on
// each host posts the place of a new board, and all say that they have mapped it.
#include "base/format.hpp"
#include "collective/shm/backend.hpp"

namespace yoke::detail {
namespace {

template <class Record>
std::vector<Record> gather_records(Workspace& workspace, const Operation& call,
                                   const Record& mine) {
  std::vector<Record> all(static_cast<std::size_t>(workspace.group.size()), mine);
  if (workspace.cluster) {
    const Bytes bytes = workspace.cluster->gather(call, bytes_of(mine));
    std::memcpy(all.data(), bytes.data(), bytes.size());
    return all;
  }
  Rounds& team = workspace.team;
  static_assert(sizeof mine <= sizeof(Slot::small));
  std::memcpy(team.outbox().small.data(), &mine, sizeof mine);
  team.step();
  team.for_each_peer([&](int rank) {
    all[static_cast<std::size_t>(rank)] = *record_from<Record>(team.inbox(rank).small);
  });
  return all;
}

void split(Workspace& workspace, const Operation& call) {
  struct SplitKey {
    int colour;
    int key;
  };
  const PortsPending pending;
  Group& group = workspace.group;
  SplitResult& offspring = *call.offspring;
  const std::vector<SplitKey> wishes =
      gather_records(workspace, call, SplitKey{offspring.colour, offspring.key});
  const auto wish_of = [&](int rank) { return wishes[static_cast<std::size_t>(rank)]; };
  std::vector<int> members;
  for (int rank = 0; rank < group.size(); ++rank) {
    if (wish_of(rank).colour == offspring.colour) members.push_back(rank);
  }
  std::ranges::stable_sort(members, {}, [&](int rank) { return wish_of(rank).key; });

  const int reserver =
      *std::ranges::find_if(members, [&](int rank) { return group.seat_of(rank) >= 0; });
  const std::uint64_t reserved = reserver == group.rank() ? group.reserve_board(members) : 0;
  const std::uint64_t board =
      gather_records(workspace, call, reserved)[static_cast<std::size_t>(reserver)];
  const std::uint64_t sequence = workspace.with_team([](auto& team) { return team.sequence(); });
  const std::string suffix = call.kind == Kind::split
                                 ? fmt::format("/split #{} colour {}", sequence, offspring.colour)
                                 : fmt::format("/duplicate #{}", sequence);
  offspring.group = group.derive(suffix, board, members);
  gather_records(workspace, call, 0);
}

void check_nothing(Operation& /*call*/, int /*rank*/, int /*ranks*/) {}

}  // namespace

const Collective kSplit{"split", check_nothing, split};
const Collective kDuplicate{"duplicate", check_nothing, split};

}  // namespace yoke::detail
