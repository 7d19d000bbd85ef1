// split and duplicate, in three steps: the ranks post their colours, the first of each colour posts
// the place of a new board, and all say that they have mapped it.
#include "base/format.hpp"
#include "collective/workspace.hpp"

namespace yoke::detail {
namespace {

template <class Record>
std::vector<Record> gather_records(Team& team, const Record& mine) {
  static_assert(sizeof mine <= sizeof(Slot::small));
  std::memcpy(team.outbox().small.data(), &mine, sizeof mine);
  team.step();
  std::vector<Record> all(static_cast<std::size_t>(team.size()), mine);
  team.for_each_peer([&](int rank) {
    all[static_cast<std::size_t>(rank)] = *record_from<Record>(team.inbox(rank).small);
  });
  return all;
}

void split(Workspace& workspace, const Call& call) {
  struct Wish {
    int colour;
    int key;
  };
  Team& team = workspace.team;
  Offspring& offspring = *call.offspring;
  const std::vector<Wish> wishes = gather_records(team, Wish{offspring.colour, offspring.key});
  const auto wish_of = [&](int rank) { return wishes[static_cast<std::size_t>(rank)]; };
  std::vector<int> members;
  for (int rank = 0; rank < team.size(); ++rank) {
    if (wish_of(rank).colour == offspring.colour) members.push_back(rank);
  }
  std::ranges::stable_sort(members, {}, [&](int rank) { return wish_of(rank).key; });

  const std::uint64_t reserved =
      members[0] == team.rank()
          ? workspace.group.commons().reserve_board(static_cast<int>(members.size()))
          : 0;
  const std::uint64_t board = gather_records(team, reserved)[static_cast<std::size_t>(members[0])];
  const std::string suffix =
      call.kind == Kind::split
          ? fmt::format("/split #{} colour {}", team.sequence(), offspring.colour)
          : fmt::format("/duplicate #{}", team.sequence());
  offspring.group = workspace.group.derive(suffix, board, members);
  team.step();
}

void check_nothing(Call& /*call*/, int /*rank*/, int /*ranks*/) {}

}  // namespace

const Collective kSplit{"split", check_nothing, split};
const Collective kDuplicate{"duplicate", check_nothing, split};

}  // namespace yoke::detail
