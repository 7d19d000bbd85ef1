// split and duplicate take three all_gathers: of the ranks' colours, of the segment that the first
// rank of each colour on each host has reserved, and of nothing, to say that all have mapped it.
#include "communicator/dispatcher.hpp"

namespace yoke::detail {

void run_split(CollectiveContext& context, Split& split, const AllGather& all_gather) {
  struct SplitKey {
    int colour;
    int key;
  };
  Group& group = context.group;
  const auto gather = [&](auto own) { return gather_records(all_gather, group.size(), own); };

  const PortsPending pending;
  const std::vector<SplitKey> keys = gather(SplitKey{split.colour, split.key});
  std::vector<int> members =
      group.ranks.where([&](int rank) { return keys[rank].colour == split.colour; });
  std::ranges::stable_sort(members, {}, [&](int rank) { return keys[rank].key; });

  const int first =
      *std::ranges::find_if(members, [&](int rank) { return group.ranks.is_local(rank); });
  const std::uint64_t reserved =
      first == group.rank() ? group.job().arena.reserve(group.shape_of(members)) : 0;
  const std::string suffix =
      context.signature.kind == Kind::split
          ? fmt::format("/split #{} colour {}", context.sequence, split.colour)
          : fmt::format("/duplicate #{}", context.sequence);
  GroupInfo info = group.child_info(suffix, gather(reserved)[first], members);
  info.is_split = true;
  split.result = group.make_child(std::move(info), members);
  gather(0);
}

}  // namespace yoke::detail
